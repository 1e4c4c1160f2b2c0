r"""Writes a draft as a LaTeX section, which compiles when it is `\input` in a plain article."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode as Node

from reader.formats.context import Context
from reader.formats.fields import latex
from reader.formats.fields.typed_formulas import typed_formula
from reader.markup import is_web_link, pictures
from reader.markup.citations import Cited
from reader.markup.draft import Citation, Draft, is_displayed, task_of, typed_source
from reader.markup.formula_text import formula_text
from reader.system import Message

_SECTIONS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph")
_STYLES = {"strong": "textbf", "em": "emph", "s": "sout"}
_TASKS = {"☐": r"[{[\phantom{x}]}]", "☑": "[{[x]}]"}
_DEEPEST_LIST = 4  # LaTeX's limit
_CHARACTERS_A_LINE = 60
_LINES_A_PAGE = 35
_PUNCTUATION = {"“": "``", "”": "''", "‘": "`", "’": "'", "–": "--", "—": "---", "\xa0": "~"}
_CHINESE = "\u2e80-\u9fff\uff00-\uffef"
_PLAIN_ADDRESS = re.compile(r"[\w:/.?=+,;@~&()-]+", re.ASCII)
# An input file cannot load a package, so it stands in for those commands that the document lacks.
_STAND_INS = {
    "url": r"[1]{\texttt{\detokenize{#1}}}",
    "href": "[2]{#2}",
    "sout": r"[1]{[struck out: #1]}",
    "includegraphics": r"[2][]{\fbox{Load graphicx to show this picture}}",
    "eqref": r"[1]{(\ref{#1})}",
    **dict.fromkeys(("autoref", "cref", "Cref"), r"{\ref}"),
}
# LaTeX's own \cite takes no words before the keys. A condition in the text would stop pandoc.
_TWO_NOTES = (
    r"{o o m}{\IfValueTF{#2}{#1~\if\relax\detokenize{#2}\relax\cite{#3}\else\cite[{#2}]{#3}\fi}"
    r"{\IfValueTF{#1}{\cite[{#1}]{#3}}{\cite{#3}}}}"
)
_IN_LATEX_ITSELF = ("cite", "nocite", "ref", "pageref", "label", "textbf", "emph")
_IN_BRACKETS = rf"\let\citeoutsidedraft\cite {latex.CITE_IN_BRACKETS}"
_AS_BEFORE = r"\let\cite\citeoutsidedraft"
# The pictures are beside this file, which need not be beside the document.
_OWN_FOLDER = (
    r"\edef\draftfolder{\ifdefined\CurrentFilePath\ifx\CurrentFilePath\empty\else"
    r"\CurrentFilePath/\fi\fi}"
)
_POINTS_PER_INCH = 72
_WIDEST_POINTS = 2000  # far wider than a page, and far below TeX's largest length
_UNKNOWN_LETTERS = (
    "% Compile with XeLaTeX, and for Chinese load ctex. pdfLaTeX shows [?] for what it lacks.\n"
    r"\expandafter\def\csname UTFviii@undefined@err\endcsname#1{[?]}"
)


def write(draft: Draft, bibliography: str, context: Context) -> str:
    title, levels = draft.heading_levels(context.title)
    writer = _Writer(levels, context)
    heading = [f"\\section{{{writer.text(title)}}}"] * bool(title)
    body = "\n\n".join([*heading, *writer.blocks(draft.tree.children)])
    lines = [f"% \\input this file. Its references are in {bibliography}."]
    lines += [f"\\ProvideDocumentCommand{{\\{n}}}{_TWO_NOTES}" for n in writer.with_words_before]
    lines += [f"\\providecommand{{\\{name}}}{its}" for name, its in writer.stand_ins.items()]
    if "includegraphics" in writer.stand_ins:
        lines.append(_OWN_FOLDER)
        context.notify(Message("The draft has pictures. Load the graphicx package to show them."))
    if unknown := writer.unknown_formulas:
        context.notify(
            Message(
                "{count:,} {count:formula has|formulas have} a mistake or an unknown command, and"
                " {count:is|are} written as text. The first is {formula}",
                count=len(unknown),
                formula=unknown[0][:100],
            )
        )
    if writer.needs_unicode:
        lines.append(_UNKNOWN_LETTERS)
        context.notify(
            Message(
                "The draft has characters that pdfLaTeX lacks. Compile it with XeLaTeX, and for"
                " Chinese load the ctex package."
            )
        )
    if r"\cite" in body:
        lines.append(_IN_BRACKETS)
        body += f"\n\n{_AS_BEFORE}"
    return "\n".join(lines) + f"\n\n{body}\n"


class _Writer:
    def __init__(self, levels: dict[str, int], context: Context) -> None:
        self._levels, self._context = levels, context
        self._lists: list[str] = []  # the environments that are open
        self.stand_ins: dict[str, str] = {}
        self.with_words_before: dict[str, None] = {}  # commands that cite, in their order
        self.needs_unicode = False
        self.unknown_formulas: list[str] = []

    def _command(self, name: str) -> str:
        if name not in _IN_LATEX_ITSELF:
            self.stand_ins[name] = _STAND_INS.get(name, r"{\cite}")
        return f"\\{name}"

    def blocks(self, nodes: Iterable[Node]) -> Iterator[str]:
        return filter(None, map(self._block, nodes))

    def _block(self, node: Node) -> str:
        match node.type:
            case "heading":
                level = self._levels.get(node.tag) if node.parent and node.parent.is_root else 0
                command = _SECTIONS[min(level, len(_SECTIONS)) - 1] if level else "textbf"
                return f"\\{command}{{{self._inline(node.children[0], is_short=True)}}}"
            case "blockquote":
                return self._nested("quote", node)
            case "bullet_list":
                return self._nested("itemize", node)
            case "ordered_list":
                return self._nested("enumerate", node)
            case "fence" | "code_block":
                return self._code_block(node.content)
            case "table":
                return self._table(node)
            case "hr":
                return r"\begin{center}\rule{0.5\linewidth}{0.4pt}\end{center}"
        return self._inline(node.children[0]).strip()

    def _nested(self, name: str, node: Node) -> str:
        """A list or a quote. One that is too deep for LaTeX goes on within the one around it."""
        is_open = len(self._lists) < _DEEPEST_LIST
        self._lists += [name] * is_open
        counter = "enum" + ("", "i", "ii", "iii", "iv")[self._lists.count("enumerate")]
        if name == "quote":
            inside = "\n\n".join(self.blocks(node.children))
        else:
            inside = "\n".join(map(self._item, node.children))
        if not is_open:
            return inside
        self._lists.pop()
        if (start := int(node.attrs.get("start", 1))) != 1:
            inside = f"\\setcounter{{{counter}}}{{{start - 1}}}\n{inside}"
        return f"\\begin{{{name}}}\n{inside}\n\\end{{{name}}}" if inside else ""

    def _item(self, node: Node) -> str:
        box = _TASKS.get(task_of(node), "")
        inside = "\n\n".join(self.blocks(node.children))
        return f"\\item{box} {'{}' * inside.startswith('[')}{inside}".rstrip()

    def _code_block(self, code: str) -> str:
        code = code.expandtabs(4).rstrip("\n")
        if code.isascii() and r"\end" not in code:
            return f"\\begin{{verbatim}}\n{code}\n\\end{{verbatim}}"
        lines = (self._code(line).replace(" ", "~") for line in code.split("\n"))
        inside = "\\\\\n".join(f"\\mbox{{}}{line}" for line in lines)
        return f"\\begin{{flushleft}}\\ttfamily\n{inside}\n\\end{{flushleft}}"

    def _table(self, node: Node) -> str:
        rows = [row.children for part in node.children for row in part.children]
        lengths = [[_length(cell) for cell in row] for row in rows]
        widths = [min(max(*column, 3), _CHARACTERS_A_LINE) for column in zip(*lengths, strict=True)]
        sides = [str(c.attrs.get("style", "l")).removeprefix("text-align:")[0] for c in rows[0]]
        cells = [[self._inline(cell.children[0], is_short=True) for cell in row] for row in rows]
        cells[0] = [cell and f"\\textbf{{{cell}}}" for cell in cells[0]]
        columns, shares = "".join(sides), [1.0] * len(widths)
        if sum(widths) + 2 * len(widths) > _CHARACTERS_A_LINE:  # so its cells must wrap
            shares = [(width + 8) / (sum(widths) + 8 * len(widths)) for width in widths]
            columns = "".join(f"p{{\\dimexpr{s:.3f}\\linewidth-2\\tabcolsep}}" for s in shares)
            aligned = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}
            cells = [[f"{aligned[s]} {c}" for s, c in zip(sides, r, strict=True)] for r in cells]
        lines = [" & ".join(row) + r" \tabularnewline" for row in cells]
        heading, *lines = (f"{{}}{line}" if line[0] in "[*" else line for line in lines)
        pages: list[list[str]] = [[]]
        used = 0
        for line, row in zip(lines, lengths[1:], strict=True):  # a table would run off its page
            longest = max(length / share for length, share in zip(row, shares, strict=True))
            height = 1 + int(longest / _CHARACTERS_A_LINE)
            if (used := used + height) > _LINES_A_PAGE and pages[-1]:
                pages.append([])
                used = height
            pages[-1].append(line)
        top = [r"\begin{center}", f"\\begin{{tabular}}{{{columns}}}", r"\hline", heading, r"\hline"]
        bottom = [r"\hline", r"\end{tabular}", r"\end{center}"]
        return "\n\n".join("\n".join([*top, *page, *bottom]) for page in pages)

    def _inline(self, parent: Node, *, is_short: bool = False) -> str:
        """`is_short` is for a heading or a cell, in which nothing may begin a line."""
        pieces = [""]
        for node in parent.children:
            if node.type == "citation":
                pieces[-1] = _tied(pieces[-1], is_first=len(pieces) <= 2)
                pieces.append(self._citation(node.meta["citation"]))
            elif node.type == "text":
                follows_word = bool(pieces[-1][-1:].strip())
                pieces.append(self.text(_curled(node.content, follows_word=follows_word)))
            elif node.type == "hardbreak":
                pieces.append(" " if is_short or not any(map(str.strip, pieces)) else "\\newline\n")
            else:
                pieces.append(self._piece(node, is_short))
        return "".join(pieces)

    def _piece(self, node: Node, is_short: bool) -> str:
        match node.type:
            case "softbreak":
                return "\n"
            case "code_inline":
                return f"\\texttt{{{self._code(node.content)}}}"
            case "formula":
                return self._formula(node, is_short)
            case "picture":
                return self._picture(node)
            case "reference":
                self._command(node.meta["reference"].command)
                return str(node.meta["reference"].source)
            case "address" if _PLAIN_ADDRESS.fullmatch(node.content) and not is_short:
                return f"{self._command('url')}{{{node.content}}}"
            case "address":
                return self._link(node.content, f"\\texttt{{{self._code(node.content)}}}")
            case "link":
                return self._link(str(node.attrs["href"]), self._inline(node, is_short=is_short))
        return f"{self._command(_STYLES[node.type])}{{{self._inline(node, is_short=True)}}}"

    def _picture(self, node: Node) -> str:
        """At its own size, unless that is wider than the line or takes most of a page."""
        if _is_in_heading(node) or not (shown := self._context.show(node.meta["picture"])):
            return self.text(node.content or pictures.UNLABELLED)
        own = f"{min(math.ceil(shown.inches * _POINTS_PER_INCH), _WIDEST_POINTS)}pt"
        width = f"\\ifdim{own}>\\linewidth\\linewidth\\else{own}\\fi"
        size = f"[width={width},height=0.7\\textheight,keepaspectratio]"
        command = self._command("includegraphics")
        return f"\\noindent{command}{size}{{\\draftfolder {shown.address}}}"

    def _link(self, address: str, words: str) -> str:
        if not is_web_link(address):
            return words
        escaped = re.sub("[%#&]", r"\\\g<0>", quote(address, safe=":/?#@!&*+,;=%()'"))
        return f"{self._command('href')}{{{escaped}}}{{{words}}}"

    def _formula(self, node: Node, is_short: bool) -> str:
        if not (formula := typed_formula(node.content)) or (is_short and formula.is_environment):
            self.unknown_formulas.append(typed_source(node))
            return f"\\texttt{{{self._code(typed_source(node))}}}"
        self.stand_ins |= formula.stand_ins
        tex = self._unwrapped(formula.tex)
        if not formula.is_environment:
            tex = f"\\[ {tex} \\]" if is_displayed(node) and not is_short else f"${tex}$"
        if not formula.needs_amsmath:
            return tex
        reading = re.sub(r"\\unicodetext\{[^{}]*\}", "?", latex.text(formula_text(node.content)))
        return f"{{\\ifdefined\\intertext {tex}\\else {reading}\\fi}}"

    def _citation(self, citation: Citation) -> str:
        """LaTeX has one note for all of a command's keys, so a work with its own stands alone."""
        groups: list[list[Cited]] = []
        if citation.is_one_command:
            groups.append(list(citation.works))
        else:
            for has_notes, run in groupby(citation.works, lambda work: any(work[1:])):
                works = list(run)
                groups += [[work] for work in works] if has_notes else [works]
        return ", ".join(self._cite(citation.command, works) for works in groups)

    def _cite(self, name: str, works: list[Cited]) -> str:
        keys = latex.cite(",".join(work.key for work in works)).removeprefix(r"\cite")
        before, after = self._note(works[0].before), self._note(works[-1].after)
        page = after and f"[{after}]"
        if not before:
            return f"{self._command(name)}{page}{keys}"
        if name in _IN_LATEX_ITSELF:
            return f"{before}~\\{name}{page}{keys}"
        self.with_words_before[name] = None
        return f"\\{name}[{before}][{after}]{keys}"

    def _note(self, words: str) -> str:
        written = self.text(re.sub(r"(?<=\w\.) (?=\w)", "\xa0", words))
        return f"{{{written}}}" if "]" in written else written

    def _code(self, code: str) -> str:
        signs = {'"': r"\symbol{34}", "-": "-{}"}
        pieces = re.split(r'("|-(?=-)| )', code)
        return "".join(signs.get(each) or self._unwrapped(latex.text(each)) for each in pieces)

    def text(self, plain: str) -> str:
        """Text that stays easy to edit: punctuation as people type it, and Chinese as it is."""
        marks = "".join(_PUNCTUATION)
        if re.search(f"[{_CHINESE}]", plain):  # whose quotation marks and dashes are its own
            self.needs_unicode = True
            pieces = re.split("([“”‘’—…])", plain.replace("\xa0", " "))
            return "".join(
                each if number % 2 else self._unwrapped(latex.text(each))
                for number, each in enumerate(pieces)
            )
        pieces = re.split(f"([{marks}])", plain)
        return "".join(_PUNCTUATION.get(p) or self._unwrapped(latex.text(p)) for p in pieces)

    def _unwrapped(self, written: str) -> str:
        """A heading goes to the table of contents, where this file's macros are not yet defined."""
        self.needs_unicode |= latex.needs_unicode(written)
        return re.sub(r"\\unicodetext\{([^{}]*)\}", r"\1", written)


