"""A check and the network: `--online`, and the downloads that settle unknown entries."""

import pytest

from reader.sources import service
from tests.server import ARXIV_PATH, acl_path, reply
from tests.sources import services, test_acl
from tests.sources.services import CONFERENCE_PAPER, JOURNAL_PAPER, serve_papers
from tests.writing.bibliographies import INVENTED, PAPER, PREPRINT, check, entry, hold

IN_JOURNAL = {"kind": "article", "title": JOURNAL_PAPER.title, "author": "Tarsk, I. and Vell, O."}
IN_JOURNAL |= {"booktitle": "", "journal": "Moss Lett.", "doi": JOURNAL_PAPER.doi}
LANTERNS = PREPRINT | {"title": CONFERENCE_PAPER.title, "author": "Ari Fen and Mei Lund"}
LANTERNS |= {"journal": "arXiv preprint arXiv:2211.04321", "year": 2022}
WIND = PREPRINT | {"title": services.PREPRINT.title, "author": "Noor Quill", "year": 2025}
WIND |= {"journal": "arXiv:2501.01234"}


@pytest.fixture(autouse=True)
def papers(site, monkeypatch):
    monkeypatch.setattr(service, "sleep", lambda seconds: None)
    serve_papers(site)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (IN_JOURNAL, "ok"),
        (IN_JOURNAL | {"doi": ""}, "ok"),
        (IN_JOURNAL | {"volume": "13", "pages": "1--5"}, "differs volume pages"),
        (IN_JOURNAL | {"author": "Ilo Tarsk"}, "differs authors"),
        (IN_JOURNAL | {"doi": "10.5555/moss.2024.18"}, "differs doi"),
        (IN_JOURNAL | INVENTED, "differs doi"),
        (LANTERNS, "published venue"),
        (LANTERNS | {"title": "What a Camera Can Wait For"}, "published venue title"),
        (WIND, "ok"),
        (WIND | INVENTED | {"author": "Una Brel"}, "differs arxiv_id"),
        (WIND | {"journal": "arXiv:2501.04321"}, "differs arxiv_id"),
        (INVENTED, "unknown"),
    ],
)
def test_the_services_settle_what_the_library_lacks(library, changes, expected):
    (row,) = check(library, entry(**changes), online=True).rows
    assert " ".join([row.verdict, *(each.field for each in row.differences)]) == expected
    assert (row.id, library.search(""), library.history()) == (None, [], [])


def test_only_open_publications_are_asked_about_and_only_on_request(library, site):
    hold(library, PAPER)
    secret = entry("b", "unpublished", **INVENTED, booktitle="", note="In preparation")
    check(library, entry("a"), secret, entry("c", **IN_JOURNAL))
    assert site.paths == []
    steps = []
    options = {"online": True, "progress": lambda *step: steps.append(step)}
    check(library, entry("a"), secret, entry("c", **IN_JOURNAL), **options)
    assert (site.paths, steps) == ([services.doi_path(JOURNAL_PAPER.doi)], [(0, 1), (1, 1)])


def test_a_service_that_fails_leaves_entries_unknown_and_is_named(library, site):
    for path in list(site.routes):
        site.routes[path] = reply(status=503)
    report = check(library, entry("a", **IN_JOURNAL), entry("b", **WIND), online=True)
    assert [(row.verdict, row.problems) for row in report.rows] == 2 * [
        ("unknown", ["It was not found, but not every service answered."])
    ]
    assert any("503" in notice for notice in report.notices)


def test_a_preprint_is_not_called_unpublished_if_the_search_failed(library, site):
    for path in set(site.routes) - {ARXIV_PATH}:
        site.routes[path] = reply(status=503)
    (row,) = check(library, entry(**LANTERNS), online=True).rows
    assert (row.verdict, len(row.remarks)) == ("ok", 1)


def test_the_download_that_is_named_settles_entries_while_its_papers_stay(library, site):
    site.routes[acl_path("2024.acl")] = test_acl.WHOLE
    real = {"title": "Quiet Parsers", "author": "Tarsk Vell, Ilo and Oru", "booktitle": "ACL"}
    entries = entry("a", **real), entry("b", **INVENTED, booktitle="ACL")

    def verdicts():
        return [row.verdict for row in check(library, *entries).rows]

    (download,) = check(library, *entries).downloads
    assert (download.command, download.keys) == ("reader download acl 2024", ("a", "b"))
    library.download(download.venue, download.year)
    assert verdicts() == ["ok", "differs"]
    library.undo()
    assert verdicts() == ["unknown", "unknown"]
