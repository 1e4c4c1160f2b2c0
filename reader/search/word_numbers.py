"""Turn texts into the numbers of their `words`, many times faster than word by word."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from reader.search.words import BLANK_PUNCTUATION, words

GAP = 0  # the number of the word "", which ends each text

_GAP_CHUNK = b"\xff"  # is in no UTF-8
_BYTES_AT_ONCE = 2**16  # so that the arrays stay in the processor's cache
_KEY_BYTES = 16
_MASKS = np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8) * np.uint8(255)  # by a chunk's length
_TABLE_BITS = 17
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)  # any large odd numbers


class WordNumbers:
    """Numbers words as it meets them.

    Blanks and punctuation cut a text into chunks, and most are one short word that was met
    before. A hash table of arrays knows those, so only the rest take a step in Python.
    """

    def __init__(self) -> None:
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._odd_chunks: dict[bytes, tuple[int, ...]] = {_GAP_CHUNK: (self.numbers[""],)}
        self._table = np.zeros((2**_TABLE_BITS, 3), np.uint64)  # a chunk's bytes, and its number

    def of_texts(self, texts: Iterable[str]) -> NDArray[np.uint32]:
        found, block, gap = [], bytearray(b" "), b" %b " % _GAP_CHUNK
        for text in texts:
            block += text.encode(errors="surrogatepass") + gap
            if len(block) > _BYTES_AT_ONCE:
                found.append(self._of_block(block))
                del block[1:]
        return np.concatenate([*found, self._of_block(block)])

    def _of_block(self, block: bytearray) -> NDArray[np.uint32]:
        text = bytes(block).translate(BLANK_PUNCTUATION) + b" " * _KEY_BYTES
        is_blank = np.frombuffer(text, np.uint8) == ord(" ")
        edges = (is_blank[1:] != is_blank[:-1]).nonzero()[0] + 1
        starts, ends = edges[::2], edges[1::2]
        windows = np.ndarray(len(block), f"V{_KEY_BYTES}", text, strides=(1,))
        keys = windows[starts].view(np.uint64).reshape(-1, 2)
        keys &= _MASKS.take(ends - starts, axis=0, mode="clip").view(np.uint64)
        places = (keys @ _MIXERS >> 64 - _TABLE_BITS).astype(np.intp)
        known = self._table.take(places, axis=0)
        is_new = (known[:, 0] != keys[:, 0]) | (known[:, 1] != keys[:, 1])

        new = is_new.nonzero()[0]
        bounds = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        theirs = [self._of_chunk(text[start:end]) for start, end in bounds]
        sizes = np.ones(len(starts), np.intp)
        sizes[new] = list(map(len, theirs))
        numbers: NDArray[np.uint32] = known[:, 2].astype(np.uint32).repeat(sizes)
        numbers[is_new.repeat(sizes)] = list(chain.from_iterable(theirs))

        kept = new[(sizes[new] == 1) & (ends[new] - starts[new] < _KEY_BYTES)]
        self._table[places[kept]] = np.column_stack([keys[kept], numbers[sizes.cumsum()[kept] - 1]])
        return numbers

    def _of_chunk(self, chunk: bytes) -> tuple[int, ...]:
        if chunk.isalpha() and chunk[-2:].islower():  # so neither "GPT2" nor "GPs"
            return (self.numbers[chunk.decode().lower()],)
        if chunk not in self._odd_chunks:
            its_words = words(chunk.decode(errors="surrogatepass"))
            self._odd_chunks[chunk] = tuple(map(self.numbers.__getitem__, its_words))
        return self._odd_chunks[chunk]
