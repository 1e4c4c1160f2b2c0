"""What a group meeting takes away: a comparison, a reading list and a clean bibliography."""

import csv
import random
import shutil
import subprocess

import pytest

from reader import ReaderError
from reader.formats.context import Context
from reader.formats.export import export
from reader.formats.fields import latex
from reader.formats.files import comparison
from reader.formats.input_files import read_file
from reader.markup import Span
from reader.markup.anchors import anchor
from reader.records.paper import Paper, Record
from reader.session import Session
from tests import samples

ABSTRACT = "Our theory is small. Furthermore, it fits."


@pytest.fixture
def meeting(library, store):
    samples.add(
        store,
        Record(
            title="Tides & $\\alpha$|Pools", authors=["Ilo Tarsk"], year=2025, abstract=ABSTRACT
        ),
        Record(title="Pebbles", authors=["Zoë Dráb"], year=2024),
    )
    library.add_tags([1, 2], "Week 3")
    library.set_tag_note("week 3", "Start with [[drab2024pebbles]].")
    library.set_note(1, "Method: **beats** [[Pebbles]] by 5% | $O(n^2)$\n显存：24 GB\n\nA secret")
    library.set_note(2, "method: =cmd")
    for start, end in ((21, 42), (0, 20)):
        Session(store).put_highlight(1, anchor(ABSTRACT, start, end))
    return library


def exported(library, path, **options):
    library.export(path, **options)
    return path.read_text("utf-8-sig")


