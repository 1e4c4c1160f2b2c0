"""Gathering what an export holds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reader import formats
from reader.errors import ReaderError
from reader.formats.context import Context
from reader.messages import Message
from reader.paper import ExportOptions, Paper
from reader.store import Store, note_links, tags, views
from reader.store.kinds import without_marks


def export(
    store: Store, ids: Sequence[int] | None, path: Path, format: str, options: ExportOptions
) -> tuple[int, list[str]]:
    target = path.resolve()
    if target == store.paths.database.resolve() or target.parent == store.paths.backups.resolve():
        raise ReaderError(Message("{path} is the library itself.", path=str(path)))
    papers, context = gather(store, ids, format, options)
    return len(papers), formats.export(papers, path, format, context)


def gather(
    store: Store, ids: Sequence[int] | None, format: str, options: ExportOptions
) -> tuple[list[Paper], Context]:
    """Without ids, every paper. The Trash then goes only into an export that loses nothing."""
    loses_nothing, is_everything = format == "jsonl" and options.marks, ids is None
    with store.reading():
        if ids is None:
            kept = "" if loses_nothing else "WHERE id NOT IN (SELECT paper_id FROM trash)"
            ids = [row[0] for row in store.db.execute(f"SELECT id FROM papers {kept} ORDER BY id")]
        papers = store.papers(ids)
        tag_notes = views.tag_notes(store)
        if loses_nothing and papers:
            _add_past_wordings(store, papers)
            used = {name for paper in papers for name in paper.tags}
            papers[0].tag_notes = {
                name: note for name, note in tag_notes.items() if is_everything or name in used
            }
        if not options.marks:
            papers = list(map(without_marks, papers))
        if not options.abstracts:
            papers = [replace(paper, abstract="", provisional_abstract=False) for paper in papers]
        title = _tag_called(store, options.tag) if options.tag else ""
        opening = tag_notes.get(title, "")
        ids_of = note_links.resolve(store.db, [opening, *(paper.note for paper in papers)])
        linked = dict(zip(ids_of, store.papers(list(ids_of.values())), strict=True))
    return papers, Context(title, opening, linked, options.columns)


def _tag_called(store: Store, name: str) -> str:
    found = store.db.execute("SELECT name FROM tags WHERE key = ?", [tags.key_of(name)]).fetchone()
    if found is None:
        raise ReaderError(Message("There is no tag “{name}”.", name=name))
    return str(found[0])


def _add_past_wordings(store: Store, papers: list[Paper]) -> None:
    """So that a library with an earlier wording of a note can tell that it is one."""
    noted = {paper.id: paper for paper in papers if paper.note}
    query = "SELECT paper_id, key FROM identifiers WHERE key GLOB 'note:*' ORDER BY key"
    for paper_id, key in store.db.execute(query):
        if paper_id in noted:
            noted[paper_id].identifiers.append(key)
