"""A question that a sync asks before anything moves, and the user's answer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, get_args

# "join": other libraries are in the folder. "restored" and "copied": this one is not quite the
# library that last synced. "absent": the folder does not show the computers that it should.
Topic = Literal["join", "restored", "copied", "absent"]


class Question(NamedTuple):
    topic: Topic
    folder: Path
    lines: list[str]
    groups: Mapping[str, str] = {}  # the computers of each that could be joined, by its name
    may_keep_restored: bool = False


class Answer(NamedTuple):
    agreed: frozenset[Topic] = frozenset()  # for "restored", to catch up
    group: str = ""  # the one to join, which must be named if there are several
    keeps_restored: bool = False

    @classmethod
    def of_flags(cls, join: bool, group: str, keep_restored: bool) -> "Answer":
        return cls(frozenset(get_args(Topic) if join else ()), group, keep_restored)


NO_ANSWER = Answer()
