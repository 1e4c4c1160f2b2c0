"""The tabs above the reader. They take no room while there is only one."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QTabBar

from reader.gui.core import tr
from reader.gui.look import IconButton, Theme, as_caption, as_tooltip, icons, shortened
from reader.gui.pdf.tabs import Tabs

_WIDTHS = (140, 230)
_LONGEST_TITLE = 80


class TabStrip(QTabBar):
    chosen = Signal(int)  # a paper's id, as the next
    close_requested = Signal(int)

    def __init__(self, theme: Theme, tabs: Tabs) -> None:
        super().__init__()
        self._theme, self._tabs = theme, tabs
        self.setObjectName("pdfTabs")
        self.setAccessibleName(tr("Open PDFs"))
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setMovable(True)
        self.tabMoved.connect(tabs.move)
        self.tabBarClicked.connect(self._choose)
        self.hide()

    def _choose(self, place: int) -> None:
        if place >= 0:
            self.chosen.emit(self.tabData(place))

    def follow(self, current: int | None, beside: int | None) -> None:
        """`beside` is the paper that the other side shows."""
        tabs = self._tabs.tabs
        with QSignalBlocker(self):
            if [tab.paper_id for tab in tabs] != list(map(self.tabData, range(self.count()))):
                while self.count():
                    self.removeTab(0)
                for tab in tabs:
                    self._add(tab.paper_id)
            for place, tab in enumerate(tabs):
                # Setting a text or an icon lays out every tab again.
                if self.tabToolTip(place) != (tip := as_tooltip(tab.title)):
                    self.setTabText(place, as_caption(shortened(tab.title, _LONGEST_TITLE)))
                    self.setTabToolTip(place, tip)
                if tab.paper_id == beside != current:
                    self.setTabIcon(place, icons.icon("split", self._theme.palette.muted))
                elif not self.tabIcon(place).isNull():
                    self.setTabIcon(place, QIcon())
                if tab.paper_id == current:
                    self.setCurrentIndex(place)
        self.setVisible(len(tabs) > 1)

    def _add(self, paper_id: int) -> None:
        place = self.addTab("")
        self.setTabData(place, paper_id)
        close = IconButton(self._theme, "close", tr("Close this PDF"), text=False)
        close.setObjectName("closeTab")
        close.setIconSize(QSize(12, 12))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(lambda: self.close_requested.emit(paper_id))
        self.setTabButton(place, QTabBar.ButtonPosition.RightSide, close)

    def tabSizeHint(self, index: int) -> QSize:
        share = min(max(self.width() // max(self.count(), 1), _WIDTHS[0]), _WIDTHS[1])
        return QSize(share, super().tabSizeHint(index).height())

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(_WIDTHS[0], super().tabSizeHint(index).height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and place >= 0:
            self.close_requested.emit(self.tabData(place))
        else:
            super().mouseReleaseEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Qt would turn to another tab, and with it to another paper's note."""
