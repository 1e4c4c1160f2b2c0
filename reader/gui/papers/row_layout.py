"""Laying out one row of the list, apart from painting it."""

from dataclasses import dataclass, field

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics

from reader.gui.core import Workspace, localised, tr
from reader.gui.look import Theme, icons
from reader.gui.look.painting import CHIP_PADDING, Lines, Pen
from reader.gui.notes.links import with_plain_titles
from reader.gui.papers import excerpts, own_passage
from reader.gui.papers.captions import STAGE_LOOKS, how_far, where_published, with_follows
from reader.markup import plain_text
from reader.records.conflicts import has_conflict
from reader.records.paper import Paper
from reader.records.tag_paths import abridged
from reader.search.marker import Marker

_LONGEST_PATH = 10  # characters, past which a chip leaves out a tag's parents


@dataclass
class Row:
    """A row's texts, chips and icons, placed from the top left corner of its title."""

    texts: list[tuple[Lines, int, int]] = field(default_factory=list)
    chips: list[tuple[str, QRect, tuple[str, str]]] = field(default_factory=list)
    icons: list[tuple[str, str, int, float]] = field(default_factory=list)


class RowLayout:
    """A row has four lines, or five with a page. The passage takes what is left."""

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        self._palette = theme.palette
        self._workspace = workspace
        self._theme, pen = theme, self.pen
        inks = {"unread": "text", "read": "text", "dismissed": "muted"}
        self._titles = {
            (status, slanted): pen(14, ink, bold=status == "unread", slanted=slanted)
            for status, ink in inks.items()
            for slanted in (False, True)
        }
        self._small, self._own = pen(12, "muted"), pen(12, "text")
        self.chip_font = theme.font(11)
        self.title_line = self._titles["unread", False].line_height

    def pen(self, pixels: int, colour: str, *, bold: bool = False, slanted: bool = False) -> Pen:
        font = self._theme.font(pixels, bold=bold)
        font.setItalic(slanted)
        return Pen(font, self._theme.colour(colour), self._theme.colour("match"))

    def height(self, *, with_page: bool) -> int:
        return 2 * self.title_line + (2 + with_page) * self._small.line_height + 4

    def lay_out(
        self, paper: Paper, marker: Marker, reason: str | None, in_pdf: str | None, width: int
    ) -> Row:
        """`reason` takes the passage's last line. `in_pdf` is a passage of the full text."""
        row, small = Row(), self._small
        text = plain_text(paper.title)
        in_title = marker.spans(text, "title")
        look = "read" if paper.status == "unread" and not paper.is_unread else paper.status
        title = self._titles[look, paper.provisional_title].lay_out(text, width, 2, in_title)
        top = max(title.height, self.title_line) + 2
        row.texts += [(title, 0, 0), (self._byline(paper, marker, width), 0, top)]
        top += small.line_height + 1
        room = 1 + (title.height <= self.title_line) + (in_pdf is not None)

        remark = None
        if paper.note or paper.highlights:
            note = with_plain_titles(self._workspace, paper.note)
            match = excerpts.own_match(paper, note, marker)
            if match and in_pdf is None and match.outweighs(paper.abstract, marker):
                area = QRect(0, top, width, room * small.line_height)
                self._add_own_match(row, paper, match, marker, area)
                return row
            remark = excerpts.remark(paper, note, marker, match)
        has_marks = bool(remark or paper.tags or paper.stage != "to-read")
        length = max(room - has_marks, 1) * small.capacity(width)
        passage = excerpts.passage(paper, marker, length, remark.text if remark else "")
        passage = passage if in_pdf is None else in_pdf
        matches = marker.spans(passage, "abstract" if in_pdf is None else "pdf")
        # With one line left, the marks give way if only the passage shows why the row is here.
        if has_marks and room == 1 and (in_pdf is not None or (matches and not in_title)):
            has_marks = bool(remark and marker.spans(remark.text, "note"))
        room -= has_marks
        reason = with_follows(paper, reason) if room and reason is not None else ""
        if lines := room - bool(reason):
            row.texts.append((small.lay_out(passage, width, lines, matches), 0, top))
        if reason:
            down, left = top + lines * small.line_height, icons.SIZE + 4
            row.icons.append(("spark", self._palette.muted, 0, down + small.line_height / 2))
            unbroken = reason.replace("·  ", "·\u00a0\u00a0")  # so that no cut line ends in a dot
            row.texts.append((small.lay_out(unbroken, width - left), left, down))
        if has_marks:
            area = QRect(0, top + room * small.line_height + 2, width, small.line_height)
            self._add_marks(row, paper, remark, marker, area)
        return row

    def _add_own_match(
        self, row: Row, paper: Paper, match: excerpts.OwnMatch, marker: Marker, area: QRect
    ) -> None:
        """The user's own words are reason enough, and leave the marks only a second line."""
        pen, top, left = self._own, area.top(), icons.SIZE + 4
        lines = area.height() // pen.line_height
        if lines > 1 and (paper.tags or paper.stage != "to-read" or has_conflict(paper.own_words)):
            lines -= 1
            below = area.adjusted(0, lines * pen.line_height + 2, 0, 2)
            self._add_marks(row, paper, None, marker, below)
        row.icons.append((match.icon, self._palette.muted, 0, top + pen.line_height / 2 + 1))
        row.texts += own_passage.lay_out(
            match, marker, self._small, pen, area.adjusted(left, 0, 0, 0), lines
        )

    def _byline(self, paper: Paper, marker: Marker, width: int) -> Lines:
        """The authors and the venue on one line. Authors are left out until the venue fits."""
        pen = self._small
        where = "  ·  ".join(filter(None, (where_published(paper), "PDF" * bool(paper.pdfs))))
        match = excerpts.matching_author(paper.people, marker)
        choices = excerpts.bylines(paper, match)
        choices = choices or [tr("Provisional title") if paper.provisional_title else ""]
        where = f"  ·  {where}" if where and choices[0] else where
        # Counting letters spares laying out those that cannot fit.
        likely = [each for each in choices if len(each + where) < pen.capacity(width) * 0.88]
        for authors in dict.fromkeys(likely or choices[-1:]):
            matches = [] if match is None else marker.spans(authors, "author")
            lines = pen.lay_out(authors + where, width, 1, matches)
            if not lines.ellipsis:
                break
        return lines

    def _add_marks(
        self, row: Row, paper: Paper, remark: excerpts.Remark | None, marker: Marker, area: QRect
    ) -> None:
        def add(icon: str, colour: str, pen: Pen, text: str) -> None:
            row.icons.append((icon, colour, area.left(), area.center().y() + 1))
            area.setLeft(area.left() + icons.SIZE + 4)
            lines = pen.lay_out(text, area.width(), 1, marker.spans(text, "note"))
            row.texts.append((lines, area.left(), area.top()))
            area.setLeft(area.left() + pen.metrics.horizontalAdvance(text) + 8)

        palette, advance = self._palette, QFontMetrics(self.chip_font).horizontalAdvance
        if has_conflict(paper.own_words):
            add("warning", palette.danger, self._own, tr("Conflict"))
        if paper.stage != "to-read":
            icon, name = STAGE_LOOKS[paper.stage]
            add(icon, palette.accent, self._own, localised(name) + how_far(paper))
        right = area.right() - (area.width() // 3 if remark else 0)
        room_for_count = advance(f"+{len(paper.tags)}") + 2 * CHIP_PADDING
        widest = area.width() // 2
        for number, tag in enumerate(paper.tags):
            tint = palette.tint(self._workspace.tag_colours.get(tag, ""), tag)
            tag = abridged(tag, _LONGEST_PATH)
            width = min(advance(tag) + 2 * CHIP_PADDING, widest)
            if overflows := number and area.left() + width + room_for_count > right:
                tag, tint = f"+{len(paper.tags) - number}", palette.tint("grey")
                width = advance(tag) + 2 * CHIP_PADDING
            row.chips.append((tag, QRect(area.left(), area.top(), width, area.height()), tint))
            area.setLeft(area.left() + width + 4)
            if overflows:
                break
        if remark:
            add(remark.icon, palette.muted, self._own, remark.text)
