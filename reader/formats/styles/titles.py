"""A title as styled text, in the sentence case that citation styles ask for."""

import re
from collections import defaultdict

from reader.formats.fields import tex
from reader.formats.files.bibtex_export import entry_of
from reader.markup import Span, Style, plain_text
from reader.records.paper import Record

_WORD = re.compile(r"[^\W_]+|[:?!—]|(?<=\w{3})\.(?= )(?<!\bvs\.)| [-–]+ ")


def in_sentence_case(spans: list[Span], record: Record) -> list[Span]:
    """The words that keep their capitals are those that the paper's BibTeX entry protects."""
    kept, begins = _protected(record), True

    def lowered(word: re.Match[str]) -> str:
        nonlocal begins
        is_first, begins = begins, not word[0][0].isalnum()
        is_name = bool(kept[word[0]]) and kept[word[0]].pop(0)
        is_article = word[0] == "A" and word.string.startswith(" ", word.end())
        is_plain = word[0][1:].islower() or is_article
        return word[0].lower() if is_plain and not (is_first or is_name) else word[0]

    result = []
    for span in spans:
        text = _WORD.sub(lowered, span.text)
        is_as_typed = span.formula or span.style & (Style.CODE | Style.ITALIC | Style.SMALL_CAPS)
        result.append(span if is_as_typed else span._replace(text=text))
    return result


def _protected(record: Record) -> defaultdict[str, list[bool]]:
    """For each word of the title, whether each of its occurrences is in braces."""
    kept = defaultdict(list)
    for piece in tex.split_outside_braces(entry_of(record).fields.get("title", ""), r"[\s/:-]"):
        has_braces = bool(re.search(r"(?<!\\)\{(?!\\)|\{\{", piece))
        for word in re.findall(r"[^\W_]+", plain_text(tex.read_line(piece))):
            kept[word].append(has_braces)
    return kept
