"""The one table of formats. A format's module loads when it is first used."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from reader.system import Message


class Format(NamedTuple):
    """`reader` and `writer` name modules in `files`, with a `read` and a `write` function.

    `write(papers, context)` yields the text piece by piece, and must not keep the papers.
    """

    reader: str = ""
    record_start: str = ""  # a pattern, for a format that is known by how its records start
    dialect: str = ""  # for the reader "tagged"
    writer: str = ""
    label: str = ""  # in the export dialog. Only a format with one can be exported
    extensions: tuple[str, ...] = ()  # the usual one first. A folder has none
    # Writes a tag's note, not papers: `write(draft, the name of its .bib, context)` gives the text.
    is_draft: bool = False

    @property
    def extension(self) -> str:
        return self.extensions[0] if self.extensions else ""


def _tagged(dialect: str, record_start: str) -> Format:
    return Format(reader="tagged", dialect=dialect, record_start=record_start)


FORMATS = {
    "markdown": Format(
        writer="markdown", label=Message("Markdown reading list"), extensions=(".md", ".markdown")
    ),
    "obsidian": Format(writer="obsidian", label=Message("Obsidian folder, one file a paper")),
    "bibtex": Format(
        reader="bibtex",
        record_start=r"@\w{3,30}[ \t]{0,9}[{(]\s{0,99}+"
        r"(?:[^\s,=]{0,300}+\s{0,99}+(?:,\s{0,99}+(?:[\w-]{1,40}\s{0,40}=|[%}]|\Z)"
        r"|=\s{0,9}[{\"\d])|jabref)",
        writer="bibtex_export",
        label=Message("BibTeX"),
        extensions=(".bib", ".bibtex"),
    ),
    "bbl": Format(reader="bbl", record_start=r"\\(?:begin\{thebibliography\}|bibitem ?[\[{])"),
    "biblatex_bbl": Format(
        reader="biblatex_bbl",
        record_start=r"% \$ biblatex auxiliary file|\\entry\{[^{}\n]{1,300}\}\{\w{1,30}\}\{",
    ),
    "ris": Format(
        reader="ris",
        record_start=r"(?:TY|ty)[ \t\xa0]{1,2}-\s|TY[ \xa0]{2}[‐‑–—−]\s"
        r"|(?:T[I1]|A[U1])  - (?=(?:.*\n){1,40}?ER  -)",
        writer="ris",
        label=Message("RIS"),
        extensions=(".ris",),
    ),
    "zotero": Format(writer="zotero", label=Message("For Zotero"), extensions=(".ris",)),
    "csl-json": Format(writer="csl", label=Message("CSL-JSON"), extensions=(".json",)),
    "csv": Format(writer="delimited", label=Message("CSV for Excel"), extensions=(".csv",)),
    "jsonl": Format(
        reader="jsonl",
        writer="jsonl",
        label=Message("JSON Lines, with every mark"),
        extensions=(".jsonl", ".ndjson"),
    ),
    "comparison": Format(
        writer="comparison", label=Message("Comparison table"), extensions=(".md", ".csv", ".tex")
    ),
    # After the others, which keep ".tex" and ".md" when no format is named.
    "latex": Format(
        writer="draft_latex", label=Message("LaTeX section"), extensions=(".tex",), is_draft=True
    ),
    "pandoc": Format(
        writer="draft_pandoc",
        label=Message("Markdown for pandoc"),
        extensions=(".md",),
        is_draft=True,
    ),
    # Written by `attachments/pdf_export.py`, as it needs the stored files.
    "pdf": Format(label=Message("PDFs with their highlights"), extensions=(".pdf",)),
    "json": Format(reader="json_lists"),
    "medline": _tagged("medline", r"PMID- |OWN - [A-Z]+\n"),
    "endnote": _tagged("endnote", r"%0 [A-Z\u4e00-\u9fff]|%[AT] .*\n\s{0,20}%[A-Z+] "),
    "wos": _tagged("wos", r"FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *\n\s{0,20}[A-Z][A-Z\d] "),
    "refworks": _tagged(
        "refworks", r"RT [A-Z\u4e00-\u9fff][\w ,/]{1,40}\n\s{0,20}(?:A1|[A-Z][A-Z\d]\s)"
    ),
    "noteexpress": _tagged("noteexpress", r"\{(?:Reference Type|Title|Author)\}[:：]"),
    "estudy": _tagged(
        "estudy",
        r"(?:DataType[:：] ?\d+\s{1,20}\w+-[\u4e00-\u9fff]+|SrcDatabase-来源库"
        r"|Title-[\u4e00-\u9fff]{2,6})[:：]",
    ),
    "wos_table": Format(
        reader="wos_table",
        record_start=r'(?=(?:"?[A-Z][A-Z\d]"? ?[\t,;] ?){3})(?:[\w" ]{0,40}+[\t,;]){0,99}? ?"?TI\b',
    ),
    "endnote_xml": Format(reader="endnote_xml"),
    "atom": Format(reader="arxiv"),
}
EXPORT_FORMATS = {name: format for name, format in FORMATS.items() if format.label}
DRAFT_FORMATS = {name: format for name, format in FORMATS.items() if format.is_draft}


def load(module: str) -> ModuleType:
    return import_module(f"{__package__}.files.{module}")
