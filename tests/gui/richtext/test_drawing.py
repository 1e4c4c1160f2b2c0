import pytest
from hypothesis import example, given, settings

from reader.gui.richtext.drawing import draw
from reader.markup import parse
from reader.markup.formula_text import formula_text
from tests.markup.sources import corpus, mixtures


def test_scripts_are_measured_from_the_baseline():
    [raised], [lowered] = draw("x^3"), draw("x_3")
    assert raised.descent < 0.05 < lowered.descent
    assert raised.ascent > lowered.ascent


def test_typewriter_letters_are_equally_wide():
    [narrow], [wide] = draw(r"\texttt{iii}"), draw(r"\texttt{mmm}")
    assert narrow.width == pytest.approx(wide.width, abs=0.05)


def test_an_accent_does_not_widen_its_letter():
    assert draw(r"\tilde{O}")[0].width == pytest.approx(draw("O")[0].width, abs=0.05)


def test_a_long_formula_breaks_only_outside_brackets():
    assert len(draw("f(a + b + c + d + e) = g(a + b + c + d + e)")) == 2


@pytest.mark.parametrize("formula", ["x_{中}", r"\sqrt{1+" * 40 + "}" * 40, r"\,"])
def test_what_cannot_be_typeset_has_no_picture(formula):
    assert draw(formula) == []


@settings(max_examples=60)
@given(mixtures)
@example(r"\overset")
def test_any_formula_is_drawn_or_declined_with_one_entry_in_the_log_at_most(caplog, formula):
    caplog.clear()
    pictures = draw(formula)
    assert all("<" in picture.shapes for picture in pictures)
    assert len(caplog.records) <= (not pictures)


def test_every_formula_of_the_corpus_is_drawn_whole(real_data):
    formulas = {span.formula for _, text in corpus(real_data) for span in parse(text)} - {""}
    assert len(formulas) > 1_000
    incomplete = [
        formula
        for formula in formulas
        if sum(picture.shapes.count("<path") for picture in draw(formula))
        < max(1, sum(map(str.isalnum, formula_text(formula).replace("choose", ""))))
    ]
    assert incomplete == []
