"""The quotes in a model's reply, and where the paper has them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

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
_ELLIPSIS = re.compile(r"(?:(?<!\s)\s+)?[\[(]?(?:…+|\. ?\. ?\.)[\])]?\s*")
_LONGEST_OMISSION = 400  # characters that an ellipsis in a quote may stand for
_FEWEST_IN_A_PART, _MOST_PARTS = 3, 4  # of a quote with ellipses
_NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|without|cannot)\b|n\"t\b|[不没无未非]", re.I)
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+")
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z]{2}|\d\.?\d|(?<!\w)[-−]\d)$")
_JOINED_AFTER = re.compile(r"[A-Za-z]{2}|\d[.,]?\d")
_LONGEST_RUNNING_HEAD = 150  # characters, with the page's number
_PROSE_AFTER = re.compile(rf"\s*(?:[a-z.,;:!?]|{CHINESE.pattern})")
_PROSE_BEFORE = re.compile(rf"(?:\b[a-z]+|{CHINESE.pattern})[,;:]?\s*$")
_STOPS = " .,;:!?。，；："

Range = tuple[int, int]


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
        return self._over_two_pages(wanted[0]) if len(wanted) == 1 else None

    def _over_two_pages(self, quote: str) -> Excerpt | None:
        """It is placed on the page that has more of it."""
        sought = _squeezed(quote)
        half = len(sought) // 2
        for (page, text, squeezed), (_, following, next_squeezed) in pairwise(self._texts[:-1]):
            is_likely = sought[:half] in squeezed or sought[half:] in next_squeezed
            if is_likely and (found := _halves(quote, text, following)):
                head, tail = text[slice(*found[0])], following[slice(*found[1])]
                side = int(len(tail) > len(head))
                joint = " " * (not text.startswith(("-", typography.SOFT_HYPHEN), found[0][1]))
                return Excerpt(" ".join(f"{head}{joint}{tail}".split()), page + side, *found[side])
        return None


def _length(text: str) -> float:
    """In words, of which Chinese has about one for two characters."""
    return len(words(text)) - len(CHINESE.findall(text)) / 2


def _squeezed(text: str) -> str:
    return re.sub(r"[\s-]+", "", typography.fold(text.translate(_ALIKE)))


def _span(parts: Sequence[str], text: str) -> Range | None:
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


def _halves(quote: str, text: str, following: str) -> tuple[Range, Range] | None:
    """Where a quote ends one page and begins the next.

    Footnotes, a number and a running head may lie between, but no more of its sentence.
    """
    text, following = text.translate(_ALIKE), following.translate(_ALIKE)
    foot = _squeezed(text[-len(quote) - _LONGEST_OMISSION :])
    too_long = bisect_left(range(len(quote)), True, key=lambda n: _squeezed(quote[:n]) not in foot)
    # What follows on the page may begin with the quote's next letters by chance.
    for cut in range(too_long - 1, max(too_long - 6, 0), -1):
        heads, tails = (
            _occurrences(quote[:cut].strip(), text),
            _occurrences(quote[cut:].strip(), following),
        )
        head, tail = max(heads, default=None), next(tails, None)
        if head and tail and tail[0] <= _LONGEST_RUNNING_HEAD:
            below, above = text[head[1] :], following[: tail[0]]
            is_prose = _PROSE_AFTER.match(below) or _PROSE_BEFORE.search(above)
            between = f"{below} {above}"
            if not (is_prose or len(between) > _LONGEST_OMISSION or _NEGATION.search(between)):
                return head, tail
    return None


def _occurrences(sought: str, text: str) -> Iterator[Range]:
    """Not "stable" in "unstable", "9" in "9.5", or "0.5" where the paper has "-0.5"."""
    numbers = _NUMBER.findall(typography.fold(sought))
    for start, end in typography.occurrences(sought, text):
        start -= sought.startswith(("-", "−")) and text[start - 1 : start] in ("-", "−")
        is_inside = _JOINED_BEFORE.search(text[max(start - 2, 0) : start + 1])
        is_whole = not (is_inside or _JOINED_AFTER.match(text, end - 1))
        if is_whole and _NUMBER.findall(typography.fold(text[start:end])) == numbers:
            yield start, end
