"""What a model has written: translations, answers and proposals, with their checked quotes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from reader.system import Message

NO_QUOTE = Message("No quote in this answer was found in the paper, so nothing bears it out.")


@dataclass(frozen=True)
class Translation:
    """One sentence. In both texts, a formula is TeX between dollar signs."""

    source: str
    translation: str
    model: str  # "" for a sentence that needs no translating, such as a formula


@dataclass(frozen=True)
class Quote:
    text: str  # as the paper has it
    page: int | None  # of its PDF, from 1, or None in the abstract


@dataclass(frozen=True)
class Answer:
    answer: str  # as the model wrote it
    quotes: list[Quote]  # those of its quotes that the paper has
    model: str
    not_found: list[str] = field(default_factory=list)  # its other quotes
    notices: list[str] = field(default_factory=list)  # such as that no quote was found


class Excerpt(NamedTuple):
    """Words of a paper, and where they stand in its abstract's or its page's text."""

    text: str
    page: int | None
    start: int
    end: int
    pdf: str = ""  # the file's SHA-256
    page_label: str = ""


class Quoted(NamedTuple):
    """What a reply has between quotation marks."""

    said: str
    end: int  # in the reply, after the closing mark
    excerpt: Excerpt | None  # None if the paper does not have it


class CheckedReply(NamedTuple):
    text: str
    quotes: list[Quoted]
    model: str
    is_cut_off: bool
    basis: str = ""  # a notice, if the model was given less than the paper's text

    @property
    def warnings(self) -> list[str]:
        is_borne_out = any(each.excerpt for each in self.quotes)
        cut_off = Message("The answer was cut off before its end.")
        return [*[cut_off] * self.is_cut_off, *[NO_QUOTE] * (not is_borne_out)]

    def public(self) -> Answer:
        found = (each.excerpt for each in self.quotes if each.excerpt)
        quotes = list(dict.fromkeys(Quote(each.text, each.page) for each in found))
        missing = [each.said for each in self.quotes if not each.excerpt]
        notices = [*filter(None, [self.basis]), *self.warnings]
        return Answer(self.text, quotes, self.model, missing, notices)


class Proposal(NamedTuple):
    """A value for a cell of a comparison."""

    value: str
    excerpt: Excerpt
    model: str
