"""Whether a file that the user did not point at is a certain paper."""

from rapidfuzz import fuzz

from reader.attachments.evidence import NEAR_TITLE, Evidence
from reader.formats.fields.symbols import same_letters
from reader.formats.identifiers import letters
from reader.markup import plain_text
from reader.pdf.facts import FrontPage
from reader.records.bylines import named
from reader.records.paper import Record

_MOST_AUTHORS = 12  # that are looked for, as a long list may go on overleaf


def is_paper(front: FrontPage, paper: Record) -> bool:
    """Stricter than an import, as slides, a review or notes may have the title and more."""
    evidence = Evidence(front)
    if front.arxiv_id and front.arxiv_id == paper.arxiv_id:
        return evidence.by_stamp(paper, is_shared=False)
    if front.own_doi and front.own_doi.casefold() == paper.doi.casefold():
        return evidence.by_own_doi(paper, is_shared=True)  # it may be the whole volume's
    has_abstract = evidence.has_abstract(paper)
    is_article = has_abstract or front.is_abstract_sure or front.arxiv_id or front.dois
    is_submission = has_abstract and "anonymous" in front.text.casefold()
    if not (front.titles and is_article and (is_submission or _names_authors(front, paper))):
        return False
    # The page's own title, with or without a subtitle, and not one that stands further down.
    for title in front.titles:
        if title.startswith(front.titles[0]) and same_letters(title, plain_text(paper.title)):
            return evidence.by_title(paper, title)
    printed, known = letters(front.titles[0]), letters(plain_text(paper.title))
    is_about_it = known in printed  # as is "Review of …"
    is_near = fuzz.ratio(printed, known) >= NEAR_TITLE
    # A team's companion paper may have much the same abstract, so that does not excuse a word.
    is_other = is_about_it or evidence.is_reworded(paper)
    return is_near and not is_other and evidence.by_near_title(paper)


def _names_authors(front: FrontPage, paper: Record) -> bool:
    """Whether half the family names are on the page. A paper with no authors has none to miss."""
    page = letters(front.text)
    families = [letters(name.rpartition(" ")[2]) for name in named(paper.people)[:_MOST_AUTHORS]]
    return 2 * sum(family in page for family in families) >= len(families)
