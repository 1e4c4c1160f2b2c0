"""Completing the papers that are second-hand or have gaps, from the look-up services."""

from collections.abc import Sequence

from reader.formats.identifiers import letters
from reader.pdf import text_cache
from reader.records.bylines import named
from reader.records.paper import ImportReport, Paper, Record
from reader.sources.by_ids import ByIds, has_id
from reader.store import Store, paper_edits, rows
from reader.store.importing import authors, entries, identity, titles
from reader.store.importing.publications import PREPRINT_LEAD_YEARS, is_preprint
from reader.store.importing.resolver import differences, resolve
from reader.system import DownloadError, Message, Progress, limits
from reader.tasks.imports import Imported

_STANDING_ALONE = ("book", "phdthesis", "mastersthesis")
_FRONT_PAGES = 3  # as covers may come first


def complete(store: Store, papers: Sequence[Paper], progress: Progress) -> Imported:
    """A paper that is completed counts as updated, and one that is not found is a problem."""
    if not papers:
        notice = Message("No paper here lacks details that a look-up could give.")
        return Imported(ImportReport(notices=[notice]), None, "", [], [])
    papers, left = papers[: limits.LOOKED_UP_PAPERS], len(papers) - limits.LOOKED_UP_PAPERS
    services = ByIds(papers)
    found: list[tuple[Paper, Record]] = []
    problems: list[str] = []
    for done, paper in enumerate(papers):
        progress(done, len(papers))
        try:
            found.append((paper, _record_of(paper, _front_of(store, paper), services)))
        except DownloadError as error:
            title, cause = paper.title[:200], error.message
            problems.append(
                Message("“{title}” was not completed. {cause}", title=title, cause=cause)
            )
    notices: list[str] = []
    if left > 0:
        notices.append(Message("{count:,} more are left for the next time.", count=left))
    twins = store.read(resolve, [record for _, record in found], {paper.id for paper in papers})
    ids = []
    with store.writing(Message("Complete the details")) as transaction:
        for (paper, record), twin in zip(found, twins, strict=True):
            if not transaction.present([paper.id]):
                continue
            rows.confirm_identity(transaction, paper)
            kept = paper.id
            if twin.known and not twin.known.trashed and transaction.present([twin.known.id]):
                paper_edits.merge(transaction, kept := twin.known.id, paper.id)
                notices.append(
                    Message("“{title}” was here twice, and is now one paper.", title=record.title)
                )
            paper_edits.complete(transaction, kept, record)
            ids.append(kept)
    changed = len(set(ids).intersection(transaction.ids))
    report = ImportReport(0, changed, len(ids) - changed, problems, notices)
    return Imported(report, transaction.operation, "", ids, [])


def _front_of(store: Store, paper: Paper) -> str:
    """The letters of the first pages of a paper's PDFs."""
    texts = (text_cache.read(store.paths.pdf_text(pdf.sha256)) or [] for pdf in paper.pdfs)
    return letters(" ".join(page for pages in texts for page in pages[:_FRONT_PAGES]))


def _record_of(paper: Paper, front: str, services: ByIds) -> Record:
    """The record that is surely this paper's. Raises with the reason if there is none."""
    causes: list[str] = []
    if has_id(paper):
        try:
            record = services.record_of(paper)
        except DownloadError as error:
            causes.append(error.message)
        else:
            if _fits_id(paper, front, record):
                return record
            causes.append(Message("Its id is that of “{other}”.", other=record.title))
    # A provisional title that is not on the page is the file's name, which is not ours to send.
    if not paper.provisional_title or (front and letters(paper.title) in front):
        records, problems = services.lookups.candidates(paper)
        titled = [each for each in records if _fits_title(paper, front, each)]
        fitting = [each for each in titled if _is_one_publication(paper, each)]
        if fitting and all(authors.overlap(fitting[0], each) for each in fitting):
            return fitting[0]
        causes += problems
        if fitting:
            causes.append(Message("Several papers have its title."))
        elif titled:
            where = titled[0].published or titled[0].publisher
            causes.insert(0, Message("Only another version was found: {version}.", version=where))
    raise DownloadError(next(iter(causes), Message("No service knows a paper that is surely it.")))


def _fits_id(paper: Paper, front: str, record: Record) -> bool:
    """Whether the record of a paper's id is its own. A first page may print a cited work's DOI."""
    if not paper.provisional_title and entries.same_by_address(paper, record):
        return True
    if not front:
        return paper.provisional_title
    is_titled = titles.is_distinctive(record.title) and letters(record.title) in front
    return paper.provisional_title and is_titled and _names_the_lead(front, record)


def _fits_title(paper: Paper, front: str, record: Record) -> bool:
    is_same = letters(paper.title) == letters(record.title) and identity.same_by_title(
        paper, record
    )
    if not (is_same or entries.same_by_near_title(paper, record)):
        return False
    if authors.both_signed(paper, record):
        # Half the names, which will do for joining, are shared by namesakes and by a book's review.
        fewest = min(len(named(paper.people)), len(named(record.people)), authors.MOST_COMPARED)
        return (
            authors.same_lead(paper, record) and 2 * authors.shared_people(paper, record) > fewest
        )
    return not front or _names_the_lead(front, record)


def _is_one_publication(paper: Paper, record: Record) -> bool:
    """Whether a record of the same title is no later journal version, reprint or thesis."""
    years_apart = abs(paper.year - record.year) if paper.year and record.year else 0
    if paper.kind in _STANDING_ALONE and record.kind != paper.kind:
        return False
    if is_preprint(paper) or is_preprint(record) or not (paper.venue or paper.publisher):
        return years_apart <= PREPRINT_LEAD_YEARS
    return years_apart <= 1 and "venue" not in differences(record, paper)


def _names_the_lead(front: str, record: Record) -> bool:
    """Whether the pages have the family name of the record's first author."""
    parts = map(letters, " ".join(record.people[:1]).split()[-1:])
    return any(part and part in front for part in parts)
