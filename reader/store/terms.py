"""The terms that the user has added to the glossary, and how they are typed."""

import re
from collections.abc import Iterable

from reader.records.paper import CHINESE, Term
from reader.store.checks import storable
from reader.store.store import Store
from reader.store.transaction import Transaction
from reader.system import ReaderError, limits

_BETWEEN_LANGUAGES = re.compile(r"[=＝\t]")


def listed(store: Store) -> tuple[Term, ...]:
    return tuple(Term.of(*row) for row in store.select("SELECT * FROM terms"))


def replace(
    transaction: Transaction, lines: Iterable[str], based_on: Iterable[str] | None = None
) -> None:
    """Make the user's terms these lines. Only those that differ from `based_on` are changed.

    By default, that is the stored terms.
    """
    wanted = _keys(lines)
    before = transaction.db.execute("SELECT * FROM terms") if based_on is None else _keys(based_on)
    for key in sorted(wanted.symmetric_difference(before)):
        transaction.put("terms", key, {} if key in wanted else None)


def _keys(lines: Iterable[str]) -> set[tuple[str, str]]:
    return {("; ".join(term.english), "; ".join(term.chinese)) for term in parse(lines)}


def parse(lines: Iterable[str]) -> list[Term]:
    """Read terms from lines as `line_of` writes them, with either language first."""
    terms = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            terms.append(_term(storable(line).strip(), number))
        if len(terms) > limits.TERMS:
            raise ReaderError("There are over {limit:,} terms.", limit=limits.TERMS)
    return terms


def _term(line: str, number: int) -> Term:
    if len(line) > limits.TERM_CHARACTERS:
        raise ReaderError(
            "Line {number} has over {limit:,} characters.",
            number=number,
            limit=limits.TERM_CHARACTERS,
        )
    sides = filter(str.strip, _BETWEEN_LANGUAGES.split(line))
    sides_in_order = sorted(sides, key=lambda side: bool(CHINESE.search(side)))
    if len(sides_in_order) == 2 and CHINESE.search(sides_in_order[1]):
        term = Term.of(*sides_in_order)
        if term.english and all(re.search(r"[^\W_]", name) for name in term.english + term.chinese):
            return term
    raise ReaderError(
        "Line {number} needs English on one side of = and Chinese on the other.", number=number
    )
