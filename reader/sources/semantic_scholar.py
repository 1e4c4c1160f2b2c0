"""Semantic Scholar, which also knows the conference papers that have no DOI."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import quote

from reader.formats.fields.json_values import objects_at
from reader.formats.fields.symbols import same_title
from reader.formats.files.semantic_scholar import record_of
from reader.markup import plain_text
from reader.records.paper import Record
from reader.sources import service, web
from reader.sources.addresses import base_address, below
from reader.sources.candidates import is_sure
from reader.sources.registry import SEMANTIC_SCHOLAR
from reader.system import DownloadError, Message, Progress, limits

Direction = Literal["references", "citations"]

_PACE = service.Pace(1.0)
_PAGE = 1000
_SIDES = {"references": "citedPaper", "citations": "citingPaper"}
_FIELDS = (
    "title,authors,year,venue,publicationVenue,publicationTypes,journal,externalIds,abstract,"
    "openAccessPdf,url"
)


def _ask(path: str, parameters: dict[str, str | int], *, is_patient: bool) -> dict[str, Any]:
    url = below(base_address(SEMANTIC_SCHOLAR), f"graph/v1/paper/{path}", instead_of="/graph/v1")
    url = url.copy_merge_params(parameters | {"fields": _FIELDS})
    key = os.environ.get("READER_S2_KEY", "").strip()
    reply = service.ask(url, _PACE, {"x-api-key": key} if key else None, is_patient=is_patient)
    if not isinstance(reply.get("data", ""), list | None):  # null, where a publisher hides them
        raise service.unusable(url)
    return reply


def _nearest(title: str, *, is_patient: bool) -> list[dict[str, Any]]:
    try:
        return objects_at(_ask("search/match", {"query": title}, is_patient=is_patient), "data")
    except web.NotFoundError:  # its answer when no title is near
        return []


def search(wanted: Record) -> list[Record]:
    """The one paper whose title is nearest, if any is near."""
    return service.records_in(_nearest(wanted.title, is_patient=False), record_of)


def linked(paper: Record, direction: Direction, progress: Progress) -> tuple[list[Record], str]:
    """The papers that a paper cites or is cited by, and why there may be more."""
    for name in _names_of(paper):
        with suppress(web.NotFoundError):
            return _pages(f"{quote(name, safe=':/')}/{direction}", _SIDES[direction], progress)
    raise DownloadError("Semantic Scholar does not know this paper.")


def _names_of(paper: Record) -> Iterator[str]:
    """The ids by which it may know a paper. The title is sent only if the others fail."""
    if paper.arxiv_id:
        yield f"ARXIV:{paper.arxiv_id}"
    if paper.doi:
        yield f"DOI:{paper.doi}"
    for item in _nearest(plain_text(paper.title), is_patient=True):
        is_it = any(
            is_sure(paper, each) or (not paper.authors and same_title(paper.title, each.title))
            for each in service.records_in([item], record_of)
        )
        if is_it and isinstance(name := item.get("paperId"), str):
            yield name


def _pages(path: str, side: str, progress: Progress) -> tuple[list[Record], str]:
    records: list[Record] = []
    offset = 0
    while offset < limits.LINKED_PAPERS:
        progress(offset, 0)
        try:
            reply = _ask(path, {"offset": offset, "limit": _PAGE}, is_patient=True)
        except DownloadError as error:
            if not offset:
                raise
            return records, Message("There are more. {cause}", cause=error.message)
        if reply["data"] is None:
            return records, Message("The publisher keeps this list from Semantic Scholar.")
        listed = (each.get(side) for each in objects_at(reply, "data")[:_PAGE])
        records += service.records_in([it for it in listed if isinstance(it, dict)], record_of)
        if not (isinstance(following := reply.get("next"), int) and following > offset):
            return records, ""
        # By at least a little, or a server that counts in ones would be asked for an hour.
        offset = max(following, offset + _PAGE // 20)
    return records, Message("Only the first {count:,} were asked for.", count=limits.LINKED_PAPERS)
