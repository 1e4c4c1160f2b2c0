import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from reader.sources import arxiv, arxiv_rate
from reader.sources.arxiv_input import Request, parse_request
from reader.system.errors import DownloadError
from reader.system.processes import Child
from tests.server import ARXIV_PATH, reply, without_length
from tests.sources.samples import (
    LOGIN_PAGE,
    archive,
    download_arxiv,
    failure,
    feed,
    last_asked,
    numbered_ids,
)


def ids_of(result):
    return [record.arxiv_id for record in result.records]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (" 2401.00001v3\n", ["2401.00001"]),
        ("arXiv preprint arXiv: 2401.00001v2 [cs.LG].", ["2401.00001"]),
        ("2401.00001, hep-th/9901001;2401.00001，0704.0002", "2401.00001 hep-th/9901001 0704.0002"),
        ("math.GT/0309136", ["math/0309136"]),
        ("https://arxiv.org/pdf/2401.00001v1.pdf arxiv.org/abs/0704.0002", "2401.00001 0704.0002"),
        ("https://doi.org/10.48550/arXiv.2401.00001", ["2401.00001"]),
        ("https://papers.example/arxiv/2401.00001?from=feed", ["2401.00001"]),
        ("https://export.arxiv.org/api/query?id_list=2401.00001", ["2401.00001"]),
    ],
)
def test_reads_ids(text, ids):
    assert parse_request(text) == Request(ids=ids.split() if isinstance(ids, str) else ids)


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("graph rewiring", "all:graph AND all:rewiring"),
        ("FERN: Routing (for the Patient", "all:FERN AND all:Routing AND all:Patient"),
        ("“value estimation” few-shot", 'all:"value estimation" AND all:"few shot"'),
        ("fast graph OR tree -survey", "all:fast AND (all:graph OR all:tree) ANDNOT all:survey"),
        ('ti:"slow bandits" AND cat:cs.LG', 'ti:"slow bandits" AND cat:cs.LG'),
        ("https://arxiv.org/list/cs.LG/recent", "cat:cs.LG"),
        ("ti:bandit+AND+cat:cs.LG", "ti:bandit AND cat:cs.LG"),
        ("au:tarsk+ANDNOT+%28ti:a+OR+ti:b%29&start=0", "au:tarsk ANDNOT (ti:a OR ti:b)"),
        ("search_query=au:%22Ilo+Tarsk%22&max_results=5", 'au:"Ilo Tarsk"'),
        ('ti:"slow+bandits"', 'ti:"slow bandits"'),
        ("graph+OR+tree", "(all:graph OR all:tree)"),
        ("ti:C++ AND abs:20%", "ti:C++ AND abs:20%"),
        ("https://arxiv.org/search/?query=slow+nets&searchtype=title", "ti:slow AND ti:nets"),
    ],
)
def test_reads_queries(text, query):
    assert parse_request(text) == Request(query=query)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "Give an arXiv id"),
        ("?!", "Give an arXiv id"),
        ("2401.00001 2401.002", "“2401.002” is not an arXiv id"),
        ("https://papers.example/slow-bandits", "is not an arXiv id"),
        pytest.param("word " * 2000, "at most 5,000 characters", id="long"),
    ],
)
def test_refuses_what_it_cannot_ask(site, text, words):
    assert words in failure(download_arxiv, text)
    assert not site.requests


PIECES = [
    "arxiv.org/search?query=",
    "arxiv:",
    "2401.00001",
    "OR",
    "NOT",
    "ti:",
    "%",
    *'"-( [\udcff',
]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_is_ids_or_a_query_or_refused(text):
    try:
        wanted = parse_request(text)
    except DownloadError:
        return
    assert bool(wanted.ids) != bool(wanted.query.encode())


