"""Typeset formulas without keeping the window waiting."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import cache

from PySide6.QtCore import QObject, Signal

from reader.gui.core import delayed
from reader.gui.richtext.piece import Piece

_REMEMBERED = 2_000
_SLICE_SECONDS = 0.008
_POLL_MS = 25
_GIVE_WAY_SECONDS = 0.3


class Typesetter(QObject):
    """Loads ziamath on a thread, and then works in short slices between the window's events."""

    progressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._pieces: OrderedDict[str, list[Piece]] = OrderedDict()
        self._queue: OrderedDict[str, None] = OrderedDict()
        self._draw: Callable[[str], list[Piece]] | None = None
        self._resumes_at = 0.0
        self._loader = threading.Thread(target=self._load, name="typesetter")
        self._timer = delayed(self, self._continue)

    def start_loading(self) -> None:
        if self._loader.ident is None:
            self._loader.start()

    def give_way(self) -> None:
        """Rest for a moment, as the search for a typed key needs the interpreter."""
        self._resumes_at = time.perf_counter() + _GIVE_WAY_SECONDS

    def pieces(self, formula: str) -> list[Piece] | None:
        """A formula's pieces: empty if it cannot be typeset, and None if it has yet to be."""
        if formula in self._pieces:
            self._pieces.move_to_end(formula)
        return self._pieces.get(formula)

    def request(self, formulas: Iterable[str], *, urgent: bool) -> None:
        """Queue formulas. Urgent ones go first, and get a slice of time at once."""
        missing = [formula for formula in formulas if self.pieces(formula) is None]
        if not missing:
            return
        self.start_loading()
        for formula in reversed(missing) if urgent else missing:
            self._queue[formula] = None
            if urgent:
                self._queue.move_to_end(formula, last=False)
        while len(self._queue) > _REMEMBERED:
            self._queue.popitem()
        if urgent:
            self._work()
        self._timer.start(0)

    def _load(self) -> None:
        try:
            from reader.gui.richtext.drawing import draw

            draw(r"\tilde{O}(\sqrt{n^2})")  # reads the font's tables
        except Exception:
            logging.getLogger(__name__).exception("Formulas will be shown as text")
            self._draw = lambda _formula: []
        else:
            self._draw = draw

    def _work(self) -> bool:
        """Typeset for one slice of time. False if it has to wait."""
        if not self._draw or time.perf_counter() < self._resumes_at:
            return False
        deadline = time.perf_counter() + _SLICE_SECONDS
        while self._queue and time.perf_counter() < deadline:
            formula, _ = self._queue.popitem(last=False)
            self._pieces[formula] = self._draw(formula)
            if len(self._pieces) > _REMEMBERED:
                self._pieces.popitem(last=False)
        return True

    def _continue(self) -> None:
        worked = self._work()
        if self._queue:
            self._timer.start(0 if worked else _POLL_MS)
        self.progressed.emit()


@cache
def typesetter() -> Typesetter:
    """The one typesetter that all views share, since ziamath's state is global."""
    return Typesetter()
