"""Whatever is exported in a format that can be imported comes back."""

import csv
import io
from dataclasses import fields, replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reader.formats.export import export_bytes
from reader.formats.fields.cleaning import FLAG_FIELDS, LIST_FIELDS, TEXT_FIELDS, one_line
from reader.formats.input_files import read_bytes, read_file
from reader.markup import hypertext, plain_text
from reader.records import flags
from reader.records.paper import HIGHLIGHT_COLOURS, STATUSES, Highlight, Paper, Record
from tests.formats.samples import paper

FORMATS = ["bibtex", "ris", "csl-json", "csv", "jsonl"]
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0")
AWKWARD = [
    *"{}\\$%&#_~^@\"',;=+-<>[]|\n\r\t ",
    *("\n\n", "\nER  - ", "\n@misc{k,", "<p>", "</p>", "&amp;", "\\%", "{\\%}", "\\{", "\\'e"),
    *("Cited by: 1", "None", " and ", "word", "é", "中", "\u2028", "\ufeff", '["a"]'),
]
texts = st.lists(st.sampled_from(AWKWARD) | CHARACTERS, max_size=8).map("".join)
any_flag = st.builds(str.__add__, st.sampled_from(flags.ALL), texts)
terms = st.lists(texts.map(one_line).filter(bool), max_size=3, unique=True)
words = st.text("abcXYZéŁ中-'", min_size=2, max_size=6).map(lambda text: f"É{text}n")
names = st.lists(words | st.just("van"), min_size=1, max_size=3).map(" ".join)
titles = st.lists(
    words | st.sampled_from([*'&%#_~^"@=', "BERT:", "$x_{i}^2$", "$\\{a\\}$", "\\emph{Slow}"]),
    min_size=1,
    max_size=6,
).map(" ".join)


def back(papers, format):
    result = read_bytes(export_bytes(papers, format), "export")
    assert result.problems == []
    return result.records


def kept(note, format):
    return note.rstrip(" \t\r\n") if format == "csv" else note


def facts(record, names):
    return {name: getattr(record, name) for name in names}


@pytest.mark.slow
@given(
    st.builds(
        Paper,
        id=st.integers(1, 99),
        **dict.fromkeys(TEXT_FIELDS, texts)
        | {
            "title": texts.filter(str.strip),
            "uid": st.uuids().map(lambda uid: uid.hex),
            "added_at": st.just("2025-07-13T09:30:00Z"),
        },
        **dict.fromkeys(LIST_FIELDS, st.lists(texts, max_size=2))
        | {"flags": st.lists(any_flag, max_size=2)},
        **dict.fromkeys(FLAG_FIELDS, st.booleans()),
        year=st.none() | st.integers(1, 9999),
        status=st.sampled_from(STATUSES),
        highlights=st.lists(
            st.builds(
                Highlight,
                texts.filter(bool),
                texts,
                texts,
                st.sampled_from(HIGHLIGHT_COLOURS),
                texts,
            ),
            max_size=2,
        ),
    )
)
def test_json_lines_loses_nothing(original):
    original.mine_since = "2025-08-01T10:00:00Z" if original.mine else ""
    for copies in (1, 2):
        found = map(flags.set_apart, back([original] * copies, "jsonl"))
        assert [Paper(id=original.id, **vars(each)).as_json() for each in found] == [
            original.as_json()
        ] * copies


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
@given(
    title=titles,
    authors=st.lists(names, max_size=3),
    note=texts,
    tags=terms,
    keywords=terms,
    abstract=texts,
)
def test_text_and_marks(format, title, authors, note, tags, keywords, abstract):
    own = {"title": title, "authors": authors, "note": note, "tags": tags, "keywords": keywords}
    first, second = back([paper(**own, abstract=f"We {abstract}."), paper(title="Next")], format)
    assume(list(map(hypertext.as_text, keywords + tags)) == keywords + tags)
    assert facts(first, own) == own | {"note": kept(note, format)}
    written = f"We {abstract}." if format == "jsonl" else hypertext.as_markdown(f"We {abstract}.")
    assert first.abstract.split() == written.split()
    assert second.title == "Next"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "note",
    [
        "ask Brunna about table 2\nrerun with five seeds",
        "check the set {x : x > 0",
        "- good baseline\n\n- weak ablation",
        "  indented\n\n\n\nand ending in a backslash \\\n",
        "\f",
        "好\u3000",
        "=SUM(A1)",
        "'=quoted",
        "<p>not HTML</p>",
        "Cited by: 3",
        "{all in braces}",
        "cite as\n@misc{k, title={B}}\nTY  - JOUR\nER  - ",
    ],
)
def test_notes(format, note):
    assert [each.note for each in back([paper(note=note), paper(note="next")], format)] == [
        kept(note, format),
        "next",
    ]


@pytest.mark.parametrize("ending", [" ", "\n", "\n\n"])
def test_a_spreadsheet_shows_a_note_with_a_final_blank_as_plain_text(ending):
    exported = export_bytes([paper(note=f"Is a < b?{ending}")], "csv")
    (row,) = csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))
    assert row["Note"] == "Is a < b?"


@pytest.mark.parametrize("format", FORMATS)
def test_every_fact(format):
    original = paper(
        title="An $O(\\sqrt{T})$ Bound for $K$ Arms",
        authors=["Émile van der Orm Jr.", "Tide and Dough, Inc.", "张三"],
        editors=["Ona Vell", "Fen Research Group", "et al."],
        abstract="Cuts cost by 40% (or 4\\%).\n\nSee $\\{x\\}$.",
        venue="Tides",
        container="Proceedings of the Harbour Meeting",
        keywords=["bandits", "tides, small"],
        tags=["bandits", "to read"],
        url="https://example.org/a_b?c=1%20d#e",
        pdf_url="https://example.org/a.pdf",
        code_url="https://example.org/code",
        doi="10.1234/a_b",
        arxiv_id="2401.10000",
        openreview_id="-aB_1",
        presentation="oral",
        kind="inproceedings",
        volume="2",
        issue="3",
        pages="1-26",
        publisher="Quay & Sons",
        citation_key="Orm-24",
        provisional_title=True,
        provisional_abstract=True,
    )
    everything = [field.name for field in fields(Record) if field.name != "bibtex"]
    assert facts(back([original], format)[0], everything) == facts(original, everything)


@pytest.mark.parametrize("format", FORMATS)
def test_a_whole_conference(real_data, format):
    originals = read_file(real_data / "corpus/icml2025.jsonl").records
    found = back([Paper(id=1, **vars(record)) for record in originals], format)
    for original, record in zip(originals, found, strict=True):
        if record.title != original.title and format == "bibtex":
            assert plain_text(record.title) == plain_text(original.title)
            record.title = original.title
        assert replace(record, kind="", citation_key="", bibtex={}) == original
