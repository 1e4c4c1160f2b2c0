"""Tags: putting them on papers, and managing them."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from reader.records import conflicts, line_merge, wordings
from reader.store.checks import storable
from reader.store.transaction import Row, Transaction
from reader.system import ReaderError, limits

PINS = range(1, 10)


class Tag(NamedTuple):
    name: str
    colour: str  # "" until the user picks one
    pin: int  # its number key, or 0


def _tidy(name: str) -> str:
    name = " ".join(storable(name).replace("\0", "").split())
    if not name:
        raise ReaderError("A tag needs a name.")
    if len(name) > limits.TAG_CHARACTERS:
        raise ReaderError(
            "The tag “{start}…” is longer than {limit} characters.",
            start=name[:30],
            limit=limits.TAG_CHARACTERS,
        )
    return name


def key_of(name: str) -> str:
    """A tag's name without case or spacing. Names with the same key are one tag."""
    return unicodedata.normalize("NFKC", _tidy(name)).casefold()


def new_row(name: str) -> Row:
    return {"name": _tidy(name), "colour": "", "pin": 0, "note": ""}


def in_use(transaction: Transaction, key: str) -> bool:
    found = transaction.db.execute("SELECT 1 FROM paper_tags WHERE tag = ?", [key])
    return bool(found.fetchone())


def drop_if_unused(transaction: Transaction, key: str) -> None:
    """Delete a tag that has no papers, unless the user gave it a colour, a key or a note."""
    tag = transaction.get("tags", (key,))
    if tag and not (tag["colour"] or tag["pin"] or tag["note"] or in_use(transaction, key)):
        transaction.put("tags", (key,), None)


def add(transaction: Transaction, ids: Iterable[int], names: Iterable[str]) -> None:
    ids = transaction.existing(ids)
    for name in names:
        key = key_of(name)
        if ids and transaction.get("tags", (key,)) is None:
            transaction.put("tags", (key,), new_row(name))
        for paper_id in ids:
            transaction.put("paper_tags", (paper_id, key), {})


def remove(transaction: Transaction, ids: Iterable[int], names: Iterable[str]) -> None:
    ids = transaction.existing(ids)
    for key in map(key_of, names):
        for paper_id in ids:
            transaction.put("paper_tags", (paper_id, key), None)
        drop_if_unused(transaction, key)


def papers_with(transaction: Transaction, key: str) -> list[int]:
    found = transaction.db.execute("SELECT paper_id FROM paper_tags WHERE tag = ?", [key])
    return [row[0] for row in found]


def delete(transaction: Transaction, name: str) -> None:
    key = key_of(name)
    remove(transaction, papers_with(transaction, key), [name])
    transaction.put("tags", (key,), None)


def rename(transaction: Transaction, name: str, new_name: str) -> None:
    """Rename a tag. Giving it another tag's name merges the two."""
    key, new_key = key_of(name), key_of(new_name)
    tag = transaction.get("tags", (key,))
    if tag is None:
        return
    ids = papers_with(transaction, key)
    if key == new_key:
        transaction.put("tags", (key,), {"name": _tidy(new_name)})
        transaction.touch("paper_tags", ids)
        return
    other = transaction.get("tags", (new_key,)) or {**tag, "name": _tidy(new_name)}
    delete(transaction, name)
    note = storable(wordings.joined(other["note"], tag["note"])) if other["note"] else tag["note"]
    transaction.put("tags", (new_key,), {**other, "pin": other["pin"] or tag["pin"], "note": note})
    add(transaction, ids, [new_name])


def set_colour(transaction: Transaction, name: str, colour: str) -> None:
    if transaction.get("tags", (key_of(name),)):
        transaction.put("tags", (key_of(name),), {"colour": colour})


def set_pin(transaction: Transaction, name: str, pin: int) -> None:
    """Give a tag a number key, taking it from any tag that has it. 0 unpins."""
    if transaction.get("tags", (key_of(name),)):
        for holder in transaction.db.execute(
            "SELECT key FROM tags WHERE pin = ?", [pin]
        ).fetchall():
            transaction.put("tags", holder, {"pin": 0})
        transaction.put("tags", (key_of(name),), {"pin": pin})


def note_of(transaction: Transaction, name: str) -> str:
    tag = transaction.get("tags", (key_of(name),))
    return tag["note"] if tag else ""


def save_note(transaction: Transaction, name: str, text: str, based_on: str | None = None) -> str:
    """Store a tag's note as `notes.save` does a paper's. A missing tag is made for it."""
    key = (key_of(name),)
    text = line_merge.kept(storable(text), based_on, note_of(transaction, name))
    tag = transaction.get("tags", key)
    if tag or text:
        transaction.put("tags", key, {**(tag or new_row(name)), "note": text})
    return text


def settle(transaction: Transaction, name: str, chosen: str | None) -> None:
    save_note(transaction, name, conflicts.settled(note_of(transaction, name), chosen))
