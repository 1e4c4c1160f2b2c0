"""A tag's note as a LaTeX section or pandoc's Markdown, with a .bib of what it cites."""

import json
import re
import shutil
import subprocess

import pytest

from reader import ReaderError
from reader.cli.entry import main
from reader.records.export_options import ExportOptions
from reader.records.paper import Pdf, Record
from reader.session.drafts import Surveyor
from reader.store import pdfs
from reader.system import destination
from reader.system.destination import NotOursError
from tests import samples

PAGE = "([p. 3](pdf:1f2e3d4c/3/120-180))"
EVERYTHING = rf"""# Tides & pools \label{{sec:tides}}

They *beat* **it** by 5% in C#, a_b, ~~no~~ x^2 < y, {{z}} "quoted" and it's `a\b{{"}}--x` [[a]].
See \input{{secret}}, @ana, ana@fen.example and Section~\ref{{sec:tides}} for $5 and $6.
[1] begins a line, and [[b]](so) does not link.

## Lists

3. third \citep[see][p.~2]{{a, b}}
   - [x] done
     - [ ] open
       - [deep]
         - deeper @c2020 shows

- A. Smith

> The words
> go on [[a]] {PAGE}

| Paper | $n$ |
|:--|--:|
| [[a|Ours]] | 1 \| 2 |
| [x] | {"long words " * 9} |

```tex
\end{{verbatim}} [[c2020]] 100%
```

$\mathbb{{R}}^d \leqslant α_\text{{max}}$2 and $x^2^3$ and
$\input{{secret}}$ 和中文“引号”[[Pebbles]]。

$$\left(\frac{{a}}{{b}}\right) = \begin{{cases}} 1 & x \\ 0 & y \end{{cases}}$$

---

https://fen.example/a_b~c, https://fen.example/a%20b#c and [**the 1% site**](https://fen.example/?a=1&b=%20#c)
"""


@pytest.fixture
def library(library):
    store = library._session.store
    samples.add(
        store,
        Record(
            title="Tides",
            authors=["Ilo Tarsk"],
            year=2025,
            citation_key="a",
            other_keys=["Tarsk:maps"],
            abstract="An abstract.",
        ),
        Record(title="Pebbles", authors=["Zoë Dráb"], year=2024, citation_key="b"),
        Record(title="Sand", authors=["Ana Vell"], year=2020, citation_key="c2020"),
        Record(title="Salt", authors=["Ana Vell"], year=2021, citation_key="d"),
    )
    with store.writing("Attach") as transaction:
        pdfs.attach(transaction, 1, Pdf("1f2e3d4c" + "0" * 56, "a.pdf", 1, 9))
    library.add_tags([1, 4], "thesis/Related work")
    return library


@pytest.fixture
def export(library, tmp_path):
    """Exports a note, and gives its text, the keys of its .bib and the notices."""

    def exported(note, format="latex", **options):
        library.set_tag_note("thesis/Related work", note)
        path = tmp_path / ("related.tex" if format == "latex" else "related.md")
        notices = library.export(path, format=format, tag="thesis/related work", **options)
        text = path.read_text("utf-8").removesuffix("\n\\let\\cite\\citeoutsidedraft\n")
        return text, keys_in(path.with_suffix(".bib")), notices

    return exported


def keys_in(path):
    return re.findall(r"^@\w+\{(.*),$", path.read_text("utf-8"), re.MULTILINE)


