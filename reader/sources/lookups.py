"""Asks the services about papers: by DOI, by arXiv id, or by a title or reference."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from reader.formats.identifiers import find_arxiv_id, plain_id
from reader.records.paper import Record
from reader.records.web_links import of_arxiv_pdf
from reader.sources import arxiv_lookup, crossref, doi, semantic_scholar, web
from reader.sources.addresses import base_address, host
from reader.sources.candidates import best_of, is_sure
from reader.sources.registry import ARXIV, CROSSREF, DOI, SEMANTIC_SCHOLAR, Source
from reader.sources.service import WebPageError
from reader.system import DownloadError, Message, listed

_Answer = TypeVar("_Answer")
_FAILURES_IN_A_ROW = 3  # after which a service counts as out of order
_LONGEST_QUERY = 300
_SERIES = re.compile("Lecture Notes |Communications in Computer and Information Science")
_BY_DOI = {DOI: doi.by_doi, CROSSREF: crossref.by_doi}
_SEARCHES = {
    CROSSREF: crossref.search,
    SEMANTIC_SCHOLAR: semantic_scholar.search,
    ARXIV: arxiv_lookup.search,
}


class UnknownDoiError(DownloadError):
    """No paper has this DOI."""


class Candidates(NamedTuple):
    records: list[Record]  # best first
    problems: list[str]  # one for each service that gave no answer


class Lookups:
    """One batch of questions. A service that is throttled or unreachable is asked no more."""

    def __init__(self) -> None:
        self._closed: dict[Source, DownloadError] = {}
        self._failures: Counter[Source] = Counter()

    def by_doi(self, name: str) -> Record:
        """The record of a bare DOI, from doi.org or else from Crossref."""
        if (arxiv_id := find_arxiv_id(name)) and ARXIV in _to_ask(ARXIV, DOI):
            if found := self.by_arxiv_ids([arxiv_id]):
                return found[arxiv_id]
            raise _unknown(name)
        errors: dict[Source, DownloadError] = {}
        for source in _to_ask(*_BY_DOI):
            try:
                record = self._ask(source, partial(_BY_DOI[source], name))
            except DownloadError as error:
                errors[source] = error
            else:
                # For a chapter doi.org names only the series, and Crossref the book too.
                is_vague = source is DOI and _SERIES.match(record.container or record.venue)
                if is_vague and CROSSREF in _to_ask(*_BY_DOI):
                    with suppress(DownloadError):
                        record = self._ask(CROSSREF, partial(crossref.by_doi, name))
                return replace(record, doi=record.doi or name)
        raise _cause(name, errors)

    def by_arxiv_ids(self, ids: Iterable[str]) -> dict[str, Record]:
        """The papers that arXiv has, by their `plain_id`. If it fails, doi.org stands in.

        A failure of both is raised, as a paper that is absent must be one that arXiv lacks.
        """
        wanted = list(dict.fromkeys(find_arxiv_id(each) or plain_id(each) for each in ids))
        found: dict[str, Record] = {}
        for some in arxiv_lookup.in_requests(wanted):
            try:
                records = self._ask(ARXIV, partial(arxiv_lookup.by_ids, some))
            except DownloadError as error:
                records = self._by_arxivs_dois(some, error)
            found |= {record.arxiv_id: record for record in records}
        return {each: found[each] for each in wanted if each in found}

    def _by_arxivs_dois(self, ids: list[str], failure: DownloadError) -> list[Record]:
        if DOI not in _to_ask(ARXIV, DOI):
            raise failure
        try:
            records = [
                self._ask(DOI, partial(doi.by_doi, f"10.48550/arXiv.{each}")) for each in ids
            ]
        except DownloadError as error:
            # A new paper gets its DOI a day late, so only arXiv can say that there is none.
            raise failure from error
        return [
            replace(record, arxiv_id=each, doi="", pdf_url=of_arxiv_pdf(each))
            for each, record in zip(ids, records, strict=True)
        ]

    def on_arxiv(self, wanted: Record) -> list[Record]:
        """arXiv's papers whose title has the words of a record's."""
        return self._ask(ARXIV, partial(arxiv_lookup.search, wanted))

    def candidates(self, wanted: Record) -> Candidates:
        """The few papers that a record's title, authors and year may mean."""
        title = wanted.title.encode(errors="ignore").decode()[:_LONGEST_QUERY]
        wanted = replace(wanted, title=title)
        if not re.search(r"[^\W_]", title):
            return Candidates([], [])
        sources = _to_ask(*_SEARCHES)
        # arXiv takes three seconds a request, which a long list of references is spared if it can.
        last = [ARXIV] if wanted.authors and ARXIV in sources else []
        hits, problems = self._search([each for each in sources if each not in last], wanted)
        if last and not any(is_sure(hit, wanted) for hit in hits):
            more = self._search(last, wanted)
            hits, problems = hits + more.records, problems + more.problems
        records = best_of(hits, wanted)
        if not records and (others := [each.name for each in _SEARCHES if each not in sources]):
            problems.append(
                Message(
                    "Only the mirrors that you named were asked, and not {services}.",
                    services=listed(others),
                )
            )
        return Candidates(records, problems)

    def _search(self, sources: list[Source], wanted: Record) -> Candidates:
        found = Candidates([], [])
        with ThreadPoolExecutor() as pool:
            answers = [
                pool.submit(self._ask, source, partial(_SEARCHES[source], wanted))
                for source in sources
            ]
        for source, answer in zip(sources, answers, strict=True):
            try:
                found.records.extend(answer.result())
            except DownloadError as error:
                found.problems.append(
                    Message("{source}: {cause}", source=source.name, cause=error.message)
                )
        return found

    def _ask(self, source: Source, question: Callable[[], _Answer]) -> _Answer:
        if closed := self._closed.get(source):
            raise type(closed)(closed.message)
        try:
            answer = question()
        except web.NotFoundError:
            self._failures[source] = 0
            raise
        except DownloadError as error:
            if self._closes(source, error):
                self._closed[source] = error
            raise
        self._failures[source] = 0
        return answer

    def _closes(self, source: Source, error: DownloadError) -> bool:
        """Count a failure, and say whether the service is lost for this batch."""
        is_refusal = isinstance(error, web.ForbiddenError | web.OfflineError)
        # It is throttled. Or it is arXiv, which refuses a client and never a single paper.
        if isinstance(error, web.ClosedError) and (not is_refusal or source is ARXIV):
            return True
        # doi.org may lead on to a publisher, whose failure says nothing of other DOIs.
        if source is DOI and _is_from_elsewhere(error):
            return False
        self._failures[source] += 1
        return isinstance(error, web.OfflineError) or self._failures[source] >= _FAILURES_IN_A_ROW


def _to_ask(*sources: Source) -> list[Source]:
    """Of services that stand in for each other, those with a mirror, or else all."""
    return [source for source in sources if source.mirror] or list(sources)


def _is_from_elsewhere(error: DownloadError) -> bool:
    named = getattr(error.message, "values", {}).get("host")
    return bool(named) and named != host(base_address(DOI))


def _unknown(name: str) -> UnknownDoiError:
    return UnknownDoiError(
        "No paper has the DOI {doi}. Check that it is whole, and has no typo.", doi=name[:200]
    )


def _cause(name: str, errors: dict[Source, DownloadError]) -> DownloadError:
    """The error that says best why a DOI gave no record. Only doi.org knows every DOI."""
    first, last = next(iter(errors.values())), next(reversed(errors.values()))
    if isinstance(first, web.NotFoundError):
        return _unknown(name)
    leads_to_a_page = isinstance(first, WebPageError) and _is_from_elsewhere(first)
    if leads_to_a_page and isinstance(last, web.NotFoundError):
        return DownloadError(
            "The DOI {doi} leads to a web page, but its publisher gives out no details."
            " Import the citation from that page, or add the PDF.",
            doi=name[:200],
        )
    return first
