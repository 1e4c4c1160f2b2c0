import json

import pytest

from reader.formats.fields.names import parts_of_authors
from reader.formats.files import arxiv
from reader.formats.input_files import read_bytes
from reader.system.errors import FormatError
from tests.formats.samples import ABSTRACTS, only, parsed, records


def test_json_lines_variants():
    record = only(
        '{"Title": " Slow\\n Bandits", "authors": "Ilo Tarsk and Zoë Orm", "year": "2021", "id": 7,'
        ' "keywords": "a; b", "venue": "NIPS", "presentation": "Oral", "doi": "doi:10.1234/x",'
        ' "url": "https://arxiv.org/abs/2101.00001v3", "abstract": "a\\u0000b\\ud800",'
        ' "pages": null}'
    )
    assert (record.title, record.authors) == ("Slow Bandits", ["Ilo Tarsk", "Zoë Orm"])
    assert (record.venue, record.year, record.presentation) == ("NeurIPS", 2021, "oral")
    assert (record.doi, record.arxiv_id, record.keywords) == ("10.1234/x", "2101.00001", ["a", "b"])
    assert record.abstract == "ab\ufffd"


def test_an_untitled_record_gets_a_provisional_title():
    record = only(json.dumps({"abstract": ABSTRACTS[0]}))
    assert record.provisional_title
    assert record.title.startswith("MOOR")


def test_each_bad_line_is_named():
    result = parsed(
        '{"title": "A\n\n{"title": "B"}\n[1]\n{"title": {"a": 1}}\n{"title": "C', "a.jsonl"
    )
    assert [record.title for record in result.records] == ["B"]
    assert result.problems == [
        "a.jsonl, line 1: The line is cut off, or is not valid JSON.",
        "a.jsonl, line 4: The record is not a JSON object.",
        "a.jsonl, line 5: The field “title” has a value of the wrong kind.",
        "a.jsonl, line 6: The line is cut off, or is not valid JSON.",
    ]


def test_a_null_type_in_csl():
    text = '[{"type":null,"title":"Untyped Lemmas"},{"type":"article","title":"Typed Lemmas"}]'
    assert [record.title for record in records(text)] == ["Untyped Lemmas", "Typed Lemmas"]


def test_csl_names_dates_and_styling():
    item = {
        "title": 'On <span class="nocase">tides</span>',
        "author": [{"given": "Ilo", "non-dropping-particle": "van", "family": "Orm"}],
        "issued": {"date-parts": [["2019", 4]]},
        "accessed": {"date-parts": [[2026]]},
    }
    record = only(json.dumps([item], indent=1))
    assert (record.title, record.authors, record.year) == ("On tides", ["Ilo van Orm"], 2019)


@pytest.mark.parametrize("wrap", [lambda value: value, lambda value: {"value": value}])
def test_openreview(wrap):
    content = {
        "title": "T",
        "authors": ["Ilo Tarsk"],
        "venue": "ICLR 2024 oral",
        "pdf": "/pdf/a.pdf",
    }
    notes = [
        {"id": "aB1", "content": {name: wrap(value) for name, value in content.items()}},
        {"id": "r", "replyto": "aB1", "content": {"title": wrap("Review")}},
    ]
    result = parsed(json.dumps({"notes": notes, "count": 2}))
    (record,) = result.records
    assert (record.venue, record.year, record.presentation) == ("ICLR", 2024, "oral")
    assert (record.openreview_id, record.pdf_url) == ("aB1", "https://openreview.net/pdf/a.pdf")
    assert "review or a comment" in result.problems[0]


def test_paper_copilot():
    row = {
        "title": "T",
        "author": "Ilo Tarsk;Zoë Orm",
        "site": "https://icml.cc/virtual/2025/poster/1",
        "github": "https://example.org/t",
        "status": "Spotlight",
        "keywords": "tides;dough",
        "primary_area": "theory, broadly",
    }
    record = only(json.dumps([row]))
    assert (record.venue, record.year, record.presentation) == ("ICML", 2025, "spotlight")
    assert (record.authors, record.code_url) == (["Ilo Tarsk", "Zoë Orm"], "https://example.org/t")
    assert (record.keywords, record.status) == (["tides", "dough", "theory, broadly"], "unread")


