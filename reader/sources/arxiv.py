"""arXiv's API: papers by id, or the pages of a query."""

import re

import httpx

from reader.errors import DownloadError
from reader.formats.files.arxiv import Page, read_page
from reader.messages import Message, Progress
from reader.paper import Parsed, Record
from reader.sources import arxiv_rate, web
from reader.sources.addresses import base_address, below
from reader.sources.arxiv_input import plain_id, understood
from reader.sources.replies import expected_data, reading
from reader.sources.services import ARXIV, Download

_FEED = re.compile(rb"<(?:\w{1,20}:)?feed\b")
_IDS_PER_REQUEST = 100
_PAGE_SIZE = 500  # arXiv allows 2,000, and is slow to start on such a page
_MOST_RESULTS = 30_000
_TRIES_PER_PAGE = 3
_NAMED_IDS = 50


def download(id_or_query: str, limit: int, progress: Progress) -> Download:
    wanted = understood(id_or_query)
    if wanted.ids:
        return _by_ids(wanted.ids, progress)
    if limit < 1:
        raise DownloadError(Message("The limit must be at least 1, not {limit}.", limit=limit))
    return _by_query(wanted.query, min(limit, _MOST_RESULTS), progress)


def _by_ids(ids: list[str], progress: Progress) -> Download:
    found: dict[str, Record] = {}
    problems: list[str] = []
    for start in range(0, len(ids), _IDS_PER_REQUEST):
        progress(start, len(ids))
        batch = ids[start : start + _IDS_PER_REQUEST]
        page = _page(id_list=",".join(batch), start=0, max_results=len(batch))
        found |= {plain_id(record.arxiv_id): record for record in page.records}
        problems += page.problems
    progress(len(ids), len(ids))
    records = [found[each] for each in ids if each in found]
    missing = [each for each in ids if each not in found]
    notice = Message(
        "arXiv has no paper with the {count:id|ids} {ids}.",
        count=len(missing),
        ids=", ".join(missing[:_NAMED_IDS]),
    )
    if len(missing) > _NAMED_IDS:
        notice = Message(
            "{notice} It lacks {count:,} more of those asked for.",
            notice=notice,
            count=len(missing) - _NAMED_IDS,
        )
    if not records:
        raise DownloadError(notice)
    return Download(Parsed(records, problems), ARXIV.name, [notice] if missing else [])


def _by_query(query: str, limit: int, progress: Progress) -> Download:
    # Categories alone give nothing to rank by.
    is_browsing = set(re.findall(r"(\w+):", query)) <= {"cat", "submittedDate"}
    order = "submittedDate" if is_browsing else "relevance"
    found: dict[str, Record] = {}
    problems: list[str] = []
    start = total = fruitless = 0
    progress(0, 0)
    while fruitless < _TRIES_PER_PAGE:
        page = _page(
            search_query=query,
            start=start,
            max_results=min(_PAGE_SIZE, limit - start),
            sortBy=order,
            sortOrder="descending",
        )
        total = max(total, page.total)
        # Now and then arXiv sends an empty page in the middle of the results.
        if any(record.arxiv_id not in found for record in page.records):
            found |= {record.arxiv_id: record for record in page.records}
            problems += page.problems
            start += len(page.records) + len(page.problems)
            fruitless = 0
        else:
            fruitless += 1
        progress(min(start, total, limit), min(total, limit))
        if start >= min(total, limit):
            break
    records = list(found.values())[:limit]
    if not records:
        raise DownloadError(
            Message("arXiv reports matches, but sent none of them. Try again later.")
            if total
            else Message("No paper on arXiv matches {query}.", query=query)
        )
    notices = _shortfall(len(records), total, has_stopped=start < min(total, limit), limit=limit)
    return Download(Parsed(records, problems), ARXIV.name, notices)


def _shortfall(count: int, total: int, *, has_stopped: bool, limit: int) -> list[str]:
    if has_stopped:
        notice = Message(
            "arXiv stopped after {count:,} of the {total:,} papers that match."
            " Try again later for the rest.",
            count=count,
            total=total,
        )
    elif total <= limit:
        return []
    elif limit == _MOST_RESULTS:
        notice = Message(
            "{total:,} papers match, and arXiv gives only the first {count:,}."
            " Narrow the search for the rest.",
            total=total,
            count=limit,
        )
    else:
        notice = Message(
            "Downloaded the first {count:,} of {total:,} papers that match."
            " Narrow the search or raise the limit for more.",
            total=total,
            count=count,
        )
    return [notice]


def _page(**parameters: str | int) -> Page:
    # What is wrong with a request comes as a feed, with status 400.
    url = _endpoint().copy_merge_params(parameters)
    reply = web.fetch(url, turn=arxiv_rate.turn, statuses=(200, 400))
    if reply.status != 200 and not reply.body.startswith((b"<?xml", b"<feed", b"\x1f\x8b")):
        raise DownloadError(web.status_message(reply.url, reply.status))
    data = expected_data(reply, _FEED)
    with reading(reply):
        return read_page(data, ARXIV.name)


def _endpoint() -> httpx.URL:
    base = base_address(ARXIV)
    path = base.path.rstrip("/")
    if path.endswith("/query"):
        return base.copy_with(path=path)
    return below(base, "query" if path.endswith("/api") else "api/query")
