"""Reads a LaTeX document in the order that TeX does, following its inputs and its own macros."""

import re
from collections.abc import Callable

from reader.system import Message, limits
from reader.writing.documents.document import Document, Place
from reader.writing.documents.source_files import SourceFiles
from reader.writing.documents.tex_citations import Shape, shape_of
from reader.writing.documents.tex_files import Handler, OpenFile, TexFiles
from reader.writing.documents.tex_input import COMMAND, Frame, Input, joined, without_comments
from reader.writing.documents.tex_macros import DEFINITIONS, Conditionals, Macro, Macros
from reader.writing.documents.tex_prose import Prose

_TOKEN = re.compile(rf"{COMMAND}|[{{}}]")
_UNREAD_ENVIRONMENT = re.compile(
    "exclude(?:comment|version)|lstnewenvironment|DefineVerbatimEnvironment|newtcblisting"
)
_HIDING = re.compile(r"\\(?:comment|[vV]erbatim)(?![a-zA-Z])")
_KEY = re.compile(r"[^,\s%][^,]*")
_PROSE = re.compile(r"[^,\s]\s+[^,\s]")
_EXPANSION_PER_CHARACTER, _LEAST_EXPANSION, _COST_OF_A_CALL = 20, 1_000_000, 20


def read(document: Document, text: str, files: SourceFiles, *, with_prose: bool) -> None:
    _Reader(document, files, with_prose).read(text)


def reader_of_pieces(document: Document, files: SourceFiles) -> Callable[[str, Place], None]:
    """For the raw TeX in a document of another kind."""
    return _Reader(document, files, with_prose=False).read_piece


