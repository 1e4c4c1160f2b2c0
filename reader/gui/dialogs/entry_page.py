"""The second page of Edit details: a paper's BibTeX entry."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from reader.formats.fields.entry_form import ENTRY_TYPES, EntryForm
from reader.gui.core import tr
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import STRETCH, label, named, row
from reader.system import limits

_EXAMPLE = "month = jan\naddress = {Oslo}\nnote = {In press}"  # BibTeX, in any language


def form_layout() -> QFormLayout:
    form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignRight, verticalSpacing=5)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setContentsMargins(0, 0, 0, 0)
    return form


class EntryPage(QWidget):
    def __init__(self, editors: QLineEdit | None, changed: Callable[[], object]) -> None:
        """`editors` is their box, unless the first page has it."""
        super().__init__()
        self.entry_type = named(tr("Type"), QComboBox(editable=True))
        self.entry_type.setMinimumWidth(180)
        self.entry_type.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.entry_type.setMaxVisibleItems(len(ENTRY_TYPES))
        self.entry_type.addItems(ENTRY_TYPES)
        self.title = named(tr("Title"), QLineEdit(maxLength=limits.FIELD_CHARACTERS))
        self.fields = text_box(tr("Fields"))
        self.fields.setPlaceholderText(_EXAMPLE)
        form = form_layout()
        form.addRow(tr("Type"), row(self.entry_type, STRETCH))
        form.addRow(tr("Title"), self.title)
        form.addRow("", label(tr("Every style keeps the capitals that stand in braces."), "muted"))
        if editors:
            form.addRow(tr("Editors"), editors)
        form.addRow(tr("Fields"), self.fields)
        form.addRow(
            "", label(tr("One on each line, as in a .bib file. All are exported."), "muted")
        )
        self.setLayout(form)
        if editors:
            self.setTabOrder(self.title, editors)
            self.setTabOrder(editors, self.fields)
        for signal in (
            self.entry_type.editTextChanged,
            self.title.textChanged,
            self.fields.textChanged,
        ):
            signal.connect(lambda *_: changed())

    def show_form(self, form: EntryForm) -> None:
        self.entry_type.setCurrentIndex(self.entry_type.findText(form.entry_type))
        self.entry_type.setEditText(form.entry_type)
        self.title.setText(form.title)
        self.title.setCursorPosition(0)
        self.fields.setPlainText(form.fields)

    def form(self) -> EntryForm:
        return EntryForm(
            self.entry_type.currentText(), self.title.text(), self.fields.toPlainText()
        )
