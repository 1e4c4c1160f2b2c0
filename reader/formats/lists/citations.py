"""Lines that cite a paper as a bibliography does: authors, title, and where it appeared."""

import re
from typing import NamedTuple

from reader.formats.lists import phrases
from reader.formats.lists.facts import Title
from reader.formats.lists.lines import Piece
from reader.formats.lists.links import is_button, link_to
from reader.formats.lists.phrases import YEAR, Publication, length, publication_in, trimmed
from reader.formats.lists.runs import ADDRESS
from reader.markup import Style

_LONGEST_CITATION = 3000
_LONGEST_VENUE = 25  # words
_FAMILY = r"(?:[a-z]{2,3} ){0,2}[^\W\d_a-z][^\W\d_][\w'’-]*"
_MARKS = r"[*†‡]*"
_BETWEEN = r"(?:[,;]? (?:and |& |\.\.\. |… )*)?"
# "Tarsk, I. J., & Vell, O." and "Tarsk IJ, Vell O."
_FAMILY_FIRST = re.compile(
    rf"(?P<family>{_FAMILY}(?: {_FAMILY})??){_MARKS},? "
    r"(?P<initials>[A-Z](?:(?:\.[ -]?| |-)?[A-Z]){0,2})"
    rf"(?={_MARKS}(?:[.,;:]| \(| and | & | et al))\.?{_MARKS}{_BETWEEN}"
)
_INITIALS_FIRST = re.compile(
    rf"(?P<initials>(?:[A-Z]\.[ -]?){{1,3}})(?P<family>{_FAMILY}){_MARKS}"
    rf"(?=[,.:]| and | & | et al| \(){_BETWEEN}"
)
_TURNED_NAME = re.compile(rf"{_FAMILY}, {_FAMILY}")
_LEADING_KEY = re.compile(r"^\W{0,3}\[[^\[\]]{1,30}\] ?")
_ET_AL = re.compile(r"et\.? al\b\.?")
_END_OF_NAMES = re.compile(
    rf"(?<![ .-][A-Z])(?<!^[A-Z])\.(?:\s|(?![ -~]))|:\s|\s(?=[\"“]|\(?{YEAR})"
)
_LEADING_YEAR = re.compile(rf"\(?({YEAR})[a-z]?(?:, \w+(?: \d\d?)?)?(?:\)[.,:]?|[.,]) ")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_KIND = r"\[[A-Z]{1,2}(?:/OL)?\]"  # of work, in a Chinese citation
_END_OF_TITLE = re.compile(
    rf"{_KIND}|(?<!\.[A-Za-z])(?<! vs)(?<! Vs)\.(?: |$)"
    r"|(?<=[?!]) (?=In\b|arXiv|\S+\. |[^.:]*\d[^a-z]*$)|$"
)
_END_OF_UNSTOPPED_TITLE = re.compile(rf", (?=[A-Z]|in:|arXiv)|{_END_OF_TITLE.pattern}")
_END_OF_VENUE = re.compile(
    r"[,. ]+\(?(?:[Vv]ol\b|pp\b|pages\b|[Nn]o\.|\d+(?![\w ])|\d+ (?:\(|\w{3};))|(?<=\w{12})\. "
    r"| ?[\[(]|$"
)
_CITED_YEAR = re.compile(rf"(?<![\d.:–/-]){YEAR}(?![\d–-]|\.\d)")


class Citation(NamedTuple):
    authors: list[str]
    title: Title
    publication: Publication


def citation_of(pieces: list[Piece]) -> Citation | None:
    shown = [
        piece
        for piece in pieces
        if not (piece.image or Style.SUPERSCRIPT in piece.style)
        and not (piece.link and is_button(piece.text))
    ]
    text = "".join(piece.text for piece in shown)
    if len(text) > _LONGEST_CITATION:
        return None
    text = phrases.unnumbered(ADDRESS.sub("", phrases.unadorned(text)).strip())
    text = _LEADING_KEY.sub("", text)
    authors, end, is_sure = _abbreviated_names(text) or _whole_names(text)
    if not authors or publication_in(f"{text[:end]} 2000"):  # "ACM MM" is a venue, not a name
        return None
    rest = text[end:].lstrip(" ,.:")
    if year := _LEADING_YEAR.match(rest):
        rest = rest[year.end() :]
    is_unstopped = text[:end].endswith(", ") and not year
    title, source = _title_and_source(rest, shown, is_unstopped)
    publication = _publication(source, int(year[1]) if year else None)
    is_title = length(title.text) >= (2 if is_sure or year else 3)
    is_title &= len(title.text) <= phrases.LONGEST_TITLE and any(map(str.isalpha, title.text))
    is_title &= not (phrases.are_surely_authors(title.text) or publication_in(title.text))
    # Without initials, "Slow Maps, Fast Rivers. A remark" begins just like two names.
    is_placed = any(publication) or any(piece.link for piece in pieces)
    is_cited = year or (is_sure and is_placed) or (publication.venue and publication.year)
    return Citation(authors, title, publication) if is_title and is_cited else None


