r"""The ways in which a note cites: `[[key]]`, a link to a PDF's page, `\cite{key}` and `[@key]`."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from reader.markup import pdf_links
from reader.markup.abstract import plain_text
from reader.markup.paper_links import Link, replace_links

Kind = Literal["link", "page", "typed", "bare", "reference"]  # "bare" is @key without brackets


class Cited(NamedTuple):
    """One work in a citation."""

    key: str
    before: str = ""  # "see"
    after: str = ""  # "p. 3"


class Mention(NamedTuple):
    r"""A citation as it was typed, or a command such as `\ref{name}` that points into a document.

    In the place of its key, a link may have a title, and a page has the address of its PDF.
    """

    source: str
    kind: Kind
    works: tuple[Cited, ...] = ()
    command: str = "cite"
    label: str = ""  # the words that a link shows


_KEY = r"\{[^\s{}`]{1,200}\}|\w{1,200}+(?:[:./+&#?-]\w{1,200}+){0,20}"
_PAGE = rf"\[[^\[\]\n]{{1,40}}\]\({pdf_links.ADDRESS.pattern}\)"
_OPTION = r"\[[^\[\]\n`]{0,200}\]"
_TYPED = re.compile(
    rf"(?P<page>\({_PAGE}\)|（{_PAGE}）|{_PAGE})"
    r"|\\(?P<command>[cC]ite(?:[tp]|al[tp]|author|year(?:par)?)?"
    r"|(?:[pP]aren|[tT]ext|[aA]uto|foot|no)cite)\*?"
    rf"(?P<options>(?:{_OPTION}){{0,2}})\{{(?P<keys>[^{{}}\\%#~^$`*]{{1,2000}})\}}"
    r"|~?\\(?P<reference>(?:eq|page|auto|c|C)?ref|label)\{[\w :.,/+-]{1,200}\}"
    r"|\[(?P<bracketed>(?=[^\[\]\n`@]{0,200}@)[^\[\]\n`]{1,2000}+)\](?!\()"
    rf"|(?<![^\s(（，。；、])@(?P<bare>{_KEY})"
    r"|\\.|https?://[^\s\\\[]+"
)
_IN_BRACKETS = re.compile(rf"(?P<before>(?:[^@]*\s)?)(?P<minus>-?)@(?P<key>{_KEY})(?P<after>[^@]*)")


def replace_mentions(note: str, replacement: Callable[[Mention], str]) -> str:
    """A note with its mentions replaced, some of them even in code and formulas."""

    def linked(link: Link) -> str:
        source = link.written(link.target, link.label)
        return replacement(Mention(source, "link", (Cited(link.target),), label=link.label))

    def typed(found: re.Match[str]) -> str:
        return replacement(mention) if (mention := _mention(found)) else found[0]

    return _TYPED.sub(typed, replace_links(note, linked))


def _mention(found: re.Match[str]) -> Mention | None:
    source = found[0]
    if found["page"]:
        label, _, address = source.strip("(（[）)").partition("](")
        return Mention(source, "page", (Cited(address, after=label),))
    if found["reference"]:
        return Mention(source, "reference", command=found["reference"])
    if found["bare"]:
        return Mention(source, "bare", (Cited(found["bare"].strip("{}")),), "citet")
    if found["command"]:
        return _in_latex(found)
    return _in_pandoc(source, found["bracketed"]) if found["bracketed"] else None


def _in_latex(found: re.Match[str]) -> Mention | None:
    works = [Cited(key) for key in map(str.strip, found["keys"].split(",")) if key]
    if not works or any(len(work.key.split()) > 1 for work in works):
        return None
    options = [each[1:-1].replace("~", " ") for each in re.findall(_OPTION, found["options"])]
    *_, before, after = "", "", *map(plain_text, options)
    works[0] = works[0]._replace(before=before)
    works[-1] = works[-1]._replace(after=after)
    return Mention(found[0], "typed", tuple(works), found["command"])


def _in_pandoc(source: str, inside: str) -> Mention | None:
    works, command = [], "cite"
    for part in inside.split(";"):
        if not (found := _IN_BRACKETS.fullmatch(part)):
            return None
        before, after = found["before"].strip(), found["after"].strip(", ")
        works.append(Cited(found["key"].strip("{}"), before, after))
        command = "citeyearpar" if found["minus"] and ";" not in inside else command
    return Mention(source, "typed", tuple(works), command)
