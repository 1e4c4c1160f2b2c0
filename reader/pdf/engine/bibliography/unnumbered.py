"""Lists whose entries are told apart by indents, by space or by keys such as "[WLY20]"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.lines import Line

_KEY = re.compile(r"\[[A-Z][^\[\]]{0,12}\d\d[a-z]?\]")
_BLOCK_PITCH = 3.2  # font sizes from one line to the next, at most
_WIDEST_INDENT = 8  # font sizes
_ALIGNED = 0.3  # font sizes
_MOST_PAGES_BETWEEN = 3  # of floats
_FEWEST_WITHOUT_HEADING = 5
_SAMPLE = 60  # lines from which a list's style is taken


def lists_in(lines: list[Line], headings: set[int]) -> Iterator[list[list[Line]]]:
    """Each list of references, as the lines of its entries."""
    blocks = list(_blocks(lines, headings))
    current: _List | None = None
    for at, (block, has_heading) in enumerate(blocks):
        if current and not has_heading and current.takes(block):
            continue
        if has_heading or (not headings and len(block) > _FEWEST_WITHOUT_HEADING):
            following = [each for each, _ in blocks[at : at + 4] if each[0].has_size_of(block[0])]
            opened = _List(following)
            if opened.opens_with(block, has_heading):
                if current:
                    yield current.entries
                current = opened
    if current:
        yield current.entries


def _blocks(lines: list[Line], headings: set[int]) -> Iterator[tuple[list[Line], bool]]:
    """The stretches of lines in one column and size, and whether a heading comes before each."""
    block: list[Line] = []
    has_heading = False
    for at, line in enumerate(lines):
        if block and (at in headings or not _goes_on(block, line)):
            yield block, has_heading
            block, has_heading = [], False
        if at in headings:
            has_heading = True
        else:
            block.append(line)
    if block:
        yield block, has_heading


def _goes_on(block: list[Line], line: Line) -> bool:
    last = block[-1]
    if not last.is_above(line, _BLOCK_PITCH) or signs.is_caption(line.text):
        return False
    if abs(line.left - last.left) > _WIDEST_INDENT * last.size:
        return False
    # An address or a formula within an entry may have another size.
    return line.has_size_of(block[0]) or line.has_size_of(last) or last.is_above(line, 1.4)


class _List:
    def __init__(self, sample: list[list[Line]]) -> None:
        self.entries: list[list[Line]] = []
        self._first = sample[0][0]
        self._slack = _ALIGNED * self._first.size
        self._margins: list[float] = []  # where entries have begun
        self._is_interrupted = False
        pairs = [pair for block in sample for pair in pairwise(block)][:_SAMPLE]
        self._has_keys = bool(_KEY.match(self._first.text))
        self._indent = self._indent_in(pairs)
        drops = sorted(above.base - below.base for above, below in pairs)
        self._pitch = drops[len(drops) // 5] if drops else 1.2 * self._first.size
        self._is_spaced = 8 * sum(drop > self._pitch + self._slack / 2 for drop in drops) > len(
            drops
        )

    def _indent_in(self, pairs: list[tuple[Line, Line]]) -> float:
        """How far an entry's later lines stand right of its first, which may be less than 0."""
        shifts = [(below.left - above.left, above) for above, below in pairs]
        shifts = [each for each in shifts if abs(each[0]) > self._slack]
        if not shifts or 8 * len(shifts) < min(len(pairs), 24):
            return 0
        width = Counter(round(abs(shift)) for shift, _ in shifts).most_common(1)[0][0]
        # An entry's first line is the one that follows a full stop.
        votes = sum(
            (1 if above.text.endswith(".") else -1) * (1 if shift < 0 else -1)
            for shift, above in shifts
        )
        return width if votes >= 0 or shifts[0][0] > 0 else -width

    def opens_with(self, block: list[Line], has_heading: bool) -> bool:
        _, entries = self._parted(block)
        sound = self._sound(entries)
        if not has_heading:
            count = sum(map(signs.is_entry, sound))
            if count < max(_FEWEST_WITHOUT_HEADING, 0.8 * len(entries)):
                return False
        elif not sound and len(entries) == 1 and signs.opens_entry(block[0].text):
            sound = entries  # the column ends within the first entry
        self._add(sound, len(entries))
        return bool(sound)

    def takes(self, block: list[Line]) -> bool:
        """Add a block's entries, unless it is a float, a footnote or whatever follows the list."""
        last = self.entries[-1][-1]
        if block[0].page - last.page > _MOST_PAGES_BETWEEN:
            return False
        is_alike = any(line.has_size_of(self._first) for line in block[:3])
        if not is_alike or signs.is_caption(block[0].text):
            return False
        rest, entries = self._parted(block)
        sound = self._sound(entries)
        is_elsewhere = block[0].page > last.page or block[0].base > last.base
        if self._is_interrupted and not (
            is_elsewhere and len(sound) > 1 and len(sound) == len(entries)
        ):
            return False
        if not sound and len(entries) == 1 and self._is_begun(entries[0]):
            sound = entries
        is_rest = rest and is_elsewhere and (sound or self._is_open())
        if is_rest and not signs.is_prose(" ".join(line.text for line in rest)):
            self.entries[-1] += rest
        elif not sound:
            self._is_interrupted |= signs.is_prose(" ".join(line.text for line in block))
            return False
        self._add(sound, len(entries))
        return True

    def _is_begun(self, entry: list[Line]) -> bool:
        """Whether some lines are the start of an entry that the column's end cuts off."""
        is_full = entry[-1].right - entry[0].left > 0.9 * (self._first.right - self._first.left)
        return is_full and signs.opens_entry(entry[0].text) and "," in entry[0].text

    def _is_open(self) -> bool:
        entry = self.entries[-1]
        return not (entry[-1].text.endswith(".") and signs.is_entry(entry))

    def _add(self, sound: list[list[Line]], count: int) -> None:
        self.entries += sound
        self._is_interrupted = count - len(sound) > 2
        if sound:
            self._margins = [*self._margins[-5:], sound[0][0].left]

    def _sound(self, entries: list[list[Line]]) -> list[list[Line]]:
        """The entries up to where the list ends. A few may lack authors or a date."""
        score = best = end = 0
        for at, entry in enumerate(entries):
            is_last = at == len(entries) - 1
            if signs.is_entry(entry) and (is_last or self._is_whole(entry, entries[at + 1][0])):
                score += 2
            elif (is_last and at and end == at and self._is_begun(entry)) or (
                self._indent > 0 and len(entry) > 1 and _hangs(entry)
            ):
                score += 1
            else:
                score -= 1
            if score > best:
                best, end = score, at + 1
            elif score < best - 4:
                break
        return entries[:end]

    def _is_whole(self, entry: list[Line], following: Line) -> bool:
        """Whether some lines are more than a line of a paragraph that happens to cite."""
        last = entry[-1]
        return len(entry) > 1 or last.text.endswith(".") or last.right < following.right - last.size

    def _parted(self, block: list[Line]) -> tuple[list[Line], list[list[Line]]]:
        """The lines that end an earlier entry, and the entries that begin in a block."""
        starts = self._starts(block)
        entries = [block[start:end] for start, end in pairwise([*starts, len(block)])]
        return block[: starts[0]] if starts else block, entries

    def _starts(self, block: list[Line]) -> list[int]:
        if self._indent or self._has_keys:
            margin = self._margin_of(block)
            starts = [
                at
                for at, line in enumerate(block)
                if abs(line.left - margin) < max(self._slack, abs(self._indent) / 2)
                or (self._has_keys and _KEY.match(line.text))
                or (at and not block[at - 1].is_above(line, 1.6 * self._pitch / line.size))
            ]
            return starts if self.entries or starts[:1] == [0] else [0, *starts]
        right = max(line.right for line in block)
        starts = [0] if not self.entries or self._begins_anew(block[0]) else []
        for at, (above, line) in enumerate(pairwise(block), 1):
            is_apart = above.base - line.base > self._pitch + self._slack / 2
            is_closed = above.text.endswith(".") and signs.opens_entry(line.text)
            is_short = above.right < right - 2 * above.size
            if is_apart or (
                not self._is_spaced
                and is_closed
                and (is_short or signs.is_dated(above.text[-12:]))
                and signs.is_entry(block[max(starts[-1] if starts else 0, at - 12) : at])
            ):
                starts.append(at)
        return starts

    def _begins_anew(self, line: Line) -> bool:
        return not self._is_open() and signs.opens_entry(line.text)

    def _margin_of(self, block: list[Line]) -> float:
        """Where a block's entries begin."""
        width = abs(self._indent)
        for above, below in pairwise(block):
            if width and abs(abs(above.left - below.left) - width) < self._slack:
                return (min if self._indent > 0 else max)(above.left, below.left)
        left = block[0].left
        if not self.entries or any(abs(left - each) < self._slack for each in self._margins):
            return left
        is_indented = any(abs(left - self._indent - each) < self._slack for each in self._margins)
        return left - self._indent if is_indented or not self._begins_anew(block[0]) else left


def _hangs(entry: list[Line]) -> bool:
    """Whether some lines are set as an entry is, whatever they say."""
    first, second = entry[:2]
    is_full = first.right > second.right - first.size and len(first.text) > 30
    text = " ".join(line.text for line in entry)
    return (
        is_full and second.left > first.left and signs.is_dated(text) and not signs.is_prose(text)
    )
