"""Finds the title, authors, venue and links in one line of a list."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from reader.formats.fields.venues import well_known_venue
from reader.formats.identifiers import find_arxiv_id, find_doi
from reader.formats.lists import phrases
from reader.formats.lists.citations import Citation, citation_of
from reader.formats.lists.facts import Facts, Title
from reader.formats.lists.labels import labelled_parts
from reader.formats.lists.lines import Line, Piece
from reader.formats.lists.links import Link, is_button, link_to
from reader.formats.lists.phrases import length, publication_in, trimmed
from reader.formats.lists.runs import Run, as_markdown, runs_of
from reader.markup import Style

_CUT = "\x1f"  # where something was taken out of a text
_LABEL_BEFORE_LINK = re.compile(
    r"(?:^|(?<=[,.;|，。；)\]]))\s*([^\W\d][\w ]{1,20})\s*[:：]\s*[\[(]?$"
)
_BADGE = re.compile(r"/badge/([^?]+)")
_BRACKETS = re.compile(r"\(([^()\x1f]*)\)|\[([^\[\]\x1f]*)\]|（([^（）]*)）|【([^【】]*)】")
_QUOTED = re.compile(
    r'(?:^|(?<=[,.:)] ))["“]([^"“”]{10,300})["”](?=[.,]|\s*$|(?<=[,.]["”]))|《(.{4,200}?)》'
)
_FULL_STOP = re.compile(
    r"(?<![ .-][A-Z])(?<!^[A-Z])(?<! vs)(?<! Vs)(?<!\.[a-z])(?<!Proc)(?<!Trans)(?<!\bDr)"
    r"\.\s+(?![a-z]{2,} )"
    r"|(?<=et al)\.?[:,]?\s+|\s[|·]\s(?=\S*(?:$|\s[|·]|\s\d))|\s\|\s"
)
_PAUSE = re.compile(r"[,，;]\s*|\s[-–—]+\s|\s(?=by [A-Z])")
_LEADING_DATE = re.compile(rf"({phrases.DATE})(?:\s*[,:|–—-]\s+|(?<=[-/.]\d\d)\s+)", re.IGNORECASE)
_BROKEN_LINK = re.compile(r"^\[([^\[\]]{20,300})(?:\]\([^()\[\]]*[)\]]?|$)")
_OPEN_BRACKET = re.compile(r" \([^()]{0,40}$")  # a link cut it short
_NAMES_AND_VENUE = re.compile(r"(.{3,200}? et al)\b[.,]* (\w.{1,80})$")
_BEFORE_VENUE = re.compile(r"[,.] [Ii]n $")
_DESCRIPTION = re.compile(r"\s[-–—]+\s(?=\S+ (?:[a-z]\S* (?:\S+ )?){6})")
_MOST_PAUSES = 12
_MOST_TITLES = 100  # candidates in one line, which are compared again for each line below it
_BRACKET_SIGNS = "[]() "
_LONGEST_BARE_VENUE = 6  # words
_LONGEST_ENTRY_LINE = 20_000


def facts_of(line: Line) -> Iterator[Facts]:
    """What a line says: one `Facts` for each of its labels, or one for a line with none."""
    for at, (label, pieces) in enumerate(labelled_parts(line)):
        part = line if at == 0 else Line(line.number, "", 0, line.depth, line.cell)
        facts = Facts(part, label, as_markdown(pieces))
        if label in ("", "title", "paper", "link", "code", "venue", "date"):
            _Reader(facts).read(pieces)
            if facts.is_prose and not (
                facts.leads_to_paper or any(t.is_marked for t in facts.titles)
            ):
                facts.authors, facts.publications = [], []
        elif label == "authors":
            names = "".join(p.text for p in pieces if not (p.image or Style.SUPERSCRIPT in p.style))
            facts.authors = phrases.authors_in(phrases.unadorned(names), is_labelled=True)
        yield facts


class _Reader:
    """Takes the links, venues, dates and names out of a line. What is left may be a title."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._plain = ""  # since the last run that was taken out

    def read(self, pieces: list[Piece]) -> None:
        facts = self._facts
        for piece in pieces:
            if piece.image and (badge := _BADGE.search(piece.image)):
                words = re.split(r"(?<!-)-(?!-)|/", unquote(badge[1]).replace("_", " "))
                facts.publications += filter(None, map(publication_in, words[:-1]))
        runs = list(runs_of(pieces))
        for run, following in zip(runs, [*runs[1:], Run("", Style.PLAIN, "")], strict=False):
            self._take(run, following)
        self._end_plain()
        if facts.label in ("", "paper", "title") and (citation := citation_of(pieces)):
            self._take_citation(citation)
        if facts.label == "link" and (arxiv_id := find_arxiv_id(facts.value)):
            facts.links.append(link_to(f"https://arxiv.org/abs/{arxiv_id}"))
        elif facts.label == "link" and (doi := find_doi(facts.value)):
            facts.links.append(link_to(f"https://doi.org/{doi}"))

    def _take_citation(self, citation: Citation) -> None:
        """Replace the line's guesses by its citation's facts, except for a badge or "Oral"."""
        facts, cited = self._facts, citation.publication
        facts.authors, facts.titles = citation.authors, [citation.title]
        facts.publications = [cited] + [
            each if well_known_venue(each.venue) or not cited.venue else each._replace(venue="")
            for each in facts.publications
        ]

    def _take(self, run: Run, following: Run) -> None:
        facts, text = self._facts, trimmed(phrases.unnumbered(run.text.strip()))
        is_in_brackets = self._plain.endswith("[") and following.text[:1] not in "]["
        if not run.link and (is_in_brackets or not run.style):
            self._add_plain(run.text)
            return
        if run.style == Style.ITALIC and self._is_italic_venue(text):
            return
        is_enclosed = self._plain.endswith(("[", "【")) or bool(_BRACKETS.fullmatch(run.text))
        is_tag = is_enclosed and length(text) <= 3 and not following.text.startswith(":")
        if run.link and (is_button(text) or is_tag or publication_in(text) or run.link[0] == "#"):
            self._add_link(run.link, text)
            return
        link = link_to(run.link, "paper" * (facts.label == "paper")) if run.link else None
        goes_on = re.match(r"\s?[\w:：]", following.text) and not (
            following.link or following.style or re.search(r"\bet al", following.text)
        )
        is_inside = self._plain[-2:].strip()[-1:].isalnum() and not publication_in(self._plain)
        is_name = not (link and link.is_paper) and link and phrases.authors_in(text)
        is_first_mark = not facts.titles and length(text) > 4 and Style.ITALIC not in run.style
        if (not (is_name or is_first_mark) and self._is_fact(run.text, run.style)) or is_tag:
            self._end_plain()
        elif length(text) < 4 and (
            is_inside or goes_on or is_name or run.text.endswith((":", "："))
        ):
            self._add_plain(run.text)
            facts.links += [link] if link and not is_name else []
        else:
            self._end_plain()
            facts.links += [link] if link else []
            self._add_title(text, bool(link or Style.BOLD in run.style), link)

    def _add_plain(self, text: str) -> None:
        """Gather unstyled text. Only the tail of an overlong one is kept, as it will be dropped."""
        self._plain = (self._plain + text)[-2 * _LONGEST_ENTRY_LINE :]

    def _is_italic_venue(self, text: str) -> bool:
        """Record italic text as the venue, if it follows "in" or ends in a year."""
        if _BEFORE_VENUE.search(self._plain[-5:]):
            found, self._plain = publication_in(text, is_labelled=True), self._plain[:-3]
        elif length(text) <= _LONGEST_BARE_VENUE and not phrases.are_surely_authors(text[:-5]):
            found = publication_in(text) or phrases.dated_venue(text)
        else:
            found = None
        if found:
            self._end_plain()
            self._facts.publications.append(found)
        return bool(found)

    def _add_link(self, address: str, caption: str) -> None:
        facts = self._facts
        if (label := _LABEL_BEFORE_LINK.search(self._plain[-40:])) and is_button(label[1]):
            self._plain, caption = self._plain.removesuffix(label[0]), label[1]
        self._end_plain()
        if caption.startswith("http"):
            caption = ""
        if (named := publication_in(caption)) and (named.venue or named.presentation):
            facts.publications.append(named)
            caption = "paper"
        if facts.label in ("paper", "code"):
            caption = (
                f"{caption} {facts.label}" if facts.label == "code" or not caption else caption
            )
        facts.links.append(link_to(address, caption))

    def _is_fact(self, text: str, style: Style = Style.PLAIN) -> bool:
        """Record a text if it is a venue, a date or names, and say whether it was."""
        facts = self._facts
        is_labelled = facts.label == "venue"
        if found := publication_in(text, is_labelled=is_labelled):
            facts.publications.append(found)
            return True
        is_title = facts.label == "title" and not facts.titles and facts.line.cell is None
        if facts.authors or is_title or Style.BOLD in style:
            return False
        follows_title = facts.titles or (style == Style.ITALIC and not self._plain.strip())
        if follows_title and style == Style.ITALIC and (signed := _NAMES_AND_VENUE.match(text)):
            facts.authors = phrases.authors_in(signed[1], is_labelled=True)
            facts.publications += filter(None, [publication_in(signed[2], is_labelled=True)])
        elif follows_title and style == Style.ITALIC and phrases.could_be_authors(text):
            facts.authors = phrases.authors_in(text, is_labelled=True)
        elif (follows_title and style != Style.CODE) or phrases.are_surely_authors(text):
            facts.authors = phrases.authors_in(text)
        return bool(facts.authors)

    def _end_plain(self) -> None:
        # Markdown leaves in the brackets and address of a mistyped link.
        text, self._plain = _BROKEN_LINK.sub(r"\1. ", phrases.unnumbered(self._plain.strip())), ""
        if not text or len(text) > _LONGEST_ENTRY_LINE or not any(map(str.isalnum, text)):
            return
        if date := _LEADING_DATE.match(text):
            self._is_fact(date[1])
            text = text[date.end() :]
        if quoted := _QUOTED.search(text):
            self._fields(text[: quoted.start()])
            self._add_title(quoted[1] or quoted[2], True)
            text = text[quoted.end() :]
        self._fields(text)

    def _fields(self, text: str) -> None:
        is_title_cell = self._facts.label == "title"
        past_lead = len(text) - len(phrases.leading_publication(text)[1])
        if description := _DESCRIPTION.search(text, past_lead):
            text = text[: description.start()]
        for stretch in self._without_brackets(text).split(_CUT):
            if self._is_fact(stretch) or self._is_bare_venue(stretch):
                continue
            for part in [stretch] if is_title_cell else _FULL_STOP.split(stretch):
                if not self._is_fact(part):
                    self._add_title(part, False)

    def _is_bare_venue(self, text: str) -> bool:
        """Take a journal's name and year that follow a marked title."""
        if length(text) > _LONGEST_BARE_VENUE or not any(t.is_marked for t in self._facts.titles):
            return False
        found = phrases.dated_venue(text)
        if not found or ". " in text.strip(". ") or phrases.authors_in(found.venue):
            return False
        self._facts.publications.append(found)
        return True

    def _without_brackets(self, text: str) -> str:
        # Brackets are outside the words if nothing precedes them, or at most one sign follows.
        words_start = len(text) - len(text.lstrip(_BRACKET_SIGNS))
        words_end = len(text.rstrip(_BRACKET_SIGNS)[:-1].rstrip(_BRACKET_SIGNS))

        def without(brackets: re.Match[str]) -> str:
            inside = brackets[brackets.lastindex or 0]
            is_outside = brackets.start() <= words_start or brackets.end() >= words_end
            if citation := phrases.citation_in(inside):
                self._facts.authors = self._facts.authors or citation[0]
                self._facts.publications.append(citation[1])
                return _CUT
            found = [publication_in(part) for part in (inside, *inside.split(",")[:_MOST_PAUSES])]
            found = found if any(found) or not is_outside else [phrases.dated_venue(inside)]
            if any(found):
                self._facts.publications += filter(None, found)
                return _CUT
            is_tag = brackets[0][0] in "[【" and length(inside) <= 5 and brackets[0] != text
            is_aside = is_tag or inside.startswith(("@", "#"))
            return _CUT if is_outside and is_aside else brackets[0]

        return _BRACKETS.sub(without, text)

    def _add_title(self, text: str, is_marked: bool, link: Link | None = None) -> None:
        text = max(self._without_brackets(text).split(_CUT), key=len)
        text = trimmed(text if is_marked else _OPEN_BRACKET.sub("", text))
        leading, text = phrases.leading_publication(text)
        self._facts.publications += [leading] if leading else []
        text = self._without_tail(text, is_marked)
        if (
            len(text) <= phrases.LONGEST_TITLE
            and len(self._facts.titles) < _MOST_TITLES
            and any(map(str.isalpha, text))
            and not is_button(text)
        ):
            self._facts.titles.append(Title(text, is_marked, link))

    def _without_tail(self, text: str, is_marked: bool) -> str:
        """Record and cut off the names and venue in "Title, Ilo Tarsk, Oda Vell, ICML 2025"."""
        facts, is_dated = self._facts, False
        for pause in reversed(list(_PAUSE.finditer(text))[-_MOST_PAUSES:]):
            if found := publication_in(text[pause.end() :]):
                facts.publications.append(found)
                text, is_dated = text[: pause.start()], True
        is_whole = facts.label == "title" or (facts.line.opens == "heading" and not is_dated)
        if is_marked or facts.authors or is_whole:
            return text
        if is_dated and (facts.titles or phrases.are_surely_authors(text)):
            facts.authors = phrases.authors_in(text)
            return "" if facts.authors else text
        for pause in list(_PAUSE.finditer(text))[:_MOST_PAUSES]:
            head, tail = text[: pause.start()], text[pause.end() :]
            names = phrases.authors_in(tail)
            whole = sum(" " in name or not name.isascii() for name in names)
            are_whole = 3 * whole >= 2 * len(names)
            is_signed = is_dated or (
                phrases.are_surely_authors(tail) and (are_whole or "et al" in tail)
            )
            if names and is_signed and length(head) >= 3:
                facts.authors = names
                return head
        return text
