"""Reads the citations of pandoc's Markdown, which Quarto and R Markdown write too."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml
from markdown_it import MarkdownIt

from reader.system import FormatError, Message
from reader.writing.documents import latex
from reader.writing.documents.document import Bibliography, Document, Place
from reader.writing.documents.source_files import SourceFiles, no_such_file, real
from reader.writing.documents.tex_input import Frame

_KEY = r"[\w*](?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*+"
_IN_PARAGRAPH = r"\n(?![ \t]*\n)"
_INLINE = re.compile(
    r"(?P<span><!--|<(?:pre|script|style|textarea)\b|\\begin\{[\w*]{1,40}\}|\$\$)"
    r"|\{\{< *include +(?P<include>[^<>\n]{1,1000}?) *>\}\}|\{\{<[^<>\n]*+>\}\}"
    r"|\\[a-zA-Z]++\*?(?:(?:\[[^\[\]\n]*+\]){0,2}\{[^{}]*+\})+|\\[^a-zA-Z\n]|(?P<ticks>`+)"
    rf"|\$(?!\s)(?:[^$\\\n]|\\.|{_IN_PARAGRAPH}){{1,2000}}+(?<!\s)\$(?!\d)"
    r"|<[a-zA-Z/][^<>]{0,2000}+>|(?<=\])\((?:[^()\n]|\([^()\n]*+\)){0,2000}+\)"
    r"|\{(?:[#.]|\w+=)[^{}\n]*+\}|^ {0,3}\[(?![\^@])[^\[\]\n]++\]:[ \t]*\S+.*|^:::.*"
    rf"|(?<![^\W_])(?<!(?<!\.)\.)"
    rf"@(?:\{{(?P<odd>(?:[^\s{{}}]|\{{[^\s{{}}]*+\}})++)\}}|(?P<key>{_KEY}))",
    re.MULTILINE,
)
_RAW_CITATION = re.compile(r"\\.*?[cC]ite", re.DOTALL)  # which pandoc hands to LaTeX as it is
_CROSS_REFERENCE = re.compile(
    r"(?:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg"
    r"|tip|nte|wrn|imp|cau)[:-]",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"^[ \t>]*+(?:\(@([\w-]+)\)|@([\w-]+)\))[ \t]", re.MULTILINE)
# What pandoc indents text under, and CommonMark does not know: notes, definitions, other lists.
_ITEM = re.compile(
    r"^( {0,3})(?:\[\^[^\]\s]+\]:|(?:[:~]|\(?(?:[a-z#]|[ivx]+|@[\w-]*)[.)]|\(\d+\))(?=[ \t]))"
    r"[ \t]*",
    re.MULTILINE,
)
_METADATA = re.compile(r"(?:\A\s*?|\n[ \t]*\n)^---[ \t]*\n(?=[^\n]*\S)", re.MULTILINE)
_METADATA_END = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_CAPTION = re.compile(r"""(?:fig|tbl)[.-](?:sub)?cap *[:=] *("[^"\n]*"|'[^'\n]*'|.*)""")
_CHILD = re.compile(r"""\bchild *[:=] *(?:c\(([^()\n]*)\)|(["'][^"'\n]*["']))""")
# In the prose, \0 and \2 enclose a key, and \1 fills a line whose text was taken out.
_CITED = re.compile("\0([^\0\2]*)\2")
_MARKUP = re.compile(
    r"\[[^\[\]\0]*+\0[^\[\]]*+\]|-?\0|\[\^[^\[\]]*+\]:?|^[ \t>]*+(?:[-+*]|\d+[.)])?"
    r"|!(?=\[)|[*`\[\]]|\b_+|_+\b",
    re.MULTILINE,
)
_PARAGRAPH = re.compile(r"^(?![ \t]*[#|]).*\S.*(?:\n(?![#|]).*\S.*)*", re.MULTILINE)
_LONGEST_METADATA = 1_000_000
_BLOCKS = MarkdownIt("commonmark").disable(["inline", "text_join", "html_block", "reference"])


