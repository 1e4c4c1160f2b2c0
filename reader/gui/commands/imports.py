"""Running what the user chose to add: papers, files and downloads, and completing their details."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.history import HistoryCommands
from reader.gui.commands.import_notice import Batch, ImportNotice
from reader.gui.core import OnFailure, Task, ignore, localised, tr
from reader.gui.dialogs.prompts import ask_for_password
from reader.gui.look import shortened
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.records.additions import Bundle, Edition, Option
from reader.records.references import Work
from reader.session import Imported, Session, views
from reader.sources import ARXIV, newest_year, title_of
from reader.system import MissingLibraryError, PasswordError, ReaderError
from reader.system.limits import TAG_CHARACTERS

Step = Callable[[Imported], object]  # is taken once an import is done


def _tag_for(file: Path) -> str:
    """The tag to suggest for a list: its file's name or, for a README, its folder's."""
    return (file.parent.name if file.stem.lower() == "readme" else file.stem)[:TAG_CHARACTERS]


class ImportCommands(CommandGroup):
    def __init__(self, parts: Parts, history: HistoryCommands) -> None:
        super().__init__(parts)
        self._history, self._notice = history, ImportNotice(parts, history)
        self._batch = Batch()
        newest = tr("Get all of ICML {year}", year=newest_year("icml"))
        parts.actions[Act.GET_NEWEST_ICML].setText(newest)
        parts.tasks.cancelled.connect(self._announce)

    def add(self, chosen: Sequence[Option | Bundle], tag: str) -> None:
        """Add what is ticked in the Add box. Named papers, or a file's only one, are then shown."""
        options = [each for each in chosen if isinstance(each, Option)]
        bundles = [each for each in chosen if isinstance(each, Bundle)]
        sources = [each.source for each in bundles]
        show = self._parts.keys.unless_moved_on(partial(self._show_added, tag))
        if bundles and not (len(chosen) == 1 and bundles[0].only):
            show = ignore
        # An import leaves a paper in the Trash, but here the user has seen that and wants it.
        held = (each.only.paper for each in bundles if each.only)
        options += (Option(paper, paper) for paper in held if paper and paper.trashed)
        group = self._history.groups.begin()

        def after(imported: Imported) -> None:
            group(imported.operation)
            show(imported)

        if options:
            self._add_papers(options, tag, after)
        self.import_files([each for each in sources if isinstance(each, Path)], "", tag, after)
        for text in (each for each in sources if isinstance(each, str)):
            task = Task(tr("Importing"), Session.import_text, text, tag)
            self._bring_in(tr("Clipboard"), task, partial(self._note_list, "", tag), after)
        editions = [each for each in sources if isinstance(each, Edition)]
        self._download(editions, lambda imported: group(imported.operation))

    def _add_papers(self, options: list[Option], tag: str, after: Step) -> None:
        def summary(imported: Imported) -> str:
            count, known = len(imported.ids), len(imported.ids) - imported.report.added
            if not imported.operation:
                return tr("{count:This paper is|These are} in My papers already.", count=count)
            if known and count > 1:
                return tr(
                    "{count:,} papers are in My papers. {known:,} of them {known:was|were} in"
                    " your library already.",
                    count=count,
                    known=known,
                )
            return tr("Added {count:,} {count:paper|papers} to My papers.", count=count)

        task = Task(tr("Adding"), Session.add_chosen, options, tag, lane="look")
        self._bring_in(tr("Added papers"), task, self._note_incomplete, after, summary=summary)

    def add_work(self, work: Work, ended: Callable[[ReaderError | None], object] = ignore) -> None:
        """Add a cited or citing work, without leaving the place where it was met."""

        def summary(imported: Imported) -> str:
            titles = (plain_text(each.title) for each in self._workspace.papers(list(imported.ids)))
            return tr("Added “{title}” to My papers.", title=shortened(next(titles, ""), 70))

        task = Task(tr("Adding"), Session.add_work, work, lane="look")
        self._bring_in(
            tr("Added papers"),
            task,
            self._note_incomplete,
            summary=summary,
            then=lambda: ended(None),
            on_failure=ended,
        )

    def _show_added(self, tag: str, imported: Imported) -> None:
        if imported.ids and imported.are_mine and not self._detail.is_reading:
            here = self._listing.request.view
            view = here if tag and here.tag == tag else views.MINE
            self._parts.paper_requested.emit(view, max(imported.ids))
            self._batch.is_on_show = True

    # Files

    def import_files(
        self, files: Sequence[Path], encoding: str = "", tag: str = "", after: Step = ignore
    ) -> None:
        def note(file: Path, imported: Imported) -> None:
            if imported.guessed_encoding:
                guessed[file] = imported
                self._batch.offers[tr("Encoding…")] = partial(self._correct_encoding, guessed, tag)
                self._batch.needs_attention = True
            self._note_list(_tag_for(file), tag, imported)

        guessed: dict[Path, Imported] = {}
        # The PDFs are imported together, so that they are one step to undo.
        pdfs = [file for file in files if file.suffix.lower() == ".pdf" and not file.is_dir()]
        for group in [*filter(None, [pdfs]), *([file] for file in files if file.is_dir())]:
            self._import_pdfs(group, tag, after=after)
        for file in (each for each in files if each not in pdfs and not each.is_dir()):
            task = Task(tr("Importing"), Session.import_file, file, "", None, encoding, tag)
            self._bring_in(file.name, task, partial(note, file), after)

    def _import_pdfs(
        self, paths: list[Path], tag: str, password: str = "", after: Step = ignore
    ) -> None:
        def ask(error: ReaderError) -> None:
            again = partial(self._import_pdfs, paths[:1], tag)
            ask_for_password(self._window, localised(error.message), again)

        def note(imported: Imported) -> None:
            self._note_whose(imported)
            if imported.locked:
                self._batch.locked += [(path, tag) for path in imported.locked]
                self._batch.offers[tr("Password…")] = partial(self._unlock, self._batch.locked)
            self._note_incomplete(imported)

        name = paths[0].name if len(paths) == 1 else tr("{count:,} PDFs", count=len(paths))
        self._bring_in(
            tr("Folder “{name}”", name=name) if paths[0].is_dir() else name,
            Task(tr("Importing"), Session.import_pdfs, paths, "", None, tag, password),
            note,
            after,
            on_password=ask,
        )

    def _unlock(self, locked: list[tuple[Path, str]]) -> None:
        for path, tag in locked:
            self._import_pdfs([path], tag)

    def _note_whose(self, imported: Imported) -> None:
        self._batch.switchable[imported.are_mine].update(imported.switchable)

    def _note_list(self, suggested_tag: str, tag: str, imported: Imported) -> None:
        batch = self._batch
        self._note_whose(imported)
        if imported.lacking_abstracts:
            batch.lacking_abstracts.update(imported.lacking_abstracts)
            fetch = partial(self._fetch_abstracts_of, sorted(batch.lacking_abstracts))
            batch.offers[tr("Fetch abstracts")] = fetch
        if not tag:
            batch.untagged.update(imported.ids)
            batch.suggested_tag = batch.suggested_tag or suggested_tag

    def _note_incomplete(self, imported: Imported) -> None:
        batch = self._batch
        batch.incomplete.update(self._workspace.session.second_hand(imported.ids))
        if batch.incomplete:
            batch.offers[tr("Complete online")] = partial(self._complete, sorted(batch.incomplete))

    @Action(Act.IMPORT_ENCODED, "Import with an encoding…", menus.FILE)
    def _choose_files_and_encoding(self) -> None:
        from reader.gui.dialogs.encoding import EncodingDialog

        if files := self._choose_files(tr("Add papers")):
            EncodingDialog(self._window, files[0], "", partial(self.import_files, files)).open()

    def _correct_encoding(self, guessed: dict[Path, Imported], tag: str) -> None:
        from reader.gui.dialogs.encoding import EncodingDialog

        def import_again(encoding: str) -> None:
            def undone(lines: list[str]) -> None:
                self._batch.lines += lines  # which say if a paper with wrong letters was kept
                self.import_files(list(guessed), encoding, tag)

            operations = [each.operation for each in guessed.values() if each.operation]
            self._history.undo([*operations, *self._notice.later_steps], undone)

        file, imported = next(iter(guessed.items()))
        EncodingDialog(self._window, file, imported.guessed_encoding, import_again).open()

    # Downloads

    @Action(Act.GET_ICML, "Get all of ICML 2025", menus.FILE, value=2025)
    @Action(Act.GET_NEWEST_ICML, "Get the newest ICML", menus.FILE)
    def _get_icml(self, year: int | None = None) -> None:
        self._download([("icml", year or newest_year("icml"))])

    def _download(
        self, editions: Sequence[tuple[str, int]], after: Step = ignore, done: int = 0
    ) -> None:
        """Get them one by one. Each starts the next, so that one Cancel stops them all."""

        def offer_again(error: ReaderError) -> None:
            failed = self._batch.failed_editions
            failed.append(editions[done])
            self._batch.offers[tr("Try again")] = partial(self._download, failed)

        if done == len(editions):
            return
        go_on = partial(self._download, editions, after, done + 1)
        if self._parts.tasks.has(Session.download, *editions[done]):
            go_on()
            return
        name = title_of(*editions[done])
        activity = tr("Getting {name}", name=name)
        if len(editions) > 1:
            counts = {"number": done + 1, "count": len(editions)}
            activity = tr("Getting {name} ({number} of {count})", name=name, **counts)
        task = Task(activity, Session.download, *editions[done])
        self._bring_in(name, task, after, then=go_on, on_failure=offer_again)

    @Action(Act.SEARCH_ARXIV, "Search arXiv…", menus.FILE, value="")
    def search_arxiv(self, words: str) -> None:
        from reader.gui.dialogs.arxiv_search import ArxivSearchDialog

        def download(*search: object) -> None:
            activity = tr("Getting {name}", name=ARXIV.name)
            self._bring_in(ARXIV.name, Task(activity, Session.download, ARXIV.key, *search))

        ArxivSearchDialog(self._window, words, download).open()

    @Action(Act.FETCH_ABSTRACTS, "Fetch missing abstracts", menus.FILE)
    def _fetch_abstracts(self) -> None:
        listing = self._listing
        self._fetch_abstracts_of(listing.selected_ids() if listing.selected_count > 1 else None)

    def _fetch_abstracts_of(self, ids: list[int] | None) -> None:
        if not self._parts.tasks.has(Session.fetch_abstracts):
            task = Task(tr("Fetching abstracts"), Session.fetch_abstracts, ids)
            self._bring_in(tr("Abstracts"), task)

    @Action(Act.COMPLETE, "Complete the details online", menus.PAPER, when=ON_PAPER)
    def _complete_selected(self) -> None:
        self._complete(self._listing.selected_ids())

    def _complete(self, ids: list[int]) -> None:
        def summary(imported: Imported) -> str:
            done, problems = imported.report.updated, imported.report.problems
            if len(problems) == 1 and not done:
                return localised(problems.pop())
            total = done + imported.report.unchanged + len(problems)
            text = tr(
                "Completed {done:,} of {count:,} {count:paper|papers}.", done=done, count=total
            )
            return text if total else localised(imported.report.notices.pop())

        if not self._parts.tasks.has(Session.complete, ids):
            task = Task(tr("Completing the details"), Session.complete, ids)
            self._bring_in(tr("Completed papers"), task, summary=summary)

    def _bring_in(
        self,
        name: str,
        task: Task[Imported],
        *steps: Step,
        summary: Callable[[Imported], str] = lambda imported: "",
        then: Callable[[], object] = lambda: None,
        on_password: OnFailure | None = None,
        on_failure: OnFailure = ignore,
    ) -> None:
        def done(imported: Imported) -> None:
            self._batch.take(name, imported, summary(imported))
            for step in steps:
                step(imported)
            then()
            self._announce()

        def failed(error: ReaderError) -> None:
            on_failure(error)
            if on_password and isinstance(error, PasswordError):
                on_password(error)
            elif isinstance(error, MissingLibraryError):  # whose notice offers to find it
                self._workspace.failed.emit(error)
            else:
                self._batch.lines.insert(0, localised(error.message))  # a notice shows few lines
                self._batch.has_failure = True
                then()
            self._announce()

        self._workspace.write(task, done, failed)

    def _announce(self) -> None:
        if self._batch.lines and not any(task.lane == "user" for task in self._parts.tasks.queue):
            batch, self._batch = self._batch, Batch()
            self._notice.tell(batch)
