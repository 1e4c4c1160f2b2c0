"""Writes a table with a row for each paper, and the cells of their notes as columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from string import Template
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from reader.formats.cited_keys import with_unique_keys
from reader.formats.context import Context
from reader.formats.fields import latex
from reader.formats.fields.cleaning import one_line
from reader.formats.files import delimited, markdown
from reader.markup import cells, parse, parse_cell, plain_text
from reader.markup.paper_links import SCHEME, Link, replace_links
from reader.records import record_columns
from reader.records.paper import Paper
from reader.system import Message, ReaderError, limits

_BAR = re.compile(r"(?<!\\)\|")
_LINES_A_PAGE = 40
_CHARACTERS_A_LINE = 55
_BYTES_IN_MEMORY = 1_000_000
_TABLE = Template(r"""\begin{table}[htbp]
% Export the same tag or papers as BibTeX for the references.
$in_brackets
\centering\small
\caption{$caption}
\def\tablewidth{\dimexpr\linewidth-$gaps\tabcolsep\relax}
\begin{tabular}{$widths}
\hline
$heading
\hline
$body
\hline
\end{tabular}
\end{table}
""")


class _Row(NamedTuple):
    title: str
    key: str
    cells: list[str]  # in Markdown


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    """The kind of table follows the file's extension, and is Markdown without a file."""
    file = context.file or Path("table.md")
    writers = {".md": _markdown, ".markdown": _markdown, ".csv": _csv, ".tex": _latex}
    if not (writer := writers.get(file.suffix.lower())):
        raise ReaderError(
            "{file} cannot hold a comparison. End it with .md, .csv or .tex.", file=file.name
        )
    annotated = papers if context.annotated is None else context.annotated
    columns = (
        _all_columns(annotated) if context.columns is None else _meant(context.columns, annotated)
    )
    if len(columns) > limits.COMPARED_COLUMNS:
        del columns[limits.COMPARED_COLUMNS :]
        context.notify(Message("Only the first {count} columns were written.", count=len(columns)))
    elif not columns:
        context.notify(
            Message("The table has only titles. Its cells are lines such as “Method: …” in notes.")
        )
    rows = (_Row(p.title, key, _cells(p, columns)) for p, key in with_unique_keys(papers))
    return writer([record_columns.caption(each, columns) for each in columns], rows, context)


def _meant(names: Sequence[str], papers: Iterable[Paper]) -> list[str]:
    """The columns that names mean. "Year" is the record's, unless the notes have their own."""
    if not any(map(record_columns.called, names)):
        return list(names)
    in_notes = set(map(cells.column_key, cells.columns(paper.note for paper in papers)))
    columns = []
    for name in names:
        column = record_columns.called(name)
        is_of_notes = cells.column_key(name) in in_notes or column in names
        columns.append(column if column and not is_of_notes else name)
    return columns


def _all_columns(papers: Iterable[Paper]) -> list[str]:
    columns = cells.columns(paper.note for paper in papers)
    if not any(map(cells.is_highlights, columns)) and any(paper.highlights for paper in papers):
        columns.append(cells.HIGHLIGHTS)
    return columns


def _cells(paper: Paper, columns: Sequence[str]) -> list[str]:
    values = cells.values(paper.note) if paper.note else {}
    quotes = [markdown.inline(each.cited) for each in paper.highlights]

    def cell(name: str) -> str:
        if name in record_columns.CAPTIONS:
            return markdown.inline(record_columns.value(paper, name))
        if not (values or quotes):
            return ""
        texts = [values.get(cells.column_key(name), ""), *quotes * cells.is_highlights(name)]
        return " ".join(texts).strip()

    return list(map(cell, columns))


