"""What stands in for the pages of a file that does not open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from reader.gui.core import localised, tr
from reader.gui.look import STRETCH, button, column, label, row
from reader.system import PasswordError, ReaderError


class ErrorPage(QWidget):
    password_given = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.cause = label(wrap=True)
        self.advice = label(role="muted", wrap=True)
        for text in (self.cause, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.password = QLineEdit(placeholderText=tr("Password"), maxLength=500)
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.password.setAccessibleName(tr("Password"))
        self.password.setFixedWidth(240)
        self.password.returnPressed.connect(self._give)
        self._open = button(tr("Open"), self._give, "primary")
        asking = row(STRETCH, self.password, self._open, STRETCH)
        self.setLayout(
            column(STRETCH, self.cause, self.advice, 6, asking, STRETCH, 80, margins=(40, 16))
        )

    def explain(self, error: ReaderError) -> None:
        is_locked = isinstance(error, PasswordError)
        self.cause.setText(localised(error.message))
        self.advice.setText(
            tr("The password is remembered until you quit, and never stored.")
            if is_locked
            else tr(
                "Your highlights are kept. Download or attach the file again, from the PDF menu."
            )
        )
        self.password.clear()
        for asking in (self.password, self._open):
            asking.setVisible(is_locked)
        self.setFocusProxy(self.password if is_locked else None)  # type: ignore[arg-type]

    def _give(self) -> None:
        if self.password.text():
            self.password_given.emit(self.password.text())
