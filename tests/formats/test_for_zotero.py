import re
from dataclasses import replace

import pytest
from hypothesis import given

from reader import Library
from reader.formats.context import Context
from reader.formats.export import export_bytes, format_for
from reader.records.paper import Highlight
from tests.formats.samples import only, paper
from tests.formats.test_round_trips import texts

MARKED = paper(
    title="When a<b &copy Matters",
    abstract="We wait.\nAI - a survey\nThen we act.",
    container="Proceedings of the 42nd International Conference on Machine Learning",
    kind="inproceedings",
    citation_key="slow",
    starred=True,
    tags=["a; b", "to read"],
    keywords=["bandits"],
    note="**weak** <script>\n\n- one",
    highlights=[Highlight("We wait", suffix=".", colour="green", comment="why <b>?\nask")],
)


def written(record, context=None):
    return export_bytes([record], "zotero", context or Context()).decode()


def values(record, tag, context=None):
    return re.findall(rf"^{tag} {{1,2}}- (.*)\r$", written(record, context), re.MULTILINE)


def inner(note):
    return re.fullmatch("<div [^>]*>(.*)</div>", note)[1]


@pytest.mark.parametrize(
    ("note", "html"),
    [
        (
            "# A\n*b* <i> & `c`\nd",
            "<h1>A</h1><p><em>b</em> &lt;i&gt; &amp; <code>c</code><br>d</p>",
        ),
        ("- a\n  - b\n- [x] c", "<ul><li>a<ul><li>b</li></ul></li><li>☑ c</li></ul>"),
        ("3. a\n\n- b", '<ol start="3"><li>a</li></ol><ul><li>b</li></ul>'),
        ("> - a\n\n---", "<blockquote><ul><li>a</li></ul></blockquote><hr>"),
        ("```\nER  - \n <a>\n```", "<pre>ER  - &#10; &lt;a&gt;</pre>"),
        ("$a<b$", '<p><span class="math">$a&lt;b$</span></p>'),
        (
            "[a](https://e.org/?a&b) [c](file:x)",
            '<p><a href="https://e.org/?a&amp;b">a</a> [c](file:x)</p>',
        ),
    ],
)
def test_a_note_is_one_line_of_html(note, html):
    assert list(map(inner, values(paper(note=note), "N1"))) == [html]


def test_a_link_to_a_paper_names_it():
    context = Context(linked={"k": paper(title="Fast [Rivers]", url="https://e.org/a")}.get)
    (note,) = values(paper(note="see [[k]]"), "N1", context)
    assert inner(note) == '<p>see <a href="https://e.org/a">Fast [Rivers]</a></p>'


def test_marks_and_facts_in_zoteros_forms():
    assert inner(values(MARKED, "N1")[1]) == (
        '<h1>Highlights</h1><blockquote><p><span style="background-color: #5fb23680">We wait'
        "</span></p></blockquote><p>why &lt;b&gt;?<br>ask</p>"
    )
    assert values(MARKED, "KW") == ["★ Starred", "a, b", "to read", "bandits"]
    assert values(MARKED, "TI") == ["When a&lt;b &amp;copy Matters"]
    assert values(MARKED, "T2") + values(MARKED, "C3") == ["ICML", MARKED.container]
    assert values(MARKED, "AI") == []
    assert values(paper(authors=["Tide and Dough, Inc."]), "AU") == ["Tide and Dough Inc.,"]


def test_it_comes_back():
    record = only(written(MARKED))
    assert record.abstract.split() == MARKED.abstract.split()
    assert paper(**vars(replace(record, abstract=MARKED.abstract))) == MARKED
    assert only(written(paper(tags=["a, b"]))).keywords == []


@pytest.mark.slow
@given(texts.filter(str.strip))
def test_any_note_comes_back(text):
    marked = paper(note=text, highlights=[Highlight(text, comment=text)])
    record = only(written(marked))
    assert (record.note, record.highlights) == (text, marked.highlights)


def test_a_note_that_was_edited_in_the_file_wins():
    text = written(paper(note="old")).replace("<p>old</p>", "<p>new</p>")
    assert only(text).note == "new"


def test_the_star_comes_back_through_zotero():
    record = only("TY  - CONF\nTI  - Moss\nKW  - fens\nKW  - ★ Starred\nER  - ")
    assert (record.starred, record.keywords) == (True, ["fens"])


def test_in_a_library(tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.ris"
    source.write_bytes(export_bytes([MARKED], "jsonl"))
    assert format_for(target) == "ris"
    with Library.open(tmp_path / "library") as library:
        library.import_file(source)
        before = library.search("")
        library.export(target, format="zotero")
        assert library.import_file(target).added == 0
        assert library.search("") == before
        library.export(target, format="zotero", marks=False, abstracts=False)
    assert re.findall(r"^(?:N1|AB|KW).*\S|weak|wait", target.read_text("utf-8"), re.MULTILINE) == [
        "KW  - bandits"
    ]
