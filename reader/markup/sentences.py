"""Sentence boundaries in plain text."""

import re

_ABBREVIATIONS = "".join(
    rf"(?<!\b{each})"
    for each in [
        r"e\.g",
        r"i\.e",
        r"al",
        r"vs",
        r"cf",
        r"Fig",
        r"Eq",
        r"Sec",
        r"resp",
        r"approx",
        r"w\.r\.t",
        r"s\.t",
        r"a\.k\.a",
        r"U\.S",
    ]
)
_END = re.compile(rf"{_ABBREVIATIONS}[.!?][”’\")]?(?= [^a-z])|[。！？]|\n")


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends."""
    spans = []
    start = 0
    for end in (*(match.end() for match in _END.finditer(text)), len(text)):
        if sentence := text[start:end].strip():
            start = text.index(sentence, start)
            spans.append((start, start + len(sentence)))
        start = end
    return spans
