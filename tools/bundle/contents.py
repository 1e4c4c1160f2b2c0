"""Which of the files and modules that PyInstaller finds go into the bundle."""

import re
import sys
from importlib import metadata
from pathlib import Path

from reader import __version__
from run import OLDEST_MACOS

ROOT = Path(__file__).resolve().parents[2]
NAME = "abstract-reader"
# What is built and packed, and where its two programs are in that.
APP, PROGRAMS = (
    ("Abstract Reader.app", "Contents/MacOS") if sys.platform == "darwin" else (NAME, "")
)
INFO_PLIST = {
    "CFBundleExecutable": NAME,
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    # macOS gives its own dialogs and menus only a language that is named here.
    "CFBundleLocalizations": ["en", "zh-Hans"],
    "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
}
OWN_DATA = [(str(ROOT / name), f"reader/_bundled/{name}") for name in ("data", "resources")]
WITH_DATA = ["latex2mathml", "spellchecker", "ziafont", "ziamath"]

Entry = tuple[str, str, str]  # the path in the bundle, the source's path, and PyInstaller's kind

_UNUSED_QT = re.compile(
    r"""translations/(?!qtbase_zh_CN)
    | plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/
    | plugins/imageformats/(?!(lib)?qsvg)
    | plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhr|vnc|direct2d)
    | gtk3 | virtualkeyboard | Qt6(EglFS|Pdf|Qml|Quick) | opengl32sw""",
    re.VERBOSE | re.IGNORECASE,
)
SYSTEM_FOLDERS = ("/lib", "/usr/lib")
# Only these system libraries are bundled. A desktop's drivers and fonts need its own of the rest.
_OFTEN_MISSING = re.compile(
    r"lib(python|bz2|crypto|ssl|expat|ffi|lzma|mpdec|sqlite3|uuid|zstd"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb)|xkbcommon)[\w.-]*$"
)


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def dependencies() -> list[metadata.Distribution]:
    """The locked packages that are installed here, but for pip, which only sqlite-utils names."""
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    locked = {line.partition("==")[0] for line in lines} - {"pip"}
    return [each for each in metadata.distributions() if _canonical(each.name) in locked]


def unwanted_modules() -> list[str]:
    """Installed modules that are no dependency, such as pytest, which others import if they can."""
    needed = {each.name for each in dependencies()} | {NAME}
    found = metadata.packages_distributions()
    foreign = [module for module, owners in found.items() if needed.isdisjoint(owners)]
    return [*filter(str.isidentifier, foreign), "tkinter", "readline", "curses"]


def wanted(entries: list[Entry]) -> list[Entry]:
    def is_wanted(place: Path, source: str) -> bool:
        if source.startswith(SYSTEM_FOLDERS) and place.name.startswith("lib"):
            return bool(_OFTEN_MISSING.match(place.name))
        if place.parts[0] == "spellchecker":  # which has a dozen languages
            return place.name == "en.json.gz"
        return not ("PySide6" in source and _UNUSED_QT.search(place.as_posix()))

    return [entry for entry in entries if is_wanted(Path(entry[0]), entry[1])]


def icon(scratch: Path) -> str:
    """A PNG, which PyInstaller turns into the system's own kind of icon."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    drawing = QImageReader(str(ROOT / "resources/icons" / f"{NAME}.svg"))
    drawing.setScaledSize(QSize(1024, 1024))
    file = str(scratch / f"{NAME}.png")
    drawing.read().save(file)
    return file
