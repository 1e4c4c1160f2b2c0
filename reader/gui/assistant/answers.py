"""Asking about the current paper, and the answer with its checked quotes."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from reader.formats.identifiers import letters
from reader.gui.actions import Act
from reader.gui.assistant import wording
from reader.gui.assistant.drawer import Drawer
from reader.gui.core import localised, tr
from reader.gui.core.jobs import Job
from reader.gui.look import LineLabel, as_caption, button, column, label, named, row, shortened
from reader.gui.parts import Parts
from reader.gui.richtext import RichText
from reader.markup import parse_blocks
from reader.markup.inert import unlinked
from reader.markup.paper_links import SCHEME
from reader.records.replies import CheckedReply, Excerpt
from reader.session import Session
from reader.session.assistance import Connect
from reader.system import ReaderError, limits

_PIXELS, _LINE_HEIGHT = 14, 1.5
_MARGIN, _INSET = 16, 8  # pixels. The answer is set in as far as the text of the question
_REDRAWN_EVERY_MS = 100
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_SELECTION_IN_NOTE = 200  # characters


class _Asked(NamedTuple):
    question: str
    selection: str
    reply: CheckedReply


class Answers(Drawer):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._paper = (0, "")  # its id and uid
        self._selection = ""
        self._latest: dict[tuple[int, str], _Asked] = {}  # so that a stray key loses no answer
        self._asked: _Asked | None = None  # which is on show
        self._streamed = self._drawn = ""
        self._quote = -1  # the one last gone to
        self._redraw = QTimer(self, interval=_REDRAWN_EVERY_MS)
        self._redraw.timeout.connect(self._show_streamed)
        self.field = named(tr("Question"), QLineEdit(maxLength=limits.QUESTION_CHARACTERS))
        self.about = LineLabel("muted")
        self.text = named(tr("Answer"), RichText(fit_height=False))
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.warning = label(role="danger", wrap=True)
        self.state = label(role="muted", wrap=True)
        self.stop_button = button(tr("Stop"), self._break_off, "link")
        self.keep_button = button("", self.keep, "link")
        below = row(self.state, self.stop_button, self.keep_button, spacing=0)
        below.setStretchFactor(self.state, 1)
        replies = column(self.about, self.text, self.warning, below, spacing=5, margins=(_INSET, 0))
        asking = row(self.field, self.close_button, spacing=4)
        self.setLayout(column(asking, replies, spacing=6, margins=(_MARGIN, 8)))
        self._restyle()
        self.field.returnPressed.connect(self._send)
        for part in (self.field, self.text):
            part.installEventFilter(self)
        self.text.link_clicked.connect(lambda link: self._go_to(int(link.removeprefix(SCHEME))))
        parts.theme.changed.connect(self._restyle)
        parts.listing.paper_changed.connect(self._follow_paper)

    def open(self, selection: str) -> None:
        """With the paper's last answer, unless there is a new selection to ask about."""
        if (paper := self._parts.listing.paper) is None:
            return
        if self.isHidden() or selection:
            self._stop()
            self._paper = (paper.id, paper.uid)
            asked = None if selection else self._latest.get(self._paper)
            self._selection = " ".join(selection.split())
            self.field.setText(asked.question if asked else "")
            self.field.setPlaceholderText(
                tr("Ask about the selection") if selection else tr("Ask about this paper")
            )
            self._show(asked)
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def has_led_to(self, selection: str) -> bool:
        """Whether some words are selected only because a quote of the answer was gone to."""
        return self._quote >= 0 and letters(selection) in letters(self._excerpts[self._quote].text)

    def _follow_paper(self) -> None:
        if self._parts.listing.paper_id != self._paper[0]:
            self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and watched in (self.field, self.text)):
            return super().eventFilter(watched, event)
        step = _STEPS.get(Qt.Key(event.key()), 0) if watched is self.field else 0
        if not (step or event.key() == Qt.Key.Key_Escape):
            return False
        event.accept()  # which keeps it from being a shortcut
        if event.type() == QEvent.Type.KeyPress:
            if not step:
                self.dismiss()
            elif count := len(self._excerpts):
                self._go_to((max(self._quote, 0 if step < 0 else -1) + step) % count)
        return True

    # Asking

    def _send(self) -> None:
        if not (question := self.field.text().strip()):
            return
        parts, paper_id, selection = self._parts, self._paper[0], self._selection
        reader = parts.detail.reader if parts.detail.is_reading else None
        pdf = reader.pdf.sha256 if reader and reader.pdf else ""
        passwords = tuple(parts.passwords.values())

        def work(session: Session, connect: Connect, job: Job) -> CheckedReply:
            def watch(text: str) -> None:
                if not job.is_cancelled():
                    self._streamed = text

            how = {"selection": selection, "pdf": pdf}
            return session.ask(paper_id, question, connect, passwords=passwords, watch=watch, **how)

        def done(reply: CheckedReply) -> None:
            self._job, self._latest[self._paper] = None, _Asked(question, selection, reply)
            self._show(self._latest[self._paper])

        self._stop()
        self._streamed = self._drawn = ""
        self._job = parts.model.start(work, done, self._fail)
        self._show(None)
        self.field.selectAll()

    def _fail(self, error: ReaderError) -> None:
        self._job = None
        self._show(None, error.message)

    def _break_off(self) -> None:
        self.field.setFocus()
        self._stop()
        self._show(None)

    # Showing

    @property
    def _excerpts(self) -> list[Excerpt]:
        quotes = self._asked.reply.quotes if self._asked else []
        return list(dict.fromkeys(each.excerpt for each in quotes if each.excerpt))

    def _restyle(self) -> None:
        theme = self._parts.theme
        inks = (theme.colour("text"), theme.colour("accent"))
        self.text.set_appearance(theme.reading_font(_PIXELS), *inks, _LINE_HEIGHT)
        self._fit()

    def _show(self, asked: _Asked | None, problem: str = "") -> None:
        self._asked, self._quote = asked, -1
        excerpts, reply = self._excerpts, asked.reply if asked else None
        about = asked.selection if asked else self._selection
        self.about.setText(tr("About “{text}”", text=shortened(about, _SELECTION_IN_NOTE)))
        self.about.setVisible(bool(about))

        def cite(excerpt: Excerpt) -> str:
            return f"[{wording.where(excerpt)}]({SCHEME}{excerpts.index(excerpt)})"

        self._set_text(wording.marked(reply, cite) if reply else "")
        self.warning.setText(" ".join(map(localised, reply.warnings if reply else [problem])))
        self.warning.setVisible(bool(self.warning.text()))
        said = [tr("Asking the model…")] * (self._job is not None)
        if reply:
            said = [tr("Written by the model {model}", model=reply.model), localised(reply.basis)]
            said.append(tr("↓ goes through its quotes") * bool(excerpts))
        self.state.setText("  ·  ".join(filter(None, said)))
        self.state.setVisible(bool(said))
        self.stop_button.setVisible(self._job is not None)
        key = self._parts.actions.key(Act.KEEP_REPLY)
        self.keep_button.setText(as_caption(tr("Put in the note ({key})", key=key)))
        self.keep_button.setVisible(reply is not None)
        (self._redraw.start if self._job else self._redraw.stop)()

    def _show_streamed(self) -> None:
        if self._job is None:
            self._redraw.stop()
        elif self._streamed != self._drawn:
            self._drawn = self._streamed
            self.state.setText(tr("Its quotes are checked once the model has finished…"))
            self._set_text(unlinked(self._drawn))

    def _set_text(self, markdown: str) -> None:
        """Only the checked quotes' links lead anywhere, and not an address that the model wrote."""
        blocks = parse_blocks(markdown, note=True)
        for number, block in enumerate(blocks):
            spans = [
                it if it.link.startswith(SCHEME) else it._replace(link="") for it in block.spans
            ]
            blocks[number] = replace(block, spans=spans)
        bar = self.text.verticalScrollBar()
        scrolled = bar.value()
        if not markdown and self.text.hasFocus():
            self.field.setFocus()
        self.text.set_blocks(blocks)
        self.text.setVisible(bool(markdown))
        self._fit()
        bar.setValue(scrolled)

    def _fit(self) -> None:
        self.text.fit_within(self.width() - 2 * (_MARGIN + _INSET), self._room)

    def _go_to(self, number: int) -> None:
        self._quote, excerpt = number, self._excerpts[number]
        tint = self._parts.theme.colour("text_selection")
        self.text.point_out(f"{SCHEME}{number}", tint)
        self._parts.excerpt_requested.emit(self._paper[0], excerpt)
        self.field.setFocus()

    def keep(self) -> None:
        if asked := self._asked:
            about = shortened(asked.selection, _SELECTION_IN_NOTE)
            text = wording.for_the_note(asked.question, about, asked.reply)
            self._parts.add_to_note(self._paper[0], text)
            self.dismiss()
