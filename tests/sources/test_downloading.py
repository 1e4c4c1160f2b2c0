import gzip
import subprocess
import sys
import threading
from datetime import date
from types import SimpleNamespace

import pytest

from reader.records.paper import Parsed, Record
from reader.sources import catalogue, download, source_name, title_of, venues
from reader.sources.pdfs import Downloader
from reader.sources.pmlr import find_volume
from reader.sources.registry import ANTHOLOGY, PMLR, SOURCES, Source
from reader.sources.venues import venue_named
from reader.system.errors import DownloadError, ReaderError
from reader.system.messages import no_progress
from reader.system.processes import Child
from tests.server import (
    ANTHOLOGY_FOLDER,
    VOLUME_LIST_PATH,
    anthology_path,
    reply,
    trickle,
    volume_path,
    without_length,
)
from tests.sources.samples import LOGIN_PAGE, collection, failure, last_asked, volume

ICML = volume_path(267)
ICML_FALLBACK = anthology_path("icml", 2025)
ACML = volume_path(260)  # 2024, which has no fallback
NEW_YEAR = date.today().year + 1


def test_the_catalogue_needs_no_network_and_no_http_stack(site):
    code = (
        "import sys, reader.sources as s; s.catalogue(); s.source_name('icml', 2025);"
        "print({'httpx', 'yaml', 'filelock', 'reader.formats'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert not site.requests


def test_every_year_of_the_catalogue_has_a_source():
    venues = {venue.key: venue for venue in catalogue()}
    assert venues["icml"].years == list(range(2026, 2012, -1))
    assert venues["corl"].name == "CoRL"
    sources = {key: {source_name(key, year) for year in each.years} for key, each in venues.items()}
    assert sources["icml"] == sources["aistats"] == {"PMLR"}
    assert sources["aaai"] == sources["tmlr"] == {"ML Anthology"}
    assert sources["neurips"] == {"ML Anthology", "neurips.cc"}


@pytest.mark.parametrize("venue", ["neurips", "NeurIPS", " NIPS "])
def test_a_venue_is_matched_without_case(site, venue):
    site.routes[anthology_path("neurips", 2017)] = collection()
    result = download(venue, 2017)
    assert (last_asked(site), result.notices) == ("ML Anthology", [])
    assert {record.published for record in result.records} == {"NeurIPS 2017"}


@pytest.mark.parametrize(
    ("venue", "year", "listed"),
    [
        ("icmll", 2025, "ICML, NeurIPS, ICLR"),
        ("icml", 25, "ICML 2013-2026"),
        ("icml", NEW_YEAR + 1, "ICML 2013-2026"),
        ("cvpr", 2019, "CVPR 2013-2017, 2021-2025"),
        ("eccv", 2023, "ECCV 2018, 2020, 2022, 2024"),
    ],
)
def test_what_does_not_exist_is_refused_with_what_does(site, venue, year, listed):
    assert listed in failure(download, venue, year)
    assert not site.requests


@pytest.mark.parametrize(
    ("venue", "year", "number", "pdf"),
    [
        ("ICML", 2016, 48, "https://proceedings.mlr.press/v48/tarsk25a.pdf"),
        ("UAI", 2019, 115, "https://proceedings.mlr.press/v115/tarsk25a/tarsk25a.pdf"),
        ("UAI", 2024, 244, "mlresearch/v244/main/assets/tarsk25a/tarsk25a.pdf"),
    ],
)
def test_records_get_venue_year_and_links(site, venue, year, number, pdf):
    site.routes[volume_path(number)] = volume(year=year + 1)
    result = download(venue, year)
    record = result.records[0]
    assert (last_asked(site), record.venue, record.year) == ("PMLR", venue, year)
    assert record.url == f"https://proceedings.mlr.press/v{number}/tarsk25a.html"
    assert record.pdf_url.endswith(pdf)


@pytest.mark.slow
def test_no_cut_of_a_volume_is_a_success(site):
    whole = volume(2).rstrip()
    for end in range(whole.rindex(b"@") + 1, len(whole), 3):
        site.routes[ACML] = whole[:end]
        assert "cut off" in failure(download, "acml", 2024)


def test_a_cut_between_entries_shows_against_the_known_size(site):
    site.routes[ICML] = without_length(volume())
    assert "cut off" in failure(download, "icml", 2025)


def test_a_volume_of_unknown_size_and_length_comes_with_a_notice(site):
    site.routes[ACML] = [without_length(volume()), without_length(gzip.compress(volume()))]
    assert "cannot be confirmed" in download("acml", 2024).notices[0]
    assert download("acml", 2024).notices == []


def test_a_broken_entry_inside_a_volume_is_only_a_problem(site):
    site.routes[ACML] = volume().replace(b"{Slow Bandits 1}", b"{Slow {Bandits 1}")
    parsed = download("acml", 2024)
    assert (len(parsed.records), len(parsed.problems)) == (2, 1)


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(status=404), "HTTP 404"),
        (LOGIN_PAGE, "login page"),
        (b"title,abstract\nSign in,first", "something else"),
        (volume()[:-30], "cut off"),
    ],
    ids=["404", "login", "other data", "cut"],
)
def test_the_fallback_is_named_with_its_cause(site, route, cause):
    site.routes |= {ICML: route, ICML_FALLBACK: collection()}
    result = download("icml", 2025)
    assert (last_asked(site), len(result.records)) == ("ML Anthology", 2)
    assert result.notices[0].startswith("ICML 2025 came from ML Anthology, because PMLR failed")
    assert cause in result.notices[0]