def run_latex(folder, body, preamble=""):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    document = rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"
    (folder / "main.tex").write_text(document, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "main"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", text=True)
    assert done.returncode == 0, done.stdout[-1500:]
    return done.stdout


def test_the_reading_list_opens_with_its_tag(meeting, tmp_path):
    text = exported(meeting, tmp_path / "list.md", tag="week 3")
    assert text.startswith("# Week 3\n\nStart with [@drab2024pebbles].\n\n## Tides")
    assert "**beats** [@drab2024pebbles] by" in text
    assert text.index("> Our theory") < text.index("> Furthermore")
    with pytest.raises(ReaderError, match="no tag “week 4”"):
        meeting.export(tmp_path / "list.md", tag="week 4")


def test_links_lead_to_files_in_obsidian(meeting, tmp_path):
    meeting.export(folder := tmp_path / "vault", format="obsidian", tag="Week 3")
    texts = {path.stem: path.read_text("utf-8") for path in folder.iterdir()}
    assert "Pebbles (drab2024pebbles)" in texts
    linking = [name for name in texts if "[[Pebbles (drab2024pebbles)|Pebbles]]" in texts[name]]
    assert sorted(linking) == ["Tides & α Pools (tarsk2025tides)", "Week 3 (tag)"]


def test_a_comparison_in_markdown_and_csv(meeting, tmp_path):
    assert exported(meeting, tmp_path / "a.md", format="comparison").splitlines()[2:] == [
        "| Paper | Method | 显存 | Highlights |",
        "| --- | --- | --- | --- |",
        r"| Tides & $\alpha$\|Pools [@tarsk2025tides] | **beats** [@drab2024pebbles] by 5% \|"
        " $O(n^2)$ | 24 GB | “Our theory is small.” “Furthermore, it fits.” |",
        "| Pebbles [@drab2024pebbles] | =cmd |  |  |",
    ]
    rows = list(csv.reader(exported(meeting, tmp_path / "a.csv", format="comparison").splitlines()))
    assert [row[2] for row in rows] == ["Method", "beats [@drab2024pebbles] by 5% | O(n²)", "'=cmd"]
    with pytest.raises(ReaderError, match=r"a\.bib cannot hold a comparison"):
        meeting.export(tmp_path / "a.bib", format="comparison")


@pytest.mark.slow
def test_latex_compiles_the_comparison_with_its_citations(meeting, tmp_path):
    (notice,) = meeting.export(tmp_path / "table.tex", tag="Week 3")
    assert "XeLaTeX" in notice
    assert r"\textbf{beats} \cite{drab2024pebbles} by 5\% $|$ $O(n^2)$" in (
        tmp_path / "table.tex"
    ).read_text("utf-8")
    meeting.export(tmp_path / "refs.bib", marks=False, abstracts=False)
    body = r"\input{table}\bibliographystyle{plain}\bibliography{refs}"
    assert "undefined" in run_latex(tmp_path, body)
    subprocess.run(["bibtex", "main"], cwd=tmp_path, check=True, capture_output=True)
    run_latex(tmp_path, body)
    assert "undefined" not in run_latex(tmp_path, body)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_comparison_cites_in_brackets_in_an_author_year_style(meeting, tmp_path):
    meeting.export(tmp_path / "table.tex", tag="Week 3")
    meeting.export(tmp_path / "refs.bib")
    body = r"\input{table}\cite{drab2024pebbles}\bibliographystyle{plainnat}\bibliography{refs}"
    run_latex(tmp_path, body, r"\usepackage{natbib}")
    subprocess.run(["bibtex", "main"], cwd=tmp_path, check=True, capture_output=True)
    run_latex(tmp_path, body, r"\usepackage{natbib}")
    subprocess.run(["pdflatex", "main"], cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output(["pdftotext", "main.pdf", "-"], cwd=tmp_path).decode()
    assert ("[Tarsk," in printed, "b [2024]" in printed) == (True, True)


@pytest.mark.slow
def test_latex_compiles_whatever_a_cell_holds(tmp_path):
    signs = [*"x2^_{}{}&%#~'[]*\\$ é→≤²中😀ж", r"\frac", r"\sqrt", r"\alpha", r"\hat", r"\log"]
    signs += [r"\input{none}", r"\mathbb", r"\mathcal", r"\,", "^^M", "{x}"]
    choose = random.Random(1).choices
    texts = ["".join(choose(signs, k=1 + number % 6)) for number in range(6000)]
    spans = [Span(text, formula=text * is_formula) for text in texts for is_formula in (0, 1)]
    run_latex(tmp_path, latex.UNICODE_MACRO + "\n\n".join(latex.written([s]) for s in spans))


@pytest.mark.slow
def test_latex_compiles_every_character(tmp_path):
    lines = (latex.text(chr(code)) for code in range(0x2C00))
    run_latex(tmp_path, latex.UNICODE_MACRO + "\n\n".join(lines))


def test_latex_compiles_every_real_title_and_formula(real_data, tmp_path):
    records = read_file(real_data / "corpus" / "icml2025.jsonl").records
    papers = [Paper(id=0, title=each.title, note=f"A: {each.abstract[:400]}") for each in records]
    export(papers, tmp_path / "table.tex", "comparison")
    assert "Float too large" not in run_latex(tmp_path, r"\input{table}")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.md", "a.bib", "a.ris", "a.json", "a.csv", "a.jsonl", "a.tex"])
def test_no_marks_leaves_out_all_that_is_private(meeting, tmp_path, name):
    meeting.set_stage([1], "reading")
    command = ("export", tmp_path / name, "--query", 'tag:"week 3"', "--no-marks", "--no-abstracts")
    assert samples.run(tmp_path / "library", *command).returncode == 0
    text = (tmp_path / name).read_text("utf-8")
    assert "Pebbles" in text
    for private in ("secret", "Week 3", "Start with", "theory", "24 GB", "note:", '"reading"'):
        assert private not in text


@pytest.mark.slow
def test_the_commands_for_a_meeting(meeting, tmp_path):
    def run(*arguments):
        return samples.run(tmp_path / "library", *arguments).stdout

    run("tag-note", "Week 3", "- agenda")
    run("stage", "finished", 2)
    assert run("tag-note", "week 3") == "- agenda\n"
    query = 'tag:"week 3" is:finished'
    table = run("export", "-", "--format", "comparison", "--query", query, "--column", "Method")
    assert table.splitlines() == [
        *("# Week 3", "", "- agenda", "", "| Paper | Method |", "| --- | --- |"),
        "| Pebbles [@drab2024pebbles] | =cmd |",
    ]


@pytest.mark.parametrize(
    ("note", "asked", "table"),
    [
        ("", ("year", "Venue"), [["Year", "Venue"], ["2024", "R&D *Days* | $5"]]),
        ("Year: wet", ("Year",), [["Year"], ["wet"]]),
        ("Year: wet", ("Year", "paper:year"), [["Year", "Year (record)"], ["wet", "2024"]]),
    ],
)
def test_year_and_venue_are_the_records_unless_notes_have_them(tmp_path, note, asked, table):
    paper = Paper(id=1, title="Pebbles", year=2024, venue="R&D *Days* | $5", note=note)
    text = "".join(comparison.write([paper], Context(columns=asked, file=tmp_path / "a.csv")))
    assert [row[2:] for row in csv.reader(text.splitlines())] == table


def test_a_stage_comes_back_from_a_spreadsheet_only_with_a_star(tmp_path):
    ours = Paper(id=1, title="Pebbles", starred=True, stage="reading")
    export([ours], tmp_path / "ours.csv", "csv")
    (tmp_path / "theirs.csv").write_text("Title,Stage\nA trial,Finished\n")
    stages = [read_file(tmp_path / name).records[0].stage for name in ("ours.csv", "theirs.csv")]
    assert stages == ["reading", "to-read"]


def test_an_export_that_was_edited_by_hand_keeps_its_tag_notes(library, tmp_path):
    line = '{"title": "Pebbles", "year": "2024", "tags": ["a"], "tag_notes": {"a": "Mine"}}\n'
    (tmp_path / "edited.jsonl").write_text(line)
    library.import_file(tmp_path / "edited.jsonl")
    assert library.tag_note("a") == "Mine"
