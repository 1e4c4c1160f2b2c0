import csv
import io
import json
import os
import shutil
import subprocess

import pytest
import yaml
from markdown_it import MarkdownIt

from reader.formats.cited_keys import with_unique_keys
from reader.formats.context import Context
from reader.formats.export import export, export_bytes, format_for
from reader.formats.fields.citation_keys import base_citation_key, is_own_key
from reader.formats.files import markdown
from reader.formats.input_files import read_file
from reader.formats.registry import EXPORT_FORMATS
from reader.records.paper import Highlight, Paper
from reader.system.errors import ReaderError
from tests.formats.samples import paper

FILE_FORMATS = [
    name for name, format in EXPORT_FORMATS.items() if format.extension and not format.is_draft
]
AWKWARD = [
    paper(title="R&D at 50% {off", note="check the set {x : x > 0", tags=["a}", "b,c"]),
    paper(
        authors=["Tide and Dough, Inc., Ltd., Oslo", "Émile Orm Jr."], abstract="$\\left\\{ x$ @a{"
    ),
    paper(authors=[], venue="", year=None, title="中文", url="https://example.org/{a"),
]
# Reads every field that a style would, and formats every name.
STYLE = """
ENTRY {title author booktitle year pages url abstract comment} {} {}
INTEGERS {n}
FUNCTION {inproceedings} {
  "entry " cite$ * write$ newline$
  title "t" change.case$ pop$
  author empty$ {#0} {author num.names$} if$ 'n :=
  {n #0 >} {author n "{ff }{vv }{ll}{, jj}" format.name$ pop$ n #1 - 'n :=} while$
}
FUNCTION {misc} {inproceedings}
READ
ITERATE {call.type$}
"""
# What a whole TeX Live configures, for a bibtex that is installed without the rest.
TEX_SETTINGS = {"BIBINPUTS": ".", "BSTINPUTS": ".", "max_strings": "500000"}


def text(papers, format):
    return export_bytes(papers, format).decode()


@pytest.fixture(params=["awkward", "conference"])
def papers(request):
    if request.param == "awkward":
        return AWKWARD
    corpus = request.getfixturevalue("real_data") / "corpus/icml2025.jsonl"
    return [Paper(id=1, **vars(record)) for record in read_file(corpus).records]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bibtex"), reason="bibtex is not installed")
def test_bibtex_accepts_the_export(papers, tmp_path):
    export(papers, tmp_path / "refs.bib", "bibtex")
    (tmp_path / "check.bst").write_text(STYLE)
    (tmp_path / "paper.aux").write_text("\\citation{*}\n\\bibstyle{check}\n\\bibdata{refs}\n")
    run = subprocess.run(
        ["bibtex", "paper"], cwd=tmp_path, env=os.environ | TEX_SETTINGS, capture_output=True
    )
    assert (run.returncode, b"Warning" in run.stdout) == (0, False), run.stdout
    assert (tmp_path / "paper.bbl").read_text().count("entry ") == len(papers)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
def test_pandoc_accepts_the_export(papers):
    command = ["pandoc", "--from=csljson", "--to=csljson"]
    output = subprocess.check_output(command, input=export_bytes(papers, "csl-json"))
    assert len({item["id"] for item in json.loads(output)}) == len(papers)


def test_bibtex_keeps_math_and_capitals_and_does_not_print_the_note():
    title = "MARS: An $O(\\sqrt{T})$ Bound for R&D"
    entry = text([paper(title=title, note="hm", tags=["a"], keywords=["b"])], "bibtex")
    assert "title = {{MARS}: An {$O(\\sqrt{T})$} Bound for {R}\\&{D}}" in entry
    assert "comment = {hm}" in entry
    assert "keywords = {a, b}" in entry


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({}, "drabkova2025slow"),
        ({"citation_key": "Orm-24"}, "Orm-24"),
        ({"citation_key": "a b,c"}, "drabkova2025slow"),
        (
            {"authors": ["Ilo van der Ørm Jr."], "title": "On the $\\ell$ Tides"},
            "vanderorm2025tides",
        ),
        ({"authors": ["张三"], "title": "潮汐", "year": None}, "张三"),
        ({"authors": ["林知远"], "title": "基于BERT的潮汐预报"}, "林知远2025"),
        ({"authors": [], "title": "潮汐地图的绘制方法"}, "潮汐地图的绘2025"),
        ({"authors": ["Ило Тарск"], "title": "Приливы", "year": None}, "paper"),
    ],
)
def test_citation_keys(fields, key):
    assert base_citation_key(paper(**fields)) == key


