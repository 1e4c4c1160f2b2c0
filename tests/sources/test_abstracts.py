import pytest

from reader import ReaderError
from reader.records.paper import Record
from tests import samples
from tests.archive import Entry
from tests.server import ARXIV_PATH, reply
from tests.sources.samples import archive, feed, numbered_ids


def listed(arxiv_id, **fields):
    return Record(title=f"Listed as {arxiv_id}", arxiv_id=arxiv_id, **fields)


def test_only_papers_that_lack_an_abstract_are_asked_for(site, store, library):
    ids = numbered_ids(6)
    samples.add(
        store,
        listed(ids[0], venue="ICML", year=2025),
        listed(ids[1], abstract="Abstract unavailable"),
        listed(ids[2], abstract="We damp…"),
        listed(ids[3], abstract="A summary.", provisional_abstract=True),
        listed("math.GT/0309136"),
        listed(ids[4], abstract="We have one."),
        listed(ids[5], trashed=True),
        Record(title="No id"),
    )
    site.routes[ARXIV_PATH] = archive([*ids, "math/0309136"])
    report = library.fetch_abstracts()
    assert (report.added, report.updated, report.notices) == (0, 5, [])
    assert [each.query["id_list"].split(",") for each in site.requests] == [
        [*ids[:4], "math/0309136"]
    ]
    assert {paper.abstract for paper in library.papers(range(1, 6))} == {"We damp noise."}
    assert library.paper(1).published == "ICML 2025"
    assert "No paper" in library.fetch_abstracts().notices[0]
    assert (len(site.requests), library.undo().label) == (1, "Fetch missing abstracts")
    assert library.paper(1).abstract == ""


def test_another_doi_on_arxiv_makes_no_second_paper(site, store, library):
    samples.add(store, listed("2401.00001", doi="10.1000/ours"), listed("2401.00002"))
    theirs = b"<doi>10.1000/theirs</doi></entry>"
    site.routes[ARXIV_PATH] = feed(["2401.00001"]).replace(b"</entry>", theirs)
    assert library.fetch_abstracts([1]).updated == 1
    assert (library.search(), site.requests[0].query["id_list"]) == ([1, 2], "2401.00001")


@pytest.mark.slow
def test_batches_that_arrived_are_kept(site, store, library):
    ids = numbered_ids(230)
    samples.add(store, *map(listed, ids))
    site.routes[ARXIV_PATH] = [archive(ids), reply(status=403)]
    report = library.fetch_abstracts()
    assert report.updated == 100
    assert "Only 100 of 230" in report.notices[0]
    with pytest.raises(ReaderError, match="403"):
        library.fetch_abstracts()
    site.routes[ARXIV_PATH] = archive(ids)
    assert library.fetch_abstracts().updated == 130


@pytest.mark.parametrize("meant", [0, 1])
def test_of_two_entries_with_one_link_only_the_right_one_is_completed(site, store, library, meant):
    titles = ["Patient Critics for Slow Bandits", "Graph Rewiring by Quiet Curvature Flows"]
    samples.add(store, *(Record(title=t, arxiv_id="2401.00001", second_hand=True) for t in titles))
    entry = Entry("2401.00001", 1_704_100_000, f"{titles[meant]}, Revised").as_xml()
    site.routes[ARXIV_PATH] = f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode()
    library.fetch_abstracts()
    other = library.paper(2 - meant)
    assert library.paper(1 + meant).abstract == "We damp noise."
    assert (other.title, other.abstract) == (titles[1 - meant], "")


@pytest.mark.parametrize("is_published", [True, False])
def test_a_wrong_link_from_a_list_fetches_no_other_paper(site, store, library, is_published):
    title = "Patient Critics for Slow Bandits"
    published = [Record(title=title, venue="ICML")] if is_published else []
    samples.add(store, *published, Record(title=title, arxiv_id="2401.00001", second_hand=True))
    before = library.paper(1)
    entry = Entry("2401.00001", 1_704_100_000, "Graph Rewiring by Quiet Curvature Flows").as_xml()
    site.routes[ARXIV_PATH] = f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'.encode()
    report = library.fetch_abstracts()
    assert (report.added, report.updated) == (0, 0)
    assert "is that of “Graph Rewiring" in report.notices[0]
    assert library.download("arxiv", "2401.00001").added == 1
    assert library.paper(1) == before
