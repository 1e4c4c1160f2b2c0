"""What Semantic Scholar says that a paper cites, or is cited by."""

import json

import pytest

from reader.records.paper import Record
from reader.session import Session
from reader.system import DownloadError, limits
from tests import samples, server
from tests.sources.services import as_json

PAPER = f"{server.S2_FOLDER}/graph/v1/paper"
OWN = Record(title="Tidal Sorting of Slow Gradients", authors=["Ilo Tarsk"], arxiv_id="2501.01234")
HELD = Record(title="Sounding Shallow Estuaries with Patient Critics", authors=["Ada Quill"])


def item(title, author="Cy Reed", **more):
    return {"paperId": title[:9], "title": title, "authors": [{"name": author}], **more}


def page(side, *items, **more):
    return as_json({"offset": 0, "data": [{side: each} for each in items], **more})


@pytest.fixture
def session(store):
    samples.add(store, OWN, HELD)
    with Session.open(store.paths.folder) as session:
        yield session


def test_all_pages_are_read_and_nothing_is_added(session, site):
    site.routes[f"{PAPER}/ARXIV:2501.01234/citations"] = [
        page("citingPaper", item("A ledger for every berth"), {"title": None}, None, next=1000),
        page("citingPaper", item(HELD.title, "Ada Quill"), item(OWN.title, "Ilo Tarsk")),
    ]
    before = session.state()
    works, notice = session.linked_online(1, "citations")
    assert {(it.title, it.paper_id) for it in works} == {
        ("A ledger for every berth", None),
        (HELD.title, 2),
    }
    assert ([each.query["offset"] for each in site.requests], notice) == (["0", "1000"], "")
    assert session.state() == before
    (outside,) = (each for each in works if each.paper_id is None)
    assert session.add_work(outside).ids == [3]
    assert {each.paper_id for each in session.as_they_are_now(works)} == {2, 3}


def test_a_paper_without_an_id_is_found_by_its_title_and_authors(session, site):
    site.routes[f"{PAPER}/search/match"] = [
        as_json({"data": [item(HELD.title, "Someone Else")]}),
        as_json({"data": [item(HELD.title, "Ada Quill", paperId="abc")]}),
    ]
    site.routes[f"{PAPER}/abc/references"] = page("citedPaper", item("A ledger for every berth"))
    with pytest.raises(DownloadError, match="does not know"):
        session.linked_online(2, "references")
    assert len(session.linked_online(2, "references").works) == 1


def test_a_doi_that_a_whole_volume_shares_is_not_asked_for(session, store, site):
    titles = ("Counting Buoys in Thick Fog", "Keeping Harbour Lanterns Lit")
    samples.add(
        store, *(Record(title=t, authors=[t[:8] + " Wick"], doi="10.5555/v7") for t in titles)
    )
    with pytest.raises(DownloadError):
        session.linked_online(3, "references")
    assert [each.path.partition("?")[0] for each in site.requests] == [f"{PAPER}/search/match"]


@pytest.mark.parametrize(
    ("replies", "count", "said"),
    [
        ([as_json({"data": None})], 0, "publisher"),
        ([page("citedPaper", item("A ledger"), next=1000), server.reply(b"", 500)], 1, "more"),
    ],
)
def test_a_list_that_is_withheld_or_cut_short_says_so(session, site, replies, count, said):
    site.routes[f"{PAPER}/ARXIV:2501.01234/references"] = replies
    works, notice = session.linked_online(1, "references")
    assert len(works) == count
    assert said in notice


def test_an_endless_list_ends_at_the_limit(session, site):
    def endless(exchange):
        offset = int(exchange.query["offset"])
        page("citingPaper", item(f"Berth number {offset}"), next=offset + 1000)(exchange)

    site.routes[f"{PAPER}/ARXIV:2501.01234/citations"] = endless
    works, notice = session.linked_online(1, "citations")
    assert len(works) == limits.LINKED_PAPERS // 1000
    assert "Only the first" in notice


@pytest.mark.slow
@pytest.mark.parametrize(("starred", "first"), [("coral", "Coral"), ("glacier", "Glacier")])
def test_candidates_come_in_the_order_of_for_you(session, store, site, starred, first):
    about = {
        "coral": "coral reef bleaching and polyp symbionts in warm lagoons",
        "glacier": "glacier moraine crevasses and ice sheets in polar fjords",
    }
    for subject, words in about.items():
        samples.add(
            store,
            *(Record(title=f"{subject} survey {n}", abstract=f"{words} {n}") for n in range(12)),
        )
    session.set_starred(session.search(starred)[:2], True)
    candidates = [item(f"{name.title()} news", abstract=words) for name, words in about.items()]
    site.routes[f"{PAPER}/ARXIV:2501.01234/citations"] = page("citingPaper", *candidates)
    assert session.linked_online(1, "citations").works[0].title == f"{first} news"


def test_the_services_recorded_replies_are_read(session, site, real_data):
    folder = real_data / "services/semantic-scholar"
    replies = [(folder / f"citations-{end}.json").read_bytes() for end in ("first", "last")]
    site.routes[f"{PAPER}/ARXIV:2501.01234/citations"] = list(replies)
    listed = sum(len(json.loads(each)["data"]) for each in replies)
    assert 0.95 * listed <= len(session.linked_online(1, "citations").works) <= listed
