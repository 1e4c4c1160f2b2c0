"""Files that hold unsaved notes, comments and marks while the library is locked, full or gone."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from reader.gui.core import library_key
from reader.records.paper import Highlight, NotedTag, Paper, Rect
from reader.records.passage import Passage, PassageKey
from reader.session import Session
from reader.session.pending_marks import PendingMark
from reader.system import ReaderError, paths
from reader.system.disk import replacing
from reader.system.permissions import PRIVATE_FILE

Subject = Paper | NotedTag | Passage  # what a note or a comment is about
NoteKey = int | str | PassageKey  # its id

_UNREADABLE = (OSError, ValueError, TypeError, LookupError, AttributeError, ReaderError)


@dataclass
class UnsavedText:
    # The whole paper, to recognise it after a restore and to put it back if it was removed.
    subject: Subject
    text: str
    based_on: str  # what the library held when this was last in step with it
    undo_group: object = None  # saves with the same token are one step to undo
    sent: str | None = None
    in_flight: int = 0


class Rescued(NamedTuple):
    texts: dict[NoteKey, UnsavedText]
    marks: list[PendingMark]
    problem: ReaderError | None = None


class RescueFile:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._path = paths.home() / f"unsaved-notes-{library_key(session.paths.folder)}.json"
        self._taken_over: list[Path] = []  # other rescue files, deleted once their text is safe
        self._uids: dict[int, str] = {}
        self._epoch = session.state().epoch  # shows whose library a tag is in
        self.in_use = False

    def write(self, texts: Iterable[UnsavedText], marks: list[PendingMark]) -> bool:
        """Replace the file's texts and marks. False if there are any, and writing failed."""
        content = self._content(texts, marks)
        is_needed = any(content.values())
        try:
            if is_needed:
                _write(self._path, {"folder": str(self._session.paths.folder), **content})
            elif self.in_use:
                self._path.unlink(missing_ok=True)
            while self._taken_over:
                self._taken_over.pop().unlink(missing_ok=True)
        except OSError:
            return not is_needed  # the window still has them, and quitting asks first
        self.in_use = is_needed
        return True

    def _content(
        self, texts: Iterable[UnsavedText], marks: list[PendingMark]
    ) -> dict[str, list[Any]]:
        notes = [
            self._describe(typed.subject) | {"text": typed.text, "based_on": typed.based_on}
            for typed in texts
        ]
        # One paper of each mark shows whose library it is.
        firsts = [mark.ids[0] for mark in marks if mark.ids and mark.ids[0] not in self._uids]
        if firsts:
            self._uids |= {paper.id: paper.uid for paper in self._session.found(firsts)}
        entries = [
            {"id": mark.ids[0], "uid": self._uids[mark.ids[0]], "deed": astuple(mark)}
            for mark in marks
            if mark.ids and mark.ids[0] in self._uids
        ]
        return {"notes": notes, "marks": entries}

    def _describe(self, subject: Subject) -> dict[str, Any]:
        if isinstance(subject, Passage):
            return self._describe(subject.paper) | {"highlight": subject.highlight.as_json()}
        if isinstance(subject, NotedTag):
            return {"tag": subject.id, "epoch": self._epoch}
        return {name: getattr(subject, name) for name in ("id", "uid", "citation_key", "title")}

    def read(self) -> Rescued:
        """What was rescued from this library, wherever its folder was at the time."""
        rescued = Rescued({}, [])
        others = set(paths.home().glob("un*-notes-*.json")) - {self._path}
        for path in [self._path] * self._path.is_file() + sorted(others):
            try:
                texts, marks = self._placed(path)
            except _UNREADABLE:
                if path == self._path:
                    rescued = rescued._replace(problem=self._set_aside())
                continue  # another library's
            if rescued.texts.keys() & texts.keys():
                continue  # its turn comes at the next launch
            rescued.texts.update(texts)
            rescued.marks.extend(marks)
            self._taken_over += [path] * (path != self._path)
            self.in_use = True
        return rescued

    def _placed(self, path: Path) -> tuple[dict[NoteKey, UnsavedText], list[PendingMark]]:
        """A rescue file's texts and marks. Raises unless all belong to this library's papers."""
        content = json.loads(path.read_text("utf-8"))
        # A copy has the same papers, but must leave the file to an original that is still there.
        owner = content.get("folder") if path.name.startswith("unsaved") else None
        if owner and path != self._path and paths.LibraryPaths(Path(owner)).exists:
            raise LookupError
        if "notes" not in content:  # as release 1 wrote it
            names = ("citation_key", "text", "based_on")
            notes = [{"id": int(i), **dict(zip(names, n, strict=True))} for i, n in content.items()]
            content = {"notes": notes, "marks": []}

        def subject_of(entry: dict[str, Any]) -> Subject:
            if "tag" in entry and (path == self._path or entry["epoch"] == self._epoch):
                return NotedTag(str(entry["tag"]))
            paper = self._session.paper(entry["id"])
            has_key = path == self._path and paper.citation_key == entry.get("citation_key")
            if not (has_key or paper.uid == entry.get("uid")):
                raise LookupError
            if fields := entry.get("highlight"):
                rects = tuple(Rect(*each) for each in fields.get("rects", ()))
                return Passage(paper, Highlight(**fields | {"rects": rects}))
            return paper

        texts = [
            UnsavedText(subject_of(n), str(n["text"]), str(n["based_on"])) for n in content["notes"]
        ]
        marks = [PendingMark(*each["deed"]) for each in content["marks"] if subject_of(each)]
        return {typed.subject.id: typed for typed in texts}, marks

    def _set_aside(self) -> ReaderError:
        aside = _unplaced_file()
        try:
            self._path.rename(aside)
        except OSError:
            aside = self._path
        return _unplaced(aside)

    def give_up(self, typed: UnsavedText) -> ReaderError | None:
        """Put a text whose paper is not here in a file of its own. None if that fails."""
        aside = _unplaced_file()
        try:
            _write(aside, self._content([typed], []))
        except OSError:
            return None
        return _unplaced(aside)


def _write(path: Path, content: object) -> None:
    paths.make_home()
    with replacing(path) as temporary:
        temporary.touch(PRIVATE_FILE)
        temporary.write_text(json.dumps(content, indent=1, ensure_ascii=False), "utf-8", "replace")


def _unplaced_file() -> Path:
    return paths.home() / f"unplaced-notes-{datetime.now():%Y-%m-%d-%H%M%S-%f}.json"


def _unplaced(path: Path) -> ReaderError:
    return ReaderError(
        "Some unsaved notes could not be put back on their papers. Their text is in {path}",
        path=str(path),
    )
