"""The commands and flags. They are public, so none is ever removed or renamed."""

import glob
import os
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from reader import __version__
from reader.records.export_options import VENUE_NAMES
from reader.records.paper import HIGHLIGHT_COLOURS, STAGES, STATUSES
from reader.system import ARXIV_THANKS
from reader.system.limits import ARXIV_LIMIT, YEARS

# A prefix that hides a leading dash from argparse, as in `search -survey`. No argument holds a NUL.
_SHIELD = "\0"
_BEFORE_TEXT = (
    "search",
    "ask",
    "highlights",
    "note",
    "tag",
    "untag",
    "tag-note",
    "--query",
    "follow",
    "unfollow",
)


class _ExportFormats:
    """The export formats' names, loaded on demand, as the window starts through this parser too."""

    def __iter__(self) -> Iterator[str]:
        from reader.formats.registry import EXPORT_FORMATS

        return iter(EXPORT_FORMATS)


def _text(argument: str) -> str:
    return argument.removeprefix(_SHIELD)


def _path(argument: str) -> Path:
    return Path(_text(argument))


def _folder(argument: str) -> Path:
    if not argument:  # as from an unset variable; "" would mean the current folder
        raise ArgumentTypeError("it is empty")
    return _path(argument)


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def convert(argument: str) -> int:
        text = _text(argument)
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {lowest} to {highest}")
        return int(text)

    return convert


