import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reader.markup import is_web_link, parse, plain_text
from reader.system import limits
from tests.markup.sources import sources

RESERVED = re.compile("[\0\r\u2028\u2029\ufdd0\ufffc\ud800-\udfff]")


@pytest.mark.slow
@settings(max_examples=400)
@given(sources | st.text())
def test_spans_add_up_to_the_plain_text(source):
    plain = plain_text(source)
    assert "".join(span.text for span in parse(source)) == plain
    assert plain == plain.strip()
    assert "  " not in plain


@pytest.mark.slow
@settings(max_examples=300)
@given(sources, st.booleans())
@example("a&#x2029;b", True)
def test_spans_are_fit_for_a_document(source, note):
    for span in parse(source, note=note):
        assert span.text
        assert not RESERVED.search(span.text)
        assert not span.link or is_web_link(span.link)


@pytest.mark.parametrize("opener", ["{", r"\textbf{", r"\mine{", r"\footnote{"])
@pytest.mark.parametrize("inner", [r"\sqrt{", "x^{", r"\frac{", r"\left("])
@pytest.mark.parametrize("depth", [49, 99, 5_000])
def test_deep_nesting_loses_no_word(opener, inner, depth):
    levels = min(depth, 200)
    formula = f"${inner * levels}kept{'}' * levels}$"
    assert "kept" in plain_text(opener * max(depth, 99) + formula + "}" * max(depth, 99))


def test_a_formula_past_the_limit_stays_as_its_source():
    longest = "1" * limits.FORMULA_CHARACTERS
    assert [span.formula for span in parse(f"${longest}$")] == [longest]
    assert plain_text(f"${longest}1$") == f"${longest}1$"


def test_macros_are_never_expanded():
    assert len(plain_text(r"$\def\x{\x\x}\x \newcommand{\y}{\y\y}\y$")) < 50


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["$1 ", "*a ", "[a](", "{a, ", "a_b ", "&a ", "[[a] "])
def test_a_long_run_of_unclosed_markup_stays_text(unit):
    source = (unit * 20_000).strip()
    assert plain_text(source) == source
