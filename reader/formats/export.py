"""Choosing an export's format, and writing it to disk."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from reader.formats.context import BARE, Context
from reader.formats.exported_pictures import ExportedPictures
from reader.formats.registry import DRAFT_FORMATS, EXPORT_FORMATS, load
from reader.records.paper import Paper
from reader.system import ReaderError
from reader.system.destination import Destination, is_stream


def format_for(path: Path) -> str:
    """The format that a file's extension, or a folder, stands for."""
    if path.is_dir():
        return "obsidian"
    for name, format in EXPORT_FORMATS.items():
        if path.suffix.lower() in format.extensions:
            return name
    usual = dict.fromkeys(each.extension for each in EXPORT_FORMATS.values() if each.extension)
    raise ReaderError(
        "The name {file} does not say which format to write. End it with one of "
        "{extensions}, or name an existing folder for Obsidian.",
        file=path.name,
        extensions=", ".join(usual),
    )


def export_bytes(papers: Iterable[Paper], format: str, context: Context = BARE) -> bytes:
    return b"".join(export_chunks(papers, format, context))


def export_chunks(papers: Iterable[Paper], format: str, context: Context) -> Iterator[bytes]:
    """An export's bytes, piece by piece. `papers` must allow several passes, as a list does."""
    if format == "obsidian":
        raise ReaderError("An Obsidian export is a folder. Name one to write it to.")
    if format == "pdf":
        raise ReaderError("PDFs are written to a file or a folder. Name one.")
    if format in DRAFT_FORMATS:
        raise ReaderError("A draft is written to a file, with its .bib beside it. Name one.")
    if format not in EXPORT_FORMATS:
        raise ReaderError(
            "There is no format “{format}”. The formats are: {formats}.",
            format=format,
            formats=", ".join(EXPORT_FORMATS),
        )
    texts = load(EXPORT_FORMATS[format].writer).write(papers, context)
    return (text.encode(errors="replace") for text in texts)


def export(
    papers: Iterable[Paper],
    path: Path,
    format: str,
    context: Context = BARE,
    destination: Destination | None = None,
) -> list[str]:
    """Write the papers to a file or folder. Returns notices for the user."""
    destination = destination or Destination()
    with destination.at(path):
        if format == "obsidian":
            load(EXPORT_FORMATS[format].writer).write_folder(papers, path, context, destination)
        elif path.is_dir():
            raise ReaderError("{file} is a folder. Name a file in it.", file=str(path))
        else:
            context = context._replace(file=path, notify=destination.notices.append)
            pictures = ExportedPictures.beside(path, context.stored)
            if not is_stream(path):
                context = context._replace(show=pictures.show)
            destination.write(path, export_chunks(papers, format, context))
            pictures.write(destination)
            if context.withheld is not None and path.suffix.lower() == ".md":
                pictures.warn_of_earlier(destination)
    return destination.notices
