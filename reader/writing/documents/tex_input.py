"""TeX's input: a stack of files and expanded macros, from which commands take their arguments."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from reader.writing.documents.document import Place

COMMAND = r"\\(?:[a-zA-Z@]+|[\s\S])"
_VERBATIM = (
    r"[BLS]?[vV]erbatim(?:tab|write|Out)?|(?:boxed|spv|semiv)v?erbatim|lstlisting|minted"
    r"|tcblisting|CCSXML|(?:lua|py)code|filecontents"
)
_UNREAD = re.compile(
    rf"(?P<comment>%.*)|\\begin[ \t]*\{{(?P<environment>(?:{_VERBATIM})\*?)\}}"
    r"|\\(?:[vV]erb\*?|spverb|lstinline(?:\[[^\]\n]{0,200}\])?"
    r"|mint(?:inline)?(?:\[[^\]\n]{0,200}\])?\{\w+\})(?![a-zA-Z@])"
    r"(?:\{(?:[^{}\n]|\{[^{}\n]*+\}){0,2000}+\}|(?P<sign>[^\s{}\\]).{0,2000}?(?P=sign))"
    r"|\\(?:url|nolinkurl|href|path)[ \t]*\{[^{}\n]*+\}|\\string\\(?:[a-zA-Z]+|.)"
    r"|(?P<escape>\\[\\%])"
)
_HELD_FILE = re.compile(r"[ \t]*(?:\[([^\]\n]*)\])?[ \t]*\{([^{}\n]*)\}")
_BRACE = re.compile(r"\\[\s\S]|[{}]")
_GAP = re.compile(r"[ \t]*+(?:%?\n[ \t]*+(?:%\n[ \t]*+)*+)?")  # which a blank line ends
_TOKEN = re.compile(rf"{COMMAND}|[^\s}}]")
_IN_OPTION = re.compile(r"\\[\s\S]|[{}\])>]|\n[ \t]*\n")
_CLOSING = {"[": "]", "(": ")", "<": ">"}
_LONGEST_OPTION = 2000


def without_comments(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The text without comments and verbatim text, on the same lines. A comment leaves its `%`.

    With it come the options, name and text of each file that `filecontents` would write.
    """
    parts, held, position = [], [], 0
    endless: set[str] = set()
    while found := _UNREAD.search(text, position):
        parts.append(text[position : found.start()])
        position = found.end()
        if not (name := found["environment"]):
            parts.append("%" if found["comment"] else found["escape"] or "{}")
        elif name in endless or (end := text.find(f"\\end{{{name}}}", position)) < 0:
            endless.add(name)
        else:
            if name.startswith("filecontents") and (head := _HELD_FILE.match(text, position, end)):
                held.append((head[1] or "", head[2], text[head.end() : end]))
            parts.append("%\n" * text.count("\n", position, end))
            position = end + len(f"\\end{{{name}}}")
    return "".join([*parts, text[position:]]), held


def joined(argument: str) -> str:
    """An argument on one line, as TeX reads it."""
    return " ".join(re.sub(r"(?<!\\)%\n[ \t]*", "", argument).split())


@dataclass
class Frame:
    """A file, or what a macro stands for."""

    text: str
    file: Path
    line: int = 1
    macro: str = ""
    position: int = 0
    silent_to: int = 0  # before this position there is no prose
    _counted: int = 0

    def place(self, position: int) -> Place:
        """The place of a position, which must not lie before the last one that was asked for."""
        self.line += self.text.count("\n", self._counted, position)
        self._counted = max(self._counted, position)
        return Place(self.file, self.line)

    @cached_property
    def closings(self) -> dict[int, int]:
        """Where each group ends. Found in one pass, as an open brace may never be closed."""
        closings, opened = {}, []
        for found in _BRACE.finditer(self.text):
            if found[0] == "{":
                opened.append(found.start())
            elif found[0] == "}" and opened:
                closings[opened.pop()] = found.start()
        return closings


@dataclass
class Input:
    frames: list[Frame] = field(default_factory=list)

    def _ahead(self) -> tuple[Frame, int]:
        """Where the next argument would begin. A macro's last command takes it from outside."""
        for frame in reversed(self.frames):
            gap = _GAP.match(frame.text, frame.position)
            start = gap.end() if gap else frame.position
            if start < len(frame.text) or frame is self.frames[0]:
                break
        return frame, start

    @property
    def is_silent(self) -> bool:
        return any(frame.position < frame.silent_to for frame in self.frames)

    def silence(self, arguments: int) -> None:
        """Mark the next options and arguments as no prose. They are still read, and may cite."""
        positions = [frame.position for frame in self.frames]
        self.sign("*")
        self.options()
        for _ in range(arguments):
            self.argument()
        for frame, position in zip(self.frames, positions, strict=True):
            if frame.position != position:
                frame.silent_to, frame.position = frame.position, position

    def peek(self) -> str:
        frame, start = self._ahead()
        return frame.text[start : start + 1]

    def place(self) -> Place:
        """That of the next argument."""
        frame, start = self._ahead()
        return frame.place(start)

    def match(self, pattern: re.Pattern[str]) -> str:
        """Take what comes next, if it fits the pattern."""
        frame, start = self._ahead()
        if not (found := pattern.match(frame.text, start)):
            return ""
        frame.position = found.end()
        return found[0]

    def sign(self, sign: str) -> bool:
        """Take a sign such as `*`, if that comes next."""
        frame, start = self._ahead()
        if is_next := frame.text.startswith(sign, start):
            frame.position = start + 1
        return is_next

    def group(self) -> str | None:
        frame, start = self._ahead()
        if not frame.text.startswith("{", start) or (end := frame.closings.get(start)) is None:
            return None
        frame.position = end + 1
        return frame.text[start + 1 : end]

    def argument(self) -> str:
        """A group, or else a single token."""
        return (self.group() or "") if self.peek() == "{" else self.match(_TOKEN)

    def option(self, openings: str = "[") -> str | None:
        frame, start = self._ahead()
        opening = frame.text[start : start + 1]
        if not opening or opening not in openings:
            return None
        if frame.text.find(_CLOSING[opening], start, start + _LONGEST_OPTION) < 0:
            return None
        position = start + 1
        while found := _IN_OPTION.search(frame.text, position, start + _LONGEST_OPTION):
            position = found.end()
            if found[0] == _CLOSING[opening]:
                frame.position = position
                return frame.text[start + 1 : found.start()]
            if found[0] == "{" and found.start() in frame.closings:
                position = frame.closings[found.start()] + 1
            elif found[0][0] in "{}\n":
                break
        return None

    def options(self, openings: str = "[") -> list[str]:
        return list(iter(lambda: self.option(openings), None))
