"""The HTML and JATS in titles and abstracts."""

import pytest

from reader.markup import Style, parse, plain_text
from reader.markup.abstract import paragraphs, text_of
from reader.markup.anchors import anchor, in_reading_order, locate
from reader.markup.hypertext import as_markdown
from reader.markup.old_highlights import converted

MATHML = "<mml:math><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math>"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("<jats:p>We grow <jats:italic>moss</jats:italic>.</jats:p>", "We grow moss."),
        ("<jats:title>Abstract</jats:title><jats:p>A.</jats:p><jats:p>B.</jats:p>", "A.\n\nB."),
        ("<sec><title>Aims</title><p>Moss.</p></sec>", "Aims: Moss."),
        ("See <URLREF>moss.example</URLREF>.", "See moss.example."),
        ("<p>One.<p>Two.", "One.\n\nTwo."),
        ("One.<br>Two.", "One.\n\nTwo."),
        ("CO<sub>2</sub> in 10<sup>-3</sup> m", "CO2 in 10⁻³ m"),
        ("&lt;i&gt;Moss&lt;/i&gt; &amp;amp; Fen", "Moss & Fen"),
        (r"$\less$i$\greater$Moss$\less$/i$\greater$ {\&}amp$\mathsemicolon$ Fen", "Moss & Fen"),
        (r"\textlessi\textgreaterMoss\textless/i\textgreater", "Moss"),
        (f"Area {MATHML}.", "Area x²."),
        ("<p>If $a<b$ and c <d, say <think>.</p>", "If a<b and c <d, say <think>."),
        ('<p>See <img src="https://example.org/a.png"/>it.</p>', "See it."),
        (r"H\{o}gsk et al.", "Høgsk et al."),
        (r"On \input{x}", r"On \input{x}"),
    ],
)
def test_what_is_shown(source, shown):
    assert plain_text(source).replace(" < ", "<") == shown


def test_styles_and_links():
    spans = parse(
        '<em>a</em> <b>b</b> <sub>c</sub> <a href="https://example.org/d">d</a>'
        ' <a href="file:///e">e</a>'
    )
    assert [(span.text.strip(), span.style, span.link) for span in spans if span.text.strip()] == [
        ("a", Style.ITALIC, ""),
        ("b", Style.BOLD, ""),
        ("c", Style.SUBSCRIPT, ""),
        ("d", Style.PLAIN, "https://example.org/d"),
        ("e", Style.PLAIN, ""),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("tag", ["i", "p", "li", "h1", "math", "mml:msqrt", "sup"])
def test_deep_nesting_loses_no_word(tag):
    assert "kept" in plain_text(f"<math>{f'<{tag}>' * 5000}kept{f'</{tag}>' * 5000}</math>")
    assert "kept" in plain_text(f"{f'<{tag}>' * 5000}kept{f'</{tag}>' * 5000}")


@pytest.mark.parametrize("unit", ["<i>a ", "a</b> ", "<a b=c ", "<![CDATA[ ", "<!- "])
def test_thousands_of_unmatched_tags_stay_text(unit):
    source = (unit * 10_000).strip()
    assert plain_text(source) == source


STYLED = '<span class="species" style="font-style: italic">moss</span>'
ABSTRACT = (
    f"<jats:title>Abstract</jats:title><jats:p>We grow {STYLED} in <i>i</i>ce &amp;amp; dry"
    f" {STYLED} in 10<sup>3</sup> pots.</jats:p><jats:p>Then $x^2$ grows.</jats:p>"
)


def made_with_tags(words, occurrence=0):
    shown = text_of(paragraphs(ABSTRACT))
    start = [at for at in range(len(shown)) if shown.startswith(words, at)][occurrence]
    return anchor(shown, start, start + len(words))


@pytest.mark.parametrize(
    ("words", "occurrence", "marked"),
    [
        ("moss", 0, "We grow [moss] in"),
        ("moss", 1, "dry [moss] in"),
        (f"We grow {STYLED}", 0, "[We grow moss] in"),
        ("<i>i</i>ce &amp; dry", 0, "[ice & dry]"),
        ("p>3</sup> pots", 0, "10[³ pots]."),
        ("pots.</jats:p><jats:p>Then x²", 0, "[pots.\n\nThen x²]"),
    ],
)
def test_a_highlight_from_when_tags_showed_marks_the_same_words(words, occurrence, marked):
    plain = plain_text(ABSTRACT)
    start, end = locate(plain, converted(made_with_tags(words, occurrence), ABSTRACT))
    assert marked in f"{plain[:start]}[{plain[start:end]}]{plain[end:]}"


def test_such_highlights_are_listed_in_order_and_without_tags():
    made = [made_with_tags("pots.</jats:p><jats:p>Then"), made_with_tags(f"grow {STYLED}")]
    ordered = in_reading_order(ABSTRACT, (converted(each, ABSTRACT) for each in made))
    assert [each.quote for each in ordered] == ["grow moss", "pots.\n\nThen"]
    assert [converted(each, "Another abstract").quote for each in made] == [
        "pots. Then",
        "grow moss",
    ]
    assert converted(anchor("The <b> tag", 0, 7), "The <b> tag").quote == "The <b>"


def test_an_address_is_written_once():
    link = f'<a href="https://example.org/{"a" * 1000}">'
    for source in (f"{link}{'<p>x</p>' * 1000}</a>", f"{link * 50}x{'</a>' * 50}"):
        assert as_markdown(source).count("https") <= 1


@pytest.mark.parametrize(("levels", "style"), [(100, Style.BOLD), (101, Style.PLAIN)])
def test_a_style_holds_down_to_the_stated_depth(levels, style):
    source = f"{'<span>' * (levels - 1)}<b>tides</b>{'</span>' * (levels - 1)}"
    assert [(span.text, span.style) for span in parse(source)] == [("tides", style)]
