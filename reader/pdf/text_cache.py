"""The text of each file's pages, kept so that the index and the window need not read it again."""

from pathlib import Path

from reader.system.disk import replacing

_BETWEEN_PAGES = "\f"


def write(path: Path, texts: list[str]) -> None:
    """Store a PDF's pages. Blank ones mark a file with no text, so that it is not read again."""
    for folder in (path.parent.parent, path.parent):  # `parents` would remake a moved library
        folder.mkdir(exist_ok=True)
    with replacing(path) as temporary:
        temporary.write_bytes(_BETWEEN_PAGES.join(texts).encode())


def read(path: Path) -> list[str] | None:
    """The text of each page, or None if the cached file is missing or damaged."""
    try:
        return path.read_bytes().decode().split(_BETWEEN_PAGES)
    except (OSError, UnicodeDecodeError):
        return None
