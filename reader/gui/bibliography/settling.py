"""The two ways to settle the unknown entries: downloading their venues, or asking online."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reader.gui.bibliography.checker import Checker
from reader.gui.bibliography.review import Review
from reader.gui.core import localised, tr
from reader.gui.look import STRETCH, as_caption, button, column, label, panel, row
from reader.records.checks import Download
from reader.system.messages import listed

_MOST_NAMED = 6


class Settling(QWidget):
    def __init__(self, review: Review, checker: Checker) -> None:
        super().__init__()
        self.setObjectName("offer")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._review = review
        self._own: list[Download] = []  # the one that would settle the entry on show
        self.downloads_text = label(wrap=True)
        sent = tr(
            "Asking online sends the titles, authors, years and ids of the unknown entries to"
            " doi.org, Crossref, Semantic Scholar and arXiv."
        )
        self.get_own = button("", lambda: checker.download(self._own))
        self.get_all = button("", lambda: checker.download(review.report.downloads))
        self.ask = button(tr("Ask the look-up services"), lambda: checker.check(online=True))
        buttons = (row(each, STRETCH) for each in (self.get_own, self.get_all))
        self._downloads = panel(column(self.downloads_text, *buttons, 6))
        self.setLayout(
            column(
                self._downloads, label(sent, wrap=True), row(self.ask, STRETCH), margins=(14, 12)
            )
        )
        checker.changed.connect(lambda: self.setEnabled(checker.task is None))

    def show_entry(self, number: int) -> None:
        report = self._review.report
        entry, downloads = report.rows[number], report.downloads
        own = [each for each in downloads if entry.key in each.keys or len(downloads) == 1]
        self._own = own[:1]
        self.setVisible(entry.verdict == "unknown")
        self._downloads.setVisible(bool(downloads))
        names = [f"{each.venue} {each.year}" for each in downloads]
        named = listed(names[:_MOST_NAMED])
        if more := len(names[_MOST_NAMED:]):
            named = tr("{names} and {count:,} more", names=named, count=more)
        self.downloads_text.setText(
            tr(
                "Downloading {names} would settle {count:,} {count:entry|entries}.",
                names=localised(named),
                count=len({key for each in downloads for key in each.keys}),
            )
        )
        if own:
            name = f"{own[0].venue} {own[0].year}"
            self.get_own.setText(as_caption(tr("Download {name} and check again", name=name)))
        self.get_own.setVisible(bool(own))
        self.get_all.setText(tr("Download all {count:,} and check again", count=len(downloads)))
        self.get_all.setVisible(len(downloads) > 1)
