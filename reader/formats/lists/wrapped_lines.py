"""Undoing the line ends that an editor or a mail program put into running text."""

import re
from itertools import pairwise

from reader.formats.files.abstract_pages import unwrapped
from reader.formats.lists.phrases import is_capitalised, is_name

MID_SENTENCE = re.compile(r"[a-z]+[ ,.]")
_BROKEN_SENTENCE = re.compile(rf"^(.{{35,200}}[a-z,])\n[ \t>]*(?={MID_SENTENCE.pattern})", re.M)
_HARD_BREAK = re.compile(r"(?:  |\\|<br ?/?>)$")
_FIELD = re.compile(
    r"\*\*[^*]{1,40}(?:\*\*:|:\*\*)|(?:Title|Author|Abstract|Comment|Keyword|Venue|URL|Link)s?: "
)
_RAGGEDNESS = 0.2  # of the width


def wrap_width(text: str) -> int:
    """The width at which a text was wrapped, or 0 if it was not."""
    widths = sorted(len(found[1]) for found in _BROKEN_SENTENCE.finditer(text))
    return widths[len(widths) * 3 // 4] if widths else 0


def without_wrapping(paragraph: str, width: int, *, is_item: bool) -> str:
    if not width:
        return paragraph
    lines = [line.lstrip() for line in paragraph.split("\n")]
    joined = [lines[:1]]
    for line, following in pairwise(lines):
        # It was wrapped only if the next word would not have fitted on it.
        is_full = len(line) + len(following.partition(" ")[0]) > width * (1 - _RAGGEDNESS)
        is_full &= len(line) < width * (1 + _RAGGEDNESS) and not _HARD_BREAK.search(line[-7:])
        is_title = is_item and len(joined) == len(joined[0]) == 1
        if is_full and following and _goes_on(joined[-1][0], following, is_title):
            joined[-1].append(following)
        else:
            joined.append([following])
    return "\n".join(map(unwrapped, joined))


def _goes_on(first: str, following: str, is_title: bool) -> bool:
    """Whether a full line is continued by the next. A title or names may fill one by chance."""
    if _FIELD.match(following) or following.startswith(("[", "![", "<")):
        return False
    if _FIELD.match(first) or MID_SENTENCE.match(following):
        return True
    if is_capitalised(first):
        return first.count(",") > 1 and all(map(is_name, re.split(r", ?|\band ", following)))
    return not (is_title or first.startswith(("**", "[")))
