"""An entry's lines as one clean text."""

import re

from reader.formats.references.line_ends import breaks_address
from reader.pdf import typography
from reader.pdf.engine.bibliography.lines import LINE_END_HYPHEN, Line
from reader.records.paper import CHINESE
from reader.system import limits

_ADDRESS = re.compile(r"http|www\.|10\.\d|doi|arXiv:|abs/")


def text_of(entry: list[Line], hyphens: typography.Hyphens) -> str:
    text = entry[0].text
    for line in entry[1:]:
        if len(text) > limits.REFERENCE_CHARACTERS:
            break
        text = _joined(text, line.text)
    return cleaned(text.replace(LINE_END_HYPHEN, typography.SOFT_HYPHEN), hyphens)


def cleaned(text: str, hyphens: typography.Hyphens) -> str:
    return " ".join(typography.clean(hyphens.mended(typography.with_ligatures(text))).split())


def _joined(text: str, following: str) -> str:
    last_word = text[text.rfind(" ") + 1 :]
    if text.endswith(LINE_END_HYPHEN):
        return (text[:-1] + "-" if _ADDRESS.search(last_word) else text) + following
    if _ADDRESS.search(last_word) and breaks_address(text, following):
        return text + following
    is_dashed = text.endswith(("-", "–", "—", typography.SOFT_HYPHEN)) and len(last_word) > 1
    is_chinese = CHINESE.match(following) and not text[-1].isascii()
    return text + following if is_dashed or is_chinese else f"{text} {following}"
