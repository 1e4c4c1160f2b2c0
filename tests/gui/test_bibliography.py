"""Reviewing a checked bibliography in the window."""

from dataclasses import replace

import pytest

from reader.gui.bibliography.marked_words import marked_names, marked_words
from reader.records.paper import Record
from tests import samples
from tests.gui.driver import pick_file
from tests.server import serving, volume_path

EDITION = Record(authors=["Ilo Tarsk", "Wen Orm"], venue="ICML", year=2024, pages="11-19")
PAPERS = [
    replace(EDITION, title=title, url=f"https://papers.example/{title[:4]}")
    for title in ("Tidal Pools Sort Their Pebbles", "Dunes Forget the Wind", "Moss Keeps Count")
]
ENTRY = "@%s{%s, title={%s}, author={Tarsk, Ilo and Orm, Wen}, %s}\n"
BIB = "".join(
    ENTRY % each
    for each in (
        ("inproceedings", "moss", PAPERS[2].title, "booktitle={ICML}, year={2024}"),
        ("book", "ferns", "A <b>Guide</b> to Ferns & Fog", "year={1999}"),
        ("article", "dunes", PAPERS[1].title, "journal={arXiv preprint}, year={2023}"),
        ("inproceedings", "tides", PAPERS[0].title, "booktitle={ICML}, year={2021}, pages={4--8}"),
    )
)


def marks(marked):
    return [marked.text[start:end] for start, end in marked.marks]


def idle(app):
    dialog = app.dialog()
    app.wait(lambda: dialog.checker.task is None)
    return dialog


def check(app, path):
    pick_file(path)
    app.do("check_bibliography")
    return idle(app)


def save(app, path):
    pick_file(path)
    app.press("Ctrl+S")


def accepted(dialog):
    return [(dialog.review.report.rows[row].key, field) for row, field in dialog.review.accepted]


@pytest.fixture
def bib(store, tmp_path):
    samples.add(store, *PAPERS)
    (path := tmp_path / "refs.bib").write_bytes(BIB.encode())
    return path


def test_the_differing_words_and_names_are_marked():
    said, recorded = marked_words("Tidal ponds sort pebbles", "Tidal Pools Sort Their Pebbles")
    assert (marks(said), marks(recorded)) == (["ponds"], ["Pools", "Their"])
    crowd = [f"Ana Fen{number}" for number in range(400)]
    said, recorded = marked_names(["I. Tarsk", *crowd], ["Ilo Tarsk", *crowd, "Wen Orm"])
    assert (marks(said), marks(recorded)) == ([], ["Wen Orm"])
    assert len(recorded.text) < 100
    said, recorded = marked_names(crowd[:3], crowd[:3])  # as when commas part them in the file
    assert (marks(said), marks(recorded)) == ([",", ","], ["and", "and"])


@pytest.mark.slow
def test_only_what_is_accepted_is_saved(bib, launch, tmp_path):
    app = launch()
    dialog = check(app, bib)
    rows = dialog.review.report.rows
    assert [rows[number].key for number in dialog.review.order] == [
        "tides",
        "dunes",
        "ferns",
        "moss",
    ]
    year = dialog.pane.sides.rows["year"]
    assert (marks(year.said.shown), marks(year.recorded.shown)) == (["2021"], ["2024"])
    assert not dialog.confirm.isEnabled()
    app.press("A", "Ctrl+Z", "1", "2", "2", "J", "L", "Shift+A")
    assert accepted(dialog) == [("tides", "year")]
    save(app, bib)
    assert "only ever read" in idle(app).remark.text()
    save(app, out := tmp_path / "out.bib")
    app.notice("1 entry mended")
    assert (out.read_text(), bib.read_text()) == (BIB.replace("2021", "2024"), BIB)


@pytest.mark.slow
def test_unknown_entries_are_settled_only_on_a_click(bib, launch, monkeypatch):
    kelp = "Kelp Forests Vote on Their Depth"
    lost = ENTRY % ("inproceedings", "lost", "Reefs Hum", "booktitle={COLT}, year={2024}")
    new = ENTRY % ("inproceedings", "kelp", kelp, "booktitle={ICML}, year={2025}")
    bib.write_text(BIB + lost + new)
    volume = ENTRY % ("InProceedings", "pmlr-v267-tarsk25a", kelp, "year={2025}, abstract={Kelp.}")
    with serving({volume_path(267): volume.encode()}) as server:
        server.use(monkeypatch)
        app = launch()
        dialog = check(app, bib)
        app.press("A", "J")
        assert (dialog.pane.title.text(), server.paths) == ("Reefs Hum", [])
        assert "COLT 2024, ICML 2025 would settle 2" in dialog.pane.settling.downloads_text.text()
        app.click(dialog.pane.settling.get_all)
        assert (idle(app).review.counts["unknown"], len(accepted(dialog))) == (2, 2)
        assert "COLT 2024" in dialog.remark.text()
        assert not any("ferns" in each.path.lower() for each in server.requests)
        app.click(dialog.pane.settling.ask)
        idle(app)
        assert any("ferns" in each.path.lower() for each in server.requests)


@pytest.mark.slow
def test_choices_outlast_escape_an_edit_of_the_file_and_a_restart(bib, launch, tmp_path):
    app = launch()
    dialog = check(app, bib)
    app.press("Shift+A", "O")
    app.activate()
    assert app.listing.paper.title == PAPERS[0].title
    app.take_offer("Back to the check")
    app.dialog()
    app.press("Escape")
    app.activate()
    app.do("back_to_bibliography")
    assert (app.dialog(), len(accepted(dialog))) == (dialog, 3)
    bib.write_text("% new\n" + BIB.replace("4--8", "5--9"))
    save(app, out := tmp_path / "out.bib")
    assert ("has changed" in idle(app).remark.text(), out.exists()) == (True, False)
    kept = [("dunes", "venue"), ("tides", "year")]
    assert accepted(dialog) == kept
    app.quit()
    assert accepted(check(launch(), bib)) == kept


def test_a_wrong_file_gets_a_notice_that_offers_another(bib, launch, tmp_path):
    app = launch()
    (empty := tmp_path / "empty.bib").touch()
    pick_file(empty)
    app.do("check_bibliography")
    app.notice("empty.bib is empty")
    app.activate()
    pick_file(bib)
    app.take_offer("Choose another file…")
    assert (len(idle(app).review.order), app.notices.isVisible()) == (4, False)


def test_accepting_all_spares_an_entry_that_was_partly_accepted(bib, launch):
    app = launch()
    dialog = check(app, bib)
    assert len(dialog.review.repairs_of(dialog.review.order[0])) == 2
    app.press("1", "Shift+A")
    assert [each for each in accepted(dialog) if each[0] == "tides"] == [("tides", "year")]
