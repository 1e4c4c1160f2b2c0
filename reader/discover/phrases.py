"""The noun phrases of titles that could name a subject, and how to spell them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from reader.discover import words
from reader.search.glossary import glossary_with

Codes = tuple[int, ...]

_MOST_WORDS = 6
_LEAST_SHARE_AS_A_NOUN = 0.3  # "causal" and "multi-modal" nearly always run on into another word
_SHARE_OF_A_FRAGMENT = 0.7  # "Carlo" nearly always has the same word before it
_OF = -1  # the code of the only function word that stands inside names: "mixture of experts"
_JOINERS = ("-", "‐", "‑", "/")
_ADJECTIVE = re.compile(r"\w+ally \w+|.*\w\w(?:[^e]ed|ous|less|ful|[^i]able)", re.IGNORECASE)
_STOCK_CHINESE = re.compile("基于|面向|研究|方法|应用|分析|综述|进展")


@dataclass
class Phrase:
    """A run of words, whatever their endings, and how some titles use it."""

    codes: Codes
    titles: set[int] = field(default_factory=set)
    uses: int = 0
    forms: Counter[str] = field(default_factory=Counter)  # as written where it ends a noun phrase
    neighbours: Counter[tuple[str, int]] = field(default_factory=Counter)  # by side and code

    @property
    def written(self) -> str:
        """Its commonest form or, of two as common, the longer, which is the plural."""
        return max(self.forms, key=lambda form: (self.forms[form], len(form)))

    @property
    def is_whole(self) -> bool:
        is_noun = self.forms.total() >= _LEAST_SHARE_AS_A_NOUN * self.uses
        usual = max(self.neighbours.values(), default=0)
        return is_noun and usual < _SHARE_OF_A_FRAGMENT * self.uses


def in_titles(headings: list[str], *, anywhere: bool = False) -> list[Phrase]:
    """The phrases that stand whole in several of the headings, the commonest first.

    With `anywhere`, a phrase need not stand where English has its noun.
    """
    found: dict[Codes, Phrase] = {}
    runs: list[tuple[int, Codes]] = []
    for number, heading in enumerate(headings):
        text = _STOCK_CHINESE.sub("，", heading)
        for run in _runs(text):
            runs.append((number, tuple(word.code for word in run)))
            for codes, form in _noun_phrases(text, run, anywhere):
                found.setdefault(codes, Phrase(codes)).forms[form] += 1
    for number, codes in runs:
        for first in range(len(codes)):
            for end in range(first + 1, min(first + _MOST_WORDS, len(codes)) + 1):
                if phrase := found.get(codes[first:end]):
                    phrase.titles.add(number)
                    phrase.uses += 1
                    sides = zip(("before", "after"), (codes[:first][-1:], codes[end:]), strict=True)
                    phrase.neighbours.update(
                        (side, rest[0]) for side, rest in sides if rest and rest[0] != _OF
                    )
    whole = [each for each in found.values() if len(each.titles) > 1 and each.is_whole]
    whole = [each for each in whole if _is_a_name(each)]
    # "GNNs" would only split the papers of "graph neural networks".
    initials = {"".join(re.findall(r"\b\w", each.written)).upper() for each in whole}
    spelt_out = (each for each in whole if each.written.removesuffix("s") not in initials)
    return sorted(spelt_out, key=lambda each: -len(each.titles))


def _runs(text: str) -> Iterator[list[words.Word]]:
    """The stretches of words between punctuation and function words."""
    run: list[words.Word] = []
    for word in words.located(text):
        if word.code:
            run.append(word)
        elif run and text[word.start : word.end].lower() == "of":
            run.append(word._replace(code=_OF))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _noun_phrases(text: str, run: list[words.Word], anywhere: bool) -> Iterator[tuple[Codes, str]]:
    """The ends of a stretch, where English has its noun, and what comes before each "of"."""
    for end, last in enumerate(run, 1):
        if not words.is_unspaced(text[last.start]):
            is_last = anywhere or end == len(run) or run[end].code == _OF
            is_label = end == 1 and text.startswith(":", last.end)  # as in "Position: …"
            goes_on = text.startswith(_JOINERS, last.end)
            if not is_last or is_label or goes_on or last.code == _OF:
                continue
        for first in range(max(end - _MOST_WORDS, 0), end):
            start = run[first].start
            if run[first].code != _OF and not text.endswith(_JOINERS, 0, start):
                yield tuple(word.code for word in run[first:end]), text[start : last.end]


def _is_a_name(phrase: Phrase) -> bool:
    """Whether a phrase is more than prose. Stock words may begin or end only a known term."""
    written = phrase.written
    if len(phrase.codes) > 1 and is_established(phrase):
        return not _ADJECTIVE.fullmatch(written)
    begins = words.is_topical(phrase.codes[0]) or re.match(r"\w+-", written)
    ends = words.is_topical(phrase.codes[-1]) and not _ADJECTIVE.fullmatch(written)
    return bool(begins and ends and len(written) > 1)


def is_established(phrase: Phrase) -> bool:
    """Whether it is a term of the glossary. A model does not depend on the user's own terms."""
    return glossary_with(()).term_called(phrase.written) is not None


def spelt(phrase: Phrase, prose: str) -> str:
    """A phrase in the case that its words have inside sentences, and with a capital first."""
    written = phrase.written
    terms = map(glossary_with(()).term_called, [written, *re.findall(r"\w+", written)])
    in_glossary = re.findall(r"\w+", " ".join(" ".join(term.english) for term in terms if term))
    in_prose = Counter(re.findall(r"(?<![.?!] )\b\w+", prose))
    # A title in sentence case shows which words are names. One in title case does not.
    is_title_case = not any(word.islower() for word in re.findall(r"\w{4,}", written))

    def in_a_sentence(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        for form in in_glossary:
            if re.fullmatch(f"{form}(e?s)?", word, re.IGNORECASE):
                return str(form) + lower[len(form) :]
        # A name, such as Bayesian, never lacks its capital.
        is_plain = in_prose[lower] or (word.istitle() and is_title_case and not in_prose[word])
        return lower if is_plain else word

    name = re.sub(r"\w+", in_a_sentence, written)
    return name[0].upper() + name[1:] if re.split(r"\W", name)[0].islower() else name
