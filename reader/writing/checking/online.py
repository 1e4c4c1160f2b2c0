"""Asking the look-up services about the entries that the library leaves unknown."""

from collections.abc import Sequence
from dataclasses import replace

from reader.formats.identifiers import plain_id
from reader.records.checks import CheckedEntry, Difference
from reader.records.paper import Record
from reader.sources.lookups import Lookups, UnknownDoiError
from reader.store.importing.cited_venues import is_unpublished
from reader.store.importing.likeness import meant
from reader.system import DownloadError, Message, Progress, limits
from reader.writing.checking.entries import Entry
from reader.writing.checking.identifiers import is_acm_guides
from reader.writing.checking.verdicts import judge


def ask_about(
    rows: list[CheckedEntry], entries: Sequence[Entry | None], progress: Progress
) -> tuple[list[CheckedEntry], list[str]]:
    """The rows with what the services could settle, and a notice for each that failed."""
    unknown = [row for row in rows if row.verdict == "unknown" and _is_a_publication(row.entry)]
    asked = unknown[: limits.LOOKED_UP_PAPERS]
    progress(0, len(asked))
    services, settled = _Services([row.entry for row in asked]), {}
    for done, row in enumerate(asked, 1):
        if entry := entries[row.index]:
            settled[row.index] = services.settle(row, entry)
        progress(done, len(asked))
    notices = list(dict.fromkeys(services.failures))
    if len(asked) < len(unknown):
        notices.append(
            Message(
                "Only the first {limit:,} of {count:,} unknown entries were looked up.",
                limit=len(asked),
                count=len(unknown),
            )
        )
    return [settled.get(row.index, row) for row in rows], notices


def _is_a_publication(cited: Record) -> bool:
    """No service knows web pages or software, and a manuscript's title may be a secret."""
    if not cited.title or cited.doi or cited.arxiv_id:
        return bool(cited.title)
    return cited.kind != "unpublished" and (cited.kind != "misc" or bool(cited.venue))


class _Services:
    def __init__(self, cited: list[Record]) -> None:
        self._lookups = Lookups()
        self.failures: list[str] = []
        self._on_arxiv: dict[str, Record] | None = None
        try:  # all at once, as arXiv allows one request in three seconds
            self._on_arxiv = self._lookups.by_arxiv_ids(it.arxiv_id for it in cited if it.arxiv_id)
        except DownloadError as error:
            self.failures.append(error.message)

    def settle(self, row: CheckedEntry, entry: Entry) -> CheckedEntry:
        cited, failed = row.entry, len(self.failures)
        records, faults = self._by_ids(cited)
        answer = judge(row.index, entry, records)
        if answer.verdict == "unknown" or not answer.record or is_unpublished(answer.record):
            records += self._by_title(cited, answer.record)
            answer = judge(row.index, entry, records)
        if faults:
            faults = [replace(each, is_mendable=bool(answer.record)) for each in faults]
            others = [it for it in answer.differences if all(it.field != f.field for f in faults)]
            answer = replace(answer, verdict="differs", differences=(*others, *faults))
        has_failed = len(self.failures) > failed or (cited.arxiv_id and self._on_arxiv is None)
        if has_failed and answer.record and is_unpublished(answer.record):
            remark = Message("It may have been published since, as not every service answered.")
            answer = replace(answer, remarks=(*answer.remarks, remark))
        if answer.verdict != "unknown":
            return replace(answer, id=row.id)
        remarks = answer.remarks or (Message("The look-up services did not find it."),)
        if has_failed:
            remarks = (Message("It was not found, but not every service answered."),)
        return replace(row, remarks=tuple(dict.fromkeys((*row.remarks, *remarks))))

    def _by_ids(self, cited: Record) -> tuple[list[Record], list[Difference]]:
        """The records of an entry's ids, and a fault for each id that is known to name nothing."""
        records, faults = [], []
        if cited.arxiv_id and self._on_arxiv is not None:
            if found := self._on_arxiv.get(plain_id(cited.arxiv_id)):
                records.append(found)
            else:
                message = Message("arXiv has no paper with the id {id}.", id=cited.arxiv_id)
                faults.append(Difference("arxiv_id", cited.arxiv_id, "", message))
        if cited.doi and "/arxiv." not in cited.doi.lower() and not is_acm_guides(cited.doi):
            try:
                records.append(self._lookups.by_doi(cited.doi))
            except UnknownDoiError:
                message = Message("No paper has the DOI {doi}.", doi=cited.doi)
                faults.append(Difference("doi", cited.doi, "", message))
            except DownloadError as error:
                self.failures.append(error.message)
        return records, faults

    def _by_title(self, cited: Record, preprint: Record | None) -> list[Record]:
        """The hits that are surely the paper. A search brings namesakes and reviews of it too."""
        wanted = preprint or cited  # under the title that it has now
        hits, problems = self._lookups.candidates(wanted)
        self.failures += problems
        sure = [hit for hit in hits if (choice := meant(wanted, [hit])) and choice.is_sure]
        return [_without_first_year(hit, cited) for hit in sure]


def _without_first_year(hit: Record, cited: Record) -> Record:
    """Semantic Scholar dates a published paper by its preprint, so that year contradicts none."""
    is_by_preprint = hit.arxiv_id and hit.year and not is_unpublished(hit) and not hit.pages
    is_later = hit.year and cited.year and 0 < cited.year - hit.year <= 2
    return replace(hit, year=cited.year) if is_by_preprint and is_later else hit
