"""The panel under the page or the reader in which a model's replies stand."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reader.gui.core import tr
from reader.gui.core.jobs import Job
from reader.gui.look import IconButton
from reader.gui.parts import Parts

_MOST_OF_THE_PANE = 0.3  # for the part that scrolls


class Drawer(QWidget):
    """It holds up nothing, and closing it ends its request."""

    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self._parts = parts
        self._job: Job | None = None
        self.setObjectName("drawer")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.close_button = IconButton(parts.theme, "close", tr("Close"), text=False)
        self.close_button.clicked.connect(self.dismiss)
        self.hide()
        parts.detail.drawers.addWidget(self)
        parts.detail.installEventFilter(self)
        parts.model.changed.connect(self._go_with_the_model)

    @property
    def _room(self) -> int:
        return round(_MOST_OF_THE_PANE * self._parts.detail.height())

    def keep(self) -> None:
        raise NotImplementedError

    def _fit(self) -> None:
        raise NotImplementedError

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._parts.detail and event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _stop(self) -> None:
        raise NotImplementedError

    def _pull_out(self) -> None:
        """One is open at a time. What stands above gives way, so that the window never grows."""
        for other in self._parts.detail.findChildren(Drawer):
            if other is not self:
                other.dismiss()
        self._parts.detail.make_room(True)
        self.show()

    def _let_go_of_keys(self, part: QWidget) -> None:
        """Before a part goes, or the focus would fall into the note, where commands become text."""
        if part.isAncestorOf(self.window().focusWidget() or self.window()):
            self._parts.focus_list()

    def _go_with_the_model(self) -> None:
        if not self._parts.model.is_set_up:
            self.dismiss()

    def dismiss(self) -> None:
        if not self.isHidden():
            self._stop()
            self._let_go_of_keys(self)
            self.hide()
            self._parts.detail.make_room(False)
