"""Tie a highlight to its passage, so that it is found again after the abstract changes."""

import re
import unicodedata
from collections.abc import Iterable

from reader.markup.abstract import plain_text
from reader.records.paper import Highlight

_CONTEXT = 32
# A shorter quote turns up by chance, so it counts only where some of its context agrees.
_DISTINCTIVE_LENGTH = 20
_AGREEING_CHARACTERS = 5
_SIMILARITY = 78  # of 100
_SIMILARITY_IN_CONTEXT = 60
_LONGEST_REWORDED = 2_000  # approximate matching grows faster than the quote
_WORD = re.compile(r"\w+|\S")


def anchor(plain: str, start: int, end: int) -> Highlight:
    """A highlight of `plain[start:end]`, with enough context to tell it from its repeats."""
    reach = _CONTEXT
    while True:
        first = max(0, start - reach)
        passage = plain[first : end + reach]
        if plain.find(passage) == plain.rfind(passage):
            return Highlight(plain[start:end], plain[first:start], plain[end : end + reach])
        reach *= 2


def locate(plain: str, highlight: Highlight) -> tuple[int, int] | None:
    """Where a highlight's passage now stands in an abstract's plain text, or None if it is gone."""
    if not highlight.quote.strip():
        return None
    if place := locate_exactly(plain, highlight):
        return place
    places = [at for at, character in enumerate(plain) if not character.isspace()]
    text = _squeezed(plain)
    quote, prefix, suffix = map(_squeezed, (highlight.quote, highlight.prefix, highlight.suffix))
    if (moved := _moved(text, quote, prefix[-_CONTEXT:], suffix[:_CONTEXT])) is not None:
        return places[moved], places[moved + len(quote) - 1] + 1
    return _reworded(plain, highlight)


def in_reading_order(source: str, highlights: Iterable[Highlight]) -> list[Highlight]:
    """Highlights on the abstract `source`, then those gone from it, then those in PDFs."""

    def place(highlight: Highlight) -> tuple[int, ...]:
        if highlight.in_pdf:
            return highlight.page or 1, highlight.offset
        plain = plain_text(source)
        return 0, *(locate(plain, highlight) or (len(plain), 0))

    return sorted(highlights, key=place)


def locate_exactly(plain: str, highlight: Highlight) -> tuple[int, int] | None:
    found = plain.find(highlight.prefix + highlight.quote + highlight.suffix)
    start = found + len(highlight.prefix)
    return (start, start + len(highlight.quote)) if found >= 0 else None


def _squeezed(text: str) -> str:
    """The text without white space, case, superscripts or subscripts, letter for letter."""
    characters = (each for each in text if not each.isspace())
    return "".join(unicodedata.normalize("NFKC", each).lower()[0] for each in characters)


def _moved(text: str, quote: str, prefix: str, suffix: str) -> int | None:
    """The occurrence of the quote whose surroundings agree best with its old ones."""
    from rapidfuzz.distance import Postfix, Prefix

    def agreement(start: int) -> int:
        end = start + len(quote)
        before = text[max(0, start - len(prefix)) : start]
        after = text[end : end + len(suffix)]
        return Postfix.similarity(before, prefix) + Prefix.similarity(after, suffix)

    starts = [found.start() for found in re.finditer(re.escape(quote), text)]
    if not starts:
        return None
    best = max(starts, key=agreement)
    distinctive = len(quote) >= (_DISTINCTIVE_LENGTH if len(starts) > 1 else _AGREEING_CHARACTERS)
    needed = min(_AGREEING_CHARACTERS, len(prefix + suffix))
    return best if distinctive or agreement(best) >= needed else None


def _reworded(plain: str, highlight: Highlight) -> tuple[int, int] | None:
    from rapidfuzz import fuzz

    quote = highlight.quote
    if len(quote) > _LONGEST_REWORDED:
        return None
    prefix, suffix = highlight.prefix[-_CONTEXT:], highlight.suffix[:_CONTEXT]
    attempts = [(prefix, suffix, _SIMILARITY_IN_CONTEXT)]
    if len(quote) >= _DISTINCTIVE_LENGTH:
        attempts.append(("", "", _SIMILARITY))
    for before, after, needed in attempts:
        near = fuzz.partial_ratio_alignment(before + quote + after, plain, score_cutoff=_SIMILARITY)
        if near:
            start, end = near.dest_start + len(before), near.dest_end - len(after)
            score, start, end = _best_words(plain, quote, start, end)
            if score >= needed:
                return start, end
    return None


def _best_words(plain: str, quote: str, start: int, end: int) -> tuple[float, int, int]:
    """Move a rough range's ends to the nearby word boundaries that match the quote best."""
    from rapidfuzz import fuzz

    first, last = max(0, start - 2 * _CONTEXT), end + 2 * _CONTEXT
    words = [word.span() for word in _WORD.finditer(plain, first, last)]
    starts = [left for left, _ in words if abs(left - start) <= _CONTEXT]
    ends = [right for _, right in words if abs(right - end) <= _CONTEXT]
    ranges = ((left, right) for left in starts for right in ends if left < right)
    scored = ((fuzz.ratio(quote, plain[left:right]), left, right) for left, right in ranges)
    return max(scored, default=(0, start, end))
