"""A tag's note as a document: a tree of Markdown in which citations are nodes of their own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from reader.markup import pictures
from reader.markup.citations import Cited, Kind, Mention, replace_mentions
from reader.markup.fences import prose_and_code
from reader.markup.note import note_tokens

# While the Markdown is parsed, a number between these two holds a mention's place.
_OPEN, _CLOSE = "\U0010fffc", "\U0010fffd"
_PLACE = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_COMMENT = re.compile(r"(`[^`\n]*+`)|(?<![ \t])[ \t]*+<!--(?:(?!<!--).)*?-->", re.DOTALL)
_BETWEEN_CITATIONS = re.compile(" *[,;，；、]? *")
_WRITABLE_KEY = re.compile(r"[^\s{}\\%#~^$,]+")
_COMMAND = re.compile(r"(?<![\w:])\\[a-zA-Z]{2,30}")
_SENTENCE_ENDS = (*".!?:。！？：",)


class Citation(NamedTuple):
    works: tuple[Cited, ...]
    command: str = "cite"  # LaTeX's
    is_one_command: bool = False  # as typed in LaTeX, whose notes are about all of the works


@dataclass
class Draft:
    """`tree` has markdown-it's nodes, and "citation", "reference" and "picture" (see `meta`)."""

    tree: SyntaxTreeNode = field(default_factory=SyntaxTreeNode)
    unlinked: list[str] = field(default_factory=list)  # links that name no paper, and stay text
    undefined: list[str] = field(default_factory=list)  # typed keys of no paper, which stay cited
    pictures: list[str] = field(default_factory=list)  # addresses outside the library

    @property
    def commands(self) -> list[str]:
        """What looks like LaTeX, and is printed as text."""
        texts = (node.content for node in self.tree.walk() if node.type == "text")
        return [command for text in texts for command in _COMMAND.findall(text)]

    def heading_levels(self, title: str) -> tuple[str, dict[str, int]]:
        """The title if the note has none of its own, and the level from 1 of "h1" to "h6"."""
        tags = sorted({node.tag for node in self.tree.children if node.type == "heading"})
        if tags and self.tree.children[0].tag == tags[0]:
            title = ""
        return title, {tag: level for level, tag in enumerate(tags, 2 if title else 1)}


def parse_draft(note: str, key_of: Callable[[str, Kind], str]) -> Draft | None:
    """None for a note past the parser's limits.

    `key_of` gives the key to cite for what a mention names, or "" if that is no paper. It is asked
    about each citation in turn, and about nothing in code or formulas.
    """
    return _Reader(key_of).read(note)


def task_of(item: SyntaxTreeNode) -> str:
    """A list item's box, "☐" or "☑", or ""."""
    opening = [inline for first in item.children[:1] for inline in first.children[:1]]
    return str(opening[0].meta.get("task", "")) if opening else ""


def is_displayed(formula: SyntaxTreeNode) -> bool:
    """Whether a formula was typed to stand on a line of its own."""
    return formula.markup in ("$$", r"\[", r"\b")


def typed_source(formula: SyntaxTreeNode) -> str:
    dollars = "$$" if is_displayed(formula) else "$"
    return f"{dollars}{' '.join(formula.content.split())}{dollars}"


def without_comments(note: str) -> str:
    """Whoever types `<!-- … -->` means it to stay out of the document."""
    runs = groupby(prose_and_code(note), key=itemgetter(1))
    texts = (("".join(line for line, _ in lines), is_code) for is_code, lines in runs)
    return "".join(text if is_code else _COMMENT.sub(r"\1", text) for text, is_code in texts)


