"""One entry beside its record, with the differing words marked and a tick for each difference."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from reader.gui.bibliography.marked_words import Marked, marked_names, marked_words
from reader.gui.bibliography.review import FIELD_NAMES, Review, is_from_a_service
from reader.gui.core import localised, tr
from reader.gui.look import Theme, label
from reader.gui.look.painting import Lines, Pen
from reader.markup import plain_text
from reader.records.checks import CheckedEntry
from reader.records.paper import Record
from reader.records.repairs import Repair

_MOST_LINES, _LINES_IF_ALIKE = 40, 3
_TOP = Qt.AlignmentFlag.AlignTop


class MarkedText(QWidget):
    """Plain text that wraps anywhere if it must, as a DOI has no spaces."""

    def __init__(self, theme: Theme, tint: str) -> None:
        super().__init__()
        self._theme, self._tint = theme, tint
        self.shown, self._stands_out = Marked(""), False
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set(self, shown: Marked, *, stands_out: bool) -> None:
        self.shown, self._stands_out = shown, stands_out
        self.setAccessibleName(shown.text)
        self.updateGeometry()
        self.update()

    def _lines(self, width: int) -> Lines:
        theme, (text, marks) = self._theme, self.shown
        ink = theme.colour("text" if self._stands_out else "muted")
        pen = Pen(theme.font(zoomed=False), ink, QColor(theme.palette.tint(self._tint)[0]))
        most = _MOST_LINES if self._stands_out else _LINES_IF_ALIKE
        return pen.lay_out(text or "–", max(width, 40), most, marks)

    def heightForWidth(self, width: int) -> int:
        return self._lines(width).height

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._lines(self.width()).draw(painter, 0, 0)


class FieldRow:
    def __init__(self, theme: Theme, grid: QGridLayout, name: str) -> None:
        self.name = label(name, "muted")
        self.said, self.recorded = MarkedText(theme, "pink"), MarkedText(theme, "green")
        self.tick = QCheckBox(tr("Accept"))
        self.tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the list
        self.tick.setAccessibleDescription(name)
        self.repair: Repair | None = None
        at = grid.rowCount()
        grid.addWidget(self.name, at, 0, _TOP)
        grid.addWidget(self.said, at, 1)
        grid.addWidget(self.recorded, at, 2)
        grid.addWidget(self.tick, at, 3, _TOP)


class SideBySide(QWidget):
    def __init__(self, theme: Theme, review: Review) -> None:
        super().__init__()
        self._review = review
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(9)
        self._record_heading = label("", "section")
        grid.addWidget(label(tr("In the file"), "section"), 0, 1)
        grid.addWidget(self._record_heading, 0, 2)
        grid.setColumnStretch(1, 1)
        self.rows = {
            field: FieldRow(theme, grid, localised(name)) for field, name in FIELD_NAMES.items()
        }
        # So that the columns stay put from one entry to the next.
        grid.setColumnMinimumWidth(0, max(it.name.sizeHint().width() for it in self.rows.values()))
        grid.setColumnMinimumWidth(3, self.rows["title"].tick.sizeHint().width() + 8)
        for each in self.rows.values():
            each.tick.clicked.connect(partial(self._ticked, each))
        review.chosen.connect(self._show_choices)

    def show_entry(self, number: int) -> None:
        row = self._review.report.rows[number]
        repairs = {str(each.field): each for each in self._review.repairs_of(number)}
        differing = _differing_fields(row)
        self._record_heading.setText(
            tr("Found online") if is_from_a_service(row) else tr("In the library")
        )
        self._record_heading.setVisible(row.record is not None)
        self._grid.setColumnStretch(2, 1 if row.record else 0)
        for field, widgets in self.rows.items():
            said, recorded = _sides(row, field, differs=field in differing)
            is_shown = bool(said.text or (recorded.text and field in differing))
            widgets.repair = repairs.get(field)
            widgets.said.set(said, stands_out=field in differing or not row.record)
            widgets.recorded.set(recorded, stands_out=field in differing)
            widgets.name.setVisible(is_shown)
            widgets.said.setVisible(is_shown)
            widgets.recorded.setVisible(is_shown and row.record is not None)
            widgets.tick.setVisible(field in repairs)
        self._show_choices()

    def toggle(self, place: int) -> None:
        """Accept or leave one of the differences on show, counted from the top."""
        ticks = [each.tick for each in self.rows.values() if each.repair]
        if place < len(ticks):
            ticks[place].click()

    def _ticked(self, row: FieldRow) -> None:
        self._review.choose(filter(None, [row.repair]), row.tick.isChecked())

    def _show_choices(self) -> None:
        for each in self.rows.values():
            each.tick.setChecked(bool(each.repair and self._review.choice(each.repair)))


def _differing_fields(row: CheckedEntry) -> set[str]:
    """With the fields that change along with the venue."""
    fields: set[str] = {each.field for each in row.differences}
    if row.record and "venue" in fields:
        for field in ("year", "volume", "pages"):
            said, recorded = _text(row.entry, field), _text(row.record, field)
            if said != recorded and (said or row.verdict == "published"):
                fields.add(field)
    return fields


def _sides(row: CheckedEntry, field: str, *, differs: bool) -> tuple[Marked, Marked]:
    record = row.record or Record()
    said, recorded = _text(row.entry, field), _text(record, field)
    if not differs:
        return Marked(said), Marked(recorded)
    if field == "authors":
        return marked_names(row.entry.authors, record.authors)
    return marked_words(said, recorded)


def _text(record: Record, field: str) -> str:
    if field == "authors":
        return ", ".join(record.authors)
    if field == "venue":
        return plain_text(record.container or record.venue)
    text = str(getattr(record, field) or "")
    return plain_text(text) if field == "title" else text
