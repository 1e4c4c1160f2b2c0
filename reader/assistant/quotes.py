"""The quotes in a model's reply, and where the paper has them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from reader.assistant.paper_text import PaperText
from reader.markup import plain_text
from reader.pdf import typography
from reader.records.paper import CHINESE
from reader.records.replies import Excerpt, Quoted
from reader.search.words import words

_QUOTED = re.compile(
    r"""“((?:[^“”\n]|\n(?!\n)|“[^“”\n]*”)+)”
    | (?<![A-Za-z\d])"(?!\s)((?:[^"\n]|\n(?!\n))+)"
    | (?<![A-Za-z\d])[‘'](?!\s)((?:[^‘’'\n]|(?<=\w)[’'](?=\w))+)[’'](?![A-Za-z])
    | 「([^「」\n]+)」 | «([^«»\n]+)» | „([^„“”\n]+)[“”]
    | ^>[ ]?([^\n"“「«„]+?)(?=(?:[ ]\((?:Page|p\.)[ ]?\d+\))?$)""",
    re.MULTILINE | re.VERBOSE,
)
_ALIKE = str.maketrans(dict.fromkeys("‘’“”'", '"'))  # a quote within a quote changes its marks
_CHANGED_CASE = re.compile(r"\[([A-Za-z])\](?=[a-z])")
_FEWEST_WORDS = 4  # fewer in quotation marks are a term, which proves nothing
_CHINESE_TERM = re.compile(rf"{CHINESE.pattern}{{1,14}}")  # which is often set in quotation marks
_ELLIPSIS = re.compile(r"\s*[\[(]?(?:…+|\. ?\. ?\.)[\])]?\s*")
_LONGEST_OMISSION = 400  # characters that an ellipsis in a quote may stand for
_FEWEST_IN_A_PART, _MOST_PARTS = 3, 4  # of a quote with ellipses
_NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|without|cannot)\b|n\"t\b|[不没无未非]", re.I)
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+")
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z]{2}|\d\.?\d|(?<!\w)[-−]\d)$")
_JOINED_AFTER = re.compile(r"[A-Za-z]{2}|\d[.,]?\d")
_STOPS = " .,;:!?。，；："


class QuoteChecker:
    def __init__(self, paper: PaperText) -> None:
        self._paper = paper

    def quotes_in(self, reply: str) -> list[Quoted]:
        found = []
        for quote in _QUOTED.finditer(reply):
            said = next(filter(None, quote.groups())).replace("**", "").strip()
            if _length(said) >= _FEWEST_WORDS:
                as_printed = plain_text(_CHANGED_CASE.sub(r"\1", said))  # without Markdown and TeX
                excerpt = self.find(said) or self.find(as_printed)
                if excerpt or not _CHINESE_TERM.fullmatch(said):
                    found.append(Quoted(said, quote.end(), excerpt))
        return found

    @cached_property
    def _texts(self) -> list[tuple[int, str, str]]:
        """Each page and then the abstract, with a form in which to look for words quickly."""
        numbered = (*enumerate(self._paper.pages, 1), (0, self._paper.abstract))
        return [(page, text, _squeezed(text)) for page, text in numbered]

    def find(self, quote: str) -> Excerpt | None:
        """Where the paper has these very words. Case, spacing and hyphens may differ."""
        parts = [part for part in _ELLIPSIS.split(quote) if _squeezed(part.strip(_STOPS))]
        if not 0 < len(parts) <= _MOST_PARTS or min(map(_length, parts)) < _FEWEST_IN_A_PART:
            return None
        wanted = [part.strip(_STOPS).translate(_ALIKE) for part in parts]
        for page, text, squeezed in self._texts:
            is_likely = all(_squeezed(part) in squeezed for part in wanted)
            if is_likely and (at := _span(wanted, text.translate(_ALIKE))):
                start, end = at
                end += parts[-1][-1] in _STOPS and text.startswith(parts[-1][-1], end)
                return Excerpt(" ".join(text[start:end].split()), page or None, start, end)
        return None


def _length(text: str) -> float:
    """In words, of which Chinese has about one for two characters."""
    return len(words(text)) - len(CHINESE.findall(text)) / 2


def _squeezed(text: str) -> str:
    return re.sub(r"[\s-]+", "", typography.fold(text.translate(_ALIKE)))


def _span(parts: Sequence[str], text: str) -> tuple[int, int] | None:
    """From the first part to the last, if little lies between them, and no negation."""
    places = [list(_occurrences(part, text)) for part in parts]
    for start, end in places[0]:
        for later in places[1:]:
            near = ((at, to) for at, to in later if end <= at <= end + _LONGEST_OMISSION)
            end = next((to for at, to in near if not _NEGATION.search(text, end, at)), -1)
            if end < 0:
                break
        else:
            return start, end
    return None


def _occurrences(sought: str, text: str) -> Iterator[tuple[int, int]]:
    """Not "stable" in "unstable", "9" in "9.5", or "0.5" where the paper has "-0.5"."""
    numbers = _NUMBER.findall(typography.fold(sought))
    for start, end in typography.occurrences(sought, text):
        start -= sought.startswith(("-", "−")) and text[start - 1 : start] in ("-", "−")
        is_inside = _JOINED_BEFORE.search(text[max(start - 2, 0) : start + 1])
        is_whole = not (is_inside or _JOINED_AFTER.match(text, end - 1))
        if is_whole and _NUMBER.findall(typography.fold(text[start:end])) == numbers:
            yield start, end