def test_ids_keep_their_order_and_the_missing_are_named(site):
    site.routes[ARXIV_PATH] = archive(["2401.00001", "math/0309136"])
    result = download_arxiv("math.GT/0309136 2401.99999 2401.00001", limit=1)
    assert (last_asked(site), ids_of(result)) == ("arXiv", ["math/0309136", "2401.00001"])
    assert result.notices == ["arXiv has no paper with the id 2401.99999."]
    assert "ids 2401.99998, 2401.99999" in failure(download_arxiv, "2401.99998 2401.99999")


def test_many_ids_go_in_batches(site):
    ids = numbered_ids(250)
    site.routes[ARXIV_PATH] = archive(ids)
    assert ids_of(download_arxiv("\n".join(ids))) == ids
    assert len(site.requests) == 3


def test_pages_up_to_the_limit_and_says_that_more_match(site):
    site.routes[ARXIV_PATH] = archive(numbered_ids(1234))
    steps = []
    result = download_arxiv("bandits", limit=600, progress=lambda *step: steps.append(step))
    assert ids_of(result) == numbered_ids(600)
    assert [request.query["max_results"] for request in site.requests] == ["500", "100"]
    assert "first 600 of 1,234" in result.notices[0]
    assert steps == [(0, 0), (500, 600), (600, 600)]


def test_stops_at_arxivs_own_limit(site, monkeypatch):
    monkeypatch.setattr(arxiv, "MOST_RESULTS", 5)
    site.routes[ARXIV_PATH] = archive(numbered_ids(9))
    assert "arXiv gives only the first 5" in download_arxiv("bandits").notices[0]


def test_words_rank_by_relevance_and_categories_by_date(site):
    site.routes[ARXIV_PATH] = archive(numbered_ids(3))
    assert download_arxiv("bandits").notices == download_arxiv("cat:cs.LG").notices == []
    download_arxiv("bandits", newest_first=True)
    orders = [request.query["sortBy"] for request in site.requests]
    assert orders == ["relevance", "submittedDate", "submittedDate"]


def test_an_empty_page_in_the_middle_is_asked_for_again(site):
    ids = numbered_ids(4)
    site.routes[ARXIV_PATH] = [feed(ids[:2], 4), feed([], 0), feed(ids[2:], 4)]
    result = download_arxiv("bandits")
    assert (ids_of(result), result.notices) == (ids, [])


def test_a_server_that_repeats_a_page_ends_the_paging(site):
    site.routes[ARXIV_PATH] = feed(numbered_ids(2), 50)
    assert "stopped after 2 of the 50" in download_arxiv("bandits").notices[0]


ERROR = feed(["x"]).replace(b"abs/xv1", b"api/errors#bad").replace(b"We damp noise", b"bad query")
FAULTS = {
    "no match": (feed([]), "No paper on arXiv matches all:bandits"),
    "nothing sent": (feed([], 7), "sent none of them"),
    "error feed": (reply(ERROR, 400), "bad query"),
    "plain 400": (reply(b"No", 400), "HTTP 400"),
    "login": (LOGIN_PAGE, "login page"),
    "text": (b"Rate exceeded.", "something else"),
    "cut": (without_length(feed(numbered_ids(2))[:-7]), "cut off"),
}


@pytest.mark.parametrize(("route", "words"), FAULTS.values(), ids=FAULTS)
def test_faults(site, route, words):
    site.routes[ARXIV_PATH] = route
    assert words in failure(download_arxiv, "bandits")


@pytest.mark.parametrize("fault", [reply(status=403), reply(status=500), LOGIN_PAGE])
@pytest.mark.parametrize("wanted", ["bandits", " ".join(numbered_ids(150))], ids=["query", "ids"])
def test_what_arrived_before_a_failure_is_kept(site, fault, wanted):
    site.routes[ARXIV_PATH] = [feed(numbered_ids(100), 150), fault]
    result = download_arxiv(wanted)
    (notice,) = result.notices
    assert ids_of(result) == numbered_ids(100)
    assert notice.startswith("Only 100 of 150 papers arrived, and they were kept. 127.0.0.1")


