"""The quirks of some databases' tables, which need more than names for their columns."""

import re
from collections.abc import Callable
from itertools import pairwise

from reader.formats.fields.columns import VAGUE
from reader.formats.fields.rows import simplified, sources
from reader.formats.fields.terms import listed

Row = dict[str, str]

_DATABASE = re.compile(
    r"scopus|pubmed|medline|embase|crossref|openalex|semantic.?scholar|google.?scholar|dblp|cnki"
    r"|web of science|wos|openreview|ieee.?xplore|manual|知网|万方|https?:.*",
    re.IGNORECASE | re.DOTALL,
)
# As in "Moss Letters (2020) 4:2 (3-20). Date of Publication: 2020".
_EMBASE_SOURCE = re.compile(
    r"(?P<container>.{1,300}?) \((?P<year>[12]\d{3})\)"
    r"(?: (?P<volume>\w{1,9})(?::(?P<issue>[\w-]{1,9}))?)?[^()]{0,99}?"
    r"(?:\((?P<pages>[^()]{1,30})\))?\.? Date of Publication"
)
_NAME_PREFIXES = ("Mc", "Mac", "De", "Di", "Du", "Da", "La", "Le", "Van", "Von", "El", "Al", "Fitz")
_HONORIFICS = re.compile(r"(?:Professor|Prof\.|Dr\.(?:-Ing\.)?|Dr|Dipl\.-\w{1,20}\.) ")
_LABELS = {"1": "ASReview_relevant", "0": "ASReview_irrelevant"}  # as in its RIS files


class Habits:
    """Rewrites the rows of one table, moving what it understands to columns that are known."""

    def __init__(self, header: list[str]) -> None:
        self._names = names = {simplified(name): name for name in header}
        fields = sources(tuple(header))
        self._keywords = set(fields.get("keywords", ()))
        # These columns decide what one such as "name" means, so even a short row needs them.
        telling = {simple for company in VAGUE.values() for simple in company} & names.keys()
        self._blanks = {names[simple]: "" for simple in sorted(telling)}
        self.used = {name for names in fields.values() for name in names}
        steps: dict[Callable[[Row], None], bool] = {
            self._source: "source" in names and not fields.keys() & {"venue", "container"},
            self._springer: {"itemtitle", "authors", "itemdoi"} <= names.keys(),
            self._ebsco: {"firstpage", "pagecount"} <= names.keys() and "last_page" not in fields,
            self._cochrane: {"keywords", "cochranereviewgroupcode"} <= names.keys(),
            self._bars: "keywords" in fields and "starred" not in fields,  # unlike our export
            self._asreview: any(name.startswith("asreview") for name in names),
        }
        self._steps = [step for step, is_needed in steps.items() if is_needed]

    def rewritten(self, row: Row) -> Row:
        row = self._blanks | row
        for step in self._steps:
            step(row)
        return row

    def _take(self, row: Row, simple_name: str) -> str:
        name = self._names.get(simple_name, "")
        self.used.add(name)
        return row.get(name, "").strip() if name else ""

    def _source(self, row: Row) -> None:
        """Take the column Source as the journal, unless it names a database."""
        if _DATABASE.fullmatch(row.get(self._names["source"], "").strip()):
            return
        row["container"] = source = self._take(row, "source")
        if cited := _EMBASE_SOURCE.match(source):
            row |= {name: text for name, text in cited.groupdict().items() if text}

    def _springer(self, row: Row) -> None:
        if not re.search("[,;|]", names := self._take(row, "authors")):
            parts = _HONORIFICS.split(names)  # each also shows where a name starts
            row[self._names["authors"]] = "; ".join(
                name for part in parts if part for name in _run_together(part)
            )

    def _ebsco(self, row: Row) -> None:
        first, count = (self._take(row, n).removesuffix(".0") for n in ("firstpage", "pagecount"))
        if re.fullmatch(r"\d{1,9} [1-9]\d{0,4}", f"{first} {count}"):
            row["last page"] = str(int(first) + int(count) - 1)

    def _cochrane(self, row: Row) -> None:
        """Drop the stars with which Cochrane marks main subjects."""
        row[self._names["keywords"]] = self._take(row, "keywords").replace("*", "")

    def _bars(self, row: Row) -> None:
        """Split keywords at bars, as OpenAlex writes them, but not within "p(y|x)"."""
        for name in self._keywords.intersection(row):
            if "|" in row[name] and not re.search(r"[;；]|[(\[$][^)\]$|]{0,99}\|", row[name]):
                row[name] = row[name].replace("|", ";")

    def _asreview(self, row: Row) -> None:
        """Make ASReview's labels tags and not stars, as they answer one review's question."""
        label = self._take(row, "asreviewlabel" if "asreviewlabel" in self._names else "included")
        tags = [_LABELS.get(label.removesuffix(".0"), "")]
        notes = []
        for name in row:
            simple = simplified(name)
            if name.startswith("asreview_tag_") and self._take(row, simple) in ("1", "1.0", "True"):
                tags.append(name.removeprefix("asreview_tag_"))
            elif simple.startswith("exportednotes"):
                notes.append(self._take(row, simple))
            elif simple in ("notes", "urls") and row[name].startswith("["):
                row[name] = "\n\n".join(listed(row[name], lambda text: [text]))
        row["manual tags"] = ";".join(tags) + ";"
        row["personal notes"] = "\n\n".join(filter(None, notes))


def _run_together(text: str) -> list[str]:
    """Split names that Springer wrote with nothing between them: "Ilo TarskOda McVell"."""
    cuts = [at for at in range(1, len(text)) if _may_start_name(text, at)]
    names: list[list[str]] = []
    is_open = False
    for start, end in pairwise([0, *cuts, len(text)]):
        piece = text[start:end]
        before = names[-1][-1].rpartition(" ")[2] if names else ""
        is_word = " " not in piece.strip()
        ends_name = is_word and (
            before in _NAME_PREFIXES or before.endswith(".") or end == len(text)
        )
        if names and (is_open or ends_name or before == "Mc"):
            names[-1].append(piece)
            is_open = is_open and is_word
        else:
            names.append([piece])
            is_open = is_word  # as in "XiaoLan Fen"
    return ["".join(pieces) for pieces in names]


def _may_start_name(text: str, at: int) -> bool:
    before, after = text[at - 1], text[at + 1 : at + 2]
    follows_capitals = (before == "." or text[max(at - 2, 0) : at].isalpha()) and after.islower()
    return text[at].isupper() and (before.islower() or follows_capitals)
