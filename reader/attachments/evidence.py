"""Whether a first page is a paper's. A file on the wrong paper misleads, so doubt means no."""

import re
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from reader.formats.fields.symbols import (
    differ_in_symbols,
    differ_only_in_symbols,
    have_opposite_symbols,
)
from reader.formats.identifiers import find_doi, letters
from reader.markup import plain_text
from reader.pdf.facts import FrontPage
from reader.records.bylines import named
from reader.records.paper import CHINESE, Record
from reader.search.words import american, fold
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
_A_NAME = re.compile(rf"(?!Abstract|Introduction)\b[^\W\da-z]\w*\.? [^\W\da-z]\w|{CHINESE.pattern}")
_INITIALS = re.compile(r"\b[A-Z]{2}\b")
_ANONYMOUS = re.compile(r"(?i)\banonymous (?:author|submission|\w+ submission)|double.blind")


def _words(text: str) -> list[str]:
    return list(filter(None, map(letters, re.findall(rf"{CHINESE.pattern}|[^\W\d_]+", fold(text)))))


def _may_stand_for(word: str, given_name: str, initials: set[str]) -> bool:
    """Whether a word is a given name or its initial. `initials` has pairs such as "JA"."""
    is_initial = any(len(each) == 1 or each in initials for each in (word, given_name))
    return word == given_name or (is_initial and word[0] == given_name[0])


def _is_listed(paper: Record) -> bool:
    """Whether a paper is known only from a list, rather than from a PDF."""
    return paper.second_hand and not entries.is_from_pdf(paper)