def test_a_conference_site_lists_an_oral_twice():
    event = {"name": "T", "authors": [{"id": 1, "fullname": "Ilo Tarsk"}], "abstract": "We try."}
    results = [
        event
        | {"eventtype": "Oral", "sourceurl": "https://openreview.net/group?id=ICML.cc/2025/C"},
        event | {"eventtype": "Poster", "paper_url": "https://openreview.net/forum?id=aB1"},
        event | {"eventtype": "Poster", "name": "U", "decision": "Accept (spotlight poster)"},
    ]
    result = parsed(json.dumps({"count": 900, "next": "page 2", "results": results}))
    oral, other = result.records
    assert (oral.presentation, oral.openreview_id, oral.venue) == ("oral", "aB1", "ICML")
    assert other.presentation == "spotlight"
    assert "3 of its 900" in result.problems[0]


def test_a_skipped_item_is_named_by_its_line():
    result = parsed(json.dumps({"papers": [{"title": "A"}, {"year": 2020}]}, indent=1))
    assert result.problems[0].startswith("papers.txt, line 6: ")


@pytest.mark.parametrize(
    "text",
    [
        '[\n{"title": "A"},\n{"title": "B"}\n]',
        '[{"title": "A"},\n{"title": "B"}]',
        '{"papers": [\n{"title": "A"},\n{"title": "B"}\n]}',
        '{"papers": [{"title": "A"},\n{"title": "B"}]}',
        '{\n "title": "A"\n}\n{\n "title": "B"\n}',
        '{"x1": {"title": "A"}, "x2": {"title": "B"}}',
    ],
)
def test_document_shapes(text):
    assert [record.title for record in records(text)] == ["A", "B"]
    with pytest.raises(FormatError, match="cut off"):
        parsed(text[:-1])


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "{}",
        '{"notes": []}',
        '{"name": "ForbiddenError", "status": 403}',
        '{"name": "app", "author": "A"}',
    ],
)
def test_json_without_papers_is_refused(text):
    with pytest.raises(FormatError, match=r"papers\.txt"):
        parsed(text)


def feed(entries):
    return (
        '<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="urn:search">'
        f"<o:totalResults>42</o:totalResults>\n{entries}</feed>"
    )


def test_arxiv_atom():
    record = only(
        feed(
            "<entry><id>http://arxiv.org/abs/2101.00001v2</id><title>Slow\n  Bandits</title>"
            "<published>2021-01-01T00:00:00Z</published>"
            "<author><name>Ilo Tarsk</name></author></entry>"
        )
    )
    assert (record.title, record.arxiv_id, record.year) == ("Slow Bandits", "2101.00001", 2021)
    assert arxiv.read_page(feed("").encode(), "arXiv") == ([], [], 42, {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            feed("<entry><id>https://arxiv.org/api/errors#x</id><summary>bad id</summary></entry>"),
            "bad id",
        ),
        (feed("")[:-4], "cut off"),
        ("<html><body>Sign in</body></html>", "not an arXiv feed"),
        ('<!DOCTYPE feed [<!ENTITY a "b">]><feed>&a;</feed>', "defines entities"),
    ],
)
def test_bad_arxiv_replies(text, cause):
    with pytest.raises(FormatError, match=cause):
        arxiv.read_page(text.encode(), "reply")


def test_a_rejection_is_kept_as_a_keyword():
    assert only('[{"title": "T", "status": "Desk Reject"}]').keywords == ["Desk Reject"]


def test_terminal_codes_are_taken_out_of_a_title():
    assert only(json.dumps({"title": "\x1b[32mTides\x1b[0m\a"})).title == "Tides"


def test_the_parts_of_a_name_are_kept():
    authors = [
        {"given": "Ana", "family": "Garcia Fen"},
        {"given": "Ilo", "non-dropping-particle": "ten", "family": "Orm", "suffix": "Jr."},
        {"literal": "Tidal Research Group"},
    ]
    assert parts_of_authors(only(json.dumps([{"title": "T", "author": authors}]))) == [
        ("Ana", "Garcia Fen", ""),
        ("Ilo", "ten Orm", "Jr."),
        ("", "Tidal Research Group", ""),
    ]


@pytest.mark.parametrize("remark", ["# My papers\n", "// exported\n\n", "To read\n"])
@pytest.mark.parametrize("count", [1, 12])
def test_json_lines_under_a_remark_are_no_list_and_no_table(remark, count):
    papers = [
        {"id": n, "title": f"Tides of Harbour {n}", "url": f"https://arxiv.org/abs/2501.0000{n}"}
        | {"authors": ["Ilo Tarsk", "Mira Venn"], "abstract": "We chart **tides**, twice."}
        for n in range(count)
    ]
    lines = "".join(f"{json.dumps(paper)}\n" for paper in papers)
    remarked = read_bytes((remark + lines).encode(), "a.jsonl")
    assert remarked.records == read_bytes(lines.encode(), "a.jsonl").records
    assert len(remarked.records) == count
    assert ["line 1" in problem for problem in remarked.problems] == [True]
