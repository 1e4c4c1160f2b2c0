"""Which pictures a library's notes and areas name, and saying which of those are missing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from sqlite_utils import Database

from reader.markup.pictures import SCHEME, named_in
from reader.records.paper import PICTURE_NAME
from reader.system import Message, limits
from reader.system.paths import LibraryPaths

_NAME = re.compile(PICTURE_NAME)
_OF_AREAS = """SELECT picture, paper_id, title FROM highlights JOIN papers ON id = paper_id
               WHERE picture != ''"""
_OF_NOTES = """SELECT text, paper_id, title FROM notes JOIN papers ON id = paper_id
               WHERE instr(text, ?)"""

Holder = tuple[int, str]  # a paper's id and title, or 0 and a tag's name
Used = Mapping[str, set[Holder]]  # by each picture's name


def in_use(db: Database) -> Used:
    """The pictures that something names, in the Trash too, in a database of any format."""
    used = defaultdict(set)
    if "picture" in db.table("highlights").columns_dict:
        for name, holder in _holders(db):
            used[name].add(holder)
    return dict(used)


def _holders(db: Database) -> Iterator[tuple[str, Holder]]:
    for name, paper_id, title in db.execute(_OF_AREAS):
        if _NAME.fullmatch(name):  # a database from elsewhere must not name any other path
            yield name, (paper_id, title)
    for text, paper_id, title in db.execute(_OF_NOTES, [SCHEME]):
        yield from ((name, (paper_id, title)) for name in named_in(text))
    for text, tag in db.execute("SELECT note, name FROM tags WHERE instr(note, ?)", [SCHEME]):
        yield from ((name, (0, tag)) for name in named_in(text))


def on_disk(paths: LibraryPaths) -> list[Path]:
    return [
        path for path in paths.files.glob("*g") if _NAME.fullmatch(path.name) and path.is_file()
    ]


def named(holders: Iterable[set[Holder]]) -> list[str]:
    """A line for each of the first few holders, to follow a message that counts their pictures."""
    return [
        Message("Paper {id}, “{title}”", id=paper_id, title=title[:100])
        if paper_id
        else Message("The note of the tag “{name}”", name=title)
        for paper_id, title in sorted(set().union(*holders))[: limits.NAMED_IN_REPORT]
    ]


def missing(paths: LibraryPaths, used: Used) -> list[str]:
    """Notices of those pictures whose file is not in the library."""
    gone = [holders for name, holders in used.items() if not paths.picture(name).is_file()]
    total = Message(
        "{count:,} {count:picture is|pictures are} missing, though no note or highlight is lost."
        " Copy {count:it|them} into {folder} from another copy of the library.",
        count=len(gone),
        folder=str(paths.files),
    )
    return [total, *named(gone)] if gone else []
