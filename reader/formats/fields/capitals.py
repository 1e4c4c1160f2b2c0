"""Which words of a title keep their capitals when a style puts it into sentence case.

The answer rests on the paper alone and on two lists, so every library gives the same.
"""

import re
from functools import cache
from typing import NamedTuple

from reader.system.paths import DATA

_WORD = re.compile(r"(?<![\\\w\u0300-\u036f])(?:[^\W_]|[\u0300-\u036f])+")
_PART = re.compile(r"(?:[^:?!.—]|(?<=\w)[:.](?=\w)|(?<=\b[A-Z])\.|(?<=\bvs)\.)+")
_MINOR = frozenset(
    """a an the and or nor but of in on at to by as for from with via vs versus into onto over under
    without within through between beyond across against about after before among during towards
    toward when where while which what that this than then is are be can not its it their your you
    we do does if up out off per using all how why de la le von van der""".split()  # noqa: SIM905
)
# How words of the language end, and names seldom do.
_DERIVED = re.compile(
    r"(?:ing|ed|[ts]ions?|ments?|ness|it(?:y|ies)|ics?|al|ive|ous|[ai]ble|less|ly|[ae]nces?|[ae]nt"
    r"|i[sz]e[rs]*|ism|o(?:gy|my|py|sis)|ar|ory|wise|a[st]es?|omes?|ors?|oids?|cytes?|itis|ia)\Z"
)
_GENERIC = re.compile(r"(?:ing|ed|[ts]ions?|ments?|ness|ity|ics?|s)\Z")
_LONGEST_NAME = 3  # words before a colon
_LONGEST_TITLE = 1000  # characters that are looked at, as each word is weighed against the rest


class _Lists(NamedTuple):
    names: frozenset[str]
    phrases: dict[str, list[list[str]]]  # by their first word, in lower case
    ordinary: frozenset[str]


@cache
def _lists() -> _Lists:
    names, ordinary = (
        re.sub(r"(?m)^#.*", "", (DATA / file).read_text("utf-8")).split()
        for file in ("proper_names.txt", "ordinary_words.txt")
    )
    phrases: dict[str, list[list[str]]] = {}
    for words in (name.split("+") for name in names if "+" in name):
        phrases.setdefault(words[0].lower(), []).append(words)
    return _Lists(frozenset(map(str.lower, names)), phrases, _MINOR.union(ordinary))


def protected(title: str, abstract: str = "") -> list[tuple[int, int]]:
    """Where each word that must keep its capitals begins and ends."""
    found: set[tuple[int, int]] = set()
    title = title[:_LONGEST_TITLE]
    is_shouted = title.isupper() and title.count(" ") > 2 and title.isascii()
    for part in _PART.finditer(title):
        words = list(_WORD.finditer(title, *part.span()))
        if is_shouted:
            found.update(word.span() for word in words if _stays_in_capitals(word[0], abstract))
        elif words:
            is_heading = not part.start() and title.startswith(":", part.end())
            found.update(word.span() for word in _kept(title, words, abstract, is_heading))
            if _opens_unseen(title, words[0]):
                found.add(words[0].span())
    return sorted(found)


def _opens_unseen(title: str, word: re.Match[str]) -> bool:
    """Whether a word begins a sentence where bibtex does not look, as after a quotation mark."""
    if not (word.start() and word[0][0].isupper()):
        return False
    return bool(re.search(r"(?:^|[?!] |: (?=\S))[^\w$\\{}]*\Z", title[: word.start()]))


def _stays_in_capitals(word: str, abstract: str) -> bool:
    """For a title that is all capitals, and so does not show its acronyms."""
    lower = word.lower()
    if lower in _lists().ordinary or word.isdigit():
        return False
    if lower in _lists().names or not word.isalpha():
        return True
    return word in abstract if abstract else len(word) < 4 or _is_unknown(lower)


