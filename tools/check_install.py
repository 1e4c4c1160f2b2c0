"""Install the project as a user would, and run it away from the checkout.

Run as: python -m tools.check_install wheel|git|ARCHIVE
"""

import io
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pypdf
from pypdf.generic import ContentStream, DecodedStreamObject

from tools.bundle.contents import APP, PROGRAMS, ROOT

_GREETING = (
    b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion":'
    b' "2025-06-18", "capabilities": {}, "clientInfo": {"name": "check", "version": "1"}}}\n'
)
# Runs inside the installation. It loads every module, and opens the window in Chinese.
_WINDOW = """
import importlib, pathlib, pkgutil, sys
from importlib import metadata
from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtWidgets import QApplication
import httpx
import reader
from reader.cli import main
from reader.gui.core import desktop_entry
from reader.gui.core.settings import Settings
from reader.gui.richtext import drawing
from reader.gui.window import MainWindow
from reader.system import paths

assert paths.DATA.is_relative_to(pathlib.Path.cwd()), paths.DATA
for module in pkgutil.walk_packages(reader.__path__, "reader."):
    if module.name != "reader.__main__":
        importlib.import_module(module.name)
httpx.Client(proxy="socks5://127.0.0.1:1").close()  # loads the certificates, and connects nowhere
Settings().set(language="zh_CN")
show = MainWindow.open

def look(window):
    parts = window.parts
    if not parts.listing.paper:
        return QTimer.singleShot(50, lambda: look(window))
    works = {
        "papers": len(parts.listing.model.ids) >= 38,
        "Chinese": not parts.sidebar.entries[0].label.isascii(),
        "Qt's Chinese": not QCoreApplication.translate("QPlatformTheme", "Cancel").isascii(),
        "icon": not QApplication.windowIcon().pixmap(32).isNull(),
        "formulas": drawing.draw(r"\\frac{\\alpha}{2}"),
        "keyrings": [it.load() for it in metadata.entry_points(group="keyring.backends")],
        "menu entry": desktop_entry.add_to(pathlib.Path.cwd()).stat().st_size,
    }
    print("Not working:", [name for name in works if not works[name]], flush=True)
    window.close()

MainWindow.open = lambda window: (show(window), QTimer.singleShot(0, lambda: look(window)))
sys.exit(main([]))
"""


class Installation:
    def __init__(self, scratch: Path, programs: Path) -> None:
        self.scratch, self._programs = scratch, programs
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if name not in ("READER_LIBRARY", "PYTHONPATH")
        } | {"READER_HOME": str(scratch), "QT_QPA_PLATFORM": "offscreen"}

    def run(self, program: str, *words: object, expect: str = "", given: bytes = b"") -> None:
        command = [str(self._programs / program), *map(str, words)]
        done = subprocess.run(
            command,
            input=given,
            capture_output=True,
            cwd=self.scratch,
            env=self.environment,
            timeout=900,
        )
        output = (done.stdout + done.stderr).decode(errors="replace")
        if done.returncode or expect not in output:
            sys.exit(f"{program} {words[0]} gave {done.returncode}, not {expect!r}:\n{output}")


def _install_with_pip(source: str, scratch: Path) -> Installation:
    venv.create(scratch / "venv", with_pip=True)
    app = Installation(scratch, scratch / "venv" / ("Scripts" if os.name == "nt" else "bin"))
    if source == "wheel":
        app.run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT)
    package = next(scratch.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    app.run("pip", "install", "--quiet", "--constraint", ROOT / "requirements.lock", package)
    return app


def _unpack(archive: Path, scratch: Path) -> Installation:
    shutil.unpack_archive(archive, scratch)
    app = Installation(scratch, scratch / APP / PROGRAMS)
    app.environment["PATH"] = ""  # so that no Python or library of this machine can help
    return app


def _with_figure() -> bytes:
    """A PDF of one page, with a grey box above a caption."""
    writer, file, content = pypdf.PdfWriter(), io.BytesIO(), DecodedStreamObject()
    content.set_data(
        b"0.5 g 150 520 300 150 re f 0 g BT /Helvetica 10 Tf 150 500 Td"
        b" (Figure 1: The height of the tide over one day.) Tj ET"
    )
    writer.add_blank_page(612, 792).replace_contents(ContentStream(content, writer))
    writer.write(file)
    return file.getvalue()


def _try_commands(app: Installation) -> None:
    app.run("abstract-reader", "--version")
    app.run("reader", "search", "variance reduction", expect="MARS")
    app.run("reader", "search", "--related", "方差缩减", expect="MARS")
    app.run("reader", "similar", 4, "--json", expect='"title"')
    app.run("reader", "download", "--list", expect="icml")
    app.run("reader", "mcp", given=_GREETING, expect="abstract-reader")
    app.run("reader", "export", "all.bib")
    app.run("reader", "import", "*.bib", expect="38 unchanged")
    app.run("reader", "check-bib", "all.bib", "--json", expect='"ok"')
    key = re.findall(r"^@\w+\{(.+),", (app.scratch / "all.bib").read_text("utf-8"), re.M)[0]
    (app.scratch / "章.tex").write_text(rf"\cite{{{key}}}", "utf-8")
    app.run("reader", "cite", "章.tex", "-o", "cited.bib", "--json", expect=key)
    app.run("reader", "reindex")
    app.run("reader", "search", "variance reduction", expect="MARS")
    protected = pypdf.PdfWriter()
    protected.add_blank_page(612, 792)
    protected.encrypt("tide", algorithm="AES-256")
    protected.write(app.scratch / "论文.pdf")
    app.run("reader", "attach", 1, "论文.pdf", "--password", "tide")
    app.run("reader", "export", "copy.pdf", "--query", "has:pdf", "--password", "tide")
    (app.scratch / "figure.pdf").write_bytes(_with_figure())
    app.run("reader", "attach", 2, "figure.pdf")
    app.run("reader", "figures", 2, "--to", "figures", expect="Figure 1")
    app.run("reader", "references", 2, expect="No references")
    app.run("reader", "backup", "copy")
    app.run("reader", "--library", "restored", "restore", "copy")
    app.run("reader", "--library", "restored", "figures", 2, expect="Figure 1")
    (app.scratch / "shared").mkdir()
    app.run("reader", "sync", "shared")
    app.run("reader", "--library", "second", "sync", "shared")
    app.run("reader", "--library", "second", "search", "has:pdf", "--json", expect="论文.pdf")


def check(source: str | Path) -> None:
    """Install from "wheel", "git" or a bundle's archive, and try the commands and the window."""
    with tempfile.TemporaryDirectory(prefix="my 阅读器 ") as folder:
        scratch = Path(folder).resolve()
        if isinstance(source, Path):
            app = _unpack(source, scratch)
            # A bundle has no `python`, but its background process runs what it is sent.
            window, given = (
                ["reader", "--child", "serve_calls"],
                pickle.dumps((exec, (_WINDOW, {}))),
            )
        else:
            app = _install_with_pip(source, scratch)
            window, given = ["python", "-"], _WINDOW.encode()
        _try_commands(app)
        app.run(*window, given=given, expect="Not working: []")
    print(f"Installed from {source}, it runs the commands and the window.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check(sys.argv[1] if sys.argv[1] in ("wheel", "git") else Path(sys.argv[1]))
