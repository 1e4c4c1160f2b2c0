"""Setting up a model, and asking it. Its panes are built on first use."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from reader.gui.actions import Act, Action, menus
from reader.gui.actions.declaration import WITH_MODEL, Condition
from reader.gui.commands.base import CommandGroup
from reader.gui.core import library_settings, tr
from reader.gui.dialogs.picker import Command
from reader.gui.parts import Parts

if TYPE_CHECKING:
    from reader.gui.assistant.answers import Answers
    from reader.gui.assistant.bilingual import Bilingual
    from reader.gui.assistant.proposals import Proposals

_COMPARING = Condition(lambda it: it.selected_count > 1, needs_model=True)


class AssistantCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._model = parts.model
        parts.returned_to.connect(self._model.reload)
        parts.bilingual_toggled.connect(self._toggle_bilingual)
        parts.proposals_requested.connect(self._propose_for)
        QTimer.singleShot(0, self, self._resume_translating)

    @cached_property
    def bilingual(self) -> "Bilingual":
        from reader.gui.assistant.bilingual import Bilingual

        return Bilingual(self._parts)

    @cached_property
    def answers(self) -> "Answers":
        from reader.gui.assistant.answers import Answers

        return Answers(self._parts)

    @cached_property
    def proposals(self) -> "Proposals":
        from reader.gui.assistant.proposals import Proposals

        return Proposals(self._parts)

    @Action(Act.SET_UP_MODEL, "Set up a model to translate and ask…", menus.MODEL)
    def _set_up(self) -> None:
        from reader.gui.assistant.setup_dialog import SetupDialog

        def tell(notice: str) -> None:
            keys = tr(
                "{translate} translates an abstract or a selection. {ask} asks about a paper.",
                translate=self._actions.key(Act.TRANSLATE),
                ask=self._actions.key(Act.ASK),
            )
            if self._model.is_set_up:
                self._notices.tell_lines([keys, *filter(None, [notice])])

        self._model.reload()
        SetupDialog(self._window, self._model, tell).open()

    @Action(Act.CONNECT_ASSISTANT, "Connect an assistant (MCP)…", menus.HELP)
    def _show_configuration(self) -> None:
        from reader.gui.dialogs.connection import ConnectionDialog

        dialog = ConnectionDialog(self._window, self._workspace.folder)
        dialog.ask(lambda: self._status.tell(tr("Copied the configuration.")))

    def _resume_translating(self) -> None:
        """If it was left on, but not for a host that the user has yet to agree to."""
        setup, saved = self._model.setup, library_settings(self._workspace.folder)
        if setup.server and not setup.must_tell_of(setup.server) and saved.get("bilingual", False):
            self.bilingual.set_on(True)

    def _toggle_bilingual(self) -> None:
        if self._detail.is_comparing:  # which hides the abstract
            self._status.tell(tr("Choose one paper to see its translation."))
        elif self.bilingual.is_on:
            self.bilingual.set_on(False)
        else:
            self._model.once_agreed(lambda: self.bilingual.set_on(True))

    @Action(Act.TRANSLATE_AGAIN, "Translate the abstract again", menus.PAPER, when=WITH_MODEL)
    def _translate_again(self) -> None:
        def redo() -> None:
            if not self.bilingual.is_on:
                self.bilingual.set_on(True)
            self.bilingual.translate_again()

        self._model.once_agreed(redo)

    @Action(Act.ASK, "Ask about the paper", menus.NOTE, "Shift+Y", WITH_MODEL, opens_field=True)
    def _ask(self) -> None:
        selection, abstract = "", self._detail.page.abstract
        if self._detail.is_reading and (reader := self._detail.reader):
            selection = passage.highlight.quote if (passage := reader.passages.selected()) else ""
        elif abstract.isVisible() and (selected := abstract.selected_range()):
            selection = abstract.plain[slice(*selected)]
        if self.answers.has_led_to(selection):
            selection = ""
        self._model.once_agreed(lambda: self.answers.open(selection))

    @Action(
        Act.KEEP_REPLY, "Keep the model’s reply", menus.NOTE, "Ctrl+Enter Ctrl+Return", WITH_MODEL
    )
    def _keep(self) -> None:
        """A selection's translation as its comment, an answer in the note, or a proposal."""
        from reader.gui.assistant.drawer import Drawer
        from reader.gui.highlights.translation import PassageTranslation

        replies: list[PassageTranslation | Drawer] = [
            *self._window.findChildren(PassageTranslation),
            *self._window.findChildren(Drawer),
        ]
        if shown := next((each for each in replies if each.isVisible()), None):
            shown.keep()

    @Action(
        Act.PROPOSE, "Have the model propose a column’s empty cells", menus.NOTE, when=_COMPARING
    )
    def _propose(self) -> None:
        comparison = self._detail.comparison
        if not (comparison and self._detail.is_comparing and (names := comparison.own_columns)):
            self._status.tell(tr("Add a column first."))
            return
        current = comparison.names[comparison.table.currentColumn() - 1]
        if len(names) == 1 or (comparison.table.currentColumn() > 0 and current in names):
            self._propose_for(current if current in names else names[0])
        else:
            commands = [Command(it, "", partial(self._propose_for, it)) for it in names]
            self._pick(tr("Columns"), commands)

    def _propose_for(self, column: str) -> None:
        assert self._detail.comparison
        self._detail.comparison.table.end_editing()
        if papers := self._detail.comparison.papers_without(column):
            self._model.once_agreed(lambda: self.proposals.begin(column, papers))
        else:
            self._status.tell(tr("This column has no empty cell."))
