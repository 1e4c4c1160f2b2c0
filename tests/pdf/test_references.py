"""A paper's figures and references, and who cites whom."""

import json
import sqlite3
from dataclasses import replace

import pytest
from PIL import Image

from reader import Library, ReaderError
from reader.cli import main
from reader.pdf import work
from reader.pdf.facts import Source
from reader.records.export_options import ExportOptions
from reader.records.paper import Highlight, Record, Rect
from reader.records.references import Work
from reader.references import most_cited
from reader.session import READING_REFERENCES, Session
from reader.session.views import CITED, Request
from tests import citing_papers, pdfs, samples
from tests.citing_papers import DREDGING, ESTUARIES, FIGURE, LANTERNS, SENTENCES

pytestmark = pytest.mark.slow
TIDES, DREDGED, SOUNDED, LIT = 1, 2, 3, 4


@pytest.fixture
def session(store, tmp_path):
    """Two papers with PDFs, which both cite the third. The second also cites the fourth."""
    samples.add(store, pdfs.record(year=2020), replace(DREDGING, year=2024), ESTUARIES, LANTERNS)
    with Session.open(store.paths.folder) as session:
        session.attach(TIDES, citing_papers.write(tmp_path / "a.pdf"))
        cited = ("buoys", "lanterns", "ledger", "estuaries")
        session.attach(DREDGED, citing_papers.write(tmp_path / "b.pdf", DREDGING, cited))
        session.update_structures()
        yield session


def key(session, paper_id):
    return session.paper(paper_id).citation_key


def ranking(session, among=None):
    return [(it.paper_id or it.title, it.cited_by) for it in session.most_cited.among(among)]


def run(session, capsys, *arguments, status=0):
    assert main(["--library", str(session.paths.folder), *map(str, arguments)]) == status
    return capsys.readouterr()


def test_the_command_lists_references_with_the_papers_that_they_are(session, capsys):
    first, second = map(
        json.loads, run(session, capsys, "references", 1, "--json").out.splitlines()
    )
    assert first == {
        "text": f"[1] {citing_papers.ENTRIES['estuaries']}",
        "page": 3,
        "id": SOUNDED,
        "title": ESTUARIES.title,
        "year": 2019,
        "doi": "",
        "arxiv_id": "",
    }
    assert (second["id"], second["title"]) == (None, "A ledger for every berth")
    assert "has no stored PDF" in run(session, capsys, "references", SOUNDED, status=1).err
    assert "no paper with the id 99" in run(session, capsys, "figures", 99, status=1).err


