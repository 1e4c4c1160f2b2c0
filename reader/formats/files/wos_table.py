"""Reads Web of Science's tab-delimited export, whose columns are its plain text's tags."""

import re

from reader.formats.collector import Collector
from reader.formats.files.delimited import numbered_rows
from reader.formats.files.dialects import WEB_OF_SCIENCE
from reader.formats.files.tagged import Entry, record_of
from reader.formats.registry import FORMATS
from reader.system import Message

_HEADER = re.compile(rf"(?:^[ \t]{{0,20}}|\ufeff)(?={FORMATS['wos_table'].record_start})", re.M)
# Web of Science quotes nothing, but a spreadsheet quotes the authors, or doubles a quote in a cell.
_QUOTED_CELL = re.compile(
    r'^(?:"[A-Z][A-Z\d]"|[^\t\n]{0,20}\t"[^\t"\n]*+")\t|\t"(?:[^\t"\n]*+"")++[^\t"\n]*+"(?:\t|$)',
    re.MULTILINE,
)


def read(text: str, collector: Collector) -> None:
    # Files are joined, since an export holds at most 1,000 papers.
    above, *tables = _HEADER.split(text)
    line = 1 + above.count("\n")
    for table in tables:
        _read_table(table, line, collector)
        line += table.count("\n")


def _read_table(text: str, first_line: int, collector: Collector) -> None:
    delimiter = max("\t,;", key=text.partition("\n")[0].count)
    is_quoted = delimiter != "\t" or _QUOTED_CELL.search(text)
    rows = numbered_rows(text, delimiter, is_quoted=bool(is_quoted))
    header = [cell.strip() for cell in next(rows)[1]]
    for line, cells in rows:
        entry = Entry(first_line + line - 1)
        if any(map(str.strip, cells[len(header) :])):
            cause = Message(
                "The row has {count} cells, but the header has {columns}.",
                count=len(cells),
                columns=len(header),
            )
            collector.skip(entry.line, cause)
            continue
        for tag, cell in zip(header, cells, strict=False):
            entry.add(tag, cell)
        collector.add(entry.line, record_of(entry, WEB_OF_SCIENCE))
