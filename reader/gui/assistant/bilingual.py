"""The title and abstract in two languages, with the next papers translated ahead."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication

from reader.assistant.sentences import (
    Sentence,
    Translated,
    models_of,
    sentences_of,
    sentences_of_paper,
    with_translations,
)
from reader.gui.actions import Act
from reader.gui.core import delayed, library_settings, localised, tr
from reader.gui.core.jobs import Job
from reader.gui.look import button, label, panel, row, set_role
from reader.gui.parts import Parts
from reader.gui.richtext import RichText
from reader.markup import Block
from reader.records.paper import Paper
from reader.session import Session
from reader.session.assistance import Connect
from reader.system import ReaderError, limits

_AHEAD = 2  # papers
_REST_MS = 250  # on a paper, so that one which is only passed is not sent
_MOST_IN_MEMORY = 5_000  # sentences

Texts = tuple[str, ...]  # a paper's sentences, by which it is known here


class Bilingual(QObject):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self._parts, self._listing, self._model = parts, parts.listing, parts.model
        self._page = page = parts.detail.page
        self._views = (page.heading.title, page.abstract)
        self.is_on = False
        self._shown: dict[RichText, list[str]] = {}
        self._looked_up: dict[RichText, tuple[list[Block], list[Sentence]]] = {}
        self._known: dict[str, Translated] = {}
        self._flaws: dict[str, str] = {}  # by sentence. It is asked for again only on request
        self._error = ""  # which stops all requests until the user moves on
        self._texts: Texts = ()  # of the paper on show
        self._job: Job | None = None
        self._job_for: tuple[int, Texts] = (0, ())
        self._rest = delayed(self, self._go_on, _REST_MS)
        self._after_drag = delayed(self, self._show, _REST_MS)
        self.state = label(role="muted", wrap=True)
        self.again = button("", self.translate_again, "link")
        self.set_up = button(tr("Set up…"), parts.actions[Act.SET_UP_MODEL].trigger, "link")
        line = row(self.state, self.set_up, self.again, spacing=0)
        line.setStretchFactor(self.state, 1)
        self.state.setMinimumHeight(self.again.sizeHint().height())  # so that nothing jumps
        self._line = panel(line)
        self._line.hide()
        page.body.insertWidget(page.body.indexOf(page.caveat), self._line)
        page.installEventFilter(self)
        for view in self._views:
            view.prepared.connect(partial(self._look_up, view))
        self._listing.paper_changed.connect(self._follow_paper)
        self._listing.rearranged.connect(lambda: self.is_on and self._rest.start())
        self._model.changed.connect(lambda: self.set_on(self.is_on and self._model.is_set_up))

    def set_on(self, is_on: bool) -> None:
        self._cancel()
        self.is_on, self._known, self._flaws, self._error = is_on, {}, {}, ""
        library_settings(self._parts.workspace.folder).set(bilingual=is_on)
        self._looked_up.clear()
        self._line.setVisible(is_on)
        self._show()
        self._go_on()

    def translate_again(self) -> None:
        """The sentences that are missing or, if none is, all."""
        if self.again.hasFocus():  # which is about to hide
            self._parts.focus_list()
        self._cancel()
        self._error = ""
        for text in self._texts:
            self._flaws.pop(text, None)
        if paper_id := self._listing.paper_id:
            self._start(paper_id, self._texts, afresh=not self._waiting(self._texts))
            self._show_state()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Nothing is sent while a PDF, a comparison or a draft stands in the page's place."""
        if event.type() == QEvent.Type.Hide:
            self._cancel()
        elif event.type() == QEvent.Type.Show and self.is_on:
            self._rest.start()
        return False

    # Showing

    def _look_up(self, view: RichText, blocks: list[Block]) -> list[Sentence]:
        """A text's sentences. The next paper's are ready before `j`, with what is kept of them."""
        last, listed = self._looked_up.get(view, ([], []))
        if self.is_on and blocks is not last:
            self._looked_up[view] = (blocks, listed := sentences_of(blocks))
            self._recall([each.text for each in listed])
        return listed

    def _with_asides(self, view: RichText, blocks: list[Block]) -> list[Block]:
        listed = self._look_up(view, blocks)
        self._shown[view] = texts = [each.text for each in listed]
        made = {text: it for text in texts if (it := self._known.get(text)) and it.model}
        return with_translations(blocks, listed, made)

    def _recall(self, texts: list[str]) -> None:
        missing = [text for text in texts if text not in self._known]
        if missing and sum(map(len, texts)) <= limits.TRANSLATED_CHARACTERS:
            session = self._parts.workspace.session
            try:
                self._known |= session.kept_translations(missing, self._model.setup.language)
            except ReaderError as error:
                self._parts.workspace.report_later(error)

    def _show(self) -> None:
        if QGuiApplication.mouseButtons() and self._page.underMouse():  # or a drag's words move
            self._after_drag.start()
            return
        for view in self._views:
            view.set_asides(partial(self._with_asides, view) if self.is_on else None)
        self._texts = self._on_show()
        self._show_state()

    def _on_show(self) -> Texts:
        return tuple(text for view in self._views for text in self._shown.get(view, ()))

    def _waiting(self, texts: Texts) -> bool:
        return any(text not in self._known and text not in self._flaws for text in texts)

    def _show_state(self) -> None:
        known = [it for text in self._texts if (it := self._known.get(text))]
        models = models_of(known)
        is_running = self._job is not None and self._job_for[1] == self._texts
        is_waiting = self._waiting(self._texts)
        error = self._error if is_waiting or self._job_for[1] == self._texts else ""
        is_working = is_running or (is_waiting and not error)
        problem = error or next(filter(None, map(self._flaws.get, self._texts)), "")
        said = [tr("Translated by the model {model}", model=models)] * bool(models)
        count = len(self._texts) - len(known)
        if is_working:
            said.append(tr("Translating…"))
        elif problem and count and models and not error:
            said.append(
                tr(
                    "{count:,} {count:sentence is|sentences are} left out. {cause}",
                    count=count,
                    cause=problem,
                )
            )
        elif problem and models and not count:
            said.append(tr("The earlier translation stays. {cause}", cause=problem))
        elif problem:
            said.append(localised(problem))
        self.state.setText("  ·  ".join(said) or tr("There is nothing here to translate."))
        set_role(self.state, "danger" if problem and not (is_working or models) else "muted")
        self.again.setText(tr("Try again") if problem else tr("Translate again"))
        self.again.setVisible(bool(said) and not is_working)
        self.set_up.setVisible(bool(error) and not is_working)

    def _follow_paper(self) -> None:
        if not self.is_on or (texts := self._on_show()) == self._texts:
            return
        self._texts, self._error = texts, ""
        if len(self._known) > _MOST_IN_MEMORY:
            self._known = {text: self._known[text] for text in texts if text in self._known}
        is_ahead = self._job_for[0] in (paper.id for paper in self._ahead())
        if self._job_for[1] != texts and (self._waiting(texts) or not is_ahead):
            self._cancel()
        self._show_state()
        self._rest.start()

    # Asking

    def _ahead(self) -> list[Paper]:
        listing = self._listing
        rows = range(listing.row + 1, listing.row + 1 + _AHEAD)
        return list(filter(None, map(listing.model.paper, rows)))

    def _go_on(self) -> None:
        paper_id = self._listing.paper_id
        if self._job or self._error or not (self.is_on and paper_id and self._page.isVisible()):
            return
        if self._waiting(self._texts):
            self._start(paper_id, self._texts)
        elif not any(map(self._flaws.get, self._texts)) or any(map(self._known.get, self._texts)):
            for paper in self._ahead():  # but not for a model that could translate nothing here
                self._recall(texts := [each.text for each in sentences_of_paper(paper)])
                if self._waiting(tuple(texts)):
                    self._start(paper.id, tuple(texts))
                    break
        self._show_state()

    def _start(self, paper_id: int, texts: Texts, *, afresh: bool = False) -> None:
        language = self._model.setup.language

        def work(session: Session, connect: Connect, job: Job) -> None:
            for outcomes in session.translating(texts, language, connect, afresh=afresh):
                job.post(partial(self._take, outcomes))

        self._job_for = (paper_id, texts)
        self._job = self._model.start(work, self._finish, self._finish)

    def _take(self, outcomes: dict[str, Translated | str]) -> None:
        is_news = False
        for text, outcome in outcomes.items():
            if isinstance(outcome, str):
                self._flaws[text] = outcome
            else:
                is_news |= text in self._texts and self._known.get(text) != outcome
                self._known[text] = outcome
        if is_news:
            self._show()

    def _finish(self, error: ReaderError | None) -> None:
        self._job, self._error = None, error.message if error else ""
        self._show_state()
        if not self._rest.isActive():
            self._go_on()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._job_for = None, (0, ())
