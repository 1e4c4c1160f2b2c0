"""Parse the mix of Markdown, TeX and HTML in which abstracts and titles are written."""

import re

from reader.markup import hypertext, punctuation
from reader.markup import vocabulary as tex
from reader.markup.delimiters import formula_at
from reader.markup.emphasis import Emphasis
from reader.markup.formula_text import formula_text
from reader.markup.links import address_end, is_web_link, unescaped
from reader.markup.spans import Block, Span, Style
from reader.system import limits

# Every branch starts with a literal, which lets the regex engine skip ordinary text quickly.
_MARKUP = re.compile(r"\\|\$|\*\**|__*|``?|\{|~|&#?\w{2,8};|\[|---*|''?|\"|\^|https?://")
_MARKUP_SIGNS = (*"\\$*_^`{~&[<\ufffc", "--", "''", "  ")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffc]"
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
# What becomes of "\times" and "\frac" in a string whose backslashes nobody escaped.
_SWALLOWED = re.compile(
    r"\t(?=imes|ext[a-z{]|ilde|heta)|\f(?=rac)|\x08(?=eta|old|ar)"
    r"|(?<=\$) (?=imes|ext(?:it|bf|tt|sc))"
)
_SWALLOWED_COMMANDS = {"\t": r"\t", " ": r"\t", "\f": r"\f", "\b": r"\b"}
_WINDOWS_PATH = re.compile(r"(?<=\b[A-Z]:)(?:\\[\w.-]+)+")
_BRACE = re.compile(r"\\.|[{}]")
_COMMAND = re.compile(r"\\+([a-zA-Z]+|.?)")
_OPTIONS = re.compile(r"\*?(?:\[[^\[\]]{0,80}\]){0,2}")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\]){1,500})\] ?\(((?:[^\s()]|\([^\s()]*\)){1,2000})\)")
_SET = re.compile(r"(?!\\(?:[a-z]{2,}\b|\W))[^{}]{0,200}?(?:[,|]|\s:)")
_SCRIPT = re.compile(r"[\^_](?:(?=\{)|\\[a-zA-Z]+|[\w*])")
_EXPONENT = re.compile(r"(?<=[\w)$])\^(-?[0-9]{1,4})(?![./]?[0-9])")
_UNBRACED = re.compile(r" ?(?:\\[a-zA-Z]+|\w)| (?=\{)")
_WHOLLY_TEXT = re.compile(r"\\(?:text(?:bf|it|tt|sc|sf|rm|normal)?|emph|mbox) ?(?=\{)")
_MATH_INSIDE = re.compile(r"[\^_$]|\\\\")
_STYLES = {
    **dict.fromkeys(["textbf", "bf", "bfseries"], Style.BOLD),
    **dict.fromkeys(["textit", "emph", "textsl", "em", "it", "sl", "itshape"], Style.ITALIC),
    **dict.fromkeys(["texttt", "tt", "ttfamily", "code"], Style.CODE),
    **dict.fromkeys(["underline", "ul", "uline"], Style.UNDERLINE),
    **dict.fromkeys(["textsc", "sc", "scshape", "textproc"], Style.SMALL_CAPS),
    **dict.fromkeys(["text", "textrm", "textsf", "textnormal", "mbox", "rm", "sf"], Style.PLAIN),
    "textsuperscript": Style.SUPERSCRIPT,
    "textsubscript": Style.SUBSCRIPT,
    "sout": Style.STRUCK,
}
_SWITCHES = {*tex.FONT_SWITCHES, "sl", "bfseries", "itshape", "ttfamily", "scshape"}
_MATH_COMMANDS = {*tex.MATH_FONTS, *tex.MATH_ACCENTS, *tex.FRACTIONS, *tex.FUNCTIONS}
_MATH_COMMANDS |= {"sqrt", "binom", "operatorname", "ensuremath"}
_BREAKS = {*tex.SPACES, "par", "newline", "linebreak"}
_SIZES = {"left", "right", "mleft", "mright", "big", "Big", "bigg", "Bigg", "bigl", "bigr"}


