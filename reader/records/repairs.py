"""What is asked of mending a bibliography, and what came of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reader.records.checks import CheckedEntry, CheckReport, Field
from reader.system import Message, ReaderError


class ChangedFileError(ReaderError):
    """A file is no longer what was checked."""


class Repair(NamedTuple):
    """Taking the record's word for one field of one entry."""

    row: int  # in `CheckReport.rows`
    field: Field


def possible_repairs(report: CheckReport, row: int) -> list[Repair]:
    entry = report.rows[row]
    fields = [each.field for each in entry.differences if each.is_mendable and each.field]
    return (
        [Repair(row, field) for field in dict.fromkeys(fields)]
        if entry.record and report.sha256
        else []
    )


def sure_repairs(report: CheckReport) -> list[Repair]:
    """Those of the entries where there is no doubt which paper is meant."""
    sure = (row for row, entry in enumerate(report.rows) if entry.is_sure)
    repairs = (repair for row in sure for repair in possible_repairs(report, row))
    return [it for it in repairs if not drops_most_authors(report.rows[it.row], it.field)]


def drops_most_authors(entry: CheckedEntry, field: Field) -> bool:
    """Some proceedings list only the author who sent the paper in, so the user must decide."""
    recorded = entry.record.authors if entry.record else []
    return field == "authors" and 0 < 2 * len(recorded) < len(entry.entry.authors)


@dataclass(frozen=True)
class Mended:
    path: Path
    mended: list[str]  # the entries' keys
    left: list[str]  # for each thing that was left as it is, its place and why
    notices: list[str]

    @property
    def summary(self) -> str:
        return Message(
            "Wrote {path}, with {count:,} {count:entry|entries} mended.",
            path=str(self.path),
            count=len(self.mended),
        )
