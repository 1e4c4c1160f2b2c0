"""Text size, theme, language, keys and help."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from reader.gui.core.i18n import LANGUAGES, tr
from reader.gui.parts import Parts
from reader.system.errors import ReaderError

_THEMES = ("system", "light", "dark")


class PreferenceCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        theme, actions = parts.theme, parts.actions
        languages = ("system", *LANGUAGES)
        actions.bind(
            zoom_in=lambda: theme.zoom(1),
            zoom_out=lambda: theme.zoom(-1),
            zoom_reset=lambda: theme.zoom(0),
            desktop_entry=self._add_desktop_entry,
            change_keys=self._change_keys,
            **{name: partial(self._help, name) for name in ("keys", "syntax", "about")},
            **{f"theme_{mode}": partial(theme.set_mode, mode) for mode in _THEMES},
            **{f"language_{code}": partial(self._set_language, code) for code in languages},
        )
        actions["desktop_entry"].setVisible(sys.platform != "darwin")
        for setting, choices in (("theme", _THEMES), ("language", languages)):
            chosen = parts.settings.get(setting, "")
            actions[f"{setting}_{chosen if chosen in choices else 'system'}"].setChecked(True)

    def _set_language(self, language: str) -> None:
        self._parts.settings.set(language=language)
        self._parts.reopen_requested.emit(None)

    def _help(self, page: str) -> None:
        from reader.gui.dialogs import help

        pages: dict[str, Callable[[QWidget], QDialog]] = {
            "keys": partial(help.keys_sheet, actions=self._parts.actions),
            "syntax": help.syntax_sheet,
            "about": partial(help.about, folder=self._parts.workspace.folder),
        }
        pages[page](self._parts.window).open()

    def _add_desktop_entry(self) -> None:
        from reader.gui.core import desktop_entry

        try:
            self._parts.notices.tell(tr("Added {path}", path=str(desktop_entry.install())))
        except ReaderError as error:
            self._parts.notices.report(error)

    def _change_keys(self) -> None:
        from reader.gui.dialogs.keys import KeysDialog

        KeysDialog(self._parts.window, self._parts.actions).open()
