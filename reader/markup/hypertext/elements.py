"""Tells markup from text that only looks like it, such as "a <b" or a model's "<think>"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reader.system import limits

# With BibTeX's backslashes, and with "&" escaped again by each program that passed it on.
_ENTITY = (
    r"(?:\{\\&\}|\\?&)(?:amp;)*"
    r"\\?(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
)
_ATTRIBUTE = r"""([\w:.-]++)\s*+=\s*+("[^"<>]*+"|'[^'<>]*+'|“[^”<>]*+”|[^\s"'<>]++)"""
_TAG = (
    r"`<[^`]{0,200}>`"  # code
    r"|<(?P<end>/)?(?P<prefix>[a-zA-Z][a-zA-Z0-9]{0,9}:)?(?P<name>[a-zA-Z][a-zA-Z0-9_-]{0,40}+)"
    rf"(?P<attributes>(?:\s++{_ATTRIBUTE})*+)\s*+(?P<empty>/)?>"
)
# As the BibTeX of Crossref, Mendeley and Zotero has a tag: "$\less$i$\greater$".
_TAG_IN_TEX = (
    r"(?:\$(?:\\less|<)\$|\{\\textless\}|\\textless(?:\{\})?) ?([^<>$\\]{1,200}?)"
    r"(?:\$(?:\\greater|>)\$|\{\\textgreater\}|\\textgreater(?:\{\})?)"
)
_HIDDEN = r"<!--(?:[^<>]|<(?!!--)){0,2000}?-->|<\?[a-zA-Z][^<>]{0,2000}\?>"
_CDATA = r"<!\[CDATA\[((?:[^<]|<(?!!\[))*?)\]\]>"
_PUBLISHERS_PREFIX = r"(?:jats|mml|ce|ns\d+):"
_NAMES = frozenset(
    """a b i u s p q em strong sub sup inf br hr tt code pre kbd var cite dfn abbr span div font
    small big mark del ins strike center section blockquote ul ol li dl dt dd h1 h2 h3 h4 h5 h6
    table thead tbody tr td th italic bold sc scp underline monospace roman sans-serif overline
    sec title label list list-item break ext-link uri email xref named-content styled-content
    abstract abstracttext para simplepara heading emphasis subscript superscript disp-quote
    inline-formula disp-formula formula alternatives tex tex-math inline-graphic graphic img
    math mi mn mo ms mtext mspace mrow mstyle mpadded mphantom msub msup msubsup mfrac msqrt mroot
    mover munder munderover mfenced menclose mmultiscripts mprescripts none mtable mtr mtd
    semantics annotation annotation-xml urlref emailref bi""".split()  # noqa: SIM905
)

BLOCKS = (
    *("p", "para", "simplepara", "simple-para", "div", "sec", "section", "abstract", "br", "break"),
    *("hr", "ul", "ol", "dl", "dd", "list", "table", "tr", "pre", "blockquote", "disp-quote"),
)


class Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    children: list["Element | str"]

    def text(self) -> str:
        return "".join(each if isinstance(each, str) else each.text() for each in self.children)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.descendants()


def may_have_markup(text: str) -> bool:
    """A quick test that rules out tags and entities for most texts."""
    return "<" in text or "&" in text or ("\\" in text and "less" in text)


def decoded(text: str, keeping: str = "") -> str:
    """A text with its entities as characters, but for those that stand for one of `keeping`."""
    if "$<$" in text or "less" in text:
        text = re.sub(_TAG_IN_TEX, _tag_from_tex, text)
    text = text.replace(r"$\mathsemicolon$", ";")
    if "&" not in text or ";" not in text:
        return text
    import html
    from html.entities import html5

    def character(entity: re.Match[str]) -> str:
        name = entity[1]
        # `unescape` alone would take the "not" out of "&notation;".
        if name[0] != "#" and f"{name};" not in html5:
            return re.sub("(?:amp;)+", "", entity[0])
        read = html.unescape(f"&{name};")
        if read and read in keeping:
            return f"&{name};"
        return " " if read.isspace() else "".join(filter(str.isprintable, read))

    return re.sub(_ENTITY, character, text)


def _tag_from_tex(written: re.Match[str]) -> str:
    tag = re.fullmatch(_TAG, f"<{written[1]}>")
    return tag[0] if tag and _is_known(tag) else written[0]


def _is_known(tag: re.Match[str]) -> bool:
    return bool(tag["name"]) and (bool(tag["prefix"]) or tag["name"].lower() in _NAMES)


def without_tags(text: str) -> str:
    """A text without any known tag, paired or not, as a cut-out piece may have lost one."""

    def gap(tag: re.Match[str]) -> str:
        return " " * (tag["name"].lower() in (*BLOCKS, "li", "title")) if _is_known(tag) else tag[0]

    text = decoded(text)
    return re.sub(_TAG, gap, text) if "<" in text else text


def _markup(text: str) -> list[tuple[re.Match[str], bool]]:
    """The tags that are markup, each with whether it has a partner."""
    tags = list(filter(_is_known, re.finditer(_TAG, text)))
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    paired = set()
    for tag in tags:
        waiting = opened[tag["name"].lower()]
        if tag["end"] and waiting:
            paired |= {waiting.pop().start(), tag.start()}
        elif not tag["end"] and not tag["empty"]:
            waiting.append(tag)

    # A <p> that opens the text or follows a sentence is a paragraph, not a variable named p.
    is_parted = bool(re.search(r"(?i)(?:^|[.?!。])\s?\s?<p>\s?(?-i:[^\sa-z])", text))

    def stands_alone(tag: re.Match[str]) -> bool:
        name = tag["name"].lower()
        # HTML lets these go unclosed, but only other markup shows that a text is HTML.
        may_be_open = (bool(paired) or is_parted) and name in ("p", "li", "hr")
        is_empty = bool(tag["empty"]) and (bool(paired) or name in ("p", "hr", "break"))
        is_publishers = bool(re.fullmatch(_PUBLISHERS_PREFIX, tag["prefix"] or ""))
        return name == "br" or may_be_open or is_empty or is_publishers

    found = ((tag, tag.start() in paired) for tag in tags)
    return [(tag, has_partner) for tag, has_partner in found if has_partner or stands_alone(tag)]


def tag_places(text: str) -> list[tuple[int, int]]:
    """Where each tag that is markup starts and ends."""
    return [tag.span() for tag, _ in _markup(text)]


def tree(text: str) -> Element | None:
    """A text's markup as a tree, or None if it has none."""
    if "<" not in text or ">" not in text:
        return None
    bare = re.sub(_CDATA, r"\1", text)
    if not _markup(bare):
        return None if bare == text else Element("", {}, [bare])
    text = re.sub(_HIDDEN, "", bare)
    path, done = [Element("", {}, [])], 0
    open_names: Counter[str] = Counter()
    for tag, has_partner in _markup(text):
        if tag.start() > done:
            path[-1].children.append(text[done : tag.start()])
        name, done = tag["name"].lower(), tag.end()
        if tag["end"] and has_partner:
            while open_names[name]:  # also closes what was opened inside and runs past it
                open_names[closed := path.pop().name] -= 1
                if closed == name:
                    break
            continue
        pairs = re.findall(_ATTRIBUTE, tag["attributes"])
        attributes = {key.rpartition(":")[2].lower(): value.strip("\"'“”") for key, value in pairs}
        path[-1].children.append(element := Element(name, attributes, []))
        if has_partner and len(path) <= limits.NESTING_DEPTH:  # the root is no level
            path.append(element)
            open_names[name] += 1
    path[-1].children.append(text[done:])
    return path[0]
