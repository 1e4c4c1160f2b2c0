"""One .bib file that follows its documents or its tag, and the library."""

import math
import os
import time
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

from reader.records.citing import CiteReport
from reader.records.export_options import ExportOptions
from reader.records.paper import Paper
from reader.store import Store, views
from reader.store.tag_renames import name_after_undo, new_name
from reader.system import Message, ReaderError, StorageError, limits
from reader.tasks.exports import destination_for, tag_bibliography
from reader.writing.bib_file import BibEntry
from reader.writing.citing.entries import Entries
from reader.writing.citing.nearest import NearestPapers
from reader.writing.citing.output_file import OutputFile, check_name, receipt_of
from reader.writing.documents.citations import Citations, read_citations
from reader.writing.documents.source_files import SourceFiles, real, stamp_of

_RETRY_SECONDS = 5  # after the disk refused, as when another program had the file open
_SEVERAL = "several"  # in the receipt of a file that holds entries of other libraries too


class Keeper:
    """For one thread. It remembers what it saw, so that a look at what is unchanged is cheap."""

    def __init__(
        self,
        output: Path | None,
        documents: Sequence[Path] = (),
        tag: str = "",
        former_tag: str = "",
        *,
        with_prose: bool = False,
    ) -> None:
        self.output, self.documents, self._with_prose = output, documents, with_prose
        self.tag, self.former_tag = tag, former_tag  # they follow a renaming
        self.citations: Citations | None = None
        self.missed: dict[Hashable, list[Paper]] = {}  # for paragraphs that have not changed
        self._files = SourceFiles()
        self._spare: dict[str, BibEntry] = {}  # for a citation that is cut and later pasted
        self._nearest: tuple[Hashable, dict[str, list[int]]] = (None, {})
        self._seen: Hashable = None
        self._library: tuple[Hashable, int, set[int]] = (None, 0, set())
        self._has_failed = self._is_lacking = False
        self._retry_at = math.inf

    @property
    def watched(self) -> list[Path]:
        """The files that matter, including those that were looked for in vain."""
        return [*self._files.stamps, *filter(None, [self.output])]

    def stamps(self) -> tuple[Hashable, Hashable]:
        """What changes when the files do.

        Another program's version of the .bib is no reason to write it, or two computers that
        share a folder could take turns for ever.
        """
        output = self.output and stamp_of(self.output)
        sources = tuple(map(stamp_of, self._files.stamps))
        return sources, output if self._has_failed else bool(output and output.size)

    def is_due(self, store: Store, options: ExportOptions) -> bool:
        if (self.stamps(), options) != self._seen or time.monotonic() > self._retry_at:
            return True
        try:
            store.check_in_place()
        except ReaderError:
            self._seen = None  # so that a report follows when the library is back
            raise
        with store.reading():
            state, (seen, revision, ids) = store.state(), self._library
            if (state.epoch, store.replacements) != seen:
                return True
            if state.revision == revision:
                return False
            if self._has_failed or not ids.isdisjoint(store.changed_since(revision)):
                return True
            if self.tag:
                is_renamed = not views.tag_called(store, self.tag) or self._undone_name(store)
                return bool(is_renamed) or set(tag_bibliography(store, self.tag)) != ids
            return self._is_lacking

    def update(self, store: Store, options: ExportOptions) -> CiteReport:
        """Raises if nothing could be done. A file that is not the app's raises `NotOursError`."""
        self._has_failed, self._retry_at = True, math.inf
        try:
            state = store.state()
            self._library = ((state.epoch, store.replacements), state.revision, set())
            report = self._update(store, options)
            self._has_failed, self._is_lacking = False, not report.ok
            return report
        except StorageError:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            raise
        finally:
            output = self.stamps()[1]
            usual = replace(options, force=False, agreed="")
            self._seen = ((tuple(self._files.stamps.values()), output), usual)

    def _update(self, store: Store, options: ExportOptions) -> CiteReport:
        report = CiteReport(str(self.output or ""))
        if self.output:
            check_name(self.output)
        citations = None if self.tag else self._read()
        if citations:
            report.problems += citations.problems
            report.notices += citations.notices
        file = self.output and OutputFile(self.output)
        held = file.entries if file else {}
        store.check_in_place()
        with store.reading():
            destination = destination_for(store, options)
            is_own_file = bool(file and file.writer == destination.library != "")
            entries = Entries(store, held, options.venue_names, report, trusts_keys=is_own_file)
            if citations:
                nearest = partial(self._nearest_to, store, NearestPapers(store))
                entries.for_documents(citations, self._spare, nearest)
            else:
                self._follow_tag(store)
                entries.for_tag(self.tag)
            self._library[2].update(entries.ids.values())
            report.keys = sorted(entries.texts, key=lambda key: (key.lower(), key))
            if file:
                self._check_not_emptied(file, entries, citations, options)
                if len(entries.ids) < len(entries.texts) and not is_own_file:
                    destination.library = _SEVERAL
                texts = {key: text for key, text in entries.texts.items() if text}
                report.written = file.write(texts, destination, entries.library_has)
                report.notices += destination.notices
        if report.written:
            report.added = [key for key in report.keys if key not in held]
            report.removed = [key for key in held if key not in entries.texts]
            self._spare |= {key: held[key] for key in report.removed}
        report.problems, report.notices = _brief(report.problems), _brief(report.notices)
        return report

    def _read(self) -> Citations:
        stamps = self._files.stamps
        if not (self.citations and all(stamp_of(p) == s for p, s in stamps.items())):
            self.citations, self._files = None, SourceFiles()
            self.citations = read_citations(
                self.documents, self.output, self._files, with_prose=self._with_prose
            )
        if self.output:
            check_name(self.output, {file for d in self.citations.documents for file in d.files})
        return self.citations

    def _nearest_to(self, store: Store, finder: NearestPapers, key: str) -> list[int]:
        state = store.state()
        if self._nearest[0] != (version := (state.epoch, state.papers_revision)):
            self._nearest = (version, {})
        if key not in self._nearest[1]:
            self._nearest[1][key] = finder.to(key)
        return self._nearest[1][key]

    def _undone_name(self, store: Store) -> str:
        return self.former_tag and name_after_undo(store, self.former_tag)

    def _follow_tag(self, store: Store) -> None:
        if name := self._undone_name(store):
            self.tag, self.former_tag = name, ""
        elif name := views.tag_called(store, self.tag):
            self.tag = name
        elif name := new_name(store, self.tag):
            self.tag, self.former_tag = name, self.tag
        else:
            raise ReaderError(
                "There is no tag “{name}”, so {file} was left as it is.",
                name=self.tag,
                file=str(self.output),
            )

    def _check_not_emptied(
        self,
        file: OutputFile,
        entries: Entries,
        citations: Citations | None,
        options: ExportOptions,
    ) -> None:
        """Nothing at all to cite more likely means the wrong document than a finished one."""
        cites_others = citations and (citations.wanted or citations.elsewhere)
        if file.entries and not (entries.texts or cites_others or options.force):
            raise ReaderError(
                "Nothing is cited, so {file} was left as it is.", file=str(self.output)
            )