def test_when_both_fail_both_causes_are_given(site):
    site.routes[ICML] = reply(status=403)
    primary, fallback = failure(download, "icml", 2025).split("ML Anthology: ")
    assert "PMLR: " in primary
    assert "HTTP 403" in primary
    assert "HTTP 404" in fallback


@pytest.fixture
def third_source(monkeypatch):
    """The module of one more row of the table, which has ICML 2025 and a mirror."""
    module = SimpleNamespace()
    row = Source("third", "Third", "READER_THIRD_URL", "http://127.0.0.1:1")
    monkeypatch.setitem(sys.modules, "reader.sources.third", module)
    monkeypatch.setattr(venues, "SOURCES", (*SOURCES, row))
    monkeypatch.setitem(venue_named("icml").editions, "third", {2025: None})
    monkeypatch.setenv(row.variable, row.public_address)
    return module


def test_a_new_row_is_tried_in_its_turn(third_source):
    third_source.download = lambda *_: Parsed([Record(title="Tides")])
    result = download("icml", 2025)
    assert result.records[0].published == "ICML 2025"
    assert [notice.values["source"] for notice in result.notices] == ["PMLR", "ML Anthology"]


def test_every_source_is_accounted_for_when_all_fail(third_source, monkeypatch):
    def refuse(*_):
        raise DownloadError("It is shut.")

    third_source.download = refuse
    message = failure(download, "icml", 2025)
    assert message.startswith("ICML 2025 could not be downloaded. PMLR: ")
    assert message.endswith("(HTTP 404). Third: It is shut.")
    monkeypatch.delenv("READER_THIRD_URL")
    assert "(HTTP 404). Third was not tried" in failure(download, "icml", 2025)


def test_the_title_of_a_download():
    assert title_of("nips", 2017) == title_of("nips", 2017, with_query=True) == "NeurIPS 2017"
    assert title_of("ARXIV", "slow\n nets") == "arXiv"
    assert title_of("arxiv", "slow\n nets", with_query=True) == "arXiv slow nets"


@pytest.mark.parametrize("ending", ["", "/", "/api/query", "/api/query/"])
def test_arxivs_pdfs_lie_beside_its_mirrors_api(site, monkeypatch, ending):
    monkeypatch.setenv("READER_ARXIV_URL", f"{site.url}/copy{ending}")
    site.routes["/copy/pdf/2401.00001"] = b"%PDF-"
    got = Downloader().get("https://arxiv.org/pdf/2401.00001", no_progress)
    assert got == (b"%PDF-", "2401.00001.pdf")


@pytest.mark.parametrize(("mirrored", "path"), [(PMLR, ICML), (ANTHOLOGY, ICML_FALLBACK)])
def test_a_mirror_is_never_passed_over_for_a_public_service(site, monkeypatch, mirrored, path):
    other = ANTHOLOGY if mirrored == PMLR else PMLR
    # The other service counts as public, yet its address stays on loopback.
    monkeypatch.setitem(vars(other), "public_address", site.environment[other.variable])
    address = site.environment[mirrored.variable]
    monkeypatch.setattr(Source, "mirror", property(lambda each: address * (each is mirrored)))
    assert source_name("icml", 2025) == mirrored.name
    assert f"{other.name} was not tried" in failure(download, "icml", 2025)
    assert site.paths == [path]


