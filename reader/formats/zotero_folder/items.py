"""Puts each paper together with its notes, tags and PDFs."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from itertools import product
from pathlib import Path

from reader.formats.fields.cleaning import check_length, distinct, one_line
from reader.formats.files.ris import STAR
from reader.formats.zotero_folder import better_bibtex, notes, report
from reader.formats.zotero_folder.annotations import highlights_of
from reader.formats.zotero_folder.contents import Attachment, Contents, Item
from reader.formats.zotero_folder.location import is_file, linked_base
from reader.formats.zotero_folder.records import fields_left_out, own_key, record_of
from reader.formats.zotero_folder.tables import Collection, Entry, File, Tables
from reader.markup import hypertext
from reader.records.tag_paths import PLAIN_SLASH
from reader.system import limits

_WEB_LINK = 3  # as a link mode
_STORED = "storage:"
_UNDER_BASE = "attachments:"


def contents_of(tables: Tables, folder: Path, keep_picture: Callable[[Path], str]) -> Contents:
    reader = _Reader(tables, folder, keep_picture)
    for entry in tables.entries:
        reader.add(entry)
    for name in tables.searches:
        reader.report.count(report.SEARCHES, name)
    return Contents(reader.items, reader.report.problems, reader.report.notices())


class _Reader:
    def __init__(self, tables: Tables, folder: Path, keep_picture: Callable[[Path], str]) -> None:
        self._keep_picture = keep_picture
        self.items: list[Item] = []
        self.report = report.Report()
        self._paths = {key: _path(key, tables.collections) for key in tables.collections}
        self._shortened: set[str] = set()
        self._folder = folder
        self._linked_base = linked_base(folder)
        keys = better_bibtex.keys_in(folder, self.report.problems)
        # The add-on's file may be out of date, and name a key that has since gone to another item.
        taken = {own_key(entry) for entry in tables.entries if keys and not entry.is_trashed}
        self._keys = {item: key for item, key in keys.items() if key not in taken}

    def add(self, entry: Entry) -> None:
        if entry.in_feed or entry.is_trashed:
            self.report.count(report.FEEDS if entry.in_feed else report.TRASHED, _title(entry))
        elif entry.is_child:
            return
        elif entry.type == "note":
            self.report.count(report.LONE_NOTES, _title(entry))
        elif entry.type == "annotation":
            self.report.count(report.OTHER_ANNOTATIONS, _title(entry))
        else:
            title = _title(entry)
            with self.report.skipping_faults(title):
                self._add_item(entry, title)

    def _add_item(self, entry: Entry, title: str) -> None:
        parts = [entry] if entry.file else _children(entry)
        # An empty item is refused, but not one that would take notes or files along.
        stand_in = f"{_title(parts[0])} ({entry.key})" if parts else ""
        key = self._keys.get((entry.library, entry.key), "")
        record = None if entry.file else record_of(entry, stand_in, key)
        # Zotero opens the oldest, unless one came from the paper's own address.
        address = entry.fields.get("url")
        ranked = sorted(parts, key=lambda part: not address or part.fields.get("url") != address)
        found = (self._attachment(part, part.file, title) for part in ranked if part.file)
        attachments = list(filter(None, found))
        if not (record or attachments):
            return
        self.report.count(report.RELATED, title, entry.has_related)
        for name in fields_left_out(entry) if record else ():
            self.report.count(report.FIELDS, name)
        self.items.append(
            Item(
                record,
                tags=self._tags(entry, parts),
                starred=STAR in entry.tags + entry.automatic_tags,
                notes=self._notes(entry, parts, title),
                attachments=attachments,
            )
        )

    def _tags(self, entry: Entry, parts: list[Entry]) -> list[str]:
        own = distinct(tag for each in (entry, *parts) for tag in each.tags if tag != STAR)
        paths = distinct(self._paths.get(key, "") for key in entry.collections)
        kept = limits.TAG_CHARACTERS - 1
        tags = [self._fitted(tag, f"{tag[:kept]}…") for tag in own]
        # A path keeps its end, as collections with one parent share their start.
        return distinct(tags + [self._fitted(path, f"…{path[-kept:]}") for path in paths])

    def _fitted(self, name: str, shortened: str) -> str:
        if len(name) <= limits.TAG_CHARACTERS:
            return name
        self.report.count(report.LONG_TAGS, name, name not in self._shortened)
        self._shortened.add(name)
        return shortened

    def _notes(self, entry: Entry, parts: list[Entry], title: str) -> list[str]:
        texts = [notes.of_plain_text(entry.fields.get("extra", ""))]
        for part in parts:
            with self.report.skipping_faults(title):
                text, images = notes.of_stored(part.note, partial(self._picture, part))
                check_length(len(text), "note")
                texts.append(text)
                self.report.count(report.NOTE_IMAGES, title, images)
        return list(dict.fromkeys(filter(None, texts)))

    def _picture(self, note: Entry, key: str) -> str:
        """The name of a note's image, which is an attachment of the note, or ""."""
        files = (each.file for each in note.children if each.key == key)
        file = next((each for each in files if each and each.path.startswith(_STORED)), None)
        path = file and _on_disk(file, key, self._folder, None)
        return self._keep_picture(path) if path else ""

    def _attachment(self, entry: Entry, file: File, title: str) -> Attachment | None:
        if kind := _kind_left_out(file):
            self.report.count(kind, title)
            self.report.count(report.OTHER_ANNOTATIONS, title, len(_children(entry)))
            return None
        name = _name_of(file) or _title(entry)
        path = _on_disk(file, entry.key, self._folder, self._linked_base)
        self.report.count(report.MISSING, title, path is None)
        highlights = highlights_of(_children(entry), title, self.report)
        return Attachment(path, name, highlights) if path or highlights else None


def _children(entry: Entry) -> list[Entry]:
    return [child for child in entry.children if not child.is_trashed]


def _title(entry: Entry) -> str:
    """The name by which the report calls an item: at worst its key, which Zotero's search finds."""
    title = hypertext.as_text(entry.fields.get("title", "")[:1000]).strip()
    return title or (entry.file and _name_of(entry.file)) or entry.note_title or entry.key


def _name_of(file: File) -> str:
    path = file.path.removeprefix(_STORED).removeprefix(_UNDER_BASE)
    return unicodedata.normalize("NFC", re.split(r"[/\\]", path)[-1])


def _kind_left_out(file: File) -> str:
    """The heading under which the report lists a file that is not imported, or "" for a PDF."""
    if file.link_mode == _WEB_LINK:
        return report.WEB_LINKS
    if file.content_type in ("text/html", "application/xhtml+xml"):
        return report.SNAPSHOTS
    # Some servers label a PDF "application/octet-stream", and Zotero keeps that type.
    is_pdf = file.content_type == "application/pdf" or file.path.lower().endswith(".pdf")
    return "" if is_pdf else report.OTHER_FILES


def _on_disk(file: File, key: str, folder: Path, linked_base: Path | None) -> Path | None:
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


def _path(key: int | None, collections: Mapping[int | None, Collection]) -> str:
    """A collection's "Parent/Child", as far up as a tag has room for, or "" if it is trashed."""
    names: dict[int | None, str] = {}
    length = -1
    while key in collections and key not in names and length <= limits.TAG_CHARACTERS:
        collection = collections[key]
        if collection.is_trashed:
            return ""
        name = one_line(collection.name[: 2 * limits.TAG_CHARACTERS])
        names[key] = re.sub("[/／]", PLAIN_SLASH, name)  # or "Input/Output" would be two levels
        length += len(names[key]) + 1
        key = collection.parent
    return "/".join(reversed(names.values()))
