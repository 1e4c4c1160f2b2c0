"""Naming the model server. Nothing is sent until the user asks for its models, or for a test."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from reader.assistant import keys, languages, trial
from reader.assistant.setup import PRESETS, URL_VARIABLE, Server, address_in_environment
from reader.gui.core import localised, tr
from reader.gui.core.jobs import Job
from reader.gui.dialogs.base import Dialog
from reader.gui.look import STRETCH, button, label, named, row, set_role
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.model_server import ModelServer
from reader.system import ReaderError, limits

T = TypeVar("T")

_LONGEST_FIELD = 2_000


class SetupDialog(Dialog):
    def __init__(self, parent: QWidget, model: ModelServer, saved: Callable[[str], object]) -> None:
        """`saved` is given a notice about the key, or ""."""
        super().__init__(parent, tr("A model to translate and answer"), width=560)
        self._model, self._saved, self._setup = model, saved, model.setup
        server = model.setup.server or Server.at(next(iter(PRESETS.values())))
        self._contexts = {server.model: server.context}
        self._job: Job | None = None
        self._origin = server.origin
        self.preset = named(tr("Server"), QComboBox())
        self.preset.addItems([*PRESETS, tr("Another")])
        self.address = named(tr("Address"), QLineEdit(server.address, maxLength=_LONGEST_FIELD))
        self.address.setPlaceholderText(tr("Such as {example}", example="https://example.org/v1"))
        self.key = named(tr("Key"), QLineEdit(maxLength=_LONGEST_FIELD))
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.models = _editable(tr("Model"), limits.MODEL_NAME_CHARACTERS, server.model)
        self.list_button = button(tr("List its models"), self._list_models)
        self.language = _editable(tr("Translate into"), limits.LANGUAGE_CHARACTERS, "")
        self.language.addItems(languages.SUGGESTED)
        self.language.setCurrentText(languages.own_name(model.setup.language))
        self.privacy = label(role="muted", wrap=True)
        self.outcome = label(wrap=True)
        self.test_button = button(tr("Test"), self._test)
        self._lay_out()
        self._follow_address()
        self.preset.activated.connect(self._follow_preset)
        self.address.textChanged.connect(self._follow_address)
        self.models.currentTextChanged.connect(self._enable)
        self.finished.connect(self._cancel)

    def _lay_out(self) -> None:
        form, choosing = QFormLayout(), row(self.models, self.list_button)
        choosing.setStretchFactor(self.models, 1)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in (self.preset, self.address, self.key):
            form.addRow(label(field.accessibleName()), field)
        form.addRow(label(self.models.accessibleName()), choosing)
        form.addRow(label(self.language.accessibleName()), self.language)
        about = tr(
            "Name a server on this computer, or a service that speaks the OpenAI chat protocol."
            " How good its translations and answers are depends on the model."
        )
        if is_fixed := bool(address_in_environment()):
            about = tr(
                "{variable} names the server, so it cannot be changed here.", variable=URL_VARIABLE
            )
        for part in (self.preset, self.address, self.key, self.models, self.list_button):
            part.setDisabled(is_fixed)
        self._is_fixed = is_fixed
        remarks = (self.privacy, self.outcome, STRETCH)  # which takes what a long one leaves
        self.lay_out(label(about, wrap=True), form, *remarks, confirm=tr("Save"))
        self.add_buttons(self.test_button)
        if self._setup.address and not is_fixed:
            self.add_buttons(button(tr("Forget the server"), self._turn_off))

    @property
    def _server(self) -> Server:
        name = self.models.currentText().strip()
        return Server.at(self.address.text(), name, self._contexts.get(name, 0))

    def _follow_preset(self) -> None:
        self.address.setText(PRESETS.get(self.preset.currentText(), ""))
        if not self.address.text():
            self.address.setFocus()
        elif not self._server.is_local:
            self.key.setFocus()

    def _follow_address(self) -> None:
        self._cancel()
        server, addresses = self._server, list(PRESETS.values())
        if server.origin != self._origin:
            self._origin, self._contexts = server.origin, {}
            self.models.clear()
            self.models.clearEditText()
            self.key.clear()  # as it is another server's
        is_preset = server.address in addresses
        self.preset.setCurrentIndex(
            addresses.index(server.address) if is_preset else len(addresses)
        )
        has_key = keys.is_given(server, self._setup)
        self.key.setPlaceholderText(
            tr("The one given before") if has_key else tr("If it asks for one")
        )
        is_local = tr("This server is on this computer, and is reached without any proxy.")
        said = is_local if server.is_local else localised(server.disclosure)
        self.privacy.setText(said if server.host else "")
        self._tell("")

    def _enable(self) -> None:
        is_named = self._is_fixed or bool(self._server.host and self._server.model)
        self.allow_confirming(is_named)
        self.test_button.setEnabled(is_named)

    def _tell(self, text: str, role: str = "") -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)
        self._enable()
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.height()))

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _run(
        self, waiting: str, work: Callable[[trial.Trial], T], done: Callable[[T], object]
    ) -> None:
        def fail(error: ReaderError) -> None:
            self._tell(localised(error.message), "danger")

        self._cancel()
        self._tell(waiting, "muted")
        typed = (self._server, self.key.text().strip(), self.language.currentText())
        self._job = self._model.jobs.start(
            lambda job: work(trial.Trial(*typed, job.is_stopped)), done, fail
        )

    def _list_models(self) -> None:
        def take(found: dict[str, int]) -> None:
            chosen, self._contexts = self._server.model, found
            self.models.clear()
            self.models.addItems(sorted(found, key=lambda name: "embed" in name.lower()))
            self.models.setCurrentIndex(max(self.models.findText(chosen), 0))
            self._tell(tr("Found {count:,} {count:model|models}.", count=len(found)), "muted")

        self._run(tr("Asking the server…"), trial.Trial.models, take)

    def _test(self) -> None:
        def take(translation: str) -> None:
            self._tell(tr("It works: {text}", text=translation))

        self._run(tr("Translating a test sentence…"), trial.Trial.test, take)

    def accept(self) -> None:
        self._run(tr("Saving…"), trial.Trial.save, self._close)

    def _turn_off(self) -> None:
        self._run(tr("Saving…"), trial.Trial.turn_off, self._close)

    def _close(self, notice: str) -> None:
        super().accept()
        self._model.reload(is_changed=True)  # even if only its key is
        self._saved(localised(notice))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Until a model is chosen, Enter takes the next step."""
        if event.key() in ENTER_KEYS and self._server.host and not self.test_button.isEnabled():
            self._list_models()
        else:
            super().keyPressEvent(event)


def _editable(name: str, longest: int, text: str) -> QComboBox:
    box = named(name, QComboBox(editable=True))
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setLineEdit(named(name, QLineEdit(maxLength=longest)))
    box.setCurrentText(text)
    return box
