import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.markup import cells, paper_links


@pytest.mark.parametrize(
    "line",
    [
        "Method: a: b",
        "method：a: b",
        "Method:a: b",
        "  Method :  a: b  ",
        "- Method: a: b",
        "**Method:** a: b",
        "* **Method**: a: b",
        "**Method：**a: b",
        "Ｍethod：\u3000a: b\r",
    ],
)
def test_a_cell_as_people_type_it(line):
    note = f"Before\n{line}\nAfter"
    assert cells.values(note) == {"method": "a: b"}
    assert cells.with_value(note, "METHOD", "new") == note.replace("a: b  ", "new").replace(
        "a: b", "new"
    )
    assert cells.with_value(note, "Method", " ") == "Before\nAfter"


@pytest.mark.parametrize(
    "note",
    [
        "https://example.org/a",
        "See https://example.org/a",
        "Meet at 10:30",
        "> Quoted: not mine",
        "# Heading: no",
        "```\nkey: value\n```",
        "| a: b | c |",
        "The map $f: X \\to Y$ is smooth",
        "There is one thing that I doubt here: the baseline",
        "读完以后，我的疑问是：基线太弱",
        "Like [[smith:2020]]",
    ],
)
def test_other_colons_make_no_column(note):
    assert cells.columns([note]) == []


def test_a_new_cell_joins_the_others_or_opens_the_note():
    assert cells.with_value("Thoughts", "显存", "24 GB") == "显存：24 GB\n\nThoughts"
    assert cells.with_value("- A: 1\n\nThoughts", "B", "2\n3") == "- A: 1\n- B: 2 3\n\nThoughts"


def test_the_commonest_columns_come_first():
    assert cells.columns(["Aside: x\nData: y", "data: z\nCost: 1"]) == ["Data", "Aside", "Cost"]


@given(
    st.text("AB:： *-`>\n1/", max_size=30),
    st.sampled_from(["A", "显存", "Top 5"]),
    st.text("ab:：*/1 `|", min_size=1, max_size=8).map(str.strip).filter(bool),
)
def test_a_cell_reads_as_written_and_changes_no_other(note, column, value):
    changed = cells.with_value(note, column, value)
    assert cells.values(changed) == cells.values(note) | {cells.column_key(column): value}


def test_code_and_formulas_hold_no_links():
    note = "[[a]] `[[b]]` $[[c]]$ \\[[d]] $5 [[ e |label]] $6\n~~~\n[[f]]\n~~~\n| [[g\\|h]] |"
    assert paper_links.targets(note) == ["a", "e", "g"]
