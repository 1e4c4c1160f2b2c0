"""Sentence boundaries in plain text."""

import re

_SHORT_FORMS = "e.g i.e al vs cf Fig Eq Sec resp approx w.r.t s.t a.k.a U.S"
_ABBREVIATIONS = "".join(rf"(?<!\b{re.escape(each)})" for each in _SHORT_FORMS.split())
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
