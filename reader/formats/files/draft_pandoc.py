"""Writes a draft in pandoc's Markdown, in which more signs have a meaning than in a note."""

import json
import re
from collections.abc import Iterable, Iterator
from textwrap import indent

from markdown_it.tree import SyntaxTreeNode as Node

from reader.formats.context import Context
from reader.formats.fields.tex_commands import is_harmless
from reader.formats.fields.typed_formulas import typed_formula
from reader.formats.files import markdown
from reader.markup import is_web_link, pictures
from reader.markup.citations import Cited
from reader.markup.draft import Citation, Draft, is_displayed, task_of, typed_source
from reader.system import Message

_STYLES = {"strong": "**", "em": "*", "s": "~~"}
_TASKS = {"☐": "[ ] ", "☑": "[x] "}
_SPECIAL = re.compile(r"[\\`*_\[\]{<$~^|@#]|&(?=#?\w+;)|!\Z")
# "A." and "(iv)" begin lists, ":" a definition or a caption, and "%" a title.
_BLOCK_START = re.compile(
    r"\A(\(?(?:\d+|[a-zA-Z]|[ivxlcdm]+|[IVXLCDM]+)(?=[.)](?: |\Z))|Table(?=:)|(?=[>+=:%-]))"
)
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ .-][^\W_]+)*")
_IN_THE_SENTENCE = ("citet", "citealt", "citeauthor", "textcite")
_DIVIDER = "<!-- -->"  # prints nothing, and keeps apart what pandoc would join


def write(draft: Draft, bibliography: str, context: Context) -> str:
    title, levels = draft.heading_levels(context.title)
    # pandoc reads a value as Markdown, and as code it is left alone.
    name = bibliography if _PLAIN_NAME.fullmatch(bibliography) else _code(bibliography)
    header = ["---", f"bibliography: {json.dumps(name, ensure_ascii=False)}"]
    citations = (node.meta["citation"] for node in draft.tree.walk() if node.type == "citation")
    if unshown := [w for each in citations if each.command == "nocite" for w in each.works]:
        header.append(f"nocite: {json.dumps(', '.join(_key(work) for work in unshown))}")
    if any(node.type == "reference" for node in draft.tree.walk()):
        context.notify(
            Message("pandoc prints a \\ref only in LaTeX and PDF, and drops it from Word.")
        )
    for node in draft.tree.walk():
        if node.type == "picture":
            node.meta["shown"] = context.show(node.meta["picture"])
    heading = [f"# {_text(title)}"] * bool(title)
    blocks = ["\n".join([*header, "---"]), *heading, *_blocks(draft.tree.children, levels)]
    return "\n\n".join(blocks) + "\n"


def _blocks(nodes: Iterable[Node], levels: dict[str, int]) -> Iterator[str]:
    previous = ""
    for node in nodes:
        if node.type == previous and previous.endswith("_list"):
            yield _DIVIDER
        if written := _block(node, levels):
            yield written
        previous = node.type


def _block(node: Node, levels: dict[str, int]) -> str:
    match node.type:
        case "heading":
            words = _inline(node.children[0], is_short=True)
            return f"{'#' * min(levels.get(node.tag, 6), 6)} {words}"
        case "blockquote":
            inside = "\n\n".join(_blocks(node.children, levels))
            return pictures.above_quotes(indent(inside, "> ", lambda line: True))
        case "bullet_list" | "ordered_list":
            start = int(node.attrs.get("start", 1))
            items = [
                _item(each, f"{number}." if node.tag == "ol" else "-", levels)
                for number, each in enumerate(node.children, start)
            ]
            return ("\n\n" if any("\n\n" in each for each in items) else "\n").join(items)
        case "fence" | "code_block":
            fence = "`" * max(3, _longest_run(node.content) + 1)
            language = re.match(r"[\w+-]*", node.info.strip())
            return f"{fence}{language[0] if language else ''}\n{node.content.rstrip()}\n{fence}"
        case "table":
            return _table(node)
        case "hr":
            return "* * *"
    return _inline(node.children[0]).strip()


def _item(node: Node, marker: str, levels: dict[str, int]) -> str:
    blocks = list(_blocks(node.children, levels))
    is_tight = [each.type.endswith("_list") for each in node.children] == [False, True]
    inside = ("\n" if is_tight and node.children[0].hidden else "\n\n").join(blocks)
    margin = " " * (len(marker) + 1)
    return f"{marker} {_TASKS.get(task_of(node), '')}{indent(inside, margin).lstrip()}".rstrip()


