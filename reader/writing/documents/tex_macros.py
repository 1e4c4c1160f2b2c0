"""A document's own commands and switches, as far as they decide what it cites."""

import re
from typing import NamedTuple

from reader.writing.documents.tex_citations import shape_of
from reader.writing.documents.tex_input import COMMAND, Input, joined

_COMMAND = re.compile(COMMAND)
_PARAMETER = re.compile(r"\\[\s\S]|#[#1-9]")
_PARAMETER_TEXT = re.compile(r"[^{}]{0,100}(?=\{)")
_SPECIFIER = re.compile(r"[\s+!]*(?:([mos])|O\{([^{}]*)\})")
_PROGRAMMING = re.compile(r"\\(?:[a-zA-Z]*@|csname|expandafter|futurelet|catcode)")
_PRIMITIVE = re.compile(
    "if(?:x|num|dim|odd|case|cat|[vhm]mode|inner|void|[hv]box|eof|true|false|defined|csname)?"
)
_CONDITIONAL = re.compile(r"\\(?:(if[a-zA-Z@]*|else|fi)(?![a-zA-Z@])(?=\s?(\{?))|[\s\S])")
_NOT_ZERO = re.compile(r"0(?![0=<>])")
_LONGEST_NAME = 10_000
_DEEPEST_NAME = 5

DEFINITIONS = re.compile(
    r"(?:new|renew|provide)(?:command|environment|robustcmd)|DeclareRobustCommand|[gex]?def"
    r"|(?:New|Renew|Provide|Declare)(?:Expandable)?DocumentCommand|let|(?:New|Renew)CommandCopy"
    r"|Declare(?:Multi)?CiteCommand"
)


class Macro(NamedTuple):
    parameters: tuple[str | None, ...]  # None if required, "*" for a star, or else the default
    body: str

    def applied(self, source: Input, most: int) -> str | None:
        """Take the arguments, and return what the call stands for, unless that is too long."""
        arguments = {"##": "#"}
        for number, default in enumerate(self.parameters, 1):
            if default == "*":
                given: str | None = "*" * source.sign("*")
            else:
                given = source.argument() if default is None else source.option()
            arguments[f"#{number}"] = (default or "") if given is None else given
        if sum(self.body.count(name) * len(text) for name, text in arguments.items()) > most:
            return None
        return _PARAMETER.sub(lambda found: arguments.get(found[0], found[0]), self.body)


class Macros:
    def __init__(self, job: str) -> None:
        self.known = {"jobname": Macro((), job)}

    def define(self, command: str, source: Input, *, is_sure: bool, in_package: bool) -> None:
        """Read a definition. It is not sure where it may be in a branch that TeX passes over."""
        for name, macro in _definitions(command, source, self.known).items():
            old, shape = self.known.get(name), shape_of(name)
            if (shape and shape.is_sure) or (old and command.lower().startswith("provide")):
                continue
            if macro is None or not _can_follow(macro, in_package):
                self.known.pop(name, None)  # its arguments then count as any other text
            elif is_sure or not old or _weight(macro) >= _weight(old):
                self.known[name] = macro

    def expanded(self, argument: str) -> str:
        """A key or a file's name, with the macros that have no parameters put in."""

        def meaning(found: re.Match[str]) -> str:
            macro = self.known.get(found[1])
            is_short = macro and len(macro.body) * len(text) < 100 * _LONGEST_NAME
            return macro.body if macro and is_short and not macro.parameters else found[0]

        text = joined(argument)
        for _ in range(_DEEPEST_NAME):
            if "\\" in text and len(text) < _LONGEST_NAME:
                text = re.sub(r"\\([a-zA-Z@]+) ?", meaning, text)
        return re.sub(r"\\(?:detokenize|string|protect) ?|\\(?=[_&])|[{}]", "", text)


def _weight(macro: Macro) -> tuple[bool, int, int]:
    """Of two definitions that may each hold, the one that hides less is the safer guess."""
    return _cites(macro), macro.body.count("#"), len(macro.body)


def _cites(macro: Macro) -> bool:
    return any(shape_of(name[1:]) for name in _COMMAND.findall(macro.body))


def _can_follow(macro: Macro, in_package: bool) -> bool:
    if in_package:  # which may store an argument for later in ways that only TeX can follow
        return _cites(macro) and not _PROGRAMMING.search(macro.body)
    return _cites(macro) or not _PROGRAMMING.search(macro.body)


