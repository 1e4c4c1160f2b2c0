"""A passage's translation, which stands in the bar by it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from reader.assistant.sentences import Sentence, Stretches, Translated, models_of, sentences_of
from reader.gui.actions import Act
from reader.gui.core import localised, tr
from reader.gui.core.jobs import Job
from reader.gui.host import Host
from reader.gui.look import LineLabel, button, column, label, named, row
from reader.gui.richtext import RichText
from reader.markup import Block, Span, parse, plain_text
from reader.markup.anchors import locate
from reader.markup.inert import inert
from reader.records.paper import CHINESE
from reader.records.passage import Passage
from reader.session import Session
from reader.session.assistance import Connect
from reader.system import ReaderError

_PIXELS, _LINE_HEIGHT = 14, 1.55
_MARGIN, _TALLEST = 6, 230  # pixels


def _spans_of(passage: Passage) -> list[Span]:
    """An abstract's come from its source, as a quote has its formulas only as text."""
    paper, highlight = passage
    place = None if highlight.in_pdf else locate(plain_text(paper.abstract), highlight)
    if place:
        return Stretches(parse(paper.abstract)).between(*place)
    return [Span(" ".join(highlight.quote.split()))]


class PassageTranslation(QWidget):
    changed = Signal()  # and so may need another height
    kept = Signal(str)  # as a comment

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._passage: Passage | None = None
        self._sentences: list[Sentence] = []
        self._known: dict[str, Translated] = {}
        self._problem = ""
        self._job: Job | None = None
        self.text = named(tr("Translation"), RichText(fit_height=False))
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.problem = label(role="danger", wrap=True)
        self.state = LineLabel("muted")
        self.redo = button(tr("Translate again"), partial(self._start, afresh=True), "link")
        self.keep_button = button(tr("Use as the comment"), self.keep, "link")
        host.actions.describe(Act.KEEP_REPLY, self.keep_button, tr("Use as the comment"))
        below = row(self.state, self.redo, self.keep_button, spacing=0)
        below.setStretchFactor(self.state, 1)
        self.setLayout(column(self.text, self.problem, below, spacing=3, margins=(_MARGIN, 1)))

    def translate(self, passage: Passage) -> None:
        theme = self._host.theme
        inks = (theme.colour("text"), theme.colour("accent"))
        self.text.set_appearance(theme.reading_font(_PIXELS), *inks, _LINE_HEIGHT)
        self._passage, self._known = passage, {}
        self._sentences = sentences_of([Block(_spans_of(passage))])
        self._start(afresh=False)
        self.show()

    def end(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._passage = None
        self.hide()

    def _start(self, *, afresh: bool) -> None:
        if self._passage is None:
            return
        texts, pdf = [each.text for each in self._sentences], self._passage.highlight.pdf
        language = self._host.model.setup.language
        keeps = pdf not in self._host.passwords  # as a protected file's text is not kept either

        def work(session: Session, connect: Connect, job: Job) -> None:
            how = {"afresh": afresh, "keeps": keeps}
            for outcomes in session.translating(texts, language, connect, pdf=pdf, **how):
                job.post(partial(self._take, outcomes))

        if self._job:
            self._job.cancel()
        self._problem = ""
        self._job = self._host.model.start(work, self._finish, self._finish)
        self._show()

    def _take(self, outcomes: dict[str, Translated | str]) -> None:
        for text, outcome in outcomes.items():
            if isinstance(outcome, str):
                self._problem = outcome
            else:
                self._known[text] = outcome
        self._show()

    def _finish(self, error: ReaderError | None) -> None:
        self._job, self._problem = None, error.message if error else self._problem
        self._show()

    @property
    def _models(self) -> str:
        return models_of(self._known.values())

    def _spans(self) -> list[Span]:
        """With a gap where a sentence is missing, so that a part never passes for the whole."""
        spans: list[Span] = []
        for each in self._sentences:
            it = self._known.get(each.text)
            is_gap_again = not it and spans and spans[-1].text == "[…]"
            if spans and not (is_gap_again or CHINESE.search(spans[-1].text)):
                spans.append(Span(" "))
            spans += each.spans(it.text) if it else [Span("[…]")] * (not is_gap_again)
        return spans

    def _show(self) -> None:
        models, is_working = self._models, self._job is not None
        self.text.set_blocks([Block(self._spans())])
        self.text.setVisible(bool(models))
        self.problem.setText(localised(self._problem))
        self.problem.setVisible(bool(self._problem) and not is_working)
        if is_working:
            self.state.setText(tr("Translating…"))
        elif models:
            self.state.setText(tr("Translated by the model {model}", model=models))
        else:
            self.state.setText("" if self._problem else tr("There is nothing here to translate."))
        self.redo.setVisible(not is_working and bool(models or self._problem))
        self.keep_button.setVisible(not is_working and bool(models))
        self.changed.emit()

    def fit(self) -> None:
        self.text.fit_within(self.width() - 2 * _MARGIN, _TALLEST)

    def keep(self) -> None:
        if self.keep_button.isVisible():
            text = inert("".join(span.text for span in self._spans()))
            self.kept.emit(
                tr("{text} (translated by {model})", text=text, model=inert(self._models))
            )
