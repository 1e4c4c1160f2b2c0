"""Changing the fields of a BibTeX entry in its own layout, and around its comments."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from reader.writing.bib_file import BibEntry

_TYPE = re.compile(r"@(\w+)")
_REMARK = re.compile(r"[ \t]*+,?[ \t]*+%[^\r\n]*")  # on the line of the field before it
# What puts a field in its place on its line.
_BREAK = re.compile(r"(?:\r{0,2}\n|\r|(?<![ \t]))[ \t]*+\Z")
_COMMA = re.compile(r"\A\s*,")


@dataclass
class _Field:
    before: str  # all since the last value or the key: a comma, comments and indentation
    name: str
    equals: str  # with the spaces around it
    value: str  # with its braces or quotes


class EntryLayout:
    """An entry's source in pieces. Whatever is not changed comes out as it went in."""

    def __init__(self, entry: BibEntry) -> None:
        source, places = entry.source, entry.places()
        position = source.index(",") if entry.key else places[0].start
        self._head, self._fields = source[:position], list[_Field]()
        for start, name_end, value_start, end in places:
            cuts = (position, start, name_end, value_start, end)
            self._fields.append(_Field(*(source[a:b] for a, b in pairwise(cuts))))
            position = end
        self._tail = source[position:]
        self._habits = _Habits(self._fields)

    @property
    def source(self) -> str:
        fields = (f"{each.before}{each.name}{each.equals}{each.value}" for each in self._fields)
        return f"{self._head}{''.join(fields)}{self._tail}"

    @property
    def names(self) -> list[str]:
        return [each.name.lower() for each in self._fields]

    def value(self, name: str) -> str:
        """A field's value as it is written, or "" if the entry has no such field of its own."""
        return next((each.value for each in self._named(name)), "")

    def set_type(self, entry_type: str) -> None:
        self._head = _TYPE.sub(lambda old: f"@{_in_case_of(old[1], entry_type)}", self._head, 1)

    def set(self, name: str, text: str, *, after: str = "") -> None:
        """Give a field some TeX. A new one follows the field `after`, or else the last."""
        self.set_value(name, self._habits.delimited(text, self.value(name)), after=after)

    def set_value(self, name: str, value: str, *, after: str = "") -> None:
        """Give a field a value as it is to be written, such as the name of a @string."""
        if not (found := self._named(name)):
            found = [self._add(name, after)]
        found[0].value = value
        for repeated in found[1:]:
            self._drop(repeated)

    def rename(self, old: str, new: str) -> None:
        for each in self._named(old):
            self._habits.give_name(each, new)

    def remove(self, *names: str) -> None:
        for each in [each for each in self._fields if each.name.lower() in names]:
            self._drop(each)

    def _named(self, name: str) -> list[_Field]:
        return [each for each in self._fields if each.name.lower() == name]

    def _add(self, name: str, after: str) -> _Field:
        index = self.names.index(after) + 1 if after in self.names else len(self._fields)
        new = self._habits.new_field(name)
        following = self._gap_before(index)
        if (remark := _REMARK.match(following)) and "," in remark[0].partition("%")[0]:
            line_end = re.search(r"\r*\n|\r", following)
            indent = new.before[len(new.before.rstrip(" \t")) :]
            new.before = f"{remark[0]}{line_end[0] if line_end else ''}{indent}"
            self._set_gap_before(index, f",{following[remark.end() :]}")
        self._fields.insert(index, new)
        return new

    def _drop(self, dropped: _Field) -> None:
        index = next(at for at, each in enumerate(self._fields) if each is dropped)
        del self._fields[index]
        if "%" in dropped.before:
            following = _COMMA.sub("", self._gap_before(index))
            has_break = re.match(r"[ \t]*[\r\n]", following)
            kept = _BREAK.sub("", dropped.before, 1) if has_break else dropped.before
            self._set_gap_before(index, kept + following)
        elif index == 0 and self._fields and "%" not in self._fields[0].before:
            # The first field may stand apart from the others, or follow no key.
            has_own_line = "\n" in dropped.before and "\n" in self._fields[0].before
            self._fields[0].before = self._fields[0].before if has_own_line else dropped.before

    def _gap_before(self, index: int) -> str:
        return self._fields[index].before if index < len(self._fields) else self._tail

    def _set_gap_before(self, index: int, gap: str) -> None:
        if index < len(self._fields):
            self._fields[index].before = gap
        else:
            self._tail = gap


class _Habits:
    """How an entry sets out its fields, so that a new one looks like the others."""

    def __init__(self, fields: list[_Field]) -> None:
        plain = [each for each in fields[1:] if "%" not in each.before] or fields[-1:]
        usual = Counter(each.before for each in plain).most_common(1)[0][0]
        model = next(each for each in plain if each.before == usual)
        gap = _BREAK.search(usual)
        before = usual if "%" not in usual and "," in usual else f",{gap[0] if gap else ''}"
        self._model = _Field(before, model.name, model.equals, "")
        delimiters = Counter(each.value[:1] for each in fields)
        self._has_quotes = delimiters['"'] > delimiters["{"]
        self._has_bare_numbers = any(each.value.isdecimal() for each in fields)
        has_lengths = len({len(each.name) for each in plain}) > 1
        value_columns = Counter(len(each.name + each.equals) for each in plain)
        name_ends = {len(each.before + each.name) for each in plain}
        self._aligns_name_ends = has_lengths and len(name_ends) == 1
        # A long name may stand out of the column.
        width = value_columns.most_common(1)[0][0]
        in_column = {len(each.name) for each in plain if len(each.name + each.equals) == width}
        self._value_column = width if len(in_column) > 1 else 0
        if self._value_column:
            padded = max(plain, key=lambda each: len(each.equals))
            self._model.name, self._model.equals = padded.name, padded.equals

    def new_field(self, name: str) -> _Field:
        new = replace(self._model)
        self.give_name(new, name)
        return new

    def give_name(self, field: _Field, name: str) -> None:
        if self._aligns_name_ends:
            indent = len(field.before) - len(field.before.rstrip(" "))
            width = max(indent + len(field.name) - len(name), 0)
            field.before = field.before.rstrip(" ") + " " * width
        elif self._value_column:
            left, _, right = self._model.equals.partition("=")
            room = self._value_column - len(name) - 1
            if len(left) >= len(right):
                left = " " * max(room - len(right), 1)
            else:
                right = " " * max(room - len(left), 1)
            field.equals = f"{left}={right}"
        field.name = _in_case_of(field.name, name)

    def delimited(self, text: str, old_value: str) -> str:
        """TeX as a value, between the marks that the old value had."""
        if text.isdecimal() and (old_value.isdecimal() if old_value else self._has_bare_numbers):
            return text
        has_quotes = old_value[0] == '"' if old_value[:1] in ('"', "{") else self._has_quotes
        # An umlaut in its braces is the only quote that cannot end the value.
        return f'"{text}"' if has_quotes and '"' not in text.replace('{\\"', "") else f"{{{text}}}"


def _in_case_of(model: str, word: str) -> str:
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[:1].isupper() else word
