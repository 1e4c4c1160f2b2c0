"""Choosing which of two papers stays."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QRadioButton, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import Item, as_caption, column, label, shortened
from reader.markup import plain_text
from reader.records.paper import Paper


class MergeDialog(Dialog):
    def __init__(
        self, parent: QWidget, papers: Sequence[Paper], merge: Callable[[int, int], object]
    ) -> None:
        super().__init__(parent, tr("Merge two papers"), width=560)
        first, second = sorted(papers, key=lambda paper: paper.provisional_title)
        hint = tr(
            "Choose the one to keep. It gains the other’s marks and any details that it lacks."
            " The other goes to the Trash."
        )
        items: list[Item] = [label(hint, "muted", wrap=True)]
        choices = []
        for paper in (first, second):
            choices.append(QRadioButton(as_caption(shortened(plain_text(paper.title), 80))))
            facts = (shortened(", ".join(paper.people), 60), paper.published)
            byline = label("  ·  ".join(filter(None, facts)), "muted")
            byline.setIndent(24)
            items.append(column(choices[-1], byline, spacing=2))
        self.lay_out(*items, confirm=tr("Merge"))
        choices[0].setChecked(True)
        ids = (first.id, second.id)
        self.accepted.connect(lambda: merge(*(ids if choices[0].isChecked() else ids[::-1])))
