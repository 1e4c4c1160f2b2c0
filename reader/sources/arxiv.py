"""Downloads from arXiv: papers by id, or the first that match a query."""

import re

from reader.records.paper import Parsed, Record
from reader.sources.arxiv_api import MOST_RESULTS, BadRequestError, Pages, ask
from reader.sources.arxiv_input import parse_request
from reader.system import DownloadError, Message, Progress

_IDS_PER_REQUEST = 100
_PAGE_SIZE = 500  # arXiv allows 2,000, but is slow to send so large a page
_NAMED_IDS = 50  # the most missing ids that a notice lists
_REJECTIONS_IN_A_ROW = 15  # twice the halvings that it takes to find one bad id in a batch


def download(id_or_query: str, limit: int, newest_first: bool, progress: Progress) -> Parsed:
    wanted = parse_request(id_or_query)
    if wanted.ids:
        return by_ids(wanted.ids, progress)
    if limit < 1:
        raise DownloadError("The limit must be at least 1, not {limit}.", limit=limit)
    return _by_query(wanted.query, min(limit, MOST_RESULTS), newest_first, progress)


def by_ids(ids: list[str], progress: Progress) -> Parsed:
    found: dict[str, Record] = {}
    problems: list[str] = []
    notices: list[str] = []
    batches = [ids[at : at + _IDS_PER_REQUEST] for at in range(0, len(ids), _IDS_PER_REQUEST)]
    rejections = 0
    while batches:
        left, batch = sum(map(len, batches)), batches[0]
        progress(len(ids) - left, len(ids))
        try:
            page, _ = ask(id_list=",".join(batch), start=0, max_results=len(batch))
        except DownloadError as error:
            rejections += 1
            if isinstance(error, BadRequestError) and rejections <= _REJECTIONS_IN_A_ROW:
                batches[:1] = _without_the_fault(batch, error.message)
                continue
            if not found:
                raise
            notices.append(_stopped(len(found), len(ids), error))
            break
        found |= {record.arxiv_id: record for record in page.records}
        problems += page.problems
        rejections = 0
        del batches[0]
    progress(len(ids), len(ids))
    records = [found[each] for each in ids if each in found]
    accounted_for = set(found).union(*batches)
    if missing := [each for each in ids if each not in accounted_for]:
        notices.append(_lacking(missing))
    if not records:
        raise DownloadError(notices[-1])
    return Parsed(records, problems, notices)


def _without_the_fault(batch: list[str], complaint: str) -> list[list[str]]:
    """One bad id makes arXiv reject a batch. Drop the ids that it names, or else halve it."""
    if len(batch) == 1:
        return []
    named = set(re.findall(r"[\w./-]*\d", complaint))
    others, middle = [each for each in batch if each not in named], len(batch) // 2
    return [others] if 0 < len(others) < len(batch) else [batch[:middle], batch[middle:]]


def _lacking(ids: list[str]) -> str:
    notice = Message(
        "arXiv has no paper with the {count:id|ids} {ids}.",
        count=len(ids),
        ids=", ".join(ids[:_NAMED_IDS]),
    )
    if len(ids) <= _NAMED_IDS:
        return notice
    return Message(
        "{notice} It lacks {count:,} more of those asked for.",
        notice=notice,
        count=len(ids) - _NAMED_IDS,
    )


def _stopped(count: int, total: int, error: DownloadError) -> str:
    return Message(
        "Only {count:,} of {total:,} papers arrived, and {count:it was|they were} kept. {cause}",
        count=count,
        total=total,
        cause=error.message,
    )


def _by_query(query: str, limit: int, newest_first: bool, progress: Progress) -> Parsed:
    # Categories alone give nothing to rank by.
    is_browsing = set(re.findall(r"(\w+):", query)) <= {"cat", "submittedDate"}
    order = "submittedDate" if newest_first or is_browsing else "relevance"
    pages = Pages(query, order, _PAGE_SIZE, limit)
    found: dict[str, Record] = {}
    problems: list[str] = []
    progress(0, 0)
    try:
        for page in pages:
            found |= {record.arxiv_id: record for record in page.records}
            problems += page.problems
            progress(min(pages.start, pages.total, limit), min(pages.total, limit))
    except DownloadError as error:
        if not found:
            raise
        notices = [_stopped(len(found), min(pages.total, limit), error)]
    else:
        count = min(len(found), limit)
        notices = _shortfall(count, pages.total, has_stopped=not pages.are_all_in, limit=limit)
    if not found:
        raise DownloadError(
            Message("arXiv reports matches, but sent none of them. Try again later.")
            if pages.total
            else Message("No paper on arXiv matches {query}.", query=query)
        )
    return Parsed(list(found.values())[:limit], problems, notices)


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
    elif limit == MOST_RESULTS:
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
