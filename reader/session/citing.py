"""Writing the bibliography of a document, and keeping it current."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.export_options import ExportOptions
from reader.session.exports import Exports

if TYPE_CHECKING:
    from reader.records.citing import CiteReport, MissedPapers
    from reader.writing.citing.keeper import Keeper
    from reader.writing.documents.citations import Citations

__all__ = ["Citing", "Keeper"]  # the fronts name a keeper's type


class Citing(Exports):
    @staticmethod
    def keeper(
        output: Path | None,
        documents: Sequence[Path] = (),
        tag: str = "",
        former_tag: str = "",
        *,
        missed: bool = False,
    ) -> "Keeper":
        """What keeps the .bib of some documents or of a tag. With no output, nothing is written."""
        from reader.writing.citing.keeper import Keeper

        return Keeper(output, documents, tag, former_tag, with_prose=missed)

    @staticmethod
    def suggested_bib(document: Path) -> Path:
        """Where a document's .bib could be kept. It is never a file that is kept by hand."""
        from reader.writing.citing.keeper import suggested_output

        return suggested_output(document)

    def is_due(self, keeper: "Keeper", options: ExportOptions) -> bool:
        """Whether anything has changed that `cite` would act on. It reads no file."""
        return keeper.is_due(self.store, options)

    def cite(self, keeper: "Keeper", options: ExportOptions) -> "CiteReport":
        report = keeper.update(self.store, options)
        if keeper.citations and keeper.citations.paragraphs:
            report.missed = self._missed_by(keeper, keeper.citations)
        return report

    def _missed_by(self, keeper: "Keeper", citations: "Citations") -> list["MissedPapers"]:
        from reader.records.citing import MissedPapers
        from reader.writing.citing.cited_papers import cited_papers

        papers = self.store.read(cited_papers, citations)
        paragraphs = citations.paragraphs
        notes = [
            " ".join([text, *(f"[[{papers[key].citation_key}]]" for key in keys if key in papers)])
            for _, text, keys in paragraphs
        ]
        cited = frozenset(paper.id for paper in papers.values())
        version = (self.state(), cited)
        new = [note for note in dict.fromkeys(notes) if (note, version) not in keeper.missed]
        answers = dict(zip(new, self.missed(new, cited), strict=True))
        found = [
            answers[note] if note in answers else keeper.missed[note, version] for note in notes
        ]
        keeper.missed = {(note, version): each for note, each in zip(notes, found, strict=True)}
        return [
            MissedPapers(str(place.file), place.line, text, closest)
            for (place, text, _), closest in zip(paragraphs, found, strict=True)
            if closest
        ]
