"""Finding the translation in a reply, among the remarks and markup that chat models add."""

import re
from collections.abc import Sequence

from reader.assistant.flaws import is_stopped, width
from reader.assistant.verbatim import PLACEHOLDER

_NUMBERED = re.compile(r"(\d{1,3})\s?[.、．:：)）]\**\s*(.*)")
_WIDE_PLACEHOLDER = re.compile(r"[{｛]\s*([0-9]{1,4})\s*[}｝]")
_MARKUP = re.compile(r"^```.*|^[-*_=\s]+$|^[#>\s]+|\*\*|<\|\w+\|>")
_LABEL = re.compile(r"(?:中文)?(?:翻译|译文)(?:结果|如下)?[:：]\s*|Translation: ")
_IN_JSON = re.compile(r'\{\s*"\w+":\s*"(.+)"\s*\}')
_QUOTES = ('""', "“”", "「」")


def numbered(reply: str, sources: Sequence[str]) -> list[str] | None:
    """Each source's line. None unless each number is there once, and in order.

    If a model joins two sentences, every later number is on another's translation.
    """
    parts: list[str] = []
    is_open = False
    for line in _lines(reply):
        if found := _NUMBERED.fullmatch(line):
            if int(found[1]) != len(parts) + 1 or len(parts) == len(sources):
                return None
            parts.append(found[2])
        elif is_open:
            parts[-1] = f"{parts[-1]} {line}".strip()
        is_open = bool(parts) and _goes_on(parts[-1], sources[len(parts) - 1], line)
    return parts if len(parts) == len(sources) else None


def single(reply: str, source: str) -> str:
    """Of the reply's paragraphs, the one that is most like a translation of the source."""
    parts: list[str] = []
    is_open = False
    for line in _lines(reply):
        if is_open:
            parts[-1] = f"{parts[-1]} {line}".strip()
        elif line:
            parts.append(_unwrapped(line, source))
        is_open = bool(parts) and not _introduces(line) and _goes_on(parts[-1], source, line)

    def unlikeness(part: str) -> tuple[bool, bool, float]:
        share = max(width(part), 1) / width(source)
        lacks = set(PLACEHOLDER.findall(part)) != set(PLACEHOLDER.findall(source))
        return _introduces(part), lacks, max(share, 1 / share)

    return min(parts, key=unlikeness, default="")


def _lines(reply: str) -> list[str]:
    reply = re.sub("[\u2010\u2011]", "-", _WIDE_PLACEHOLDER.sub(r"{\1}", reply))
    return [" ".join(_MARKUP.sub("", line).split()) for line in reply.splitlines()]


def _goes_on(part: str, source: str, line: str) -> bool:
    """Whether the next line is more of a sentence, and so no remark."""
    return not part or (bool(line) and is_stopped(source) and not is_stopped(part))


def _introduces(line: str) -> bool:
    return line.endswith((":", "："))


def _unwrapped(line: str, source: str) -> str:
    line = found[1] if (found := _IN_JSON.fullmatch(line)) else line
    if (label := _LABEL.match(line)) and label.end() < len(line):
        line = line[label.end() :]
    is_quoted = line[:1] + line[-1:] in _QUOTES and source[0] not in '"“「'
    return line[1:-1] if is_quoted and line[0] not in line[1:-1] else line
