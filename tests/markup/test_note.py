import pytest

from reader.markup import Span, Style, parse, parse_blocks


def text_of(source):
    return "".join(span.text for span in parse(source, note=True))


def test_structure():
    note = "## Plan\n- one\n  1. inner\n- [x] done\n\n> said\n\n```\n  a * $b$\n```\n---"
    heading, one, inner, done, quote, code, rule = parse_blocks(note, note=True)
    assert (heading.heading, heading.spans) == (2, [Span("Plan")])
    assert (one.bullet, one.list_depth) == ("•", 1)
    assert (inner.bullet, inner.list_depth, inner.separator) == ("1.", 2, "\n")
    assert (done.bullet, done.spans) == ("☑", [Span("done")])
    assert (quote.quote_depth, quote.list_depth) == (1, 0)
    assert (code.code, code.spans) == (True, [Span("  a * $b$", Style.CODE)])
    assert rule.rule


def test_formulas_and_addresses_are_safe_from_emphasis():
    assert parse("$a_1*b_2*c$ https://example.org/_a_/b.", note=True) == [
        Span("a₁ ∗ b₂ ∗ c", formula="a_1*b_2*c"),
        Span(" "),
        Span("https://example.org/_a_/b", link="https://example.org/_a_/b"),
        Span("."),
    ]


@pytest.mark.parametrize(
    "note",
    [
        "first line\nsecond line\n\nthird",
        "<script>x</script> <img src='a.png'>",
        "check the set {x : x > 0",
        "costs $5 or $6",
        "[1]: https://example.org",
        "run --fast ~ twice",
    ],
)
def test_text_stays_as_typed(note):
    assert text_of(note) == note


def test_an_image_is_at_most_a_link():
    spans = parse("![plot](https://example.org/a.png)![](a.png)[b](ftp://example.org)", note=True)
    assert spans == [Span("plot", link="https://example.org/a.png"), Span("a.png"), Span("b")]


@pytest.mark.parametrize("opener", ["> ", "- ", "[", "*"])
@pytest.mark.parametrize("depth", [11, 12, 13, 23, 24, 25, 26, 500])
def test_no_word_is_lost_to_deep_nesting(opener, depth):
    assert "kept" in text_of(opener * depth + "kept")


@pytest.mark.parametrize(
    ("source", "bold"),
    [("**注意：**对比", "注意："), ("这是**“重点”**内容", "“重点”"), ("**A.**中文 **B**", "A.B")],
)
def test_bold_needs_no_space_in_chinese(source, bold):
    spans = parse(source, note=True)
    assert "".join(span.text for span in spans if Style.BOLD in span.style) == bold
    assert "*" not in "".join(span.text for span in spans)


def test_a_table_becomes_cells_in_rows():
    blocks = parse_blocks("Scores\n| A | B |\n|---|--:|\n| $x$ |\n\nEnd", note=True)
    assert [block.cell and block.cell[:2] for block in blocks] == [
        *(None, (0, 0), (0, 1), (1, 0), (1, 1), None)
    ]
    assert (blocks[3].spans[0].formula, blocks[4].cell.alignment) == ("x", "right")


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $P(y|x)$ | 0.9 |", ["P(y|x)", "0.9"]),
        ("$|x|$ | 0.9", ["|x|", "0.9"]),
        ("| a | b | c |", ["a", "b | c"]),
        ("| a | b | |", ["a", "b"]),
        ("|$5|$6|", ["$5", "$6"]),
        (r"| a \| b | |", ["a | b", ""]),
    ],
)
def test_a_table_loses_no_cell(row, cells):
    blocks = parse_blocks(f"| A | B |\n|---|---|\n{row}", note=True)[2:]
    assert ["".join(s.formula or s.text for s in block.spans) for block in blocks] == cells