class _Reader:
    def __init__(self, document: Document, files: SourceFiles, with_prose: bool) -> None:
        self._document = document
        self._prose = Prose(document) if with_prose else None
        self._macros, self._conditionals = Macros(document.path.stem), Conditionals()
        self._files = TexFiles(document, files, self._macros, self._read_file)
        self._open = self._files.open
        self._unread = {"comment"}  # environments
        self._generated: set[str] = set()  # the keys of a .bbl file
        self._expansion = _LEAST_EXPANSION  # how many characters macros may still give

    def read(self, text: str) -> None:
        document = self._document
        self._read_file(OpenFile(document.path, [document.path.parent]), text)
        if not document.bibliographies:  # or else the .bbl file is made from those
            document.defined |= self._generated
        if self._prose:
            self._prose.end_paragraph()

    def read_piece(self, text: str, place: Place) -> None:
        self._read_file(OpenFile(place.file, [self._document.path.parent]), text, place.line)

    @property
    def _file(self) -> OpenFile:
        return self._open[-1]

    @property
    def _source(self) -> Input:
        return self._open[-1].source

    @property
    def _is_sure(self) -> bool:
        """Whether TeX is sure to come here. A group may be a branch of `\\ifthenelse`."""
        return self._conditionals.are_decided and not self._file.groups

    def _read_file(self, file: OpenFile, text: str, line: int = 1) -> None:
        text, held = without_comments(text)
        for each in held:
            self._files.hold(*each)
        self._expansion += _EXPANSION_PER_CHARACTER * len(text) * (self._expansion > 0)
        self._open.append(file)
        frames, prose = file.source.frames, None if file.is_package else self._prose
        frames.append(Frame(text, file.path, line))
        while frames:
            frame = frames[-1]
            found = _TOKEN.search(frame.text, frame.position)
            if prose:
                prose.text(file.source, found.start() if found else len(frame.text))
            if not found:
                frames.pop()
                continue
            frame.position = found.end()
            if found[0] in "{}":
                file.groups = max(0, file.groups + (1 if found[0] == "{" else -1))
                if prose:
                    prose.brace(found[0])
            else:
                self._command(found[0][1:], frame.place(found.start()))
        self._open.pop()
        if file.begins:
            cut = Message("The document begins here, but it has no end. Is it saved whole?")
            self._document.notices.append(file.begins.says(cut))
            self._document.is_whole = False

    def _command(self, name: str, place: Place) -> None:
        source, in_package = self._source, self._file.is_package
        if DEFINITIONS.fullmatch(name):
            self._macros.define(name, source, is_sure=self._is_sure, in_package=in_package)
        elif handler := self._handler(name):
            handler(name, place)
        elif in_package:
            return
        elif macro := self._macros.known.get(name):
            self._expand(name, macro, place)
        elif shape := shape_of(name):
            self._cite(shape, place)
        elif not self._conditionals.follow(name, source, is_sure=self._is_sure):
            self._document.never_closed(f"\\{name}", place)
        elif self._prose:
            self._prose.command(name, source)

    def _handler(self, name: str) -> Handler | None:
        if name == "documentclass" and self._prose:
            self._prose.begin_preamble()
        if _UNREAD_ENVIRONMENT.fullmatch(name) or name == "includecomment":
            return self._declaration
        if (handler := self._files.handler(name)) or self._file.is_package:
            return handler
        return {
            "begin": self._begin,
            "end": self._end,
            "endinput": self._end_input,
            "bibitem": self._item,
        }.get(name)

    def _insert(self, text: str, place: Place, macro: str = "") -> None:
        """Have some text read next."""
        if self._expansion <= 0:
            return
        self._expansion -= len(text) + _COST_OF_A_CALL
        if self._expansion <= 0 or len(self._source.frames) > limits.NESTING_DEPTH:
            self._give_up_macros(place)
        else:
            self._source.frames.append(Frame(text, *place, macro))

    def _give_up_macros(self, place: Place) -> None:
        self._expansion = 0
        endless = Message("Macros grow without end here, so no more of them were followed.")
        self._document.fault(place, endless)

    def _expand(self, name: str, macro: Macro, place: Place) -> None:
        # A macro that calls itself would stop at a condition that only TeX can judge.
        if self._expansion > 0 and all(frame.macro != name for frame in self._source.frames):
            if (text := macro.applied(self._source, self._expansion)) is None:
                self._give_up_macros(place)
            else:
                self._insert(text, place, name)

    def _cite(self, shape: Shape, place: Place) -> None:
        source = self._source
        source.sign("*")
        notes = source.options("(") if shape.repeats else []
        is_first = True
        while is_first or (shape.repeats and source.peek() in ("[", "{")):
            for _ in range(shape.before):
                notes += [*source.options(), source.argument()]
            notes += source.options("[<")
            start = source.place()
            if (keys := source.group()) is None or re.search(r"\n[ \t]*\n", keys):
                if shape.is_sure and (keys or source.peek() in ("{", "[", "")):
                    self._document.never_closed("{" if keys else source.peek() or "{", place)
                notes.append(keys or "")
                break
            if (not shape.is_sure and "\\" in keys) or (not is_first and _is_prose(keys)):
                notes.append(keys)
            else:
                self._add_keys(keys, start, is_sure=shape.is_sure)
            is_first = False
        for _ in range(shape.after):
            source.options()
            source.group()
        if citing := [note for note in notes if "cite" in note.lower()]:
            self._insert(" ".join(citing), place)

    def _add_keys(self, keys: str, start: Place, *, is_sure: bool) -> None:
        frame = Frame(keys, *start)
        for found in _KEY.finditer(keys):
            place = frame.place(found.start())
            for key in map(str.strip, self._macros.expanded(found[0]).split(",")):
                if "\\" in key:
                    self._document.cannot_follow(key, place)
                elif "#" not in key:
                    # A star joins a reference to the one before, in REVTeX and mciteplus.
                    self._document.cite(key.removeprefix("*") or key, place, is_sure=is_sure)
                    if self._prose:
                        self._prose.keys.append(key)

    def _begin(self, command: str, place: Place) -> None:
        name, file = joined(self._source.group() or ""), self._file
        macro = self._macros.known.get(name)
        if name == "document":
            if file.only_preamble:
                file.stop()
                return
            file.groups = 0
            if len(self._open) == 1:
                self._conditionals.settle()
            file.begins = place if len(self._open) == 1 or self._is_document(file) else None
        if _HIDING.search(macro.body) if macro and name != "comment" else name in self._unread:
            frame = self._source.frames[-1]
            if (end := frame.text.find(f"\\end{{{name}}}", frame.position)) < 0:
                self._document.never_closed(f"\\begin{{{name}}}", place)
            frame.position = len(frame.text) if end < 0 else end + len(f"\\end{{{name}}}")
            return
        if name.endswith("displaycquote"):
            self._cite(Shape(before=int(name != "displaycquote")), place)
        elif macro:
            self._expand(name, macro, place)
        elif name == "refsection" and (names := self._source.option()):
            self._files.add_bibliographies(names, place)
        elif self._prose:
            self._prose.begin(name, self._source)

    def _is_document(self, file: OpenFile) -> bool:
        """Whether an input is a document of its own, and not only the main one's preamble."""
        return "\\end{document}" in file.source.frames[0].text or any(
            outer.begins for outer in self._open[:-1]
        )

    def _end(self, command: str, place: Place) -> None:
        name = joined(self._source.group() or "")
        if self._prose:
            self._prose.end(name)
        if macro := self._macros.known.get(f"end{name}"):
            self._expand(f"end{name}", macro, place)
        if name == "document":
            is_sure = self._is_sure
            for file in [self._file] if self._file.begins else self._open:
                file.begins = None
                if is_sure:
                    file.stop()

    def _end_input(self, command: str, place: Place) -> None:
        if self._is_sure:
            frame = self._source.frames[0]
            if (end := frame.text.find("\n", frame.position)) >= 0:  # the line is still finished
                frame.text = frame.text[:end]
                vars(frame).pop("closings", None)

    def _item(self, command: str, place: Place) -> None:
        self._source.option()
        is_generated = self._file.path.suffix == ".bbl"
        keys = self._generated if is_generated else self._document.defined
        keys.add(self._macros.expanded(self._source.group() or ""))

    def _declaration(self, command: str, place: Place) -> None:
        self._source.option()
        name = self._macros.expanded(self._source.group() or "")
        if command == "includecomment":
            self._unread.discard(name)
        elif self._is_sure or not command.startswith("exclude"):
            self._unread.add(name)


def _is_prose(group: str) -> bool:
    """Whether a group that follows a list of citations is the text going on."""
    return "\\" in group or bool(_PROSE.search(joined(group)))
