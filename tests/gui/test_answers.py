"""Asking about a paper in the window, and the model's proposals for a comparison."""

import pytest
from PySide6.QtWidgets import QApplication

from reader.markup import cells
from reader.records.paper import Record
from tests import pdfs, samples
from tests.gui.driver import point_in
from tests.gui.test_pdf_reader import attach, read, rest
from tests.model_server import DIALECTS, NAME, endless, error, route

pytestmark = pytest.mark.slow
TRUE = "picks the shortest algorithm that is safe"
OTHERS = ["Gulls count the barges at dawn.", "Terns weigh the silt at dusk.", "Nothing is said."]


@pytest.fixture
def app(model, launch, store, tmp_path):
    others = (Record(title=f"On {text.split()[0]}", abstract=text) for text in OTHERS)
    samples.add(store, pdfs.record(note="PRIVATE"), *others)
    attach(store, tmp_path, first_number=431)
    return launch()


def ask(app, question="Which?"):
    app.press("Shift+Y")
    app.type(f"{question}\n")
    return app.window.commands.assistant.answers


def answered(app, question="Which?"):
    answers = ask(app, question)
    app.wait(lambda: not app.model.jobs.pending)
    return answers


@pytest.mark.parametrize("model", DIALECTS, indirect=True)
def test_an_answer_streams_in_and_its_quotes_lead_to_their_places(app, model):
    model.script = [f'A pilot "{TRUE}", and "never waits for the flood".']
    model.may_finish.clear()
    answers = ask(app)
    app.wait(lambda: "flood" in answers.text.plain)
    assert not answers.keep_button.isVisible()
    model.may_finish.set()
    app.wait(answers.keep_button.isVisible)
    assert answers.text.plain == (
        f'A pilot "{TRUE}" (p.\xa0432), and "never waits for the flood" (not found in the paper).'
    )
    assert (answers.warning.isVisible(), "PRIVATE" in model.sent) == (False, False)
    app.press("Down")
    app.wait(lambda: app.detail.is_reading and app.detail.reader.selection.words() == TRUE)
    rest(app)
    assert QApplication.focusWidget() is answers.field


def test_a_quote_of_the_abstract_is_selected_there(app, model):
    model.script = ['They "count the barges at dawn".']
    app.press("j")
    answers = answered(app)
    assert "Only the abstract was read" in answers.state.text()
    app.click(answers.text.viewport(), point_in(answers.text, "abstract"))
    view = app.page.abstract
    assert view.plain[slice(*view.selected_range())] == "count the barges at dawn"


def test_one_key_puts_it_in_the_note_as_the_models(app, model):
    model.script = [f'Method: it "{TRUE}". ![](https://a.example/x.png) [[key]]']
    answered(app, "How?")
    app.press("Ctrl+Return", "Esc")
    app.wait(lambda: NAME in app.stored(1).note)
    mine, *theirs = app.stored(1).note.strip().split("\n\n")
    assert mine == "PRIVATE"
    assert theirs[0].startswith(f"> **Asked of the model {NAME}: How?**\n>\n> Method: it")
    assert "([p. 432](pdf:" in theirs[0]
    assert ("![" in theirs[0], "[[" in theirs[0], cells.values(theirs[0])) == (False, False, {})
    app.press("Ctrl+Z")
    assert app.stored(1).note == "PRIVATE"


def test_a_chinese_answer_has_chinese_brackets(app, model):
    model.script = [f"作者说它“{TRUE}”。"]
    assert "”（p.\xa0432）。" in answered(app).text.plain


def test_no_found_quote_is_said_plainly_in_the_note_too(app, model):
    model.script = ["It just is. [p. 2](paper:0) <h1>Big</h1> https://a.example"]
    answers = answered(app)
    assert "No quote in this answer was found" in answers.warning.text()
    assert "href" not in answers.text.toHtml()
    assert "h1>Big" in answers.text.plain
    answers.keep_button.click()
    assert "No quote in this answer was found" in app.note.editor.text()


def test_a_selection_goes_with_the_question(app, model):
    read(app)
    app.press(".", ".")
    selected = app.detail.reader.selection.words()
    answers = answered(app, "Why?")
    assert model.prompts[0].endswith(f"{selected}\n\nQuestion: Why?")
    assert selected[:20] in answers.about.text()
    app.press("Esc", "Shift+Y", "Return")  # the same question again
    app.wait(lambda: not app.model.jobs.pending)
    assert model.prompts[1] == model.prompts[0]
    answers.widen_button.click()
    app.type("And?\n")
    app.wait(lambda: not app.model.jobs.pending)
    assert "this passage" not in model.prompts[2]


