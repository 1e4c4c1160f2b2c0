"""Writing papers out. The writers are loaded on first use, as they would slow the launch."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from reader.records.clippings import CitationStyle, Clipping
from reader.records.export_options import ExportOptions, VenueNames
from reader.session.pdf_files import PdfFiles
from reader.system import Message, ReaderError, StorageError


class Exports(PdfFiles):
    def export(
        self, ids: Sequence[int] | None, path: Path, format: str, options: ExportOptions
    ) -> tuple[int, list[str]]:
        """Returns how many papers were written, and notices. No ids means everything.

        A draft is the note of `options.tag`, and its papers are those that it cites.
        """
        from reader.formats.export import export
        from reader.formats.registry import DRAFT_FORMATS
        from reader.tasks.exports import contents, destination_for

        @cache
        def draw_lost_pictures() -> None:
            with suppress(StorageError):  # a library on a full disk must still be written out
                self._draw_missing_areas()  # and the export names the pictures that it lacks

        def stored(name: str) -> Path:
            if not (picture := self.paths.picture(name)).exists():
                draw_lost_pictures()
            return picture

        if format in DRAFT_FORMATS:
            from reader.tasks.draft_export import export_draft

            draw_lost_pictures()
            return export_draft(self.store, path, format, options)
        taken_in = self._take_lent_pdfs_back()
        with self.store.reading():
            destination = destination_for(self.store, options)
            if format == "pdf" and (ids is None or ids):
                from reader.attachments.pdf_export import PdfExport

                count = PdfExport(self.store, self._pdf_process, options, destination).to(path, ids)
            else:
                papers, context = contents(self.store, ids, format, options)
                if not papers.ids:
                    raise ReaderError(
                        "There are no papers to export, so nothing was written to {path}.",
                        path=str(path),
                    )
                export(papers, path, format, context._replace(stored=stored), destination)
                count = len(papers.ids) - destination.left_out
                if ids is not None and (more := len(papers.ids) - len(ids)):
                    destination.notices.append(_also_cited(path, more))
        return count, taken_in + destination.notices

    def export_to_stream(
        self, ids: Sequence[int] | None, stream: BinaryIO, format: str, options: ExportOptions
    ) -> int:
        """Returns how many papers were written. No ids means everything."""
        from reader.formats.export import export_chunks
        from reader.tasks.exports import contents

        # A plain `with store.reading()` would report a closed pipe as a fault of the library.
        with closing(ExitStack()) as snapshot:
            snapshot.enter_context(self.store.reading())
            papers, context = contents(self.store, ids, format, options)
            stream.writelines(export_chunks(papers, format, context))
        return len(papers.ids)

    def clipping(
        self, ids: Sequence[int], style: CitationStyle, venue_names: VenueNames = "full"
    ) -> Clipping:
        """Text to paste into shared documents, and so without marks. Removed papers are skipped."""
        from reader.formats.export import export_bytes
        from reader.formats.styles.clipping import clipping
        from reader.tasks.exports import contents

        with self.store.reading():
            present = set(self.store.present(ids))
            wanted = [paper_id for paper_id in ids if paper_id in present]
            options = ExportOptions(marks=False, venue_names=venue_names)
            papers, context = contents(self.store, wanted, "bibtex", options)
            if style == "bibtex":
                return Clipping(export_bytes(papers, style, context).decode())
            return clipping(papers, style, venue_names)

    def required_tag(self, query: str) -> str:
        """The tag that all of a query's papers must have, if there is exactly one."""
        names = {self.tag_called(name) for name in _required_tags(query)} - {""}
        return names.pop() if len(names) == 1 else ""

    def drafted_tag(self, query: str) -> str:
        """The name of the one tag whose note a query asks for."""
        names = {self.tag_called(name) or name for name in _required_tags(query)}
        if len(names) != 1:
            raise ReaderError("A draft is the note of one tag. Name it, as in --query tag:thesis.")
        return names.pop()


def _required_tags(query: str) -> list[str]:
    from reader.search.parser import parse
    from reader.search.query import And, Named

    parsed = parse(query)
    parts = parsed.parts if isinstance(parsed, And) else (parsed,)
    return [part.name for part in parts if isinstance(part, Named) and part.kind == "tag"]


def _also_cited(path: Path, count: int) -> str:
    return Message(
        "{file} also has {count:,} {count:paper|papers} that the notes cite.",
        file=path.name,
        count=count,
    )
