"""Lines that cite a paper as a bibliography does: authors, title, and where it appeared."""

import re
from typing import NamedTuple

from reader.formats.fields.venues import well_known_venue
from reader.formats.lists import phrases
from reader.formats.lists.bylines import KIND, LEADING_YEAR, QUOTED, byline_of, names_in
from reader.formats.lists.facts import Title
from reader.formats.lists.lines import Piece
from reader.formats.lists.links import is_button, link_to
from reader.formats.lists.phrases import DATE, YEAR, Publication, length, publication_in, trimmed
from reader.formats.lists.runs import ADDRESS
from reader.markup import Style
from reader.records.bylines import named
from reader.system import limits

_LONGEST_CITATION = 3000
_LONGEST_VENUE, _LONGEST_REFERENCE = 25, 60  # words
_LEADING_KEY = re.compile(r"^\W{0,3}\[[^\[\]]{1,30}\] ?")
_ABBREVIATION = (
    r"(?<!\.[A-Za-z])(?<! [Vv]s)(?<!\b(?:St|Dr|Mr))(?<! et al)(?<!\.\.)(?<!: I)(?<!: II)"
)
_END_OF_TITLE = re.compile(
    rf"{KIND}|{_ABBREVIATION}\.(?: (?![Pp]art [\dIVi]+\b|\d: )|$)|//|, [Ii]n: "
    r"|(?<=[?!]) (?=In\b|arXiv|\S+\. |(?![a-z]+ [a-z])[^.:]{0,300}\d[^a-z]*$"
    r"|(?:[A-Z][\w.&]*+ (?:[a-z]{2,3} ){0,2}){0,9}+[A-Z][\w.]*+, (?:\d|vol|pp|pages))|$"
)
_END_OF_UNSTOPPED_TITLE = re.compile(
    rf", (?=[A-Z]|in [A-Z\d]|arXiv|available)|{_END_OF_TITLE.pattern}"
)
# A title may end in a year too, but then the citation has another.
_CLOSING_DATE = re.compile(
    rf"(?:[,;.] (?:{DATE})[a-z]?(?=[.,;]|$)|,? \((?:[^()]{{0,60}}[ .])?{YEAR}[a-z]?\)(?! ?\w))"
    rf"(?!.*\b{YEAR}\b)",
    re.IGNORECASE,
)
# Physics cites by journal, volume and page alone.
_NO_TITLE = re.compile(
    r"in [A-Z\d]|(?:(?![a-z]{7}\. )[^,“\"]){3,80} \d+, ?\w*\d[\d–-]* ?\( ?\d{4}\)"
    rf"|{YEAR} [A-Z]\w*\. [A-Z]\w*\."
)
# What follows a title with no full stop between.
_REMARK = re.compile(
    r", (?:vol(?:ume|\.) \d|p(?:ages|p\.) \d|chapter \d|tech\. rep)"
    r"|,? \(?(?:\d+(?:st|nd|rd|th)|second|third|fourth|rev\.) ed(?:n|ition)?\b"
    r"| [(\[](?:Vol\b|No\b|pp\b|Version \d|Tech\w*\.? Rep|(?:\w+ )?(?:Ph\.? ?D|doctoral|master)"
    r"|Preprint|Data ?set|Computer software|Conference|Paper presentation|Internet|Online)",
    re.IGNORECASE,
)
# A title may only begin with a quotation.
_AFTER_A_SAYING = re.compile(r"[:!?]| (?!in )[a-z]+ [a-z]")
_END_OF_VENUE = re.compile(
    r"(?<![,. ])[,. ]++\(?"
    r"(?:[Vv]ol(?:ume)?\b|pp\b|pages?\b|[Nn]o\.|\d+(?![\w ])|\d+ (?:\(|\w{3};))"
    r"|(?<=\w{12})\. | ?[\[(]|$"
)
_CITED_YEAR = re.compile(rf"(?<![\d.:–/-]){YEAR}(?![\d–-]|\.\d)")
_YEARS_LETTER = re.compile(rf"(?<=\b{YEAR})[a-z]\b")  # as in 2020a, which tells two works apart
_EDITED_BY = re.compile(
    r"^.{0,400}?(?:, editors?,|\((?:[Ee]ds?\.?|[Ee]ditors?)\)[,:.]?|, eds?\.,) "
)
_IMPRINT = re.compile(
    r"\b(?:thesis|dissertation|tech(?:nical|\.) rep\w*|press|publish(?:ers?|ing)|springer|wiley"
    r"|elsevier|routledge)\b|出版社|\b(?:pages|pp\.) ?\d|\d\): ?\d",
    re.IGNORECASE,
)


class Citation(NamedTuple):
    authors: list[str]
    title: Title
    publication: Publication
    source: str  # all that follows the title
    are_editors: bool = False  # those who stand where the authors would

    @property
    def editors_of_volume(self) -> list[str]:
        """The names in "In O. Vell and I. Tarsk, editors, Handbook of Marshes"."""
        found = _EDITED_BY.match(self.source)
        opening = re.match(r"\W*[Ii]n:? ", self.source)
        return names_in(self.source[opening.end() : found.end()]) if found and opening else []


