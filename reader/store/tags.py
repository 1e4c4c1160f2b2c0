"""Tags: putting them on papers, and managing them."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from reader.records import conflicts, line_merge, tag_paths, wordings
from reader.store import tag_versions, versions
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


def _key_meant(transaction: Transaction, name: str) -> str:
    """The name's key, unless a tag exists in another spelling, such as `a / b` for `a/b`."""
    key = key_of(name)
    if "/" not in key or transaction.get("tags", (key,)):
        return key
    path = tag_paths.path_of(key)
    alike = transaction.db.execute(
        "SELECT key FROM tags WHERE instr(key, ?) ORDER BY key", [path[-1]]
    )
    return next((each for (each,) in alike if tag_paths.path_of(each) == path), key)


def _family(transaction: Transaction, name: str) -> list[str]:
    """The names of a tag and of all inside it. A parent that is only implied has no row."""
    name, names = _tidy(name), transaction.db.execute("SELECT name FROM tags ORDER BY key")
    return [each for (each,) in names.fetchall() if tag_paths.is_within(each, name)]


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
        key = _key_meant(transaction, name)
        if ids and transaction.get("tags", (key,)) is None:
            transaction.put("tags", (key,), new_row(name))
        for paper_id in ids:
            transaction.put("paper_tags", (paper_id, key), {})


def remove(transaction: Transaction, ids: Iterable[int], names: Iterable[str]) -> None:
    """Take off these very tags. Those inside them stay on the papers."""
    ids = transaction.existing(ids)
    for name in names:
        key = _key_meant(transaction, name)
        for paper_id in ids:
            transaction.put("paper_tags", (paper_id, key), None)
        drop_if_unused(transaction, key)


def papers_with(transaction: Transaction, key: str) -> list[int]:
    found = transaction.db.execute("SELECT paper_id FROM paper_tags WHERE tag = ?", [key])
    return [row[0] for row in found]


def _take_out(transaction: Transaction, name: str) -> tuple[Row, list[int]]:
    """Delete one tag, and return its row and its papers."""
    key = key_of(name)
    row, ids = transaction.get("tags", (key,)) or new_row(name), papers_with(transaction, key)
    remove(transaction, ids, [name])
    transaction.put("tags", (key,), None)
    return row, ids


def delete(transaction: Transaction, name: str) -> None:
    """Delete a tag, and those inside it."""
    for each in _family(transaction, name):
        _take_out(transaction, each)


def merges(transaction: Transaction, name: str, new_name: str) -> bool:
    """Whether a tag's new name is that of another."""
    is_other = tag_paths.path_of(_tidy(name)) != tag_paths.path_of(_tidy(new_name))
    return is_other and bool(_family(transaction, new_name))


def rename(transaction: Transaction, name: str, new_name: str) -> None:
    """Rename a tag, and so move those inside it. Any that gets another's name merges with it."""
    name, new_name = _tidy(name), _tidy(new_name)
    _tidy(new_name.strip("/ "))  # refuses a name that is only slashes
    if tag_paths.is_within(new_name, name) and merges(transaction, name, new_name):
        raise ReaderError("“{name}” cannot be merged into a tag inside it.", name=name)
    leaving = []
    for old in _family(transaction, name):
        new = _tidy(tag_paths.moved(old, name, new_name))
        if key_of(old) == key_of(new):
            transaction.put("tags", (key_of(old),), {"name": new})
            transaction.touch("paper_tags", papers_with(transaction, key_of(old)))
        else:
            leaving.append((new, *_take_out(transaction, old)))
    # Only once all have left, as one may get the name that another of them had.
    for new, row, ids in leaving:
        key = (_key_meant(transaction, new),)
        other = transaction.get("tags", key)
        transaction.put("tags", key, _merged(other, row) if other else {**row, "name": new})
        add(transaction, ids, [new])


def _merged(staying: Row, joining: Row) -> Row:
    merged = {column: value or joining[column] for column, value in staying.items()}
    if staying["note"]:
        merged["note"] = storable(wordings.joined(staying["note"], joining["note"]))
    return merged


def _set(transaction: Transaction, name: str, **values: object) -> None:
    key = (key_of(name),)
    transaction.put("tags", key, {**(transaction.get("tags", key) or new_row(name)), **values})


def set_colour(transaction: Transaction, name: str, colour: str) -> None:
    if _family(transaction, name):
        _set(transaction, name, colour=colour)


def set_pin(transaction: Transaction, name: str, pin: int) -> None:
    """Give a tag a number key, taking it from any tag that has it. 0 unpins."""
    if _family(transaction, name):
        for holder in transaction.db.execute(
            "SELECT key FROM tags WHERE pin = ?", [pin]
        ).fetchall():
            transaction.put("tags", holder, {"pin": 0})
        _set(transaction, name, pin=pin)


def note_of(transaction: Transaction, name: str) -> str:
    tag = transaction.get("tags", (key_of(name),))
    return tag["note"] if tag else ""


def save_note(transaction: Transaction, name: str, text: str, based_on: str | None = None) -> str:
    """Store a tag's note as `notes.save` does a paper's. A missing tag is made for it.

    An edit of a note that has meanwhile gone to another tag, by a rename or a merge, follows it.
    """
    if based_on:
        name = tag_versions.heir_of(transaction.db, key_of(name)) or name
    key, before = (key_of(name),), note_of(transaction, name)
    text = line_merge.kept(storable(text), based_on, before)
    if based_on is not None:
        versions.keep_if_lost(transaction.db, key[0], before, text, typing=True)
    tag = transaction.get("tags", key)
    if tag or text:
        transaction.put("tags", key, {**(tag or new_row(name)), "note": text})
    return text


def settle(transaction: Transaction, name: str, chosen: str | None) -> None:
    save_note(transaction, name, conflicts.settled(note_of(transaction, name), chosen))
