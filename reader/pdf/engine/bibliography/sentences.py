"""The sentences that cite each entry."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from reader.pdf import citations, typography
from reader.pdf.citations import Citation
from reader.pdf.engine.bibliography import wording
from reader.pdf.engine.bibliography.lines import LINE_END_HYPHEN
from reader.pdf.entry_index import EntryIndex
from reader.pdf.structure import Reference, Sentence

_MOST_SENTENCES = 10  # for one entry
_LONGEST = 400  # characters
_STOP = re.compile(
    r"[.?!](?<!\bal\.)(?<!\.[a-z]\.)(?<![ (.][A-Z]\.)(?<!\b(?:cf|vs|Eq|eq|pp|Dr|St|No|Ch)\.)"
    r"(?<!\b(?:Fig|Sec|Ref|ref|Eqs|Eqn|Tab|Thm|Alg|App|Def)\.)(?<!\b(?:Figs|Refs|refs|resp|Sect)\.)"
    r"[”’\")]?(?=\s+[^\sa-z,;\[(]|\s+[\[(][^\])]{1,30}[\])] [a-z]|\s*\Z)|[。！？\f]"
)
# A short line with no stop, between a sentence's end and a capital.
_HEADING = re.compile(
    r"\n(?:(?:[\dA-Z](?:\.\d+){0,3}\.?|[IVX]+\.) [A-Z\u3400-\u9fff][^\n.,\[(\xad]{2,60}"
    r"|(?<=\.\n)[A-Z][^\n.,\[(\xad]{2,28}|Abstract|ABSTRACT)(?=\n[A-Z\d\u3400-\u9fff])"
)
_WITHIN_CHINESE = re.compile(
    r"\n(?<=[^ -~].)(?=[^ -~])(?:(?<=[\u3000-\uffef].)|(?=[\u3000-\uffef]))"
)


class Prose:
    """A file's text outside its bibliography. A form feed stands where no sentence can go on."""

    def __init__(self, pages: dict[int, str], hyphens: typography.Hyphens) -> None:
        self._hyphens, self._numbers = hyphens, list(pages)
        texts = list(map(_flowing, pages.values()))
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self._text = "".join(("\n" if text[:1].islower() else "\f") + text for text in texts)
        self._span, self._sentence = (0, 0), ""

    def add_sentences(self, references: list[Reference]) -> None:
        index = EntryIndex([reference.text for reference in references])
        for citation in self._citations(index, len(references)):
            page = self._numbers[bisect_right(self._starts, citation.start) - 1]
            at = citations.entry_meant(references, citation.entries_in(index), page, citation)
            if at is not None and len(known := references[at].sentences) < _MOST_SENTENCES:
                text = self._around(citation)
                if all(text != each.text for each in known):
                    known.append(Sentence(page, text))

    def _citations(self, index: EntryIndex, count: int) -> list[Citation]:
        by_key = list(self._by_key(index)) if index.labels else []
        if 2 * len(by_key) > count:
            return by_key
        return sorted([*by_key, *citations.by_name(self._text, 0, len(self._text))])

    def _by_key(self, index: EntryIndex) -> Iterator[Citation]:
        for group in citations.by_key(self._text, 0, len(self._text)):
            # A number beyond the list shows that the others are no citations either.
            if not group[-1].label.isdigit() or index.labelled(group[-1].label):
                yield from group

    def _around(self, citation: Citation) -> str:
        """The sentence of a citation, or the part of a long one that is nearest to it."""
        if self._span[0] <= citation.start and citation.end <= self._span[1]:
            return self._sentence
        text, earliest = self._text, max(citation.start - _LONGEST, 0)
        start = earliest
        for stop in _STOP.finditer(text, earliest, citation.end + 40):
            start = stop.end() if stop.end() <= citation.start else start
        closing = _STOP.search(text, citation.end, citation.end + _LONGEST)
        end = closing.end() if closing else citation.end + _LONGEST
        opening = ending = ""
        if end - start > _LONGEST:
            nearer = max(start, min(citation.start - _LONGEST // 2, end - _LONGEST))
            if nearer > start:
                start, opening = text.find(" ", nearer, nearer + 30) + 1 or nearer, "…"
            if (limit := start + _LONGEST) < end:
                end, ending = max(text.rfind(" ", limit - 30, limit), limit - 30), "…"
        words = text[start:end].replace("\f", " ")
        words = words if words.isascii() else _WITHIN_CHINESE.sub("", words)
        self._span = start, end
        self._sentence = opening + wording.cleaned(words.replace("\n", " "), self._hyphens) + ending
        return self._sentence


def _flowing(text: str) -> str:
    text = text.replace(" \r\n", "\n").replace("\r\n", "\n").replace("-\n", "-").replace("–\n", "–")
    text = text.replace(LINE_END_HYPHEN, typography.SOFT_HYPHEN).replace("\xad\n", "\xad")
    return _HEADING.sub(lambda found: found[0] + "\f", "\n" + text)[1:]
