"""How a bibliography and its entries are told from other text by their words."""

import re
from itertools import islice

from reader.pdf.engine.bibliography.lines import Line, words_of
from reader.pdf.engine.bibliography.wording import ends_in_address

_TITLES = (
    *("references", "reference", "bibliography", "literaturecited", "workscited", "literature"),
    *("referencescited", "citedliterature", "referencesandnotes", "notesandreferences"),
    *("referencelist", "listofreferences", "literatur", "literaturverzeichnis", "références"),
    *("bibliographie", "referencias", "referências", "bibliografía", "bibliografia", "参考文献"),
    *("参考资料", "參考文獻", "참고문헌", "литература", "списоклитературы"),
)
_HEADING = re.compile(
    r"\W*(?:[\d.]{1,5}|[ivx]{1,5}\.|[a-z]\.?)??"
    r"(?:additional|supplementa(?:ry|l)|appendix|further|selected|methods|主要)?"
    rf"(?:{'|'.join(_TITLES)})(?:\W?references?\W?|(?:for|in)(?:the)?(?:appendi|supplement)\w+)?[:：.\]】]?"
)
_LONGEST_HEADING = 45
_YEAR = re.compile(r"[12](?<!\d.)[6-90]\d\d(?!\d)")
_UNDATED = re.compile(
    r"http|www\.|doi|arXiv|[Ii]n press|[Tt]o appear|n\. ?d\.|[Ff]orthcoming|\bIn [A-Z]"
)
_NAME = r"(?:[a-z]{1,3}['’ -]){0,3}[^\W\d_a-z][^\s,.:;()]*+"
_AUTHORS = re.compile(
    rf"\[[^\]]{{2,80}}\]|[—–_-]{{2}}|—|(?:and )?[.,:] "
    rf"|[\u3400-\u9fff]{{2,12}}[,，.．、 ]|[^\W\d_a-z]\.[ -]?\w"
    rf"|{_NAME}(?: {_NAME}){{0,4}}(?:[,.:;]| (?:and|&|et al)\b| \(?[12]\d{{3}})"
)
_CAPTION = re.compile(r"(?i:fig(?:ure|\.)|table|algorithm|[图表]) ?[A-Z]?\.?[\dIVX]+\b")
_HISTORY = re.compile(r"(?:Manuscript r|R)eceived\b|Accepted\b|Submitted\b|Published\b")
_PROSE = re.compile(
    r" (?:[Ww]e|our|is|are|was|were|which|that|this|ha(?:s|ve)|received|[Hh]is|[Hh]er) "
)
# An entry may also end in an address, its pages or those that cite it.
_CLOSED = re.compile(r"(?:[.．。)]|\. \d[\d, ]*|/\S*\w|\d[–-]\d+)$")
_AFTERTHOUGHT = re.compile(
    r"URL|https?:|www\.|(?i:doi)\b|IS[BS]N|arXiv|\[Online|Available|p(?:p\.|ages) "
)
_FEWEST_YEARS = 4  # on a page


def is_heading(line: str) -> bool:
    if len(line) > _LONGEST_HEADING or line[0].islower():
        return False
    return bool(_HEADING.fullmatch("".join(line.lower().split())))


def has_heading(text: str) -> bool:
    """Whether a page's text has a bibliography's heading as one of its lines."""
    short = [line for line in text.split("\r\n") if 3 < len(line) <= _LONGEST_HEADING]
    squeezed = "".join(short).lower().replace(" ", "")
    return any(title in squeezed for title in _TITLES) and any(map(is_heading, short))


def may_have_entries(text: str) -> bool:
    return "\n[1] " in text or any(islice(_YEAR.finditer(text), _FEWEST_YEARS - 1, None))


def is_dated(text: str) -> bool:
    return bool(_YEAR.search(text) or _UNDATED.search(text))


def opens_entry(line: str) -> bool:
    return bool(_AUTHORS.match(line)) and not (is_caption(line) or _HISTORY.match(line))


def is_caption(line: str) -> bool:
    return bool(_CAPTION.match(line))


def is_prose(text: str) -> bool:
    return len(_PROSE.findall(text)) > 2


def is_entry(lines: list[Line]) -> bool:
    """Whether some lines read like an entry: authors first, a date somewhere, and no prose."""
    if not opens_entry(lines[0].text):
        return False
    text = words_of(lines)
    return is_dated(text) and not is_prose(text)


def is_finished(entry: list[Line], following: Line) -> bool:
    """Whether an entry needs nothing of the line that follows it."""
    last = entry[-1].text
    if ends_in_address(last, following.text) or _AFTERTHOUGHT.match(following.text):
        return False
    return bool(_CLOSED.search(last, len(last) - 40)) and is_dated(words_of(entry))
