"""Reads and writes a list that is held in one text, such as keywords and tags."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence

_PYTHON_STRING = re.compile(r"""'([^'\\]*)'|"([^"\\]*)\"""")


def terms(text: str) -> list[str]:
    """Keywords or tags, split at semicolons or, where there are none, at commas."""
    separator = "[;；\n]" if re.search("[;；]", text) else "[,，、\n]"
    return [term.strip() for term in re.split(separator, text) if term.strip()]


def listed(text: str, split: Callable[[str], list[str]] = terms) -> list[str]:
    """The items of a text, which may also be a list in JSON or, from pandas, in Python."""
    text = text.strip()
    if text[:2] in ("['", '["', "[]") and text.endswith("]"):
        try:
            items = json.loads(text)
        except (ValueError, RecursionError):
            if not _PYTHON_STRING.sub("", text[1:-1]).strip(", "):
                return [single or double for single, double in _PYTHON_STRING.findall(text)]
        else:
            return [item for item in items if isinstance(item, str)]
    return split(text)


def objects_in(text: str) -> list[dict[str, object]]:
    """The objects in a text that is a JSON list of objects, or else []."""
    try:
        items = json.loads(text) if text.startswith('[{"') else []
    except (ValueError, RecursionError):
        return []
    return items if all(isinstance(item, dict) for item in items) else []


def joined(items: Sequence[str], separator: str, read: Callable[[str], list[str]] = listed) -> str:
    """The plainest text from which `read` gives these items back."""
    for text in (separator.join(items), "; ".join(items), "; ".join(items) + ";"):
        if read(text) == list(items):
            return text
    return json.dumps(list(items), ensure_ascii=False)


def without_tags(keywords: Sequence[str], tags: Sequence[str]) -> list[str]:
    """The keywords less one copy of each tag, which exports put among them for Zotero."""
    spare = Counter(tags)
    kept = []
    for keyword in keywords:
        if spare[keyword] > 0:
            spare[keyword] -= 1
        else:
            kept.append(keyword)
    return kept