def _kept(
    title: str, words: list[re.Match[str]], abstract: str, is_heading: bool
) -> list[re.Match[str]]:
    names, phrases, ordinary = _lists()
    lowered = [word[0].lower() for word in words]
    kept, doubtful = [], []
    in_lower_case = 0
    for at, (word, lower) in enumerate(zip(words, lowered, strict=True)):
        text = word[0]
        if lower in phrases:
            kept += _in_phrases(phrases[lower], words[at:], lowered[at:])
        if text == lower:
            in_lower_case += text not in _MINOR and title[word.start() - 1] == " " and len(text) > 2
        elif text[1:] != lower[1:] or (len(text) == 1 and text != "A") or lower in names:
            kept.append(word)
        elif text == "A":
            kept += [word] * _is_letter(title, word, at)
        elif lower not in ordinary and (re.search(r"\d", text) or _is_name(title, word, abstract)):
            kept.append(word)
        elif at:
            doubtful.append(word)
    # In sentence case, the author has said which words are names.
    common = sum(word[0].lower() in ordinary for word in doubtful)
    if in_lower_case > 2 * common and 2 * in_lower_case >= len(doubtful):
        kept += (word for word in doubtful if title[word.start() - 1] not in "\"“‘'`")
    if is_heading and _names_a_method(title, words, abstract):
        kept += (word for word, lower in zip(words, lowered, strict=True) if word[0] != lower)
    return kept


def _in_phrases(
    phrases: list[list[str]], words: list[re.Match[str]], lowered: list[str]
) -> list[re.Match[str]]:
    return [
        word
        for phrase in phrases
        if [each.lower() for each in phrase] == lowered[: len(phrase)]
        for word, listed in zip(words, phrase, strict=False)
        if listed.istitle() and not word[0].islower()
    ]


def _is_letter(title: str, word: re.Match[str], position: int) -> bool:
    """Whether an "A" is that of "A* search" or "vitamin A", and not the article."""
    before, after = title[: word.start()], title[word.end() :]
    if not re.match(r" [^(]", after):
        return not (before.endswith("-") and after.startswith("-"))
    labelled = r"(?i)\b(?:vitamin|type|plan|part|class|group|hepatitis|influenza|series|q ?&) ?\Z"
    return bool(position and (re.search(labelled, before) or before[-1] in "-/&"))


def _is_name(title: str, word: re.Match[str], abstract: str) -> bool:
    """For a word that is on neither list: the abstract's usage decides, or else a dictionary."""
    text, lower = word[0], word[0].lower()
    if len(lower) > 4 and lower.removesuffix("s") in _lists().names:
        return True
    stem = lower.removesuffix("s")
    if any(_places(each, abstract) for each in (stem, f"{stem}s")):
        return False
    if title.startswith(("'s ", "’s "), word.end()) and word.start():
        return not lower.endswith(("er", "or", "man", "men", "ren", "ist", "ent", "one"))
    if not abstract:
        return _is_unknown(lower)
    return any(_stands_out(abstract, at, at + len(text)) for at in _places(text, abstract))


def _places(word: str, text: str) -> list[int]:
    """Where a whole word stands. Compiling a pattern for each would take most of an export."""
    places, at = [], -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].isalnum() or text[at + len(word) :][:1].isalnum()):
            places.append(at)
    return places


def _stands_out(abstract: str, start: int, end: int) -> bool:
    """Whether a capital is not just that of a sentence, or of the words behind an acronym."""
    before = re.search(r"(?:[^\W_]+[-– ]){0,5}\Z", abstract[max(start - 80, 0) : start])
    after = re.match(r"(?:[-– ][^\W_]+){0,5}(?: \()?", abstract[end : end + 80])
    assert before and after  # both patterns match an empty text
    left, right = re.findall(r"\w+", before[0])[::-1], re.findall(r"\w+", after[0])
    if not left and not abstract.endswith((", ", "{", "*"), 0, start):
        return False
    neighbours = [side[0].lower() for side in (left, right) if side and side[0].istitle()]
    return not any(word in _lists().ordinary and word not in _MINOR for word in neighbours)


def _is_unknown(lower: str) -> bool:
    from reader.formats.references.line_ends import english

    is_latin = lower[0] < "\u0250"
    is_word = lower in english() or lower.removesuffix("s") in _lists().ordinary
    return is_latin and not is_word and not _DERIVED.search(lower)


def _names_a_method(title: str, words: list[re.Match[str]], abstract: str) -> bool:
    """Whether what stands before a title's colon is a name, as in "Self-Refine: ..."."""
    heading = title[words[0].start() : words[-1].end()]
    if heading.count(" ") >= _LONGEST_NAME or heading[1:] == heading[1:].lower():
        return False
    if heading in abstract:  # but several words before their acronym only describe it
        following = abstract.partition(heading)[2]
        return " " not in heading or not re.match(r"\W{1,4}[A-Z]{2}", following)
    is_generic = _GENERIC.search(heading) and words[-1][0].lower() in _lists().ordinary
    return " " not in heading and not is_generic and heading.lower() not in abstract.lower()
