"""Chooses the source for a download. Its module, with the HTTP stack, is loaded only then."""

from dataclasses import replace

from reader.sources.registry import PMLR, Download, Source
from reader.sources.venues import Holdings, holdings_of
from reader.system.errors import DownloadError
from reader.system.limits import ARXIV_LIMIT
from reader.system.messages import Message, Progress, no_progress


def source_name(venue_key: str, year: int) -> str:
    """The source that a download would ask first."""
    return _preferring_mirrors(holdings_of(venue_key).sources(year))[0].name


def download(venue: str, year: int, *, progress: Progress = no_progress) -> Download:
    """All the papers of a venue's year. Progress is in bytes, and starts again on a retry."""
    holdings = holdings_of(venue)
    sources = holdings.sources(year)
    first, *fallbacks = _preferring_mirrors(sources)
    title = f"{holdings.name} {year}"
    try:
        return _download_from(first, holdings, year, progress)
    except DownloadError as error:
        cause = error.message
    if not fallbacks:
        unused = [source for source in sources if source != first]
        raise DownloadError(_failure(title, first, cause, unused))
    try:
        result = _download_from(fallbacks[0], holdings, year, progress)
    except DownloadError as error:
        raise DownloadError(
            Message(
                "{title} could not be downloaded. {source}: {cause} {fallback}: {fallback_cause}",
                title=title,
                source=first.name,
                cause=cause,
                fallback=fallbacks[0].name,
                fallback_cause=error.message,
            )
        ) from error
    notice = Message(
        "{title} came from {fallback}, because {source} failed: {cause}",
        title=title,
        fallback=result.source,
        source=first.name,
        cause=cause,
    )
    return replace(result, notices=[notice, *result.notices])


def download_arxiv(
    id_or_query: str,
    *,
    limit: int = ARXIV_LIMIT,
    newest_first: bool = False,
    progress: Progress = no_progress,
) -> Download:
    """Every paper named, or the first `limit` that match a query. Progress is in papers."""
    from reader.sources import arxiv

    return arxiv.download(id_or_query, limit, newest_first, progress)


def _preferring_mirrors(sources: list[Source]) -> list[Source]:
    # Whoever names a mirror does not expect the public internet to be asked in its place.
    return [source for source in sources if source.mirror] or sources


def _download_from(source: Source, holdings: Holdings, year: int, progress: Progress) -> Download:
    from reader.formats.fields.citation_keys import disown_key
    from reader.sources import anthology, pmlr

    download_year = pmlr.download if source == PMLR else anthology.download
    result = download_year(holdings, year, progress)
    for record in result.parsed.records:
        # A volume that is printed late carries the next year.
        record.venue, record.year = holdings.name, year
        disown_key(record)
    return result


def _failure(title: str, source: Source, cause: str, unused: list[Source]) -> Message:
    failure = Message(
        "{title} could not be downloaded from {source}. {cause}",
        title=title,
        source=source.name,
        cause=cause,
    )
    if not unused:
        return failure
    return Message(
        "{failure} {other} was not tried, because {variable} names a mirror"
        " and {other_variable} does not.",
        failure=failure,
        other=unused[0].name,
        variable=source.variable,
        other_variable=unused[0].variable,
    )
