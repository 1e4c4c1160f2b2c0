"""A text as the sentences that a model translates, and the text with their translations."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from reader.assistant.verbatim import PLACEHOLDER, parted
from reader.markup import Block, Span, parse_blocks
from reader.markup.sentences import sentences
from reader.records.paper import Paper
from reader.records.replies import Translation

_LONGEST = 1500  # characters. A text without full stops is cut into pieces of this size


class Translated(NamedTuple):
    text: str  # with the sentence's placeholders
    model: str  # "" if the sentence needs no translating, and this is its own text


def models_of(translations: Iterable[Translated]) -> str:
    return ", ".join(dict.fromkeys(each.model for each in translations if each.model))


class Sentence(NamedTuple):
    text: str  # with placeholders
    held: tuple[Span, ...]  # what those stand for, from {1}
    block: int
    end: int  # in its block's plain text

    def spans(self, text: str) -> list[Span]:
        """Its own text or a translation, with what was held back in its places again."""
        pieces = enumerate(PLACEHOLDER.split(text))
        return [self.held[int(it) - 1] if odd % 2 else Span(it) for odd, it in pieces if it]

    def plain(self, text: str) -> str:
        return "".join(span.text for span in self.spans(text))

    def row(self, translated: Translated) -> Translation:
        source, translation = map(self._with_tex, (self.text, translated.text))
        return Translation(source, translation, translated.model)

    def _with_tex(self, text: str) -> str:
        return "".join(f"${it.formula}$" if it.formula else it.text for it in self.spans(text))


def sentences_of(blocks: Sequence[Block]) -> list[Sentence]:
    found = []
    for number, block in enumerate(blocks):
        stretches = Stretches(block.spans)
        for start, end in _bounds(stretches):
            text, held = "", list[Span]()
            for span, is_held in parted(stretches.between(start, end)):
                held += [span] * is_held
                text += f"{{{len(held)}}}" if is_held else span.text
            found.append(Sentence(" ".join(text.split()), tuple(held), number, end))
    return found


def sentences_of_paper(paper: Paper) -> list[Sentence]:
    return sentences_of([*parse_blocks(paper.title), *parse_blocks(paper.abstract)])


def with_translations(
    blocks: Sequence[Block], listed: Sequence[Sentence], known: Mapping[str, Translated]
) -> list[Block]:
    """The blocks, broken after each translated sentence for an aside. Their plain text stays."""
    shown = []
    for number, block in enumerate(blocks):
        stretches, start, separator = Stretches(block.spans), 0, block.separator
        for each in (it for it in listed if it.block == number and it.text in known):
            shown.append(
                replace(block, spans=stretches.between(start, each.end), separator=separator)
            )
            shown.append(Block(each.spans(known[each.text].text), is_aside=True))
            start = len(stretches.text) - len(stretches.text[each.end :].lstrip())
            separator = stretches.text[each.end : start]
        if start < len(stretches.text) or separator or not start:
            rest = stretches.between(start, len(stretches.text))
            shown.append(replace(block, spans=rest, separator=separator))
    return shown


class Stretches:
    """Some spans, to be cut by offsets into their plain text."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._spans = spans
        self._starts = [0, *accumulate(len(span.text) for span in spans)]
        self.text = "".join(span.text for span in spans)

    def between(self, start: int, end: int) -> list[Span]:
        first, cut = bisect_right(self._starts, start) - 1, []
        for number in range(first, len(self._spans)):
            span, at = self._spans[number], self._starts[number]
            if at >= end:
                break
            cut.append(span._replace(text=span.text[max(start - at, 0) : end - at]))
        return cut

    def splits_formula(self, offset: int) -> bool:
        number = bisect_right(self._starts, offset) - 1
        return offset > self._starts[number] and bool(self._spans[number].formula)


def _bounds(stretches: Stretches) -> Iterator[tuple[int, int]]:
    text, begun = stretches.text, None
    for start, end in sentences(text):
        start = start if begun is None else begun
        begun = start if stretches.splits_formula(end) else None
        if begun is not None:
            continue
        while end - start > _LONGEST and (gap := _gap(stretches, start + _LONGEST)) < end:
            yield start, gap
            start = gap + (text[gap] == " ")
        yield start, end


def _gap(stretches: Stretches, at: int) -> int:
    """The next place where a text can be cut: before a nearby space, and outside a formula."""
    at = max(stretches.text.find(" ", at, at + 50), at)
    while stretches.splits_formula(at):
        at += 1
    return at
