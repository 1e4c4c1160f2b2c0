"""The papers nearest to the current one."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.finder import Finder
from reader.gui.core.i18n import tr
from reader.gui.core.workspace import Workspace
from reader.gui.detail.heading import INSET
from reader.gui.look import icons
from reader.gui.look.painting import draw_pill
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import STRETCH, as_tooltip, button, column, label, row
from reader.gui.papers.listing import Listing
from reader.markup import plain_text
from reader.paper import Paper

_SHOWN = 5
_DELAY_MS = 40  # so that holding a key down asks only for the paper that it stops on


class PaperLink(QAbstractButton):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.paper: Paper | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self.updateGeometry)

    def show_paper(self, paper: Paper | None) -> None:
        self.paper = paper
        self.setVisible(paper is not None)
        if paper:
            self.setAccessibleName(plain_text(paper.title))
            self.setToolTip(as_tooltip(f"{self.accessibleName()}\n{paper.published}".strip()))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 2 * self._theme.font().pixelSize())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                outline = theme.colour("accent") if self.hasFocus() else None
                draw_pill(painter, self.rect(), theme.colour("hover"), outline)
            area = QRect(self.rect()).adjusted(INSET, 0, -INSET, 0)
            if self.paper and self.paper.starred:
                icons.draw(painter, "star-filled", theme.palette.star, INSET, self.height() / 2)
                area.setLeft(area.left() + icons.SIZE + 5)
            painter.setFont(theme.font())
            is_unread = self.paper is not None and self.paper.status == "unread"
            painter.setPen(theme.colour("text" if is_unread else "muted"))
            title = painter.fontMetrics().elidedText(
                self.accessibleName(), Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, title)


class SimilarList(QWidget):
    opened = Signal(int)

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._shown_for: int | None = None
        self.links = [PaperLink(theme) for _ in range(_SHOWN)]
        for link in self.links:
            link.clicked.connect(lambda *_, it=link: self._open(it))
        more = button(tr("See more"), actions["more_like"].trigger, "link")
        heading = row(INSET, label(tr("Similar papers"), "section"), STRETCH, more, spacing=0)
        self.setLayout(column(heading, *self.links, spacing=0))
        self.hide()
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self._fetch)
        for changed in (listing.paper_changed, workspace.changed, workspace.model_changed):
            changed.connect(self._outdate)

    def _open(self, link: PaperLink) -> None:
        if link.paper:
            self.opened.emit(link.paper.id)

    def _outdate(self) -> None:
        if self._shown_for != self._listing.paper_id:
            self.hide()
        if self._workspace.has_model:
            self._soon.start()

    def _fetch(self) -> None:
        paper_id = self._listing.paper_id

        def find(finder: Finder) -> list[Paper]:
            return finder.store.found(finder.discovery.similar(paper_id or 0, _SHOWN).tolist())

        def show(papers: list[Paper]) -> None:
            if paper_id == self._listing.paper_id:
                self._shown_for = paper_id
                for number, link in enumerate(self.links):
                    link.show_paper(papers[number] if number < len(papers) else None)
                self.setVisible(bool(papers))

        self._workspace.finder.submit(find, show, self._workspace.failed.emit)
