import pytest

from reader.markup import Span, Style
from reader.markup.formula import parse_formula
from reader.markup.formula_text import formula_text, styled_text


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"\tilde{\mathcal{O}}(\sqrt{T})", "Õ(√T)"),
        (r"\sqrt{nT}", "√(nT)"),
        (r"\sqrt[3]{x}", "³√x"),
        (r"T^{\frac{3}{4}}", "T^(3/4)"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac12 x", "(1/2)x"),
        (r"{1 \over n}", "1/n"),
        (r"\binom{n}{k}", "(n choose k)"),
        (r"\ell_2, \ell_\infty", "ℓ₂, ℓ_∞"),
        (r"x_{\max} y", "x_max y"),
        (r"O(n\log n)", "O(n log n)"),
        ("O(n log(n))", "O(n log(n))"),
        (r"x\in\mathbb R^d", "x ∈ ℝᵈ"),
        (r"a \not\in B", "a ∉ B"),
        (r"-1 - (-x)", "−1 − (−x)"),
        (r"3\times", "3×"),
        ("20,000", "20,000"),
        (r"\left\{ \|w^*\| \right.", "{‖w*‖"),
        (r"\mathrm{L-BFGS}", "L-BFGS"),
        (r"\textbf{F}\text{ast nets}", "Fast nets"),
        (r"\operatorname*{arg max}_x f", "arg maxₓ f"),
        (r"\begin{pmatrix}a&b\\c&d\end{pmatrix}", "(a b; c d)"),
        (r"\clubsuit", "♣"),
        # Faults
        (r"\\mathbf{x} \\neq \\{1\\}", "x ≠ {1}"),
        (r"\mathcalO(\sqrtT)", "O(√T)"),
        ("n^1.5", "n^1.5"),
        (r"\eps + \regret(T)", "ε + regret(T)"),
        (r"\frac{a}{b", "a/b"),
        (r"a} + b\right)", "a + b)"),
        (r"\tilde", "∼"),
        ("50%", "50%"),
        (r"\unicode{x2013}", "–"),
        (r"\overset{}{x}", "x"),
    ],
)
def test_reading(formula, expected):
    assert formula_text(formula) == expected


def test_a_simple_formula_is_styled_text():
    assert styled_text(parse_formula("k^2"), variables=True) == [
        Span("k", Style.ITALIC),
        Span("2", Style.SUPERSCRIPT),
    ]
    assert styled_text(parse_formula("k^2"), variables=False) is None


@pytest.mark.parametrize("formula", [r"\sqrt2", r"\frac12", "2^{2^2}", "2_1^2", r"\mathcal{O}"])
def test_others_need_typesetting(formula):
    assert styled_text(parse_formula(formula), variables=True) is None
