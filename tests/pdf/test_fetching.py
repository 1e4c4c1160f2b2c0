"""Downloads, from a server on loopback."""

import gzip
from itertools import pairwise

import pytest

from reader.records.paper import Record
from reader.sources import arxiv_rate, web
from reader.sources import pdfs as downloads
from tests import pdfs, server

GOOD = pdfs.data()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(web, "sleep", lambda seconds: None)
    for module in (downloads, arxiv_rate):
        monkeypatch.setattr(module, "INTERVAL_SECONDS", 0)
    with server.serving({"/good.pdf": GOOD}) as running:
        running.use(monkeypatch)
        yield running


def at(site, *names):
    return [
        Record(title=f"Paper {n}", pdf_url=f"{site.url}/{name}") for n, name in enumerate(names)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (b"<!DOCTYPE html><form>Log in</form>", "a web page in place of the PDF"),
        (b"", "something else"),
        (server.cut_off(GOOD), "cut off"),
        (server.without_length(GOOD[:-200]), "cut off"),
        (GOOD[:-200], "cut off"),
        (server.reply(status=403), "refused access"),
        (server.reply(status=404), "not found"),
        (server.reply(headers={"Content-Length": 600_000_000}), "larger than 500 MB"),
    ],
    ids=range(8),
)
def test_a_failure_stores_nothing_and_stops_no_other(library, add, site, tmp_path, route, cause):
    site.routes["/bad"] = route
    add(*at(site, "bad", "good.pdf"))
    report = library.fetch_pdfs([1, 2])
    assert (report.updated, library.search("has:pdf")) == (1, [2])
    assert "Paper 0" in report.problems[0]
    assert cause in report.problems[0]
    assert len(list(tmp_path.glob("library/files/*"))) == 1


@pytest.mark.slow
def test_the_starred_are_fetched_once_in_one_step(library, add, site):
    site.routes["/packed"] = server.reply(gzip.compress(GOOD), headers={"Content-Encoding": "gzip"})
    add(*at(site, "good.pdf", "packed", "unwanted"), Record(title="No Address"))
    library.set_starred([1, 2, 4], True)
    steps = []
    report = library.fetch_pdfs(progress=lambda done, total: steps.append(done / total))
    assert (report.updated, len(report.problems), steps) == (2, 1, sorted(steps))
    assert [library.paper(i).pdfs[0].name for i in (1, 2)] == ["good.pdf", "packed.pdf"]
    assert library.fetch_pdfs([1, 2]).unchanged == len(site.requests) == 2
    assert sorted(library.undo().ids) == [1, 2]
    assert (library.search("has:pdf"), library.search("is:starred")) == ([], [1, 2, 4])


@pytest.mark.slow
def test_a_host_is_asked_at_its_rate(library, add, site, monkeypatch):
    monkeypatch.setattr(downloads, "INTERVAL_SECONDS", 0.3)
    add(*at(site, "a", "b", "good.pdf"))
    library.fetch_pdfs([1, 2, 3])
    assert min(b.time - a.time for a, b in pairwise(site.requests)) >= 0.3


@pytest.mark.slow
def test_arxiv_is_asked_in_turn_and_not_again_once_it_refuses(library, add, site, private_home):
    site.routes |= {"/pdf/2501.00001": GOOD, "/pdf/2501.00002": server.reply(status=403)}
    add(*(Record(title=f"Paper {n}", arxiv_id=f"2501.0000{n}") for n in (1, 2, 3)))
    report = library.fetch_pdfs([1, 2, 3])
    assert (report.updated, len(report.problems), len(site.requests)) == (1, 2, 2)
    assert (private_home / "arxiv-last-request").exists()


@pytest.mark.slow
def test_undo_goes_on_meaning_what_the_user_did_meanwhile(library, add, site):
    add(*at(site, "good.pdf", "good.pdf"))
    library.fetch_pdfs(
        [1, 2], progress=lambda done, _: done >= 100 and library.set_starred([1], True)
    )
    assert (library.undo().label, library.search("has:pdf")) == ("Star", [1, 2])


@pytest.mark.slow
def test_a_damaged_file_is_fetched_again(library, add, site, tmp_path):
    add(*at(site, "good.pdf"))
    library.fetch_pdfs([1])
    (stored,) = (tmp_path / "library/files").iterdir()
    stored.write_bytes(b"rot")
    assert (library.fetch_pdfs([1]).updated, stored.read_bytes()) == (1, GOOD)
