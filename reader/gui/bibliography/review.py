"""A check's report with the user's choices, which outlast another check of the file."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from reader.records.checks import CheckedEntry, CheckReport, Verdict
from reader.records.paper import Paper
from reader.records.repairs import Repair, possible_repairs, sure_repairs
from reader.system import Message

# In the order of the list, with the colour of each.
VERDICTS: dict[Verdict, tuple[str, str]] = {
    "differs": (Message("Different"), "orange"),
    "published": (Message("Since published"), "blue"),
    "unknown": (Message("Unknown"), "grey"),
    "ok": (Message("Right"), "green"),
}
FIELD_NAMES = {
    "title": Message("Title"),
    "authors": Message("Authors"),
    "venue": Message("Venue"),
    "year": Message("Year"),
    "volume": Message("Volume"),
    "pages": Message("Page range"),
    "doi": Message("DOI"),
    "arxiv_id": Message("arXiv id"),
}


class Review(QObject):
    checked = Signal()
    chosen = Signal()

    def __init__(self, parent: QObject, choices: Mapping[str, bool]) -> None:
        super().__init__(parent)
        self.report = CheckReport([])
        self.order: list[int] = []  # of the report's rows, with those that need a look first
        self.counts: Counter[Verdict] = Counter()
        # By a digest of what was shown, so a choice holds for no other difference.
        self.choices = dict(choices)
        self._digests: dict[Repair, str] = {}
        self._sure: list[Repair] = []
        self._earlier: list[dict[str, bool]] = []

    def take(self, report: CheckReport) -> None:
        if report.sha256 == self.report.sha256:
            report = replace(report, rows=self._with_earlier_answers(report.rows))
        self.report, rows, rank = report, report.rows, list(VERDICTS)
        to_download = {key for each in report.downloads for key in each.keys}
        can_wait = [not (row.key in to_download or row.problems) for row in rows]
        ranks = [(rank.index(row.verdict), can_wait[at]) for at, row in enumerate(rows)]
        self.order = sorted(range(len(rows)), key=ranks.__getitem__)
        self.counts = Counter(row.verdict for row in rows)
        self._sure = sure_repairs(report)
        self._digests, seen = {}, Counter[str]()
        for number, row in enumerate(rows):
            seen[row.key] += 1
            for repair in self.repairs_of(number):
                self._digests[repair] = _digest(row, seen[row.key], repair)
        self.checked.emit()

    def _with_earlier_answers(self, rows: list[CheckedEntry]) -> list[CheckedEntry]:
        """What the look-up services said still holds, and they are asked only on a click."""
        answers = {row.index: row for row in self.report.rows if is_from_a_service(row)}
        return [answers.get(row.index, row) if row.verdict == "unknown" else row for row in rows]

    def repairs_of(self, row: int) -> list[Repair]:
        return possible_repairs(self.report, row)

    def choice(self, repair: Repair) -> bool | None:
        """Whether it was accepted or left, or None if neither."""
        return self.choices.get(self._digests[repair])

    @property
    def accepted(self) -> list[Repair]:
        return [repair for repair in self._digests if self.choice(repair)]

    @property
    def decided(self) -> list[Repair]:
        return [repair for repair in self._digests if self.choice(repair) is not None]

    @property
    def sure_and_open(self) -> list[Repair]:
        """Where some of an entry's boxes are ticked, an empty one is a choice too."""
        seen = {repair.row for repair in self.decided}
        return [repair for repair in self._sure if repair.row not in seen]

    def choose(self, repairs: Iterable[Repair], accepts: bool | None) -> None:
        choices = self.choices | {self._digests[repair]: accepts for repair in repairs}
        made = {digest: choice for digest, choice in choices.items() if choice is not None}
        if made != self.choices:
            self._earlier.append(self.choices)
            self.choices = made
            self.chosen.emit()

    def undo(self) -> int | None:
        """Take the last choice back. Returns its row, if it was about one entry."""
        if not self._earlier:
            return None
        later, self.choices = self.choices, self._earlier.pop()
        self.chosen.emit()
        rows = {
            it.row for it, digest in self._digests.items() if later.get(digest) != self.choice(it)
        }
        return rows.pop() if len(rows) == 1 else None


def is_from_a_service(row: CheckedEntry) -> bool:
    return row.record is not None and not isinstance(row.record, Paper)


def _digest(row: CheckedEntry, occurrence: int, repair: Repair) -> str:
    sides = [(each.said, each.recorded) for each in row.differences if each.field == repair.field]
    shown = (row.key, occurrence, row.record and row.record.title, repair.field, sides)
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]
