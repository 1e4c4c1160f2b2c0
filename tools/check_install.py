"""Install the project as a user would, and run it away from the checkout.

Run as: python -m tools.check_install wheel|git
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Runs in the new environment: opens the window in Chinese, and looks for the bundled files.
_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from reader import paths
from reader.cli import main
from reader.gui.core.settings import Settings
from reader.gui.window import MainWindow

assert paths.DATA.is_relative_to(sys.prefix), paths.DATA
Settings().set(language="zh_CN")
show = MainWindow.open

def look(window):
    parts = window.parts
    if parts.listing.paper:
        has_icon = not QApplication.windowIcon().pixmap(32).isNull()
        print(len(parts.listing.model.ids), parts.sidebar.entries[0].label.isascii(), has_icon)
        window.close()
    else:
        QTimer.singleShot(50, lambda: look(window))

MainWindow.open = lambda window: (show(window), QTimer.singleShot(0, lambda: look(window)))
sys.exit(main([]))
"""


def check(source: str, scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    scripts = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = os.environ | {"READER_HOME": str(scratch), "QT_QPA_PLATFORM": "offscreen"}
    for name in ("READER_LIBRARY", "PYTHONPATH"):
        environment.pop(name, None)

    def run(program: str, *words: object, expect: str = "") -> None:
        command = [str(scripts / program), *map(str, words)]
        output = subprocess.check_output(command, cwd=scratch, env=environment, timeout=900)
        if expect not in output.decode():
            sys.exit(f"{program} {words[0]} printed {output.decode()!r}, without {expect!r}")

    if source == "wheel":
        run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT)
    package = next(scratch.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run("pip", "install", "--quiet", "--constraint", ROOT / "requirements.lock", package)
    run("abstract-reader", "--version")
    run("reader", "search", "variance reduction", expect="MARS")
    run("reader", "search", "--related", "方差缩减", expect="MARS")
    run("reader", "similar", 4, "--json", expect='"title"')
    run("reader", "download", "--list", expect="icml")
    run("reader", "export", "all.bib")
    run("reader", "import", "all.bib", expect="38 unchanged")
    run("python", "-c", _WINDOW, expect="38 False True")
    print(f"The install from the {source} runs the commands and the window.")


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        check(sys.argv[1], Path(folder).resolve())
