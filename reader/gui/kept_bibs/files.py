"""Following each kept .bib file's documents or tag. Nothing runs until something changes."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from reader.gui.core import OnFailure, Workspace, delayed, library_settings
from reader.gui.kept_bibs import SETTING
from reader.records.citing import CiteReport, Told
from reader.records.export_options import ExportOptions
from reader.session import Session
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.session.citing import Keeper

_QUIET_MS = 400  # after the last change, as an editor saves in several steps


@dataclass(eq=False)
class KeptFile:
    path: Path
    document: Path | None = None
    tag: str = ""
    former_tag: str = ""
    report: CiteReport | None = None
    told: Told = field(default_factory=Told)
    watched: set[str] = field(default_factory=set)
    keeper: "Keeper | None" = None  # for the worker's thread alone

    @property
    def troubles(self) -> list[str]:
        report = self.report or CiteReport()
        return [*report.problems, *(each.message for each in report.unknown)]


class _Outcome(NamedTuple):
    result: CiteReport | ReaderError | None  # None if nothing had changed
    tags: tuple[str, str]
    watched: set[str]


def _look(session: Session, kept: KeptFile, options: ExportOptions) -> _Outcome:
    documents = [kept.document] if kept.document else []
    keeper = kept.keeper = kept.keeper or session.keeper(
        kept.path, documents, kept.tag, kept.former_tag
    )
    result: CiteReport | ReaderError | None
    try:
        result = session.cite(keeper, options) if session.is_due(keeper, options) else None
    except ReaderError as error:
        result = error
    # A file that is replaced or not yet made shows only as a change of the folder above it.
    folders = {path.parent for path in keeper.watched}
    nearest = (next(filter(os.path.isdir, (each, *each.parents)), each) for each in folders)
    paths = (*nearest, *filter(os.path.isfile, keeper.watched))
    return _Outcome(result, (keeper.tag, keeper.former_tag), set(map(os.path.realpath, paths)))


class KeptFiles(QObject):
    changed = Signal()
    reported = Signal(object)  # the KeptFile that has a new report

    def __init__(
        self, parent: QObject, workspace: Workspace, options: Callable[[], ExportOptions]
    ) -> None:
        super().__init__(parent)
        self._workspace, self._options = workspace, options
        self._settings = library_settings(workspace.folder)
        self.files: list[KeptFile] = []
        for stored in self._settings.get(SETTING, list[object]()):
            match stored:
                case [str(path), str(document), str(tag), str(former)] if document or tag:
                    source = Path(document) if document else None
                    self.files.append(KeptFile(Path(path), source, tag, former))
        self._timer = delayed(self, self._look_at_all, _QUIET_MS)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._timer.start())
        self._watcher.directoryChanged.connect(self.look_soon)
        workspace.changed.connect(self.look_soon)
        self.look_soon()

    def look_soon(self) -> None:
        if self.files and not self._timer.isActive():  # or a busy folder would put it off for ever
            self._timer.start()

    def at(self, path: Path) -> KeptFile | None:
        real = os.path.realpath(path)
        return next((each for each in self.files if os.path.realpath(each.path) == real), None)

    def keep(
        self, kept: KeptFile, agreed: str, done: Callable[[], object], failed: OnFailure
    ) -> None:
        """Write a file, and if that succeeds, keep it from now on."""

        def answer(outcome: _Outcome) -> None:
            if isinstance(outcome.result, ReaderError):
                failed(outcome.result)
                return
            former = self.at(kept.path)
            self.files = [*(each for each in self.files if each is not former), kept]
            self._take(kept, outcome)
            self._remember()
            done()

        options = replace(self._options(), agreed=agreed)
        kept.keeper = None
        self._workspace.bibliographer.submit(lambda s: _look(s, kept, options), answer, failed)

    def stop(self, kept: KeptFile) -> None:
        self.files = [each for each in self.files if each is not kept]
        self._remember()
        self._watch()

    def _look_at_all(self) -> None:
        if self._workspace.bibliographer.pending:
            self.look_soon()
        elif not self._workspace.is_missing:
            for kept in self.files:
                self._look_at(kept)

    def _look_at(self, kept: KeptFile) -> None:
        def answer(outcome: _Outcome) -> None:
            if kept in self.files:
                self._take(kept, outcome)
                if outcome.result:
                    self.reported.emit(kept)

        options, workspace = self._options(), self._workspace
        workspace.bibliographer.submit(
            lambda session: _look(session, kept, options), answer, workspace.failed.emit
        )

    def _take(self, kept: KeptFile, outcome: _Outcome) -> None:
        result, tags, watched = outcome
        if isinstance(result, ReaderError):
            result = CiteReport(str(kept.path), problems=[result.message])
        if watched - kept.watched:  # which may have changed before they were watched
            self.look_soon()
        kept.report, kept.watched = result or kept.report, watched
        self._watch()
        if tags != (kept.tag, kept.former_tag):
            kept.tag, kept.former_tag = tags
            self._remember()
        elif result:
            self.changed.emit()

    def _watch(self) -> None:
        wanted = {Path(path) for kept in self.files for path in kept.watched}
        watched = set(map(Path, (*self._watcher.files(), *self._watcher.directories())))
        if needless := watched - wanted:
            self._watcher.removePaths(list(map(str, needless)))
        if new := wanted - watched:
            self._watcher.addPaths(list(map(str, new)))

    def _remember(self) -> None:
        stored = [[str(f.path), str(f.document or ""), f.tag, f.former_tag] for f in self.files]
        self._settings.set(**{SETTING: stored})
        self.changed.emit()