def run(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", text=True)
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr
    return done


def reader(library, *arguments):
    return main(["--library", str(library._session.paths.folder), "export", *map(str, arguments)])


@pytest.mark.parametrize(
    ("note", "in_latex", "in_pandoc", "keys"),
    [
        ("So [[b]].", r"So~\cite{b}.", "So [@b].", "b"),
        (r"Fen et al.~\cite{b}", r"Fen et al.~\cite{b}", "Fen et al. [@b]", "b"),
        ("Fen~[[b]]~\\cite{a}", r"Fen~\cite{b,a}", "Fen [@b; @a]", "b a"),
        (
            "So <!-- not\n\n[[a]] -->, `<!-- -->`",
            r"So, \texttt{$<$!-{}-{} -{}-$>$}",
            "So, `<!-- -->`",
            "",
        ),
        ("[[b|Their 5%]] is", r"Their 5\%~\cite{b} is", "Their 5% [@b] is", "b"),
        ("So ([[Pebbles]]; [[A]], [[b]])", r"So~\cite{b,a}", "So [@b; @a]", "b a"),
        ("[[tarsk:MAPS]] or [[a]]", r"\cite{Tarsk:maps} or~\cite{Tarsk:maps}", "", "Tarsk:maps"),
        (f"So [[a]] {PAGE}", r"So~\cite[p.~3]{a}", "So [@a, p. 3]", "a"),
        (f"So [[b]] {PAGE}", r"So~\cite{b}, \cite[p.~3]{a}", "So [@b; @a, p. 3]", "b a"),
        ("[[b]] ([p. iv](pdf:00000000/4/1-2))", r"\cite[p.~iv]{b}", "[@b, p. iv]", "b"),
        ("So ([p. 4](pdf:00000000/4/1-2))", "So (p. 4)", "So (p. 4)", ""),
        (r"So~\citep[p.~2]{a,b}", r"So~\citep[p.~2]{a,b}", "So [@a; @b, p. 2]", "a b"),
        (
            "So [see @a, p. 2; @b]",
            r"So~see~\cite[p.~2]{a}, \cite{b}",
            "So [see @a, p. 2; @b]",
            "a b",
        ),
        (
            "@c2020 and @d or @x1",
            r"\citet{c2020} and @d or @x1",
            r"@c2020 and \@d or \@x1",
            "c2020",
        ),
        (r"`[[a]] \cite{b}`", r"\texttt{[[a]] \textbackslash{}cite\{b\}}", r"`[[a]] \cite{b}`", ""),
        ("https://e.org[[b]]", r"\url{https://e.org}\cite{b}", "<https://e.org>[@b]", "b"),
        ("One.\nTwo\nlines", "One.\\newline\nTwo\nlines", "One.\\\nTwo\nlines", ""),
        ('A "b" *c*\'s', r"A ``b'' \emph{c}'s", 'A "b" *c*\'s', ""),
    ],
)
def test_what_a_note_says(export, note, in_latex, in_pandoc, keys):
    text, cited, notices = export(note)
    assert text.endswith(f"\\section{{Related work}}\n\n{in_latex}\n")
    assert (cited, notices) == (keys.split(), [])
    assert export(note, "pandoc")[0].endswith(f"{in_pandoc}\n")


def test_a_notes_own_heading_is_the_sections(export):
    assert export("## One\n\n#### Two")[0].endswith("\n\n\\section{One}\n\n\\subsection{Two}\n")
    assert export("Words\n\n# One", "pandoc")[0].endswith("# Related work\n\nWords\n\n## One\n")


def test_code_cites_nothing(export):
    text, cited, _ = export("    [[a]]\n\n```\n\\cite{b}\n```")
    assert (cited, "\n[[a]]\n" in text, "\n\\cite{b}\n" in text) == ([], True, True)


@pytest.mark.slow
@pytest.mark.parametrize("packages", ["", r"\usepackage{amsmath,amssymb,natbib,hyperref}"])
def test_it_compiles_in_latex(export, tmp_path, packages):
    text, cited, notices = export(EVERYTHING)
    assert cited == ["a", "b", "c2020"]
    assert [each[:15] for each in notices] == [
        "A draft is Mark",
        "2 formulas have",
        "The draft has c",
    ]
    assert r"$\mathbb{R}^d \leqslant" in text
    assert "中文“引号”" in text
    body = r"\input{related}\bibliographystyle{plain}\bibliography{related}"
    document = rf"\documentclass{{article}}{packages}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "main.tex").write_text(document)
    run(tmp_path, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "main")
    assert "find a database entry" not in run(tmp_path, "bibtex", "main").stdout


@pytest.mark.slow
def test_pandoc_reads_text_as_text(export, tmp_path):
    export(EVERYTHING, "pandoc")
    done = run(tmp_path, "pandoc", "--citeproc", "related.md", "-t", "plain", "--wrap=none")
    assert "citation" not in done.stderr
    for words in (
        "by 5% in C#, a_b,",
        "x^2 < y, {z} “quoted”",
        r"See \input{secret}, @ana, ana@fen.example and",
        "for $5 and $6.",
        "[1] begins a line, and (Dráb 2024)(so) does",
        "Vell (2020) shows",
        "A. Smith",
        "go on (Tarsk 2025, 3)",
        "1 | 2",
    ):
        assert words in done.stdout.replace("\xa0", " ")


def test_doubtful_citations_are_named(library, export):
    library.set_trashed([2], True)
    text, cited, notices = export(r"[[no_such]] [[b]] \cite{theirs,a}")
    assert text.endswith("[[no\\_such]]~\\cite{b,theirs,a}\n")
    assert cited == ["b", "a"]
    assert [each.rpartition(": ")[2] for each in notices] == ["[[no_such]]", "theirs", "b"]


def test_entries_that_leave_the_bibliography_are_named(export):
    export("[[a]] [[b]]")
    _, cited, (notice,) = export("[[a]]")
    assert (cited, notice.rpartition(": ")[2]) == (["a"], "b")


def test_no_marks_leak(library, export, tmp_path):
    library.set_note(1, "A secret")
    library.set_status([1], "read")
    export("[[a]]", marks=True)
    assert not re.search("secret|thesis|read|abstract", (tmp_path / "related.bib").read_text())


@pytest.mark.parametrize(
    ("note", "cause"),
    [(" \n", "has no note"), ("▼▼ Desk\nA\n▼▼ Laptop\nB\n▲▲", "two wordings"), (">" * 99, "deep")],
)
def test_a_note_that_is_no_draft_writes_nothing(export, tmp_path, note, cause):
    with pytest.raises(ReaderError, match=cause):
        export(note)
    assert not list(tmp_path.glob("related*"))


@pytest.mark.parametrize(
    "theirs", [["related.tex"], ["related.bib"], ["related.tex", "related.bib"]]
)
def test_both_files_are_written_or_neither(library, export, tmp_path, theirs):
    export("[[a]]")
    for name in theirs:
        (tmp_path / name).write_text(f"My own {name}")
    before = {path: path.read_bytes() for path in tmp_path.glob("related*")}
    with pytest.raises(NotOursError) as refusal:
        export("[[b]]")
    assert [path.name for path in refusal.value.files] == theirs
    assert all(name in str(refusal.value) for name in theirs)
    assert {path: path.read_bytes() for path in before} == before
    agreed = ExportOptions(tag="thesis/Related work", agreed=refusal.value.sha256)
    library._session.export(None, tmp_path / "related.tex", "latex", agreed)
    assert keys_in(tmp_path / "related.bib") == ["b"]


def test_a_failure_of_the_second_file_puts_the_first_back(export, tmp_path, monkeypatch):
    export("[[a]]")
    before, settle = (tmp_path / "related.tex").read_text(), destination.settle

    def busy(temporary, path):
        if path.suffix == ".bib":
            raise PermissionError
        settle(temporary, path)

    with monkeypatch.context() as patch, pytest.raises(ReaderError, match=r"related\.bib"):
        patch.setattr(destination, "settle", busy)
        export("[[b]]")
    assert (tmp_path / "related.tex").read_text() == before
    assert not list(tmp_path.glob(".*partial"))
    assert export("[[b]]")[1] == ["b"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.tex"], "one tag"),
        (["a.tex", "--query", "tag:thesis tag:other"], "one tag"),
        (["a.tex", "--query", "tag:thesiss"], "no tag “thesiss”"),
        (["a.tex", "--query", "tag:thesis"], "has no note"),
        (["a.bib", "--query", "tag:thesis"], "beside it"),
        (["-", "--query", "tag:thesis"], "beside it"),
    ],
)
def test_the_command_says_what_it_lacks(library, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert reader(library, *arguments, "--format", "latex") == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("a.*"))