def test_a_long_answer_scrolls_and_never_enlarges_the_window(app, model):
    model.usual = "\n\n".join(f"Paragraph {number}." for number in range(99))
    app.window.resize(1000, 600)
    read(app)
    app.press("v")
    app.do("stack_sides")
    before = app.window.size()
    answers = answered(app)
    bar = answers.text.verticalScrollBar()
    bar.setValue(0)
    app.press("PgDown")
    assert (app.window.size(), bar.value() > 0) == (before, True)
    answers.text.setFocus()
    app.press("s")
    assert (app.stored(1).starred, answers.field.text()[-1]) == (False, "s")


def test_stopping_before_the_first_word_is_no_failure(app, model):
    model.script = [route(lambda exchange: exchange.pause(600))]
    answers = ask(app)
    app.wait(lambda: model.bodies)
    answers.stop_button.click()
    app.wait(lambda: not app.model.jobs.pending)
    shown = (answers.warning, answers.state, answers.stop_button, answers.set_up)
    assert (answers.field.text(), any(each.isVisible() for each in shown)) == ("Which?", False)


def test_leaving_ends_the_request_and_the_last_answer_comes_back(app, model):
    model.script = ["First.", "Second."]
    answers = answered(app)
    model.may_finish.clear()
    app.type("And?\n")
    app.wait(lambda: "Second" in answers.text.plain)
    app.listing.move_to(1)
    app.wait(lambda: model.hang_ups == 1 and not app.model.jobs.pending)
    app.press("k")  # which must be a command again
    assert (answers.isVisible(), app.current) == (False, 1)
    app.press("Shift+Y")
    assert (answers.field.text(), answers.text.plain) == ("And?", "Second.")
    assert "cut off" in answers.warning.text()
    app.press("Esc", "s")
    assert (answers.isVisible(), app.stored(1).starred) == (False, True)


def test_a_fault_is_told_and_leaves_nothing_to_keep(app, model):
    model.script = [endless(lambda number: "Again. "), route(error(500, {"error": "<b>Oops"}))]
    for words in ("The model repeated itself.", "with an error: <b>Oops"):
        answers = answered(app)
        assert words in answers.warning.text()
        app.press("Ctrl+Return")
        assert (answers.text.isVisible(), app.note.editor.text()) == (False, "PRIVATE")


def test_quitting_does_not_wait_for_the_server(app, model):
    model.may_finish.clear()
    ask(app)
    app.wait(lambda: model.bodies)
    app.quit()
    app.wait(lambda: model.hang_ups == 1)


def propose(app, model):
    def reply(prompt):
        quote = next(
            (each for each in (TRUE, *OTHERS[:2]) if each in prompt), "Made up of thin air"
        )
        return f'Value: {quote.split()[0]} ![](x)\nQuote: "{quote}"'

    model.usual = reply
    app.press("c", "Ctrl+Shift+C")
    app.dialog()
    app.type("Method\n")
    app.activate()
    app.do("propose")
    app.wait(lambda: not app.model.jobs.pending)
    return app.window.commands.assistant.proposals


@pytest.mark.parametrize("model", DIALECTS, indirect=True)
def test_only_an_accepted_proposal_is_written(app, model, library):
    library.set_note(3, "Method: PRIVATE")
    app.wait(lambda: app.workspace.overview.undo == "Edit the note")
    proposals = propose(app, model)
    assert [card.quote.text() for card in proposals.cards] == [f"“{TRUE}”", f"“{OTHERS[0]}”"]
    assert "3 of 3 asked  ·  1 with no answer" in proposals.state.text()
    assert "PRIVATE" not in model.sent
    assert [app.stored(n).note for n in (1, 2)] == ["PRIVATE", ""]
    app.press("Ctrl+Return")
    assert app.stored(1).note.startswith("Method: picks ! [] (x) ([p. 432](pdf:")
    app.press("Down", "Ctrl+Z")
    assert ([app.stored(n).note for n in (1, 2)], app.detail.is_comparing) == (
        ["PRIVATE", ""],
        True,
    )
    proposals.cards[0].skip.click()
    assert (proposals.cards, app.stored(2).note) == ([], "")


def test_proposals_go_with_the_comparison_and_are_not_asked_for_twice(app, model):
    proposals = propose(app, model)
    app.press("x", "Ctrl+Return", "Backspace")  # while a cell is being typed in
    assert len(proposals.cards) == 3
    app.press("Esc", "Esc", "Esc")
    app.wait(proposals.isHidden)
    app.press("Ctrl+Return", "c")
    app.do("propose")
    app.wait(lambda: not app.model.jobs.pending)
    assert (len(proposals.cards), len(model.bodies)) == (3, 5)


def test_a_cell_that_was_filled_meanwhile_stays(app, model, library):
    proposals = propose(app, model)
    library.set_note(2, "Method: my own")
    proposals.cards[1].accept.click()
    app.settle()
    assert app.stored(2).note == "Method: my own"
    assert "has been filled since" in app.status.hint.text()


def test_a_failing_server_is_not_asked_for_every_paper(app, model):
    model.script = [route(error(402, {}))]
    assert "out of credit" in propose(app, model).problem.text()
    assert len(model.bodies) == 1
