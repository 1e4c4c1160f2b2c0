"""The line above the pages: the way back, the title, and the tools."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.i18n import tr
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import IconButton, LineLabel, as_caption, as_tooltip, row, shortened
from reader.markup import plain_text
from reader.records.paper import Paper, Pdf


class Bar(QWidget):
    left = Signal()

    def __init__(self, theme: Theme, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

        def tool(action: str, icon: str, caption: str = "", *, text: bool = False) -> IconButton:
            made = IconButton(theme, icon, caption or actions[action].text(), text=text)
            return actions.attach(action, made, caption=caption)

        back = IconButton(theme, "back", tr("Back to the list"), text=False)
        back.setToolTip(as_tooltip(f"{tr('Back to the list')}  ({actions.key('to_list')})"))
        back.clicked.connect(self.left)
        self.title = LineLabel("strong")
        self.file = tool("other_file", "pdf", text=True)
        self.page = actions.attach("go_to_page", QPushButton(autoDefault=False))
        self.page.setProperty("role", "quiet")
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.outline = tool("outline", "outline")
        self.fit = tool("zoom_reset", "fit", tr("Fit to the width"))
        sizes = (
            tool("zoom_out", "minus", tr("Zoom out")),
            self.fit,
            tool("zoom_in", "plus", tr("Zoom in")),
        )
        others = (tool("search", "search", tr("Find in this PDF")), tool("open_elsewhere", "page"))
        self.finished = tool("stage_finished", "finished", text=True)
        self.finished.setCheckable(True)
        self._is_finished = False
        # Only the library's answer checks it.
        self.finished.clicked.connect(lambda: self.finished.setChecked(self._is_finished))
        layout = row(
            back,
            self.outline,
            6,
            self.title,
            self.file,
            self.page,
            6,
            *sizes,
            6,
            *others,
            6,
            self.finished,
            spacing=0,
            margins=(6, 4),
        )
        layout.setStretchFactor(self.title, 1)
        self.setLayout(layout)

    def show_paper(self, paper: Paper, pdf: Pdf) -> None:
        self.title.setText(" ".join(plain_text(paper.title).split()))
        self.file.setText(as_caption(shortened(pdf.name, 24)))
        self.file.setVisible(len(paper.pdfs) > 1)
        self._is_finished = paper.starred and paper.stage == "finished"
        self.finished.setChecked(self._is_finished)

    def show_page(self, page: int, count: int) -> None:
        text = f"{page} / {count}" if count else ""
        if text != self.page.text():
            widest = self.page.fontMetrics().horizontalAdvance(f"{count} / {count}")
            self.page.setFixedWidth(widest + 24)  # or each new page would lay the bar out again
            self.page.setText(text)