_count = _number(0, 10**15)
_year = _number(YEARS[0], YEARS[-1])


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="reader",
        allow_abbrev=False,  # or a new flag could break a script
        description="Read, search and annotate conference abstracts. With no command, opens the"
        " window.",
    )
    parser.add_argument("--version", action="version", version=f"Abstract Reader {__version__}")
    parser.add_argument(
        "--library",
        type=_folder,
        metavar="DIR",
        help="the library's folder (default: READER_LIBRARY, or else the one chosen in the window)",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, json: bool = False) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if json:
            added.add_argument("--json", action="store_true", help="print one JSON object a line")
        return added

    def on_paper(name: str, summary: str, *, json: bool = False) -> ArgumentParser:
        added = command(name, summary, json=json)
        added.add_argument("id", type=_count, metavar="ID")
        return added

    def limited(added: ArgumentParser, default: int | None, what: str = "papers") -> ArgumentParser:
        meaning = f"print at most N {what} (default: {default or 'all'})"
        added.add_argument("--limit", type=_count, default=default, metavar="N", help=meaning)
        return added

    def protected(added: ArgumentParser) -> ArgumentParser:
        meaning = "of a protected PDF (default: ask on a terminal)"
        added.add_argument("--password", type=_text, default="", metavar="P", help=meaning)
        return added

    def citing(added: ArgumentParser) -> ArgumentParser:
        meaning = "one full or short name for each venue, or each source's own (default: full)"
        added.add_argument("--venue-names", choices=VENUE_NAMES, default="full", help=meaning)
        return added

    added = command("add", "add papers by DOI, arXiv id, link or reference", json=True)
    meaning = "or a file, or a title, whose candidates are listed; - reads standard input"
    added.add_argument("texts", type=_text, nargs="+", metavar="TEXT", help=meaning)
    added.add_argument("--tag", type=_text, default="", metavar="T", help="put on each paper")
    added = command("complete", "look up the details that papers lack", json=True)
    added.add_argument("ids", type=_count, nargs="*", metavar="ID", help="(default: my papers)")

    added = protected(command("import", "add the papers in some files", json=True))
    meaning = "a list of papers, a PDF, a folder of PDFs, or a Zotero data folder"
    added.add_argument("files", type=_path, nargs="*", metavar="FILE", help=meaning)
    added.add_argument("--zotero", action="store_true", help="find Zotero's folder, and import it")
    added.set_defaults(usage_error=added.error)
    added.add_argument("--venue", default="", metavar="V", help="for papers that name no venue")
    added.add_argument("--year", type=_year, metavar="Y", help="for papers that name no year")
    meaning = "put this tag on every paper in the files, new or known"
    added.add_argument("--tag", type=_text, default="", metavar="T", help=meaning)
    added.add_argument("--mine", action="store_true", help="count the files’ papers as my own")
    meaning = "such as gb18030 or cp1252 (default: Unicode, or else a guess)"
    added.add_argument("--encoding", default="", metavar="E", help=meaning)

    added = limited(command("search", "list the matching papers, best first", json=True), None)
    added.add_argument("query", type=_text, nargs="*", metavar="QUERY")
    meaning = "go on with papers on the subject that lack some of the words"
    added.add_argument("--related", action="store_true", help=meaning)
    added = command("highlights", "list the highlights of the matching papers", json=True)
    added.add_argument("query", type=_text, nargs="*", metavar="QUERY")
    meaning = "only those of this colour"
    added.add_argument("--colour", choices=HIGHLIGHT_COLOURS, default="", help=meaning)
    on_paper("show", "print a paper with its marks", json=True)

    for name, summary in (
        ("mine", "add papers to My papers"),
        ("unmine", "remove papers from My papers, and keep their other marks"),
        ("star", "star papers for later"),
        ("unstar", "remove stars"),
        ("trash", "move papers to the Trash"),
        ("untrash", "put papers back from the Trash"),
    ):
        command(name, summary).add_argument("ids", type=_count, nargs="+", metavar="ID")
    added = command("status", "mark papers unread, read or dismissed")
    added.add_argument("status", choices=STATUSES)
    added.add_argument("ids", type=_count, nargs="+", metavar="ID")
    added = command("stage", "set how far starred papers have been read in full")
    added.add_argument("stage", choices=STAGES)
    added.add_argument("ids", type=_count, nargs="+", metavar="ID")
    for name, summary in (("tag", "add tags to a paper"), ("untag", "remove tags from a paper")):
        on_paper(name, summary).add_argument("tags", type=_text, nargs="+", metavar="TAG")
    meaning = "the new note; - reads standard input"
    added = on_paper("note", "print or replace a paper's note")
    added.add_argument("text", type=_text, nargs="?", metavar="TEXT", help=meaning)
    added = command("tag-note", "print or replace a tag's note")
    added.add_argument("tag", type=_text, metavar="TAG")
    added.add_argument("text", type=_text, nargs="?", metavar="TEXT", help=meaning)

    added = protected(on_paper("attach", "give a paper a copy of a PDF"))
    added.add_argument("file", type=_path, metavar="FILE")
    added = command("fetch", "download the PDFs of papers", json=True)
    added.add_argument("ids", type=_count, nargs="*", metavar="ID", help="(default: the starred)")
    added = command("detach", "remove the PDFs of papers; their highlights stay")
    added.add_argument("ids", type=_count, nargs="+", metavar="ID")
    added = command("pdfs", "list the PDFs and the space that they take", json=True)
    added.add_argument(
        "--purge", action="store_true", help="first delete the removed ones for good"
    )
    meaning = "purge even those that an undo or a backup would need"
    added.add_argument("--yes", action="store_true", help=meaning)

    protected(on_paper("references", "list the references in a paper’s PDF", json=True))
    added = protected(on_paper("figures", "list the figures and tables in its PDF", json=True))
    added.add_argument("--to", type=_folder, metavar="FOLDER", help="write each there as a PNG")
    meaning = "replace files there that are not this library’s own"
    added.add_argument("--force", action="store_true", help=meaning)

    added = on_paper("translate", "have your model translate a title and abstract", json=True)
    meaning = "(default: the one that is set up, or Simplified Chinese)"
    added.add_argument("--to", metavar="LANGUAGE", help=meaning)
    added.add_argument("--redo", action="store_true", help="ask again for what is kept")
    added = protected(on_paper("ask", "have your model answer from a paper’s text", json=True))
    added.add_argument("question", type=_text, nargs="+", metavar="QUESTION")

    added = command(
        "mcp", "serve the library to an assistant, by the Model Context Protocol", json=True
    )
    meaning = "let it also add papers, star, tag and append to notes"
    added.add_argument("--write", action="store_true", help=meaning)

    added = citing(protected(command("export", "write papers to a file or folder", json=True)))
    added.add_argument("file", type=_path, metavar="FILE", help="- is standard output")
    added.add_argument("--query", type=_text, metavar="Q", help="only the papers that match")
    meaning = "one of %(choices)s (default: that of the extension)"
    added.add_argument("--format", choices=_ExportFormats(), metavar="F", help=meaning)
    meaning = "notes, tags, highlights, stars and status (default: in all but bibtex and csl-json)"
    added.add_argument("--marks", action=BooleanOptionalAction, help=meaning)
    meaning = "replace a file that the app did not write, or that was changed since"
    added.add_argument("--force", action="store_true", help=meaning)
    added.add_argument("--no-abstracts", action="store_true", help="leave out the abstracts")
    meaning = "a column of a comparison; may be repeated (default: all)"
    added.add_argument("--column", action="append", metavar="NAME", help=meaning)

    added = citing(command("cite", "write the .bib file of what a document cites", json=True))
    meaning = "LaTeX, whose inputs are followed, or pandoc’s Markdown"
    added.add_argument("documents", type=_path, nargs="+", metavar="DOCUMENT", help=meaning)
    added.add_argument("-o", "--output", type=_path, metavar="FILE.bib", help="the file to write")
    meaning = "go on, and write it again whenever it would change"
    added.add_argument("--watch", action="store_true", help=meaning)
    meaning = "list for each paragraph the closest papers that are not cited"
    added.add_argument("--missed", action="store_true", help=meaning)
    meaning = "replace a .bib file that the app did not write, or that was changed since"
    added.add_argument("--force", action="store_true", help=meaning)
    added.set_defaults(usage_error=added.error)

    added = command("check-bib", "check a bibliography against the library", json=True)
    added.add_argument("file", type=_path, metavar="FILE", help="a .bib or a .bbl; it is only read")
    meaning = "write a copy in which the entries are mended, where the paper is sure"
    added.add_argument("--fix", type=_folder, metavar="OUT.bib", help=meaning)
    meaning = "ask doi.org, Crossref, Semantic Scholar and arXiv about the unknown entries"
    added.add_argument("--online", action="store_true", help=meaning)
    meaning = "let --fix replace a file that the app did not write, or that was changed since"
    added.add_argument("--force", action="store_true", help=meaning)
    meaning = "such as gb18030 or cp1252 (default: Unicode, or else a guess)"
    added.add_argument("--encoding", default="", metavar="E", help=meaning)

    added = command("download", "fetch conferences, or papers from arXiv", json=True)
    added.epilog = ARXIV_THANKS
    added.usage = (
        "%(prog)s VENUE[,VENUE...] YEAR[..YEAR] | %(prog)s arxiv ID_OR_QUERY | %(prog)s --list"
    )
    added.add_argument(
        "venue", nargs="?", metavar="VENUE", help="such as icml or acl,emnlp, or arxiv"
    )
    added.add_argument(
        "which",
        nargs="*",
        metavar="YEAR",
        help="such as 2025 or 2023..2025; for arxiv: ids, URLs or a query",
    )
    added.add_argument("--list", action="store_true", help="list the venues and their years")
    meaning = f"fetch at most N results of an arXiv query (default: {ARXIV_LIMIT})"
    added.add_argument("--limit", type=_count, default=ARXIV_LIMIT, metavar="N", help=meaning)
    meaning = "of an arXiv query, the newest rather than the best matches"
    added.add_argument("--newest-first", "--newest", action="store_true", help=meaning)
    added.set_defaults(usage_error=added.error)
    added = command("fetch-abstracts", "complete papers that have an arXiv id", json=True)
    added.add_argument("ids", type=_count, nargs="*", metavar="ID", help="(default: all)")

    added = command("follow", "follow an arXiv category, author or query", json=True)
    added.usage, added.epilog = "%(prog)s QUERY | %(prog)s --list [--json]", ARXIV_THANKS
    meaning = "such as cs.LG, 'au:\"Ilo Tarsk\"', or words to search for"
    added.add_argument("query", type=_text, nargs="*", metavar="QUERY", help=meaning)
    added.add_argument("--list", action="store_true", help="list what is followed")
    added.set_defaults(usage_error=added.error)
    added = command("unfollow", "stop following; the papers stay")
    added.add_argument("query", type=_text, nargs="+", metavar="QUERY", help="or its name")
    command("refresh", "fetch what is new for the follows", json=True).epilog = ARXIV_THANKS
    command("clear-new", "remove the new papers that were never touched")

    limited(on_paper("similar", "list the papers nearest to one", json=True), 10)
    limited(command("recommend", "list unread papers like the starred ones", json=True), 20)

    limited(command("history", "list the operations, newest first", json=True), None, "operations")
    command("undo", "take back the latest operation, or another").add_argument(
        "operation", type=_count, nargs="?", metavar="OPERATION", help="its id in the history"
    )
    command("empty-trash", "remove the papers in the Trash, after a backup").add_argument(
        "--yes", action="store_true", help="do not ask, even on a terminal"
    )

    added = command("sync", "send and receive changes through a shared folder", json=True)
    either = added.add_mutually_exclusive_group()
    meaning = "one that your computers share (default: the one last named)"
    either.add_argument("folder", type=_folder, nargs="?", metavar="FOLDER", help=meaning)
    either.add_argument("--off", action="store_true", help="stop syncing; nothing is removed")
    one = added.add_mutually_exclusive_group()
    meaning = "agree to become one library with those in the folder"
    one.add_argument("--join", action="store_true", help=meaning)
    meaning = "go on after a restore, in a copy or in a doubtful folder, but join no other library"
    one.add_argument("--yes", action="store_true", help=meaning)
    meaning = "after a restore, give the other computers the restored state too"
    one.add_argument("--keep-restored", action="store_true", help=meaning)
    meaning = "which to join, if several libraries are there: its name, or one of its computers"
    added.add_argument("--group", default="", metavar="NAME", help=meaning)

    meaning = "keep a complete copy there, with the PDFs (default: the database alone, in backups/)"
    added = command("backup", "copy the library", json=True)
    added.add_argument("folder", type=_folder, nargs="?", metavar="FOLDER", help=meaning)
    added = command("restore", "go back to a backup or a complete copy", json=True)
    added.add_argument("file", type=_folder, metavar="FILE_OR_FOLDER")
    command("check", "verify the library, and repair its index")
    command("reindex", "rebuild the search index")
    return parser


