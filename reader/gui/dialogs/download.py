"""Choosing a venue's year, or a search of a source such as arXiv, to download."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QWidget

from reader import sources
from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import label, named, row
from reader.system.limits import ARXIV_LIMIT


class DownloadDialog(Dialog):
    _shows_every_row = True

    def __init__(
        self,
        parent: QWidget,
        download: Callable[[str, int | str, int, bool], object],
        import_files: Callable[[], object],
    ) -> None:
        super().__init__(parent, tr("Get papers"), width=660)
        self._venues = sources.catalogue()
        self._keys = [*(venue.key for venue in self._venues), *sources.SEARCH_FORMS]  # by row
        self.venue = named(tr("Venue"), QListWidget())
        self.venue.addItems([f"{venue.name}  ·  {venue.full_name}" for venue in self._venues])
        self.venue.addItems([localised(form.entry) for form in sources.SEARCH_FORMS.values()])
        self.year = named(tr("Year"), QComboBox())
        self.year.setMinimumWidth(100)
        self.search = QLineEdit()
        self.limit = named(tr("Most results"), QComboBox())
        for limit in (ARXIV_LIMIT, 1000, 5000, 30000):
            self.limit.addItem(tr("Up to {count:,}", count=limit), limit)
        self.order = named(tr("Sort by"), QComboBox())
        self.order.addItems([tr("Best match"), tr("Newest first")])
        self._source = label(role="muted")
        self._thanks = label(role="muted")
        self.add_alternative(tr("Import files instead…"), import_files)
        choice = row(self.year, self.search, self.order, self.limit, self._source, spacing=8)
        choice.setStretchFactor(self._source, 1)
        self.lay_out(self.venue, choice, self._thanks, confirm=tr("Download"))
        self.venue.currentRowChanged.connect(self._follow_venue)
        self.year.currentIndexChanged.connect(self._describe)
        self.search.textChanged.connect(self._describe)
        self.venue.setCurrentRow(0)
        self.venue.setFocus()
        self.accepted.connect(
            lambda: download(
                *self._chosen(), self.limit.currentData(), self.order.currentIndex() > 0
            )
        )

    def _venue(self) -> sources.Venue | None:
        number = self.venue.currentRow()
        return self._venues[number] if number < len(self._venues) else None

    def _follow_venue(self) -> None:
        venue = self._venue()
        self.year.clear()
        if venue:
            # The years since the catalogue was made may be out by now.
            later = range(date.today().year, venue.years[0], -1)
            self.year.addItems([str(year) for year in (*later, *venue.years)])
            self.year.setCurrentIndex(len(later))
            self._thanks.setText("")
        else:
            form = sources.SEARCH_FORMS[self._keys[self.venue.currentRow()]]
            self.search.setPlaceholderText(localised(form.hint))
            self.search.setAccessibleName(localised(form.field_name))
            self._thanks.setText(localised(form.thanks))
        self.year.setVisible(venue is not None)
        for field in (self.search, self.order, self.limit):
            field.setVisible(venue is None)
        self._source.setVisible(venue is not None)
        self._describe()

    def _chosen(self) -> tuple[str, int | str]:
        which = int(self.year.currentText() or 0) if self._venue() else self.search.text().strip()
        return self._keys[self.venue.currentRow()], which

    def _describe(self) -> None:
        key, which = self._chosen()
        self.allow_confirming(bool(which))
        venue = self._venue()
        if venue and which in venue.years:
            source = sources.source_name(key, int(which))
            self._source.setText(tr("Titles, authors and abstracts from {source}", source=source))
        else:
            self._source.setText(tr("This year may not be published yet") if venue else "")
