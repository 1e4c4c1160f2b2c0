"""What an earlier wording had that a later one lacks, and putting that back."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from reader.records.wordings import Splice

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:['’-]\w+)*")
_TOKEN = re.compile(rf"(?:{_WORD.pattern}|\S)[ \t]*|\s")
_MOST_COMPARED = 1_000_000  # pairs of words. A larger change is taken as one replacement
_LEAST_KEPT = 4  # words
_CONTEXTS = (200, 40, 12)  # characters around a lost passage by which its place is found


def count_words(text: str) -> int:
    """Each Chinese character counts as one."""
    return len(_WORD.findall(text))


def _lost(old: list[str], new: list[str], least_kept: int) -> Iterator[tuple[int, int, str]]:
    """Where each changed stretch of `old` starts and ends, in characters, and what replaced it.

    Inside, fewer than `least_kept` equal parts in a row are taken for chance, as "of the" is.
    """
    starts, done, done_new = [0, *accumulate(map(len, old))], 0, 0
    matcher = SequenceMatcher(None, list(map(str.rstrip, old)), list(map(str.rstrip, new)))
    for first, first_new, size in matcher.get_matching_blocks():
        is_at_edge = first + first_new == 0 or first + size == len(old)
        kept = sum(bool(part.strip()) for part in old[first : first + size])
        if is_at_edge or kept >= least_kept:
            yield starts[done], starts[first], "".join(new[done_new:first_new])
            done, done_new = first + size, first_new + size


def largest_loss(old: str, new: str) -> tuple[int, int]:
    """The start and end of the longest stretch of `old` that `new` lacks."""
    head, tail, _ = Splice.of(old, new)
    # From a line's start to a line's end, as two paragraphs may begin with the same letters.
    head = old.rfind("\n", 0, head) + 1
    tail = len(old[len(old) - tail :].partition("\n")[2])
    old_lines, new_lines = (
        text[head : len(text) - tail].splitlines(keepends=True) for text in (old, new)
    )
    losses = [(0, 0)]
    for start, end, replacement in _lost(old_lines, new_lines, 1):
        start, end = head + start, head + end
        ours, theirs = _TOKEN.findall(old[start:end]), _TOKEN.findall(replacement)
        if len(ours) * len(theirs) <= _MOST_COMPARED:
            within = _lost(ours, theirs, _LEAST_KEPT)
            losses += [(start + first, start + last) for first, last, _ in within]
        else:
            same_start, same_end, _ = Splice.of(old[start:end], replacement)
            losses.append((start + same_start, end - same_end))
    return max(losses, key=lambda loss: len(old[slice(*loss)].strip()))


def place_for(old: str, loss: tuple[int, int], present: str) -> int | None:
    """Where in the present text a lost stretch belongs, if the words around it are still there."""
    start, end = loss
    for length in _CONTEXTS:
        before, after = old[max(start - length, 0) : start], old[end : end + length]
        if after.strip() and present.count(after) == 1:
            return present.index(after)
        if before.strip() and present.count(before) == 1:
            return present.index(before) + len(before)
    return None
