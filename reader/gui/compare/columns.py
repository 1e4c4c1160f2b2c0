"""Which columns a comparison shows. The notes hold them, except those read from the paper."""

from collections.abc import Iterable

from reader.gui.core import Settings, localised
from reader.markup import cells
from reader.records import record_columns
from reader.system import limits


class Columns:
    def __init__(self) -> None:
        self._added: list[str] = []  # columns that the user added, and that are still empty
        self.last_typed = ""  # the column last typed in, which stays even when it is emptied
        chosen = Settings().get("columns", list[object]())
        self._hidden = {name for name in record_columns.CAPTIONS if name not in chosen}
        self.known: list[str] = []
        self.shows_highlights = cells.HIGHLIGHTS in chosen

    @property
    def shown(self) -> list[str]:
        names = [name for name in (*record_columns.CAPTIONS, *self.known) if self.is_shown(name)]
        if self.shows_highlights and not any(map(cells.is_highlights, names)):
            names.append(cells.HIGHLIGHTS)
        return names[: limits.COMPARED_COLUMNS]

    def is_shown(self, name: str) -> bool:
        return cells.column_key(name) not in self._hidden

    def follow(self, notes: Iterable[str], *, afresh: bool) -> None:
        """Take the columns from the notes. Unless `afresh`, known ones keep their places."""
        if afresh:
            self._added, self.last_typed = [], ""
        found = {cells.column_key(name): name for name in cells.columns(notes)}
        self._added = [name for name in self._added if cells.column_key(name) not in found]
        for name in filter(None, [*self._added, self.last_typed]):
            found.setdefault(cells.column_key(name), name)
        kept = [] if afresh else [cells.column_key(name) for name in self.known]
        self.known = [found[key] for key in dict.fromkeys([*kept, *found]) if key in found]

    def meant_by(self, name: str) -> str:
        """The column to add for a name. "Year" is the record's, unless the notes have their own."""
        key = cells.column_key(name)
        if key not in map(cells.column_key, self.known):
            for column, caption in record_columns.CAPTIONS.items():
                is_named = key in (caption.casefold(), localised(caption).casefold())
                if is_named and not self.is_shown(column):
                    return column
        return name

    def add(self, name: str) -> None:
        self.set_shown(name, True)
        if name not in record_columns.CAPTIONS:
            self._added.append(name)

    def rename(self, name: str, new_name: str) -> None:
        key, self.last_typed = cells.column_key(name), ""
        for names in (self._added, self.known):
            names[:] = [new_name if cells.column_key(each) == key else each for each in names]

    def set_shown(self, name: str, shown: bool) -> None:
        (self._hidden.discard if shown else self._hidden.add)(cells.column_key(name))
        self._remember()

    def show_highlights(self, shown: bool) -> None:
        self.shows_highlights = shown
        self._remember()

    def _remember(self) -> None:
        chosen = [name for name in record_columns.CAPTIONS if self.is_shown(name)]
        Settings().set(columns=chosen + [cells.HIGHLIGHTS] * self.shows_highlights)
