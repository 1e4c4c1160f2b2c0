"""Where an attachment's file is, and what kind it is."""

import re
import unicodedata
from itertools import product
from pathlib import Path

from reader.formats.zotero_folder import report
from reader.formats.zotero_folder.location import is_file
from reader.formats.zotero_folder.tables import File

_WEB_LINK = 3  # as a link mode
_STORED = "storage:"
_UNDER_BASE = "attachments:"


def name_of(file: File) -> str:
    path = file.path.removeprefix(_STORED).removeprefix(_UNDER_BASE)
    return unicodedata.normalize("NFC", re.split(r"[/\\]", path)[-1])


def kind_left_out(file: File) -> str:
    """The heading under which the report lists a file that is not imported, or "" for a PDF."""
    if file.link_mode == _WEB_LINK:
        return report.WEB_LINKS
    if file.content_type in ("text/html", "application/xhtml+xml"):
        return report.SNAPSHOTS
    # Some servers label a PDF "application/octet-stream", and Zotero keeps that type.
    is_pdf = file.content_type == "application/pdf" or file.path.lower().endswith(".pdf")
    return "" if is_pdf else report.OTHER_FILES


def on_disk(file: File, key: str, folder: Path, linked_base: Path | None) -> Path | None:
    if file.path.startswith(_STORED):
        name = file.path.removeprefix(_STORED)
        stays_inside = key.isalnum() and Path(name).name == name
        return _existing(folder / "storage" / key / name) if stays_inside else None
    if file.path.startswith(_UNDER_BASE):
        relative = file.path.removeprefix(_UNDER_BASE).replace("\\", "/").lstrip("/")
        return _existing(linked_base / relative) if linked_base else None
    return _existing(Path(file.path)) if Path(file.path).is_absolute() else None


def _existing(path: Path) -> Path | None:
    """The file at a path in any Unicode form, or None. A Mac may spell "é" as two characters."""
    candidates = product(_spellings(str(path.parent)), _spellings(path.name))
    return next(filter(is_file, (Path(*each) for each in candidates)), None)


def _spellings(name: str) -> list[str]:
    composed, decomposed = unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)
    return list(dict.fromkeys((name, composed, decomposed)))
