"""A question that a sync asks before anything moves, and the user's answer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

# "join": other libraries are in the folder. "restored" and "copied": this one is not quite the
# library that last synced. "absent": the folder does not show the computers that it should.
Topic = Literal["join", "restored", "copied", "absent"]


class Question(NamedTuple):
    topic: Topic
    folder: Path
    lines: list[str]
    groups: Mapping[str, str] = {}  # the computers of each that could be joined, by its name
    may_keep_restored: bool = False  # then the last two lines each explain one choice


class Answer(NamedTuple):
    goes_on: bool = False  # with its own computers, whatever the doubt. After a restore, catches up
    joins: bool = False
    group: str = ""  # the one to join, which must be named if there are several
    keeps_restored: bool = False


NO_ANSWER = Answer()
