"""Choosing an export's format, and writing it to disk."""

from collections.abc import Sequence
from pathlib import Path

from reader.formats.cited_keys import with_cited_keys
from reader.formats.context import BARE, Context
from reader.formats.registry import EXPORT_FORMATS, load
from reader.records.paper import Paper
from reader.system.destination import Destination
from reader.system.errors import ReaderError
from reader.system.messages import Message

_EXCEL_CELL_CHARACTERS = 32_767
_FORMAT_OF_EXTENSION = {
    extension: name
    for name, format in reversed(EXPORT_FORMATS.items())  # the first format with it wins
    for extension in format.extensions
}


def format_for(path: Path) -> str:
    """The format that a file's extension, or a folder, stands for."""
    if path.is_dir():
        return "obsidian"
    if path.suffix.lower() not in _FORMAT_OF_EXTENSION:
        raise ReaderError(
            Message(
                "The name {file} does not say which format to write. End it with one of "
                "{extensions}, or name an existing folder for Obsidian.",
                file=path.name,
                extensions=", ".join(
                    dict.fromkeys(f.extension for f in EXPORT_FORMATS.values() if f.extension)
                ),
            )
        )
    return _FORMAT_OF_EXTENSION[path.suffix.lower()]


def export_bytes(papers: Sequence[Paper], format: str, context: Context = BARE) -> bytes:
    if format == "obsidian":
        raise ReaderError(Message("An Obsidian export is a folder. Name one to write it to."))
    if format == "pdf":
        raise ReaderError(Message("PDFs are written to a file or a folder. Name one."))
    if format not in EXPORT_FORMATS:
        raise ReaderError(
            Message(
                "There is no format “{format}”. The formats are: {formats}.",
                format=format,
                formats=", ".join(EXPORT_FORMATS),
            )
        )
    writer = load(EXPORT_FORMATS[format].writer)
    # The other formats keep their notes letter for letter, and so need no linked papers.
    is_for_reading = format in ("markdown", "comparison", "zotero")
    text: str = writer.write(papers, context) if is_for_reading else writer.write(papers)
    return text.encode(errors="replace")


def export(
    papers: Sequence[Paper],
    path: Path,
    format: str,
    context: Context = BARE,
    destination: Destination | None = None,
) -> list[str]:
    """Write the papers to a file or folder. Returns notices for the user."""
    destination = destination or Destination()
    with destination.at(path):
        if format == "obsidian":
            from reader.formats.files import obsidian

            obsidian.write_folder(papers, path, context, destination)
        elif path.is_dir():
            raise ReaderError(Message("{file} is a folder. Name a file in it.", file=str(path)))
        elif format == "comparison":
            from reader.formats.files import comparison

            text, notices = comparison.write_for(path, papers, context)
            destination.write(path, text.encode(errors="replace"))
            destination.notices += notices
        else:
            entries, notices = with_cited_keys(papers, path, format)
            destination.write(path, export_bytes(entries, format, context))
            destination.notices += notices
    return destination.notices + [
        Message(
            "The note or abstract of “{title}” is too long for a cell in Excel.", title=each.title
        )
        for each in (papers if format == "csv" else ())
        if max(len(each.note), len(each.abstract)) > _EXCEL_CELL_CHARACTERS
    ]
