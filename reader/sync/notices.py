"""Telling the user of what a sync did, where it would easily be missed."""

from collections.abc import Iterable
from pathlib import Path

from reader.records.conflicts import has_conflict
from reader.store import Transaction
from reader.sync.paper_facts import PaperFacts
from reader.system import Message, limits


def left_out(path: Path, cause: str) -> str:
    return Message("{path} was left out: {cause}.", path=str(path), cause=cause)


def incomplete(path: Path) -> str:
    return Message("{path} is incomplete, and is read once it is whole.", path=str(path))


def easily_missed(
    transaction: Transaction, spared: Iterable[PaperFacts], removed: int
) -> list[str]:
    notices: list[str] = []
    if removed:
        notices.append(
            Message(
                "{count:,} {count:paper was|papers were} deleted on another computer, and so here."
                " The history can undo that.",
                count=removed,
            )
        )
    notices += (
        Message(
            "“{title}” was deleted on one computer and marked on another, so it stays.",
            title=facts.fields()["title"][:200],
        )
        for facts in spared
    )
    notices += (
        Message(
            "The note of the tag “{name}” was changed on two computers. Both wordings are kept.",
            name=tag["name"],
        )
        for table, key, *rows in transaction.steps.values()
        if table == "tags" and (tag := transaction.get(table, key))
        if [has_conflict((row or {}).get("note", "")) for row in rows] == [False, True]
    )
    return notices[: limits.NAMED_IN_REPORT]
