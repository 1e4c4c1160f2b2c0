"""Gathering what an export holds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from reader import formats
from reader.formats.context import Context
from reader.records.export_options import ExportOptions
from reader.records.paper import Paper
from reader.store import Store, note_links, own_places, personal_keywords, tags, views
from reader.store.kinds import without_marks
from reader.system.destination import Destination
from reader.system.errors import ReaderError
from reader.system.messages import Message


def export(
    store: Store, ids: Sequence[int] | None, path: Path, format: str, options: ExportOptions
) -> tuple[int, list[str]]:
    papers, context = gather(store, ids, format, options)
    if not papers:
        raise nothing_to_export(path)
    destination = destination_for(store, options)
    notices = formats.export(papers, path, format, context, destination)
    return len(papers) - destination.left_out, notices


def nothing_to_export(path: Path) -> ReaderError:
    return ReaderError(
        Message("There are no papers to export, so nothing was written to {path}.", path=str(path))
    )


def destination_for(store: Store, options: ExportOptions) -> Destination:
    """A library is known by its first paper's uid, which outlives a move or a restore.

    One that is as it was made holds only starter papers, so its exports are nobody's.
    """
    with store.reading():
        first = store.db.execute("SELECT uid FROM identities ORDER BY paper_id LIMIT 1").fetchone()
        has_history = store.db.execute("SELECT 1 FROM operations LIMIT 1").fetchone()
        library = first[0] if first and (has_history or store.state().revision > 1) else ""
    guard = partial(own_places.refuse, store.paths)
    return Destination(library, options.force, options.agreed, guard)


def gather(
    store: Store, ids: Sequence[int] | None, format: str, options: ExportOptions
) -> tuple[list[Paper], Context]:
    """Without ids, every paper. The Trash then goes only into an export that loses nothing."""
    has_marks = options.has_marks(format)
    loses_nothing, is_everything = format == "jsonl" and has_marks, ids is None
    with store.reading():
        if ids is None:
            kept = "" if loses_nothing else "WHERE id NOT IN (SELECT paper_id FROM trash)"
            ids = [row[0] for row in store.db.execute(f"SELECT id FROM papers {kept} ORDER BY id")]
        papers = store.papers(ids)
        tag_notes = views.tag_notes(store)
        if loses_nothing and papers:
            _add_private_keys(store, papers)
            used = {name for paper in papers for name in paper.tags}
            papers[0].tag_notes = {
                name: note for name, note in tag_notes.items() if is_everything or name in used
            }
        if not has_marks:
            papers = for_sharing(store, papers)
        if not options.abstracts:
            papers = [replace(paper, abstract="", provisional_abstract=False) for paper in papers]
        title = _tag_called(store, options.tag) if options.tag else ""
        opening = tag_notes.get(title, "")
        ids_of = note_links.resolve(store.db, [opening, *(paper.note for paper in papers)])
        linked = dict(zip(ids_of, store.papers(list(ids_of.values())), strict=True))
    withheld = None if has_marks else tuple(tag_notes)
    return papers, Context(title, opening, linked, options.columns, withheld)


def _tag_called(store: Store, name: str) -> str:
    found = store.db.execute("SELECT name FROM tags WHERE key = ?", [tags.key_of(name)]).fetchone()
    if found is None:
        raise ReaderError(Message("There is no tag “{name}”.", name=name))
    return str(found[0])


def for_sharing(store: Store, papers: list[Paper]) -> list[Paper]:
    """Without marks, and without keywords that may be the user's own."""
    with store.reading():
        personal = dict(personal_keywords.among(store.db, (paper.id for paper in papers)))
    unmarked = map(without_marks, papers)
    return [replace(paper, keywords=[]) if paper.id in personal else paper for paper in unmarked]


def _add_private_keys(store: Store, papers: list[Paper]) -> None:
    """So that another library knows a note's earlier wordings, and which keywords are personal."""
    by_id = {paper.id: paper for paper in papers}
    query = "SELECT paper_id, key FROM identifiers WHERE key GLOB 'note:*' ORDER BY key"
    wordings = [row for row in store.db.execute(query) if row[0] in by_id and by_id[row[0]].note]
    for paper_id, key in wordings + personal_keywords.among(store.db, by_id):
        by_id[paper_id].identifiers.append(key)