def test_a_tag_needs_no_papers(library, tmp_path):
    library.add_tags([1], "plan")
    library.set_tag_note("plan", "So [[b]].")
    library.remove_tags([1], "plan")
    assert reader(library, tmp_path / "a.tex", "--query", "tag:plan", "--format", "latex") == 0
    assert reader(library, tmp_path / "b.bib", "--query", "tag:plan") == 0
    assert keys_in(tmp_path / "a.bib") == keys_in(tmp_path / "b.bib") == ["b"]
    assert reader(library, tmp_path / "c.tex", "--query", "tag:thesis") == 0
    assert r"\begin{table}" in (tmp_path / "c.tex").read_text()


def test_a_tags_bibliography_has_what_its_notes_cite(library, tmp_path):
    library.set_tag_note("thesis/Related work", "Start with [[b]].")
    library.set_note(4, "Method: as in [[Sand]]")
    query = ["--query", 'tag:"thesis/related work"']
    for name in ("a.bib", "a.json"):
        assert reader(library, tmp_path / name, *query) == 0
    wanted = {"a", "Tarsk:maps", "d", "b", "c2020"}
    assert {each["id"] for each in json.loads((tmp_path / "a.json").read_text())} == wanted
    assert set(keys_in(tmp_path / "a.bib")) == wanted
    assert "Start" not in (tmp_path / "a.bib").read_text()
    assert reader(library, tmp_path / "a.bib", query[0], f"{query[1]} year:1900") == 1
    assert set(keys_in(tmp_path / "a.bib")) == wanted


