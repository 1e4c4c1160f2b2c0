"""Reading an export's papers from one moment of the library, a batch at a time."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from reader.formats.context import Context
from reader.formats.fields.bibtex_fields import LOCAL_SCHEMES
from reader.records.export_options import SHARED_FORMATS, ExportOptions
from reader.records.flags import OWN_KEY
from reader.records.paper import Paper
from reader.records.tag_paths import is_within, lineage, path_of
from reader.store import Store, flags, note_links, own_places, views
from reader.store.draft_citations import cited_in
from reader.store.kinds import FLAGS, marks_of, without_marks
from reader.store.lists import IN_LIST, as_list, in_parts
from reader.store.transaction import no_such_paper
from reader.system import ReaderError
from reader.system.destination import Destination

_PAPERS_PER_READ = 500
_CITED = "SELECT title, url, citation_key FROM papers WHERE id = ?"  # all that a link shows
_TAGS_IN_USE = f"SELECT name FROM paper_tags JOIN tags ON key = tag WHERE paper_id {IN_LIST}"
_TAGGED = f"""SELECT DISTINCT paper_id FROM paper_tags WHERE tag {IN_LIST}
              AND paper_id NOT IN (SELECT paper_id FROM trash) ORDER BY paper_id"""
_NOTES = f"SELECT text FROM notes WHERE paper_id {IN_LIST} ORDER BY paper_id"


@dataclass(frozen=True)
class Batches:
    """Papers that are read afresh for each pass over them, so that few are in memory at once."""

    ids: Sequence[int]
    read: Callable[[Sequence[int]], list[Paper]]

    def __iter__(self) -> Iterator[Paper]:
        for some in in_parts(self.ids, _PAPERS_PER_READ):
            yield from self.read(some)


def destination_for(store: Store, options: ExportOptions) -> Destination:
    """Receipts name a library by its first paper's uid, which outlives a move or a restore.

    A library that was never changed has only starter papers, so any other may replace its exports.
    """
    first = store.db.execute("SELECT uid FROM identities ORDER BY paper_id LIMIT 1").fetchone()
    has_history = store.db.execute("SELECT 1 FROM operations LIMIT 1").fetchone()
    library = first[0] if first and (has_history or store.state().revision > 1) else ""
    guard = partial(own_places.refuse, store.paths)
    return Destination(library, options.force, options.agreed, guard)


def contents(
    store: Store, ids: Sequence[int] | None, format: str, options: ExportOptions
) -> tuple[Batches, Context]:
    """What to export. No ids means every paper, with the Trash only in JSON Lines with marks.

    Use the results inside the same `store.reading()`, as they read the library on demand.
    """
    has_marks = options.has_marks(format)
    loses_nothing = format == "jsonl" and has_marks
    with store.reading():
        title = tag_called(store, options.tag) if options.tag else ""
        carried_notes = tag_notes = views.tag_notes(store)  # JSON Lines has them on its first line
        if ids is None:
            kept = "" if loses_nothing else "WHERE id NOT IN (SELECT paper_id FROM trash)"
            ids = [row[0] for row in store.db.execute(f"SELECT id FROM papers {kept} ORDER BY id")]
        else:
            ids = list(map(operator.index, ids))
            if gone := set(ids).difference(store.present(ids)):
                raise no_such_paper(min(gone))
            # A query that matched none of the tag's papers is a mistake, and must write nothing.
            if title and format in SHARED_FORMATS and (ids or not _tagged(store, title)):
                ids = _with_cited(store, ids, title)
            names = {name for (name,) in store.db.execute(_TAGS_IN_USE, as_list(ids))}
            used = {path for name in names for path in lineage(path_of(name))}
            carried_notes = {
                name: note for name, note in tag_notes.items() if path_of(name) in used
            }
        query = f"{FLAGS['has:note']} UNION {FLAGS['has:highlight']}"
        annotated = {row[0] for row in store.db.execute(query)}

    def read(batch: Sequence[int]) -> list[Paper]:
        with store.reading():
            papers = store.papers(batch)
            if loses_nothing:
                flags.add_for_export(store.db, papers)
            elif format in SHARED_FORMATS:  # which repeat an entry for each key of the user's
                own_keys = flags.among(store.db, (p.id for p in papers if p.other_keys), OWN_KEY)
                for paper in papers:
                    paper.flags += own_keys[paper.id]
            personal = () if has_marks else flags.with_personal_keywords(store.db, batch)
        for paper in papers:
            if paper.id in personal:  # its keywords may be the user's own labels
                paper.keywords = []
            for name in () if has_marks else ("url", "pdf_url", "code_url"):
                if getattr(paper, name).lower().startswith(LOCAL_SCHEMES):
                    setattr(paper, name, "")
            if loses_nothing and paper.id == ids[0]:
                paper.tag_notes = carried_notes
            if not options.abstracts and format != "bibtex":  # which looks in them for names
                paper.abstract, paper.provisional_abstract = "", False
        return papers if has_marks else [without_marks(p) if marks_of(p) else p for p in papers]

    @lru_cache(_PAPERS_PER_READ)
    def linked(target: str) -> Paper | None:
        with store.reading():
            if not (paper_id := note_links.resolve(store.db, [f"[[{target}]]"]).get(target)):
                return None
            if format == "obsidian":  # which recognises the paper's file by its details
                return store.papers([paper_id])[0]
            title, url, key = store.db.execute(_CITED, [paper_id]).fetchone()
        return Paper(id=paper_id, title=title, url=url, citation_key=key)

    return Batches(ids, read), Context(
        title=title,
        opening=tag_notes.get(title, ""),
        linked=linked,
        columns=options.columns,
        abstracts=options.abstracts,
        annotated=Batches([paper_id for paper_id in ids if paper_id in annotated], read),
        withheld=None if has_marks else tuple(tag_notes),
        venue_names=options.venue_names,
        stored=store.paths.picture,
    )


def tag_bibliography(store: Store, tag: str) -> list[int]:
    """The papers of a tag's .bib: its own, and then those that its note and their notes cite."""
    with store.reading():
        name = tag_called(store, tag)
        return _with_cited(store, _tagged(store, name), name)


def _tagged(store: Store, name: str) -> list[int]:
    keys = [key for key, its in store.select("SELECT key, name FROM tags") if is_within(its, name)]
    return store.column(_TAGGED, *as_list(keys))


def _with_cited(store: Store, ids: Sequence[int], tag: str) -> list[int]:
    """A reading list and a comparison cite from all of these notes, and need one .bib."""
    notes = store.column(_NOTES, *as_list(ids))
    listed = set(ids)
    cited = cited_in(store.db, views.tag_note(store, tag), *notes)
    return [*ids, *(paper_id for paper_id in cited if paper_id not in listed)]


def tag_called(store: Store, name: str) -> str:
    if found := views.tag_called(store, name):
        return found
    raise ReaderError("There is no tag “{name}”.", name=name)