def _is_in_heading(node: Node) -> bool:
    return node.type == "heading" or (node.parent is not None and _is_in_heading(node.parent))


def _tied(written: str, *, is_first: bool) -> str:
    """The text before a citation, which then cannot begin a line."""
    bare = written.rstrip(" \n")
    if bare.endswith(r"\newline"):
        return written
    needs_space = bare != written or (bare[-1:].isalnum() and bare[-1].isascii())
    return f"{bare}~" if needs_space and (bare or not is_first) else bare


def _curled(text: str, *, follows_word: bool) -> str:
    """Text with its opening quotation marks, as TeX closes with every straight one."""
    start = r"(?<=[\s(\[—/])" if follows_word else r"(?<![^\s(\[—/])"
    return re.sub(f"{start}([\"'])(?!\\s|\\d\\ds)", lambda mark: "“‘"[mark[1] == "'"], text)


def _length(cell: Node) -> int:
    """About how many letters wide a cell is."""
    if any(node.type == "picture" for node in cell.walk()):
        return _CHARACTERS_A_LINE  # so that its column gets a width to fit it into
    texts = (node.content or "[10]" for node in cell.walk() if node.token and not node.children)
    return sum(len(text) + len(re.findall(f"[{_CHINESE}]", text)) for text in texts)
