"""Letting the work on a tag's note follow a rename that another computer made meanwhile.

To sync, a rename is one tag emptied and another made. Merged with the emptying, an edit would be
left alone under the old name. So the version that empties a note says which tag it went to.
"""

import json

from reader.records import line_merge
from reader.store import Transaction, tags
from reader.sync.facts import as_json
from reader.sync.paper_facts import PaperFacts
from reader.system import Message, limits


def follow(transaction: Transaction, library: PaperFacts) -> tuple[set[int], list[str]]:
    """Merge each such tag into its heir. Returns the papers that moved with it, and notices."""
    moved: set[int] = set()
    notices: list[str] = []
    for item in sorted(library.items("tags")):
        (key,) = json.loads(item)
        if not (heir := _heir(transaction, library, key)):
            continue
        transaction.tag_heirs[key] = heir
        old, new = transaction.get("tags", (key,)), transaction.get("tags", (heir,))
        edit = library.text_versions("tags", item).edit_beside_move()
        if not (edit and new and old and old["note"]):
            continue
        note = line_merge.merged(edit.base, new["note"], edit.text, edit.authors)
        if len(note) > limits.FIELD_CHARACTERS:
            continue
        ids = tags.papers_with(transaction, key)
        for paper_id in ids:
            transaction.put("paper_tags", (paper_id, key), None)
            transaction.put("paper_tags", (paper_id, heir), {})
        transaction.put("tags", (key,), None)
        transaction.put("tags", (heir,), {"note": note})
        moved.update(ids)
        notices.append(
            Message(
                "The tag “{old}” was renamed on one computer while its note was edited on another."
                " The edits are now in “{new}”.",
                old=old["name"],
                new=new["name"],
            )
        )
    return moved, notices


def _heir(transaction: Transaction, library: PaperFacts, key: str) -> str:
    """The key of the tag that has this one's note by now, or ""."""
    passed = {key}
    while (key := library.text_versions("tags", as_json([key])).heir) and key not in passed:
        if transaction.get("tags", (key,)):
            return key
        passed.add(key)
    return ""
