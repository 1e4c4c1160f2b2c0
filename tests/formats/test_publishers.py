"""Markup, TeX and citation keys as publishers write them, from the import to each export."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from reader import Library
from reader.formats.export import export, export_bytes
from reader.formats.identifiers import _digest
from reader.formats.input_files import read_file
from reader.markup import plain_text
from tests.formats.samples import only, paper, parsed, records

MOSS = {
    "type": "article-journal",
    "title": "<i>Moss</i> &amp; Fen at Low CO<sub>2</sub>",
    "container-title": "Bog &amp; Mire",
    "abstract": "<jats:p>We grow <jats:italic>moss</jats:italic>.</jats:p>",
}
KEYS = ["林知远2024", "müller2020", "weiß2020", "weiss2020", "2020A&A...641A...6T", "o'vell_2020"]


def imported(library, tmp_path, text):
    (tmp_path / "papers.txt").write_text(text, "utf-8")
    return library.import_file(tmp_path / "papers.txt")


def exported(library, path):
    library.export(path)
    return "".join(
        each.read_text("utf-8") for each in (path.iterdir() if path.is_dir() else [path])
    )


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("a.md", "*Moss* & Fen at Low CO₂"),
        ("", "*Moss* & Fen at Low CO₂"),
        ("a.bib", r"\emph{Moss} \& Fen at Low {CO}\textsubscript{2}"),
        *((name, "Moss & Fen at Low CO₂") for name in ("a.ris", "a.json", "a.csv")),
    ],
)
def test_no_export_has_a_publishers_tags(library, tmp_path, name, title):
    imported(library, tmp_path, json.dumps([MOSS]))
    (tmp_path / "out").mkdir()
    text = exported(library, tmp_path / "out" / name)
    assert title in text
    assert "We grow *moss*." in text
    assert not re.search("[<>]|amp;", text)
    if name not in ("a.md", ""):
        assert library.import_file(tmp_path / "out" / name).unchanged == 1


def test_tags_are_not_words(library, tmp_path):
    imported(library, tmp_path, json.dumps([MOSS]))
    assert (library.search("jats"), library.search('"grow moss" CO2')) == ([], [1])
    plain = json.dumps([MOSS | {"title": "Moss & Fen at Low CO2"}])
    assert imported(library, tmp_path, plain).added == 0


def test_a_title_with_markup_in_release_1_is_recognised(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "releases/1/every-field", tmp_path / "old")
    with closing(sqlite3.connect(folder / "library.db")) as db, db:
        db.execute("UPDATE papers SET title = ? WHERE id = 1", [MOSS["title"]])
        key = "title:" + _digest("imossiampfenatlowcosub2sub")
        db.execute("INSERT INTO identifiers VALUES (1, ?)", [key])
    with Library.open(folder) as library:
        again = json.dumps([{"title": MOSS["title"], "authors": ["Ilo Tarsk"]}])
        assert imported(library, tmp_path, again).added == 0


@pytest.mark.parametrize(("volume", "count"), [(244, 201), (291, 182), (336, 197)])
def test_a_rendered_volume_of_pmlr(real_data, volume, count):
    read = read_file(real_data / f"services/pmlr/v{volume}-rendered-bibliography.bib.gz")
    assert (len(read.records), read.problems) == (count, [])
    for record in read.records:
        assert not re.search(r"</?[a-z]+\b[^<>$]*>|&#?\w+;", plain_text(record.title))
        assert not re.search(r"</?[a-z]+( \w+=[^<>]*)?/?>|&#?\w+;", plain_text(record.abstract))
        assert not re.search(r"[\\{}]", "".join(record.authors))


def test_a_brace_after_a_backslash_counts_as_it_does_for_bibtex():
    first, second, third = records(
        r"@misc{a, title={H\{o}gsk's Sets}, author={H\{o}gsk, Ilo}, abstract={H\{o}gsk: $\{x\}$}}"
        "\n"
        r"@misc{b, file={C:\papers\}, title={Moss}}"
        "\n"
        r"@misc{c, title={Fen}, abstract={Half of $\{x$}}"
    )
    assert (first.title, first.authors) == ("Høgsk's Sets", ["Ilo Høgsk"])
    assert plain_text(first.abstract) == "Høgsk: {x}"
    assert (second.title, third.abstract) == ("Moss", r"Half of $\{x$")
    assert len(parsed("@misc{a, title={A \\{o}\n@misc{b, title={B}}").problems) == 1


UNSAFE = [
    r"On \input{secret} Files",
    r"On $\input{secret}$",
    r"On $^^5cinput{secret}$",
    r"\csname input\endcsname{secret}",
    r"\begin{input}{secret}\end{input}",
    r"\InputIfFileExists{secret}{}{}",
]


@pytest.mark.parametrize("title", UNSAFE)
def test_a_command_that_does_more_than_print_is_exported_as_text(title):
    text = export_bytes([paper(title=title, container=title, authors=[])], "bibtex").decode()
    assert not re.search(r"\\(?!text[a-z]+\}|\$)|\^", text)
    assert (only(text).title, only(text).container) == (title, title)
    assert not re.search(r"(?<!\\)\$", export_bytes([paper(title=title)], "markdown").decode())


def test_printing_commands_and_journals_macros_stay():
    title = r"\textsc{Moss} in $\tilde{O}(\sqrt{n}\log\varepsilon)$"
    text = export_bytes([paper(title=title, kind="article", container=r"\apj")], "bibtex").decode()
    assert r"\textsc{Moss} in {$\tilde{O}(\sqrt{n}\log\varepsilon)$}" in text
    assert r"journal = {\apj}" in text


def with_keys(library, tmp_path, keys=KEYS):
    entries = (f"@misc{{{key}, title={{Moss {at}}}}}\n" for at, key in enumerate(keys))
    imported(library, tmp_path, "".join(entries))


@pytest.mark.parametrize("name", ["a.bib", "a.ris", "a.json", "a.csv", "a.jsonl"])
def test_citation_keys_are_kept(library, tmp_path, name):
    with_keys(library, tmp_path)
    library.export(tmp_path / name)
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / name)
        assert [each.citation_key for each in other.papers(range(1, len(KEYS) + 1))] == KEYS


@pytest.mark.parametrize("key", KEYS)
def test_a_csl_id_is_a_key(key):
    assert only(json.dumps([{"id": key, "type": "book", "title": "Moss"}])).citation_key == key


def test_keys_in_links_and_file_names(library, tmp_path):
    with_keys(library, tmp_path, [*KEYS, "林" * 150])
    library.set_note(2, "[[林知远2024]] and [[2020A&A...641A...6T]]")
    assert "[@林知远2024] and [@{2020A&A...641A...6T}]" in exported(library, tmp_path / "a.md")
    (vault := tmp_path / "vault").mkdir()
    assert "[[Moss 0 (林知远2024)|Moss 0]]" in exported(library, vault)
    assert library.export(vault) == []
    assert len(list(vault.iterdir())) == len(KEYS) + 1


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("bibtex") and shutil.which("pdflatex")), reason="needs TeX")
def test_latex_cites_those_keys_and_reads_no_file(tmp_path):
    papers = [paper(citation_key=key, title=title) for key, title in zip(KEYS, UNSAFE, strict=True)]
    (tmp_path / "a.bib").write_bytes(export_bytes(papers, "bibtex"))
    export(papers, tmp_path / "table.tex", "comparison")
    (tmp_path / "secret.tex").write_text("hidden")
    (tmp_path / "a.tex").write_text(
        r"\documentclass{article}\begin{document}\input{table}"
        r"\bibliographystyle{plain}\bibliography{a}\end{document}",
        "utf-8",
    )
    latex = ["pdflatex", "-draftmode", "-halt-on-error", "a"]
    for command in (latex, ["bibtex", "a"], latex, latex):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, input=b"")
    assert not re.search(rb"undefined|secret\.tex", (tmp_path / "a.log").read_bytes())


def test_chinese_names_are_found(library, tmp_path):
    imported(library, tmp_path, "@article{a, author={林, 知远 and 欧阳, 竹}, title={路由}}")
    for query in ("林知远", "author:林知远", "欧阳竹", 'author:"欧阳竹"', "author:欧阳"):
        assert library.search(query) == [1]