def read(document: Document, text: str, files: SourceFiles, *, with_prose: bool) -> None:
    reader = _Reader(document, files, with_prose)
    reader.read(document.path, text)
    if document.path.suffix.lower() == ".qmd":
        folder = document.path.parent
        above = (folder.joinpath(*[".."] * n) for n in range(len(folder.absolute().parents)))
        if project := files.find(each / "_quarto.yml" for each in above):
            try:
                reader.metadata(files.text(project), Place(project, 1), project.parent)
            except FormatError as error:
                document.fault(None, error.message)


class _Reader:
    def __init__(self, document: Document, files: SourceFiles, with_prose: bool) -> None:
        self._document, self._files, self._with_prose = document, files, with_prose
        self._open: list[Path] = []
        self._examples: set[str] = set()
        self._read_tex = latex.reader_of_pieces(document, files)

    def read(self, path: Path, text: str) -> None:
        self._open.append(real(path))
        text = self._without_metadata(path, self._without_code(path, text))
        self._examples.update(a or b for a, b in _EXAMPLE.findall(text))
        self._inlines(text, Place(path, 1), is_prose=self._with_prose)
        self._open.pop()

    def _without_code(self, path: Path, text: str) -> str:
        lines = text.split("\n")
        header = _METADATA.match(text)
        end = header and _METADATA_END.search(text, header.end())
        skipped = text.count("\n", 0, end.end()) + 1 if end else 0
        body = _ITEM.sub(r"\1-   ", "\n" * skipped + "\n".join(lines[skipped:]))
        for token in _BLOCKS.parse(body):
            if token.type not in ("fence", "code_block") or not token.map:
                continue
            first, after = token.map
            if token.type == "fence" and token.content.count("\n") != after - first - 2:
                continue  # pandoc takes a fence that is never closed for text
            for number in range(first, after):
                is_option = number == first or lines[number].startswith("#|")
                if is_option and token.info.startswith("{"):
                    self._chunk_options(lines[number], Place(path, number + 1))
                lines[number] = ""
        return "\n".join(lines)

    def _chunk_options(self, line: str, place: Place) -> None:
        for caption in _CAPTION.findall(line):
            self._inlines(caption, place)
        if children := _CHILD.search(line):
            for name in re.findall(r"""["']([^"']+)["']""", children[0]):
                self._include(name, place)

    def _include(self, name: str, place: Place) -> None:
        folders = (self._document.path.parent, place.file.parent)
        if not (path := self._files.find(folder / name.lstrip("/") for folder in folders)):
            self._document.fault(place, no_such_file(name))
        elif text := self._files.input(self._document, path, place, self._open):
            self.read(path, text)

    def _without_metadata(self, path: Path, text: str) -> str:
        frame, parts, position, kept = Frame(text, path), [], 0, 0
        while start := _METADATA.search(text, position):
            if not (end := _METADATA_END.search(text, start.end())):
                break
            position = end.end()
            block, place = text[start.end() : end.start()], frame.place(start.end())
            is_header = not start.start()
            if self.metadata(block, place, self._document.path.parent, is_sure=is_header):
                parts += [
                    text[kept : start.start()],
                    "\n" * text.count("\n", start.start(), position),
                ]
                kept = position
        return "".join([*parts, text[kept:]])

    def metadata(self, block: str, start: Place, folder: Path, *, is_sure: bool = True) -> bool:
        """Read YAML. False if it is none, as between two rules or in a table."""
        try:
            root = yaml.compose(block[:_LONGEST_METADATA].expandtabs(4), yaml.SafeLoader)
        except (yaml.YAMLError, RecursionError) as error:
            if is_sure:
                mark = getattr(error, "problem_mark", None)
                place = start._replace(line=start.line + (mark.line if mark else 0))
                self._document.fault(place, Message("The YAML cannot be read."))
            return False
        if not isinstance(root, yaml.MappingNode):
            return False
        for names, node in _scalars(root):
            line = start.line + node.start_mark.line + (node.style in ("|", ">"))
            place = start._replace(line=line)
            if names[-1] == "bibliography":
                if node.value and "://" not in node.value and not node.tag.endswith("bool"):
                    paths = [folder / Path(node.value), Path(node.value)]
                    if node.value.startswith("~/"):
                        paths = [Path(node.value).expanduser()]
                    self._document.bibliographies.append(Bibliography(node.value, place, paths))
            elif names == ("references", "id"):
                self._document.defined.add(node.value)
            elif names[0] in ("nocite", "abstract", "title", "subtitle", "thanks"):
                self._inlines(node.value, place, is_prose=self._with_prose and "abstract" in names)
            elif names[0] not in ("references", "header-includes"):
                self._inlines(node.value, place, is_sure=False)  # such as an author's handle
        return True

    def _inlines(
        self, text: str, start: Place, *, is_prose: bool = False, is_sure: bool = True
    ) -> None:
        frame, prose, position = Frame(text, *start), [], 0
        spans = _Spans(text)
        while found := _INLINE.search(text, position):
            prose.append(text[position : found.start()])
            position = spans.end_of(found) if found["span"] or found["ticks"] else found.end()
            if key := found["odd"] or found["key"]:
                if key not in self._examples:
                    is_citation = is_sure and not _CROSS_REFERENCE.match(key)
                    self._document.cite(key, frame.place(found.start()), is_sure=is_citation)
                prose.append(f"\0{key}\2")
            elif found["include"]:
                self._include(found["include"].strip("\"'"), frame.place(found.start()))
            elif is_sure and _RAW_CITATION.match(text, found.start(), position):
                self._read_tex(text[found.start() : position], frame.place(found.start()))
            prose.append("\n\1" * text.count("\n", found.start(), position))
        if is_prose:
            frame = Frame("".join([*prose, text[position:]]), *start)
            for paragraph in _PARAGRAPH.finditer(frame.text):
                first = paragraph.end() - len(paragraph[0].lstrip("\1 \t\n"))
                words = _MARKUP.sub("", _CITED.sub("\0", paragraph[0]).replace("\1", ""))
                keys = _CITED.findall(paragraph[0])
                self._document.add_paragraph(frame.place(first), words, keys)


