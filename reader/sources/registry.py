"""The three sources, where they are, and what they deliver."""

import os
from dataclasses import dataclass, field

from reader.records.paper import Parsed


@dataclass(frozen=True)
class Download:
    parsed: Parsed
    source: str
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Source:
    name: str
    variable: str
    public_address: str

    @property
    def mirror(self) -> str:
        """The address that the environment puts in the public one's place, or ""."""
        return os.environ.get(self.variable, "").strip()


PMLR = Source("PMLR", "READER_PMLR_URL", "https://proceedings.mlr.press")
ANTHOLOGY = Source(
    "ML Anthology",
    "READER_ANTHOLOGY_URL",
    "https://raw.githubusercontent.com/rbnyng/mlanthology/main/data/papers",
)
ARXIV = Source("arXiv", "READER_ARXIV_URL", "https://export.arxiv.org/api/query")
