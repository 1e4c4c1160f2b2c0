"""`reader check-bib`: what it prints, and how it takes the wrong file."""

import json

import pytest

from reader.cli import main
from reader.system import limits
from tests.writing.bibliographies import INVENTED, PAPER, TITLE, entry, hold

BBL = rf"""\begin{{thebibliography}}{{1}}

\bibitem[Tarsk et~al.(2023)]{{tarsk}}
I.~Tarsk, Z.~Dr{{\'a}}bkov{{\'a}}, X.~Wang, and K.~Vell.
\newblock {TITLE}.
\newblock In \emph{{International Conference on Machine Learning}}, 2023.

\end{{thebibliography}}
"""


@pytest.fixture
def run(library, tmp_path, monkeypatch, capsys):
    hold(library, PAPER)
    monkeypatch.chdir(tmp_path)

    def run(content, *flags, name="refs.bib"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["--library", str(tmp_path / "library"), "check-bib", name, *flags])
        return status, *capsys.readouterr()

    return run


def test_it_prints_what_needs_attention_and_then_a_count(run, library):
    before = library.history()
    status, out, err = run(entry("a", year=2023) + entry("b", **INVENTED))
    assert (status, err, library.history()) == (0, "", before)
    assert out.splitlines()[:6] == [
        "refs.bib:1: a: differs",
        "    The year is 2024, not 2023.",
        "",
        "2 entries: 0 right, 0 since published, 1 different, 1 unknown",
        "These downloads would settle some of the unknown ones:",
        "    reader download icml 2024  # 1 entry",
    ]


def test_a_broken_entry_is_named_and_the_rest_is_checked(run):
    status, out, err = run("\n@article{cut,\n  title = {No End,\n\n" + entry(), "--json")
    assert json.loads(out) == {"key": "cited", "verdict": "ok", "id": 1, "problems": []}
    assert (status, err.startswith("refs.bib, line 2: ")) == (1, True)


def test_fix_writes_a_file_that_is_right(run, tmp_path):
    run(entry(year=2023), "--fix", "mended.bib")
    assert (tmp_path / "mended.bib").read_text("utf-8") == entry()


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [("paper.bbl", BBL, 3), ("paper.tex", "\\documentclass{article}\n" + BBL, 4)],
)
def test_a_bibliography_that_is_already_set_is_checked(run, name, text, line):
    _, out, _ = run(text, name=name)
    assert out.startswith(f"{name}:{line}: tarsk: differs\n    The year is 2024, not 2023.\n\n")


def test_a_month_in_a_bbl_is_no_venue(run):
    text = BBL.replace(r"In \emph{International Conference on Machine Learning}, 2023", "May 2023")
    assert json.loads(run(text, "--json", name="paper.bbl")[1])["verdict"] == "published"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("refs.bib", " \n", "refs.bib is empty."),
        ("paper.tex", "\\section{Tides} \\cite{a}", "paper.tex is a LaTeX document."),
        ("paper.pdf", b"%PDF-1.5\n\0\xff", "paper.pdf is a PDF."),
        ("refs.ris", "TY  - JOUR\nTI  - Tides\nER  -\n", "refs.ris has no BibTeX entries."),
        (
            "refs.bib",
            "@article{cut,\n  title = {No End",
            "No entry could be read. refs.bib, line 1",
        ),
    ],
)
def test_a_wrong_file_is_called_what_it_is(run, name, content, cause):
    status, out, err = run(content, name=name)
    assert (status, out, cause in err) == (1, "", True)


def test_too_many_entries_are_refused(run, monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_ENTRIES", 1)
    assert "has 2 entries, and the limit" in run(entry("a") + entry("b"))[2]
