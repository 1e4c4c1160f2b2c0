"""Writes a table with a row for each paper, and the cells of their notes as columns."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple

from reader.formats.context import Context
from reader.formats.fields import latex
from reader.formats.fields.citation_keys import unique_keys
from reader.formats.fields.cleaning import one_line
from reader.formats.files import delimited, markdown
from reader.markup import cells, parse, parse_cell, plain_text
from reader.markup.paper_links import SCHEME, Link, replace_links
from reader.records.paper import Paper
from reader.system import limits
from reader.system.errors import ReaderError
from reader.system.messages import Message

_LINES_A_PAGE = 40
_CHARACTERS_A_LINE = 55
_TABLE = Template(r"""\begin{table}[htbp]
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
    paper: Paper
    key: str
    cells: list[str]  # in Markdown


def write(papers: Sequence[Paper], context: Context) -> str:
    return write_for(Path("table.md"), papers, context)[0]


def write_for(path: Path, papers: Sequence[Paper], context: Context) -> tuple[str, list[str]]:
    """The text for a file of this name, and notices."""
    writers = {".md": _markdown, ".markdown": _markdown, ".csv": _csv, ".tex": _latex}
    writer = writers.get(path.suffix.lower())
    if writer is None:
        raise ReaderError(
            Message(
                "{file} cannot hold a comparison. End it with .md, .csv or .tex.", file=path.name
            )
        )
    columns = _all_columns(papers) if context.columns is None else list(context.columns)
    notices: list[str] = []
    if len(columns) > limits.COMPARED_COLUMNS:
        del columns[limits.COMPARED_COLUMNS :]
        notices.append(Message("Only the first {count} columns were written.", count=len(columns)))
    elif not columns:
        notices.append(
            Message("The table has only titles. Its cells are lines such as “Method: …” in notes.")
        )
    keys = unique_keys(papers)
    rows = [
        _Row(paper, key, _cells(paper, columns)) for paper, key in zip(papers, keys, strict=True)
    ]
    text = writer(columns, rows, context)
    if writer is _latex and latex.needs_unicode(text):
        notices.append(
            Message(
                "The table has characters that pdfLaTeX lacks. Compile it with XeLaTeX, and for"
                " Chinese load the ctex package."
            )
        )
    return text, notices


def _all_columns(papers: Sequence[Paper]) -> list[str]:
    columns = cells.columns(paper.note for paper in papers)
    if any(paper.highlights for paper in papers) and not any(map(cells.is_highlights, columns)):
        columns.append(cells.HIGHLIGHTS)
    return columns


def _cells(paper: Paper, columns: Sequence[str]) -> list[str]:
    values = cells.values(paper.note)
    quotes = [markdown.inline(each.cited) for each in paper.highlights]
    return [
        " ".join(
            [values.get(cells.column_key(name), ""), *quotes * cells.is_highlights(name)]
        ).strip()
        for name in columns
    ]


def _markdown(columns: list[str], rows: list[_Row], context: Context) -> str:
    def cite(link: Link) -> str | None:
        return markdown.citation(link, context)

    def line(texts: Sequence[str]) -> str:
        barless = (re.sub(r"(?<!\\)\|", r"\\|", replace_links(text, cite)) for text in texts)
        return f"| {' | '.join(barless)} |\n"

    lines = [line(["Paper", *columns]), line(["---"] * (len(columns) + 1))]
    for row in rows:
        lines.append(
            line(
                [
                    f"{one_line(markdown.rendered(row.paper.title))} {markdown.cited(row.key)}",
                    *row.cells,
                ]
            )
        )
    return f"{markdown.opening(context, 'Comparison', cite)}\n{''.join(lines)}"


def _csv(columns: list[str], rows: list[_Row], context: Context) -> str:
    def plain(cell: str) -> str:
        cited = replace_links(cell, lambda link: markdown.citation(link, context))
        return "".join(span.text for span in parse_cell(cited))

    lines = ([plain_text(row.paper.title), row.key, *map(plain, row.cells)] for row in rows)
    return delimited.for_excel([["Paper", "Citation Key", *columns], *lines])


def _latex(columns: list[str], rows: list[_Row], context: Context) -> str:
    keys = {f"{SCHEME}{paper.id}": paper.citation_key for paper in context.linked.values()}

    def cite(link: Link) -> str | None:
        paper = context.linked.get(link.target)
        return f"{link.label} [cite]({SCHEME}{paper.id})".lstrip() if paper else None

    def cell(source: str) -> str:
        return latex.written(parse_cell(replace_links(source, cite)), keys)

    def line(texts: Sequence[str]) -> str:
        return " & ".join(f"\\raggedright {text}" for text in texts) + " \\tabularnewline"

    def paper_line(row: _Row) -> str:
        title = f"{latex.written(parse(row.paper.title))}~{latex.cite(row.key)}"
        return line([title, *map(cell, row.cells)])

    shares = [3, *[2] * len(columns)]
    caption = latex.text(context.title or "Comparison")
    text = "\\clearpage\n".join(
        _TABLE.substitute(
            caption=f"{caption} (continued)" if number else caption,
            gaps=2 * len(shares),
            widths="".join(f"p{{{share / sum(shares):.4f}\\tablewidth}}" for share in shares),
            heading=line([f"\\textbf{{{cell(name)}}}" for name in ("Paper", *columns)]),
            body="\n".join(map(paper_line, page)),
        )
        for number, page in enumerate(_pages(rows, shares))
    )
    return latex.UNICODE_MACRO * latex.needs_unicode(text) + text


def _pages(rows: list[_Row], shares: list[int]) -> list[list[_Row]]:
    """LaTeX does not break a table, and runs a long one off the page."""
    pages: list[list[_Row]] = [[]]
    used = 0
    for row in rows:
        lengths = (
            len(text) / share
            for text, share in zip([row.paper.title, *row.cells], shares, strict=True)
        )
        lines = 1 + int(max(lengths) * sum(shares) / _CHARACTERS_A_LINE)
        if pages[-1] and used + lines > _LINES_A_PAGE:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += lines
    return pages
