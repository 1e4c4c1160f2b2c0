"""A corrected search says so wherever it is acted on, and can be turned down."""

import pytest
from PySide6.QtWidgets import QLabel

SAID = "These are the results for “diffusion”, not “difusion”."


@pytest.mark.slow
def test_a_correction_is_turned_down_until_the_text_changes(app):
    app.search("difusion")
    app.wait(lambda: app.count("All papers") == 4)
    app.click(app.list_pane.as_typed)
    assert (app.ids, app.search_box.text()) == ([], "difusion")
    assert not (app.list_pane.correction.isVisible() or app.list_pane.as_typed.isVisible())
    app.wait(lambda: not app.count("All papers"))
    app.search("bandti")
    assert app.list_pane.correction.text() == "Showing results for “bandit”"


@pytest.mark.slow
def test_marking_many_of_the_results_names_the_correction(app):
    app.search("difusion")
    app.press("s")
    assert not app.notices.isVisible()
    app.press("Ctrl+A")
    assert "4 selected from the results for “diffusion”" in app.status.summary.text()
    app.press("Delete")
    app.notice(SAID)


@pytest.mark.slow
def test_the_search_that_is_saved_is_the_one_on_show(app):
    app.search("difusion")
    app.do("save_search")
    assert any(SAID in each.text() for each in app.dialog().findChildren(QLabel))
    app.confirm()
    assert app.workspace.overview.searches == {"diffusion": "diffusion"}


def test_an_unknown_flag_lists_nothing_and_says_what_was_meant(app):
    app.search("graph -is:stared")
    texts = [each.text() for each in app.list_pane.empty.findChildren(QLabel)]
    assert not app.ids
    assert "There is no is:stared. Did you mean is:starred?" in texts
    app.do("save_search")
    app.notice("Did you mean is:starred?")


def test_in_a_sentence_only_the_corrected_word_is_named(app):
    app.search("we study difusion methods for images")
    assert app.list_pane.correction.text() == "Read “difusion” as “diffusion”"