class _Spans:
    """Finds where code, comments and raw blocks end. One that never does is plain text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._endless_before: dict[str, int] = {}  # so that no stretch is searched twice
        self._paragraph_end = -1

    def end_of(self, found: re.Match[str]) -> int:
        opening, start, limit = found[0], found.end(), len(self._text)
        if opening[0] in "`$":
            if self._paragraph_end < start:
                blank = re.compile(r"\n[ \t]*\n|\Z").search(self._text, start)
                self._paragraph_end = blank.start() if blank else limit
            limit = self._paragraph_end
        if start < self._endless_before.get(opening, 0):
            return start
        if found["ticks"]:
            closing = f"(?<!`){opening}(?!`)"
        else:
            other = opening.replace("\\begin", "\\end").replace("<", "</")
            closing = re.escape("-->" if opening == "<!--" else other)
        if len(self._endless_before) < 100 and (
            end := re.compile(closing).search(self._text, start, limit)
        ):
            return end.end()
        self._endless_before[opening] = limit
        return start


def _scalars(root: yaml.Node) -> Iterator[tuple[tuple[str, ...], yaml.ScalarNode]]:
    """Each value, with the names of the fields that lead to it. An alias is followed once."""
    waiting: list[tuple[tuple[str, ...], yaml.Node]] = [((), root)]
    seen = set()
    while waiting:
        names, node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            yield names, node
        elif id(node) not in seen:
            seen.add(id(node))
            if isinstance(node, yaml.MappingNode):
                named = (pair for pair in node.value if isinstance(pair[0], yaml.ScalarNode))
                waiting += [((*names, name.value), value) for name, value in named][::-1]
            else:
                waiting += [(names, each) for each in node.value][::-1]
