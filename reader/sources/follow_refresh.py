"""Fetches the news of several follows. One's failure does not stop the others."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from reader.formats.identifiers import arxiv_key
from reader.records.paper import Record
from reader.sources import arxiv_news
from reader.sources.web import ClosedError, OfflineError
from reader.store.follows import Followed
from reader.system.messages import Message, Progress

_STEPS = 100  # of progress, for each follow


class AllNews(NamedTuple):
    records: dict[str, Record]  # by arXiv key, in order of announcement
    follows: list[Followed]  # with their new positions
    failures: dict[str, str]  # by the follow's key
    skipped: list[str]  # the entries that could not be read
    is_offline: bool


def fetch_news(follows: Sequence[Followed], seen: Container[str], progress: Progress) -> AllNews:
    records: dict[str, Record] = {}
    moved: list[Followed] = []
    failures: dict[str, str] = {}
    skipped: list[str] = []
    is_offline = False
    for number, follow in enumerate(follows):

        def report(done: int, total: int, number: int = number) -> None:
            progress(_STEPS * number + _STEPS * done // max(total, 1), _STEPS * len(follows))

        news = arxiv_news.news_for(follow.query, follow.position, seen, report)
        for record in news.records:
            known = records.setdefault(arxiv_key(record.arxiv_id), record)
            known.brought_by.append(follow.name)
        skipped += news.problems
        is_offline = isinstance(news.error, OfflineError)
        moved.append(follow._replace(position=news.position))
        if isinstance(news.error, ClosedError):
            failures[follow.key] = Message("The refresh stopped. {cause}", cause=news.error.message)
            break
        if news.error:
            failures[follow.key] = Message(
                "“{name}” was not refreshed in full. {cause}",
                name=follow.name,
                cause=news.error.message,
            )
    in_order = sorted(records.items(), key=lambda pair: arxiv_news.rank(pair[1].arxiv_id))
    return AllNews(dict(in_order), moved, failures, skipped, is_offline)
