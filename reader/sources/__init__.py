"""Download sources. Nothing here writes to a library, and only a download uses the network."""

from reader.sources.dispatch import download, download_arxiv, source_name
from reader.sources.registry import Download
from reader.sources.venues import Venue, catalogue, newest_year

__all__ = [
    "Download",
    "Venue",
    "catalogue",
    "download",
    "download_arxiv",
    "newest_year",
    "source_name",
]