@pytest.mark.parametrize("base", [f"{ANTHOLOGY_FOLDER}/", "/rbnyng/mlanthology/main", "/"])
def test_a_base_address_may_have_a_slash_or_name_a_parent(site, monkeypatch, base):
    monkeypatch.setenv("READER_PMLR_URL", f"{site.url}/pmlr/")
    monkeypatch.setenv("READER_ANTHOLOGY_URL", site.url + base)
    site.routes[ICML_FALLBACK] = collection()
    assert download("icml", 2025).records
    assert last_asked(site) == "ML Anthology"
    assert site.paths[0] == f"/pmlr{ICML}"


def volume_list(*descriptions):
    return "".join(
        f'\n- volume: {number}\n  url:  "/v{number}"\n  description: "{description}"'
        for number, description in enumerate(descriptions, 900)
    ).encode()


OTHER_VOLUMES = (
    f"Proceedings of the Odd Graphs Workshop at ICML {NEW_YEAR}",
    f"TinyNets at ICML {NEW_YEAR}",
    f"ICML {NEW_YEAR} Competition Track",
    f'Proceedings of "I Cannot Quote" at ICML {NEW_YEAR}',
    f"Proceedings of ICMLA {NEW_YEAR}",
    f"International Conference on Machine Learning for Health {NEW_YEAR}",
    "Proceedings of ICML 2025",
)


@pytest.mark.parametrize(
    "description",
    [
        f"Proceedings of ICML {NEW_YEAR}",
        f"ICML{NEW_YEAR} Proceedings",
        f"Proceedings of the {NEW_YEAR - 1983}th International Conference on Machine Learning",
        f"International Conference on Machine Learning (ICML {NEW_YEAR})",
    ],
)
def test_a_new_year_is_found_in_the_volume_list(site, description):
    site.routes[VOLUME_LIST_PATH] = volume_list(*OTHER_VOLUMES, description)
    site.routes[volume_path(900 + len(OTHER_VOLUMES))] = volume()
    result = download("icml", NEW_YEAR)
    assert (last_asked(site), result.records[0].year) == ("PMLR", NEW_YEAR)


@pytest.mark.parametrize(
    ("edition", "spelt"),
    [(9, "Ninth"), (12, "Twelfth"), (39, "Thirty Ninth"), (40, "Fortieth"), (41, "Forty-first")],
)
def test_a_volume_may_spell_its_number_out(site, edition, spelt):
    names = ("Twenty Ninth", "Thirty Eighth", "First", f"{spelt} Workshop at the", spelt)
    listed = (f"Proceedings of {name} Conference on Learning Theory" for name in names)
    site.routes[VOLUME_LIST_PATH] = volume_list(*listed)
    assert find_volume(venue_named("colt"), 1987 + edition).number == 904


def test_a_year_that_only_the_publisher_is_known_to_have_still_falls_back(site):
    site.routes[anthology_path("icml", 2026)] = collection()
    assert download("icml", 2026).records
    assert last_asked(site) == "ML Anthology"
    assert site.paths[0] == volume_path(306)


def test_a_year_that_is_not_out_says_so(site):
    site.routes[VOLUME_LIST_PATH] = volume_list(*OTHER_VOLUMES)
    assert failure(download, "icml", NEW_YEAR).count("does not have that year yet") == 2
    site.routes[VOLUME_LIST_PATH] = LOGIN_PAGE
    assert "login page" in failure(download, "icml", NEW_YEAR)


@pytest.mark.slow
def test_results_and_errors_come_back_from_a_child(site, private_home):
    site.routes[ICML_FALLBACK] = collection()
    result = Child(download, "icml", 2025).result()
    assert len(result.records) == 2
    assert result.notices[0].values["source"] == "PMLR"
    assert "HTTP 404" in failure(Child(download, "iclr", 2025).result)
    assert not list(private_home.iterdir())


@pytest.mark.slow
def test_cancelling_closes_the_connection(site):
    closed = threading.Event()

    def endless(exchange):
        try:
            trickle()(exchange)
        finally:
            closed.set()

    site.routes[ICML] = endless
    child = Child(download, "icml", 2025)
    with pytest.raises(ReaderError, match="ended before it finished"):
        child.result(lambda *_: child.stop())
    assert closed.wait(10)


def test_what_the_parser_noticed_is_passed_on(site):
    site.routes[volume_path(267)] = volume().decode().encode("cp1252")
    site.routes[anthology_path("neurips", 2024)] = b'{"papers": [{"title": "Tides"}, null]}'
    assert "1252" in download("icml", 2025).notices[0]
    assert "1 empty entry" in download("neurips", 2024).notices[0]
