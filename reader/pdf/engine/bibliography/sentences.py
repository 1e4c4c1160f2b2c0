"""The sentences that cite each entry."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise

from reader.pdf import citation_forms, typography
from reader.pdf.citation_forms import Citation
from reader.pdf.citations import entry_meant
from reader.pdf.engine.bibliography.characters import FILLER, LINE_END_HYPHEN
from reader.pdf.engine.bibliography.wording import Speller
from reader.pdf.entry_index import EntryIndex
from reader.pdf.structure import Reference, Sentence

_MOST_SENTENCES = 10  # for one entry
_LONGEST = 400  # characters
_STOP = re.compile(
    r"[.?!。！？\f](?:(?<![.?!])|(?<!\bal\.)(?<!\.[a-z]\.)(?<![ (.\n][A-Z]\.)"
    r"(?<!\b(?:cf|vs|Eq|eq|pp|Dr|St|No|Ch)\.)"
    r"(?<!\b(?:Fig|Sec|Ref|ref|Eqs|Eqn|Tab|Thm|Alg|App|Def)\.)"
    r"(?<!\b(?:Figs|Refs|refs|resp|Sect)\.)[”’\")]?(?:\n?[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,–-]*+)?+"
    r"(?=\s+[^\sa-z,;\[(]|\s+[\[(][^\])]{1,30}[\])]\s[a-z]|\s+\([A-Z][a-z]*\s[a-z]|\s*\Z"
    r"|(?<=\w{4}\.)\n))"
)
# A short line with no stop, before a capital.
_HEADING = re.compile(
    r"\n(?:(?:[\dA-Z](?:\.\d+){0,3}[.)]?|[IVX]+\.) [A-Z\u3400-\u9fff][^\n.,\[(\xad，。]{2,60}"
    r"|(?<=\.\n)[A-Z][^\n.,\[(\xad]{2,28}|Abstract|ABSTRACT)(?=\n[A-Z\d\u3400-\u9fff])"
)
_CAPTION_OR_ROW = re.compile(
    r"\n(?=(?:Fig(?:ure|\.)|Table|TABLE|Algorithm|[图表]) ?[\dIVX]+"
    r"(?:[:.]? ?[A-Z]| [\u3400-\u9fff]|\n))"
    r"|\n(?:(?<=\d\.\d\n)|(?<=\d\.\d\d\n)|(?<=\.\d{3}\n)"
    r"|(?<=[✓✗×√]\n))(?![a-z])"
)
# A line that stops within a sentence, and then a footnote's mark and its first word.
_BEFORE_A_FOOTNOTE = re.compile(
    r"(?<=[a-z]{2})(,?)\n(?=(?:\d\d?|[*∗†‡⋆])[ \n]?(?:[A-Z][a-z]|A |https?:|www\.))"
)
_SMALL_WORD = re.compile(
    r" (?:the|of|and|to|in|is|for|an?|we|with|by|on|as|that|are|from|was|were|or|has|have|be) "
    r"|[，。]"
)
_MID_SENTENCE = re.compile(r"(?!v[ao]n |de )[a-z]+[ ,]")
_WHOLE_END = re.compile(r"[.?!:。！？][”’\")⁰¹²³⁴-⁹,–\s-]*$")
# A page that ends in a stop or a number ends in a footnote or a stamp, if the next one goes on.
_FOOTERS_END = re.compile(r"(?:\d|(?<!\bal)(?<!\.[a-z])\.)\s*$")
_LETTERS_PER_SMALL_WORD = 80  # at most, in prose


class Prose:
    """A file's text outside its bibliography. A form feed stands where no sentence can go on."""

    def __init__(self, pages: dict[int, str], speller: Speller) -> None:
        self._speller, self._numbers = speller, list(pages)
        texts = list(map(_flowing, pages.values()))
        texts = [_ended(*pair) for pair in pairwise([*texts, ""])]
        self._starts = list(accumulate(map(len, texts), initial=0))
        self._text = "".join(texts)
        self._span, self._sentence = (0, 0), ""

    def add_sentences(self, references: list[Reference]) -> None:
        """Give each entry its sentences. One that only a table cites gets that row."""
        index = EntryIndex([reference.text for reference in references])
        cited = self._citations(index, references)
        if not any(citation.is_raised for citation in cited):
            self._text = citation_forms.lowered(self._text)
        rows: dict[int, tuple[int, Citation]] = {}
        for citation in cited:
            page = self._numbers[bisect_right(self._starts, citation.start) - 1]
            at = entry_meant(references, citation.entries_in(index), page, citation)
            if at is None or len(known := references[at].sentences) == _MOST_SENTENCES:
                continue
            if not (text := self._sentence_of(citation)):
                rows.setdefault(at, (page, citation))
            elif all(text != each.text for each in known):
                known.append(Sentence(page, text))
        for at, (page, citation) in rows.items():
            if not references[at].sentences and not citation.is_raised:
                references[at].sentences.append(Sentence(page, self._row_of(citation)))

    def _citations(self, index: EntryIndex, references: list[Reference]) -> list[Citation]:
        """The citations of the first form that reaches much of the list."""
        text = self._text

        def listed(groups: Iterable[list[Citation]]) -> list[Citation]:
            # A number beyond the list shows that the others are no citations either.
            return [
                citation
                for group in groups
                if index.labelled(group[-1].label) or not group[-1].label.isdigit()
                for citation in group
            ]

        def is_usual(cited: list[Citation]) -> bool:
            return 2 * len({citation.label for citation in cited}) >= len(index.labels)

        by_key = listed(citation_forms.by_key(text, 0, len(text))) if index.labels else []
        if 2 * len(index.labels) > len(references) and is_usual(by_key):
            return by_key
        by_name = list(citation_forms.by_name(text, 0, len(text)))
        if index.labels and 2 * len(by_name) + len(by_key) < len(references):
            raised = listed(citation_forms.by_raised_number(text, 0, len(text)))
            if is_usual(raised):
                return sorted(raised + listed(citation_forms.after_ref(text)))
            if is_usual(enclosed := listed(citation_forms.in_parentheses(text))):
                return enclosed
        return sorted(by_key + by_name)

    def _sentence_of(self, citation: Citation) -> str:
        """A citation's sentence, or the nearest part of a long one. "" if it is in no prose."""
        if self._span[0] <= citation.start and citation.end <= self._span[1]:
            return self._sentence
        text = self._text
        start = max(citation.start - _LONGEST, 0)
        for stop in _STOP.finditer(text, start, citation.end + 40):
            start = stop.end() if stop.end() <= citation.start else start
        # A raised number may follow the stop of its own sentence.
        last = max(start, citation.start - 12) if citation.is_raised else citation.end
        closing = _STOP.search(text, last, citation.end + _LONGEST)
        end = max(closing.end(), citation.end) if closing else citation.end + _LONGEST
        is_cut = False
        if end - start > _LONGEST:
            nearer = max(start, min(citation.start - _LONGEST // 2, end - _LONGEST))
            if is_cut := nearer > start:
                start = text.find(" ", nearer, nearer + 30) + 1 or nearer
            if (limit := start + _LONGEST) < end:
                end = max(text.rfind(" ", limit - 30, limit), limit - 30)
        words = self._words(start, end)
        # A float or a footnote may have parted it from the rest.
        opening = "…" * bool(is_cut or _MID_SENTENCE.match(words))
        ending = "" if _WHOLE_END.search(words[-30:]) else "…"
        is_prose = _LETTERS_PER_SMALL_WORD * len(_SMALL_WORD.findall(words)) > len(words)
        is_prose |= words.endswith(".") and 2 * sum(map(str.islower, words)) > len(words) > 20
        self._span, self._sentence = (start, end), (opening + words + ending) * is_prose
        return self._sentence

    def _row_of(self, citation: Citation) -> str:
        earliest, latest = max(citation.start - _LONGEST // 2, 0), citation.end + _LONGEST // 2
        start = max(earliest, *(self._text.rfind(end, earliest, citation.start) for end in "\n\f"))
        rest = re.split("[\n\f]", self._text[citation.end : latest], maxsplit=1)[0]
        return self._words(start, citation.end + len(rest))

    def _words(self, start: int, end: int) -> str:
        return self._speller.clean(self._text[start:end].replace("\f", " ").replace("\n", " "))


def _ended(page: str, following: str) -> str:
    """A page's text with what parts it from the next, which may go on with its sentence."""
    if not following[:1].islower() or _FOOTERS_END.search(page[-12:]):
        return page + "\f"
    return page if page.endswith(typography.SOFT_HYPHEN) else page + "\n"


def _flowing(text: str) -> str:
    text = text.replace(FILLER, "").replace(LINE_END_HYPHEN, typography.SOFT_HYPHEN)
    text = text.replace(" \r\n", "\n").replace("\r\n", "\n").replace("-\n", "-").replace("–\n", "–")
    text = _HEADING.sub(lambda found: found[0] + "\f", "\n" + text)
    text = _BEFORE_A_FOOTNOTE.sub("\\1\f", text)
    return _CAPTION_OR_ROW.sub("\f", text)[1:]
