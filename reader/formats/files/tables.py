"""What CSV and Excel files share: a header somewhere near the top, then a paper a row."""

from collections.abc import Iterable, Sequence

from reader.errors import FormatError
from reader.formats.collector import Collector
from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.notes import read_note
from reader.formats.fields.rows import record_from, sources
from reader.formats.files import schedules
from reader.messages import Message

ROWS_ABOVE_HEADER = 30
_LONGEST_NAME = 100

Row = tuple[int, Sequence[str]]


def known_columns(cells: Sequence[str]) -> int:
    """How many fields a row names, if it can be a header. One must be the title or abstract."""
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
        Message(
            "{file} has no column named Title or Abstract. Its first row is: {columns}",
            file=name,
            columns=", ".join(cell.strip()[:30] for cell in cells[:12]),
        )
    )


def read_rows(header: Sequence[str], rows: Iterable[Row], collector: Collector) -> None:
    header = [name.strip() for name in header]
    is_schedule = schedules.is_event(dict.fromkeys(header))
    for line, cells in rows:
        if [cell.strip("\ufeff ") for cell in cells] == header:
            continue
        with collector.skipping_faults(line):
            if any(map(str.strip, cells[len(header) :])):
                raise RecordError(
                    Message(
                        "The row has {count} cells, but the header has {columns}. "
                        "A quote may be missing.",
                        count=len(cells),
                        columns=len(header),
                    )
                )
            row = _named(header, cells)
            record = schedules.record_of(row) if is_schedule else record_from(row)
            record.abstract, record.note = record.abstract.strip(), read_note(record.note)
            (collector.add_event if is_schedule else collector.add)(line, record)


def _named(header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    row: dict[str, str] = {}
    for name, cell in zip(header, cells, strict=False):
        if not row.get(name):
            row[name] = cell
    return row
