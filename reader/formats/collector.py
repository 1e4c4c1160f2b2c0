"""Gathers one file's records, and says which were skipped and why."""

from collections.abc import Iterator
from contextlib import contextmanager

from reader.formats.fields.cleaning import RecordError, checked, tidied
from reader.formats.files.schedules import merged_events
from reader.records.paper import Parsed, Record
from reader.system import FormatError, Message

_NAMED_PROBLEMS = 10_000


class Collector:
    def __init__(self, name: str) -> None:
        self.name = name
        self.records: list[Record] = []
        self.notices: list[str] = []  # what the report says of the file as a whole
        self.nulls = 0  # JSON nulls, which a service sends for papers that it does not know
        self._problems: list[str] = []
        self._skipped = 0
        self._has_events = False

    def add(self, line: int, record: Record) -> None:
        with self.skipping_faults(line):
            self.records.append(tidied(checked(record)))

    def add_verbatim(self, line: int, record: Record) -> None:
        """Add a record from this app's own export untidied, as tidying could undo edits."""
        with self.skipping_faults(line):
            self.records.append(checked(record))

    def add_event(self, line: int, record: Record) -> None:
        """Add a row of a conference's schedule, where a paper may appear twice."""
        self._has_events = True
        self.add(line, record)

    @contextmanager
    def skipping_faults(self, line: int) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            self.skip(line, error.message)

    def skip(self, line: int, cause: str) -> None:
        self._skipped += 1
        if self._skipped <= _NAMED_PROBLEMS:
            self._problems.append(self._located(line, cause))

    def failure(self, line: int, cause: str) -> FormatError:
        """The error for a fault that spoils the whole file."""
        return FormatError(self._located(line, cause))

    def _located(self, line: int, cause: str) -> Message:
        return Message("{file}, line {line}: {cause}", file=self.name, line=line, cause=cause)

    def problems(self) -> list[str]:
        if (more := self._skipped - _NAMED_PROBLEMS) <= 0:
            return self._problems
        rest = Message(
            "{file}: {count:,} more {count:record was|records were} skipped.",
            file=self.name,
            count=more,
        )
        return [*self._problems, rest]

    def parsed(self) -> Parsed:
        empty = Message(
            "{file} has {count:,} empty {count:entry|entries}, where no paper was found.",
            file=self.name,
            count=self.nulls,
        )
        if self.records:
            records = merged_events(self.records) if self._has_events else self.records
            return Parsed(records, self.problems(), self.notices + [empty] * bool(self.nulls))
        if self._problems:
            raise FormatError("No paper could be read. {cause}", cause=self._problems[0])
        raise FormatError("{file} holds no papers.", file=self.name)
