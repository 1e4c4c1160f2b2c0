"""The tools. An assistant reads their docstrings and types, and can name no file to any of them."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import Field

from reader.markup.inert import inert, set_apart
from reader.mcp import replies
from reader.mcp.replies import Row, clipped
from reader.records.references import Work
from reader.search.note_passages import sentence
from reader.search.questions import is_sentence
from reader.session import Session
from reader.system import ReaderError, limits

Id = Annotated[int, Field(ge=1, le=10**15, description="A paper's id, as search gives it")]
Ids = Annotated[list[Id], Field(min_length=1, max_length=limits.TOOL_ROWS)]
Offset = Annotated[int, Field(ge=0, le=10**9, description="From the last reply, to go on")]
Limit = Annotated[int, Field(ge=1, le=limits.TOOL_ROWS)]
Query = Annotated[str, Field(max_length=limits.QUERY_CHARACTERS)]
Line = Annotated[str, Field(min_length=1, max_length=limits.TAG_CHARACTERS)]

_NOTE_CHARACTERS = 8_000  # in one reply
_MOST_REMARKS = _MOST_TAGS = 10
_MOST_ADDED = 20  # in one call, as arXiv takes one request in three seconds


def search(session: Session, query: Query, offset: Offset = 0, limit: Limit = 15) -> Row:
    """Find papers by words, a question or a description, best first. An empty query lists all.

    Syntax: "a phrase", a OR b, -without, prefix*, title:, author:, abstract:, note:, pdf: (the full
    text), tag:, venue:, year:2020..2024, is:mine, is:starred, is:unread, has:pdf, has:note,
    has:highlight, cites:KEY, cited-by:KEY. Chinese terms match in English too.
    """
    results = session.search_in_detail(query)
    ids, exact = results.ids.tolist(), len(results.ids)
    if query.strip() and (is_sentence(query) or not ids):
        ids += session.related(query, correct=True).ids.tolist()
    reply = _papers(session, ids, offset, limit)
    for row in reply["papers"][max(exact - offset, 0) :]:
        row["lacks_some_words"] = True
    remarks = {
        "exact_matches": exact,
        "searched_instead_for": results.corrected,
        "tags_whose_note_matches": {
            tag.id: clipped(sentence(tag.note, results.marker), 200)
            for tag in results.tag_notes[:_MOST_REMARKS]
        },
    }
    return {name: value for name, value in remarks.items() if value or value == 0} | reply


def get_paper(session: Session, id: Id, note_offset: Offset = 0) -> Row:
    """One paper with its abstract, and the user's marks: star, status, tags and note."""
    paper = session.paper(id)
    return replies.in_full(paper) | replies.part("note", paper.note, note_offset, _NOTE_CHARACTERS)


def read_pdf(
    session: Session,
    id: Id,
    page: Annotated[int, Field(ge=1, description="The first page to read, from 1")] = 1,
    pages: Annotated[int, Field(ge=1, le=10)] = 3,
    text_offset: Offset = 0,
) -> Row:
    """The text of some pages of a paper's PDF. If next_text_offset is set, ask again with it."""
    texts = session.page_texts(id)
    if not any(map(str.strip, texts)):
        raise ReaderError("This PDF has no text, as a scan has none.")
    if page > len(texts):
        raise ReaderError("The PDF ends at page {count:,}.", count=len(texts))
    wanted = enumerate(texts[page - 1 : page - 1 + pages], page)
    text = "\n\n".join(f"[Page {number}]\n{each}" for number, each in wanted)
    following = page + pages if page + pages <= len(texts) else None
    part = replies.part("text", text, text_offset, limits.TOOL_REPLY_CHARACTERS)
    return {"page_count": len(texts), **part, "next_page": following}


def list_highlights(
    session: Session, query: Query = "", id: Id | None = None, offset: Offset = 0, limit: Limit = 25
) -> Row:
    """The user's highlights and comments: those that a search finds, in one paper or all."""
    listed = session.highlights(query)
    wanted = None if id is None else session.paper(id).id  # which raises if there is none
    pairs = [(it, each) for it, its_own in listed if wanted in (None, it.id) for each in its_own]
    rows = (replies.highlight(*pair) for pair in pairs[offset:])
    return replies.page("highlights", rows, len(pairs), offset, limit)