@pytest.mark.parametrize(
    ("key", "is_own"), [("张三2025-2", False), ("paper2025", False), ("zhang2025", True)]
)
def test_a_chinese_papers_key_is_known_as_made_up_in_either_form(key, is_own):
    assert is_own_key(paper(authors=["张三"], title="潮汐", citation_key=key), ()) == is_own


def test_clashing_keys_are_numbered_without_taking_anothers():
    keyed = with_unique_keys([paper(citation_key=key) for key in ("a", "A", "a-2", "a")])
    assert [key for _, key in keyed] == ["a", "A-3", "a-2", "a-4"]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " =", "a;="])
def test_no_csv_cell_becomes_a_formula(start):
    risky = f"{start}SUM(A1)"
    data = text([paper(title=risky, note=risky, tags=[risky], authors=[risky])], "csv")
    assert data.startswith("\ufeffTitle,")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(data), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t"))]


def test_a_note_too_long_for_excel_is_mentioned(tmp_path):
    (notice,) = export([paper(note="x" * 40_000), paper()], tmp_path / "a.csv", "csv")
    assert "too long for a cell" in notice


@pytest.mark.parametrize("format", sorted({*FILE_FORMATS} - {"jsonl", "comparison", "pdf"}))
def test_a_summary_is_labelled(format):
    assert "Model-written" in text([paper(abstract="Gist.", provisional_abstract=True)], format)
    assert "Model-written" not in text([paper(abstract="Gist.")], format)


def test_the_reading_list():
    marked = paper(
        abstract="We \\textbf{wait} for $K$ arms.",
        url="https://example.org/a(1)",
        starred=True,
        tags=["to read"],
        note="- good\n\n- weak",
        highlights=[Highlight("wait", comment="how long?")],
    )
    assert text([marked], "markdown") == (
        "# Reading list\n\n## Slow Bandits\n\nZoë Drábková\n\n"
        "ICML 2025 · ★ Starred · [Page](https://example.org/a%281%29)\n\nTags: to read\n\n"
        "We **wait** for $K$ arms.\n\n### Highlights\n\n> wait\n\nhow long?\n\n"
        "### Note\n\n- good\n\n- weak\n"
    )


def test_a_note_keeps_its_lines_and_its_place_in_a_reading_lists_outline():
    note = "# Talk\nMethod: tides\nData: sand\n\nNext\n----\n```\n# a\nb\n```"
    text = "".join(markdown.write([paper(note=note)], Context(opening="# Plan")))
    assert text.startswith("# Reading list\n\n## Plan\n")
    assert text.endswith(
        "### Note\n\n#### Talk\nMethod: tides  \nData: sand\n\n##### Next\n```\n# a\nb\n```\n"
    )


def test_markup_in_a_paper_stays_text_in_the_reading_list():
    risky = "<img src=x> ![a](https://example.org/a.png) $<img src=x>$"
    first = paper(title=risky, authors=[risky], tags=[risky], abstract=f"# {risky}", note="```\nx")
    html = MarkdownIt().render(text([first, paper(title="Next")], "markdown"))
    assert "<img" not in html
    assert (html.count("<h1>"), html.count("<h2>")) == (1, 2)


def test_a_comment_keeps_its_lines_and_stays_text():
    marks = [Highlight("a", comment="one\ntwo\n\n    *three*\n---"), Highlight("b")]
    html = MarkdownIt().render(text([paper(highlights=marks)], "markdown"))
    assert "<p>one<br />\ntwo</p>\n<p>*three*<br />\n---</p>" in html
    (row,) = csv.DictReader(io.StringIO(text([paper(highlights=marks)], "csv")))
    assert [line[:3] for line in row["Highlights"].split("\n") if line[0] != " "] == ["“a”", "“b”"]


