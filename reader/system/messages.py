"""Text for people: English as it stands, and translatable wherever it ends up."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from string import Formatter

_CHINESE = "[\u3001-\u303f\u3400-\u9fff\uff01-\uff5e]"  # with its punctuation


class _PluralFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return one if value == 1 else many
        return format(value, format_spec)


def fill(template: str, values: Mapping[str, object]) -> str:
    """Format a template, in which `{count:paper|papers}` picks the singular or the plural."""
    if "|" not in template:
        return template.format_map(values)
    return _PluralFormatter().vformat(template, (), values)


class Message(str):
    """English text that remembers its template, so that the window can translate it.

    The template must be a string literal: the translation catalogue is collected from the source.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Message":
        message = super().__new__(cls, fill(template, values))
        message.template = template
        message.values = values
        return message

    @classmethod
    def stored(cls, template: str, values: Mapping[str, object]) -> "Message":
        """Rebuild a message from a stored template, which, unlike a new one, is no literal."""
        return cls(template, **values)

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


class Subject(str):
    """The name of a topic or an interest, which the window translates by the glossary."""


def translatable(text: str) -> str:
    """Plain text as a message. One with braces or a broken letter, as from a file name, stays."""
    is_plain = type(text) is str and not re.search(r"[{}\x00\ud800-\udfff]", text)
    return Message.stored(text, {}) if is_plain else text


def translated(text: str, look_up: Callable[[str], str]) -> str:
    """Translate a message and the messages inside it. Other text is returned as it is."""
    if not isinstance(text, Message):
        return text
    values = {
        name: translated(value, look_up) if isinstance(value, str) else value
        for name, value in text.values.items()
    }
    return fill(_closed_up(look_up(text.template), values), values)


def _closed_up(template: str, values: Mapping[str, object]) -> str:
    """A Chinese template sets its fields off by spaces, which suit "Ctrl+K" but not "退格"."""

    def gap(space: re.Match[str]) -> str:
        before, after = template[: space.start()], template[space.end() :]
        if field := re.search(r"\{(\w+)\}$", before):
            before = str(values.get(field[1], ""))
        if field := re.match(r"\{(\w+)\}", after):
            after = str(values.get(field[1], ""))
        return "" if re.fullmatch(f"{_CHINESE}{{2}}", before[-1:] + after[:1]) else " "

    is_chinese = not template.isascii() and re.search(_CHINESE, template)
    return re.sub(r"(?<=\}) | (?=\{)", gap, template) if is_chinese else template


def listed(items: Iterable[str]) -> str:
    """Join texts with commas, in a form that can still be translated. "" if there are none."""
    first, *others = [*items] or [""]
    return reduce(lambda a, b: Message("{first}, {second}", first=a, second=b), others, first)


def stacked(first: str, others: Iterable[str]) -> str:
    """Join texts as lines, in a form that can still be translated."""
    return reduce(lambda a, b: Message("{first}\n{second}", first=a, second=b), others, first)


def size_text(size: int) -> str:
    """A number of bytes for people, such as "1.5 MB"."""
    if size >= 10**9:
        return f"{size / 10**9:.1f} GB"
    return f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{-(-size // 1000)} kB"


ARXIV_THANKS = Message("Thank you to arXiv for use of its open access interoperability.")

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much. A total of 0 means that it is unknown."""


def no_progress(done: int, total: int) -> None:
    """The default for callers that show no progress."""
