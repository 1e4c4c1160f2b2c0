"""Reads the .bbl file that BibTeX writes: a bibliography that is already set in some style."""

import re
from collections.abc import Sequence

from reader.formats.collector import Collector
from reader.formats.fields import tex
from reader.formats.fields.cleaning import RecordError, one_line
from reader.formats.fields.names import from_parts
from reader.formats.lists.bylines import (
    KIND,
    LEADING_YEAR,
    QUOTED,
    byline_of,
    names_editors,
    names_in,
)
from reader.formats.lists.citations import Citation, publication_of, title_within
from reader.formats.lists.facts import Title
from reader.formats.lists.phrases import LONGEST_TITLE, YEAR, is_capitalised, trimmed
from reader.formats.references.pointers import pointers_in
from reader.formats.references.reference import GAP, citation_in, record_of, words_of
from reader.records.bylines import named
from reader.system import limits

_BREAK, _ITALIC, _UPRIGHT = "\ufdd0", "\ufdd1", "\ufdd2"  # codes that no text may hold
_ITEM = re.compile(r"^[ \t]*\\bibitem(?![a-zA-Z])|(?<=[.}] )\\bibitem(?![a-zA-Z])", re.MULTILINE)
_LABEL_AND_KEY = re.compile(r"\s*(?:\[.*?\](?=\s*\{))?\s*\{([^{}]*)\}", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)%(?![\dA-Fa-f]{2}\S*\}).*\n?[ \t]*")
_ADDRESS = re.compile(
    r"\\(?P<command>url|path|href(?:@noop)?|doi|[Ee]print|showDOI|showeprint(?:\[\w+\])?"
    r"|bibinfo ?\{doi\})\s*\{(?P<address>[^{}]*)\}"
)
_UNSEEN = re.compile(
    r"\\(?:natexlab|BibitemShut|showIS[BS]N\w*|BIBforeignlanguage|selectlanguage|noopsort|MR"
    r"|bibinfo|bibfield|begin|end|label)\s*\{[^{}]*\}|\\penalty-?\d+ ?|\\hskip[^\\]{0,60}\\relax"
    r"|\\(?:DOI|URL|ArXiv|url|doi)prefix|\\[-/@]"
)
_SET_OFF = re.compile(
    r"(?P<title>\\(?:bibinfo ?\{title\}|showarticletitle)\s*)(?=\{)|(?P<quoted>\\enquote\s*)(?=\{)"
    r"|\\(?:emph|textit)\s*(?=\{)|(?=\{\\(?:em|it|itshape)\b)"
)
_COMMAND = re.compile(r"(\$[^$]{1,300}\$)|\\((?:La|Bib)?TeX)\b|\\[a-zA-Z@]+ ?|[{}]")
_YEAR_AT_END = re.compile(rf"[ ,]\(?({YEAR})[a-z]?\)?[.,:]*$")
_SAME_AUTHORS = re.compile(r"\\bysame|\\leavevmode\\vrule[^,]{0,60}")


def read(text: str, collector: Collector) -> None:
    items = list(_ITEM.finditer(text))
    line, position, authors = 1, 0, ""
    for item, following in zip(items, [*items[1:], None], strict=False):
        line, position = line + text.count("\n", position, item.start()), item.start()
        source = text[item.end() : following.start() if following else len(text)]
        with collector.skipping_faults(line):
            key, shown, addresses = _rendered(source, authors)
            pointers = list(pointers_in(shown))
            # REVTeX names each part, and most of its styles print no title.
            is_untitled = r"\BibitemOpen" in source and "{title}" not in source
            citation = None if is_untitled else _citation(words_of(shown, pointers))
            if not citation:
                raise RecordError(
                    "No title was found in the reference “{text}”.", text=_plain(shown)[:100] or key
                )
            record = record_of(citation, [*pointers, *pointers_in(addresses)])
            record.citation_key, authors = key, " and ".join(named(record.people))
            collector.add(line, record)


