"""The Chinese for a term under the pointer or in the selection, and adding terms."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QGuiApplication, QHelpEvent
from PySide6.QtWidgets import QToolTip

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import delayed, is_chinese
from reader.gui.look import as_tooltip
from reader.gui.parts import Parts

_PAUSE_MS = 150
_LONGEST_SELECTION = 60  # a longer one is for highlighting or quoting


class GlossaryCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        page, self._switch = parts.detail.page, parts.actions[Act.GLOSSES]
        self._abstract = page.abstract
        self._texts = {text.viewport(): text for text in (page.abstract, page.heading.title)}
        self._pause = delayed(self, self._gloss_selection, _PAUSE_MS)
        self._switch.setChecked(parts.settings.get("glosses", is_chinese()))
        self._follow_switch()
        page.abstract.selectionChanged.connect(self._pause.start)

    @Action(Act.GLOSSES, "Show Chinese for terms", menus.MODEL, checkable=True)
    def _toggle(self) -> None:
        self._settings.set(glosses=self._switch.isChecked())
        self._follow_switch()

    def _follow_switch(self) -> None:
        for viewport in self._texts:
            if self._switch.isChecked():
                viewport.installEventFilter(self)
            else:
                viewport.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return False
        view = next(text for viewport, text in self._texts.items() if viewport is watched)
        if view.anchorAt(event.pos()) or (place := view.offset_at(event.pos())) is None:
            return False
        self._tell(self._workspace.glossary.glosses_at(view.plain, place), event.globalPos())
        return True

    def _gloss_selection(self) -> None:
        view = self._abstract
        start, end = view.selected_range() or (0, 0)
        if QGuiApplication.mouseButtons():
            self._pause.start()
        elif self._switch.isChecked() and 0 < end - start <= _LONGEST_SELECTION:
            text = view.plain[start:end]
            lines = [each.line(text) for each in self._workspace.glossary.glosses(text)]
            self._tell(lines, view.mapToGlobal(view.cursorRect().center()))

    def _tell(self, lines: list[str], where: QPoint) -> None:
        QToolTip.showText(where, as_tooltip("\n".join(lines)), self._abstract)

    @Action(Act.GLOSSARY, "Add to the glossary…", menus.EDIT)
    def _edit(self, typed: list[str] | None = None, based_on: list[str] | None = None) -> None:
        from reader.gui.dialogs.glossary import TermsDialog

        start, end = self._abstract.selected_range() or (0, 0)
        selected = self._abstract.plain[start:end].strip() * (end - start <= _LONGEST_SELECTION)
        own = [term.line for term in self._workspace.overview.terms]
        before = own if based_on is None else based_on

        def save(lines: list[str]) -> None:
            again = self._parts.asking_again(lambda: self._edit(lines, before))
            self._workspace.write(lambda session: session.set_terms(lines, before), failed=again)

        lines = typed or [*own, f"{selected} = " if selected else ""]
        TermsDialog(self._window, lines, save).open()
