import gzip
import json

import pytest

from reader.sources import download
from tests.server import ARXIV_PATH, reply, serving_services, volume_path, without_length
from tests.sources.samples import download_arxiv, failure, last_asked


@pytest.fixture
def services(site, real_data, monkeypatch):
    with serving_services(real_data) as server:
        server.use(monkeypatch)
        yield server


@pytest.mark.slow
def test_all_of_icml_2025(services):
    result = download("icml", 2025)
    assert (last_asked(services), result.notices, result.problems) == ("PMLR", [], [])
    assert len({record.url for record in result.records}) == 3330


@pytest.mark.slow
def test_half_of_icml_2025_is_replaced_by_the_fallback(services):
    whole = services.routes[volume_path(267)]
    half = whole[: whole.index(b"\n@", len(whole) // 2)]
    services.routes[volume_path(267)] = without_length(half)
    result = download("icml", 2025)
    assert (last_asked(services), len(result.records)) == ("ML Anthology", 3330)
    assert "cut off" in result.notices[0]


def test_the_links_derived_for_uai_2024_are_the_published_ones(services, real_data):
    published = set()
    for path in real_data.glob("corpus/*.jsonl.gz"):
        with gzip.open(path) as lines:
            papers = (json.loads(line) for line in lines if b"mlr.press/v244/" in line)
            published |= {(paper["url"], paper["pdf_url"]) for paper in papers}
    records = download("uai", 2024).records
    assert (len(records), len(published)) == (201, 200)
    preface, *papers = records
    assert preface.url.endswith("/v244/kiyavash24a.html")
    assert {(paper.url, paper.pdf_url) for paper in papers if paper.url} <= published
    assert [paper.citation_key for paper in papers if not paper.url] == ["van-ommen24a"]


@pytest.mark.parametrize(
    ("venue", "year", "number", "count"),
    [("uai", 2024, 244, 201), ("colt", 2025, 291, 182), ("colt", 2026, 336, 197)],
)
def test_a_rendered_volume_arrives_whole(site, real_data, venue, year, number, count):
    packed = (real_data / f"services/pmlr/v{number}-rendered-bibliography.bib.gz").read_bytes()
    site.routes[volume_path(number)] = without_length(gzip.decompress(packed))
    result = download(venue, year)
    assert (len(result.records), result.notices, result.problems) == (count, [], [])


def test_arxiv(services, real_data):
    for arxiv_id in ("1605.08386", "astro-ph/0601001"):
        assert [each.arxiv_id for each in download_arxiv(arxiv_id).records] == [arxiv_id]
    result = download_arxiv("testing", limit=15)
    assert len(result.records) == 15
    assert "first 15 of 214,881" in result.notices[0]
    assert "0000.0000" in failure(download_arxiv, "0000.0000")
    error = (real_data / "services/arxiv/error-400.atom.xml").read_bytes()
    services.routes[ARXIV_PATH] = reply(error, 400)
    assert "incorrect id format for abc" in failure(download_arxiv, "id:abc")
