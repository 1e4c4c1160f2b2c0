"""Whether a first page is a paper's. A file on the wrong paper misleads, so doubt means no."""

import re
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from reader.identifiers import letters
from reader.markup import plain_text
from reader.paper import CHINESE, Record
from reader.pdf.facts import FrontPage
from reader.search.words import american
from reader.store.importing import entries, titles
from reader.store.importing.identity import has_abstract
from reader.store.importing.near_titles import difference, wording_of
from reader.store.importing.publications import differ

NEAR_TITLE = 90  # percent alike
_LIKE_TITLE = 85
_SAME_ABSTRACT = 0.6  # of its pairs of words are on the page
_OTHER_ABSTRACT = 0.15
_FEWEST_PAIRS = 15
_MOST_AUTHORS = 12  # that are looked for, as a long list may go on overleaf
_ANONYMOUS = re.compile(r"(?i)\banonymous (?:author|submission|\w+ submission)|double.blind")


def _words(text: str) -> list[str]:
    return list(filter(None, map(letters, re.findall(rf"{CHINESE.pattern}|[^\W\d_]+", text))))


class Evidence:
    def __init__(self, front: FrontPage) -> None:
        self._front = front

    @cached_property
    def _words(self) -> list[str]:
        return _words(self._front.text)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self._words))

    def abstract_share(self, paper: Record) -> float | None:
        """How much of its abstract the page has. None if it has too little of one to tell."""
        words = _words(plain_text(paper.abstract[:3000])) if has_abstract(paper) else []
        pairs = set(pairwise(words))
        return len(pairs & self._pairs) / len(pairs) if len(pairs) >= _FEWEST_PAIRS else None

    def has_abstract(self, paper: Record) -> bool:
        return (self.abstract_share(paper) or 0) >= _SAME_ABSTRACT

    def _has_other_abstract(self, paper: Record) -> bool:
        share = self.abstract_share(paper)
        return share is not None and share < _OTHER_ABSTRACT and bool(self._front.abstract)

    def _names(self, author: str) -> bool:
        """With a given name or its initial, since any page may cite a Wang."""
        *given, family = _words(author) or [""]
        if CHINESE.search(author) or not given:
            return letters(author) in letters(self._front.text)
        for at in (at for at, word in enumerate(self._words) if word.startswith(family)):
            # A letter may mark an affiliation.
            around = self._words[max(at - len(given) - 2, 0) : at + 3]
            initials = (
                w for w in around if w[0] == given[0][0] and min(len(w), len(given[0])) <= 2
            )
            if len(self._words[at]) <= len(family) + 1 and (given[0] in around or any(initials)):
                return True
        return letters(author) in letters(self._front.text)

    def _has_authors(self, paper: Record) -> bool:
        authors = paper.authors[:_MOST_AUTHORS]
        return bool(authors) and 2 * sum(map(self._names, authors)) > len(authors) - (
            len(authors) > 2
        )

    def _has_other_authors(self, paper: Record) -> bool:
        is_signed = paper.authors and not _ANONYMOUS.search(self._front.text)
        return bool(is_signed) and not any(map(self._names, paper.authors[:_MOST_AUTHORS]))

    def _has_like_title(self, paper: Record) -> bool:
        theirs = letters(plain_text(paper.title))
        return any(fuzz.ratio(letters(each), theirs) >= _LIKE_TITLE for each in self._front.titles)

    def _has_other_id(self, paper: Record) -> bool:
        is_trusted = "arxiv_id" not in entries.listed_ids(paper)
        return is_trusted and differ(paper.arxiv_id, self._front.arxiv_id)

    def by_own_id(self, paper: Record, *, is_shared: bool) -> bool:
        """A list may have given the paper another's id, and a DOI may be a whole volume's."""
        if self._has_like_title(paper) or self.has_abstract(paper):
            return not is_shared or self.by_cited_id(paper)
        is_listed = entries.listed_ids(paper) and not titles.lacks_real_title(paper)
        if is_shared or self._has_other_abstract(paper):
            return False
        return self._has_authors(paper) if is_listed else not self._has_other_authors(paper)

    def by_cited_id(self, paper: Record) -> bool:
        """For an id on the page that may be another work's."""
        theirs = titles.numbering(paper.title)
        is_same_part = any(titles.numbering(each) == theirs for each in self._front.titles)
        is_alike = self._has_like_title(paper) and not self._has_other_abstract(paper)
        return self.has_abstract(paper) or (is_alike and is_same_part)

    def by_title(self, paper: Record, title: str) -> bool:
        """For one of the page's titles, which is the paper's letter for letter."""
        if self._has_other_id(paper):
            return False
        if self.has_abstract(paper):
            return True
        is_telling = titles.is_distinctive(title)
        if self._has_authors(paper):
            is_long = titles.is_long(title)  # then its authors may have rewritten the abstract
            is_headline = is_telling or title == self._front.titles[0]
            return is_long or (is_headline and not self._has_other_abstract(paper))
        is_contradicted = self._has_other_authors(paper) or self._has_other_abstract(paper)
        return is_telling and title == self._front.titles[0] and not is_contradicted

    def by_near_title(self, paper: Record) -> bool:
        """A team's papers may differ in one word of their titles."""
        title = self._front.titles[0]
        if self._has_other_id(paper) or not titles.is_distinctive(title):
            return False
        if self.has_abstract(paper):
            return _numbers(title) == _numbers(paper.title)
        if self._has_other_abstract(paper) or self._has_other_authors(paper):
            return False
        ours, theirs = wording_of(title), wording_of(plain_text(paper.title))
        is_reworded = differ(ours.method, theirs.method) or any(
            difference(*(tuple(map(american, each.words)) for each in (ours, theirs)))[1:]
        )
        return not is_reworded and _numbers(title) == _numbers(paper.title)


def _numbers(title: str) -> list[str]:
    """Those that stand alone, unlike an index or the mark of a footnote."""
    return re.findall(r"(?<!\S)(?:\d+|[IVX]+)(?![^\s:,.])|\+", plain_text(title))
