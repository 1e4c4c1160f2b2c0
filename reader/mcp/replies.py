"""Replies that stay small, as an assistant pays for each word, and can hold only so many."""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from reader.markup import plain_text
from reader.records.paper import Highlight, Paper
from reader.system import limits

Row = dict[str, Any]

_MOST_AUTHORS = 20
_MOST_TAGS = 30
_LINE = 300  # characters of a title, a name or the like
_PASSAGE = 2_000


def clipped(text: str, most: int = _PASSAGE) -> str:
    return text if len(text) <= most else f"{text[:most]}… ({len(text) - most:,} more characters)"


def first_of(texts: Sequence[str], most: int, longest: int = _LINE // 3) -> list[str]:
    more = [f"and {len(texts) - most:,} more"] * (len(texts) > most)
    return [*(clipped(text, longest) for text in texts[:most]), *more]


def as_json(reply: Row) -> str:
    return json.dumps(reply, ensure_ascii=False)


def page(name: str, rows: Iterable[Row], total: int, offset: int, limit: int) -> Row:
    """`rows` begin at `offset`. The page ends early if it would be too long."""
    taken, room = list[Row](), limits.TOOL_REPLY_CHARACTERS
    for row in islice(rows, limit):
        if (room := room - len(as_json(row))) < 0 and taken:
            break
        taken.append(row)
    end = offset + len(taken)
    return {"total": total, name: taken, "next_offset": end if taken and end < total else None}


def part(name: str, text: str, offset: int, most: int) -> Row:
    """A long text from an offset on, and where it goes on."""
    end = offset + most
    return {name: text[offset:end], f"next_{name}_offset": end if end < len(text) else None}


def brief(paper: Paper) -> Row:
    """A paper in a list. What is not set is left out."""
    return _set_in(
        {
            "id": paper.id,
            "title": clipped(plain_text(paper.title), _LINE),
            "authors": first_of(paper.people, 3),
            "published": clipped(paper.published, _LINE),
            "key": clipped(paper.citation_key, _LINE),
            "abstract_begins": clipped(plain_text(paper.abstract), _LINE),
            "abstract_is_not_the_authors": paper.provisional_abstract,
            "mine": paper.mine,
            "starred": paper.starred,
            "tags": first_of(paper.tags, _MOST_TAGS // 3),
            "has_note": bool(paper.note),
            "has_pdf": bool(paper.pdfs),
            "in_trash": paper.trashed,
        }
    )


def in_full(paper: Paper) -> Row:
    row = brief(paper) | {
        "authors": first_of(paper.people, _MOST_AUTHORS),
        "abstract_begins": "",
        "abstract": clipped(paper.abstract, 3 * _PASSAGE),
        **{
            name: clipped(getattr(paper, name), _LINE)
            for name in ("doi", "arxiv_id", "url", "code_url")
        },
        "status": paper.status,
        "stage": paper.stage if paper.starred else "",
        "tags": first_of(paper.tags, _MOST_TAGS),
        "highlight_count": len(paper.highlights),
    }
    return _set_in(row)


def highlight(paper: Paper, it: Highlight) -> Row:
    return _set_in(
        {
            "id": paper.id,
            "title": clipped(plain_text(paper.title), _LINE),
            "quote": clipped(it.wording),
            "comment": clipped(it.comment),
            "colour": it.colour,
            "page": it.page,
        }
    )


def _set_in(row: Row) -> Row:
    return {name: value for name, value in row.items() if value}