def list_citations(
    session: Session,
    id: Id,
    direction: Literal["references", "cited_by"] = "references",
    offset: Offset = 0,
    limit: Limit = 40,
) -> Row:
    """The references in a paper's PDF, each with its id if the library has it.

    With "cited_by": the sentences in which the library's other PDFs cite the paper.
    """
    if direction == "references":
        rows = [
            {
                name: clipped(it) if isinstance(it, str) else it
                for name, it in asdict(work).items()
                if it
            }
            for work in session.references(id)
        ]
    else:
        session.paper(id)  # raises if there is none
        session.update_structures()
        rows = [
            {"id": it.paper.id, "title": replies.brief(it.paper).get("title", "")}
            | {"page": it.page, "sentence": clipped(it.text)}
            for it in session.citing_sentences(Work(id, ""))
        ]
    return replies.page(direction, rows[offset:], len(rows), offset, limit)


def suggest_papers(
    session: Session, similar_to: Id | None = None, offset: Offset = 0, limit: Limit = 10
) -> Row:
    """The papers most similar to one. Without one: unread papers like the starred ones."""
    ids = session.similar(similar_to, 2 * limits.TOOL_ROWS) if similar_to else session.recommend()
    return _papers(session, ids, offset, limit)


def get_bibtex(session: Session, ids: Ids, offset: Offset = 0) -> Row:
    """The papers' BibTeX entries under the user's citation keys. Never write one yourself."""
    papers = list(session.papers(ids))
    most = limits.TOOL_REPLY_CHARACTERS
    rows = (
        {"id": it.id, "bibtex": clipped(session.clipping([it.id], "bibtex").text, most)}
        for it in papers[offset:]
    )
    return replies.page("entries", rows, len(papers), offset, len(papers))


def check_bibliography(
    session: Session,
    bibtex: Annotated[
        str, Field(max_length=limits.PASTED_CHARACTERS, description="The entries themselves")
    ],
    offset: Offset = 0,
) -> Row:
    """Check BibTeX entries against the library's records, and ask no other service.

    A verdict is ok, published (a preprint has since appeared), differs, or unknown, which does not
    mean wrong. Entries that differ come first.
    """
    with TemporaryDirectory(prefix="reader-") as folder:
        (path := Path(folder, "The text")).write_text(bibtex, "utf-8", "replace")
        report = session.check_bibliography(path, encoding="utf-8")
    order = ("differs", "published", "unknown", "ok")
    rows = [
        it.as_json() | {"key": clipped(it.key), "problems": _remarks(it.problems)}
        for it in sorted(report.rows, key=lambda it: order.index(it.verdict))
    ]
    listed = replies.page("entries", rows[offset:], len(rows), offset, 2 * limits.TOOL_ROWS)
    return {"summary": report.summary, "unreadable": _remarks(report.problems)} | listed


def add_papers(
    session: Session,
    identifiers: Annotated[list[Line], Field(min_length=1, max_length=_MOST_ADDED)],
) -> Row:
    """Add papers by DOI, arXiv id or a link that holds one, each in its own string."""
    imported = session.add_by_ids(identifiers)
    rows = map(replies.brief, session.papers(imported.ids))
    report = imported.report
    listed = replies.page("papers", rows, len(imported.ids), 0, _MOST_ADDED)["papers"]
    problems = _remarks(report.problems + report.notices)
    return {"summary": report.summary, "papers": listed, "problems": problems}


def star_papers(session: Session, ids: Ids) -> Row:
    """Star papers, which puts them into the user's reading queue."""
    return {"changed": session.set_starred(ids, True).ids}


def tag_papers(
    session: Session,
    ids: Ids,
    tags: Annotated[list[Line], Field(min_length=1, max_length=_MOST_TAGS)],
) -> Row:
    """Add tags to papers. "a/b" is the tag b within a."""
    return {"changed": session.set_tagged(ids, True, tags).ids}


def append_to_note(
    session: Session,
    id: Id,
    text: Annotated[str, Field(pattern=r"\S", max_length=limits.REPLY_CHARACTERS)],
) -> Row:
    """Add Markdown at the end of a paper's note, marked as yours. [[key]] links a paper."""
    marked = set_apart(f"*From an assistant*\n\n{inert(text).strip()}")
    return {"changed": session.append_to_note(id, marked).ids}


def _papers(session: Session, ids: Sequence[int], offset: int, limit: int) -> Row:
    rows = map(replies.brief, session.papers(ids[offset : offset + limit]))
    return replies.page("papers", rows, len(ids), offset, limit)


def _remarks(texts: Sequence[str]) -> list[str]:
    return replies.first_of(texts, _MOST_REMARKS, 500)


Tool = Callable[..., Row]
READING: tuple[Tool, ...] = (
    *(search, get_paper, read_pdf, list_highlights, list_citations, suggest_papers),
    *(get_bibtex, check_bibliography),
)
WRITING: tuple[Tool, ...] = (add_papers, star_papers, tag_papers, append_to_note)
