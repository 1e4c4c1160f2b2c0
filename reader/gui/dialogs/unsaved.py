"""The last questions before the window closes on unsaved notes and marks, or unfinished work."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from reader.gui.core import Workspace, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import STRETCH, Item, button, label, row
from reader.gui.notes.autosave import Autosave


def agrees_to_quit(parent: QWidget, autosave: Autosave, workspace: Workspace) -> bool:
    text = "\n\n---\n\n".join(typed.text for typed in autosave.unsaved.values())
    failure, marks = autosave.failure or workspace.failure, len(workspace.waiting)
    agreed: list[bool] = []
    title = tr("These notes are not saved") if autosave.unsaved else tr("Some marks are not saved")
    dialog = Dialog(parent, title, width=560)
    dialog.add_alternative(tr("Quit and lose them"), lambda: agreed.append(True))
    items: list[Item] = [label(localised(failure.message) if failure else "", wrap=True)]
    if marks:
        items.append(label(tr("{count:,} {count:mark|marks} not saved", count=marks), "danger"))
    if autosave.unsaved:
        copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(text))
        items += [text_box(tr("Note"), text, read_only=True), row(copy, STRETCH)]
    dialog.lay_out(*items, dismiss=tr("Keep the window open"))
    dialog.exec()
    return bool(agreed)


def agrees_to_stop(parent: QWidget, activity: str) -> bool:
    dialog = Dialog(parent, tr("Not finished yet"))
    text = tr("“{activity}” stops if the window closes now.", activity=activity)
    dialog.lay_out(
        label(text, wrap=True), confirm=tr("Stop it"), dismiss=tr("Keep the window open")
    )
    dialog.dismiss_on_enter()
    return bool(dialog.exec())
