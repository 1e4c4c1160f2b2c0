"""Reads a JSON document: a list of papers, an object that holds one, or a single paper."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reader.formats.collector import Collector
from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.json_values import value_at
from reader.formats.files import crossref, site_abstracts
from reader.formats.files.json_objects import LIST_NAMES, add_object, decode_value, is_paper
from reader.system import Message

_SPACE = re.compile(r"[\s\ufeff]*")
_TOTALS = (("total",), ("total-results",), ("meta", "count"))


class _Cursor:
    """Steps through the outer list and object by hand, to know the line of each paper."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.line = 1

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._position, position)
        self._position = position

    def next_character(self) -> str:
        if space := _SPACE.match(self._text, self._position):
            self._move_to(space.end())
        return self._text[self._position : self._position + 1]

    def take(self, character: str) -> None:
        if self.next_character() != character:
            raise ValueError
        self._position += 1

    def value(self) -> Any:
        self.next_character()
        value, end = decode_value(self._text, self._position)
        self._move_to(end)
        return value

    def members(self, opening: str, closing: str) -> Iterator[int]:
        """Step through a list or object, yielding each member's line before the caller reads it."""
        self.take(opening)
        while self.next_character() != closing:
            yield self.line
            if self.next_character() != closing:
                self.take(",")
        self.take(closing)

    def items(self) -> Iterator[tuple[int, Any]]:
        return ((line, self.value()) for line in self.members("[", "]"))


def read(text: str, collector: Collector) -> None:
    cursor = _Cursor(text)
    totals: list[int] = []
    count = 0
    try:
        # Several documents in a row are what jq prints, and what saving page after page gives.
        while start := cursor.next_character():
            items = cursor.items() if start == "[" else _held_papers(cursor, collector, totals)
            for line, item in items:
                add_object(line, item, collector)
                count += 1
    except RecordError as error:
        raise collector.failure(cursor.line, error.message) from error
    except ValueError as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else cursor.line
        raise collector.failure(line, Message("The JSON is cut off or damaged.")) from error
    if count < max(totals, default=0):
        collector.notices.append(
            Message(
                "{file} holds {count:,} of the search's {total:,} results.",
                file=collector.name,
                count=count,
                total=max(totals),
            )
        )


def _held_papers(
    cursor: _Cursor, collector: Collector, totals: list[int], *, outermost: bool = True
) -> list[tuple[int, Any]]:
    """An object's papers with their lines. A search's count of results is added to `totals`."""
    first_line = cursor.line
    whole: dict[str, Any] = {}
    lines: dict[str, int] = {}
    lists: dict[str, list[tuple[int, Any]]] = {}
    for line in cursor.members("{", "}"):
        name = str(cursor.value())
        cursor.take(":")
        lines[name] = line
        if (
            outermost
            and name == "message"
            and "message-type" in whole
            and cursor.next_character() == "{"
        ):
            crossref.check_reply(whole)
            lists[name] = _held_papers(cursor, collector, totals, outermost=False)
        elif name in LIST_NAMES and cursor.next_character() == "[":
            lists[name] = list(cursor.items())
            whole[name] = [item for _, item in lists[name]]
        else:
            whole[name] = cursor.value()
    if lists and not is_paper(whole):
        papers = max(lists.values(), key=len)
        totals += [total for path in _TOTALS if type(total := value_at(whole, *path)) is int]
        if whole.get("next") and isinstance(total := whole.get("count"), int):
            cause = Message(
                "This is one page of a list, with {count:,} of its {total:,} entries.",
                count=len(papers),
                total=total,
            )
            collector.skip(first_line, cause)
        return papers
    if site_abstracts.are_abstracts(whole):
        raise site_abstracts.LoneAbstractsError(collector.name, whole)
    if whole and all(isinstance(each, dict) and "title" in each for each in whole.values()):
        # Papers by their ids, unless this is one OpenReview note's content.
        return (
            [(first_line, whole)]
            if "content" in whole
            else [(lines[name], whole[name]) for name in whole]
        )
    return [(first_line, whole)]
