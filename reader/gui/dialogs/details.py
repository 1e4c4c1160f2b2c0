"""Editing a paper's fields."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget, QWidget

from reader.formats.fields import entry_form, source_entry, tex
from reader.formats.fields.bibtex_values import people_in
from reader.formats.fields.cleaning import find_year
from reader.formats.fields.names import byline_in, with_et_al
from reader.formats.identifiers import find_arxiv_id, find_doi
from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.entry_page import EntryPage, form_layout
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import button, label, named, panel, row
from reader.records.paper import Record
from reader.session.edit_preview import VENUE_DETAILS, as_edited
from reader.system import ReaderError, limits

_SEPARATOR = re.compile("[;；]")
_YEAR = r"([12][0-9]{3}(\D.{0,30})?|\p{L}\D{2,30})?"  # also "2020a" and "in press"


class _YearValidator(QRegularExpressionValidator):
    def validate(self, text: str, position: int) -> object:
        """Takes the wide digits of a Chinese input method, and a space that is pasted along."""
        plain = unicodedata.normalize("NFKC", text).lstrip()
        return super().validate(plain, max(position + len(plain) - len(text), 0))


def _as_text(paper: Record, name: str) -> str:
    if name == "year" and (said := source_entry.current(paper).get("year")):
        return tex.read_line(said)
    value = getattr(paper, name)
    return "; ".join(value) if isinstance(value, list) else str(value or "")


def _keys_in(text: str) -> list[str]:
    """Split a list of citation keys. A key may hold a semicolon, but no comma and no space."""
    return re.sub("[,，]|;(?:\\s|$)", " ", text).split()


def _people(text: str, known: list[str]) -> list[str]:
    """The names in a box. Braces keep a name whole, and one that was there is not read anew."""
    parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    if "{" not in text and not any(len(byline_in(p)) > 1 for p in parts if p in known):
        return byline_in(text.replace("；", ";"))
    read = ([p] if p in known else people_in(p) if "{" in p else byline_in(p) for p in parts)
    return with_et_al([name for names in read for name in names], text)


def _as_value(paper: Record, name: str, text: str) -> object:
    text = text.strip()
    if name in ("authors", "editors"):
        return _people(text, paper.authors + paper.editors)
    if name == "keywords":
        return [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    if name == "other_keys":
        return _keys_in(text)
    if name == "year":
        return int(text) if text.isdecimal() else find_year(text)
    bare = {"doi": find_doi, "arxiv_id": find_arxiv_id}.get(name)
    return (bare and bare(text)) or text


class DetailsDialog(Dialog):
    """A form of a paper's fields. `save` is given only those that the user changed.

    Its two pages overlap, as in the title. So turning a page takes its changes into a draft of the
    paper, from which the other page is filled.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        paper: Record,
        typed: Mapping[str, Any],
        save: Callable[[dict[str, Any]], object],
        key_problem: Callable[[str], str] = lambda key: "",
        key_past: Callable[[str], str] = lambda key: "",
    ) -> None:
        """`key_problem` says why a citation key cannot be saved, or gives "".

        `key_past` says what else a key has named, and the user must then confirm it.
        """
        super().__init__(parent, title, width=640)
        self._draft, self._changed = as_edited(paper, typed), set(typed)
        self._key_problem, self._key_past = key_problem, key_past
        self._had_keys = {paper.citation_key, *paper.other_keys}
        self._before: dict[str, str] = {}
        self.fields: dict[str, QLineEdit] = {}
        self.abstract = text_box(tr("Abstract"))
        self.pages = QStackedWidget()
        self.pages.addWidget(self._first_page(paper))
        self.entry: EntryPage | None = None
        self.problem = label(role="danger", wrap=True)
        self.insists = QCheckBox(tr("Give it to this paper all the same"))
        self.insists.clicked.connect(self._check)
        self.lost_details = label(role="muted", wrap=True)
        self.keeps_details = QCheckBox(tr("Keep them"))
        notices = (self.problem, self.insists, self.lost_details, self.keeps_details)
        for each in notices:
            each.hide()
        self.turn = button(tr("BibTeX entry…"), self._turn_page)
        self.add_buttons(self.turn)
        self.lay_out(self.pages, *notices, confirm=tr("Save"))
        self._show_draft()
        for name in {"title", "venue", "year", "citation_key", "other_keys"} & self.fields.keys():
            self.fields[name].textChanged.connect(self._check)
        self.fields["title"].setFocus()
        self.accepted.connect(lambda: save(self._changes()))

    def _first_page(self, paper: Record) -> QWidget:
        form = form_layout()
        for name, caption in (
            ("title", tr("Title")),
            ("authors", tr("Authors")),
            ("editors", tr("Editors")),
            ("venue", tr("Venue")),
            ("year", tr("Year")),
            ("keywords", tr("Keywords")),
            ("url", tr("Page")),
            ("pdf_url", "PDF"),
            ("code_url", tr("Code")),
            ("doi", "DOI"),
            ("arxiv_id", "arXiv"),
            *[("citation_key", tr("Citation key")), ("other_keys", tr("Other keys"))]
            * bool(paper.citation_key),
        ):
            self.fields[name] = named(caption, QLineEdit(maxLength=limits.FIELD_CHARACTERS))
            is_on_second_page = name == "editors" and (paper.authors or not paper.editors)
            if "_key" not in name and not is_on_second_page:
                form.addRow(caption, self.fields[name])
        if paper.citation_key:
            main, others = self.fields["citation_key"], self.fields["other_keys"]
            form.addRow(tr("Citation key"), row(main, 6, label(tr("Other keys")), others))
        for name in ("authors", "editors"):
            self.fields[name].setPlaceholderText(tr("Given Family; Given Family"))
        self.fields["year"].setValidator(_YearValidator(QRegularExpression(_YEAR), self))
        self.abstract.setMinimumHeight(100)
        form.addRow(tr("Abstract"), self.abstract)
        return panel(form)

    def has_unsaved_text(self) -> bool:
        is_retyped = self._open_entry and self._open_entry.form() != entry_form.form_of(self._draft)
        return bool(self._changed or is_retyped) or self._texts() != self._before

    @property
    def _open_entry(self) -> EntryPage | None:
        return self.entry if self.pages.currentWidget() is self.entry else None

    def _turn_page(self) -> None:
        self._take_page()
        if not self.entry:
            editors = self.fields["editors"]
            self.entry = EntryPage(None if editors.parent() else editors, self._check)
            self.pages.addWidget(self.entry)
        was_open = bool(self._open_entry)
        self._before = {}  # so that nothing is checked while the boxes are filled
        self.pages.setCurrentIndex(0 if was_open else 1)
        self.entry.show_form(entry_form.form_of(self._draft))
        self._show_draft()
        self.turn.setText(tr("BibTeX entry…") if was_open else tr("Back to the details"))
        (self.fields["title"] if was_open else self.entry.entry_type).setFocus()

    def _show_draft(self) -> None:
        for name, field in self.fields.items():
            field.setText(_as_text(self._draft, name))
            field.setCursorPosition(0)
        self.abstract.setPlainText(self._draft.abstract)
        self._before = self._texts()
        self._check()

    def _check(self) -> None:
        if not self._before:
            return
        texts = self._texts()
        keys = []
        if "citation_key" in texts:
            typed = [texts["citation_key"].strip(), *_keys_in(texts["other_keys"])]
            keys = [key for key in typed if key not in self._had_keys]
        mistake, title = self._mistake_and_title()
        problem = mistake or next(filter(None, map(self._key_problem, keys)), "")
        past = "" if problem else " ".join(filter(None, map(self._key_past, keys)))
        if not mistake and past != self.problem.text():
            self.insists.setChecked(False)
        self.problem.setText(problem or past)
        self.problem.setVisible(bool(problem or past))
        self.insists.setVisible(bool(past))
        self._tell_of_lost_details()
        year = self.fields["year"]
        has_year = year.hasAcceptableInput() or year.text() == self._before["year"]
        is_settled = not problem and (not past or self.insists.isChecked())
        self.allow_confirming(bool(title.strip()) and has_year and is_settled)
        self.turn.setEnabled(has_year and not mistake)

    def _mistake_and_title(self) -> tuple[str, str]:
        title = self.fields["title"].text()
        try:
            form = self._open_entry and self._open_entry.form()
            return "", entry_form.changes(self._draft, form).get("title", title) if form else title
        except ReaderError as error:
            return localised(error.message), title

    def _tell_of_lost_details(self) -> None:
        lost: list[str] = []
        if (venue := self.fields["venue"].text().strip()) != self._draft.venue:
            lost = entry_form.lost_fields(self._draft, as_edited(self._draft, {"venue": venue}))
        self.lost_details.setText(
            tr("These fields belong to the old venue, and will go: {names}", names=", ".join(lost))
        )
        self.lost_details.setVisible(bool(lost))
        self.keeps_details.setVisible(bool(lost))

    def _texts(self) -> dict[str, str]:
        texts = {name: field.text() for name, field in self.fields.items()}
        return texts | {"abstract": self.abstract.toPlainText()}

    def _take_page(self) -> None:
        """Take what was typed on the open page into the draft."""
        draft = self._draft
        typed = {name: text for name, text in self._texts().items() if text != self._before[name]}
        values = {name: _as_value(draft, name, text) for name, text in typed.items()}
        if self._open_entry:
            values |= entry_form.changes(draft, self._open_entry.form())
        if "venue" in values and (self._open_entry or self.keeps_details.isChecked()):
            values = {name: getattr(draft, name) for name in VENUE_DETAILS} | values
        self._draft = as_edited(draft, values)
        if (
            "year" in typed
            and (said := entry_form.with_year(self._draft, typed["year"])) is not None
        ):
            self._draft.bibtex = values["bibtex"] = said
        self._changed.update(values)

    def _changes(self) -> dict[str, Any]:
        self._take_page()
        return {name: getattr(self._draft, name) for name in self._changed}
