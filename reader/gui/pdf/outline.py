"""The open file's outline, beside its pages."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from reader.gui.core import tr
from reader.gui.look import activate_on_enter, as_tooltip
from reader.pdf.facts import Heading


class Outline(QListWidget):
    chosen = Signal(object)  # Destination
    finished = Signal()  # the keys should go back to the pages
    wanted_changed = Signal(bool)

    def __init__(self, is_wanted: bool) -> None:
        super().__init__()
        self.setObjectName("outline")
        self.setAccessibleName(tr("Outline"))
        self.setFixedWidth(230)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        activate_on_enter(self)
        self.is_wanted = is_wanted
        self.headings: list[Heading] = []
        self._is_following = False
        self.currentRowChanged.connect(self._choose)
        self.clicked.connect(lambda index: self._choose(index.row()))
        for done in (self.clicked, self.activated):
            done.connect(self.finished)
        self.hide()

    def show_headings(self, headings: list[Heading]) -> None:
        self.headings = []
        self.clear()
        for level, title, _ in headings:
            item = QListWidgetItem("\u2003" * level + title, self)
            item.setToolTip(as_tooltip(title))
            if level:
                item.setForeground(self.palette().placeholderText())
        self.headings = headings

    def set_wanted(self, is_wanted: bool, page: int) -> None:
        self.is_wanted = is_wanted
        self.wanted_changed.emit(is_wanted)
        self.show_if_wanted(page)
        if self.isVisible():
            self.setFocus()
        else:
            self.finished.emit()

    def show_if_wanted(self, page: int) -> None:
        is_shown = self.is_wanted and bool(self.headings)
        if self.hasFocus() and not is_shown:
            self.finished.emit()
        self.setVisible(is_shown)
        self.follow(page)

    def follow(self, page: int) -> None:
        """Select the section in which a page begins, unless a heading on that page is selected."""
        pages = [heading.target.page for heading in self.headings]
        if pages and not (self.currentRow() >= 0 and pages[self.currentRow()] == page):
            earlier = [row for row, its_page in enumerate(pages) if its_page < page]
            self._is_following = True
            self.setCurrentRow(pages.index(page) if page in pages else max(earlier, default=-1))
            self._is_following = False

    def _choose(self, row: int) -> None:
        if not self._is_following and 0 <= row < len(self.headings):
            self.chosen.emit(self.headings[row].target)

    def keyboardSearch(self, search: str) -> None:
        """Ignore typed letters, on which Qt would select a heading and so turn the pages."""