def _definitions(command: str, source: Input, known: dict[str, Macro]) -> dict[str, Macro | None]:
    source.sign("*")
    name = joined(source.argument()).removeprefix("\\")
    if name == "csname":
        return {}
    if command == "let" or command.endswith("Copy"):
        source.sign("=")
        other = source.argument()
        is_citing = shape_of(other[1:]) or other in ("\\input", "\\iffalse", "\\iftrue")
        return {name: known.get(other[1:], Macro((), other) if is_citing else None)}
    if command.endswith("CiteCommand"):
        for _ in range(2 if "Multi" in command else 4):
            source.options()
            source.argument()
        return {name: Macro((), "\\cites" if "Multi" in command else "\\cite")}
    parameters = _parameters(command, source)
    names = [name, f"end{name}"] if command.endswith("environment") else [name]
    bodies = [joined(source.argument()) for _ in names]
    if parameters is None:
        return {name: None}
    return {
        n: Macro(parameters if n == name else (), b) for n, b in zip(names, bodies, strict=True)
    }


def _parameters(command: str, source: Input) -> tuple[str | None, ...] | None:
    """None for those that cannot be followed, such as the delimited ones of `\\def`."""
    if command.endswith("def"):
        text = joined(source.match(_PARAMETER_TEXT))
        return (None,) * text.count("#") if re.fullmatch(r"(?:#\d)*", text) else None
    if command.endswith("DocumentCommand"):
        text = joined(source.argument())
        kinds = {"m": None, "s": "*"}
        if len(text) > 200 or _SPECIFIER.sub("", text):
            return None
        return tuple(kinds.get(kind, default) for kind, default in _SPECIFIER.findall(text))
    count, default = (source.option() or "0").strip(), source.option()
    if not re.fullmatch("[0-9]", count):
        return None
    return (default, *[None] * 8)[: int(count)]


class Conditionals:
    """Passes over the branches that TeX is sure to. Where that takes TeX to tell, both are read."""

    def __init__(self) -> None:
        self._switches: dict[str, bool | None] = {"iftrue": True, "iffalse": False}
        self._open: list[bool] = []  # for each, whether its outcome is known
        self._undecided = 0

    @property
    def are_decided(self) -> bool:
        return not self._undecided

    def settle(self) -> None:
        """Forget those that seem open, as a package's own `\\if…` command may have no `\\fi`."""
        if self._undecided:
            self._open, self._undecided = [], 0

    def follow(self, command: str, source: Input, *, is_sure: bool) -> bool:
        """Act on a command, if it is one of theirs. False if a skipped branch never ends."""
        if command == "newif":
            self._switches[source.argument()[1:]] = False
        elif command == "fi":
            self._close()
        elif command == "else":
            if self._open and self._open[-1]:
                return self._skip(source)
        elif command == "unless":
            self._begin(source.argument()[1:], source, None)
        elif command.startswith("if"):
            is_false = command == "if" and source.match(_NOT_ZERO)
            if self._opens(command, source.peek()):
                outcome = False if is_false else self._switches.get(command)
                self._begin(command, source, outcome)
                return outcome is not False or self._skip(source)
        elif command.endswith(("true", "false")):
            value = command.endswith("true")
            name = "if" + command.removesuffix("true" if value else "false")
            if name != "if" and self._switches.get(name, value) != value:
                self._switches[name] = value if is_sure else None
        return True

    def _opens(self, command: str, following: str) -> bool:
        """Commands such as `\\ifthenelse` take their branches in braces, and have no `\\fi`."""
        if command in self._switches or _PRIMITIVE.fullmatch(command):
            return True
        return command != "iff" and following != "{" and not command.startswith("ifdef")

    def _begin(self, command: str, source: Input, outcome: bool | None) -> None:
        self._open.append(outcome is not None)
        self._undecided += outcome is None
        for _ in range({"ifx": 2, "ifdefined": 1}.get(command, 0)):
            source.match(_COMMAND)  # which is compared, and not carried out

    def _close(self) -> None:
        if self._open:
            self._undecided -= not self._open.pop()

    def _skip(self, source: Input) -> bool:
        depth = 0
        for frame in reversed(source.frames):
            for found in _CONDITIONAL.finditer(frame.text, frame.position):
                if found[1] in ("else", "fi") and not depth:
                    frame.position = found.end()
                    if found[1] == "fi":
                        self._close()
                    return True
                if found[1] == "fi":
                    depth -= 1
                elif found[1] and found[1] != "else":
                    depth += self._opens(found[1], found[2])
            frame.position = len(frame.text)
        self._close()
        return False
