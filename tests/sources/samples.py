"""Invented papers in the layouts of the three services."""

import gzip
import json
import pickle
from functools import partial

import pytest

from reader.sources import download
from reader.system.errors import DownloadError
from reader.system.messages import Message
from tests.server import reply

LOGIN_PAGE = b"<!DOCTYPE html>\n<html><body><form>Hotel Wi-Fi: room number</form></body></html>"

download_arxiv = partial(download, "arxiv")


def volume(count=3, year=2025):
    entries = [
        f"@InProceedings{{tarsk25{chr(97 + number)},\n  title = {{Slow Bandits {number}}},\n"
        f"  author = {{Tarsk, Ilo}},\n  year = {{{year}}},\n"
        f"  abstract = {{We save 40% of $\\sqrt{{T}}$ for Zoë.}}\n}}\n"
        for number in range(count)
    ]
    opening = "@Proceedings{V,\n  booktitle = {Proceedings of a Meeting}\n}\n"
    return "\n".join([opening, *entries]).encode()


def collection(count=2):
    papers = [
        {"title": f"Quiet Gradients {number}", "authors": [{"given": "Ilo", "family": "Tarsk"}]}
        for number in range(count)
    ]
    return gzip.compress(json.dumps({"venue": "x", "year": "2025", "papers": papers}).encode())


def feed(ids, total=None):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{each}v1</id><title>Paper {each}</title>"
        "<summary>We damp noise.</summary><published>2024-01-02T00:00:00Z</published></entry>"
        for each in ids
    )
    return (
        '<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"'
        ' xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<o:totalResults>{len(ids) if total is None else total}</o:totalResults>{entries}</feed>"
    ).encode()


def numbered_ids(count):
    return [f"2401.{number:05}" for number in range(count)]


def archive(ids):
    """A route that answers as arXiv would if it held these papers, and all matched any query."""

    def route(exchange):
        asked = exchange.query.get("id_list")
        matches = [each for each in ids if each in asked.split(",")] if asked else ids
        start = int(exchange.query["start"])
        page = matches[start : start + int(exchange.query["max_results"])]
        reply(feed(page, len(matches)))(exchange)

    return route


def last_asked(site):
    """The source that got the last request, which after a success is the one that delivered."""
    endings = {".bib": "PMLR", ".json.gz": "ML Anthology", "/api/query": "arXiv"}
    return next(name for ending, name in endings.items() if site.paths[-1].endswith(ending))


def failure(function, *arguments, **options):
    """The message of the error that a call must raise, as it arrives from a child process."""
    with pytest.raises(DownloadError) as caught:
        function(*arguments, **options)
    message = pickle.loads(pickle.dumps(caught.value)).message
    assert isinstance(message, Message)
    return message
