"""What to give an assistant, so that it can start `reader mcp` on this library."""

import json
import os
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import label
from reader.system import paths


def configuration(folder: Path, *, may_write: bool) -> str:
    """With whole paths, as an assistant starts its servers with next to no environment."""
    program, *arguments = paths.own_command("reader")
    arguments += ["--library", str(folder), "mcp", *["--write"] * may_write]
    server: dict[str, object] = {"command": program, "args": arguments}
    if os.environ.get("READER_HOME") or os.environ.get("XDG_DATA_HOME"):
        server["env"] = {"READER_HOME": str(paths.home())}
    return json.dumps({"mcpServers": {"abstract-reader": server}}, indent=2, ensure_ascii=False)


class ConnectionDialog(Dialog):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent, tr("Connect an assistant"), width=600)
        self._folder = folder
        how = tr(
            "An assistant that speaks the Model Context Protocol (MCP) can search and read this"
            " library. Add this to its list of MCP servers."
        )
        privacy = tr(
            "The assistant will see your notes, tags, highlights and PDFs, and so will the service"
            " that runs its model."
        )
        self.may_write = QCheckBox(tr("Let it also add papers, star, tag and append to notes"))
        undoing = tr("It can delete nothing. Each of its steps is in the history, to be undone.")
        self.box = text_box(tr("Configuration"), read_only=True)
        self.box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.box.setMinimumHeight(300)
        self.may_write.toggled.connect(self._show)
        self._show()
        texts = (label(how, wrap=True), label(privacy, "strong", wrap=True), self.box)
        self.lay_out(*texts, self.may_write, label(undoing, "muted", wrap=True), confirm=tr("Copy"))
        self.accepted.connect(lambda: QGuiApplication.clipboard().setText(self.box.toPlainText()))

    def _show(self) -> None:
        self.box.setPlainText(configuration(self._folder, may_write=self.may_write.isChecked()))
