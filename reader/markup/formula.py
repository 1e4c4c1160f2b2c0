"""Parse a TeX formula, however broken, into the tree that is both read out and typeset."""

import re
import unicodedata
from typing import Literal, NamedTuple

from reader.markup import vocabulary as tex
from reader.system import limits

Kind = Literal[
    # Leaves, which have text.
    "symbol",
    "text",
    "function",
    "binary",
    "relation",
    "open",
    "close",
    "comma",
    "space",
    # Branches, which have rows.
    "group",  # its content
    "fenced",  # its content, with delimiters that grow
    "scripts",  # base, subscript, superscript
    "fraction",  # numerator, denominator
    "binomial",
    "root",  # radicand, index
    "accent",  # base; the text is a combining character
    "table",  # its lines
]


class Node(NamedTuple):
    kind: Kind
    text: str = ""
    font: str = ""
    rows: tuple[list["Node"], ...] = ()


Row = list[Node]

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[a-zA-Z]+|\s+|.", re.DOTALL)
_DOUBLED = re.compile(r"\\{2,}(?=[^\s\\])")
_CODE_POINT = re.compile(r"\\unicode\{(?:x([0-9a-fA-F]{1,5})|([0-9]{1,6}))\}")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_SIZED = re.compile(r"[bB]igg?[lrm]?|middle|m?right")
_SUBSTITUTES = {"-": "−", "*": "∗", "'": "′"}
_KINDS: dict[Kind, str] = {
    "binary": "+−×⋅·±∓∗⋆∘•∖∩∪∧∨⊕⊗⊙÷⋉⋊",
    "relation": "=<>:≤≥⩽⩾≪≫≠≈∼≃≅≡≍∝∈∉∋⊂⊃⊆⊇→←↔⇒⇐⇔⟶⟵⟹⟺↦≲≳≺≻⪯⪰≜≔∣",
    "open": "([{⟨⌊⌈",
    "close": ")]}⟩⌋⌉",
    "comma": ",;",
    "function": "∑∏∫⋃⋂⋀⋁",
}
_KIND_OF = {character: kind for kind, members in _KINDS.items() for character in members}
_MATRIX_FENCES = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "cases": "{"}
_ROW_ENDS = {"}", r"\right", r"\mright", r"\end"}
# Python's stack must also hold the text that a formula is nested in.
_DEEPEST = limits.NESTING_DEPTH // 2
_SPACE = Node("space", " ")


class _TooDeepError(Exception):
    pass


def parse_formula(source: str) -> Row:
    """The formula's tree. One past the limits is a single piece of text: its source."""
    if len(source) <= limits.FORMULA_CHARACTERS:
        try:
            return _Parser(_repaired(source)).row("", end="")
        except _TooDeepError:
            pass
    return [Node("text", source, "normal")]


def _repaired(source: str) -> str:
    # Authors double their backslashes to get them past Markdown.
    if r"\\begin" in source:
        source = source.replace("\\\\", "\\")
    elif r"\begin" not in source:
        source = _DOUBLED.sub(r"\\", source)
    source = _CODE_POINT.sub(_character, source).replace("||", "‖").replace(r"\|\|", "‖")
    return tex.ACCENTED_LETTER.sub(
        lambda match: match[0] if match[1][0].isalpha() else tex.accented(match), source
    )


def _character(match: re.Match[str]) -> str:
    character = chr(int(match[1], 16) if match[1] else int(match[2]))
    return character if character.isprintable() and character != "\ufffc" else " "


