"""Lists whose entries are told apart by indents, by space or by keys such as "[WLY20]"."""

from collections.abc import Iterator
from itertools import pairwise

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.lines import Line, words_of
from reader.pdf.engine.bibliography.list_style import Style

_BLOCK_PITCH = 3.2  # font sizes from one line to the next, at most
_WIDEST_INDENT = 8  # font sizes
_MOST_PAGES_BETWEEN = 3  # of floats
_FEWEST_WITHOUT_HEADING = 5
_MOST_ODD_ENTRIES = 4  # in a row


def lists_in(lines: list[Line], headings: set[int]) -> list[list[list[Line]]]:
    """Each list of references, as the lines of its entries."""
    blocks = list(_blocks(lines, headings))
    found: list[_List] = []
    for at, (block, has_heading) in enumerate(blocks):
        if found and not has_heading and found[-1].takes(block):
            continue
        if has_heading or (not headings and signs.opens_entry(block[0].text)):
            sample = [each for each, _ in blocks[at : at + 5] if each[0].has_size_of(block[0])]
            opened = _List(Style(sample))
            if (has_heading or _is_list(sample)) and opened.takes(block):
                found.append(opened)
    return [each.entries for each in found]


def _is_list(blocks: list[list[Line]]) -> bool:
    """Whether some blocks that have no heading begin with entries, and go on so."""
    trial = _List(style := Style(blocks))
    if not trial.takes(blocks[0]) or 2 * sum(map(len, trial.entries)) < len(blocks[0]):
        return False
    for block in blocks[1:]:
        trial.takes(block)
    count = sum(map(style.is_entry, trial.entries))
    return count >= max(_FEWEST_WITHOUT_HEADING, 0.8 * len(trial.entries))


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
    def __init__(self, style: Style) -> None:
        self.entries: list[list[Line]] = []
        self._style = style
        self._margins: dict[int, float] = {}  # at which entries have begun
        self._may_be_over = False

    def takes(self, block: list[Line]) -> bool:
        """Add a block's entries, unless it is a float, a footnote or whatever follows the list."""
        if not self.entries:
            entries = self._parted(block)[1]
            self._add(self._sound(entries), len(entries))
            return bool(self.entries)
        style, last = self._style, self.entries[-1][-1]
        if block[0].page - last.page > _MOST_PAGES_BETWEEN or signs.is_caption(block[0].text):
            return False
        if not any(line.has_size_of(style.first) for line in block[:3]):
            self._may_be_over |= block[0].size > style.first.size and len(block[0].text) > 5
            return False
        rest, entries = self._parted(block)
        sound = self._sound(entries)
        is_elsewhere = block[0].is_in_later_column(last)
        if self._may_be_over:
            count = sum(style.is_entry(each) and each[-1].text.endswith(".") for each in sound)
            is_styled = style.hangs if style.indent > 0 else style.is_entry
            if count < 2 or 2 * count < len(entries) or not any(map(is_styled, sound)):
                return False
        is_rest = (
            rest and is_elsewhere and (sound or not signs.is_finished(self.entries[-1], rest[0]))
        )
        if is_rest and (sound or not signs.is_prose(words_of(rest))):
            self.entries[-1] += rest
        elif not sound:
            self._may_be_over |= signs.is_prose(words_of(block))
            return False
        self._add(sound, len(entries))
        return True

    def _add(self, sound: list[list[Line]], count: int) -> None:
        self.entries += sound
        self._may_be_over = count - len(sound) > 2
        if sound:
            self._margins[round(sound[0][0].left)] = sound[0][0].left

    def _sound(self, entries: list[list[Line]]) -> list[list[Line]]:
        """The entries up to where the list ends. A few may lack authors or a date."""
        score = best = end = 0
        for at, entry in enumerate(entries):
            if self._style.is_entry(entry):
                score += 2
            elif self._style.hangs(entry):
                score += 1
            elif end == at == len(entries) - 1 and self._style.is_begun(entry):
                return entries
            else:
                score -= 1
            if score > best:
                best, end = score, at + 1
            elif score < best - _MOST_ODD_ENTRIES:
                break
        return entries[:end]

    def _parted(self, block: list[Line]) -> tuple[list[Line], list[list[Line]]]:
        """The lines that end an earlier entry, and the entries that begin in a block."""
        style = self._style
        if style.indent or style.has_keys:
            starts = style.starts_at(style.margin_of(block) or self._margin_for(block[0]), block)
        else:
            starts = [0] * self._begins_anew(block[0]) + style.starts_by_space(block)
        starts = starts if self.entries or starts[:1] == [0] else [0, *starts]
        entries = [block[start:end] for start, end in pairwise([*starts, len(block)])]
        return block[: starts[0]] if starts else block, entries

    def _begins_anew(self, line: Line) -> bool:
        is_free = not self.entries or signs.is_finished(self.entries[-1], line)
        return is_free and signs.opens_entry(line.text)

    def _margin_for(self, line: Line) -> float:
        """Where entries begin in a column whose lines all start as this one does."""
        indent, slack = self._style.indent, self._style.slack
        for margin in (line.left, line.left - indent):
            if any(abs(margin - known) < slack for known in self._margins.values()):
                return margin
        return line.left if not self.entries or self._begins_anew(line) else line.left - indent
