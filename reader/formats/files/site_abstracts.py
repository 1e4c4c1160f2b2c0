"""A conference site's separate file of abstracts, which has each one under its event's id."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from reader.formats.fields.cleaning import RecordError, checked, tidied
from reader.formats.fields.venues import venue_in_file_name
from reader.formats.files.schedules import edition_name, event_in
from reader.records.paper import Record
from reader.system import FormatError, Message

_Owner = TypeVar("_Owner")


def are_abstracts(item: Mapping[str, Any]) -> bool:
    texts = all(text is None or isinstance(text, str) for text in item.values())
    return texts and any(item.values()) and all(map(str.isdecimal, item))


class LoneAbstractsError(FormatError):
    """A file has abstracts without titles. A caller that has their papers can still use them."""

    def __init__(self, file: str, texts: Mapping[str, str | None]) -> None:
        super().__init__(
            Message(
                "{file} holds abstracts without their titles. Import the conference's list of"
                " papers first (its name ends in “orals-posters.json”), and then this file.",
                file=file,
            )
        )
        self.file = file
        self._texts = texts

    def __reduce__(self) -> tuple[type[FormatError], tuple[str]]:
        """Pickle as a plain error, as another process needs only the message."""
        return FormatError, (self.message,)

    def shared_out(self, keys: Iterable[tuple[str, _Owner]]) -> tuple[dict[_Owner, str], list[str]]:
        """The abstracts by owner, and the problems. `keys` pairs identifiers with their owners."""
        editions: dict[str, dict[str, _Owner]] = {}
        for key, owner in keys:
            if event := event_in(key):
                editions.setdefault(event[0], {})[event[1]] = owner
        fitting = [events for edition, events in editions.items() if self._fits(edition, events)]
        abstracts: dict[_Owner, str] = {}
        problems: list[str] = []
        for event_id, owner in fitting[0].items() if len(fitting) == 1 else ():
            if text := (self._texts.get(event_id) or "").strip():
                try:
                    abstracts[owner] = tidied(checked(Record(title="-", abstract=text))).abstract
                except RecordError as error:
                    place = f"{self.file} [{event_id}]"
                    problems.append(Message("{file}: {cause}", file=place, cause=error.message))
        return abstracts, problems

    def _fits(self, edition: str, events: Mapping[str, object]) -> bool:
        """Whether the abstracts are this edition's, by the file's name or by most event ids."""
        named = edition_name(*venue_in_file_name(self.file))
        if named and edition:
            return named == edition
        return 2 * len(events.keys() & self._texts.keys()) > max(len(events), len(self._texts))
