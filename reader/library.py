"""The public door to a library."""

import operator
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reader import (
    AddReport,
    Answer,
    CheckReport,
    CitedWork,
    CiteReport,
    Figure,
    Follow,
    Highlight,
    ImportReport,
    Operation,
    Paper,
    SyncReport,
    Translation,
    UndoReport,
)
from reader.assistant.languages import language_called
from reader.assistant.setup import Setup
from reader.formats.export import format_for
from reader.records.export_options import ExportOptions, VenueNames
from reader.records.paper import Stage, Status
from reader.session import Answer as SyncAnswer
from reader.session import Question, Session
from reader.sources import ARXIV
from reader.system import DownloadError, Progress, ReaderError, current_library, no_progress, paths
from reader.system.limits import ARXIV_LIMIT, YEARS

if TYPE_CHECKING:
    from reader.assistant.client import Client

StrPath = str | os.PathLike[str]


class Library:
    """A folder of papers and the user's marks. Use each instance from one thread.

    Failures that the user can act on raise `ReaderError`. A write is on disk when it returns.
    Those that mark papers return the ids of the papers that changed.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        self._session = Session.open(current_library.locate(folder))

    @classmethod
    def open(cls, folder: StrPath | None = None) -> Self:
        """Open a library, creating it if need be. With no folder, the same as the commands."""
        return cls(folder)

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(
        self, texts: Iterable[str], *, tag: str = "", progress: Progress = no_progress
    ) -> AddReport:
        """Add the papers of DOIs, arXiv ids, links, references and files.

        Each failure is a problem. A title adds nothing, and gives `candidates`.
        """
        return self._session.add_named(list(_several(texts)), tag, progress=progress)

    def complete(
        self, ids: Iterable[int] | None = None, *, progress: Progress = no_progress
    ) -> ImportReport:
        """Look up those of the papers, or of the user's own, that lack details, as a PDF's do."""
        return self._session.complete(None if ids is None else list(ids), progress=progress).report

    def import_file(
        self,
        path: StrPath,
        *,
        venue: str = "",
        year: int | None = None,
        encoding: str = "",
        tag: str = "",
        password: str = "",
        mine: bool = False,
    ) -> ImportReport:
        """Import all of a file or none of it. It may be a PDF, a folder of them, or Zotero's.

        `venue` and `year` go to papers that have none, and `tag` to every paper, new or known.
        `mine` makes them all the user's own, as PDFs and Zotero's papers are anyway.
        """
        if year is not None and operator.index(year) not in YEARS:
            raise ReaderError("{year} is not a year from 1000 to 2999.", year=year)
        given = (Path(path), venue, year, encoding, tag, password)
        return self._session.import_file(*given, mine=bool(mine)).report

    def attach(self, paper_id: int, path: StrPath, *, password: str = "") -> list[int]:
        """Give a paper a copy of a PDF, and the highlights that are in it."""
        return self._session.attach(paper_id, Path(path), password)[0].ids

    def detach(self, ids: Iterable[int]) -> list[int]:
        """Remove the papers' PDFs. Their highlights stay."""
        return self._session.detach_all(list(ids)).ids

    def references(self, paper_id: int, *, password: str = "") -> list[CitedWork]:
        """The bibliography of a paper's PDF, each entry with the library's paper that it names."""
        return self._session.references(paper_id, password)

    def figures(
        self, paper_id: int, to: StrPath | None = None, *, password: str = "", force: bool = False
    ) -> list[Figure]:
        """The figures and tables of a paper's PDF. With `to`, each is written there as a PNG."""
        folder = None if to is None else paths.full_path(to)
        return self._session.figures(paper_id, folder, password, force)

    def translate(self, paper_id: int, to: str = "", *, redo: bool = False) -> list[Translation]:
        """The title and abstract by the user's model, a sentence each. Kept ones need no server.

        This raises if a sentence got no sound translation. The others are kept for the next call.
        """
        language = language_called(to or Setup.load().language)
        outcomes = list(self._session.translate(paper_id, language, _connect, afresh=redo))
        rows = []
        for sentence, outcome in outcomes:
            if isinstance(outcome, str):
                raise ReaderError(f"{outcome} Not translated: {sentence.plain(sentence.text)}")
            rows.append(sentence.row(outcome))
        return rows

    def ask(self, paper_id: int, question: str, *, password: str = "") -> Answer:
        """The user's model answers from the paper's best passages, and its quotes are checked."""
        return self._session.ask(paper_id, question, _connect, passwords=(password,)).public()

    def fetch_pdfs(
        self, ids: Iterable[int] | None = None, *, progress: Progress = no_progress
    ) -> ImportReport:
        """Download the PDFs of these papers, or of the starred ones. Each failure is a problem."""
        wanted = None if ids is None else list(ids)
        return self._session.fetch_pdfs(wanted, progress=progress).report

    def download(self, venue: str, year: int, *, progress: Progress = no_progress) -> ImportReport:
        """Fetch and import a conference. `reader download --list` names the venues."""
        return self._session.download(venue, year, progress=progress).report

    def download_arxiv(
        self,
        ids_or_query: str,
        *,
        limit: int = ARXIV_LIMIT,
        newest_first: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        """Fetch and import papers by id or URL, or the best or newest `limit` of a query."""
        return self._session.download(
            ARXIV.key, ids_or_query, limit, newest_first, progress=progress
        ).report

    def fetch_abstracts(
        self, ids: Iterable[int] | None = None, *, progress: Progress = no_progress
    ) -> ImportReport:
        """Complete from arXiv those of the papers, or of all, that have its id but no abstract."""
        wanted = None if ids is None else list(ids)
        return self._session.fetch_abstracts(wanted, progress=progress).report

    def follow(self, query: str) -> Follow:
        """Follow a category, an author as `au:"Name"`, or a query. `refresh` fetches its papers."""
        return self._session.follow(query)[0]

    def unfollow(self, query: str) -> None:
        """By its query or its name. The papers that it brought stay."""
        self._session.unfollow(query)

    def follows(self) -> list[Follow]:
        return self._session.follows()

    def refresh(self, *, progress: Progress = no_progress) -> ImportReport:
        """Fetch what is new. A follow that fails is a problem, and if all do so this raises."""
        refreshed = self._session.refresh(progress=progress)
        if refreshed.is_fruitless:
            raise DownloadError(" ".join(refreshed.report.problems))
        return refreshed.report

    def clear_new(self) -> list[int]:
        """Remove the new papers that were never touched, and return their ids."""
        return self._session.clear_new().ids

    def sync(
        self,
        folder: StrPath | None = None,
        *,
        join: bool = False,
        group: str = "",
        keep_restored: bool = False,
        progress: Progress = no_progress,
    ) -> SyncReport:
        """Send and receive changes through a shared folder, which is remembered.

        Where the command would ask first, this raises with the question. The keywords answer it.
        """
        chosen = None if folder is None else paths.full_path(folder)
        answer = SyncAnswer(join, join, group, keep_restored)
        synced = self._session.sync(chosen, answer, progress=progress)
        if isinstance(synced, Question):
            raise ReaderError(" ".join([*synced.lines, "To go on, call sync with join=True."]))
        if synced.failure:
            raise synced.failure
        return synced.report

    def stop_syncing(self) -> None:
        """Nothing is removed, here or in the folder."""
        self._session.stop_syncing()

    def export(
        self,
        path: StrPath,
        ids: Iterable[int] | None = None,
        *,
        format: str | None = None,
        marks: bool | None = None,
        abstracts: bool = True,
        tag: str = "",
        password: str = "",
        force: bool = False,
        venue_names: VenueNames = "full",
    ) -> list[str]:
        """Write these papers, or all, in the format of the path's extension. Returns notices.

        BibTeX and CSL-JSON hold no marks unless `marks` asks for them. `tag` gives a reading list
        or a comparison its title and opening text, and adds to a bibliography what its notes cite.
        The formats "latex" and "pandoc" write that tag's note, with a .bib beside it. Only `force`
        replaces a file that this library did not write, or that was changed since. `venue_names`
        is "full", "short" or "original".
        """
        format = format_for(Path(path)) if format is None else format
        wanted = None if ids is None else list(ids)
        options = ExportOptions(
            marks, abstracts, tag, passwords=(password,), force=force, venue_names=venue_names
        )
        return self._session.export(wanted, Path(path), format, options)[1]

    def cite(
        self,
        documents: StrPath | Iterable[StrPath],
        output: StrPath | None = None,
        *,
        missed: bool = False,
        force: bool = False,
        venue_names: VenueNames = "full",
    ) -> CiteReport:
        """Write the entries that LaTeX or Markdown documents cite to `output`, if that changes it.

        Unknown keys and unreadable inputs are in the report, and the rest is still written.
        `missed` adds for each paragraph the closest papers that are not cited.
        """
        named = [documents] if isinstance(documents, str | os.PathLike) else documents
        path = None if output is None else Path(output)
        keeper = self._session.keeper(path, list(map(Path, named)), missed=missed)
        return self._session.cite(keeper, ExportOptions(force=force, venue_names=venue_names))

    def check_bib(
        self,
        path: StrPath,
        *,
        fix: StrPath | None = None,
        online: bool = False,
        force: bool = False,
        encoding: str = "",
        progress: Progress = no_progress,
    ) -> CheckReport:
        """Check a .bib or a .bbl against the library. It imports nothing, and only reads the file.

        `online` asks the look-up services about the unknown entries. `fix` is where to write a
        mended copy, and only `force` replaces a file there that this library did not write.
        """
        file, session = Path(path), self._session
        if fix is not None:
            session.check_mended_path(file, Path(fix))
        report = session.check_bibliography(file, online, encoding, progress=progress)
        if fix is None:
            return report
        mended = session.mend_bibliography(file, report, Path(fix), force=force)
        return replace(report, notices=report.notices + mended.notices + mended.left)

    def update_index(self, *, rebuild: bool = False, progress: Progress = no_progress) -> None:
        """Block until the index is current. Search is right without this, but slower."""
        self._session.update_index(rebuild, progress=progress)

    def search(
        self,
        query: str = "",
        *,
        related: bool = False,
        on_correction: Callable[[str], object] | None = None,
    ) -> list[int]:
        """Every match, best first, and after them the `related` papers that lack some words.

        A misspelt word is corrected only if `on_correction` is given, which is told the new query.
        """
        return self._session.search(query, on_correction, related=related)

    def highlights(self, query: str = "", *, colour: str = "") -> list[tuple[int, Highlight]]:
        """The highlights of the matching papers, each with its paper's id.

        Where some of a paper's highlights have the query's words, only those are given.
        """
        listed = self._session.highlights(query, colour)
        return [(paper.id, each) for paper, its_own in listed for each in its_own]

    def terms(self) -> list[str]:
        """The user's part of the glossary, each as in "tidal sorting; TS = 潮汐排序"."""
        return self._session.terms()

    def set_terms(self, lines: Iterable[str]) -> None:
        self._session.set_terms(_several(lines))

    def paper(self, paper_id: int) -> Paper:
        return self._session.paper(paper_id)

    def papers(self, ids: Iterable[int]) -> Iterator[Paper]:
        return self._session.papers(list(ids))

    def set_mine(self, ids: Iterable[int], mine: bool) -> list[int]:
        return self._session.set_mine(ids, bool(mine)).ids

    def set_starred(self, ids: Iterable[int], starred: bool) -> list[int]:
        return self._session.set_starred(ids, bool(starred)).ids

    def set_stage(self, ids: Iterable[int], stage: Stage) -> list[int]:
        """Set how far the full papers have been read. Each is starred, and if finished, read."""
        return self._session.set_stage(ids, stage).ids

    def set_status(self, ids: Iterable[int], status: Status) -> list[int]:
        return self._session.set_status(ids, status).ids

    def set_trashed(self, ids: Iterable[int], trashed: bool) -> list[int]:
        return self._session.set_trashed(ids, trashed).ids

    def add_tags(self, ids: Iterable[int], names: Iterable[str]) -> list[int]:
        return self._session.set_tagged(ids, True, _several(names)).ids

    def remove_tags(self, ids: Iterable[int], names: Iterable[str]) -> list[int]:
        return self._session.set_tagged(ids, False, _several(names)).ids

    def set_note(self, paper_id: int, text: str) -> list[int]:
        """Replace the note. The text that it had stays among its earlier versions."""
        return self._session.set_note(paper_id, text).ids

    def tag_note(self, name: str) -> str:
        return self._session.tag_note(name)

    def set_tag_note(self, name: str, text: str) -> None:
        self._session.set_tag_note(name, text)

    def history(self, limit: int | None = None) -> list[Operation]:
        """The library's operations, newest first, whichever program did them."""
        return self._session.history(limit)

    def undo(self, operation: int | None = None) -> UndoReport | None:
        """Take back the latest operation, or the one with this id. None if there is none."""
        return self._session.undo(operation)

    def backup(self, folder: StrPath | None = None, *, progress: Progress = no_progress) -> Path:
        """Copy the database into the library's backups, or with its PDFs into a folder.

        Returns the copy's path. If a PDF is missing or damaged, this copies the rest and raises.
        """
        if folder is None:
            return self._session.back_up()
        if folder == "":  # an unset variable, which would mean the current folder
            raise ReaderError("The folder’s name is empty.")
        copied = self._session.make_copy(paths.full_path(folder), progress=progress)
        if copied.problems:
            raise ReaderError("\n".join(copied.problems))
        return copied.path

    def restore(self, source: StrPath, *, progress: Progress = no_progress) -> list[str]:
        """Go back to a backup or a complete copy, after a backup. Returns notices."""
        return self._session.restore(paths.full_path(source), progress=progress).notices

    def similar(self, paper_id: int, limit: int = 10) -> list[int]:
        """The nearest papers, best first."""
        return self._session.similar(paper_id, limit)

    def recommend(self) -> list[int]:
        """Unread papers without a star, best first. Empty until there is a star."""
        return self._session.recommend()


def _connect() -> "Client":
    from reader.assistant.client import Client

    client = Client.of(setup := Setup.load())
    if setup.must_tell_of(client.server):
        warnings.warn(client.server.disclosure, stacklevel=1)  # so once, and not for each paper
    return client


def _several(names: Iterable[str]) -> Iterable[str]:
    """One name on its own would otherwise become a tag for each letter."""
    return [names] if isinstance(names, str) else names