def suggested_output(document: Path) -> Path:
    """The bibliography that the document names and that is the app's or not made yet, if any."""
    read = read_citations([document], None, SourceFiles()).documents[0]
    named = (each.candidates for each in read.bibliographies if each.text is None)
    paths = [next(filter(stamp_of, candidates), candidates[0]) for candidates in named]
    fresh = (document.with_name(f"cited{number or ''}.bib") for number in count())
    of_drafts = {file.with_suffix(".bib") for file in read.files if receipt_of(file).entries()}

    def is_ours(path: Path) -> bool:
        """A whole export is not, as other documents may cite from it."""
        file = OutputFile(path)
        return file.is_signed or (real(path) in of_drafts and bool(file.writer))

    unmade = (path for path in paths if not stamp_of(path))
    free = (path for path in fresh if not stamp_of(path) or is_ours(path))
    choices = chain(filter(is_ours, paths), unmade, free)
    return Path(os.path.normpath(next(path for path in choices if path.suffix == ".bib")))


def _brief(texts: list[str]) -> list[str]:
    texts = list(dict.fromkeys(texts))
    if (more := len(texts) - limits.NAMED_IN_REPORT) <= 0:
        return texts
    return [*texts[: limits.NAMED_IN_REPORT], Message("… and {count:,} more", count=more)]
