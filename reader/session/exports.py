"""Writing papers out. Each method loads its own code, which is too slow to load at launch."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from reader.records.export_options import ExportOptions
from reader.session.pdf_files import Files
from reader.store import tags, views


class Exports(Files):
    def export(
        self, ids: Sequence[int] | None, path: Path, format: str, options: ExportOptions
    ) -> tuple[int, list[str]]:
        """Returns how many papers were written, and notices. No ids means everything."""
        from reader.tasks.exports import export

        taken_in = self._take_lent_pdfs_back()
        if format == "pdf":
            from reader.attachments import pdf_export

            count, notices = pdf_export.export(self.store, self._pdf_process, ids, path, options)
        else:
            count, notices = export(self.store, ids, path, format, options)
        return count, taken_in + notices

    def export_to_stream(
        self, ids: Sequence[int] | None, stream: BinaryIO, format: str, options: ExportOptions
    ) -> int:
        """Returns how many papers were written. No ids means everything."""
        from reader.tasks.exports import export_to_stream

        return export_to_stream(self.store, ids, stream, format, options)

    def citations(self, ids: Sequence[int], format: str) -> str:
        """Text to paste into shared documents, and so without marks. Removed papers are skipped."""
        from reader.tasks.exports import citations

        return citations(self.store, ids, format)

    def required_tag(self, query: str) -> str:
        """The tag that all of a query's papers must have, if there is exactly one."""
        from reader.search.parser import parse
        from reader.search.query import And, Named

        parsed = parse(query)
        parts = parsed.parts if isinstance(parsed, And) else (parsed,)
        asked = {tags.key_of(p.name) for p in parts if isinstance(p, Named) and p.kind == "tag"}
        names = [tag.name for tag in views.tags(self.store) if tags.key_of(tag.name) in asked]
        return names[0] if len(names) == 1 else ""
