"""Links from a note to other papers: `[[citation key]]`, or `[[title]]`, with an optional label."""

import re
from collections.abc import Callable
from typing import NamedTuple

from reader.markup.delimiters import formula_at
from reader.markup.fences import prose_and_code

SCHEME = "paper:"  # before a paper's id, in the address of a rendered link
_LINK_OR_LITERAL = re.compile(
    r"\[\[(?P<target>[^\[\]|\n]{1,400}?)(?:\\?\|(?P<label>[^\[\]\n]{0,400}))?\]\]"
    r"|``[^\n]{1,500}?``|`[^`\n]{1,500}`|\\.|\$"
)


class Link(NamedTuple):
    target: str
    label: str  # "" to show the paper's title
    in_table: bool  # where a bar would end the cell

    def written(self, target: str, label: str) -> str:
        bar = "\\|" if self.in_table else "|"
        return f"[[{target}{bar}{label}]]" if label else f"[[{target}]]"


def replace_links(note: str, replacement: Callable[[Link], str | None]) -> str:
    """A note with its links replaced, except in code and formulas, or where None is returned."""
    if "[[" not in note:
        return note
    return "".join(
        line if is_code or "[[" not in line else _in_line(line, replacement)
        for line, is_code in prose_and_code(note)
    )


def _in_line(line: str, replacement: Callable[[Link], str | None]) -> str:
    pieces, done, position = [], 0, 0
    in_table = line.lstrip().startswith("|")
    while found := _LINK_OR_LITERAL.search(line, position):
        position = found.end()
        if found[0] == "$" and (formula := formula_at(line, found.start(), len(line))):
            position = formula[1]
        elif target := (found["target"] or "").strip():
            link = Link(target, (found["label"] or "").strip(), in_table)
            pieces += [line[done : found.start()], replacement(link) or found[0]]
            done = position
    return "".join([*pieces, line[done:]])


def targets(note: str) -> list[str]:
    found: list[str] = []
    replace_links(note, lambda link: found.append(link.target))
    return list(dict.fromkeys(found))


def retargeted(note: str, new_keys: dict[str, str]) -> str:
    """A note whose links use `new_keys`, which maps old keys in lower case to new ones."""

    def replacement(link: Link) -> str | None:
        key = new_keys.get(link.target.lower())
        return key and link.written(key, link.label)

    return replace_links(note, replacement)