@pytest.mark.slow
@pytest.mark.parametrize(("complaint", "most"), [(b"wrong format for 2401.00037", 2), (b"no", 15)])
def test_a_rejected_id_does_not_sink_its_batch(site, complaint, most):
    ids = numbered_ids(100)

    def route(exchange):
        is_bad = "2401.00037" in exchange.query["id_list"]
        (reply(ERROR.replace(b"bad query", complaint), 400) if is_bad else archive(ids))(exchange)

    site.routes[ARXIV_PATH] = route
    result = download_arxiv(" ".join(ids))
    assert ids_of(result) == ids[:37] + ids[38:]
    assert result.notices == ["arXiv has no paper with the id 2401.00037."]
    assert len(site.requests) <= most


@pytest.mark.slow
def test_a_server_that_rejects_every_id_is_given_up_on(site):
    site.routes[ARXIV_PATH] = reply(ERROR, 400)
    assert "bad query" in failure(download_arxiv, " ".join(numbered_ids(300)))
    assert len(site.requests) == 16


def test_a_limit_below_one_is_refused():
    assert "at least 1" in failure(download_arxiv, "bandits", limit=0)


@pytest.mark.parametrize("ending", ["", "/", "/api", "/api/query", "/api/query/"])
def test_the_base_address_may_end_anywhere(site, monkeypatch, ending):
    monkeypatch.setenv("READER_ARXIV_URL", f"{site.url}/mirror{ending}")
    site.routes[f"/mirror{ARXIV_PATH}"] = archive(["2401.00001"])
    assert ids_of(download_arxiv("2401.00001")) == ["2401.00001"]


@pytest.fixture
def pauses(site, monkeypatch):
    """The waits for arXiv's rate, on a clock that only they advance."""
    seconds = []
    site.routes[ARXIV_PATH] = archive(numbered_ids(2))
    monkeypatch.setattr(arxiv_rate, "INTERVAL_SECONDS", 3)
    monkeypatch.setattr(arxiv_rate, "sleep", seconds.append)
    monkeypatch.setattr(arxiv_rate, "time", lambda: 1000.0 + sum(seconds))
    return seconds


def test_retries_pages_and_calls_all_keep_the_interval(site, pauses):
    ids = numbered_ids(2)
    site.routes[ARXIV_PATH] = [reply(status=503), feed(ids[:1], 2), feed(ids[1:], 2), feed(ids)]
    download_arxiv("bandits")
    download_arxiv("bandits")
    assert pauses == [0, 3, 3, 3]


@pytest.mark.parametrize(("stamp", "wait"), [("999", 2), ("5", 0), ("1e9", 3), ("nan", 3), ("", 3)])
def test_the_wait_follows_from_the_last_request(pauses, private_home, stamp, wait):
    (private_home / "arxiv-last-request").write_text(stamp)
    download_arxiv("bandits")
    assert pauses == [wait]


def test_without_a_place_for_the_stamp_it_waits_in_full(pauses, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("READER_HOME", str(tmp_path / "file" / "home"))
    download_arxiv("bandits")
    assert pauses == [3]


def test_a_stuck_download_does_not_block_another_for_good(monkeypatch, private_home):
    monkeypatch.setattr(arxiv_rate, "LOCK_SECONDS", 0.05)
    with FileLock(private_home / "arxiv-last-request.lock"):
        assert "Another download" in failure(download_arxiv, "bandits")


@pytest.mark.slow
def test_processes_share_the_interval(site):
    site.routes[ARXIV_PATH] = archive(numbered_ids(1))
    children = [Child(download_arxiv, "2401.00000") for _ in range(2)]
    assert [ids_of(child.result()) for child in children] == [["2401.00000"]] * 2
    assert site.requests[1].time - site.requests[0].time >= 2.99
