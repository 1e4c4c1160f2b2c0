"""Puts each paper together with its notes, tags and PDFs."""

from pathlib import Path

from reader.formats.fields.cleaning import check_length
from reader.formats.files.ris import STAR
from reader.formats.zotero_folder import attachment_paths, notes, report
from reader.formats.zotero_folder.annotations import highlights_of
from reader.formats.zotero_folder.contents import Attachment, Contents, Item
from reader.formats.zotero_folder.location import linked_base
from reader.formats.zotero_folder.records import fields_left_out, record_of
from reader.formats.zotero_folder.tables import Entry, File, Tables
from reader.formats.zotero_folder.tags import Tags
from reader.markup import hypertext


def contents_of(tables: Tables, folder: Path) -> Contents:
    reader = _Reader(tables, folder)
    for entry in tables.entries:
        reader.add(entry)
    for name in tables.searches:
        reader.report.count(report.SEARCHES, name)
    return Contents(reader.items, reader.report.problems, reader.report.notices())


class _Reader:
    def __init__(self, tables: Tables, folder: Path) -> None:
        self.items: list[Item] = []
        self.report = report.Report()
        self._tags = Tags(tables.collections, self.report)
        self._folder = folder
        self._linked_base = linked_base(folder)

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
        record = None if entry.file else record_of(entry, stand_in)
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
                tags=self._tags.of(entry, parts),
                starred=STAR in entry.tags + entry.automatic_tags,
                notes=self._notes(entry, parts, title),
                attachments=attachments,
            )
        )

    def _notes(self, entry: Entry, parts: list[Entry], title: str) -> list[str]:
        texts = [notes.of_plain_text(entry.fields.get("extra", ""))]
        for part in parts:
            with self.report.skipping_faults(title):
                text, images = notes.of_stored(part.note)
                check_length(len(text), "note")
                texts.append(text)
                self.report.count(report.NOTE_IMAGES, title, images)
        return list(dict.fromkeys(filter(None, texts)))

    def _attachment(self, entry: Entry, file: File, title: str) -> Attachment | None:
        if kind := attachment_paths.kind_left_out(file):
            self.report.count(kind, title)
            self.report.count(report.OTHER_ANNOTATIONS, title, len(_children(entry)))
            return None
        name = attachment_paths.name_of(file) or _title(entry)
        path = attachment_paths.on_disk(file, entry.key, self._folder, self._linked_base)
        self.report.count(report.MISSING, title, path is None)
        highlights = highlights_of(_children(entry), title, self.report)
        return Attachment(path, name, highlights) if path or highlights else None


def _children(entry: Entry) -> list[Entry]:
    return [child for child in entry.children if not child.is_trashed]


def _title(entry: Entry) -> str:
    """The name by which the report calls an item: at worst its key, which Zotero's search finds."""
    title = hypertext.as_text(entry.fields.get("title", "")[:1000]).strip()
    return (
        title
        or (entry.file and attachment_paths.name_of(entry.file))
        or entry.note_title
        or entry.key
    )
