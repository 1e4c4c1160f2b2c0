"""Editing a paper's fields."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from reader import limits
from reader.formats.fields.names import people
from reader.gui.core.i18n import tr
from reader.gui.dialogs.asking import text_box
from reader.gui.dialogs.base import Dialog
from reader.gui.look.widgets import label
from reader.identifiers import find_arxiv_id, find_doi
from reader.paper import Record

_SEPARATOR = re.compile("[;；]")


def _as_text(value: str | int | list[str] | None) -> str:
    return "; ".join(value) if isinstance(value, list) else str(value or "")


def _as_value(name: str, text: str) -> object:
    text = text.strip()
    if name == "authors":
        return people(text.replace("；", ";"))
    if name == "keywords":
        return [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    if name == "year":
        return int(text) if text else None
    bare = {"doi": find_doi, "arxiv_id": find_arxiv_id}.get(name)
    return (bare and bare(text)) or text


class DetailsDialog(Dialog):
    """Hands on only the fields that the user changed."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        paper: Record,
        typed: Mapping[str, Any],
        save: Callable[[dict[str, Any]], object],
        key_problem: Callable[[str], str] = lambda key: "",
    ) -> None:
        super().__init__(parent, title, width=640)
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignRight, verticalSpacing=5)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.fields: dict[str, QLineEdit] = {}
        for name, caption in (
            ("title", tr("Title")),
            ("authors", tr("Authors")),
            ("venue", tr("Venue")),
            ("year", tr("Year")),
            ("keywords", tr("Keywords")),
            ("url", tr("Page")),
            ("pdf_url", "PDF"),
            ("code_url", tr("Code")),
            ("doi", "DOI"),
            ("arxiv_id", "arXiv"),
            *[("citation_key", tr("Citation key"))] * bool(paper.citation_key),
        ):
            self.fields[name] = field = QLineEdit(maxLength=limits.FIELD_CHARACTERS)
            field.setText(_as_text(getattr(paper, name)))
            field.setCursorPosition(0)
            field.setAccessibleName(caption)
            form.addRow(caption, field)
        self.fields["authors"].setPlaceholderText(tr("Given Family; Given Family"))
        years = QRegularExpression("([12][0-9]{3})?")
        self.fields["year"].setValidator(QRegularExpressionValidator(years, self))
        self.abstract = text_box(tr("Abstract"), paper.abstract)
        self.abstract.setMinimumHeight(100)
        form.addRow(tr("Abstract"), self.abstract)
        self._key_problem = key_problem
        self.problem = label(role="danger", wrap=True)
        self.problem.hide()
        self.lay_out(form, self.problem, confirm=tr("Save"))
        self._before = self._texts()
        for name, value in typed.items():
            show = self.abstract.setPlainText if name == "abstract" else self.fields[name].setText
            show(_as_text(value))
        for name in {"title", "year", "citation_key"} & self.fields.keys():
            self.fields[name].textChanged.connect(self._check)
        self._check()
        self.fields["title"].setFocus()
        self.accepted.connect(lambda: save(self._changes()))

    def has_unsaved_text(self) -> bool:
        return self._texts() != self._before

    def _check(self) -> None:
        has_title = bool(self.fields["title"].text().strip())
        key = self._texts().get("citation_key", "")
        problem = (
            self._key_problem(key.strip()) if key != self._before.get("citation_key", "") else ""
        )
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.allow_confirming(
            has_title and self.fields["year"].hasAcceptableInput() and not problem
        )

    def _texts(self) -> dict[str, str]:
        texts = {name: field.text() for name, field in self.fields.items()}
        return texts | {"abstract": self.abstract.toPlainText()}

    def _changes(self) -> dict[str, Any]:
        texts = self._texts().items()
        return {name: _as_value(name, text) for name, text in texts if text != self._before[name]}