def test_figures_are_written_sharp_and_replace_no_file_of_the_users(session, capsys, tmp_path):
    folder = tmp_path / "slides"
    row = json.loads(run(session, capsys, "figures", 1, "--json", "--to", folder).out)
    assert (row["label"], row["caption"], row["page"]) == (
        "Figure 1",
        "The depth over one whole tide.",
        2,
    )
    assert row["rect"] == pytest.approx(citing_papers.FIGURE[1:], abs=8)
    (written,) = folder.iterdir()
    with Image.open(written) as picture:
        assert picture.width >= 1200
        assert picture.getpixel((picture.width // 2, picture.height // 2)) == (255, 0, 0)
    run(session, capsys, "figures", 1, "--to", folder)
    written.write_bytes(b"retouched")
    assert "--force" in run(session, capsys, "figures", 1, "--to", folder, status=1).err
    assert written.read_bytes() == b"retouched"
    assert (
        "library" in run(session, capsys, "figures", 1, "--to", session.paths.files, status=1).err
    )


def test_queries_follow_citations_both_ways(session):
    assert session.search(f"cites:{key(session, SOUNDED)}") == [TIDES, DREDGED]
    assert session.search(f"cites:{key(session, LIT)}") == [DREDGED]
    assert session.search(f"cited-by:{key(session, DREDGED)}") == [SOUNDED, LIT]
    both = f"cited-by:{key(session, DREDGED)} -cited-by:{key(session, TIDES)} lanterns"
    assert session.search(both) == [LIT]
    assert session.search(f"cited-by:{key(session, SOUNDED)}") == []


@pytest.mark.parametrize("query", ["cites:nobody2020", "-cited-by:nobody2020"])
def test_a_mistyped_key_is_an_error_and_not_an_empty_or_a_whole_library(session, query):
    with pytest.raises(ReaderError, match="nobody2020"):
        session.search(query)


def test_a_query_reads_the_files_that_wait(session):
    session.paths.structures.unlink()
    assert session.search(f"cites:{key(session, LIT)}") == [DREDGED]


def test_a_terminal_shows_that_they_are_being_read(session, capsys, monkeypatch):
    session.paths.structures.unlink()
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert (
        "Reading references 50%" in run(session, capsys, "search", f"cites:{key(session, LIT)}").err
    )


def test_references_follow_the_library_as_it_changes(session):
    def ledger():
        return session.references(TIDES)[1].id

    assert ledger() is None
    (added,) = session.add_work(Work(None, "", session.references(TIDES)[1].text)).ids
    paper = session.paper(added)
    assert (paper.title, paper.authors, paper.year) == (
        "A ledger for every berth",
        ["Cy Reed"],
        2021,
    )
    assert (ledger(), paper.mine) == (added, True)
    assert session.search(f"cites:{paper.citation_key}") == [TIDES, DREDGED]
    session.set_trashed([added], True)
    assert ledger() is None
    assert session.add_work(Work(None, "", session.references(TIDES)[1].text)).ids == [added]
    assert ledger() == added


def test_a_dismissed_work_is_not_mine_and_one_undo_takes_it_out(session):
    (added,) = session.dismiss_work(Work(None, "", session.references(TIDES)[1].text)).ids
    assert (session.references(TIDES)[1].id, session.search("is:dismissed")) == (added, [added])
    assert not session.paper(added).mine
    session.undo()
    assert len(session.search("")) == 4


@pytest.mark.parametrize("act", [Session.add_work, Session.dismiss_work])
def test_an_entry_without_a_title_adds_nothing(session, act):
    with pytest.raises(ReaderError, match="No title"):
        act(session, Work(None, "", "[7] Ibid."))
    assert len(session.search("")) == 4


def test_a_merged_duplicate_is_cited_as_its_survivor(session, store):
    samples.add(store, Record(title="Estuaries, Sounded at Last", authors=["Ada Quill"]))
    session.merge(5, SOUNDED)
    (survivor,) = session.search("author:quill")
    assert session.references(TIDES)[0].id == survivor
    assert session.graph.citing(survivor) == {TIDES, DREDGED}


def test_citing_sentences_come_newest_first_and_highlighted_before_all(session):
    def citing():
        return session.citing_sentences(Work(SOUNDED, ""))

    assert [(it.paper.id, it.page, it.text) for it in citing()] == [
        (DREDGED, 3, f"{SENTENCES['estuaries']} [4]."),
        (TIDES, 3, f"{SENTENCES['estuaries']} [1]."),
    ]
    assert [it.text[slice(*it.citations[0])] for it in citing()] == ["4", "1"]
    place = {"page": 3, "pdf": session.paper(TIDES).pdfs[0].sha256, "rects": (Rect(3, 1, 1, 9, 9),)}
    session.put_highlight(TIDES, Highlight("A pilot waits for the flood", **place))
    assert citing()[0].paper.id == DREDGED
    place["rects"] = (Rect(3, 1, 20, 9, 29),)
    session.put_highlight(TIDES, Highlight("used to sound the depth", comment="Why?", **place))
    assert (citing()[0].paper.id, citing()[0].highlight.comment) == (TIDES, "Why?")


def test_the_ranking_counts_papers_and_includes_what_the_library_lacks(session, tmp_path):
    ledger, buoys = "A ledger for every berth", "Counting buoys in thick fog"
    assert ranking(session) == [(SOUNDED, 2), (ledger, 2), (LIT, 1), (buoys, 1)]
    assert ranking(session, {TIDES}) == [(SOUNDED, 1), (ledger, 1)]
    session.attach(TIDES, citing_papers.write(tmp_path / "v2.pdf", cited=("ledger", "estuaries")))
    session.update_structures()
    assert ranking(session)[:2] == [(SOUNDED, 2), (ledger, 2)]
    assert len(session.citing_sentences(Work(SOUNDED, ""))) == 2
    session.set_trashed([DREDGED], True)
    assert ranking(session) == [(SOUNDED, 1), (ledger, 1)]


def test_attaching_another_papers_file_names_that_paper(session, tmp_path):
    lanterns = citing_papers.write(tmp_path / "c.pdf", LANTERNS)
    assert LANTERNS.title in session.attach(SOUNDED, lanterns)[1][0]
    assert DREDGING.title in session.attach(SOUNDED, tmp_path / "b.pdf")[1][0]
    assert session.attach(TIDES, tmp_path / "a.pdf")[1] == []


def test_a_citing_sentence_does_not_run_into_a_footnote(session, tmp_path):
    *_, last = pages = citing_papers.pages(LANTERNS)
    last.texts = [each for each in last.texts if each[1] <= 560]
    lines = ["The flats are known to shift in a storm [1], and so we", "1 Tide Lab, at the coast."]
    last.texts[:0] = pdfs.Page().column(lines).texts
    session.attach(LIT, pdfs.write(tmp_path / "c.pdf", pages))
    session.update_structures()
    said = [it.text for it in session.citing_sentences(Work(SOUNDED, "")) if it.paper.id == LIT]
    assert said == [f"{lines[0]}…"]


@pytest.mark.parametrize(
    ("ending", "opening"),
    [
        ("Printed by the Harbour Workshop on 6 Dec 2021", "…"),
        ("This work was done at the Tide Lab.", "…"),
        ("It was shown by Quill et al.", "It was shown by Quill et al. "),
        ("It is known to pilots", "It is known to pilots "),
    ],
)
def test_a_citing_sentence_comes_over_a_page_but_not_from_its_footer(
    session, tmp_path, ending, opening
):
    _, body, last = pages = citing_papers.pages(LANTERNS)
    body.text(pdfs.LEFT, 200, ending)
    last.texts = [each for each in last.texts if each[1] <= 560]
    rest = "that the flats shift in a storm [1]."
    last.texts[:0] = pdfs.Page().column([rest]).texts
    session.attach(LIT, pdfs.write(tmp_path / "c.pdf", pages))
    session.update_structures()
    said = [it.text for it in session.citing_sentences(Work(SOUNDED, "")) if it.paper.id == LIT]
    assert said == [opening + rest]


def test_a_paper_does_not_cite_itself(session, tmp_path):
    session.attach(LIT, citing_papers.write(tmp_path / "c.pdf", LANTERNS, ("lanterns", "buoys")))
    assert [each.id for each in session.references(LIT)] == [LIT, None]
    assert session.search(f"cites:{key(session, LIT)}") == [DREDGED]
    assert (LIT, 1) in ranking(session)


@pytest.mark.parametrize("damage", ["junk", "cut", "older"])
def test_a_damaged_or_older_cache_is_made_again(session, damage):
    cache = session.paths.structures
    if damage == "older":
        db = sqlite3.connect(cache)
        db.execute("PRAGMA user_version = 0")
        db.close()
    else:
        cache.write_bytes(b"junk" * 900 if damage == "junk" else cache.read_bytes()[:5000])
    assert READING_REFERENCES in dict(session.chores())
    assert session.search(f"cites:{key(session, SOUNDED)}") == [TIDES, DREDGED]
    assert READING_REFERENCES not in dict(session.chores())


def test_a_protected_file_leaves_no_text_and_is_not_tried_again(session, tmp_path):
    locked = citing_papers.write(tmp_path / "c.pdf", LANTERNS, ("buoys", "ledger"), "tide")
    session.detach_all([TIDES, DREDGED])
    session.attach(LIT, locked, "tide")
    session.update_structures()
    assert READING_REFERENCES not in dict(session.chores())
    with Library.open(session.paths.folder) as library:
        with pytest.raises(ReaderError, match="password"):
            library.references(LIT)
        assert library.references(LIT, password="tide")[0].year == 2018
        assert [each.label for each in library.figures(LIT, password="tide")] == ["Figure 1"]
    assert b"buoys" not in session.paths.structures.read_bytes()


def test_a_purged_file_leaves_no_sentence_behind(session):
    assert b"buoys" in session.paths.structures.read_bytes()
    session.detach_all([DREDGED])
    session.purge_pdfs()
    assert b"buoys" not in session.paths.structures.read_bytes()


def test_a_damaged_file_is_named_and_does_not_stop_the_others(session):
    session.paths.structures.unlink()
    stored = session.paths.pdf(session.paper(DREDGED).pdfs[0].sha256)
    intact = stored.read_bytes()
    stored.write_bytes(b"%PDF-1.4 and no more")
    assert session.search(f"cites:{key(session, SOUNDED)}") == [TIDES]
    with pytest.raises(ReaderError, match=r"b\.pdf is damaged"):
        session.references(DREDGED)
    assert READING_REFERENCES not in dict(session.chores())
    stored.write_bytes(intact)
    assert session.search(f"cites:{key(session, SOUNDED)}") == [TIDES, DREDGED]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("-buoys", [SOUNDED, "ledger", LIT]),
        ("buoy OR ledger", ["ledger", "buoys"]),
        ("title:wick", []),
        ("author:wick", ["buoys"]),
        ("year:2021", ["ledger"]),
        ('"every berth" -is:starred', ["ledger"]),
        ("tag:tides", []),
    ],
)
def test_the_view_searches_the_works_that_the_library_lacks_too(session, text, found):
    works = session.finder.find(Request(CITED, text)).works
    assert [each.paper_id or each.title.split()[1] for each in works] == found


def test_a_search_finds_a_work_below_those_that_are_listed(session, monkeypatch):
    monkeypatch.setattr(most_cited, "MOST_RANKED", 1)
    assert len(session.finder.find(Request(CITED)).works) == 2
    assert len(session.finder.find(Request(CITED, "buoys")).works) == 1


def test_an_export_draws_a_lost_picture_again(session, tmp_path):
    pdf = session.paper(TIDES).pdfs[0]
    drawn = session._pdf_process.call(work.picture, Source.of(session.paths, pdf), FIGURE)
    place = {"page": 2, "pdf": pdf.sha256, "rects": (FIGURE,), "kind": "area"}
    session.put_highlight(TIDES, Highlight("", picture=session.add_picture(drawn), **place))
    next(session.paths.files.glob("*.png")).unlink()
    session.export([TIDES], tmp_path / "vault", "obsidian", ExportOptions())
    assert [each.read_bytes() for each in (tmp_path / "vault").rglob("*.png")] == [drawn]
