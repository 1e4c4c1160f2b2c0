"""Small dialogs that ask for text or show it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import label, named
from reader.system import limits


def text_box(name: str, text: str = "", *, read_only: bool = False) -> QPlainTextEdit:
    return named(name, QPlainTextEdit(text, readOnly=read_only, tabChangesFocus=True))


def ask_for_line(
    parent: QWidget,
    title: str,
    hint: str,
    text: str,
    answered: Callable[[str], object],
    confirm: str = "",
) -> None:
    dialog = Dialog(parent, title)
    field = named(tr("Name"), QLineEdit(text, maxLength=limits.TAG_CHARACTERS))
    field.selectAll()
    dialog.lay_out(label(hint, "muted", wrap=True), field, confirm=confirm or tr("Save"))
    field.textChanged.connect(lambda typed: dialog.allow_confirming(bool(typed.strip())))
    dialog.ask(lambda: answered(" ".join(field.text().split())), field)


def ask_for_page(
    parent: QWidget, hint: str, pages: Mapping[str, int], answered: Callable[[int], object]
) -> None:
    """`pages` has each page under what may be typed for it, in lower case."""

    def page() -> int:
        return pages.get(field.text().strip().lower().lstrip("0"), 0)

    dialog = Dialog(parent, title := tr("Go to a page"), width=300)
    field = named(title, QLineEdit(maxLength=20))
    dialog.lay_out(label(hint, "muted"), field, confirm=tr("Go"))
    dialog.allow_confirming(False)
    field.textChanged.connect(lambda: dialog.allow_confirming(page() > 0))
    dialog.ask(lambda: answered(page()), field)


def ask_for_password(parent: QWidget, cause: str, answered: Callable[[str], object]) -> None:
    dialog = Dialog(parent, tr("Password"))
    field = named(tr("Password"), QLineEdit(maxLength=500, echoMode=QLineEdit.EchoMode.Password))
    dialog.lay_out(label(cause, "muted", wrap=True), field, confirm=tr("Open"))
    dialog.ask(lambda: answered(field.text()), field)


def ask_for_lines(
    parent: QWidget,
    title: str,
    hint: str,
    lines: Sequence[str],
    answered: Callable[[list[str]], object],
) -> None:
    dialog = Dialog(parent, title)
    box = text_box(title, "".join(f"{line}\n" for line in lines))
    box.moveCursor(box.textCursor().MoveOperation.End)
    dialog.lay_out(label(hint, "muted", wrap=True), box, confirm=tr("Save"))
    dialog.ask(lambda: answered(box.toPlainText().splitlines()), box)


def ask_to_confirm(
    parent: QWidget,
    title: str,
    text: str,
    confirm: str,
    agreed: Callable[[], object],
    *,
    remark: str = "",
    safe_answer: str = "",
) -> None:
    """A `safe_answer` stands in the place of Cancel, and is what a stray Enter chooses."""
    dialog = Dialog(parent, title)
    remarks = [label(remark, "muted", wrap=True)] if remark else []
    dialog.lay_out(label(text, wrap=True), *remarks, confirm=confirm, dismiss=safe_answer)
    if safe_answer:
        dialog.dismiss_on_enter()
    dialog.ask(agreed)


def show_lines(parent: QWidget, title: str, lines: Sequence[str]) -> None:
    dialog = Dialog(parent, title, width=680)
    dialog.lay_out(text_box(title, "\n".join(lines), read_only=True))
    dialog.open()