class Evidence:
    def __init__(self, front: FrontPage) -> None:
        self._front = front

    @cached_property
    def _credits(self) -> list[str]:
        return _words(self._front.credits)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(_words(self._front.text)))

    def abstract_share(self, paper: Record) -> float | None:
        """How much of a paper's abstract the page has. None if the abstract is too short."""
        words = _words(plain_text(paper.abstract[:3000])) if has_abstract(paper) else []
        pairs = set(pairwise(words))
        return len(pairs & self._pairs) / len(pairs) if len(pairs) >= _FEWEST_PAIRS else None

    def has_abstract(self, paper: Record) -> bool:
        return (self.abstract_share(paper) or 0) >= _SAME_ABSTRACT

    def _has_other_abstract(self, paper: Record) -> bool:
        """Whether the page's abstract is not the paper's. A translation or summary cannot tell."""
        abstracts = (paper.abstract, self._front.abstract)
        scripts = {bool(CHINESE.search(each)) for each in abstracts}
        is_comparable = self._front.is_abstract_sure and len(scripts) == 1
        share = self.abstract_share(paper) if is_comparable and not _is_listed(paper) else None
        return share is not None and share < _OTHER_ABSTRACT

    def _names(self, author: str) -> bool:
        """Whether the page names an author, with a given name or initial: any page has a Wang."""
        *given, family = _words(author) or [""]
        capitals = _INITIALS.findall(f"{author} {self._front.credits}")
        initials = {each.lower() for each in capitals}
        for at, word in enumerate(self._credits if given and not CHINESE.search(author) else ()):
            if word in (family, family + word[-1]):  # a letter may mark an affiliation
                around = self._credits[max(at - len(given) - 2, 0) : at + 3]
                if any(_may_stand_for(each, given[0], initials) for each in around):
                    return True
        return "".join((*given, family)) in "".join(self._credits)

    def _has_authors(self, paper: Record) -> bool:
        """Whether the page names most of the paper's authors."""
        authors = named(paper.people)[:_MOST_AUTHORS]
        return 2 * sum(map(self._names, authors)) > len(authors)

    def _has_other_authors(self, paper: Record) -> bool:
        beside_title = self._front.credits.replace(next(iter(self._front.titles), ""), "")
        is_signed = (
            paper.people
            and _A_NAME.search(beside_title)
            and not _ANONYMOUS.search(self._front.text)
        )
        return bool(is_signed) and not any(map(self._names, named(paper.people)[:_MOST_AUTHORS]))

    def _has_like_title(self, paper: Record) -> bool:
        """Whether the page's title is nearly the paper's, or begins with it."""
        theirs = plain_text(paper.title)
        return any(
            _numbers(ours) == _numbers(theirs)
            and not have_opposite_symbols(ours, theirs)
            and (
                fuzz.ratio(letters(ours), letters(theirs)) >= _LIKE_TITLE
                or (letters(ours).startswith(letters(theirs)) and self._has_authors(paper))
            )
            for ours in self._front.titles[:1]
        )

    def _has_other_id(self, paper: Record) -> bool:
        is_trusted = "arxiv_id" not in entries.listed_ids(paper)
        return is_trusted and differ(paper.arxiv_id, self._front.arxiv_id)

    def _is_contradicted(self, paper: Record) -> bool:
        return self._has_other_authors(paper) or self._has_other_abstract(paper)

    def by_stamp(self, paper: Record, *, is_shared: bool) -> bool:
        """Whether a paper with the id in arXiv's stamp fits. A trusted id outweighs a new title."""
        is_trusted = not (is_shared or "arxiv_id" in entries.listed_ids(paper))
        if is_trusted and not self._has_other_authors(paper):
            return self._has_authors(paper) or not self._has_other_abstract(paper)
        return self.by_own_doi(paper, is_shared=is_shared)

    def by_own_doi(self, paper: Record, *, is_shared: bool) -> bool:
        """Whether a paper with the file's own DOI fits. That may be a whole volume's."""
        if self.has_abstract(paper) or self._has_like_title(paper):
            return not is_shared or self.by_cited_doi(paper)
        is_theirs = self._has_authors(paper) or not paper.people
        return is_theirs and not (is_shared or self._has_other_abstract(paper))

    def by_cited_doi(self, paper: Record) -> bool:
        """Whether a paper with another DOI on the page fits. That may be a cited work's."""
        if self.has_abstract(paper):
            return True
        # A record that is little more than a DOI has nothing else to be known by.
        is_bare = not paper.people and (titles.lacks_real_title(paper) or find_doi(paper.title))
        is_alike = self._has_like_title(paper) or (is_bare and self._front.lone_doi)
        return bool(is_alike) and not self._is_contradicted(paper)

    def by_title(self, paper: Record, title: str) -> bool:
        """Whether a paper fits whose title is one of the page's, letter for letter."""
        if self._has_other_id(paper) or have_opposite_symbols(title, paper.title):
            return False
        if self.has_abstract(paper):
            return True  # even if a symbol was lost in reading the page
        if differ_only_in_symbols(title, paper.title):
            return False
        is_likeliest, has_authors = title == self._front.titles[0], self._has_authors(paper)
        if is_likeliest and titles.is_long(title) and self._authors_follow(paper):
            return True  # they may have rewritten the abstract
        is_telling = titles.is_distinctive(title) or (
            self._front.is_title_sure and not paper.people
        )
        return is_likeliest + is_telling + has_authors >= 2 and not self._is_contradicted(paper)

    def _authors_follow(self, paper: Record) -> bool:
        """Whether the authors stand right below the title, which shows it has no subtitle."""
        title, *longer = self._front.titles[:2]
        following = set(_words("".join(longer).removeprefix(title)))
        is_next = any(following.intersection(_words(author)) for author in paper.people)
        return is_next and self._has_authors(paper)

    def by_near_title(self, paper: Record) -> bool:
        """Whether a paper with nearly the page's title fits. A team's may differ in one word."""
        title = self._front.titles[0]
        if self._has_other_id(paper) or not titles.is_distinctive(title):
            return False
        if have_opposite_symbols(title, paper.title):
            return False
        if self.has_abstract(paper):
            return _numbers(title) == _numbers(paper.title)
        if self._is_contradicted(paper) or differ_in_symbols(title, paper.title):
            return False
        return not self.is_reworded(paper) and _numbers(title) == _numbers(paper.title)

    def is_reworded(self, paper: Record) -> bool:
        """Whether the page's title and the paper's differ in a word, and not just in spelling."""
        ours, theirs = wording_of(self._front.titles[0]), wording_of(plain_text(paper.title))
        return differ(ours.method, theirs.method) or any(
            difference(*(tuple(map(american, each.words)) for each in (ours, theirs)))[1:]
        )


def _numbers(title: str) -> list[str]:
    """A title's numbers that stand alone, unlike an index or the mark of a footnote."""
    return re.findall(r"(?<!\S)(?:\d+|[IVX]+)(?![^\s:,.])|\+", plain_text(title))