def citation_of(pieces: list[Piece], *, is_reference: bool = False) -> Citation | None:
    """The citation that a line is, or None. Plain text that `is_reference` needs fewer signs."""
    shown = [
        piece
        for piece in pieces
        if not (piece.image or Style.SUPERSCRIPT in piece.style)
        and not (piece.link and is_button(piece.text))
    ]
    text = "".join(piece.text for piece in shown)
    if len(text) > (limits.REFERENCE_CHARACTERS if is_reference else _LONGEST_CITATION):
        return None
    text = phrases.unnumbered(ADDRESS.sub("", phrases.unadorned(text)).strip())
    text = _LEADING_KEY.sub("", text)
    is_plain = bool(shown) and not (shown[0].link or shown[0].style)
    citation = _citation(text, shown, is_reference, has_link=any(piece.link for piece in pieces))
    if is_plain and not is_reference and _has_imprint(text):
        cited = _citation(text, shown, is_reference=True, has_link=False)
        # In a list, "Slow Maps. Ilo Tarsk. Moss Press, 2009" has its title first.
        if cited and not (" " in cited.title.text and phrases.is_name(cited.title.text)):
            return cited
    return citation


def may_be_reference(text: str) -> bool:
    """Whether a paragraph is likely a bibliography's entry, even if it cannot be read."""
    return (
        length(text) < _LONGEST_REFERENCE and _has_imprint(text) and not phrases.is_sentence(text)
    )


def _has_imprint(text: str) -> bool:
    """Whether a text says, as only a citation does, where and when a work appeared."""
    return bool(_IMPRINT.search(text) and _CITED_YEAR.search(text))


def _citation(text: str, shown: list[Piece], is_reference: bool, has_link: bool) -> Citation | None:
    byline = byline_of(text, is_reference=is_reference)
    if not byline or _is_venue(text[: byline.end], is_reference):
        return None
    authors, end, is_sure, are_editors = byline
    rest = text[end:].lstrip(" ,.:")
    if dated := LEADING_YEAR.match(rest):
        rest = rest[dated.end() :]
    is_unstopped = text[: len(text) - len(rest)].endswith(", ") and not dated
    if is_unstopped and _NO_TITLE.match(rest):
        return None
    title, source = _title_and_source(rest, shown, is_unstopped, bool(dated))
    publication = publication_of(source, int(dated[1]) if dated and dated[1] else None)
    fewest_words = 1 if is_reference and publication.year else 3
    is_title = length(title.text) >= min(fewest_words, 2 if is_sure or dated else 3)
    is_title &= 1 < len(title.text) <= phrases.LONGEST_TITLE and any(map(str.isalpha, title.text))
    is_in_its_place = is_reference and (dated or QUOTED.match(rest))
    is_title &= bool(is_in_its_place or not _are_more_authors(title.text))
    is_title &= not publication_in(title.text)
    # Without initials, "Slow Maps, Fast Rivers. A remark" begins just like two names.
    is_placed = any(publication) or has_link
    if is_reference:  # and "Deep IV: Slow Maps" like a name with initials
        has_more = len(named(authors)) > 1 or QUOTED.match(rest) or source.strip(". ")
        is_placed = is_placed or bool(has_more and "." in text[:end])
    is_published = publication.year and (publication.venue or is_reference)
    is_cited = dated or is_published or (is_sure and is_placed)
    is_whole = is_title and is_cited
    return Citation(authors, title, publication, source, are_editors) if is_whole else None


def _is_venue(names: str, is_reference: bool) -> bool:
    """Whether supposed names are a venue, as "ACM MM" is. In a reference, "MossAI" is an author."""
    named = publication_in(f"{names} 2000")
    return bool(named and (not is_reference or " " in named.venue or well_known_venue(named.venue)))


def _are_more_authors(title: str) -> bool:
    """Whether a supposed title is names. "Order and Chaos" is not, after a list of names."""
    return bool(re.search(r",|\.|et al", title)) and phrases.are_surely_authors(title)


def title_within(text: str, end: int, *, is_dated: bool) -> str:
    """A text up to `end`, less the edition, date or kind of work that a style put after a title."""
    remarks = (_REMARK.search(text), None if is_dated else _CLOSING_DATE.search(text))
    return text[: min([end, *(remark.start() for remark in remarks if remark)])]


def _title_and_source(
    text: str, pieces: list[Piece], is_unstopped: bool, is_dated: bool
) -> tuple[Title, str]:
    end = (_END_OF_UNSTOPPED_TITLE if is_unstopped else _END_OF_TITLE).search(text)
    assert end
    title = title_within(text, end.start(), is_dated=is_dated)
    source = text[len(title) :]
    marked = next(
        (p for p in pieces if (p.link or p.style) and length(p.text) > 2 and p.text in text), None
    )
    quoted = QUOTED.match(text)
    if quoted and (quoted[0][-2] in ",." or not _AFTER_A_SAYING.match(text, quoted.end())):
        title, source = quoted[1] or quoted[2], text[quoted.end() :]
    elif (
        marked and text.startswith(marked.text) and re.match(r"\W\W|\W?$", text[len(marked.text) :])
    ):
        title, source = marked.text, text[len(marked.text) :]
    link = link_to(marked.link) if marked and marked.link and marked.text in title else None
    return Title(trimmed(title), True, link), source


def publication_of(source: str, year: int | None) -> Publication:
    """The venue and year in what follows a title. `year` is one that came before the title."""
    source = _EDITED_BY.sub("", re.sub(rf"^ ?{KIND}", "", source))
    source = re.sub(r"^\W*(?:[Ii]n\b:?\s*(?:Proc\. (?!of))?)?", "", source)
    source = _YEARS_LETTER.sub("", source)
    if not year and (cited := _CITED_YEAR.findall(source)):
        year = int(cited[-1])
    end = _END_OF_VENUE.search(source)
    assert end
    name = source[: end.start()]
    is_name = not (name[:1].islower() or re.match(r"Vol(?:ume)?\b", name))
    is_name |= name.startswith(("arXiv", "arxiv"))
    found = is_name and length(name) <= _LONGEST_VENUE and publication_in(name, is_labelled=True)
    return found._replace(year=year or found.year) if found else Publication(year=year)
