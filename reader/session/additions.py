"""The one way to add papers: a look at what some text and files hold, and then adding that.

Each method loads its own code, as the importer and the HTTP stack are too slow to load at launch.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from reader import sources
from reader.records import wordings
from reader.records.additions import AddReport, Bundle, Candidate, Edition, Findings, Option
from reader.records.paper import ImportReport, Parsed
from reader.session.papers import Papers
from reader.store import Transaction, incomplete, tags, views
from reader.store.mine import set_mine
from reader.system import DownloadError, FormatError, Message, Progress, no_progress
from reader.system.gc_pause import without_collections
from reader.tasks import imports
from reader.tasks.imports import Imported

if TYPE_CHECKING:
    from reader.formats.mentions import Mention

_PAPERS_OF_A_CONFERENCE = 80


class Additions(Papers):
    @without_collections()
    def look(
        self,
        texts: Sequence[str],
        files: Sequence[Path] = (),
        asks_about_titles: bool = False,
        *,
        with_previews: bool = True,
        progress: Progress = no_progress,
    ) -> Findings:
        """What the texts and files hold, and which of that the library has. Nothing is written.

        Without previews, files and lists are only named.
        """
        from reader.formats.file_names import files_named
        from reader.formats.pasted import ids_in_file, read_pasted
        from reader.tasks import named_papers, previews

        files, bundles, mentions = list(files), list[Bundle](), list["Mention"]()
        for text in filter(str.strip, texts):
            if named := files_named(text):
                files += named
            elif editions := sources.editions(text):
                bundles += (Bundle(Edition(*each), sources.title_of(*each)) for each in editions)
            elif isinstance(read := read_pasted(text), Parsed):
                name = Message("The pasted text")
                bundles.append(
                    previews.of_records(self.store, text, name, read.records)
                    if with_previews
                    else Bundle(text, name)
                )
            else:
                mentions += read
        others = []
        for path in dict.fromkeys(files):
            listed = [] if imports.brings_pdfs(path) else ids_in_file(path)
            mentions += listed
            others += [] if listed else [path]
        if with_previews:
            bundles += self._previews(others, progress)
        else:
            bundles += (Bundle(path, path.name) for path in others)
        found = named_papers.find(self.store, self.search, mentions, asks_about_titles, progress)
        return replace(found, bundles=bundles)

    def _previews(self, files: Sequence[Path], progress: Progress) -> list[Bundle]:
        from reader.attachments.previews import Previews
        from reader.tasks import previews

        with_pdfs, bundles = Previews(self.store, self._pdf_process), []
        for done, path in enumerate(files):
            progress(done, len(files))
            name = wordings.encodable(path.name)
            try:
                if imports.brings_pdfs(path):
                    bundles.append(with_pdfs.of(path))
                else:
                    records = imports.read_file(self.store, path, "", None, "").records
                    bundles.append(previews.of_records(self.store, path, name, records))
            except FormatError as error:
                bundles.append(Bundle(path, name, problem=error.message))
        return bundles

    def add_chosen(self, chosen: Sequence[Option], tag: str = "") -> Imported:
        from reader.tasks import named_papers

        if tag:
            tags.key_of(tag)  # refuses a bad name
        self._before_writing()
        return named_papers.add(self.store, chosen, tag)

    @without_collections()
    def import_file(
        self,
        path: Path,
        venue: str = "",
        year: int | None = None,
        encoding: str = "",
        tag: str = "",
        password: str = "",
        *,
        mine: bool = False,
        progress: Progress = no_progress,
    ) -> Imported:
        """`mine` makes the file's papers the user's own, as PDFs and Zotero's are anyway."""
        from reader.formats.pasted import ids_in_file

        if imports.brings_pdfs(path):
            return self.import_pdfs([path], venue, year, tag, password, progress=progress)
        if tag:
            tags.key_of(tag)  # refuses a bad name before the slow part
        if mentions := ids_in_file(path):
            return self._add_ids_of(path, mentions, tag, progress)
        parsed = imports.read_file(self.store, path, venue, year, encoding)
        return self._import(Message("Import {name}", name=path.name), parsed, progress, tag, mine)

    def _add_ids_of(
        self, path: Path, mentions: list["Mention"], tag: str, progress: Progress
    ) -> Imported:
        """Look up the papers of a file that holds only their ids, as it says no more of them."""
        from reader.tasks import named_papers

        found = named_papers.find(self.store, self.search, mentions, False, progress)
        imported = self._add_likely(found, tag)
        if not imported.ids:
            first, *others = imported.report.problems
            raise FormatError(
                "None of the {count:,} in {file} could be added. {cause}",
                count=1 + len(others),
                file=wordings.encodable(path.name),
                cause=first,
            )
        return imported

    def add_by_ids(self, texts: Sequence[str]) -> Imported:
        """For a caller that may name no file, may have made a title up, and may replace nothing."""
        from reader.formats.mentions import mentions_in
        from reader.tasks import named_papers

        mentions = []
        for text in texts:
            if len(named := [it for it in mentions_in(text) if it.kind in ("id", "link")]) != 1:
                raise FormatError(
                    "“{text}” is not one DOI or arXiv id, so nothing was added.", text=text
                )
            mentions += named
        found = named_papers.find(self.store, self.search, mentions, False, no_progress)
        for number, each in enumerate(found.wanted):
            if each.likely and (known := each.likely.paper):  # so its details stay as they are
                found.wanted[number] = replace(each, likely=Option(known, known))
        return self._add_likely(found, "")

    def _add_likely(self, found: Findings, tag: str) -> Imported:
        """Add what needs no choice, and report the rest's problems. A title is never added."""
        from reader.tasks.named_papers import problem_of

        chosen = [each.likely for each in found.wanted if each.likely and not each.is_title]
        imported = (
            self.add_chosen(chosen, tag) if chosen else Imported(ImportReport(), None, "", [], [])
        )
        for each in (each for each in found.wanted if each.problem):
            report = imported.report
            (report.notices if each.likely else report.problems).append(problem_of(each))
        imported.report.notices.extend(found.notices)
        return imported

    def add_named(
        self, texts: Sequence[str], tag: str = "", *, progress: Progress = no_progress
    ) -> AddReport:
        """Look and add at once, for a caller that cannot be asked. Titles give candidates."""
        from reader.formats.file_names import texts_and_files

        if tag:
            tags.key_of(tag)  # refuses a bad name before the slow part
        found = self.look(*texts_and_files(texts), True, with_previews=False, progress=progress)
        parts = [self._add_likely(found, tag)]
        failures: list[str] = []
        for bundle in found.bundles:
            try:
                parts.append(self._add_bundle(bundle, tag, progress=progress))
            except (DownloadError, FormatError) as error:
                failures.append(error.message)
        reports = [each.report for each in parts]
        return AddReport(
            added=sum(each.added for each in reports),
            updated=sum(each.updated for each in reports),
            unchanged=sum(each.unchanged for each in reports),
            joined=sum(each.joined for each in reports),
            problems=[text for each in reports for text in each.problems] + failures,
            notices=[text for each in reports for text in each.notices],
            ids=list(dict.fromkeys(paper_id for each in parts for paper_id in each.ids)),
            candidates=[
                Candidate.of(each.given, option)
                for each in found.wanted
                if each.is_title
                for option in each.options
            ],
        )

    def _add_bundle(self, bundle: Bundle, tag: str, *, progress: Progress) -> Imported:
        if isinstance(bundle.source, Path):
            return self.import_file(bundle.source, tag=tag, progress=progress)
        if isinstance(bundle.source, str):
            return self.import_text(bundle.source, tag, progress=progress)
        return self.download(*bundle.source, progress=progress)

    @without_collections()
    def import_text(
        self, text: str, tag: str = "", *, progress: Progress = no_progress
    ) -> Imported:
        """A single paper is the user's own, as if it had come by its link. A list's are not."""
        from reader.formats.input_files import read_text

        parsed = read_text(text, Message("The text"))
        label, mine = Message("Import from the clipboard"), len(parsed.records) == 1
        return self._import(label, parsed, progress, tag, mine)

    def switch_mine(self, ids: Sequence[int], mine: bool) -> int | None:
        """Say whose an import's papers are. Returns the operation, to be undone with the import."""
        label = Message("Add to My papers") if mine else Message("Remove from My papers")
        return self._follow_import(label, lambda it: set_mine(it, it.present(ids), mine))

    def tag_list(self, ids: Sequence[int], name: str) -> int | None:
        """Tag an import's papers, which makes them no more the user's than the import did."""
        label = Message("Tag “{name}”", name=name)
        return self._follow_import(label, lambda it: tags.add(it, it.present(ids), [name]))

    def _follow_import(self, label: str, write: Callable[[Transaction], object]) -> int | None:
        self._before_writing()
        with self.store.writing(label) as transaction:
            write(transaction)
        return transaction.operation

    def held_editions(self) -> list[tuple[str, int | None]]:
        """The venues and years of which the library has more than a list would bring."""
        return views.venues_with(self.store, _PAPERS_OF_A_CONFERENCE)

    def second_hand(self, ids: Sequence[int]) -> list[int]:
        return self.store.read(incomplete.second_hand, ids)

    def complete(
        self, ids: Sequence[int] | None = None, *, progress: Progress = no_progress
    ) -> Imported:
        from reader.tasks.completion import complete

        self.store.papers(ids or [])  # raises for an id that the library lacks
        self._before_writing()
        papers = self.store.found(self.store.read(incomplete.with_gaps, ids))
        return complete(self.store, papers, progress)