def plain_text(source: str) -> str:
    """What the reader sees, with formulas as Unicode and a blank line between paragraphs."""
    if not any(map(source.__contains__, _MARKUP_SIGNS)) and source.isprintable():
        return source.strip()
    return text_of(parse_abstract(source))


def text_of(blocks: list[Block]) -> str:
    return "".join(
        block.separator + "".join([span.text for span in block.spans]) for block in blocks
    )


def printable(text: str) -> str:
    """Without control characters, and those that Qt's documents reserve."""
    return _UNPRINTABLE.sub("", text)


def parse_abstract(source: str) -> list[Block]:
    if "\\{" in source:
        source = re.sub(tex.MISPLACED_BRACE, r"{\\\1}", source)
    return paragraphs(hypertext.as_tex(source, for_parser=True))


def paragraphs(source: str) -> list[Block]:
    """Parse the Markdown and TeX of a text. Any HTML tags stay in it as text."""
    blocks: list[Block] = []
    if "\r" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    if "$ imes" in source or "$ ext" in source or not source.isprintable():
        source = _SWALLOWED.sub(lambda match: _SWALLOWED_COMMANDS[match[0]], source)
    regular = source.isprintable() and "  " not in source and "\ufffc" not in source
    for paragraph in [source] if regular else _BLANK_LINE.split(source):
        text = paragraph if regular else " ".join(printable(paragraph).split())
        if spans := _Scanner(text).spans():
            blocks.append(Block(spans, "\n\n" if blocks else ""))
    return blocks