def _abbreviated_names(text: str) -> tuple[list[str], int, bool] | None:
    """The names with initials that begin a text, their end, and True for being surely names."""
    for pattern in (_FAMILY_FIRST, _INITIALS_FIRST):
        names, end = [], 0
        while (name := pattern.match(text, end)) and phrases.is_name(name["family"]):
            initials = "".join(re.findall("[A-Z-]", name["initials"]))
            initials = re.sub(r"([A-Z])", r"\1. ", initials).replace(" -", "-")
            family = name["family"]
            names.append(initials + (family.title() if family.isupper() else family))
            end = name.end()
        others = _ET_AL.match(text, end)
        # "Ilo J. Tarsk" begins just like "Tarsk I. Slow maps".
        is_lone = len(names) == 1 and not re.search(
            rf"^\S+, |^(?:[A-Z]\.[ -]?)+[^\s:.]{{2,}}[,.] |{_KIND}", text
        )
        is_cut = phrases.is_name(re.split("[,.(]| and ", text[end:])[0].strip() or "x")
        if names and (others or not (is_lone or is_cut)):
            return names, others.end() if others else end, True
    return None


def _whole_names(text: str) -> tuple[list[str], int, bool]:
    found = _END_OF_NAMES.search(text)
    head = text[: found.start()] if found else ""
    names = phrases.authors_in(head, is_labelled=bool(_TURNED_NAME.fullmatch(head)))
    if not (found and names and all(map(phrases.is_name, names))):
        return [], 0, False
    is_sure = bool(_ET_AL.search(head) or re.search(_KIND, text))
    is_quoted = bool((quoted := _QUOTED.match(text, found.end())) and " " in quoted[1])
    is_dated = _LEADING_YEAR.match(text, found.end())
    is_dblp = found[0] == ": " and re.search(rf"{YEAR}(?:: [\d-]+|\))$", text)
    is_several = len(names) > 1 and (found[0] != ": " or is_dblp)
    if not (is_sure or is_quoted or is_dated or is_several):
        return [], 0, False
    return names, found.end(), is_sure or is_quoted


def _title_and_source(text: str, pieces: list[Piece], is_unstopped: bool) -> tuple[Title, str]:
    end = (_END_OF_UNSTOPPED_TITLE if is_unstopped else _END_OF_TITLE).search(text)
    assert end
    title, source = text[: end.start()], text[end.end() :]
    marked = next(
        (p for p in pieces if (p.link or p.style) and length(p.text) > 2 and p.text in text), None
    )
    if quoted := _QUOTED.match(text):
        title, source = quoted[1], text[quoted.end() :]
    elif (
        marked and text.startswith(marked.text) and re.match(r"\W\W|\W?$", text[len(marked.text) :])
    ):
        title, source = marked.text, text[len(marked.text) :]
    link = link_to(marked.link) if marked and marked.link and marked.text in title else None
    return Title(trimmed(title), True, link), source


def _publication(source: str, year: int | None) -> Publication:
    source = re.sub(r"^\W*(?:[Ii]n\b:?\s*(?:Proc\. (?!of))?)?", "", source)
    if not year and (cited := _CITED_YEAR.findall(source)):
        year = int(cited[-1])
    end = _END_OF_VENUE.search(source)
    assert end
    name = source[: end.start()]
    is_name = not name[:1].islower() or name.startswith(("arXiv", "arxiv"))
    found = is_name and length(name) <= _LONGEST_VENUE and publication_in(name, is_labelled=True)
    return found._replace(year=year or found.year) if found else Publication(year=year)