def _rendered(source: str, same_authors: str) -> tuple[str, str, str]:
    """An item's key, its text with codes for blocks and italics, and its ids and links."""
    source = source.partition(r"\end{thebibliography}")[0]
    if len(source) > 10 * limits.REFERENCE_CHARACTERS:  # its commands take most of the room
        raise RecordError(
            "The reference is longer than {limit:,} characters.", limit=limits.REFERENCE_CHARACTERS
        )
    source = one_line(_COMMENT.sub("", source))
    head = _LABEL_AND_KEY.match(source)
    source = _SAME_AUTHORS.sub(lambda _: same_authors, source[head.end() if head else 0 :])
    addresses = [re.sub(r"[\\ ]", "", found["address"]) for found in _ADDRESS.finditer(source)]
    source = _UNSEEN.sub(
        "", _with_codes(_ADDRESS.sub(_stand_in, source).replace(r"\newblock", _BREAK))
    )
    source = re.sub(r"\\[,;:\\]|\\(?:newline|space|quad)\b", " ", source)
    source = re.sub(r"\(\\?\s+", "(", source)
    shown = _COMMAND.sub(lambda found: found[1] or found[2] or "", tex.read_line(source))
    return head[1].strip() if head else "", tex.with_ligatures(shown), " ".join(addresses)


def _stand_in(address: re.Match[str]) -> str:
    """An address goes, with the words that announce it. The text of a link stays."""
    return "" if address["command"].startswith("href") else GAP


def _with_codes(source: str) -> str:
    """Put a title that the style marks as such in a block of its own, and codes round italics."""
    parts, end = [], 0
    while found := _SET_OFF.search(source, end):
        inside, after = tex.group_at(source, found.end())
        around = _BREAK * 2 if found["title"] else "“”" if found["quoted"] else _ITALIC + _UPRIGHT
        if re.fullmatch(r"(?:\\\w+ ?)?et[~ ]al\.?", inside):
            around = "  "
        parts += [source[end : found.start()], around[0], inside, around[1]]
        end = after
    return "".join([*parts, source[end:]])


def _plain(shown: str) -> str:
    return one_line(re.sub(f"[{_ITALIC}{_UPRIGHT}]", "", shown.replace(_BREAK, " ")))


def _citation(words: str) -> Citation | None:
    """Most styles show where the title is, by a block or by italics. In others it must be found."""
    blocks = [block for block in map(_plain, words.split(_BREAK)) if re.search(r"\w", block)]
    italic = re.match(
        rf"([^“{_BREAK}]+?[,.)]) ?{_ITALIC}(.+?){_UPRIGHT}(?! ?\d{{1,3}}\b)(.*)", words
    )
    parted = _parted(*map(_plain, italic.groups())) if italic else None
    if not parted and len(blocks) > 1 and "“" not in blocks[0] + blocks[1][0]:
        parted = _parted(*blocks)
    return parted or citation_in(_plain(words)) or _unsigned(blocks)


def _parted(byline: str, title: str, *others: str) -> Citation | None:
    if others and LEADING_YEAR.fullmatch(f"{title} "):
        return _parted(f"{byline} {title}", *others)
    dated = _YEAR_AT_END.search(byline)
    byline = byline[: dated.start() if dated else None].rstrip(",: ")
    is_body = is_capitalised(byline) and len(byline.split()) <= 5 and others
    authors = names_in(byline) or ([from_parts("", byline.rstrip("."))] if is_body else [])
    cited = _cited(authors, title, others, int(dated[1]) if dated else None) if authors else None
    return cited and cited._replace(are_editors=names_editors(byline))


def _cited(
    authors: list[str], block: str, others: Sequence[str], year: int | None
) -> Citation | None:
    rest = " ".join([block, *others])
    kind = re.search(KIND, block)
    title = title_within(rest, kind.start() if kind else len(block), is_dated=bool(year))
    if len(title) > LONGEST_TITLE or not any(map(str.isalpha, title)):
        return None
    source = rest[len(title) :]
    return Citation(authors, Title(trimmed(title), True), publication_of(source, year), source)


def _unsigned(blocks: list[str]) -> Citation | None:
    """A web page or a standard, which has no authors and so begins with its title."""
    byline = byline_of(blocks[0], is_reference=True) if blocks else None
    if not blocks or (byline and byline.is_sure):
        return None
    quoted = QUOTED.match(blocks[0])
    first, *others = (quoted[0], blocks[0][quoted.end() :]) if quoted else blocks[0].split(". ", 1)
    return _cited([], first, [*others, *blocks[1:]], None)
