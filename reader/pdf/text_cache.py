"""The text of each file's pages, kept so that the index and the window need not read it again."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.system.disk import remove_unless_open, replacing

if TYPE_CHECKING:
    from reader.pdf.facts import Survey

_BETWEEN_PAGES = "\f"


def _beside(path: Path) -> Path:
    """The file of a text's respellings."""
    return path.with_suffix(".hyphens")


def write(path: Path, survey: "Survey") -> None:
    """Store a PDF's pages. Blank ones mark a file with no text, so that it is not read again."""
    for folder in (path.parent.parent, path.parent):  # `parents` would remake a moved library
        folder.mkdir(exist_ok=True)
    for file, texts in ((path, survey.texts), (_beside(path), survey.respellings)):
        with replacing(file) as temporary:
            temporary.write_bytes(
                _BETWEEN_PAGES.join(() if survey.is_protected else texts).encode()
            )


def read(path: Path) -> list[str] | None:
    """The text of each page, or None if the cached file is missing or damaged."""
    try:
        return path.read_bytes().decode().split(_BETWEEN_PAGES)
    except (OSError, UnicodeDecodeError):
        return None


def is_complete(path: Path) -> bool:
    return _beside(path).exists()


def searchable(path: Path) -> list[str] | None:
    """As `read`, but each page ends in the other spellings of its broken words."""
    texts = read(path)
    return texts and with_respellings(texts, read(_beside(path)) or [])


def with_respellings(texts: list[str], respellings: list[str]) -> list[str]:
    others = dict(enumerate(respellings))
    return [f"{text} … {others[at]}" if others.get(at) else text for at, text in enumerate(texts)]


def remove(path: Path) -> None:
    for file in (path, _beside(path)):
        remove_unless_open(file)
