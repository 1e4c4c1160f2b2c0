"""Read, search, tag and annotate conference abstracts on your own computer.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from reader.records.paper import (
    Follow,
    Highlight,
    ImportReport,
    Operation,
    Paper,
    Pdf,
    SyncReport,
    UndoReport,
)
from reader.records.references import CitedWork, Figure
from reader.records.replies import Answer, Quote, Translation
from reader.system.errors import ReaderError

if TYPE_CHECKING:
    from reader.library import Library
    from reader.records.additions import AddReport, Candidate
    from reader.records.checks import CheckedEntry, CheckReport, Difference, Download
    from reader.records.citing import CiteReport, MissedPapers, UnknownKey

__version__ = "3.0.0"
__all__ = [
    "AddReport",
    "Answer",
    "Candidate",
    "CheckReport",
    "CheckedEntry",
    "CiteReport",
    "CitedWork",
    "Difference",
    "Download",
    "Figure",
    "Follow",
    "Highlight",
    "ImportReport",
    "Library",
    "MissedPapers",
    "Operation",
    "Paper",
    "Pdf",
    "Quote",
    "ReaderError",
    "SyncReport",
    "Translation",
    "UndoReport",
    "UnknownKey",
    "__version__",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> type:
        # On demand, so that the window, `--help` and child processes do not pay for these.
        if name in __all__:
            for module in ("records.additions", "records.checks", "records.citing", "library"):
                if found := getattr(import_module(f"reader.{module}"), name, None):
                    return found
        raise AttributeError(f"module 'reader' has no attribute {name!r}")
