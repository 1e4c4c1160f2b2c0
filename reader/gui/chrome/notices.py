"""Messages in a bar under the panes. They cover nothing, and never take the keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QPushButton

from reader.gui.core import delayed, localised, tr
from reader.gui.look import IconButton, Theme, as_caption, button, discard, label, popup_menu, row
from reader.gui.screen_reader import announce
from reader.system import ReaderError

Offer = tuple[str, Callable[[], object]]  # a caption, and what a click does

_SHOWN_MS = 8000
_LINGER_MS = 20_000
_MOST_LINES = 4
_MOST_LINKS = 4  # with more offers, the last link lists the rest
_TALLEST = 150  # pixels


class Notices(QFrame):
    """A notice hides itself, but a failure or an offer stays until closed, or until `linger`."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers: list[QPushButton] = []
        self._offer_row = row(spacing=2)
        close = IconButton(theme, "close", tr("Close"), text=False)
        close.clicked.connect(self.hide)
        self.text.setMaximumHeight(_TALLEST)
        layout = row(8, self.text, self._offer_row, close, margins=(8, 4))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self._keeps_notice: object = None  # Details, after which the other offers are still wanted
        self._timer = delayed(self, self._leave)
        self.hide()

    def tell(self, text: str, *offers: Offer, bad: bool = False) -> None:
        self.text.setText(text)
        announce(self.window(), text)
        self._show_offers(offers)
        self.setProperty("failure", bad)
        self.style().polish(self)
        self._timer.stop()
        if not (bad or offers):
            self._timer.start(_SHOWN_MS)
        self.show()

    def tell_lines(
        self, lines: list[str], *offers: Offer, details: Sequence[str] = (), bad: bool = False
    ) -> None:
        """Show the first few lines, with a Details button if there are more."""
        from reader.gui.dialogs.prompts import show_lines

        if details or len(lines) > _MOST_LINES:
            everything = [*lines, *details]
            more = (tr("Details"), lambda: show_lines(self.window(), tr("Details"), everything))
            offers = (*offers, more)
            self._keeps_notice = more[1]
        self.tell("\n".join(lines[:_MOST_LINES]), *offers, bad=bad)

    def withdraw(self, text: str) -> None:
        """Hide the notice if it still begins with this text, which no longer holds."""
        if text and self.text.text().startswith(text):
            self.hide()

    def linger(self) -> None:
        """Hide the notice after a while. Use it where its offers are also in the menus."""
        self._timer.start(_LINGER_MS)

    def _leave(self) -> None:
        if self.underMouse():
            self._timer.start()
        else:
            self.hide()

    def report(self, error: ReaderError) -> None:
        self.tell(localised(error.message), bad=True)

    def _show_offers(self, offers: Sequence[Offer]) -> None:
        for old in self.offers:
            self._offer_row.removeWidget(old)
            discard(old)
        shown = offers if len(offers) <= _MOST_LINKS else offers[: _MOST_LINKS - 1]
        self.offers = [button(caption, partial(self._take, act), "link") for caption, act in shown]
        if rest := offers[len(shown) :]:
            self.offers.append(button(tr("More…"), partial(self._list_offers, rest), "link"))
        for number, offer in enumerate(self.offers):
            self._offer_row.insertWidget(number, offer)
            offer.show()

    def _list_offers(self, offers: Sequence[Offer]) -> None:
        menu, more = popup_menu(self), self.offers[-1]
        for caption, act in offers:
            menu.addAction(as_caption(caption), partial(self._take, act))
        menu.popup(more.mapToGlobal(QPoint(0, -menu.sizeHint().height())))
        self._timer.stop()

    def _take(self, act: Callable[[], object]) -> None:
        if act is not self._keeps_notice:
            self.hide()
        act()