def _markdown(columns: list[str], rows: Iterable[_Row], context: Context) -> Iterator[str]:
    cite = partial(markdown.citation, context)

    def line(texts: Sequence[str]) -> str:
        shown = (
            text and markdown.with_pictures(replace_links(text, cite), context) for text in texts
        )
        barless = (text and _BAR.sub(r"\\|", text) for text in shown)
        return f"| {' | '.join(barless)} |\n"

    yield f"{markdown.opening(context, 'Comparison', cite)}\n"
    yield line(["Paper", *columns]) + line(["---"] * (len(columns) + 1))
    for row in rows:
        title = one_line(markdown.rendered(row.title))
        yield line([f"{title} {markdown.cited(row.key)}", *row.cells])


def _csv(columns: list[str], rows: Iterable[_Row], context: Context) -> Iterator[str]:
    cite = partial(markdown.citation, context)

    def plain(cell: str) -> str:
        return cell and "".join(span.text for span in parse_cell(replace_links(cell, cite)))

    yield delimited.excel_heading(["Paper", "Citation Key", *columns])
    for row in rows:
        yield delimited.excel_row([plain_text(row.title), row.key, *map(plain, row.cells)])


def _latex(columns: list[str], rows: Iterable[_Row], context: Context) -> Iterator[str]:
    """The tables wait in a temporary file, as any of them may need a macro above the first."""
    needs_unicode = False
    with SpooledTemporaryFile(
        _BYTES_IN_MEMORY, "w+", encoding="utf-8", errors="replace", newline=""
    ) as spool:
        for table in _latex_tables(columns, rows, context):
            needs_unicode |= latex.needs_unicode(table)
            spool.write(table)
        if needs_unicode:
            context.notify(
                Message(
                    "The table has characters that pdfLaTeX lacks. Compile it with XeLaTeX, and for"
                    " Chinese load the ctex package."
                )
            )
            yield latex.UNICODE_MACRO
        spool.seek(0)
        yield from spool


def _latex_tables(columns: list[str], rows: Iterable[_Row], context: Context) -> Iterator[str]:
    keys: dict[str, str] = {}  # by the address that stands for a linked paper

    def cite(link: Link) -> str | None:
        if not (paper := context.linked(link.target)):
            return None
        keys[f"{SCHEME}{paper.id}"] = paper.citation_key
        return f"{link.label} [cite]({SCHEME}{paper.id})".lstrip()

    def cell(source: str) -> str:
        return source and latex.written(parse_cell(replace_links(source, cite)), keys)

    def line(texts: Sequence[str]) -> str:
        return " & ".join(f"\\raggedright {text}" for text in texts) + " \\tabularnewline"

    def paper_line(row: _Row) -> str:
        title = f"{latex.written(parse(row.title))}~{latex.cite(row.key)}"
        return line([title, *map(cell, row.cells)])

    shares = [3, *[2] * len(columns)]
    caption = latex.text(context.title or "Comparison")
    heading = line([f"\\textbf{{{cell(name)}}}" for name in ("Paper", *columns)])
    for number, page in enumerate(_pages(rows, shares)):
        yield ("\\clearpage\n" if number else "") + _TABLE.substitute(
            caption=f"{caption} (continued)" if number else caption,
            in_brackets=latex.CITE_IN_BRACKETS,
            gaps=2 * len(shares),
            widths="".join(f"p{{{share / sum(shares):.4f}\\tablewidth}}" for share in shares),
            heading=heading,
            body="\n\\hline\n".join(map(paper_line, page)),
        )


def _pages(rows: Iterable[_Row], shares: list[int]) -> Iterator[list[_Row]]:
    """Split the rows into pages, as LaTeX would run one long table off the page."""
    page: list[_Row] = []
    used = 0
    for row in rows:
        texts = zip([row.title, *row.cells], shares, strict=True)
        longest = max(len(text) / share for text, share in texts)
        lines = 1 + int(longest * sum(shares) / _CHARACTERS_A_LINE)
        if page and used + lines > _LINES_A_PAGE:
            yield page
            page, used = [], 0
        page.append(row)
        used += lines
    yield page
