"""Keeping whole a tag's note that was edited while another computer renamed or deleted the tag.

Either empties the note, and merged with that, only the edited lines would be left. A rename's
emptying version therefore names the tag that the note went to.
"""

import json

from reader.records import line_merge
from reader.store import Transaction, tags
from reader.sync.facts import as_json
from reader.sync.paper_facts import PaperFacts
from reader.system import Message, limits


def settle(transaction: Transaction, library: PaperFacts) -> tuple[set[int], list[str]]:
    """Returns the papers that followed a renamed tag, and notices."""
    moved: set[int] = set()
    notices: list[str] = []
    for item in sorted(library.items("tags")):
        (key,) = json.loads(item)
        if heir := _heir(transaction, library, key):
            transaction.tag_heirs[key] = heir
        edit = library.text_versions("tags", item).edit_beside_emptying()
        if not (edit and (old := transaction.get("tags", (key,))) and old["note"]):
            continue
        if new := transaction.get("tags", (heir,)):
            note = line_merge.merged(edit.base, new["note"], edit.text, edit.authors)
            if len(note) <= limits.FIELD_CHARACTERS:
                transaction.put("tags", (heir,), {"note": note})
                moved.update(_merge(transaction, key, heir))
                notices.append(_of_rename(old["name"], new["name"]))
                continue
        is_deleted = library.value("tags", item, "") is None
        if is_deleted and old["note"] != edit.text and len(edit.text) <= limits.FIELD_CHARACTERS:
            transaction.put("tags", (key,), {"note": edit.text})
            notices.append(_of_deletion(old["name"]))
    return moved, notices


def _heir(transaction: Transaction, library: PaperFacts, key: str) -> str:
    """The key of the tag that has this one's note by now, or ""."""
    passed = {key}
    while (key := library.text_versions("tags", as_json([key])).heir) and key not in passed:
        if transaction.get("tags", (key,)):
            return key
        passed.add(key)
    return ""


def _merge(transaction: Transaction, key: str, heir: str) -> list[int]:
    """Remove a tag, and return the papers that have its heir instead."""
    ids = tags.papers_with(transaction, key)
    for paper_id in ids:
        transaction.put("paper_tags", (paper_id, key), None)
        transaction.put("paper_tags", (paper_id, heir), {})
    transaction.put("tags", (key,), None)
    return ids


def _of_rename(old: str, new: str) -> str:
    return Message(
        "The tag “{old}” was renamed on one computer while its note was edited on another."
        " The edits are now in “{new}”.",
        old=old,
        new=new,
    )


def _of_deletion(name: str) -> str:
    return Message(
        "The tag “{name}” was deleted on one computer while its note was edited on another, so"
        " the note stays.",
        name=name,
    )