class _Scanner:
    """One paragraph. Each method that handles markup returns the position after it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans: list[Span] = []
        self._emphasis = Emphasis(self._spans)
        self._style = Style.PLAIN
        self._link = ""
        self._depth = 0
        self._closing_quotes: dict[int, tuple[int, str]] = {}
        self._closing_braces = _pair_braces(text) if "{" in text else {}

    def spans(self) -> list[Span]:
        self._scan(0, len(self._text))
        self._emphasis.apply()
        return _tidied(self._spans)

    def _add(self, text: str, style: Style = Style.PLAIN, link: str = "") -> None:
        style = self._style | style if style else self._style
        self._spans.append(Span(text, style, self._link or link))

    def _scan(self, at: int, limit: int, style: Style = Style.PLAIN, link: str = "") -> None:
        text = self._text
        if self._depth >= limits.NESTING_DEPTH:
            self._add(text[at:limit])
            return
        outer = self._style, self._link
        self._style, self._link = self._style | style, self._link or link
        self._depth += 1
        while at < limit and (match := _MARKUP.search(text, at, limit)):
            if match.start() > at:
                self._add(text[at : match.start()])
            after = self._markup(match[0], match.start(), limit)
            if after is None:
                self._add(match[0])
            at = after or match.end()
        if at < limit:
            self._add(text[at:limit])
        self._depth -= 1
        self._style, self._link = outer

    def _markup(self, sign: str, at: int, limit: int) -> int | None:
        """Handle one sign, or return None if it is ordinary text here."""
        text, end = self._text, at + len(sign)
        match sign[0]:
            case "\\":
                return self._formula(at, limit) or self._command(at, limit)
            case "$":
                return self._formula(at, limit)
            case "{":
                return self._braces(at, limit)
            case "[":
                return self._markdown_link(at, limit)
            case "h":
                return self._address(at, limit)
            case "`" | "'" | '"':
                return self._quote(sign, at, limit)
            case "^" | "_" if text.startswith("{", at + 1) and self._group(at + 1, limit):
                return self._bare_formula(at, at, limit)
            case "^" if exponent := _EXPONENT.match(text, at, limit):
                self._add_formula(f"^{{{exponent[1]}}}")
                return exponent.end()
            case "*" | "_":
                run = Span(sign, self._style, self._link)
                self._emphasis.add(run, text[at - 1 : at], text[end : end + 1])
            case "-":
                self._add(sign if Style.CODE in self._style else punctuation.dash(text, at, end))
            case "~":
                self._add(punctuation.tie(text, at))
            case "&":
                self._add(_entity(sign))
            case _:
                return None
        return end

    def _group(self, at: int, limit: int) -> tuple[int, int] | None:
        """The inside of the braces that open at `at`, or after one space."""
        if self._text.startswith(" {", at):
            at += 1
        end = self._closing_braces.get(at, limit)
        return (at + 1, end) if end < limit else None

    def _braces(self, at: int, limit: int) -> int | None:
        group = self._group(at, limit)
        if not group:
            return None
        is_set = _SET.match(self._text, *group) and self._text.count(" ", *group) < 12
        self._add("{" if is_set else "")
        self._scan(*group)
        self._add("}" if is_set else "")
        return group[1] + 1

    def _formula(self, at: int, limit: int) -> int | None:
        found = formula_at(self._text, at, limit)
        if not found:
            return None
        source, end = found
        start = self._text.find(source, at)
        command = _WHOLLY_TEXT.match(source)
        group = self._group(start + command.end(), limit) if command else None
        if group and group[1] + 1 == start + len(source) and not _MATH_INSIDE.search(source):
            self._scan(start, start + len(source))  # a formula only for the sake of its font
        else:
            self._add_formula(source)
        return end

    def _add_formula(self, source: str) -> None:
        text = formula_text(source)
        self._spans.append(Span(text or " ", self._style, self._link, source if text else ""))

    def _in_word(self) -> bool:
        return bool(self._spans) and self._spans[-1].text[-1:].isalpha()

    def _bare_formula(self, start: int, end: int, limit: int) -> int:
        """Mathematics whose dollar signs are missing, with its arguments and scripts."""
        while end - start < limits.FORMULA_CHARACTERS:
            if self._text.startswith("{", end) and (group := self._group(end, limit)):
                end = group[1] + 1
            elif script := _SCRIPT.match(self._text, end, limit):
                end = script.end()
            else:
                break
        self._add_formula(self._text[start:end])
        return end

    def _quote(self, sign: str, at: int, limit: int) -> int | None:
        text, end = self._text, at + len(sign)
        if at in self._closing_quotes:
            end, mark = self._closing_quotes[at]
            self._add(mark)
        elif sign == "`" and (closer := punctuation.code_end(text, at, limit)):
            self._code(end, closer)
            return closer + 1
        elif sign == "`" and text[at - 1 : at].isalpha() and text[end : end + 1].isalpha():
            self._add("’")
        elif sign[0] == "`" or (sign == "''" and text[at - 1 : at] in " (["):
            double = len(sign) == 2
            if quote := punctuation.closing_quote(text, end, len(text), double=double):
                self._closing_quotes[quote[0]] = quote[1], "”" if double else "’"
            self._add("“" if double else "‘")
        elif sign == "''" and text[end : end + 1] != "(":
            self._add("”")
        else:
            return None
        return end

    def _code(self, start: int, end: int) -> None:
        code = self._text[start:end]
        self._add(code, Style.CODE, code if is_web_link(code) else "")

    def _address(self, at: int, limit: int) -> int | None:
        end = address_end(self._text, at, limit)
        address = unescaped(self._text[at:end])
        if not address:
            return None
        self._add(address, link=address if is_web_link(address) else "")
        return end

    def _markdown_link(self, at: int, limit: int) -> int | None:
        match = _LINK.match(self._text, at, limit)
        if not match or not (address := _web_address(match[2])):
            return None
        self._scan(*match.span(1), link=address)
        return match.end()

    def _command(self, at: int, limit: int) -> int:
        text = self._text
        match = _COMMAND.match(text, at, limit)
        assert match  # the pattern accepts a lone backslash
        name, end, last_backslash = match[1], match.end(), match.start(1) - 1
        if path := _WINDOWS_PATH.match(text, at, limit):
            self._add(path[0])
            return path.end()
        if accent := tex.ACCENTED_LETTER.match(text, last_backslash, limit):
            self._add(tex.accented(accent))
            return accent.end()
        if last_backslash > at and (after := self._formula(last_backslash, limit)):
            return after
        if name in _BREAKS or not name:
            self._add(" ")
        elif name in tex.SILENT or name in _SIZES:
            pass
        elif not name.isalpha():
            self._add("‖" if name == "|" else name)
        elif name in _STYLES:
            return self._styled(name, end, limit)
        elif name in tex.TEXT_SYMBOLS:
            letters = tex.TEXT_SYMBOLS[name]
            self._add(letters)
            inside_word = len(letters) == 1 and letters.isalpha() and text.startswith(" ", end)
            return end + 1 if inside_word else end
        else:
            return self._with_arguments(name, end, limit) or self._other(name, at, end, limit)
        return end

    def _styled(self, name: str, end: int, limit: int) -> int:
        group = self._group(end, limit)
        if group and (name not in _SWITCHES or self._text[end] == "{"):
            self._scan(*group, _STYLES[name])
            return group[1] + 1
        if name in _SWITCHES and self._depth > 1:
            self._style |= _STYLES[name]
        return end + 1 if self._text.startswith((" ", "{"), end, limit) else end

    def _with_arguments(self, name: str, end: int, limit: int) -> int | None:
        text = self._text
        options = _OPTIONS.match(text, end, limit)
        group = self._group(options.end() if options else end, limit)
        if not group:
            return None
        start, stop = group
        if name in ("input", "include"):
            self._add(f"\\{name}{{{text[start:stop]}}}")
        elif name in ("url", "href", "hyperlink", "link"):
            label = self._group(stop + 1, limit) if name != "url" else None
            address = _web_address(text[start:stop])
            if label:
                self._scan(*label, link=address)
                return label[1] + 1
            self._add(unescaped(text[start:stop]), link=address)
        elif "cite" in name.lower() or name in ("ref", "eqref", "cref"):
            keys = ", ".join(key.strip() for key in text[start:stop].split(","))
            self._add(f" [{keys}]" if self._in_word() else f"[{keys}]")
        elif name in ("footnote", "thanks"):
            self._add(" (")
            self._scan(start, stop)
            self._add(")")
        elif name not in tex.SETTINGS and name not in ("begin", "end"):
            return None
        return stop + 1

    def _other(self, name: str, at: int, end: int, limit: int) -> int:
        if name in _MATH_COMMANDS or tex.symbol(name):
            needs_argument = name in _MATH_COMMANDS and name not in tex.FUNCTIONS
            if needs_argument and (argument := _UNBRACED.match(self._text, end, limit)):
                end = argument.end()
            return self._bare_formula(at, end, limit)
        if glued := tex.unglued(name):
            if glued[0] not in _STYLES:
                return self._bare_formula(at, end, limit)
            self._add(glued[1], _STYLES[glued[0]])
            return end
        # The author's own macro: one with an argument styles it, and any other is a name.
        group = self._group(end, limit) if self._text.startswith("{", end) else None
        if group and group[1] > group[0]:
            self._scan(*group)
            return group[1] + 1
        self._add(" " + name if self._in_word() or self._text[at + 1] == "\\" else name)
        return end


def _pair_braces(text: str) -> dict[int, int]:
    pairs = {}
    opened = []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            pairs[opened.pop()] = match.start()
    return pairs


def _web_address(target: str) -> str:
    address = unescaped(target)
    if re.match(r"(?:www\.|github\.com/|[\w-]+\.github\.io\b)", address):
        address = "https://" + address
    return address if is_web_link(address) else ""


def _entity(entity: str) -> str:
    import html
    from html.entities import html5

    # Without this check "&notation;" would lose its "not".
    known = entity[1] == "#" or entity[1:] in html5
    character = printable(html.unescape(entity)) if known else entity
    return " " if character.isspace() else character


def _tidied(spans: list[Span]) -> list[Span]:
    """Join neighbours of one style, and drop the spaces that removed markup left doubled."""
    runs: list[tuple[Span, list[str]]] = []
    after_space = True
    for span in spans:
        text = span.text.lstrip(" ") if after_space else span.text
        if not text:
            continue
        after_space = text[-1] == " "
        if runs and not span.formula and runs[-1][0][1:] == span[1:]:
            runs[-1][1].append(text)
        else:
            runs.append((span, [text]))
    if runs and after_space:
        runs[-1][1][-1] = runs[-1][1][-1].rstrip(" ")
    return [Span(text, *span[1:]) for span, texts in runs if (text := "".join(texts))]