def test_what_cannot_be_exported_as_meant_is_named(library, export):
    samples.add(library._session.store, Record(title="Notes", citation_key="bare"))
    notices = export(r"\emph{So} [[bare]] in C:\data ![a plot](plot.png)")[2]
    assert [each.rpartition(": ")[2] for each in notices] == ["bare", r"\emph", "plot.png"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "ending", "processor", "printed"),
    [
        (
            r"\usepackage[round]{natbib}",
            r"\bibliographystyle{plainnat}\bibliography{related}",
            "bibtex",
            "So (Vell, 2020). Vell (2020) says",
        ),
        (
            r"\usepackage[style=authoryear]{biblatex}\addbibresource{related.bib}",
            "",
            "biber",
            "So (Vell 2020). Vell 2020 says",
        ),
    ],
)
def test_author_year_styles_print_brackets(export, tmp_path, package, ending, processor, printed):
    export("So [[c2020]].")
    body = rf"\input{{related}} \cite{{c2020}} says {ending}"
    document = rf"\documentclass{{article}}{package}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "main.tex").write_text(document)
    run(tmp_path, processor, "--version")
    for program in ("pdflatex", processor, "pdflatex", "pdflatex"):
        run(tmp_path, program, *["-interaction=nonstopmode"] * (program != processor), "main")
    assert printed in " ".join(run(tmp_path, "pdftotext", "main.pdf", "-").stdout.split())


def test_the_command_reports_in_json(library, tmp_path, capsys):
    assert reader(library, tmp_path / "a.ris", "--json") == 0
    report = {"file": str(tmp_path / "a.ris"), "papers": 4, "notices": []}
    assert json.loads(capsys.readouterr().out) == report


@pytest.mark.slow
def test_pandoc_can_read_the_latex_too(export, tmp_path):
    export(r"So [[c2020]], and \citep[see][p. 2]{a}.")
    options = ("--citeproc", "--bibliography=related.bib", "--to=plain")
    words = run(tmp_path, "pandoc", "related.tex", *options).stdout.split()
    assert " ".join(words).startswith("Related work So (Vell 2020), and (see Tarsk 2025, 2).")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "printed"),
    [
        ("", "see [1, p. 2] or cf. [1] or [1, p. 3] and [1]."),
        (r"\usepackage[numbers]{natbib}", "[see 1, p. 2] or [cf. 1] or [1, p. 3] and [1]."),
    ],
)
def test_words_before_a_citation_print_without_natbib_too(export, tmp_path, package, printed):
    export(r"\citep[see][p. 2]{a} or \citep[cf.][]{a} or \citep[p. 3]{a} and \citep{a}.")
    body = r"\input{related}\bibliographystyle{plain}\bibliography{related}"
    document = rf"\documentclass{{article}}{package}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "main.tex").write_text(document)
    for program in ("pdflatex", "bibtex", "pdflatex", "pdflatex"):
        run(tmp_path, program, *["-interaction=nonstopmode"] * (program != "bibtex"), "main")
    assert printed in " ".join(run(tmp_path, "pdftotext", "main.pdf", "-").stdout.split())


def test_a_paper_in_a_comment_is_not_cited_beside_the_draft_either(library, export):
    note = "So [[b]]. <!-- Perhaps\n\n[[a]] -->"
    assert (export(note)[1], Surveyor().survey(library._session, note).cited) == (["b"], {2})
