"""What an export shows besides its papers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reader.records.paper import Paper


@dataclass(frozen=True)
class Context:
    title: str = ""  # the name of the tag that is exported
    opening: str = ""  # that tag's note
    linked: Mapping[str, Paper] = field(default_factory=dict)  # by the target of a link in a note
    columns: tuple[str, ...] | None = None  # of a comparison. None means all in the notes
    # In an export without marks, the tags that have a note, which an earlier one may have written.
    withheld: tuple[str, ...] | None = None


BARE = Context()
