"""Tags that another program wrote as keywords stay out of an export without marks."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from reader import Library
from tests.releases.test_release_2 import RELEASE

TITLE = "Tidal Sorting of Slow Gradients in Sparse Harbours"
LABEL = "scoop-them"


def bib(key, more=""):
    return f"@article{{{key},\n title = {{{TITLE}}},\n keywords = {{{LABEL}}},\n {more}\n}}\n"


RIS = f"TY  - JOUR\nTI  - {TITLE}\nKW  - {LABEL}\nER  - \n"
PERSONAL = {
    "zotero.bib": bib("tarsk_tidal_2025"),
    "undated.bib": bib("noauthor_tidal_nodate-1"),
    "better.bib": bib("tarskTidalSortingSlow2025a"),
    "pinned.bib": bib("mine") + "@book{vell_moss_2020,\n title = {Moss}\n}\n",
    "jabref.bib": bib("Tarsk2025", "file = {:tides.pdf:PDF}"),
    "ranked.bib": bib("Tarsk2025", "creationdate = {2025-01-01T10:00:00}"),
    "bibdesk.bib": bib("Tarsk2025", "bdsk-url-1 = {https://tides.example}"),
    "mendeley.bib": bib("Tarsk2025", "mendeley-groups = {Thesis}"),
    "zotero.ris": RIS,
    "endnote.enw": f"%0 Journal Article\n%T {TITLE}\n%K {LABEL}\n",
    "csl.json": json.dumps([{"type": "article", "title": TITLE, "keyword": LABEL}]),
    "list.md": f"# Papers\n\n## {LABEL}\n\n- [{TITLE}](https://arxiv.org/abs/2601.00001)\n"
    "- [Moss on Quiet Stones, Revisited](https://arxiv.org/abs/2601.00002)\n",
}
PUBLIC = {
    "by-hand.bib": bib("Tarsk:tides", "urldate = {2025-01-01}"),
    "scholar.bib": bib("tarsk2025tidal"),
    "pubmed.nbib": f"PMID- 1\nTI  - {TITLE}\nOT  - {LABEL}\n",
    "papers.jsonl": json.dumps({"title": TITLE, "keywords": [LABEL]}),
}


@pytest.fixture
def bring(library, tmp_path):
    def import_file(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        library.import_file(tmp_path / name)

    return import_file


def shares_label(library, folder, name="out.bib", **options):
    library.export(folder / name, force=True, **options)
    return LABEL in (folder / name).read_text("utf-8")


@pytest.mark.parametrize("name", PERSONAL | PUBLIC)
def test_only_keywords_that_may_be_tags_are_left_out(library, bring, tmp_path, name):
    bring(name, (PERSONAL | PUBLIC)[name])
    assert library.paper(*library.search("tidal")).keywords == [LABEL]
    assert shares_label(library, tmp_path) == (name in PUBLIC)
    assert shares_label(library, tmp_path, "out.json") == (name in PUBLIC)
    assert shares_label(library, tmp_path, "out.csv", marks=False) == (name in PUBLIC)
    assert shares_label(library, tmp_path, marks=True)


@pytest.mark.parametrize("name", ["own.ris", "own.json", "own.bib"])
def test_importing_an_own_export_leaves_public_keywords_public(library, bring, tmp_path, name):
    bring("papers.jsonl", PUBLIC["papers.jsonl"])
    library.export(tmp_path / name)
    library.import_file(tmp_path / name)
    assert shares_label(library, tmp_path)


@pytest.mark.parametrize("way", ["filled", "merged", "through a merged duplicate"])
def test_they_stay_personal_on_a_paper_that_had_none(library, bring, tmp_path, way):
    bring("first.jsonl", json.dumps({"title": TITLE if way == "filled" else "Another Wording"}))
    if way == "through a merged duplicate":
        bring("second.jsonl", json.dumps({"title": TITLE}))
        library._session.merge(1, 2)
    bring("zotero.ris", RIS)
    if way == "merged":
        library._session.merge(1, 2)
    assert library.paper(1).keywords == [LABEL]
    assert not shares_label(library, tmp_path)


@pytest.mark.parametrize("way", ["jsonl", "sync"])
def test_they_stay_personal_in_another_library(library, bring, tmp_path, way):
    bring("zotero.ris", RIS)
    (shared := tmp_path / "shared").mkdir()
    with Library.open(tmp_path / "other") as other:
        if way == "sync":
            library.sync(shared)
            other.sync(shared)
        else:
            library.export(tmp_path / "all.jsonl")
            other.import_file(tmp_path / "all.jsonl")
        assert (shares_label(other, tmp_path, marks=True), shares_label(other, tmp_path)) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "key", "neighbours_key", "is_public"),
    [
        ("a.jsonl", "tarsk_tidal_2025", "moss", False),
        ("My Library.ris", "tides", "moss", False),
        ("a.bib", "tides", "vell_moss_2020", False),
        ("a.bib", "tides", "moss", True),
        ("a.jsonl", "tides", "vell_moss_2020", True),
    ],
)
def test_those_that_release_2_imported_are_found_and_synced(
    tmp_path, source, key, neighbours_key, is_public
):
    folder, shared = (shutil.copytree(RELEASE / n, tmp_path / n) for n in ("library", "shared"))
    with closing(sqlite3.connect(folder / "library.db")) as db, db:
        db.executemany(
            "UPDATE papers SET keywords = ?, citation_key = ? WHERE id = ?",
            [(json.dumps([LABEL]), key, 3), ("[]", neighbours_key, 2)],
        )
        db.execute("UPDATE state SET revision = revision + 1")
        db.execute("UPDATE revisions SET revision = (SELECT revision FROM state)")
        db.execute(
            "UPDATE operations SET label = ?, listed = '[[2, 3]]', role = 'do' WHERE id = 1",
            [json.dumps(["Import {name}", {"name": source}])],
        )
    with Library.open(folder) as library, Library.open(tmp_path / "new") as new:
        for each in (library, new):
            each.sync(shared)
            assert shares_label(each, tmp_path, marks=True)
            assert shares_label(each, tmp_path) == is_public
