"""A note as a part of a longer Markdown document, which other programs show."""

import re

from reader.markup.inline import markdown

_BLOCKS = markdown(html=False)


def fitted(note: str, highest: int) -> str:
    """With no heading above the level `highest`, and with the line breaks that a note shows."""
    if not note:
        return note
    lines = re.split(r"\r\n?|\n", note)
    blocks = _BLOCKS.parse("\n".join(lines))
    levels = [int(each.tag[1]) for each in blocks if each.type == "heading_open" and not each.level]
    shift = max(highest - min(levels, default=highest), 0)
    for block in reversed(blocks):
        first, end = block.map or (0, 0)
        if block.type == "paragraph_open":
            lines[first : end - 1] = map(_with_break, lines[first : end - 1])
        elif block.type == "heading_open" and shift and not block.level:
            above_rule = " ".join(lines[first : end - 1])  # of a heading that is underlined
            words = above_rule or lines[first].lstrip().lstrip("#").lstrip()
            lines[first:end] = [f"{'#' * min(int(block.tag[1]) + shift, 6)} {words}"]
    return "\n".join(lines)


def _with_break(line: str) -> str:
    return line if line.endswith("\\") else f"{line.rstrip()}  "
