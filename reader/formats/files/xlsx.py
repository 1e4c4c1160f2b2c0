"""Reads Excel workbooks: every sheet that has a column of titles or abstracts."""

import io
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from reader.formats.collector import Collector
from reader.formats.decoding import with_plain_line_ends
from reader.formats.fields.rows import text_of
from reader.formats.files import tables
from reader.records.paper import Parsed
from reader.system import FormatError, Message

_EXCEL_ROWS = 1_048_576
_COLUMNS = 256


def parse(data: bytes, file: str) -> Parsed:
    collector = Collector(file)
    sheets = _sheets(data, file)
    unread = []
    for title, rows in sheets.items():
        if len(sheets) > 1:
            collector.name = f"{file} [{title}]"
        if (position := tables.header_position(rows)) is None:
            unread.append(rows[0][1])
            collector.skip(rows[0][0], Message("The sheet has no column named Title or Abstract."))
        else:
            # Padded, because cells beyond the header would be reported as a missing quote.
            header = list(islice(chain(rows[position][1], [""] * _COLUMNS), _COLUMNS))
            head = [*rows[:position], (rows[position][0], header)]
            tables.read_rows(head, rows[position + 1 :], collector)
    collector.name = file
    if unread and len(unread) == len(sheets):
        raise tables.no_known_columns(file, unread[0])
    return collector.parsed()


def _sheets(data: bytes, file: str) -> dict[str, list[tables.Row]]:
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which are not read.
            warnings.simplefilter("ignore", UserWarning)
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {sheet.title: rows for sheet in book.worksheets if (rows := list(_rows(sheet)))}
    # openpyxl has no exception of its own: damage shows as whatever its parsers raise.
    except Exception as error:
        raise FormatError("{file} is a damaged Excel workbook.", file=file) from error


def _rows(sheet: Any) -> Iterator[tables.Row]:
    # Many programs state a wrong size.
    sheet.reset_dimensions()
    empty = None
    rows = sheet.iter_rows(max_col=_COLUMNS, values_only=True)
    for number, values in enumerate(islice(rows, _EXCEL_ROWS), 1):
        if values is empty:
            continue
        cells = ["" if v is None else with_plain_line_ends(unescape(text_of(v))) for v in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
        else:
            empty = values
