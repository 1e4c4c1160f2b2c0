"""Highlights, on an abstract or in a PDF."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from reader.formats.identifiers import letters, new_uid
from reader.records import line_merge, wordings
from reader.records.paper import HIGHLIGHT_COLUMNS, Highlight, Rect
from reader.records.passage import Passage
from reader.store.checks import storable
from reader.store.lists import as_json
from reader.store.transaction import Key, Row, Transaction

COLUMNS = ", ".join(HIGHLIGHT_COLUMNS)  # for a SELECT whose rows go to `from_values`
_SLACK = 4  # points by which two programs differ on where a passage is


def to_row(highlight: Highlight) -> dict[str, Any]:
    """The highlight's columns, without the uid, which is part of the row's key."""
    row = {name: getattr(highlight, name) for name in HIGHLIGHT_COLUMNS if name != "uid"}
    return row | {"rects": as_json(highlight.rects)}


def from_row(row: Row) -> Highlight:
    rects = tuple(Rect(*each) for each in json.loads(row["rects"])) if row["page"] else ()
    return Highlight(**{**row, "rects": rects})


def from_values(values: Sequence[Any]) -> Highlight:
    return from_row(dict(zip(HIGHLIGHT_COLUMNS, values, strict=True)))


def areas(db: Database) -> list[Highlight]:
    query = f"SELECT {COLUMNS} FROM highlights WHERE kind = 'area'"
    return list(map(from_values, db.execute(query)))


def key_of(transaction: Transaction, paper_id: int, highlight: Highlight) -> Key | None:
    """The row key of the paper's highlight on the same passage, if it has one."""
    if not highlight.in_pdf:
        key: Key | None = transaction.db.execute(
            """SELECT paper_id, uid FROM highlights
               WHERE paper_id = ? AND quote = ? AND prefix = ? AND suffix = ? AND page IS NULL""",
            [paper_id, highlight.quote, highlight.prefix, highlight.suffix],
        ).fetchone()
        return key
    top = highlight.rects[0].top
    for values in transaction.db.execute(
        f"""SELECT {COLUMNS} FROM highlights
            WHERE paper_id = ? AND page = ? AND json_extract(rects, '$[0][4]') BETWEEN ? AND ?""",
        [paper_id, highlight.page, top - _SLACK, top + _SLACK],
    ):
        if is_same_passage(ours := from_values(values), highlight):
            return paper_id, ours.uid
    return None


def is_same_passage(ours: Highlight, theirs: Highlight) -> bool:
    """Whether two highlights in PDFs are at one place, and, in two files, have the same words."""
    if ours.kind != theirs.kind:
        return False
    ends = ((ours.rects[at], theirs.rects[at]) for at in (0, -1))
    is_there = all(
        first.page == second.page
        and all(abs(a - b) <= _SLACK for a, b in zip(first[1:], second[1:], strict=True))
        for first, second in ends
    )
    return is_there and (
        ours.pdf == theirs.pdf or "" != letters(ours.quote) == letters(theirs.quote)
    )


def by_passage(highlights: Iterable[Highlight]) -> list[list[Highlight]]:
    """Group the highlights that are on the same passage, keeping their order."""
    groups: list[list[Highlight]] = []
    nearby: dict[object, list[list[Highlight]]] = defaultdict(list)
    for each in highlights:
        places: list[object] = [(each.quote, each.prefix, each.suffix)]
        if each.in_pdf:
            places = [(each.page, each.rects[0].top // _SLACK + step) for step in (0, -1, 1)]
        near = (group for place in places for group in nearby[place])
        group = next((g for g in near if not each.in_pdf or is_same_passage(g[0], each)), [])
        if not group:
            groups.append(group)
            nearby[places[0]].append(group)
        group.append(each)
    return groups


def put(
    transaction: Transaction, paper_id: int, highlight: Highlight, based_on: Highlight | None = None
) -> None:
    """Add a highlight, or change the one on the same passage.

    If that has changed since it was `based_on`, the two edits are merged.
    """
    transaction.existing([paper_id])
    values: dict[str, object] = {"colour": highlight.colour, "comment": storable(highlight.comment)}
    if (key := key_of(transaction, paper_id, highlight)) is None:
        is_free = highlight.uid and not transaction.get("highlights", (paper_id, highlight.uid))
        key = (paper_id, highlight.uid if is_free else new_uid())
        values = to_row(highlight) | values | {"quote": storable(highlight.quote)}
    elif based_on and (stored := transaction.get("highlights", key)):
        if highlight.colour == based_on.colour:
            del values["colour"]
        if highlight.comment == based_on.comment:
            del values["comment"]
        else:
            merged = line_merge.kept(highlight.comment, based_on.comment, stored["comment"])
            values["comment"] = storable(merged)
    if highlight.picture and not (transaction.get("highlights", key) or {}).get("picture"):
        values["picture"] = highlight.picture
    transaction.put("highlights", key, values)


def save_comment(transaction: Transaction, passage: Passage, text: str, based_on: str) -> str:
    """Save a comment that is being typed, and return it with what others changed meanwhile."""
    paper_id, typed = passage.paper.id, passage.changed(comment=text).highlight
    put(transaction, paper_id, typed, replace(typed, comment=based_on))
    key = key_of(transaction, paper_id, typed)
    stored = key and transaction.get("highlights", key)
    return str(stored["comment"]) if stored else text


def tie_to_file(transaction: Transaction, paper_id: int, highlight: Highlight) -> None:
    """Give a highlight its file and its picture, if it was imported while the file was missing."""
    key = key_of(transaction, paper_id, replace(highlight, pdf=""))
    if key and (ours := transaction.get("highlights", key)) and not ours["pdf"]:
        names = ("quote", "picture", "page_label")
        lacking = {name: ours[name] or getattr(highlight, name) for name in names}
        transaction.put("highlights", key, {"pdf": highlight.pdf, **lacking})


def remove(transaction: Transaction, paper_id: int, highlight: Highlight) -> None:
    if key := key_of(transaction, paper_id, highlight):
        transaction.put("highlights", key, None)


def absorb(transaction: Transaction, paper_id: int, others: list[Highlight]) -> None:
    """Add another copy's highlights. On a shared passage, our colour wins and comments join."""
    for highlight in others:
        key = key_of(transaction, paper_id, highlight)
        if key and (ours := transaction.get("highlights", key)):
            comment = wordings.joined(ours["comment"], highlight.comment)
            highlight = replace(highlight, colour=ours["colour"], comment=comment)
        put(transaction, paper_id, highlight)