def test_obsidian_files(tmp_path):
    papers = [paper(title="A/B: C?", tags=["to read"], note="mine"), paper(title="中" * 300)]
    assert export(papers, tmp_path / "vault", "obsidian") == []
    assert len(list((tmp_path / "vault").iterdir())) == 2
    content = (tmp_path / "vault/A B - C (drabkova2025b).md").read_text(encoding="utf-8")
    front = yaml.safe_load(content.split("---\n")[1])
    assert (front["title"], front["tags"], front["year"]) == ("A/B: C?", ["to-read"], 2025)
    assert content.endswith("## Note\n\nmine\n")


def test_obsidian_updates_only_what_was_not_changed_there(tmp_path):
    export([paper(citation_key=key, uid=key * 32) for key in "ab"], tmp_path, "obsidian")
    edited, untouched = sorted(tmp_path.iterdir())
    edited.write_bytes(mine := edited.read_bytes() + b"my thought")
    renamed = [paper(citation_key=key, uid=key * 32, title="New Title") for key in "ab"]
    (notice,) = export(renamed, tmp_path, "obsidian")
    assert edited.name in notice
    assert edited.read_bytes() == mine
    assert b"# New Title" in untouched.read_bytes()
    assert sorted(tmp_path.iterdir()) == [edited, untouched]


@pytest.mark.parametrize(
    ("shared", "difference"),
    [
        ({}, {"title": "Learning Other Things"}),
        ({"url": "https://papers.example/1"}, {"url": "https://elsewhere.example/1"}),
        ({"url": "https://papers.example/all", "doi": "10.5555/a"}, {"doi": "10.5555/b"}),
        ({}, {"authors": ["Bo Wang"]}),
        ({}, {"year": 1999}),
        ({}, {"venue": "Moss Letters"}),
        ({"abstract": "We learn tides."}, {"abstract": "We learn moss."}),
        ({"abstract": "No abstract available."}, {"authors": ["Bo Wang"]}),
    ],
)
def test_two_libraries_never_share_an_obsidian_file_for_different_papers(
    tmp_path, shared, difference
):
    facts = dict.fromkeys(("url", "doi", "arxiv_id", "abstract"), "") | shared
    facts |= {"citation_key": "wang2025learning", "title": "Learning", "authors": ["An Wang"]}
    for turn in ("first", "second"):
        ours = paper(**facts, uid="a" * 32, note=f"our {turn}")
        theirs = paper(**facts | difference, uid="b" * 32, note=f"their {turn}")
        assert export([ours], tmp_path, "obsidian") == export([theirs], tmp_path, "obsidian") == []
    notes = sorted(file.read_text("utf-8").splitlines()[-1] for file in tmp_path.iterdir())
    assert notes == ["our second", "their second"]


@pytest.mark.parametrize("abstract", ["", r"We \textbf{damp} $x^2$ noise."])
@pytest.mark.parametrize("url", ["", "https://papers.example/1"])
def test_another_librarys_copy_of_a_paper_keeps_its_obsidian_file(tmp_path, url, abstract):
    for uid in "ab":
        copy = paper(uid=uid * 32, url=url, abstract=abstract, doi="", arxiv_id="")
        export([copy], tmp_path, "obsidian")
    assert len(list(tmp_path.iterdir())) == 1


def test_the_format_follows_the_name(tmp_path):
    assert format_for(tmp_path / "a.tex") == "comparison"
    for name in {*FILE_FORMATS} - {"comparison", "zotero"}:
        assert format_for(tmp_path / f"a{EXPORT_FORMATS[name].extension.upper()}") == name
    assert format_for(tmp_path) == "obsidian"
    with pytest.raises(ReaderError, match=r"a\.docx.*\.bib"):
        format_for(tmp_path / "a.docx")
    with pytest.raises(ReaderError, match="bibtex"):
        export_bytes([], "docx")


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.bib").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(ReaderError, match=r"a\.bib could not be written: the disk is full"):
        export([paper()], path, "bibtex")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        export([paper()], pipe, "ris")
        assert reader.read() == export_bytes([paper()], "ris")
    assert pipe.is_fifo()
