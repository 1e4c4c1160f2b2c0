"""The names of methods, models and data sets, which a translation must keep."""

import re
from collections.abc import Iterable

from reader.search.grammar import GRAMMAR

# "LoRA", "LLMs", "T5", and "GPT-4o" or "Llama-3" with their numbers. Not "Non-Convex" or "3D".
_BY_SHAPE = re.compile(
    r"""(?<![A-Za-z\d])(?=[A-Za-z\d]{0,40}[A-Z])
        (?:\d*[A-Za-z][a-z\d]*[A-Z][A-Za-z\d]* | [A-Z][a-z]*-?\d[A-Za-z\d]*)
        (?:[-.]\d[A-Za-z\d]*)*(?:\+\+)?""",
    re.VERBOSE,
)
_INTRODUCED = re.compile(
    r"\b(?:propose|introduce|present|call(?:ed| it)?|named|dubbed|termed),? [“\"]?"
    r"([A-Z][a-z]+)(?=[”\"]?(?:[,.:;]| \(| [—–]|—| (?:that|which|to|for)\b))"
)
_BEFORE_COLON = re.compile(r"([A-Z][a-z]+):")
_PLURAL = re.compile(r"(?<=[A-Z])s$")


def introduced(texts: Iterable[str]) -> set[str]:
    """Ordinary words that a paper makes names of: "We propose Mamba, …", or its title "Mamba: …".

    A title that begins "Position:" has none, as its abstract does not go on to use the capital.
    """
    title, *others = [*texts] or [""]
    body = " ".join(others)
    names = set(_INTRODUCED.findall(f"{title} {body}"))
    if (head := _BEFORE_COLON.match(title)) and re.search(rf"[a-z,] {head[1]}\b(?! [A-Z])", body):
        names.add(head[1])
    return names


def names_in(sentence: str, known: Iterable[str]) -> list[str]:
    """The longest first. In a sentence that is all capitals, no word's shape says anything."""
    is_shouted = sentence.isupper() and len(sentence.split()) > 2
    odd = [] if is_shouted else _BY_SHAPE.findall(sentence)
    shaped = [_PLURAL.sub("", it) for it in odd if it.lower() not in GRAMMAR]  # as "NOT" is
    found = dict.fromkeys(
        [*shaped, *(it for it in sorted(known) if pattern_of(it).search(sentence))]
    )
    return sorted(found, key=len, reverse=True)


def pattern_of(name: str) -> re.Pattern[str]:
    """Chinese puts no space around a name, so only Latin letters and digits end one."""
    return re.compile(rf"(?<![A-Za-z\d]){re.escape(name)}s?(?![A-Za-z\d])")
