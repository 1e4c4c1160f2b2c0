"""A note's HTML as a tree.

`hypertext` is not used, as it takes doubtful tags for text, and in a note every tag is markup.
Python's own parser takes quadratic time on some broken input.
"""

import re
from collections import Counter

from reader.formats.fields.notes import unescaped
from reader.markup.hypertext.elements import Element
from reader.system import limits

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>"
    r'|<(?P<end>/)?(?P<name>[a-zA-Z][\w:-]*+)(?P<attributes>(?:[^<>"]++|"[^"]*+")*+)>',
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+))""")
_EMPTY = frozenset(("br", "hr", "img", "col", "wbr", "meta", "link", "input"))
_ENDED_BY_NEXT = frozenset(("p", "li", "td", "th", "tr", "dt", "dd"))


def tree(source: str) -> Element:
    path, done = [Element("", {}, [])], 0
    open_names: Counter[str] = Counter()

    def close(name: str) -> None:
        while open_names[name]:  # and whatever was left open inside it
            open_names[closed := path.pop().name] -= 1
            if closed == name:
                break

    for tag in _MARKUP.finditer(source):
        if tag.start() > done:
            path[-1].children.append(unescaped(source[done : tag.start()]))
        name, done = (tag["name"] or "").lower(), tag.end()
        if tag["end"] or (name == path[-1].name and name in _ENDED_BY_NEXT):
            close(name)
        if name and not tag["end"]:
            path[-1].children.append(element := Element(name, _attributes(tag["attributes"]), []))
            if name not in _EMPTY and len(path) < limits.NESTING_DEPTH:
                path.append(element)
                open_names[name] += 1
    path[-1].children.append(unescaped(source[done:]))
    return path[0]


def _attributes(text: str) -> dict[str, str]:
    # In an address, "&copy=1" is no entity.
    return {
        name.lower(): re.sub(r"&#?\w++;", lambda entity: unescaped(entity[0]), "".join(values))
        for name, *values in _ATTRIBUTE.findall(text)
    }
