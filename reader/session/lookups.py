"""Reads that need no index, and are quick enough for the window's own thread."""

from collections.abc import Iterator, Sequence

from reader.records.paper import Follow, Paper
from reader.session.base import Base
from reader.store import (
    citation_keys,
    follows,
    mine,
    note_links,
    reserved_keys,
    tag_versions,
    tags,
    terms,
    versions,
    views,
)


class Lookups(Base):
    def paper(self, paper_id: int) -> Paper:
        return self.store.papers([paper_id])[0]

    def papers(self, ids: Sequence[int]) -> Iterator[Paper]:
        """The papers, read a few at a time. Raises for an id that the library lacks."""
        return self.store.each(ids)

    def my_titles(self) -> list[tuple[int, str, str]]:
        return self.store.read(mine.titles)

    def trashed(self) -> list[int]:
        return views.trashed(self.store)

    def tag_called(self, name: str) -> str:
        """A tag's name as the library spells it, or "" if there is no such tag."""
        return views.tag_called(self.store, name)

    def tag_note(self, name: str) -> str:
        return views.tag_note(self.store, name)

    def terms(self) -> list[str]:
        return [term.line for term in terms.listed(self.store)]

    def follows(self) -> list[Follow]:
        return [each.public() for each in follows.listed(self.store)]

    def follows_behind(self) -> list[str]:
        """The keys of the follows whose last refresh did not finish."""
        return [each.key for each in follows.listed(self.store) if each.is_behind]

    def is_refresh_due(self) -> bool:
        return any(each.is_due for each in follows.listed(self.store))

    def heir_of_tag(self, name: str) -> str:
        """The tag that got this one's note by a rename or a merge, or ""."""
        return self.store.read(tag_versions.heir_of, tags.key_of(name))

    def note_versions(self, subject: int | str) -> list[versions.Version]:
        """The earlier versions of a paper's note or, given a name, of a tag's."""
        owner = tags.key_of(subject) if isinstance(subject, str) else subject
        return self.store.read(versions.listed, owner)

    def linked_papers(self, note: str) -> dict[str, int]:
        """The paper that each of a note's `[[links]]` names, by the link's target."""
        return self.store.read(note_links.resolve, [note])

    def citations_in(self, note: str) -> tuple[list[int], list[str]]:
        """The papers that a note cites in any way, and the keys typed in it that no paper has."""
        from reader.store.draft_citations import Citations

        with self.store.reading():
            draft = (citations := Citations(self.store.db)).read(note)
        return list(citations.keys), draft.undefined if draft else []

    def backlinks(self) -> dict[int, list[int | str]]:
        """For each paper, the papers and tags whose notes link to it."""
        return self.store.read(note_links.backlinks)

    def check_key_is_free(self, key: str, paper_id: int) -> None:
        self.store.read(citation_keys.check_free, key, paper_id)

    def past_of_key(self, key: str, paper_id: int) -> str:
        """A warning if a citation key once named another paper, or ""."""
        return self.store.read(reserved_keys.past_of, key, paper_id)
