"""The question that a sync asks before it sends or receives anything."""

from collections.abc import Callable

from PySide6.QtWidgets import QRadioButton, QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import as_caption, label, set_role, shortened
from reader.session import Answer, Question

_BESIDE_A_RADIO_BUTTON = 22  # pixels


class SyncQuestionDialog(Dialog):
    def __init__(
        self, parent: QWidget, question: Question, answered: Callable[[Answer], object]
    ) -> None:
        title, confirm = {
            "join": (tr("Join the library that is there?"), tr("Join")),
            "restored": (tr("Sync after the restore"), tr("Sync")),
            "copied": (tr("Sync this copy too?"), tr("Sync it too")),
            "absent": (tr("Is this the right folder?"), tr("Use it anyway")),
        }[question.topic]
        super().__init__(parent, title, width=520)
        joins = question.topic == "join"
        answer = Answer(not joins, joins, next(iter(question.groups), ""))
        options: list[tuple[str, Answer]] = []
        if len(question.groups) > 1:
            options = [(who, answer._replace(group=name)) for name, who in question.groups.items()]
        elif question.may_keep_restored:
            options = [
                (tr("Catch up with the other computers"), answer),
                (tr("Keep the restored state on every computer"), Answer(keeps_restored=True)),
            ]
        elif question.topic == "restored":
            confirm = tr("Catch up")
        self.choices = {QRadioButton(as_caption(shortened(text, 60))): a for text, a in options}
        first, *rest = (label(localised(line), wrap=True) for line in question.lines)
        items: list[QWidget] = [*self.choices, *rest]
        if question.may_keep_restored:
            items = [*rest[:-2]]
            for choice, meaning in zip(self.choices, rest[-2:], strict=True):
                set_role(meaning, "muted")
                meaning.setIndent(_BESIDE_A_RADIO_BUTTON)
                items += [choice, meaning]
        self.lay_out(first, *items, confirm=confirm, dismiss=tr("Not now"))
        self.dismiss_on_enter()
        self.allow_confirming(not self.choices)
        for choice in self.choices:
            choice.toggled.connect(lambda: self.allow_confirming(True))

        def agree() -> None:
            answered(next((a for choice, a in self.choices.items() if choice.isChecked()), answer))

        self.accepted.connect(agree)
