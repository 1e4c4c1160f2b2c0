"""Whether a pasted text is a file's worth of records, or names papers one by one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reader.formats import input_files
from reader.formats.decoding import detected
from reader.formats.detection import has_known_format
from reader.formats.lists.phrases import LONGEST_TITLE
from reader.formats.mentions import Mention, is_only_ids, mentions_in, remark
from reader.formats.references.pointers import pointers_in, without
from reader.records.paper import Parsed
from reader.system import FormatError, Message, limits

_MARKDOWN = re.compile(r"\]\(http|^#{1,6} \S|^[ |]*:?-+:? *\|", re.MULTILINE)
# A DOI may hold ";2-", as those of old journals end.
_CELL_BORDER = re.compile(r'[,\t"]|;(?!2-)')
_BARE_NUMBER = re.compile(r"[\d.]+")


def read_pasted(text: str) -> Parsed | list[Mention]:
    name = Message("The text")
    if has_known_format(text):
        return input_files.read_text(text, name)
    # A long title may read like a short abstract.
    is_one_line = len(text) <= LONGEST_TITLE and "\n" not in text.strip()
    if is_one_line or is_only_ids(text):
        return mentions_in(text)
    is_markdown, are_references = bool(_MARKDOWN.search(text)), _are_references(text)
    if (is_markdown or not are_references) and (parsed := _as_a_file(text, name)):
        is_list = all(record.second_hand for record in parsed.records)
        if (is_markdown and len(parsed.records) > 1) if is_list else not are_references:
            return parsed
    return mentions_in(text)


def _as_a_file(text: str, name: str) -> Parsed | None:
    """The text as a table, a list or a page of abstracts. None of those is a fault here."""
    with suppress(FormatError):
        return input_files.read_text(text, name)
    return None


def _are_references(text: str) -> bool:
    """References are prose enough to pass for abstracts."""
    kinds = [each.kind for each in mentions_in(text[: limits.QUERY_CHARACTERS])]
    return 2 * kinds.count("reference") > len(kinds)


def ids_in_file(path: Path) -> list[Mention]:
    """The papers of a file that names them only by DOI, arXiv id or link. Any other has none."""
    with suppress(OSError, FormatError):  # the import names the cause
        if path.is_file() and path.stat().st_size <= limits.FIELD_CHARACTERS:
            text = detected(input_files.unpacked_file(path), path.name)[0]
            if has_known_format(text):
                return []
            cells = _CELL_BORDER.sub(" ", text)
            if is_only_ids(cells) or _is_table_of_ids(text):
                found = list(_line_by_line(cells))
                return found if any(each.kind in ("id", "link") for each in found) else []
    return []


def _line_by_line(text: str) -> Iterator[Mention]:
    """Each line's ids, and its other words as a remark. Beside words, a number may be a sum."""
    lines = [(line, list(pointers_in(line))) for line in text.splitlines() if line.strip()]
    is_labelled = re.search(r"(?i)arxiv|\bids?\b|编号", text)
    for number, (line, pointers) in enumerate(lines):
        rest = " ".join(without(line, pointers).split())
        has_words = any(map(str.isalpha, rest))
        for start, end, _ in pointers:
            if is_labelled or not (has_words and _BARE_NUMBER.fullmatch(line[start:end])):
                yield from mentions_in(line[start:end])
        is_header = number == 0 and not pointers and len(rest.split()) == 1 and has_words
        if has_words and not is_header:
            yield remark(rest)
        elif not (pointers or is_header):
            yield from mentions_in(rest)


def _is_table_of_ids(text: str) -> bool:
    """Whether half the lines have an id, and the rest of each is nothing that an import reads."""
    lines = [line for line in text[: limits.QUERY_CHARACTERS].splitlines() if line.strip()]
    with_id = sum(any(each.record for each in pointers_in(line)) for line in lines)
    return 2 * with_id >= len(lines) > 0 and not _as_a_file(text, "")
