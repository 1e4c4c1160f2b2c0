"""Keeping libraries in step through a folder that something else shares.

All that the computers know is a set of facts, and each library's rows follow from its set. So two
libraries with the same facts are alike, in whatever order the facts came, and however often.
"""

from reader.messages import Message
from reader.store import Store, history


def warnings_on_undoing(store: Store, operation: int) -> list[str]:
    if not history.is_from_sync(store, operation):
        return []
    return [Message("The next sync does the same on your other computers.")]