class _Reader:
    def __init__(self, key_of: Callable[[str, Kind], str]) -> None:
        self._key_of = key_of
        self._mentions: list[Mention] = []
        self._draft = Draft()

    def read(self, note: str) -> Draft | None:
        note = without_comments(note.replace(_OPEN, "").replace(_CLOSE, ""))
        if (tokens := note_tokens(replace_mentions(note, self._hold_place))) is None:
            return None
        for token in tokens:
            token.content = self._as_typed(token.content)
            if token.children:
                token.children = _with_breaks(_joined(list(self._inline(token.children))))
        self._draft.tree = SyntaxTreeNode(tokens)
        return self._draft

    def _hold_place(self, mention: Mention) -> str:
        if _OPEN in mention.source:  # brackets around a link
            return mention.source
        self._mentions.append(mention)
        return f"{_OPEN}{len(self._mentions) - 1}{_CLOSE}"

    def _as_typed(self, text: str) -> str:
        return _PLACE.sub(lambda place: self._source_at(int(place[1])), text)

    def _source_at(self, number: int) -> str:
        return self._mentions[number].source if number < len(self._mentions) else ""

    def _inline(self, tokens: list[Token]) -> Iterator[Token]:
        for token in tokens:
            if token.type == "image" and (
                own := pictures.ADDRESS.fullmatch(str(token.attrs["src"]))
            ):
                label = self._as_typed(token.content)
                yield Token("picture", "", 0, content=label, meta={"picture": own[1]})
            elif token.type == "image":  # a note shows it as a link
                address = str(token.attrs["src"])
                self._draft.pictures.append(address)
                yield Token("link_open", "a", 1, {"href": address})
                yield from self._inline([_text(token.content or address)])
                yield Token("link_close", "a", -1)
            elif token.type == "address" and _OPEN in token.content:  # with no space after it
                address, opening, rest = token.content.partition(_OPEN)
                yield Token("address", "", 0, content=address)
                yield from self._inline([_text(opening + rest)])
            elif token.type in ("text", "text_special"):
                pieces = _PLACE.split(token.content)
                yield _text(pieces[0])
                for number, text in zip(pieces[1::2], pieces[2::2], strict=True):
                    yield from self._resolved(self._mentions[int(number)])
                    yield _text(text)
            else:
                token.content = self._as_typed(token.content)
                yield token

    def _resolved(self, mention: Mention) -> Iterator[Token]:
        if mention.kind == "reference":
            yield Token("reference", "", 0, meta={"reference": mention})
            return
        target = mention.works[0].key
        if mention.kind == "bare" and not any(map(str.isdigit, target)):  # a person, as in "@ana"
            yield _text(mention.source)
            return
        works = tuple(
            work._replace(key=self._key_of(work.key, mention.kind)) for work in mention.works
        )
        if mention.kind == "typed":
            yield self._typed(mention, works)
        elif mention.kind == "page":
            yield Token("page", "", 0, content=mention.source, meta={"page": works[0]})
        elif works[0].key:
            yield _text(mention.label and f"{mention.label} ")
            yield _citation(works, mention.command)
        else:
            self._draft.unlinked += [target] * (mention.kind == "link")
            yield _text(mention.source)

    def _typed(self, mention: Mention, found: tuple[Cited, ...]) -> Token:
        """A key that the library lacks stays cited, as another .bib may have it."""
        pairs = list(zip(found, mention.works, strict=True))
        missing = [typed.key for work, typed in pairs if not work.key]
        if len(missing) == len(pairs) and not all(map(_WRITABLE_KEY.fullmatch, missing)):
            return _text(mention.source)
        self._draft.undefined += missing
        works = (work if work.key else typed for work, typed in pairs)
        writable = tuple(work for work in works if _WRITABLE_KEY.fullmatch(work.key))
        citation = Citation(writable, mention.command, mention.source.endswith("}"))
        return Token("citation", "", 0, meta={"citation": citation})


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _citation(works: tuple[Cited, ...], command: str = "cite") -> Token:
    return Token("citation", "", 0, meta={"citation": Citation(works, command)})


def _joined(tokens: list[Token]) -> list[Token]:
    """Join neighbouring texts and citations, and give each page to its citation."""
    result: list[Token] = []
    for token in tokens:
        if token.type == "page":
            token = _with_page(result, token)
        if token.type == "citation" and result and result[-1].type == "text":
            result[-1].content = re.sub(r"~\Z", " ", result[-1].content)  # a tie, as in LaTeX
        if token.type == "citation" and (earlier := _take_neighbour(result, token)):
            token = _citation(_united(earlier.works, token.meta["citation"].works), earlier.command)
        if token.type == "text" and result and result[-1].type == "text":
            result[-1].content += token.content
        elif token.type != "text" or token.content:
            result.append(token)
    # A citation brings its own brackets.
    for before, token, after in zip(result, result[1:], result[2:], strict=False):
        is_between_texts = before.type == after.type == "text"
        brackets = before.content[-1:] + after.content[:1] if is_between_texts else ""
        if brackets in ("()", "（）") and _command_of(token) in ("cite", "citep"):
            before.content, after.content = before.content[:-1], after.content[1:]
    return result


def _command_of(token: Token) -> str:
    return token.meta["citation"].command if token.type == "citation" else ""


def _last_citation(tokens: list[Token]) -> int | None:
    """Where the citation is that the tokens end with, but for a space or a comma."""
    has_gap = (
        tokens and tokens[-1].type == "text" and _BETWEEN_CITATIONS.fullmatch(tokens[-1].content)
    )
    place = len(tokens) - (2 if has_gap else 1)
    return place if place >= 0 and tokens[place].type == "citation" else None


def _take_neighbour(tokens: list[Token], following: Token) -> Citation | None:
    place, command = _last_citation(tokens), _command_of(following)
    if place is None or command not in ("cite", "citep") or _command_of(tokens[place]) != command:
        return None
    citation: Citation = tokens[place].meta["citation"]
    del tokens[place:]
    return citation


def _with_page(earlier: list[Token], token: Token) -> Token:
    """A link to a page as a citation of its PDF's paper, or else of the one just cited."""
    page: Cited = token.meta["page"]
    if (place := _last_citation(earlier)) is not None:
        citation: Citation = earlier[place].meta["citation"]
        if page.key in ("", last := citation.works[-1].key):
            del earlier[place:]
            return _citation(_united(citation.works, (page._replace(key=last),)), citation.command)
    if page.key:
        return _citation((page,))
    return _text(page.after if token.content.startswith("[") else f"({page.after})")


def _united(first: tuple[Cited, ...], second: tuple[Cited, ...]) -> tuple[Cited, ...]:
    works = {work.key: work for work in first}
    for work in second:
        known = works.setdefault(work.key, work)
        places = dict.fromkeys(filter(None, (known.after, work.after)))
        works[work.key] = Cited(work.key, known.before or work.before, ", ".join(places))
    return tuple(works.values())


def _with_breaks(tokens: list[Token]) -> list[Token]:
    """A note shows every line break. One amid a sentence, as in pasted text, is only a space."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if "picture" in (before.type, after.type) and token.type == "softbreak":
            token.type = "hardbreak"
        goes_on = after.type == "citation" or (
            after.content[:1].islower() and not before.content.endswith(_SENTENCE_ENDS)
        )
        if token.type == "softbreak" and not goes_on:
            token.type = "hardbreak"
    return tokens