def _table(node: Node) -> str:
    rows = [row.children for part in node.children for row in part.children]
    cells = [[_inline(cell.children[0], is_short=True) for cell in row] for row in rows]
    rules = []
    for heading, column in zip(rows[0], zip(*cells, strict=True), strict=True):
        side = str(heading.attrs.get("style", "")).removeprefix("text-align:")
        dashes = "-" * (8 + min(max(map(len, column)), 60))  # which share out a wide table's room
        rules.append(
            f"{':' * (side in ('left', 'center'))}{dashes}{':' * (side in ('right', 'center'))}"
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in (cells[0], rules, *cells[1:]))


def _inline(parent: Node, *, is_short: bool = False) -> str:
    """`is_short` is for a heading or a cell, which must be one line."""
    pieces, previous = ["\n"], ""
    for node in parent.children:
        piece, last = _piece(node, is_short), pieces[-1][-1:]
        if node.type == "text" and last == "\n":
            piece = _BLOCK_START.sub(r"\1\\", piece)
        elif node.type == "citation" and last.isalnum() and last.isascii():
            piece = f" {piece}"
        pieces.append(_DIVIDER * _would_join(previous, last, piece) + piece)
        previous = node.type
    return "".join(pieces[1:])


def _would_join(kind: str, last: str, piece: str) -> bool:
    """Whether pandoc would misread what follows a node, as it takes "[@key](words)" for a link."""
    if kind == "citation":
        return piece.startswith(("(", "[", ":", "$")) or (last != "]" and piece[:1].isalnum())
    if kind == "formula":
        return piece[:1].isdigit() or piece.startswith("$")
    return piece.startswith("@") and last.isalnum()


def _piece(node: Node, is_short: bool) -> str:
    match node.type:
        case "text":
            return _text(node.content)
        case "softbreak" | "hardbreak":
            return " " if is_short else "\n" if node.type == "softbreak" else "\\\n"
        case "code_inline":
            return _code(node.content)
        case "formula":
            return _formula(node, is_short)
        case "citation":
            return _citation(node.meta["citation"])
        case "picture" if shown := node.meta["shown"]:
            # Alone in its paragraph, it would become a numbered figure that floats away.
            is_alone = not (node.previous_sibling or node.next_sibling)
            return f"![{_text(node.content)}]({shown.address}){_DIVIDER * is_alone}"
        case "picture":
            return _text(node.content or pictures.UNLABELLED)
        case "reference":
            return str(node.meta["reference"].source).replace("~", "\xa0")
        case "address":
            return f"<{node.content}>" if is_web_link(node.content) else _text(node.content)
        case "link":
            address, words = str(node.attrs["href"]), _inline(node, is_short=True)
            return markdown.web_link(words, address) if is_web_link(address) else words
    return f"{_STYLES[node.type]}{_inline(node, is_short=is_short)}{_STYLES[node.type]}"


def _text(plain: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", plain)


def _code(code: str) -> str:
    ticks = "`" * (_longest_run(code) + 1)
    return f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`"


def _longest_run(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)


def _formula(node: Node, is_short: bool) -> str:
    formula = " ".join(node.content.split())
    if not (typed_formula(formula) or is_harmless(formula)):
        return _code(typed_source(node))
    return f"$${formula}$$" if is_displayed(node) and not is_short else f"${formula}$"


def _citation(citation: Citation) -> str:
    command = citation.command.lower()
    if command == "nocite":
        return ""
    if command in _IN_THE_SENTENCE:
        return "; ".join(_named(work) for work in citation.works)
    minus = "-" * command.startswith("citeyear")
    works = (
        f"{_text(work.before)} {minus}{_key(work)}, {_text(work.after)}".strip(", ")
        for work in citation.works
    )
    return f"[{'; '.join(works)}]"


def _named(work: Cited) -> str:
    """A citation whose authors are a part of the sentence."""
    return f"{_text(work.before)} {_key(work)}{work.after and f' [{_text(work.after)}]'}".lstrip()


def _key(work: Cited) -> str:
    return markdown.cited(work.key)[1:-1]
