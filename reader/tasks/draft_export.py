"""Exporting a tag's note as a document, with a .bib of exactly what it cites."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from reader.formats.cited_keys import BIBTEX_KEY, keys_in
from reader.formats.context import Context
from reader.formats.exported_pictures import ExportedPictures
from reader.formats.fields.tex_preamble import with_preamble
from reader.formats.files.bibtex_export import entry_of
from reader.formats.registry import DRAFT_FORMATS, load
from reader.markup.draft import Draft
from reader.records import tag_paths
from reader.records.conflicts import has_conflict
from reader.records.export_options import ExportOptions
from reader.records.paper import Paper
from reader.store import Store, views
from reader.store.draft_citations import Citations
from reader.system import Message, ReaderError, limits
from reader.system.destination import is_stream
from reader.tasks.exports import contents, destination_for, tag_called


def export_draft(
    store: Store, path: Path, format: str, options: ExportOptions
) -> tuple[int, list[str]]:
    """Returns how many papers the draft cites, and notices."""
    if path.is_dir() or is_stream(path) or path.suffix.lower() == ".bib":
        raise ReaderError("Name a .tex or .md file for the draft. Its .bib is written beside it.")
    if not options.tag:
        raise ReaderError("A draft is the note of one tag. Name it.")
    with store.reading():
        tag, citations = tag_called(store, options.tag), Citations(store.db)
        draft = _draft_of(tag, views.tag_note(store, tag), citations.read)
        shared = ExportOptions(marks=False)  # the abstracts show which words are names
        papers, _ = contents(store, list(citations.keys), "bibtex", shared)
        cited = dict(zip(citations.keys.values(), papers, strict=True))
        entries = [entry_of(p, options.venue_names).printed().text(k) for k, p in cited.items()]
        trashed = set(views.trashed(store))
        destination = destination_for(store, options)
    notices, bibliography = destination.notices, path.with_suffix(".bib")
    notices += _doubts(draft, cited, trashed)
    pictures = ExportedPictures.beside(path, store.paths.picture)
    context = Context(title=tag_paths.parts(tag)[-1], notify=notices.append, show=pictures.show)
    text = load(DRAFT_FORMATS[format].writer).write(draft, bibliography.name, context)
    texts = {path: text, bibliography: with_preamble("\n".join(entries))}
    with destination.at(bibliography):
        dropped = keys_in(bibliography, BIBTEX_KEY).difference(citations.keys.values())
    destination.write_together({at: its.encode(errors="replace") for at, its in texts.items()})
    with destination.at(path):
        pictures.write(destination)
    if dropped:  # another document may cite them, if the file was a tag's whole .bib
        notices.append(
            Message(
                "{file} no longer has these entries, which the draft does not cite: {keys}",
                file=bibliography.name,
                keys=_named(sorted(dropped)),
            )
        )
    return len(entries), notices


def _draft_of(tag: str, note: str, read: Callable[[str], Draft | None]) -> Draft:
    if not note.strip():
        raise ReaderError("The tag “{name}” has no note, so nothing was written.", name=tag)
    if has_conflict(note):
        raise ReaderError(
            "The note of “{name}” has two wordings from a sync, so nothing was written. Choose one"
            " first, at the lines that begin with ▼▼.",
            name=tag,
        )
    if not (draft := read(note)):
        raise ReaderError(
            "The note of “{name}” is nested too deeply, or its tables are too large, to export.",
            name=tag,
        )
    return draft


def _doubts(draft: Draft, cited: Mapping[str, Paper], trashed: set[int]) -> list[str]:
    doubts: list[str] = []
    if links := _named(f"[[{target}]]" for target in draft.unlinked):
        doubts.append(Message("These links name no paper, and stay text: {links}", links=links))
    if keys := _named(draft.undefined):
        doubts.append(
            Message("The library lacks these keys, and so does the .bib: {keys}", keys=keys)
        )
    if keys := _named(key for key, paper in cited.items() if paper.id in trashed):
        doubts.append(Message("These papers are cited, but are in the Trash: {keys}", keys=keys))
    if keys := _named(key for key, p in cited.items() if p.provisional_title or not p.people):
        doubts.append(
            Message("These papers lack authors or a real title. Edit them: {keys}", keys=keys)
        )
    if commands := _named(draft.commands):
        doubts.append(
            Message("A draft is Markdown, so these are printed as text: {names}", names=commands)
        )
    if pictures := _named(draft.pictures):
        doubts.append(Message("These pictures are left out: {names}", names=pictures))
    return doubts


def _named(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[: limits.NAMED_IN_REPORT]) + " …" * (
        len(distinct) > limits.NAMED_IN_REPORT
    )
