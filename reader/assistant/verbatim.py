"""What a model is never given, as it could spoil it: formulas, addresses and code.

Each goes as a placeholder, such as {1}, and a translation is kept with its placeholders too.
"""

import re
from collections.abc import Iterator, Sequence

from reader.markup import Span, Style

PLACEHOLDER = re.compile(r"\{(\d{1,4})\}")
_EDGE = r"[^\s\u3000-\u9fff\uff00-\uffef]"  # what a word of a formula or an address is made of
_SYMBOL = (
    "[=<>^_|~±×÷√∂∇∞\u0370-\u03ff\u2070-\u209f\u2100-\u214f\u2200-\u22ff\U0001d400-\U0001d7ff]"
)
_SIGN = rf"(?:{_SYMBOL}|(?<![a-z]{{2}})[←→↔⇒⇔↦])"  # but "Chinese→English" is prose
_OPERAND = rf"(?:{_EDGE}{{0,60}}?{_SIGN}{_EDGE}{{0,200}}|[^\W\u3000-\u9fff]\({_EDGE}{{1,60}})"
_SHORT = r"(?:[^\W\daAI\u3000-\u9fff]|[\d.]{1,12}|[-+*/])[,)]?(?![^\s.;:])"
# What plain text has that is no prose: a PDF's formulas, bare addresses, and our own notation.
_VERBATIM = re.compile(
    rf"""(?<!{_EDGE})(?:\(?(?:https?://|www\.|10\.\d{{4,9}}/){_EDGE}+
        | \(?[\w.+-]{{1,64}}(?:@|\.(?:com|org|net|io|ai|edu|co)/){_EDGE}+
        | (?:{_SHORT}[ ]){{0,3}}{_OPERAND}(?:[ ](?:{_OPERAND}|{_SHORT}))*)
    | \{{\d+\}}""",
    re.VERBOSE,
)
_WORD_AT_END = re.compile(r"(?<=.)-[A-Za-z][a-z]{3,}$")


def parted(spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """The spans, each with whether it must stay as it is."""
    for span in spans:
        is_address = span.link and " " not in span.text and "." in span.text
        if (
            span.formula
            or is_address
            or span.style & (Style.CODE | Style.SUPERSCRIPT | Style.SUBSCRIPT)
        ):
            yield span, True
            continue
        at = 0
        for found in _VERBATIM.finditer(span.text):
            start, end = _without_punctuation(found)
            yield Span(span.text[at:start]), False
            yield Span(span.text[start:end]), True
            at = end
        yield Span(span.text[at:]), False


def _without_punctuation(found: re.Match[str]) -> tuple[int, int]:
    """A match, less the sentence's stops and a bracket that has no partner in it."""
    text = found[0].rstrip(".,;:?") or found[0]
    if not any(sign in text for sign in "/@_"):  # "ε-greedy" has a word to translate
        text = _WORD_AT_END.sub("", text)
    surplus = text.count("(") - text.count(")")
    opens = surplus > 0 and text.startswith("(") and len(text) > 1
    closes = surplus < 0 and text.endswith(")") and len(text) > 1
    return found.start() + opens, found.start() + len(text) - closes
