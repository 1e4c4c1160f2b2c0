"""Reads CSV and TSV, and writes CSV for Excel."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from reader.formats.cited_keys import with_unique_keys
from reader.formats.collector import Collector
from reader.formats.context import Context
from reader.formats.fields.labels import labelled_abstract, labelled_title
from reader.formats.fields.names import parts_of_author, parts_of_authors, stated_parts
from reader.formats.fields.notes import BLANKS, written_note
from reader.formats.fields.rows import authors_in, terms_in
from reader.formats.fields.terms import joined
from reader.formats.files import tables
from reader.records.paper import Paper, Record
from reader.system import Message, limits

_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 200_000
_EXCEL_CELL_CHARACTERS = 32_767
_END = "\0end"  # read after the last line, to show whether a quote was left open
# A cell that starts like a formula gets an apostrophe, or Excel would run it. So does text after a
# semicolon, where Excel starts a new cell in some locales, even between quotes.
_FORMULA_START = r"(?:^|(?<=;)){}(?='{{0,99}}[=+\-@＝＋－＠])|^{}(?='{{0,99}}\s)"
_NEEDS_GUARD = re.compile(_FORMULA_START.format("", ""))
_GUARD = re.compile(_FORMULA_START.format("'", "'"))

csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))


class Layout(NamedTuple):
    delimiter: str
    header_position: int


def _rows(text: str, delimiter: str) -> Iterator[tables.Row]:
    """The rows that are not empty. The last is `_END`, unless a quote was left open."""
    # Many programs write tab-separated text without quoting, so a quote there is just a quote.
    bare = delimiter == "\t" and re.search(r'(?m)(?:^|\t)"[^"\t\n]*"[^"\t\n]', text)
    return numbered_rows(text, delimiter, is_quoted=not bare, after=[_END])


def numbered_rows(
    text: str, delimiter: str, *, is_quoted: bool, after: Iterable[str] = ()
) -> Iterator[tables.Row]:
    """The rows that are not empty, with their lines' numbers. `after` are lines to read last."""
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    reader = csv.reader(
        chain(lines, after),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
    )
    line = 1
    for cells in reader:
        if any(map(str.strip, cells)):
            yield line, cells
        line = reader.line_num + 1


def _first_rows(text: str, delimiter: str) -> list[tables.Row]:
    rows = islice(_rows(text[:_HEAD_CHARACTERS], delimiter), tables.ROWS_ABOVE_HEADER + 5)
    return [row for row in rows if not row[1][-1].endswith(_END)]


def find_layout(text: str) -> Layout | None:
    best, best_score = None, (0, 0)
    for delimiter in _DELIMITERS:
        rows = _first_rows(text, delimiter)
        if (position := tables.header_position(rows)) is None:
            continue
        header = rows[position][1]
        below = [len(cells) == len(header) for _, cells in rows[position + 1 :]]
        score = (tables.known_columns(header), len(header))
        if len(header) == 1:
            # A lone "Abstract" above a paragraph is a heading.
            fits = position == 0 and len(header[0].split()) <= 2 and all(below)
        else:
            fits = position == 0 or 2 * sum(below) > len(below)
        if fits and score > best_score:
            best, best_score = Layout(delimiter, position), score
    return best


def unknown_header(text: str) -> Sequence[str]:
    """The first row of a text that has the shape of a table, or nothing."""
    for delimiter in _DELIMITERS:
        rows = [cells for _, cells in _first_rows(text, delimiter)]
        rows = rows[next((at for at, cells in enumerate(rows[:4]) if len(cells) > 1), 0) :]
        if len(rows) > 1 and len(rows[0]) > 1 and all(len(cell.split()) < 5 for cell in rows[0]):
            alike = sum(len(cells) == len(rows[0]) for cells in rows)
            if alike >= 0.9 * len(rows):
                return rows[0]
    return ()


def read(text: str, collector: Collector, layout: Layout) -> None:
    rows = _rows(text, layout.delimiter)
    head = list(islice(rows, layout.header_position + 1))
    tables.read_rows(head, _whole_rows(rows, collector), collector)


