"""Setting up a model in the window, and translating with it."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QToolTip

from reader.gui.actions import Act
from reader.records.paper import Record
from tests import pdfs, samples
from tests.gui.test_pdf_reader import attach, place_of, read
from tests.model_server import DIALECTS, KEY, NAME, error, in_chinese, route, serving_model
from tests.test_mcp import connected

pytestmark = pytest.mark.slow
HARBOURS = ("Tidal", "Second", "Third", "Fourth", "Fifth", "Sixth")
FIRST, LAST = "The {} barge waits for $x^2$ hours.", "Then the {} pilot sends it on."
NEEDING = (Act.TRANSLATE, Act.TRANSLATE_AGAIN, Act.ASK, Act.KEEP_REPLY)


@pytest.fixture
def papers(store):
    abstracts = (f"{FIRST} {LAST}".format(name, name) for name in HARBOURS)
    titled = zip(HARBOURS, abstracts, strict=True)
    samples.add(store, *(Record(title=f"{name} Harbour", abstract=text) for name, text in titled))


@pytest.fixture
def app(papers, model, launch):
    return launch()


def asides(view):
    return [each.text for each in view._composition.asides]


def bilingual(app):
    return app.window.commands.assistant.bilingual


def rest(app):
    app.wait(lambda: not (app.model.jobs.pending or bilingual(app)._rest.isActive()))


def asked_for(model):
    return [name for name in HARBOURS if name in model.sent]


def in_the_menu(app):
    (menu,) = (it for it in app.window.findChildren(QMenu) if it.title() == "Translate and ask")
    menu.aboutToShow.emit()
    return [each.text() for each in menu.actions() if each.text()]


def bar_of(app):
    from reader.gui.highlights.bar import PassageBar

    (bar,) = (each for each in app.window.findChildren(PassageBar) if each.passage)
    app.wait(lambda: not app.model.jobs.pending)
    return bar


def test_until_it_is_set_up_only_one_command_shows(papers, launch):
    app = launch()
    app.press("y", "Shift+Y", ".", "Shift+H")
    bar = bar_of(app)
    assert not (bar.translate_button.isVisible() or bar.ask.isVisible())
    assert not any(app.actions[name].isEnabled() or app.actions.applies(name) for name in NEEDING)
    assert in_the_menu(app) == ["Show Chinese for terms", "Set up a model to translate and ask…"]
    assert not {"bilingual", "answers"} & vars(app.window.commands.assistant).keys()


@pytest.mark.parametrize("dialect", DIALECTS)
def test_setting_up(papers, launch, dialect, private_home):
    app = launch()
    with serving_model(dialect) as model:
        app.do("set_up_model")
        dialog = app.dialog()
        dialog.address.setText(model.url.removeprefix("http://"))
        dialog.key.setText(model.key)
        assert (model.site.requests, dialog.confirm.isEnabled()) == ([], False)
        app.press("Return")
        app.wait(lambda: dialog.models.currentText() == NAME)
        dialog.test_button.click()
        app.wait(lambda: "It works" in dialog.outcome.text())
        dialog.confirm.click()
        app.notice("y translates")
        assert ("until you quit" in app.notices.text.text()) == bool(model.key)
        app.activate()
        assert len(in_the_menu(app)) == 4
        app.press("y")
        app.wait(lambda: asides(app.page.abstract))
    assert [it for it in private_home.rglob("*.*") if KEY.encode() in it.read_bytes()] == []
    app.do("set_up_model")
    app.dialog()._turn_off()
    app.wait(lambda: not app.actions[Act.TRANSLATE].isEnabled())
    assert asides(app.page.abstract) == []


def test_the_dialog_says_what_a_service_is_sent_and_hands_no_key_on(papers, launch):
    (app := launch()).do("set_up_model")
    dialog = app.dialog()
    assert "on this computer" in dialog.privacy.text()
    dialog.key.setText(KEY)
    place = dialog.language.pos()
    for preset in ("DeepSeek", "Ollama", "DeepSeek"):
        dialog.preset.setCurrentText(preset)
        dialog.preset.activated.emit(dialog.preset.currentIndex())
        app.settle()
        assert dialog.language.pos() == place
    assert "api.deepseek.com is not this computer" in dialog.privacy.text()
    assert (dialog.key.text(), app.model.jobs.pending) == ("", 0)


def test_a_host_from_the_environment_is_asked_about_first(papers, model, launch, monkeypatch):
    for name, value in (("http_proxy", model.site.url), ("no_proxy", "none.example")):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("READER_MODEL_URL", "http://lab.example/v1")
    (app := launch()).press("y")
    assert any("never sent" in each.text() for each in app.dialog().findChildren(QLabel))
    app.press("Return")
    app.activate()
    assert (app.model.jobs.pending, model.site.requests) == (0, [])
    app.press("y")
    app.confirm()
    app.wait(lambda: asides(app.page.abstract))


@pytest.mark.parametrize("model", DIALECTS, indirect=True)
def test_one_key_shows_both_languages_and_two_papers_are_ready_ahead(app, model):
    plain = app.page.abstract.plain
    app.press("y")
    rest(app)
    assert asides(app.page.heading.title) == [in_chinese("Tidal Harbour")]
    assert asides(app.page.abstract)[1] == in_chinese(LAST.format("Tidal"))
    assert "x²" in asides(app.page.abstract)[0]
    assert (app.page.abstract.plain, asked_for(model)) == (plain, ["Tidal", "Second", "Third"])
    assert bilingual(app).state.text() == f"Translated by the model {NAME}"
    app.press("j", settle=False)
    assert asides(app.page.abstract)[1] == in_chinese(LAST.format("Second"))
    rest(app)
    assert (len(model.bodies), asked_for(model)[-1]) == (4, "Fourth")
    app.press("y")
    assert (asides(app.page.abstract), bilingual(app).state.isVisible()) == ([], False)


def test_kept_translations_show_at_once_without_the_server(app, model, launch):
    app.press("y")
    rest(app)
    app.quit()
    model.usual = route(error(500, {}))
    app = launch()
    assert len(asides(app.page.abstract)) == 2
    app.press("y")
    app.quit()
    assert asides(launch().page.abstract) == []


def test_translation_does_not_resume_for_a_host_that_was_not_agreed_to(app, launch, monkeypatch):
    app.press("y")
    rest(app)
    app.quit()
    monkeypatch.setenv("READER_MODEL_URL", "http://lab.example/v1")
    assert not bilingual(launch()).is_on


def test_the_bar_leaves_its_sentences_translation_in_sight(app):
    app.press("y")
    rest(app)
    view, sentence = app.page.abstract, LAST.format("Tidal")
    start = view.plain.index(sentence)
    view.select_range(start, start + len(sentence))
    (line,) = view.lines_of(*view.selected_range())
    view.released.emit(line.bottomRight().toPoint())
    box = view.document().documentLayout().blockBoundingRect(view.document().lastBlock())
    translation = box.toRect().translated(view.viewport().mapTo(app.window, QPoint()))
    assert not bar_of(app).geometry().intersects(translation)


def test_leaving_a_paper_ends_its_request_and_the_window_goes_on(app, model):
    model.may_finish.clear()
    app.press("y")
    app.wait(lambda: model.bodies)
    app.press("n")
    app.type("Still mine")
    app.press("Esc")
    app.wait(lambda: app.stored(1).note == "Still mine")
    assert bilingual(app).state.text() == "Translating…"
    app.press("j", "j", "j", "j", settle=False)
    app.wait(lambda: model.hang_ups == 1 and len(model.bodies) == 2)
    assert asked_for(model) == ["Tidal", "Fifth"]
    app.press("Ctrl+A")  # the comparison hides the page
    app.wait(lambda: model.hang_ups == 2)


def test_a_failure_is_told_in_place_and_can_be_tried_again(app, model):
    model.script = [route(error(402, {}))]
    app.press("y")
    rest(app)
    assert "out of credit" in bilingual(app).state.text()
    assert len(model.bodies) == 1
    model.usual = str
    bilingual(app).again.click()
    rest(app)
    assert bilingual(app).state.text() == "The model only repeated the text."
    assert (asides(app.page.abstract), asked_for(model)) == ([], ["Tidal"])
    model.usual = in_chinese
    bilingual(app).again.click()
    rest(app)
    first = asides(app.page.abstract)
    model.usual = lambda text: in_chinese(text).replace("。", "<b>啊</b>。")
    app.do("translate_again")
    rest(app)
    assert asides(app.page.abstract) == [each.replace("。", "<b>啊</b>。") for each in first]


def test_highlights_and_quotes_have_only_the_authors_words(app):
    app.press("y")
    rest(app)
    view = app.page.abstract
    app.press(".")
    assert view.textCursor().selectedText().endswith("hours.")
    assert len(view.lines_of(0, len(view.plain))) == 2
    view.selectAll()
    app.press("h")
    assert [each.quote for each in app.stored(1).highlights] == [view.plain]
    start, end, text, _ = view._composition.asides[0]
    cursor = QTextCursor(view.document())
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    view.setTextCursor(cursor)
    assert (view.selected_range(), view.createMimeDataFromSelection().text()) == (None, text)


def test_a_selection_is_translated_in_place_and_joins_its_comment(app, model):
    app.press(".", "Shift+H")
    app.type("PRIVATE")
    app.press("Esc")
    app.page.abstract.select_range(0, len(app.stored(1).highlights[0].quote))
    app.press("y")
    translation = bar_of(app).translation.text.plain
    assert ("x²" in translation, asides(app.page.abstract)) == (True, [])
    assert model.prompts == ["The Tidal barge waits for {1} hours."]
    app.press("Ctrl+Return")
    comment = f"PRIVATE\n\n{translation} (translated by {NAME})"
    app.wait(lambda: [each.comment for each in app.stored(1).highlights] == [comment])
    assert "PRIVATE" not in model.sent


@pytest.mark.parametrize("password", ["", "tide"])
def test_so_is_one_in_a_pdf(model, launch, store, tmp_path, password):
    from reader import Library

    samples.add(store, pdfs.record())
    with Library.open(store.paths.folder) as library:
        library.attach(1, pdfs.write(tmp_path / "a.pdf", password=password), password=password)
    app = launch()
    if password:
        app.passwords[app.stored(1).pdfs[0].sha256] = password
    reader = read(app)
    app.press("y")
    assert "Select some words first" in app.status.hint.text()
    for click in (QTest.mouseDClick, QTest.mouseRelease):  # the first leaves the button down
        click(reader.canvas.viewport(), Qt.MouseButton.LeftButton, pos=place_of(app, "depth"))
    app.press("y")
    assert bar_of(app).translation.text.plain == in_chinese("depth")
    assert store.paths.translations.exists() == (not password)
    bar_of(app).translation.keep_button.click()
    app.wait(lambda: app.stored(1).highlights)
    assert [(it.quote, it.page) for it in app.stored(1).highlights] == [("depth", 2)]


def test_the_glossary_hovers_in_a_pdf_with_no_server(launch, store, tmp_path, library):
    samples.add(store, pdfs.record())
    attach(store, tmp_path)
    library.set_terms(["ledger = 账本"])
    pages = read(app := launch()).canvas.viewport()

    def hover(words):
        point = place_of(app, words)
        QApplication.sendEvent(pages, QHelpEvent(QEvent.Type.ToolTip, point, QPoint(9, 9)))
        return QToolTip.text()

    assert "账本" not in hover("ledger")
    app.do("glosses")
    assert "ledger　账本" in hover("ledger")
    assert "algorithm　算法" in hover("rithm")


def test_a_key_that_the_user_chose_wins_over_a_new_default(papers, model, launch):
    app = launch()
    app.settings.set(keys={"star": [QKeySequence("Y").toString()]})
    app.quit()
    (app := launch()).press("y")
    assert (app.stored(1).starred, app.actions.keys(Act.TRANSLATE)) == (True, [])


def test_the_sheet_of_keys_still_fits(app):
    app.do("keys")
    assert "Ask about the paper" in [each.text() for each in app.dialog().findChildren(QLabel)]
    assert app.dialog().height() <= 700


def test_helps_configuration_serves_this_library_beside_the_window(launch, store):
    samples.add(store, replace(pdfs.record(), note="Mine."))
    (app := launch()).do("connect_assistant")
    dialog = app.dialog()
    assert any("will see your notes" in each.text() for each in dialog.findChildren(QLabel))
    assert "--write" not in dialog.box.toPlainText()
    dialog.may_write.setChecked(True)
    app.confirm()
    server = json.loads(QApplication.clipboard().text())["mcpServers"]["abstract-reader"]
    with connected([server["command"], *server["args"]], server["env"]) as assistant:
        app.press("n")
        app.type(" Typing")
        assistant("append_to_note", id=1, text="Theirs.")
        app.type(" on.")
        app.press("Esc")
        app.wait(lambda: "Theirs." in app.note.editor.text() and not app.autosave.unsaved)
        assert "Typing on." in assistant("get_paper", id=1)["note"]
        assistant("star_papers", ids=[1])
        app.wait(lambda: app.actions[Act.UNDO].text() == "Undo Assistant: Star")
        app.press("Ctrl+Z")
        assert "starred" not in assistant("get_paper", id=1)
