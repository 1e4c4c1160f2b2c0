"""Whatever a service sends gives papers that can be stored and written out, or a ReaderError."""

import json
from contextlib import suppress
from random import Random

import pytest

from reader import ReaderError
from reader.records.paper import Record
from reader.session import Session
from reader.sources import arxiv_feed, service
from reader.sources.arxiv_news import News
from reader.store.follows import Position
from reader.system import no_progress
from tests import garbled, samples
from tests.server import ARXIV_PATH, S2_FOLDER, acl_path, site_path
from tests.sources import services, test_acl
from tests.sources.test_throttling import announced, daily_feed

WORK = services.CONFERENCE_PAPER
EVENT = {
    "id": 7,
    "name": WORK.title,
    "authors": [{"fullname": "Ari Fen"}],
    "abstract": WORK.abstract,
    "eventtype": "Poster",
    "decision": "Accept (oral)",
    "paper_url": "https://openreview.net/forum?id=abcDEF123",
    "sourceurl": "https://openreview.net/group?id=ICLR.cc/2026/Conference",
}


def as_json(random, sound):
    return json.dumps(garbled.value(random, sound)).encode()


def as_xml(random, sound):
    return garbled.text(random, sound.decode()).encode()


def by_doi(random, site, session):
    item = random.choice((services.csl_item, services.datacite_item))(WORK)
    site.routes[services.doi_path(WORK.doi)] = as_json(random, item)
    work = {"message": services.crossref_work(WORK)}
    site.routes[services.crossref_path(WORK.doi)] = as_json(random, work)
    session.add_named([WORK.doi])


def by_title(random, site, session):
    works = {"message": {"items": [services.crossref_work(WORK)]}}
    site.routes[services.CROSSREF_SEARCH_PATH] = as_json(random, works)
    site.routes[services.S2_MATCH_PATH] = as_json(random, {"data": [services.s2_paper(WORK)]})
    site.routes[ARXIV_PATH] = as_xml(random, services.arxiv_feed([WORK]))
    for each in session.look([WORK.title], (), True).wanted:
        session.add_chosen(each.options)


def references(random, site, session):
    page = {"data": [{"citedPaper": services.s2_paper(WORK)}], "next": 0}
    site.routes[f"{S2_FOLDER}/graph/v1/paper/ARXIV:2401.00001/references"] = as_json(random, page)
    for work in session.linked_online(1, "references").works:
        session.add_work(work)


def acl(random, site, session):
    abstract = 'We <i>parse</i> <tex-math>x^2</tex-math> at <a href="https://a.example">$5</a>.'
    paper = test_acl.paper(1, "<fixed-case>Q</fixed-case>uiet Parsers", abstract=abstract)
    whole = test_acl.collection(test_acl.volume("long", test_acl.BOOK, paper))
    site.routes[acl_path("2024.acl")] = as_xml(random, whole)
    session.download("acl", 2024)


def conference_site(random, site, session):
    page = {"count": 1, "next": "?page=2", "results": [EVENT]}
    site.routes[site_path("iclr", 2026)] = as_json(random, page)
    session.download("iclr", 2026)


def feed(random, site, session):
    site.routes["/atom/cs.LG"] = as_xml(random, daily_feed(announced("3101.00001", "Damping")))
    arxiv_feed.with_feed(
        News([], Position(0, 0, None, 0, 0), [], None), "cat:cs.LG", (), no_progress
    )


@pytest.mark.slow
@pytest.mark.parametrize("ask", [by_doi, by_title, references, acl, conference_site, feed])
def test_no_reply_is_a_fault(site, store, monkeypatch, ask, seeds=range(25)):
    monkeypatch.setattr(service, "sleep", lambda seconds: None)
    samples.add(store, Record(title="Harbour Lights", arxiv_id="2401.00001"))
    with Session.open(store.paths.folder) as session:
        for seed in seeds:
            with suppress(ReaderError):
                ask(Random(seed), site, session)
            ids = session.search("")
            assert session.clipping(ids, "bibtex").text.encode()
            if len(ids) > 1:
                session.undo(None)