def _leaf(character: str, font: str) -> Node:
    return Node(_KIND_OF.get(character, "symbol"), character, font)


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(source)[::-1]  # the next token is the last
        self._depth = 0

    def row(self, font: str, end: str, *, prose: bool = False) -> Row:
        """Parse nodes up to the token `end`. With `prose`, spaces and hyphens are kept as text."""
        nodes: Row = []
        above: tuple[Kind, Row] | None = None
        while self._tokens:
            token = self._tokens.pop()
            if token == end or (end == r"\right" and token == r"\mright"):
                break
            if token in _ROW_ENDS and end:
                self._tokens.append(token)
                if end != "}":
                    break
                token = self._tokens.pop()
            if token[0] == "\\" and token[1:] in tex.FONT_SWITCHES:
                font = tex.FONT_SWITCHES[token[1:]]
                self._skip_space()
            elif token in (r"\over", r"\choose") and not above:
                above, nodes = ("fraction" if token == r"\over" else "binomial", nodes), []
            elif prose and token == "$":
                nodes += self._nested("", "$")
            elif prose and token[0] not in "\\{}^~":
                nodes.append(_SPACE if token.isspace() else Node("text", token, font))
            elif token in ("^", "_"):
                self._attach(nodes, token, font)
            elif token.isspace():
                if self._between_words(nodes):
                    nodes.append(_SPACE)
            elif token == "-" and self._between_words(nodes):
                nodes.append(Node("text", "-", font))
            else:
                nodes += self._item(token, font, prose=prose)
        return [Node(above[0], rows=(above[1], nodes))] if above else nodes

    def _between_words(self, nodes: Row) -> bool:
        ahead = self._tokens[-1] if self._tokens else ""
        if not nodes or not nodes[-1].text.isalnum() or not ahead.isalnum():
            return False
        return nodes[-1].kind == "text" or (len(ahead) > 3 and ahead not in tex.FUNCTIONS)

    def _nested(self, font: str, end: str, *, prose: bool = False) -> Row:
        self._descend()
        nodes = self.row(font, end, prose=prose)
        self._depth -= 1
        return nodes

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise _TooDeepError

    def _skip_space(self) -> None:
        if self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()

    def _accept(self, token: str) -> bool:
        found = bool(self._tokens) and self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def _argument(self, font: str, *, prose: bool = False) -> Row:
        self._skip_space()
        if not self._tokens or self._tokens[-1] in _ROW_ENDS:
            return []
        token = self._tokens.pop()
        if token == "{":
            return self._nested(font, "}", prose=prose)
        if token.isalpha() and len(token) > 1 and token not in tex.FUNCTIONS:
            self._tokens.append(token[1:])
            token = token[0]
        self._descend()
        nodes = self._item(token, font)
        self._depth -= 1
        return nodes

    def _name(self) -> str:
        return "".join(node.text for node in self._argument("normal", prose=True))

    def _number(self, font: str) -> Row:
        """Take all of a number as a script, as in "n^1.5", where TeX would take its first digit."""
        match = _NUMBER.match("".join(self._tokens[:-12:-1]))
        return [_leaf(self._tokens.pop(), font) for _ in match[0]] if match else []

    def _attach(self, nodes: Row, token: str, font: str) -> None:
        script = self._number(font) or self._argument(font)
        if not script:
            nodes.append(Node("symbol", token))
            return
        base = [nodes.pop()] if nodes else []
        rows = base[0].rows if base and base[0].kind == "scripts" else (base, [], [])
        rows[1 if token == "_" else 2].extend(script)
        nodes.append(Node("scripts", rows=rows))

    def _item(self, token: str, font: str, *, prose: bool = False) -> Row:
        if token == "{":
            return [Node("group", rows=(self._nested(font, "}", prose=prose),))]
        if token in ("}", "$"):
            return []
        if token == "~":
            return [_SPACE]
        if token[0] == "\\":
            return self._command(token[1:], font, prose=prose)
        if token in tex.FUNCTIONS:
            return [Node("function", token, font or "normal")]
        if len(token) > 1 and font:
            return [Node("text", token, font)]
        if len(token) > 3:  # a word, rather than a product of variables
            return [Node("text", token, "italic")]
        return [_leaf(_SUBSTITUTES.get(character, character), font) for character in token]

    def _command(self, name: str, font: str, *, prose: bool) -> Row:
        if name in tex.MATH_FONTS:
            return self._argument(tex.MATH_FONTS[name])
        if name in tex.TEXT_FONTS:
            chosen = tex.TEXT_FONTS[name]
            return self._argument(font if font and chosen == "normal" else chosen, prose=True)
        if name in tex.MATH_ACCENTS:
            base = self._argument(font, prose=prose)
            if not base:  # a lone "\tilde" means "about"
                return [_leaf("∼" if "ilde" in name else "^", font)]
            return [Node("accent", tex.MATH_ACCENTS[name], rows=(base,))]
        if name in tex.FUNCTIONS:
            return [Node("function", name.replace("bmod", "mod"), "normal")]
        if name in tex.SPACES or name.isspace():
            return [_SPACE]
        if name in tex.SILENT or not name:
            return []
        if name in tex.SETTINGS or name == "end":
            self._name()
            return []
        if name == "\\":
            return [Node("space", "\n")]
        if (structure := self._structure(name, font)) is not None:
            return structure
        return self._symbol(name, font)

    def _structure(self, name: str, font: str) -> Row | None:
        if name in tex.FRACTIONS or name in ("binom", "tbinom", "dbinom"):
            kind: Kind = "fraction" if name in tex.FRACTIONS else "binomial"
            return [Node(kind, rows=(self._argument(font), self._argument(font)))]
        if name in ("nicefrac", "sfrac"):
            return [Node("fraction", "/", rows=(self._argument(font), self._argument(font)))]
        if name == "sqrt":
            index = self._nested(font, "]") if self._accept("[") else []
            return [Node("root", rows=(self._argument(font), index))]
        if name == "operatorname":
            self._accept("*")
            words = self._argument("normal", prose=True)
            if any(node.rows for node in words) or not words:
                return words
            return [Node("function", "".join(node.text for node in words), "normal")]
        if name in ("overset", "stackrel", "underset", "xrightarrow"):
            script = self._argument(font)
            base = [_leaf("→", "")] if name == "xrightarrow" else self._argument(font)
            rows = (base, script, []) if name == "underset" else (base, [], script)
            return [Node("scripts", rows=rows)] if script else base
        if name in ("left", "mleft"):
            opening = self._delimiter("open")
            inside = self._nested(font, r"\right")
            return [Node("fenced", rows=([*opening, *inside, *self._delimiter("close")],))]
        if _SIZED.fullmatch(name):
            self._accept(".")
            return []
        if name == "not":
            negated = self._argument(font)
            if len(negated) == 1 and negated[0].kind == "relation":
                return [Node("relation", unicodedata.normalize("NFC", negated[0].text + "\u0338"))]
            return [_leaf("¬", ""), *negated]
        return self._environment(font) if name == "begin" else None

    def _delimiter(self, kind: Kind) -> Row:
        self._skip_space()
        if self._accept("."):
            return []
        if self._accept("{") or (kind == "close" and self._accept("}")):  # Markdown ate the "\"
            return [Node(kind, "{" if kind == "open" else "}")]
        return [node if node.rows else node._replace(kind=kind) for node in self._argument("")]

    def _environment(self, font: str) -> Row:
        name = self._name()
        if name == "array":
            self._name()
        lines: list[Row] = [[]]
        for node in self._nested(font, r"\end"):
            if node.text == "\n":
                lines.append([])
            elif node.text != "&":
                lines[-1].append(node)
            elif not name.startswith(("align", "eqnarray", "split")):
                lines[-1] += [_SPACE, _SPACE]
        self._name()
        lines = [line for line in lines if line]
        content = lines[0] if len(lines) == 1 else [Node("table", rows=tuple(lines))]
        if fences := [_leaf(fence, "") for fence in _MATRIX_FENCES.get(name, "")]:
            return [Node("fenced", rows=([fences[0], *content, *fences[1:]],))]
        return content

    def _symbol(self, name: str, font: str) -> Row:
        if not name.isalpha() and name != "|":
            return [_leaf(name, font)]
        if character := tex.symbol(name):
            return [_leaf(character, font) if len(character) == 1 else Node("text", character)]
        if glued := tex.unglued(name):
            self._tokens += ["}", glued[1], "{", "\\" + glued[0]]
            return []
        # The author's own macro, whose definition stayed in the paper.
        if len(name) == 2 and name[0] == "c" and name[1].isupper():
            return [_leaf(name[1], "script")]
        return [_leaf(name, font) if len(name) == 1 else Node("function", name, font or "normal")]
