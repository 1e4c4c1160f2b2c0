"""Downloading papers' PDFs, at a rate that each host can bear."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic, sleep

import httpx

from reader.formats.decoding import decompressed
from reader.formats.identifiers import find_arxiv_id
from reader.sources import arxiv_rate, replies, web
from reader.sources.addresses import base_address, below, host, web_address
from reader.sources.registry import ARXIV, PMLR
from reader.system import limits
from reader.system.errors import DownloadError
from reader.system.messages import Message, Progress

INTERVAL_SECONDS = 1.0  # between two requests to any host but arXiv


class Downloader:
    """For one batch. A host that cannot be reached, or asks for a rest, is not asked again."""

    def __init__(self) -> None:
        self._asked_at: dict[str, float] = {}
        self._closed: dict[str, DownloadError] = {}

    def get(self, address: str, progress: Progress) -> tuple[bytes, str]:
        """A file that begins as a PDF does, and its name."""
        if (url := web_address(address)) is None:
            raise DownloadError(Message("{address} is not a web address.", address=address[:200]))
        is_arxiv = f".{url.host}".endswith(".arxiv.org")
        url = _at_mirror(url, is_arxiv)
        if host(url) in self._closed:
            raise self._closed[host(url)]
        turn = arxiv_rate.turn if is_arxiv else partial(self._turn, host(url))
        try:
            reply = web.fetch(url, progress, turn=turn, most_bytes=limits.PDF_BYTES)
        except web.ClosedError as error:
            # Elsewhere, a refusal is about one paper behind a paywall.
            if is_arxiv or not isinstance(error, web.ForbiddenError):
                self._closed[host(url)] = error
            raise
        name = find_arxiv_id(address).replace("/", "-") or url.params.get("id")
        name = name or replies.file_name(reply)
        return _content(reply), name if name.lower().endswith(".pdf") else f"{name}.pdf"

    @contextmanager
    def _turn(self, name: str) -> Iterator[None]:
        if name in self._asked_at:
            sleep(max(self._asked_at[name] + INTERVAL_SECONDS - monotonic(), 0))
        try:
            yield
        finally:
            self._asked_at[name] = monotonic()


def _at_mirror(url: httpx.URL, is_arxiv: bool) -> httpx.URL:
    if is_arxiv and ARXIV.mirror:  # the mirror's address is the API's, and PDFs are beside it
        mirror = base_address(ARXIV)
        return below(
            mirror.copy_with(path=mirror.path.removesuffix("/api/query") or "/"), _path(url)
        )
    if url.host == httpx.URL(PMLR.public_address).host and PMLR.mirror:
        return below(base_address(PMLR), _path(url))
    return url


def _path(url: httpx.URL) -> str:
    return url.raw_path.decode().partition("?")[0].lstrip("/")


def _content(reply: web.Reply) -> bytes:
    with replies.as_download_error(reply):
        data = decompressed(reply.body, replies.file_name(reply))
    if replies.is_web_page(data):
        raise DownloadError(
            Message(
                "{host} sent a web page in place of the PDF. It may ask you to log in.",
                host=host(reply.url),
            )
        )
    if b"%PDF-" not in data[:1024]:
        raise DownloadError(
            Message("{host} sent something else in place of the PDF.", host=host(reply.url))
        )
    return data