def _whole_rows(rows: Iterator[tables.Row], collector: Collector) -> Iterator[tables.Row]:
    for line, cells in rows:
        if cells == [_END]:
            return
        if cells[-1].endswith(_END):
            raise collector.failure(
                line, Message("A quote is never closed, or the file is cut off.")
            )
        yield line, list(map(_unguarded, cells))


def _guarded(cell: str) -> str:
    """Searching a whole abstract is slow, and needless unless it has a semicolon."""
    return _NEEDS_GUARD.sub("'", cell) if ";" in cell or _NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    # EBSCO writes ="4/3/2024", so that Excel leaves it alone.
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return _GUARD.sub("", cell) if "'" in cell else cell


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    yield excel_heading(_cells(Paper(id=0), ""))
    for paper, key in with_unique_keys(papers):
        yield excel_row(_cells(paper, key).values())
        if max(len(paper.note), len(paper.abstract)) > _EXCEL_CELL_CHARACTERS:
            context.notify(
                Message(
                    "The note or abstract of “{title}” is too long for a cell in Excel.",
                    title=paper.title,
                )
            )


def excel_heading(names: Iterable[str]) -> str:
    """A file's first row, whose byte order mark tells Excel that the file is UTF-8."""
    return f"\ufeff{excel_row(names)}"


def excel_row(cells: Iterable[str]) -> str:
    line = io.StringIO(newline="")
    csv.writer(line).writerow(map(_guarded, cells))
    return line.getvalue()


def _people(paper: Paper, people: list[str]) -> str:
    """The plainest cell from which an import gets the same names, with the same family names."""
    if paper.name_parts.keys().isdisjoint(people):
        return joined(people, "; ", authors_in) if people else ""
    parts = [parts_of_author(paper, name) for name in people]
    # A closing comma marks an organisation, as in EndNote.
    text = "; ".join(
        f"{family}, {', '.join(filter(None, (given, suffix)))}".strip()
        if name in paper.name_parts
        else name
        for name, (given, family, suffix) in zip(people, parts, strict=True)
    )
    for each in (text, f"{text};"):
        names = authors_in(each)
        read = Record(authors=names, name_parts=stated_parts(names))
        if names == people and parts_of_authors(read) == parts:
            return each
    objects = [dict(zip(("given", "family", "suffix"), each, strict=True)) for each in parts]
    return json.dumps(objects, ensure_ascii=False)


def _cells(paper: Paper, key: str) -> dict[str, str]:
    highlights = (each.cited for each in paper.highlights)
    return {
        "Title": labelled_title(paper),
        "Authors": _people(paper, paper.authors),
        "Venue": paper.venue,
        "Year": str(paper.year or ""),
        "Presentation": paper.presentation,
        "Starred": "yes" if paper.starred else "",
        "Status": paper.status,
        "Tags": joined(paper.tags, "; ", terms_in),
        # Keeping a final blank would take HTML, which a spreadsheet shows as it is.
        "Note": paper.note and written_note(paper.note.rstrip(BLANKS)),
        "Highlights": "\n".join(highlights),
        "Abstract": labelled_abstract(paper),
        "Keywords": joined(paper.keywords, "; ", terms_in),
        "URL": paper.url,
        "PDF URL": paper.pdf_url,
        "Code URL": paper.code_url,
        "DOI": paper.doi,
        # Excel would read 2401.10000 as a number, and the pages 1-26 as a date.
        "arXiv ID": paper.arxiv_id and f"arXiv:{paper.arxiv_id}",
        "OpenReview ID": paper.openreview_id,
        "Item Type": paper.kind,
        "Publication Title": paper.container,
        "Volume": paper.volume,
        "Issue": paper.issue,
        "Pages": paper.pages.replace("-", "–"),
        "Publisher": paper.publisher,
        "Citation Key": key,
        "Stage": paper.stage if paper.starred else "",
        "Editors": _people(paper, paper.editors),
    }
