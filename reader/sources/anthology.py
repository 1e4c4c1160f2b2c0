"""ML Anthology: one gzipped JSON file for each venue and year."""

import re
from contextlib import suppress
from dataclasses import replace

from reader.formats.input_files import read_bytes
from reader.records.paper import Parsed
from reader.sources import web
from reader.sources.addresses import base_address, below
from reader.sources.registry import ANTHOLOGY
from reader.sources.replies import as_download_error, expected_data
from reader.sources.venues import Venue
from reader.system import DownloadError, Progress

_PAPERS = re.compile(rb'"papers"\s*+:\s*+\[')
# Where the files are if a mirror's address names a copy of the repository, or of its whole host.
_OTHER_FOLDERS = ("data/papers", "rbnyng/mlanthology/main/data/papers")


def download(venue: Venue, year: int, progress: Progress) -> Parsed:
    name = f"{venue.key}-{year}.json.gz"
    try:
        reply = _fetch(name, progress)
    except web.NotFoundError as error:
        if year in venue.editions[ANTHOLOGY.key]:
            raise
        raise DownloadError(
            "It does not have that year yet (HTTP 404). The newest in the catalogue is {year}.",
            year=venue.years[0],
        ) from error
    data = expected_data(reply, _PAPERS)
    with as_download_error(reply):
        return replace(read_bytes(data, name), notices=[])


def _fetch(name: str, progress: Progress) -> web.Reply:
    base = base_address(ANTHOLOGY)
    try:
        return web.fetch(below(base, name), progress)
    except web.NotFoundError:
        if not base.path.rstrip("/").endswith("/data/papers"):
            for folder in _OTHER_FOLDERS:
                with suppress(web.NotFoundError):
                    return web.fetch(below(base, f"{folder}/{name}"), progress)
        raise
