"""Asking about the current paper, and the answer with its checked quotes."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from reader.formats.identifiers import letters
from reader.gui.actions import Act
from reader.gui.actions.platform_keys import types_a_character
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
from reader.system import limits

_PIXELS, _LINE_HEIGHT = 14, 1.5
_MARGIN, _INSET = 16, 8  # pixels. The answer is set in as far as the text of the question
_REDRAWN_EVERY_MS = 100
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_PAGES = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_SELECTION_IN_NOTE = 200  # characters


class _Asked(NamedTuple):
    question: str
    selection: str
    reply: CheckedReply | None = None
    problem: str = ""


class Answers(Drawer):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._paper = (0, "")  # its id and uid
        self._latest: dict[tuple[int, str], _Asked] = {}  # so that a stray key loses nothing
        self._asked = _Asked("", "")  # which is on show
        self._streamed = self._drawn = ""
        self._quote = -1  # the one last gone to
        self._redraw = QTimer(self, interval=_REDRAWN_EVERY_MS)
        self._redraw.timeout.connect(self._show_streamed)
        self.field = named(tr("Question"), QLineEdit(maxLength=limits.QUESTION_CHARACTERS))
        self.field.setMinimumHeight(self.field.sizeHint().height())
        self.about = LineLabel("muted")
        self.widen_button = button(tr("Ask about the whole paper"), self._widen, "link")
        about = row(self.about, self.widen_button)
        about.setStretchFactor(self.about, 1)
        self.set_up = button(tr("Set up…"), parts.actions[Act.SET_UP_MODEL].trigger, "link")
        self.text = named(tr("Answer"), RichText(fit_height=False))
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.warning = label(role="danger", wrap=True)
        self.state = label(role="muted", wrap=True)
        self.stop_button = button(tr("Stop"), self._break_off, "link")
        self.keep_button = button("", self.keep, "link")
        below = row(self.state, self.set_up, self.stop_button, self.keep_button, spacing=0)
        below.setStretchFactor(self.state, 1)
        replies = column(about, self.text, self.warning, below, spacing=5, margins=(_INSET, 0))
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
        """With the paper's last question and answer, unless other words are selected now."""
        if (paper := self._parts.listing.paper) is None:
            return
        self._paper, selection = (paper.id, paper.uid), " ".join(selection.split())
        asked = self._latest.get(self._paper)
        if not (asked and selection in ("", asked.selection)):
            self._stop()
            asked = _Asked("", selection)
        if self.isHidden() or asked != self._asked:
            self.field.setText(asked.question)
            self._show(asked)
        self._pull_out()
        self.field.setFocus()
        self.field.selectAll()

    def _widen(self) -> None:
        self.field.setFocus()
        self._stop()
        self._show(_Asked("", ""))

    def has_led_to(self, selection: str) -> bool:
        """Whether some words are selected only because a quote of the answer was gone to."""
        return self._quote >= 0 and letters(selection) in letters(self._excerpts[self._quote].text)

    def _follow_paper(self) -> None:
        if self._parts.listing.paper_id != self._paper[0]:
            self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and watched in (self.field, self.text)):
            return super().eventFilter(watched, event)
        key, bar = Qt.Key(event.key()), self.text.verticalScrollBar()
        is_typed = watched is self.text and types_a_character(event)  # and so is no command
        if not (is_typed or key in (*_STEPS, *_PAGES, Qt.Key.Key_Escape)):
            return False
        event.accept()  # which keeps it from being a shortcut
        if event.type() != QEvent.Type.KeyPress:
            return True
        if is_typed:
            self.field.setFocus()
            QApplication.sendEvent(self.field, event)
        elif key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in _PAGES:
            bar.setValue(bar.value() + _PAGES[key] * bar.pageStep() * 4 // 5)
        elif count := len(self._excerpts):
            self._go_to((max(self._quote, 0 if _STEPS[key] < 0 else -1) + _STEPS[key]) % count)
        return True

    # Asking

    def _send(self) -> None:
        if not (question := self.field.text().strip()):
            return
        parts, paper, asked = self._parts, self._paper, _Asked(question, self._asked.selection)
        reader = parts.detail.reader if parts.detail.is_reading else None
        pdf = reader.pdf.sha256 if reader and reader.pdf else ""
        passwords = tuple(parts.passwords.values())

        def work(session: Session, connect: Connect, job: Job) -> CheckedReply:
            def watch(text: str) -> None:
                if not job.is_stopped():
                    self._streamed = text

            how = {"selection": asked.selection, "pdf": pdf}
            return session.ask(paper[0], question, connect, passwords=passwords, watch=watch, **how)

        def end(outcome: _Asked) -> None:
            if self._latest[paper] is asked:  # and no later question has taken its place
                self._latest[paper] = outcome
            if self._asked is asked:
                self._job = None
                self._show(outcome)

        self._stop()
        self._streamed = self._drawn = ""
        self._latest[paper] = asked
        self._job = job = parts.model.start(
            work,
            lambda reply: end(asked._replace(reply=reply)),
            lambda error: end(asked._replace(problem="" if job.is_stopped() else error.message)),
        )
        self._show(asked)
        self.field.selectAll()

    def _stop(self) -> None:
        """What has come so far is still checked, and becomes an answer that is cut off."""
        if self._job:
            self._job.stop()
        self._job = None

    def _break_off(self) -> None:
        self.field.setFocus()
        self._stop()

    # Showing

    @property
    def _excerpts(self) -> list[Excerpt]:
        quotes = self._asked.reply.quotes if self._asked.reply else []
        return list(dict.fromkeys(each.excerpt for each in quotes if each.excerpt))

    def _restyle(self) -> None:
        theme = self._parts.theme
        inks = (theme.colour("text"), theme.colour("accent"))
        self.text.set_appearance(theme.reading_font(_PIXELS), *inks, _LINE_HEIGHT)
        self._fit()

    def _show(self, asked: _Asked) -> None:
        self._asked, self._quote = asked, -1
        excerpts, (_, about, reply, problem) = self._excerpts, asked
        hint = tr("Ask about the selection") if about else tr("Ask about this paper")
        self.field.setPlaceholderText(hint)
        self.about.setText(tr("About “{text}”", text=shortened(about, _SELECTION_IN_NOTE)))
        for part in (self.about, self.widen_button):
            part.setVisible(bool(about))

        def cite(excerpt: Excerpt) -> str:
            return f"[{wording.where(excerpt)}]({SCHEME}{excerpts.index(excerpt)})"

        self._set_text(wording.marked(reply, cite, unlinked) if reply else "")
        self.warning.setText(" ".join(map(localised, reply.warnings if reply else [problem])))
        self.warning.setVisible(bool(self.warning.text()))
        said = [tr("Asking the model…")] * (self._job is not None)
        if reply:
            said = [tr("Written by the model {model}", model=reply.model), localised(reply.basis)]
            said.append(tr("↓ goes through its quotes") * bool(excerpts))
        self.state.setText("  ·  ".join(filter(None, said)))
        self.state.setVisible(bool(said or problem))
        self.set_up.setVisible(bool(problem))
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
        scrolled, follows = bar.value(), self._job is not None and bar.value() == bar.maximum()
        if not markdown and self.text.hasFocus():
            self.field.setFocus()
        self.text.set_blocks(blocks)
        self.text.setVisible(bool(markdown))
        self._fit()
        bar.setValue(bar.maximum() if follows else scrolled)

    def _fit(self) -> None:
        self.text.fit_within(self.width() - 2 * (_MARGIN + _INSET), self._room)

    def _go_to(self, number: int) -> None:
        self._quote, excerpt = number, self._excerpts[number]
        tint = self._parts.theme.colour("text_selection")
        self.text.point_out(f"{SCHEME}{number}", tint)
        self._parts.excerpt_requested.emit(self._paper[0], excerpt)
        self.field.setFocus()

    def keep(self) -> None:
        question, about, reply, _ = self._asked
        if reply:
            text = wording.for_the_note(question, shortened(about, _SELECTION_IN_NOTE), reply)
            self._parts.add_to_note(self._paper[0], text)
            self.dismiss()
