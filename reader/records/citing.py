"""What came of writing the bibliography of a document or a tag."""

from dataclasses import dataclass, field

from reader.records.paper import Paper
from reader.system import Message


@dataclass(frozen=True)
class UnknownKey:
    key: str
    file: str  # with `line`, where it is first cited
    line: int
    nearest: list[Paper]  # that it may mean, the likeliest first
    message: str


@dataclass(frozen=True)
class MissedPapers:
    """The papers closest to one paragraph that the document does not cite."""

    file: str
    line: int
    text: str
    papers: list[Paper]


@dataclass
class CiteReport:
    file: str = ""  # the .bib
    written: bool = False  # False if it was current already
    keys: list[str] = field(default_factory=list)  # that it has now
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    unknown: list[UnknownKey] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # apart from the unknown keys
    notices: list[str] = field(default_factory=list)
    missed: list[MissedPapers] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.unknown or self.problems)


class Told:
    """What the user has heard of a file that is kept current, so that nothing is said twice."""

    def __init__(self) -> None:
        self._heard: set[str] = set()

    def new_among(self, texts: list[str]) -> list[str]:
        """Those that the last call lacked. One that only moved to another line is not new."""
        before, self._heard = self._heard, set(map(_without_place, texts))
        return [text for text in texts if _without_place(text) not in before]


def _without_place(text: str) -> str:
    values = text.values if isinstance(text, Message) else {}
    return str(values.get("cause", text)) if "line" in values else text
