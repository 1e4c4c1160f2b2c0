"""The line above the pages: the way back, the title, and the tools."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import tr
from reader.gui.look import (
    IconButton,
    LineLabel,
    Theme,
    as_caption,
    as_tooltip,
    label,
    row,
    set_role,
    shortened,
)
from reader.markup import plain_text
from reader.records.paper import Paper, Pdf
from reader.records.pdf_names import is_arxiv_version

_NARROWEST = 260
_ROOMY = 780  # pixels, below which the title needs the room of the tools that have keys


class Bar(QWidget):
    left = Signal()

    def __init__(self, theme: Theme, actions: Actions, trigger: Callable[[Act], object]) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

        def tool(action: Act, icon: str, caption: str = "", *, text: bool = False) -> IconButton:
            made = IconButton(theme, icon, caption or actions[action].text(), text=text)
            made.clicked.connect(lambda: trigger(action))
            return actions.describe(action, made, caption)

        self._theme, self._actions = theme, actions
        self._back = back = IconButton(theme, "back", tr("Back to the list"), text=False)
        back.setToolTip(as_tooltip(f"{tr('Back to the list')}  ({actions.key(Act.TO_LIST)})"))
        back.clicked.connect(self.left)
        self.title = LineLabel("strong")
        self.version = label(tr("arXiv version"), "muted")
        self.version.setContentsMargins(8, 0, 8, 0)
        self.file = tool(Act.OTHER_FILE, "pdf", text=True)
        self.page = actions.describe(Act.GO_TO_PAGE, QPushButton(autoDefault=False))
        self.page.clicked.connect(lambda: trigger(Act.GO_TO_PAGE))
        self.page.setProperty("role", "quiet")
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.outline = tool(Act.OUTLINE, "outline")
        self.fit = tool(Act.ZOOM_RESET, "fit", tr("Fit to the width"))
        sizes = (
            tool(Act.ZOOM_OUT, "minus", tr("Zoom out")),
            self.fit,
            tool(Act.ZOOM_IN, "plus", tr("Zoom in")),
        )
        self.area = tool(Act.DRAG_AREA, "area")
        find = tool(Act.SEARCH, "search", tr("Find in this PDF"))
        elsewhere = tool(Act.OPEN_ELSEWHERE, "page")
        self._tools = row(find, self.area, elsewhere, spacing=0)
        self.finished = tool(Act.STAGE_FINISHED, "finished", tr("Mark finished"), text=True)
        self.finished.setCheckable(True)
        self._is_finished = False
        # Only the library's answer checks it.
        self.finished.clicked.connect(lambda: self.finished.setChecked(self._is_finished))
        layout = row(
            back,
            self.outline,
            6,
            self.title,
            self.version,
            self.file,
            self.page,
            6,
            *sizes,
            6,
            self._tools,
            6,
            self.finished,
            spacing=0,
            margins=(6, 4),
        )
        layout.setStretchFactor(self.title, 1)
        self.setLayout(layout)
        self._if_roomy = (*sizes, elsewhere, self.finished)

    def add_tools(self, trigger: Callable[[Act], object]) -> None:
        """Add those that only the window's own readers have."""
        for name, icon in ((Act.SPLIT, "split"), (Act.REFERENCES, "references")):
            tool = IconButton(self._theme, icon, self._actions.caption(name), text=False)
            tool.clicked.connect(lambda *_, it=name: trigger(it))
            self._tools.insertWidget(2, self._actions.describe(name, tool))

    def show_side(self, *, is_first: bool, is_active: bool, of: int) -> None:
        """In a split reader, show which side has the keys."""
        self._back.setVisible(is_first)
        set_role(self, "active" if is_active and of > 1 else "")
        set_role(self.title, "strong" if is_active else "muted")

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for tool in self._if_roomy:
            tool.setVisible(self.width() >= _ROOMY)

    def show_paper(self, paper: Paper, pdf: Pdf) -> None:
        self.title.setText(" ".join(plain_text(paper.title).split()))
        self.file.setText(as_caption(shortened(pdf.name, 24)))
        self.file.setVisible(len(paper.pdfs) > 1)
        self.version.setVisible(len(paper.pdfs) == 1 and is_arxiv_version(pdf))
        self._is_finished = paper.starred and paper.stage == "finished"
        self.finished.setChecked(self._is_finished)
        self.finished.setText(tr("Finished") if self._is_finished else tr("Mark finished"))

    def show_page(self, page: int, count: int, label: str = "") -> None:
        """`label` is the page's printed number."""
        text, longest = (f"{each} / {count}" if count else "" for each in (page, count))
        if label not in ("", str(page)):
            text, longest = (as_caption(f"{label}  ({each})") for each in (text, longest))
        if text != self.page.text():
            widest = self.page.fontMetrics().horizontalAdvance(longest)
            self.page.setFixedWidth(widest + 24)  # or each new page would lay the bar out again
            self.page.setText(text)
