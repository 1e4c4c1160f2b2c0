"""Searching and suggesting, and keeping their index and model current."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.paper import HIGHLIGHT_COLOURS, Highlight, Paper
from reader.session.structures import Structures
from reader.system import Progress, ReaderError, no_progress

if TYPE_CHECKING:
    from reader.discover import Discovery, Interest, Related
    from reader.discover.discovery import Points
    from reader.discover.sql import Ids
    from reader.search import Results, Searcher
    from reader.session.finder import Finder
    from reader.session.highlight_finder import HighlightFinder


class Searches(Structures):
    @cached_property
    def searcher(self) -> "Searcher":
        from reader.search import Searcher

        return Searcher(self.store, self.topics, self._linked, waits=self._does_chores)

    @cached_property
    def finder(self) -> "Finder":
        from reader.session.finder import Finder

        return Finder(self)

    @cached_property
    def highlight_finder(self) -> "HighlightFinder":
        from reader.session.highlight_finder import HighlightFinder

        return HighlightFinder(self.store, self.searcher)

    @cached_property
    def _discovery(self) -> "Discovery":
        from reader.discover import Discovery

        return Discovery(self.store)

    @property
    def discovery(self) -> "Discovery":
        return self._updated(with_topics=False)

    def topics(self) -> Mapping[str, "Ids"]:
        return self._updated(with_topics=True).topics()

    def _updated(self, *, with_topics: bool) -> "Discovery":
        from reader.discover import is_stale, update_model

        if self._does_chores and is_stale(self.store, with_topics=with_topics, with_map=False):
            update_model(self._folder, with_topics=with_topics, with_map=False)
        return self._discovery

    def search(
        self,
        query: str,
        on_correction: Callable[[str], object] | None = None,
        *,
        related: bool = False,
    ) -> list[int]:
        """A misspelt word is corrected only if `on_correction` is there to be told.

        No word is left out either, unless `related` asks for papers that lack some.
        """
        correct = on_correction is not None
        results = self.searcher.search(query, correct=correct, widens=related)
        if results.corrected and on_correction:
            on_correction(results.corrected)
        others = self.related(query, correct=correct).ids.tolist() if related else []
        return [*results.ids.tolist(), *others]

    def search_in_detail(self, query: str) -> "Results":
        """The matches, with any corrected spelling and the English of Chinese terms."""
        return self.searcher.search(query, correct=True)

    def highlights(
        self, query: str, colour: str = "", on_correction: Callable[[str], object] | None = None
    ) -> list[tuple[Paper, list[Highlight]]]:
        """The papers and highlights that the window's page lists for a search."""
        if colour not in ("", *HIGHLIGHT_COLOURS):
            raise ReaderError(
                "“{colour}” is not a highlight’s colour. Use {colours}.",
                colour=colour,
                colours=", ".join(HIGHLIGHT_COLOURS),
            )
        with self.store.reading():
            results, picked = self.highlight_finder.search(
                query, colour=colour, correct=on_correction is not None
            )
            papers = self.store.papers(results.ids.tolist())
        if results.corrected and on_correction:
            on_correction(results.corrected)
        return [(paper, picked.of(paper)) for paper in papers]

    def warm_up(self, letter: str = "") -> None:
        """Load what a first search needs, or cache the slow search for one typed letter."""
        if letter:
            self.searcher.matching(letter, typing=True)
        else:
            self.searcher.warm_up()

    def related(
        self, query: str, *, scope: str = "", typing: bool = False, correct: bool = False
    ) -> "Related":
        discovery = self.discovery
        with self.searcher.related_query(query, scope, typing=typing, correct=correct) as parted:
            return discovery.related(parted)

    def missed(
        self, paragraphs: Sequence[str], cited: Collection[int], limit: int = 5
    ) -> list[list[Paper]]:
        """For each paragraph of a draft, the closest papers that are not `cited`, my own first.

        A paragraph is in a note's Markdown, with its citations as links.
        """
        from reader.writing.missed import missed_in

        discovery = self.discovery
        return [
            missed_in(each, cited, limit, self.store, self.searcher, discovery)
            for each in paragraphs
        ]

    def similar(self, paper_id: int, limit: int) -> list[int]:
        self.store.papers([paper_id])  # raises if there is none
        return list(self.discovery.similar(paper_id, limit).tolist())

    def similar_papers(self, paper_id: int, limit: int) -> list[Paper]:
        """The nearest papers, or none if the paper has left the library."""
        return self.store.found(self.discovery.similar(paper_id, limit).tolist())

    def recommend(self) -> list[int]:
        return list(self.discovery.recommend().tolist())

    def interests(self) -> list["Interest"]:
        return self.discovery.interests()

    def map_points(self) -> tuple["Points", list[str]]:
        """Each paper's place and topic number, and the topics' names."""
        return self.discovery.points(), list(self.topics())

    def model_version(self) -> Hashable:
        return self.discovery.version

    def update_index(self, rebuild: bool = False, *, progress: Progress = no_progress) -> None:
        from reader.search import update_index
        from reader.search.page_index import update_page_index

        update_index(self._folder, rebuild, progress=progress)
        update_page_index(self._folder, rebuild, progress=progress)
        if rebuild:
            self._structures.clear()

    def update_model(self, *, progress: Progress = no_progress) -> None:
        from reader.discover import update_model

        update_model(self._folder, progress=progress)

    @property
    def _folder(self) -> Path:
        """The library's folder, for work that opens it anew. Raises if the library has moved."""
        self.store.check_in_place()
        return self.store.paths.folder
