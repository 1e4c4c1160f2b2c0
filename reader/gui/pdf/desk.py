"""The window's open PDFs: their tabs, and one reader or two side by side."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from reader.gui.actions import Act
from reader.gui.core import ignore
from reader.gui.host import Host
from reader.gui.look import column
from reader.gui.pdf.pane import Reader
from reader.gui.pdf.tab_strip import TabStrip
from reader.gui.pdf.tabs import Side, Tab, Tabs
from reader.records.paper import Paper

Then = Callable[[Reader], object]  # is called once the pages are there

_PATIENCE_SECONDS = 0.25
_NARROWEST_SIDE = 520  # pixels


class Desk(QWidget):
    """The active reader is the one that last had the focus. Keys and the note are for its paper."""

    reader_built = Signal(object)
    turned = Signal()  # the active reader, or its paper, may be another
    left = Signal()  # for the list. The tabs stay

    def __init__(self, host: Host, tabs: Tabs) -> None:
        super().__init__()
        self._host, self.tabs = host, tabs
        self.strip = TabStrip(host.theme, tabs)
        self._sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        layout = column(self.strip, self._sides, spacing=0)
        layout.setStretchFactor(self._sides, 1)
        self.setLayout(layout)
        self.built: list[Reader] = []
        self._is_split = False
        self._is_arranging = False  # so a reader that opens or is left is the desk's own doing
        self.strip.chosen.connect(self.choose)
        self.strip.close_requested.connect(lambda paper_id: self.close_tabs({paper_id}))
        for changed in (tabs.changed, host.theme.changed):
            changed.connect(self._show_tabs)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def begin(self) -> None:
        """Build the first reader, once `reader_built` has its listeners."""
        self.reader = self._build()

    def _build(self) -> Reader:
        self.built.append(reader := Reader(self._host))
        self._sides.addWidget(reader)
        reader.card.can_read_beside = True
        reader.bar.add_tools(partial(self._trigger, reader))
        reader.file.opened.connect(partial(self._follow_opening, reader))
        reader.file.closed.connect(partial(self._follow_leaving, reader))
        reader.activated.connect(partial(self._turn_to, reader))
        self.reader_built.emit(reader)
        return reader

    @contextmanager
    def _arranging(self) -> Iterator[None]:
        self._is_arranging = True
        try:
            yield
        finally:
            self._is_arranging = False

    def _trigger(self, reader: Reader, name: Act) -> None:
        self._focus(reader)
        self._host.actions[name].trigger()

    @property
    def readers(self) -> list[Reader]:
        """Those that show a paper."""
        return [each for each in self.built if each.paper]

    @property
    def other(self) -> Reader | None:
        return next((each for each in self.readers if each is not self.reader), None)

    def _spare(self) -> Reader:
        return next((each for each in self.built if each is not self.reader), None) or self._build()

    # Opening

    def open(
        self, paper: Paper, wanted: str = "", then: Then = ignore, *, beside: bool = False
    ) -> None:
        """Show a paper where it is on show already, or else on the active or the other side."""
        if not self.readers:
            self._restore_split()
        if beside and self.readers:
            reader = self._spare()
        else:
            showing = (it for it in (self.reader, *self.readers) if _paper_id(it) == paper.id)
            reader = next(showing, self.reader)
        tab = self.tabs.of(paper.id)
        self._await_places(reader, tab)
        with self._arranging():
            reader.file.open(paper, wanted or (tab.pdf if tab else ""), partial(then, reader))
        if reader.paper:
            self._focus(reader)

    def _await_places(self, reader: Reader, tab: Tab | None) -> None:
        """The place in a tab that was left a moment ago may not be in the library yet."""
        writer = self._host.workspace.writer
        if tab and tab.paper_id != _paper_id(reader) and writer.pending:
            writer.wait(_PATIENCE_SECONDS)

    def _restore_split(self) -> None:
        """Bring back both sides, if there were two when the reader was last left."""
        sides, active = self.tabs.sides, self.tabs.active
        tabs = [tab for side in sides if (tab := self.tabs.of(side.paper_id))]
        papers = {it.id: it for it in self._host.workspace.papers([tab.paper_id for tab in tabs])}
        if len(tabs) < 2 or not all(tab.paper_id in papers for tab in tabs):
            return
        self._spare()
        with self._arranging():
            for reader, tab, side in zip(self.built, tabs, sides, strict=True):
                # One file has one place in the library, so two views of it bring their own.
                top = side.top if tabs[0] is tabs[1] else None
                reader.file.open(papers[tab.paper_id], tab.pdf, top=top)
        self.reader = self.built[active == 1]

    def choose(self, paper_id: int) -> None:
        for paper in self._host.workspace.papers([paper_id]):
            self.open(paper)

    def step(self, step: int) -> None:
        """Go to a neighbouring tab. That of the other side is passed over, if there are more."""
        ids = [tab.paper_id for tab in self.tabs.tabs]
        here, there = _paper_id(self.reader), _paper_id(self.other)
        ids = [each for each in ids if each != there or each == here or len(ids) == 2]
        if ids:
            self.choose(ids[(ids.index(here) + step) % len(ids) if here in ids else 0])

    def split(self) -> None:
        """Show the active paper's place on a second side too."""
        reader, spare = self.reader, self._spare()
        if reader.paper and reader.pdf:
            with self._arranging():
                spare.file.open(reader.paper, reader.pdf.sha256, top=reader.file.top)
            self._focus(spare)

    def unsplit(self) -> None:
        if other := self.other:
            self._close_file_of(other)
            self._focus(self.reader)

    def switch_sides(self) -> None:
        self._focus(self.other or self.reader)

    @property
    def is_stacked(self) -> bool:
        """Until the user has chosen, the sides are stacked where two pages would be unreadable."""
        return self._host.settings.get("stacked", self.width() < 2 * _NARROWEST_SIDE)

    def share_room(self) -> None:
        directions = Qt.Orientation
        self._sides.setOrientation(
            directions.Vertical if self.is_stacked else directions.Horizontal
        )
        self._sides.setSizes([10_000] * len(self.built))

    # Closing

    def close_tabs(self, ids: set[int]) -> None:
        self.tabs.close(ids)
        staying = [each for each in self.readers if _paper_id(each) not in ids]
        if not staying and self.readers and (latest := self.tabs.latest):
            self.choose(latest.paper_id)
            staying = [each for each in self.readers if _paper_id(each) not in ids]
        if not staying:
            self.leave()
        elif len(staying) < len(self.readers):
            self._focus(staying[0])
            self.unsplit()

    def _close_file_of(self, reader: Reader) -> None:
        with self._arranging():
            reader.file.close()
        if reader is not self.reader:
            reader.document.end_process()

    def leave(self, *, is_quitting: bool = False) -> None:
        if self.readers:
            self._remember(self.readers, is_reading=is_quitting)
            self._close_readers()

    def shut(self) -> None:
        """As the window closes."""
        self.leave(is_quitting=True)
        self.tabs.save()
        for reader in self.built:
            reader.document.close()

    def _close_readers(self) -> None:
        for reader in self.readers:
            self._close_file_of(reader)
        self.left.emit()

    def _follow_leaving(self, reader: Reader) -> None:
        """The user has left for the list, or the file has gone."""
        if self._is_arranging:
            return
        if self.readers and reader.file.last and not self.tabs.of(reader.file.last.paper_id):
            self._focus(self.readers[0])
        else:
            shown = [each for each in self.built if each.paper or each is reader]
            self._remember(shown, is_reading=False)
            self._close_readers()

    def _remember(self, readers: list[Reader], *, is_reading: bool) -> None:
        sides = [
            Side(each.paper.id, each.file.top) if each.paper else each.file.last or Side(0, 0)
            for each in readers
        ]
        active = readers.index(self.reader) if self.reader in readers else 0
        self.tabs.show(sides, active, is_reading=is_reading)

    # The active side

    def _follow_opening(self, reader: Reader) -> None:
        if not self._is_arranging:
            self._turn_to(reader, has_changed=True)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        if now and not self._is_arranging and (other := self.other) and other.isAncestorOf(now):
            self._turn_to(other)

    def _focus(self, reader: Reader) -> None:
        """The focus goes first, so that no key can reach the note while that changes its paper."""
        with self._arranging():
            reader.show()
            reader.setFocus()
        self._turn_to(reader, has_changed=True)

    def _turn_to(self, reader: Reader, *, has_changed: bool = False) -> None:
        if not (reader.paper and reader.pdf and (has_changed or reader is not self.reader)):
            return
        self.reader, readers = reader, self.readers
        was_split, self._is_split = self._is_split, len(readers) > 1
        is_one_file = len({each.pdf for each in readers}) == 1
        for each in self.built:
            each.setVisible(each in readers)
            each.bar.show_side(
                is_first=each is readers[0], is_active=each is reader, of=len(readers)
            )
            each.pins.set_muted(is_one_file and each is not readers[-1])
            if each is not reader:
                each.put_down()
        if self._is_split and not was_split:
            self.share_room()
        self.setFocusProxy(reader)
        self.tabs.use(reader.paper.id, reader.pdf.sha256, reader.paper.title)
        self._remember(readers, is_reading=True)
        self.turned.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.is_stacked != (self._sides.orientation() == Qt.Orientation.Vertical):
            self.share_room()

    def _show_tabs(self) -> None:
        if self.built:
            self.strip.follow(_paper_id(self.reader), _paper_id(self.other))


def _paper_id(reader: Reader | None) -> int | None:
    return reader.paper.id if reader and reader.paper else None
