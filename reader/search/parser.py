"""Typed text to a query. Half-typed text gets its most likely reading."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_letters, digits

from reader.formats.identifiers import address_keys
from reader.markup import plain_text
from reader.records.paper import STAGES
from reader.search import query
from reader.search.author_names import person_named, without_others
from reader.search.grammar import AUXILIARIES, GRAMMAR
from reader.search.spelling import flag_meant
from reader.search.words import located_words, words
from reader.system import ReaderError, limits

_NAMED = ("tag", "venue", "topic", *query.CITATION_FIELDS)
_LONGEST_REMEMBERED = 200
_FIELDS = "|".join(query.FIELDS)
_CHINESE_FIELDS = {
    "作者": "author",
    "标题": "title",
    "笔记": "note",
    "标签": "tag",
    "会议": "venue",
    "年份": "year",
}
# What an input method types in full-width mode. Brackets are left, as a tag's name may have them.
_HALF_WIDTH = {ord(each) + 0xFEE0: each for each in f"{ascii_letters}{digits}-*.~"}
_TOKEN = re.compile(
    rf"""
    (?P<open>[(（]) | (?P<close>[)）])
    | (?P<minus>-(?=[^\s\-)]))
    # "Topic: Foo" is prose, while "Topic:foo" and "topic: foo" name a field.
    | (?P<field>(?ai:{_FIELDS})(?=[:：]\S) | (?:{_FIELDS})(?=[:：])
        | (?:{"|".join(_CHINESE_FIELDS)})(?=[:：][^\s，。；：]*+(?!\S)))[:：]
    | "(?P<straight>(?:\\["\\]|[^"])*+)(?P<straight_end>"\*?)?
    | [“”„](?P<curly>[^“”"]*)(?P<curly_end>[“”"]\*?)?
    # A DOI may hold parentheses, and a formula anything.
    | (?P<bare>
        (?: 10\.\d{{4,9}}/(?:[^\s()"]|\([^\s()"]*\))++
          | \$(?=\S)[^$]{{1,200}}(?<=\S)\$(?!\d)
          | [^\s()（）"“”„]
        )++
      )
    """,
    re.VERBOSE,
)
_NAME = re.compile(r'(?P<bare>[^\s()"“”„]+)')  # in "tag:topic:rl", "topic:" is no field
# A name with initials or "et al." needs no quotes, as those are no words to search for.
_WORD = r"[^\W\d_]++(?:['’-][^\W\d_]++)*+(?![:：])"
_DOTTED = r"(?:[^\W\d_]\.[ -]?){0,3}[^\W\d_]\."
_INITIALS = rf"(?:{_DOTTED}|[^\W\d_]\b)"
_PERSON = re.compile(
    rf"""\ ?(?P<bare>
      (?: (?:{_DOTTED}\ ?|[A-Za-z]\ )(?!OR\b|NOT\b|AND\b)(?=\w\w){_WORD}
        | {_WORD}\ {_DOTTED}\ (?=[A-Z][a-z]){_WORD}  # not "Tarsk I. diffusion"
        | {_WORD}[,，]\ ?(?:{_WORD}\ {_DOTTED}|{_INITIALS})
        | {_WORD}\ (?:{_DOTTED}|[A-Z]$)
        | {_WORD}(?=,?\ et\ al\b)
      )(?:,?\ et\ al\b\.?)?
    )(?![^\s)）])""",
    re.VERBOSE,
)
_VALUES = dict.fromkeys(_NAMED, _NAME) | {"author": _PERSON}
# Words between two dashes, "-like these-". But "pre- and post-training" closes none.
_ASIDE = re.compile(r"(?<=[\w,] )-\w++(?:(?:,? |['’-])\w++){0,12}-(?![\w-]| (?:and|or|to|vs)\b)")
_ESCAPE = re.compile(r'\\(["\\])')
_UNUSABLE = re.compile("[\x00\ud800-\udfff]")
_MARKUP = re.compile(r"\\|\$.+\$|\*\*\w|\w\*\*\w|\w\{", re.DOTALL)
_YEARS = re.compile(r"([0-9]{0,4})(?:(\.\.?|[-–~])([0-9]{0,4}))?")
_SCHEMELESS_URL = re.compile(r"[\w-]+(?:\.[\w-]+)+/")


@dataclass(frozen=True)
class _Token:
    kind: str  # "open", "close", "not", "or", "field", "bare" or "quoted"
    text: str = ""
    start: int = 0
    ending: query.Ending = "whole"
    follows_blank: bool = False


def usable(text: str) -> str:
    """Blank out the characters that SQLite cannot take, and refuse a text that is too long."""
    if len(text) > limits.QUERY_CHARACTERS:
        raise ReaderError(
            "The search has {length:,} characters. The most is {limit:,}.",
            length=len(text),
            limit=limits.QUERY_CHARACTERS,
        )
    return _UNUSABLE.sub(" ", text)


def parse(text: str, typing: bool = False) -> query.Query:
    """The query that a text means. With `typing`, its last word may be unfinished."""
    return (_remembered if len(text) <= _LONGEST_REMEMBERED else _parse)(text, typing)


def _parse(text: str, typing: bool) -> query.Query:
    text = usable(text).translate(_HALF_WIDTH)
    if address := _address(text.strip()):  # "arXiv: 2501.01234" has a space
        return address
    return _Parser(_tokens(text, typing)).group("", 0, False) or query.EVERYTHING


_remembered = lru_cache(maxsize=512)(_parse)  # the sidebar's queries come with every keystroke


def _matches(text: str) -> Iterator[re.Match[str]]:
    match = _TOKEN.search(text)
    while match:
        yield match
        value = _VALUES.get(_field_in(match)) if match.lastgroup == "field" else None
        match = (value and value.match(text, match.end())) or _TOKEN.search(text, match.end())


def _field_in(match: re.Match[str]) -> str:
    return _CHINESE_FIELDS.get(match["field"]) or match["field"].lower()


def with_tags_renamed(text: str, renamed: Callable[[str], str]) -> str:
    """The text with each tag that it names in full under the name that `renamed` gives it."""
    pieces, done, own_field, fields = [], 0, "", [""]  # a field may apply to a whole bracket
    for match in _matches(text):
        kind = match.lastgroup or ""
        if kind == "field":
            own_field = _field_in(match)
        elif kind == "open":
            fields.append(own_field or fields[-1])
        elif kind == "close":
            fields = fields[:-1] or [""]
        elif kind != "minus" and (own_field or fields[-1]) == "tag":
            name = match[0] if kind == "bare" else _ESCAPE.sub(r"\1", match[kind.split("_")[0]])
            is_operator = match[0] in ("OR", "NOT", "AND") and not own_field
            if not (is_operator or match[0].endswith("*")) and (new := renamed(name)) != name:
                pieces += [text[done : match.start()], query.quoted(new)]
                done = match.end()
        if kind not in ("field", "minus"):
            own_field = ""
    return "".join([*pieces, text[done:]])


def _tokens(text: str, typing: bool) -> list[_Token]:
    tokens: list[_Token] = []
    depth = 0
    for match in _matches(text):
        kind = match.lastgroup or ""
        # A bracket or quote left open shows that the text was cut short.
        cut_short = typing or depth > 0 or kind in ("straight", "curly")
        unfinished = cut_short and match.end() == len(text) and not text[-1].isspace()
        after_field = bool(tokens) and tokens[-1].kind == "field"
        blank = after_field and text[match.start() - 1].isspace()
        if kind in ("open", "close"):
            tokens.append(_Token(kind))
            depth = depth + 1 if kind == "open" else max(depth - 1, 0)
        elif kind == "minus":
            # In "(a)-b" the hyphen joins; it excludes only at the start of a word.
            before = text[match.start() - 1 : match.start()]
            is_joining = before in (")", '"', "”") and tokens
            if not (is_joining or _opens_an_aside(text, match.start())):
                tokens.append(_Token("not"))
        elif kind == "field":
            tokens.append(_Token(kind, _field_in(match)))
        elif kind != "bare":
            quote = kind.removesuffix("_end")
            end = match[f"{quote}_end"] or ""
            ending = _ending("*" in end, unfinished and not end)
            tokens.append(_Token("quoted", match[quote], match.start(quote), ending, blank))
        elif _is_operator(match[0], tokens) and match[0] != text.strip():
            if match[0] != "AND":
                tokens.append(_Token(match[0].lower()))
        else:
            starred = match[0].endswith("*") and not match[0].endswith("**")
            ending = _ending(starred, unfinished)
            bare = match[kind][: -1 if starred else None]
            tokens.append(_Token(kind, bare, match.start(kind), ending, blank))
    return tokens


def _opens_an_aside(text: str, start: int) -> bool:
    """At the very end, the closing dash may be half of a word, as in "graph -survey self-"."""
    if not (aside := _ASIDE.match(text, start)):
        return False
    return aside.end() < len(text) or not GRAMMAR.isdisjoint(words(aside[0]))


def _is_operator(word: str, before: list[_Token]) -> bool:
    """In "refusal is NOT a direction", the capitals are only stress."""
    last = before[-1] if before else _Token("")
    is_stress = word == "NOT" and last.kind == "bare" and last.text.lower() in AUXILIARIES
    return word in ("OR", "NOT", "AND") and last.kind != "field" and not is_stress


def _ending(starred: bool, unfinished: bool) -> query.Ending:
    return "prefix" if starred else "either" if unfinished else "whole"


class _Parser:
    """Builds the query from tokens. OR binds its two neighbours: `a b OR c` is `a (b OR c)`."""

    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens = tokens[::-1]

    def group(self, field_name: str, depth: int, excluded: bool) -> query.Query | None:
        choices: list[list[query.Query]] = []
        ignored_opens = 0
        negated = alternative = False
        own_field = ""
        while self._tokens:
            token = self._tokens.pop()
            if token.kind == "close":
                if ignored_opens:
                    ignored_opens -= 1
                elif depth:
                    break
            elif token.kind == "open" and depth == limits.NESTING_DEPTH:
                ignored_opens += 1
            elif token.kind == "or":
                alternative = bool(choices)
            elif token.kind == "not":
                negated = not negated
            elif token.kind == "field":
                own_field = token.text
            else:
                if token.kind == "open":
                    part = self.group(own_field or field_name, depth + 1, excluded != negated)
                else:
                    if token.ending == "either" and excluded != negated:
                        # Excluding every word that starts with "s" would empty the list.
                        token = replace(token, ending="whole")
                    part = _value(own_field or field_name, token)
                if part is not None:
                    if not alternative:
                        choices.append([])
                    choices[-1].append(query.Not(part) if negated else part)
                    alternative = False
                negated, own_field = False, ""
        return _all_of([_any_of(parts) for parts in choices])


def _all_of(parts: list[query.Query]) -> query.Query | None:
    if len(parts) > 1:
        return query.And(tuple(parts))
    return parts[0] if parts else None


def _any_of(parts: list[query.Query]) -> query.Query:
    return parts[0] if len(parts) == 1 else query.Or(tuple(parts))


def _value(field_name: str, token: _Token) -> query.Query | None:
    if field_name in _NAMED:
        name = _ESCAPE.sub(r"\1", token.text) if token.kind == "quoted" else token.text
        if not name.strip() and token.ending != "prefix":
            return None
        return query.Named(field_name, name, token.ending)
    if field_name in query.FIELD_VALUES:
        values, typed = query.FIELD_VALUES[field_name], token.text.lower()
        # A value may be cut short, or be a plural.
        meant = [v for v in values if typed in (v, f"{v}s")]
        begun = [v for v in values if v.startswith(typed)]
        meant = meant or [v for v in begun if v not in STAGES] or begun  # "is:r" stays "is:read"
        if typed and meant:
            return _any_of([query.Flag(f"{field_name}:{value}") for value in meant])
        unknown = query.UnknownFlag(f"{field_name}:{token.text}")
        # "What it is: a study" is prose.
        if typed and (not token.follows_blank or flag_meant(unknown, most_typos=1)):
            return unknown
    elif field_name == "year":
        if years := _YEARS.fullmatch(token.text):
            return _years(*years.groups(""))
    elif field_name == "author":
        return _author(token)
    else:
        return _text(field_name, token)
    # Not a value of this field, so the colon was only punctuation.
    rest = _text("", token)
    return rest and query.And((query.Phrase((field_name,)), rest))


def _author(token: _Token) -> query.Query | None:
    if (name := without_others(token.text)) != token.text:
        token = replace(token, text=name, ending="whole")
    person, as_typed = person_named(name, token.start, token.ending), _text("author", token)
    # The T of a half-typed "Ilo T" may be no initial.
    if person and as_typed and token.ending != "whole" and name.replace(" ", "").isalpha():
        return query.Or((person, as_typed)) if token.ending == "either" else as_typed
    return person or as_typed


def _years(first: str, dots: str, last: str) -> query.Years | None:
    if not (first or last):
        return None
    # Missing digits may be any: "202" is the 2020s.
    if not dots:
        last = first
    elif len(first) == 4 and len(last) == 2 and last >= first[2:]:  # "2021..24"
        last = first[:2] + last
    if len(first) == len(last):
        first, last = sorted((first, last))
    return query.Years(int(first.ljust(4, "0")), int(last.ljust(4, "9")))


def _address(text: str) -> query.Address | None:
    text = text.rstrip(".,;")
    keys = address_keys(f"https://{text}" if _SCHEMELESS_URL.match(text) else text)
    keys = address_keys(text) or keys
    return (
        query.Address(tuple(keys), query.Phrase(tuple(words(text))))
        if keys and words(text)
        else None
    )


def _text(field_name: str, token: _Token) -> query.Query | None:
    text = token.text
    if not field_name and (address := _address(text)):
        return address
    if _MARKUP.search(text):
        text = plain_text(text)
    located = located_words(text)
    runs: list[list[tuple[str, int, int]]] = []
    for word in located:
        if runs and (token.kind == "quoted" or _belong_together(text, runs[-1][-1], word)):
            runs[-1].append(word)
        else:
            runs.append([word])
    phrases: list[query.Query] = []
    for run in runs:
        ending = token.ending if run is runs[-1] else "whole"
        if text[run[-1][2] :] == "*":  # a star inside the quotes
            ending = "prefix"
        elif ending == "either" and run[-1][2] < len(text):  # punctuation has ended the word
            ending = "whole"
        places = tuple((token.start + start, token.start + end) for _, start, end in run)
        run_words = tuple(word for word, _, _ in run)
        places = places if text == token.text else ()
        phrases.append(query.Phrase(run_words, field_name, ending, places, token.kind == "quoted"))
    return _all_of(phrases)


def _belong_together(text: str, left: tuple[str, int, int], right: tuple[str, int, int]) -> bool:
    """Whether two words make a phrase, as a lone letter or number does: "Q-learning", "GPT-2"."""
    between = text[left[2] : right[1]]
    if not between:
        return True
    if any(mark in between for mark in ",;:，、；：。"):
        return False
    return any(len(word) == 1 or word.isdigit() for word in (left[0], right[0]))
