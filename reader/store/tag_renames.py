"""What became of a tag, by the history. It serves what names a tag from outside the library."""

import zlib
from collections import defaultdict
from collections.abc import Iterator

from reader.records import tag_paths
from reader.store import steps, views
from reader.store.store import Store
from reader.store.transaction import Step

_MOST_OPERATIONS = 2000
_MOST_RENAMINGS = 20
_LATEST = f"SELECT role, steps FROM operations ORDER BY id DESC LIMIT {_MOST_OPERATIONS}"


def new_name(store: Store, name: str) -> str:
    """What a tag that is gone was renamed to or merged into, here or on another computer, or ""."""
    for _ in range(_MOST_RENAMINGS):
        found = (each for _, each in _changes(store) if _rows(each, name, is_gone=True))
        if not (name := _heir(store, name, next(found, []))):
            break
        if called := views.tag_called(store, name):
            return called
    return ""


def name_after_undo(store: Store, former: str) -> str:
    """A tag's former name, if an undo has brought it back, and else ""."""
    if called := views.tag_called(store, former):
        for role, changes in _changes(store):
            if _rows(changes, former, is_gone=False):
                return called if role == "undo" else ""
    return ""


def _changes(store: Store) -> Iterator[tuple[str, list[Step]]]:
    """The role of each recent operation that changed tags, newest first, and those steps."""
    for role, data in store.db.conn.execute(_LATEST):
        try:
            if b'["tags",' in zlib.decompress(data):
                yield role, [s for s in steps.as_stored(data) if s.table in ("tags", "paper_tags")]
        except zlib.error:
            return  # the tag is then reported as gone


def _rows(changes: list[Step], name: str, *, is_gone: bool) -> list[Step]:
    """The steps that removed, or else made, the tag or one inside it."""
    return [
        step
        for step in changes
        if step.table == "tags"
        and (step.after if is_gone else step.before) is None
        and tag_paths.is_within(step.key[0], name)
    ]


def _heir(store: Store, name: str, changes: list[Step]) -> str:
    """The tag that got all the papers of one that went, or that got its note if it had none."""
    lost: dict[str, set[int]] = defaultdict(set)
    gained: dict[str, set[int]] = defaultdict(set)
    for step in changes:
        if step.table == "paper_tags":
            (lost if step.after is None else gained)[step.key[1]].add(step.key[0])
    made = [step.key[0] for step in changes if step.table == "tags" and step.before is None]
    for gone in _rows(changes, name, is_gone=True):
        inside = tag_paths.path_of(gone.key[0])[len(tag_paths.path_of(name)) :]
        papers = lost[gone.key[0]]
        for key in dict.fromkeys([*made, *gained]):
            path = tag_paths.path_of(key)
            had = store.column("SELECT paper_id FROM paper_tags WHERE tag = ?", key)
            is_heir = papers <= gained[key].union(had) if papers else not gained[key]
            if is_heir and len(path) > len(inside) and path[len(path) - len(inside) :] == inside:
                return tag_paths.first_parts(key, len(path) - len(inside))
    return ""
