"""Convert between offsets into the plain text and positions in a Qt document."""

import re
from bisect import bisect_right

_ASTRAL = re.compile("([\U00010000-\U0010ffff])")


class Offsets:
    """Pairs the pieces of both texts. In a piece whose lengths differ, a place snaps to an end."""

    def __init__(self) -> None:
        self._plain = [0]
        self._document = [0]
        self._asides: dict[int, int] = {}  # the position before each, by its offset

    def add_text(self, text: str) -> None:
        """Add a piece that is the same in both texts, allowing for Qt's counting in UTF-16."""
        for index, part in enumerate([text] if text.isascii() else _ASTRAL.split(text)):
            self.add(len(part), 2 if index % 2 else len(part))

    def add(self, plain_length: int, document_length: int) -> None:
        self._plain.append(self._plain[-1] + plain_length)
        self._document.append(self._document[-1] + document_length)

    def add_aside(self, document_length: int) -> None:
        self._asides[self._plain[-1]] = self._document[-1]
        self.add(0, document_length)

    def position(self, offset: int, *, round_up: bool = False) -> int:
        """An end comes before an aside at its offset, and a start after it."""
        if round_up and offset in self._asides:
            return self._asides[offset]
        return _convert(offset, self._plain, self._document, round_up)

    def offset(self, position: int, *, round_up: bool = False) -> int:
        return _convert(position, self._document, self._plain, round_up)


def _convert(place: int, ours: list[int], theirs: list[int], round_up: bool) -> int:
    if place >= ours[-1]:
        return theirs[-1]
    place = max(0, place)
    index = bisect_right(ours, place) - 1
    inside = place - ours[index]
    if ours[index + 1] - ours[index] == theirs[index + 1] - theirs[index]:
        return theirs[index] + inside
    return theirs[index + 1] if inside and round_up else theirs[index]
