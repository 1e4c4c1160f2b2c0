"""The abstract of the comparison's current row, to fill its cells from."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from reader.gui.core import tr
from reader.gui.look import Theme, column, label, named
from reader.gui.papers.captions import caveat_of
from reader.gui.richtext import Mark, RichText
from reader.markup.anchors import locate
from reader.records.paper import Paper

_PIXELS = 14
_LINE_HEIGHT = 1.45
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class RowAbstract(QWidget):
    def __init__(self, theme: Theme, table: QWidget) -> None:
        super().__init__()
        self._theme, self._table = theme, table
        self._paper = Paper(id=0)
        self.caveat = label(role="muted", wrap=True)
        self.text = named(tr("Abstract"), RichText(fit_height=False))
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.text.installEventFilter(self)
        layout = column(self.caveat, self.text, spacing=4)
        layout.setContentsMargins(14, 10, 10, 6)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self._restyle()
        theme.changed.connect(self._restyle)

    def show_paper(self, paper: Paper) -> None:
        if paper.id != self._paper.id:
            self.text.verticalScrollBar().setValue(0)
        self._paper = paper
        self.text.set_source(paper.abstract)
        self.caveat.setText(caveat_of(paper))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.text.set_marks(
            [
                Mark(*place, QColor(self._theme.palette.tint(each.colour)[0]))
                for each in paper.highlights
                if not each.in_pdf and (place := locate(self.text.plain, each))
            ]
        )

    def _restyle(self) -> None:
        theme = self._theme
        inks = (theme.colour("text"), theme.colour("accent"))
        self.text.set_appearance(theme.reading_font(_PIXELS), *inks, _LINE_HEIGHT)
        self.show_paper(self._paper)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Words can be copied from here. Any other key is for the cell, and must run no command."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.key() in _MODIFIER_KEYS or event.matches(QKeySequence.StandardKey.Copy):
            return False
        self._table.setFocus()
        QGuiApplication.sendEvent(self._table, event)
        return True
