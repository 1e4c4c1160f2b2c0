"""What CSV and Excel files share: a header somewhere near the top, then a paper a row."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

from reader.formats.collector import Collector
from reader.formats.fields import totals
from reader.formats.fields.cleaning import RecordError, one_line
from reader.formats.fields.columns import NAMES
from reader.formats.fields.notes import read_note
from reader.formats.fields.rows import record_from, simplified, sources
from reader.formats.files import openalex, schedules
from reader.formats.files.table_habits import Habits
from reader.records.paper import Record
from reader.system import FormatError, Message, limits, listed

ROWS_ABOVE_HEADER = 30
_LONGEST_NAME = 100
_LONGEST_HEADING = 30
_TITLE_NAMES = frozenset(NAMES["title"].split())
_EXPECTED = {
    "authors": Message("authors"),
    "year": Message("year"),
    "venue": Message("venue"),
    "abstract": Message("abstract"),
}

Row = tuple[int, Sequence[str]]


def known_columns(cells: Sequence[str]) -> int:
    """How many known columns a row names, or 0 if none is the title or the abstract."""
    names = (cell for cell in cells[:1000] if len(cell) < _LONGEST_NAME)
    # "__title__" and "'abstract'" are source code.
    fields = sources(tuple(name for name in names if not name.strip().startswith(("_", "'"))))
    if "title" not in fields and "abstract" not in fields:
        return 0
    return len({name for names in fields.values() for name in names})


def header_position(rows: Sequence[Row]) -> int | None:
    """Which of a table's first rows is its header."""
    scores = [known_columns(cells) for _, cells in rows[:ROWS_ABOVE_HEADER]]
    return scores.index(max(scores)) if any(scores) else None


def no_known_columns(name: str, cells: Sequence[str]) -> FormatError:
    return FormatError(
        "{file} has no column named Title or Abstract. Its first row is: {columns}",
        file=name,
        columns=", ".join(cell.strip()[:30] for cell in cells[:12]),
    )


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row further down names columns, as where two tables were joined."""
    names = [cell for cell in cells if len(cell) < _LONGEST_HEADING and cell.strip()]
    if _TITLE_NAMES.isdisjoint(map(simplified, names)):
        return False
    return known_columns(names) >= max(2, sum(bool(cell.strip()) for cell in cells) / 3)


def read_rows(head: Sequence[Row], rows: Iterable[Row], collector: Collector) -> None:
    """Add a paper for each row. `head` is the rows down to the header, which pages may repeat."""
    repeats = {_wording(cells) for _, cells in head}
    table = _Table(head[-1][1], collector)
    passed: list[tuple[int, str]] = []
    for line, cells in rows:
        wording = _wording(cells)
        if wording in repeats or is_header(cells):
            passed.append((line, next(filter(str.strip, cells), "")))
            if known_columns(cells) and wording != _wording(table.header):
                table.report_ignored()
                # The same width, as a workbook's header is padded.
                table = _Table([*cells, *[""] * (len(table.header) - len(cells))], collector)
        elif label := table.read(line, cells):
            passed.append((line, label))
    table.report_ignored()
    _report_passed(passed, collector)


def _wording(cells: Sequence[str]) -> str:
    return "\t".join(cell[:_LONGEST_NAME].strip("\ufeff ") for cell in cells).rstrip().lower()


class _Table:
    """The rows below one header."""

    def __init__(self, header: Sequence[str], collector: Collector) -> None:
        self.header = header = [name.strip("\ufeff").strip() for name in header]
        self._collector, self._first = collector, len(collector.records)
        self._habits = Habits(header)
        self._filled: set[str] = set()
        self._is_wide = sum(map(bool, header)) > 1
        self._record_of: Callable[[dict[str, str]], Record] = record_from
        self._add = collector.add
        if schedules.is_event(dict.fromkeys(header)):
            self._record_of = partial(schedules.record_of, file=collector.name)
            self._add = collector.add_event
        elif openalex.is_table(header):
            self._record_of = openalex.record_of_row

    def read(self, line: int, cells: Sequence[str]) -> str:
        """Add a row's paper. For a total or a footer, return its label instead."""
        with self._collector.skipping_faults(line):
            if any(map(str.strip, cells[len(self.header) :])):
                raise RecordError(
                    "The row has {count} cells, but the header has {columns}. "
                    "A quote may be missing.",
                    count=len(cells),
                    columns=len(self.header),
                )
            row: dict[str, str] = {}
            for name, cell in zip(self.header, cells, strict=False):
                row[name] = row.get(name) or cell  # of two columns with one name, the first filled
            record = self._record_of(self._habits.rewritten(row))
            record.abstract, record.note = record.abstract.strip(), read_note(record.note)
            facts = [*record.people, record.abstract, record.url, record.citation_key]
            if not (record.doi or record.arxiv_id) and (
                label := totals.label_in(cells, record.title, facts, is_wide=self._is_wide)
            ):
                return label
            self._filled.update(name for name, cell in row.items() if cell.strip())
            self._add(line, record)
        return ""

    def report_ignored(self) -> None:
        """Name the ignored columns if no row gave some usual field, which may be in one of them."""
        unread = self._filled - self._habits.used - {""}
        columns = [name for name in dict.fromkeys(self.header) if name in unread]
        records = self._collector.records[self._first :]
        missing: list[str] = [
            word
            for field, word in _EXPECTED.items()
            if not any(getattr(each, field) for each in records)
        ]
        if not (records and missing and columns):
            return
        named = [one_line(name)[:60] for name in columns[: limits.NAMED_IN_REPORT]]
        notice = Message(
            "{file} has no {fields}. These columns were ignored: {columns}",
            file=self._collector.name,
            fields=reduce(lambda a, b: Message("{first} or {second}", first=a, second=b), missing),
            columns=", ".join(named + ["…"] * (len(columns) > len(named))),
        )
        self._collector.notices.append(notice)


def _report_passed(rows: list[tuple[int, str]], collector: Collector) -> None:
    named: list[str] = [
        Message("line {line}: {text}", line=line, text=" ".join(text.split())[:40])
        for line, text in rows[: limits.NAMED_IN_REPORT]
    ]
    if named:
        named += ["…"] * (len(rows) > len(named))
        collector.notices.append(
            Message(
                "Passed over {count:,} {count:row|rows} of totals, footers or repeated headers"
                " in {file} ({rows}).",
                count=len(rows),
                file=collector.name,
                rows=listed(named),
            )
        )
