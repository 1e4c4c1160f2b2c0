"""The commands by which a LaTeX document names other files, and where TeX would find those."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from reader.system import limits
from reader.writing.documents.document import Bibliography, Document, Place
from reader.writing.documents.source_files import SourceFiles, no_such_file, real
from reader.writing.documents.tex_input import Input, joined
from reader.writing.documents.tex_macros import Macros

Handler = Callable[[str, Place], None]  # of a command, given its name

_BARE_NAME = re.compile(r'"[^"\n]*"|[^\s{}%\\]+')
_INPUT = re.compile("input|include|subfile(?:include)?|includestandalone|InputIfFileExists")
_IMPORT = re.compile("(?:sub)?(?:import|inputfrom|includefrom)")
_PACKAGE = re.compile("usepackage|RequirePackage|documentclass|LoadClass")
_BIBLIOGRAPHY = re.compile("(?:no)?bibliography|add(?:bibresource|globalbib|sectionbib)|putbib")


@dataclass
class OpenFile:
    path: Path
    folders: list[Path]  # in which its inputs are looked for, the innermost import first
    is_package: bool = False  # of which only the definitions and bibliographies count
    only_preamble: bool = False
    source: Input = field(default_factory=Input)
    groups: int = 0  # that are open
    begins: Place | None = None  # of a \begin{document} that is still open

    def stop(self) -> None:
        for frame in self.source.frames:
            frame.position = len(frame.text)


class TexFiles:
    def __init__(
        self,
        document: Document,
        files: SourceFiles,
        macros: Macros,
        read: Callable[[OpenFile, str], None],
    ) -> None:
        self._document, self._files, self._macros, self._read = document, files, macros, read
        self.open: list[OpenFile] = []
        self._held: dict[str, tuple[bool, str]] = {}  # by filecontents, and whether it overwrites
        self._optional: set[str] = set()  # files that the document tests for

    @property
    def _file(self) -> OpenFile:
        return self.open[-1]

    def handler(self, name: str) -> Handler | None:
        if _BIBLIOGRAPHY.fullmatch(name):
            return self._bibliography
        if _PACKAGE.fullmatch(name):
            return self._package
        if name == "IfFileExists":
            return self._test
        is_import = _IMPORT.fullmatch(name) and name not in self._macros.known
        is_input = _INPUT.fullmatch(name) or is_import
        return self._input if is_input and not self._file.is_package else None

    def hold(self, options: str, name: str, text: str) -> None:
        """Note a file that `filecontents` would write."""
        overwrites = "overwrite" in options or "force" in options
        self._held[self._macros.expanded(name)] = (overwrites, text)

    def _held_text(self, name: str, candidates: list[Path]) -> str | None:
        overwrites, text = self._held.get(name, (False, None))
        return text if text is None or overwrites or not self._files.find(candidates) else None

    def _name(self) -> str:
        return self._macros.expanded(self._file.source.group() or "")

    def _candidates(self, *names: str) -> list[Path]:
        """TeX looks in the folder where it runs. Editors also run it from the one above."""
        main = self._document.path.parent
        folders = [*self._file.folders, self._file.path.parent, main / os.pardir]
        paths = (os.path.expanduser(name) for name in names)  # noqa: PTH111, as Path's can raise
        return list(dict.fromkeys(folder / path for path in paths for folder in folders))

    def _test(self, command: str, place: Place) -> None:
        self._optional.add(self._name().removesuffix(".tex"))

    def _input(self, command: str, place: Place) -> None:
        source, folders = self._file.source, self._file.folders
        source.sign("*")
        source.option()
        if _IMPORT.fullmatch(command):
            base = folders[0] if command.startswith("sub") else folders[-1]
            folders = [base / self._name(), *folders]
        given = source.group() if source.peek() == "{" else source.match(_BARE_NAME)
        if given is None:
            self._document.never_closed("{", place)
        name = self._macros.expanded(given or "").replace('"', "").strip()
        if "\\" in name or name.startswith("|"):
            self._document.cannot_follow(name, place)
        elif name and "#" not in name:
            is_optional = command.endswith("Exists") or name.removesuffix(".tex") in self._optional
            self._include(name, folders, place, command.startswith("subfile"), is_optional)

    def _include(
        self, name: str, folders: list[Path], place: Place, is_subfile: bool, is_optional: bool
    ) -> None:
        names = [name] if name.endswith(".tex") else [f"{name}.tex", name]
        candidates = [folders[0] / each for each in names] + self._candidates(*names)
        if (text := self._held_text(names[0], candidates)) is not None:
            self._held[names[0]] = (True, "")  # read once, as any other file is
            if text and len(self.open) <= limits.INPUT_DEPTH:
                self._read(OpenFile(candidates[0], folders), text)
            return
        path = self._files.find(candidates)
        if not (path or is_optional):
            path, is_part_of_tex = self._files.find_with_tex(name if "." in name else names[0])
            if is_part_of_tex:
                return
            if not path:
                self._document.fault(place, no_such_file(name))
        if path:
            self._follow(OpenFile(path, [path.parent] * is_subfile + folders), place)

    def _follow(self, file: OpenFile, place: Place) -> None:
        open_files = [real(each.path) for each in self.open]
        if text := self._files.input(self._document, file.path, place, open_files):
            self._read(file, text)

    def _package(self, command: str, place: Place) -> None:
        """A package or class in the document's own folder may define commands that cite."""
        file, is_class = self._file, command.lower().endswith("class")
        options = joined(file.source.option() or "")
        for name in map(str.strip, self._name().split(",")):
            if name.startswith("biblatex") and not re.search(r"backend ?= ?bibtex", options):
                self._document.processor = "biber"
            if not (is_class and name == "subfiles"):
                path = self._files.find(
                    [file.folders[-1] / f"{name}.{'cls' if is_class else 'sty'}"]
                )
                if path and real(path) not in self._document.files:
                    self._follow(OpenFile(path, file.folders, is_package=True), place)
            elif len(self.open) == len(file.folders) == 1:
                self._borrow_preamble(options, place)

    def _borrow_preamble(self, name: str, place: Place) -> None:
        """A subfile that is compiled alone has that of its main file."""
        if main := self._files.find(self._candidates(f"{name}.tex", name)):
            self._follow(OpenFile(main, [main.parent], only_preamble=True), place)
            self._document.borrowed.add(real(main))
            self._file.folders.append(main.parent)

    def _bibliography(self, command: str, place: Place) -> None:
        options = self._file.source.option() or ""
        if "location=remote" not in options.replace(" ", ""):
            self.add_bibliographies(options if command == "putbib" else self._name(), place)

    def add_bibliographies(self, names: str, place: Place) -> None:
        """A package's count only if they exist, as it may name them in a definition."""
        for name in filter(None, map(str.strip, self._macros.expanded(names).split(","))):
            file = name if name.lower().endswith((".bib", ".bibtex")) else f"{name}.bib"
            candidates = self._candidates(file)
            text = self._held_text(file, candidates)
            if self._file.is_package and not (text or self._files.find(candidates)):
                continue
            if re.search(r"[\\#]", name):
                self._document.cannot_follow(name, place)
            else:
                self._document.bibliographies.append(Bibliography(file, place, candidates, text))
