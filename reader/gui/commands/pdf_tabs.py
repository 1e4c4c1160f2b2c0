"""Going between the open PDFs, closing them, and splitting the reader."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from reader.gui.actions import IN_READER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command
from reader.gui.look import button
from reader.gui.parts import Parts


class TabCommands(CommandGroup):
    def __init__(self, parts: Parts, readers: ReaderCommands) -> None:
        super().__init__(parts)
        self._readers, self._tabs = readers, readers.tabs
        self.count = button("", readers.resume, "status")
        parts.status.add_remark(parts.actions.describe(Act.NEXT_TAB, self.count, tr("Open PDFs")))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self._follow_tabs()
        for changed in (self._tabs.changed, parts.detail.reading_changed, parts.drafting_changed):
            changed.connect(self._follow_tabs)

    def restore(self) -> None:
        """Go on reading, if the window was closed in the reader."""
        if self._tabs.was_reading:
            self._readers.resume()

    def _follow_tabs(self) -> None:
        count, desk = len(self._tabs.tabs), self._detail.desk
        self.count.setText(tr("{count:,} open {count:PDF|PDFs}", count=count))
        self.count.setVisible(
            count > 0 and not (self._detail.is_reading or self._parts.is_drafting)
        )
        self._actions[Act.SPLIT].setChecked(bool(desk and desk.other))

    @Action(Act.NEXT_TAB, "Next open PDF", menus.PDF, "Ctrl+Tab", mac="Ctrl+Alt+Right", step=1)
    @Action(
        Act.PREVIOUS_TAB,
        "Previous open PDF",
        menus.PDF,
        "Ctrl+Shift+Tab Ctrl+Shift+Backtab",
        mac="Ctrl+Alt+Left",
        step=-1,
    )
    def _step(self, step: int) -> None:
        """From the list, either goes back to the one that was last read."""
        if self._detail.is_reading:
            self._readers.desk.step(step)
        elif self._tabs.tabs:
            self._readers.resume()
        else:
            self._status.tell(tr("No PDF is open."))

    @Action(Act.CHOOSE_TAB, "Go to an open PDF…", menus.PDF)
    def _choose(self) -> None:
        tabs = sorted(self._tabs.tabs, key=lambda tab: -tab.used)
        show = self._readers.visit
        self._pick(
            tr("Open PDFs"), [Command(it.title, "", partial(show, it.paper_id)) for it in tabs]
        )

    @Action(Act.CLOSE_TAB, "Close this PDF", menus.PDF, "Ctrl+W", IN_READER)
    def _close(self) -> None:
        desk = self._readers.desk
        if desk.other and desk.other.paper == desk.reader.paper:  # so one view of it stays
            desk.switch_sides()
            desk.unsplit()
        elif paper := desk.reader.paper:
            desk.close_tabs({paper.id})

    @Action(Act.CLOSE_OTHER_TABS, "Close the PDFs that are not on show", menus.PDF)
    def _close_others(self) -> None:
        readers = self._detail.desk.readers if self._detail.desk else []
        shown = {each.paper.id for each in readers if each.paper}
        self._tabs.close({tab.paper_id for tab in self._tabs.tabs} - shown)

    @Action(Act.SPLIT, "Split the reader", menus.PDF, "V", IN_READER, checkable=True)
    def _split(self) -> None:
        if (desk := self._readers.desk).other:
            desk.unsplit()
            return
        desk.split()
        self._status.tell(
            tr(
                "A tab, or a PDF from the list, opens on this side. {key} goes to the other.",
                key=self._actions.key(Act.OTHER_SIDE),
            )
        )

    @Action(Act.OTHER_SIDE, "Go to the other side", menus.PDF, "Shift+V", IN_READER)
    def _switch_sides(self) -> None:
        self._readers.desk.switch_sides()

    @Action(Act.SIDE_BY_SIDE, "Split side by side", menus.PDF, when=IN_READER, value=False)
    @Action(Act.STACK_SIDES, "Split above and below", menus.PDF, when=IN_READER, value=True)
    def _arrange(self, is_stacked: bool) -> None:
        self._settings.set(stacked=is_stacked)
        if not (desk := self._readers.desk).other:
            desk.split()
        desk.share_room()

    @Action(
        Act.HIDE_NOTE, "Hide the note", menus.PDF, when=IN_READER, checkable=True, on_toggle=True
    )
    def _hide_note(self) -> None:
        is_hidden = self._actions[Act.HIDE_NOTE].isChecked()
        if is_hidden and (reader := self._detail.reader):
            reader.setFocus()
        self._detail.hide_note(is_hidden)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        """Nothing is typed into a note that is out of sight."""
        if now and self._detail.marks_panel.isAncestorOf(now):
            self._actions[Act.HIDE_NOTE].setChecked(False)
