"""The tags' notes that a search has found, above its papers."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, tr
from reader.gui.look import STRETCH, Theme, button, column, icons, row
from reader.gui.look.painting import Lines, Pen, draw_pill
from reader.gui.notes.links import with_plain_titles
from reader.gui.papers.delegate import GUTTER
from reader.gui.papers.listing import Listing
from reader.gui.papers.own_passage import phrases_shown
from reader.records.paper import NotedTag
from reader.search import note_passages
from reader.search.marker import Marker, marker_for

_MOST_SHOWN = 2
_MOST_LINES = 3
_PADDING, _RIGHT_MARGIN = 7, 12


class FoundNote(QAbstractButton):
    """A tag's name, over the sentence of its note that matches."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.tag, self.sentence, self._key = "", "", ""
        self._marker = marker_for("")
        self._texts: list[tuple[Lines, int, int]] = []
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self._lay_out)

    def show_note(self, tag: str, sentence: str, marker: Marker, key: str) -> None:
        self.tag, self.sentence, self._marker, self._key = tag, sentence, marker, key
        self.setAccessibleName(tr("Your note on the tag “{name}”", name=tag))
        self.setAccessibleDescription(sentence)
        self._lay_out()

    def _lay_out(self) -> None:
        theme, marker = self._theme, self._marker
        heading, own, aside = (
            Pen(theme.font(pixels, bold=pixels > 12), theme.colour(ink), theme.colour("match"))
            for pixels, ink in ((13, "text"), (12, "text"), (12, "muted"))
        )
        width = max(self.width() - GUTTER - _RIGHT_MARGIN, 1)
        key = aside.metrics.horizontalAdvance(self._key)
        text = self.sentence
        words = own.lay_out(text, width, _MOST_LINES, marker.spans(text, "note"))
        if words.ellipsis and phrases_shown(words, marker, "note") != marker.held_by(
            [text], "note"
        ).get(0):
            text = marker.passage(text, _MOST_LINES * own.capacity(width) + 1, ("note",))
            words = own.lay_out(text, width, _MOST_LINES, marker.spans(text, "note"))
        kind = tr("Your note")
        room = width - key - aside.metrics.horizontalAdvance(kind) - 16
        name = heading.metrics.elidedText(self.tag, Qt.TextElideMode.ElideLeft, room)
        after = GUTTER + heading.metrics.horizontalAdvance(name) + 8
        top = _PADDING + heading.line_height + 1
        self._texts = [
            (heading.lay_out(name, width), GUTTER, _PADDING),
            (aside.lay_out(kind, width), after, _PADDING + 1),
            (aside.lay_out(self._key, width), GUTTER + width - key, _PADDING + 1),
            (words, GUTTER, top),
        ]
        self.setFixedHeight(top + words.height + _PADDING)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                outline = theme.colour("accent") if self.hasFocus() else None
                draw_pill(
                    painter, self.rect().adjusted(6, 1, -3, -1), theme.colour("hover"), outline
                )
            middle = _PADDING + self._texts[0][0].pen.line_height / 2
            icons.draw(painter, "tag", theme.palette.muted, GUTTER - 22, middle)
            for lines, left, top in self._texts:
                lines.draw(painter, left, top)


class FoundNotes(QWidget):
    chosen = Signal(str)  # a tag's name, or "" to choose from all

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions
    ) -> None:
        super().__init__()
        self._workspace, self._listing, self._actions = workspace, listing, actions
        self.setObjectName("tagNote")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.rows = [FoundNote(theme) for _ in range(_MOST_SHOWN)]
        for each in self.rows:
            each.clicked.connect(partial(self._choose, each))
        self.more = button("", partial(self.chosen.emit, ""), "link")
        more = row(GUTTER - 7, self.more, STRETCH)
        self.setLayout(column(*self.rows, more, spacing=0, margins=(0, 3)))
        self.hide()
        listing.rearranged.connect(self.follow_results)

    def _choose(self, found: FoundNote) -> None:
        self.chosen.emit(found.tag)

    @property
    def tags(self) -> list[NotedTag]:
        """Not the tag on show, whose whole note is above the list."""
        found = self._listing.found
        return [tag for tag in found.tag_notes if tag.id != found.request.view.tag] if found else []

    def sentence_of(self, tag: NotedTag) -> str:
        assert self._listing.found
        with_titles = partial(with_plain_titles, self._workspace)
        return note_passages.sentence(tag.note, self._listing.found.marker, with_titles)

    def follow_results(self) -> None:
        found, tags = self._listing.found, self.tags
        for number, each in enumerate(self.rows):
            if found and number < len(tags):
                # In a tag's view, the key writes that tag's note.
                key = "" if number or found.request.view.tag else self._actions.key(Act.TAG_NOTE)
                each.show_note(tags[number].id, self.sentence_of(tags[number]), found.marker, key)
            each.setVisible(number < len(tags))
        self.more.setText(tr("All {count:,} notes on tags…", count=len(tags)))
        self.more.setVisible(len(tags) > _MOST_SHOWN)
        self.setVisible(bool(tags))