def _check_download(options: Namespace) -> None:
    from reader.sources import editions

    if options.list:
        return
    if not (options.which or editions(options.venue or "")):
        options.usage_error("name a venue and a year, as in: reader download icml 2025")
    options.which = " ".join(options.which)


def _expanded(path: Path) -> list[Path]:
    """Expand `*` and `?`, as Windows' shells do not. Brackets, common in names, stay literal."""
    if not {"*", "?"} & set(str(path)) or os.path.exists(path):  # noqa: PTH110, as Path's raises
        return [path]
    found = glob.glob(os.path.expanduser(str(path).replace("[", "[[]")))  # noqa: PTH111, PTH207
    return sorted(map(Path, found)) or [path]


def parse(argv: Sequence[str]) -> Namespace:
    if not argv:  # the usual launch, which need not wait for the parser to be built
        return Namespace(command=None, library=None)
    takes_text = False
    shielded = []
    for argument in argv:
        is_text = argument.startswith("-") and argument[1:2] != "-" and argument not in ("-", "-h")
        shielded.append(_SHIELD + argument if takes_text and is_text else argument)
        takes_text = takes_text or argument in _BEFORE_TEXT
    options = build_parser().parse_args(shielded)
    if options.command == "download":
        _check_download(options)
    if options.command == "import":
        if not (options.files or options.zotero):
            options.usage_error("name a file or a folder, or give --zotero")
        options.files = [path for named in options.files for path in _expanded(named)]
    if options.command == "cite":
        if not (options.output or options.missed):
            options.usage_error("name the file to write, as in: reader cite paper.tex -o cited.bib")
        options.documents = [path for named in options.documents for path in _expanded(named)]
    if options.command == "follow" and options.list == bool(options.query):
        options.usage_error("give either a query or --list, as in: reader follow cs.LG")
    return options
