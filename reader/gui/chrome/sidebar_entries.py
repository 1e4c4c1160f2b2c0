"""What the sidebar lists."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

from reader.gui.core import localised, tr
from reader.records.conflicts import has_conflict
from reader.records.tag_paths import TagPath, lineage, path_of
from reader.session import Tag, views
from reader.session.overview import Overview
from reader.session.tag_tree import Branch, walk
from reader.session.views import View

_SHOWN_AT_FIRST = 8
_MOST_UNFOLDED = 24  # with more tags inside others, all parents start folded
_OWN = {
    views.MINE: "books",
    views.STARRED: "star",
    views.NOTED: "note",
    views.HIGHLIGHTED: "highlight",
    views.CONFLICTS: "warning",
}
_TO_BROWSE = {
    views.ALL: "all",
    views.UNREAD: "unread",
    views.NEW: "inbox",
    views.FOR_YOU: "spark",
    views.CITED: "references",
    views.READ: "check",
    views.DISMISSED: "close",
    views.TRASH: "trash",
}
TAGS, OPEN_TOPICS = "tags", "topics:open"  # the switches of those headings


@dataclass(frozen=True)
class Entry:
    label: str
    icon: str = ""
    view: View | None = None
    counted: str | None = None  # the query whose count it shows
    toggles: str = ""  # for a row that folds others: what that adds to `switches`, or takes out
    is_open: bool = False
    is_heading: bool = False
    tag: Tag | None = None
    search: str = ""  # a saved search's name
    depth: int = 0  # of a tag under its parents, or a year under its venue
    topic: int | None = None  # a topic's number, which gives its colour

    def name_in(self, parent: str) -> str:
        """What a tag would be called inside another, or with "" at the top level."""
        return f"{parent}/{self.label}" if parent else self.label

    def shows(self, view: View) -> bool:
        """Whether it stands for the view, which may be a narrower one or another spelling."""
        if self.tag and view.tag:
            return path_of(self.tag.name) == path_of(view.tag)
        return self.view is not None and self.view.key == view.key


def _entry(view: View, icon: str, tag: Tag | None = None) -> Entry:
    # The page of highlights counts those, and a number of papers here would contradict it.
    counted = None if view.is_ranked or view == views.HIGHLIGHTED else view.query
    return Entry(localised(view.label), icon, view, counted, tag=tag)


def _folding(entry: Entry, name: str, starts_open: bool, switches: Collection[str]) -> Entry:
    switch = name if starts_open else f"{name}:open"
    return replace(entry, toggles=switch, is_open=starts_open != (switch in switches))


def _switch(path: TagPath) -> str:
    return f"tag:{'/'.join(path)}/"


def revealing(name: str, switches: Collection[str]) -> list[str]:
    """The switches, with the parents of a tag unfolded."""
    parents = set(map(_switch, lineage(path_of(name))[:-1]))
    return sorted({*switches, *(f"{parent}:open" for parent in parents)} - parents)


def after_move(name: str, new_name: str, switches: Collection[str]) -> list[str]:
    """The switches, with a renamed tag in sight, and folded as it was."""
    old, new = _switch(path_of(name)), _switch(path_of(new_name))
    moved = [new + each.removeprefix(old) if each.startswith(old) else each for each in switches]
    return revealing(new_name, moved)


def _tags(overview: Overview, switches: Collection[str]) -> list[Entry]:
    start_open = len(overview.tags) - len(overview.tag_tree) <= _MOST_UNFOLDED
    in_conflict = {name for name, note in overview.tag_notes.items() if has_conflict(note)}

    def rows(branches: list[Branch], depth: int) -> Iterator[Entry]:
        for branch in branches:
            view = views.of_tag(branch.tag.name)
            entry = Entry(branch.label, "tag", view, view.query, tag=branch.tag, depth=depth)
            if branch.children:
                entry = _folding(entry, _switch(branch.path), start_open, switches)
            stands_for = [branch] if entry.is_open else walk([branch])
            if in_conflict and any(each.tag.name in in_conflict for each in stands_for):
                entry = replace(entry, icon="warning")
            yield entry
            yield from rows(branch.children * entry.is_open, depth + 1)

    return list(rows(overview.tag_tree, 0))


def saved_count(query: str, is_searched: bool) -> str:
    """What a saved search counts: its unread matches, but during a search all that it lists."""
    return query if is_searched else f"is:unread ({query})"


def _saved(name: str, query: str, is_searched: bool) -> Entry:
    counted = saved_count(query, is_searched)
    return Entry(name, "search", views.of_search(name, query), counted, search=name)


def _topic(number: int, name: str) -> Entry:
    return replace(_entry(views.of_topic(name), "dot"), topic=number)


def _venues(venues: list[tuple[str, int | None]], shown: View) -> list[list[Entry]]:
    """A venue with several years lists them while it, or one of them, is on show."""
    years: dict[str, list[int | None]] = {}
    for venue, year in venues:
        years.setdefault(venue, []).append(year)
    groups = []
    for venue, held in years.items():
        if len(held) == 1:
            groups.append([_entry(views.of_venue(venue, held[0]), "venue")])
            continue
        nested = [
            replace(
                _entry(views.of_venue(venue, year), ""),
                label=str(year or tr("No year")),
                depth=1,
            )
            for year in sorted(held, key=lambda year: -(year or 0))
        ]
        whole = views.of_all_years(venue)
        is_open = shown == whole or any(entry.view == shown for entry in nested)
        groups.append([_entry(whole, "down" if is_open else "right"), *nested * is_open])
    return groups


def venue_queries(venues: list[tuple[str, int | None]]) -> list[str]:
    """Of every venue and year, as during a search their counts decide which are listed."""
    years = Counter(venue for venue, _ in venues)
    whole = [views.of_all_years(venue) for venue in years if years[venue] > 1]
    return [view.query for view in (*whole, *starmap(views.of_venue, venues))]


def _with_matches(
    groups: list[list[Entry]], shown: View, matches: Mapping[str, int] | None
) -> list[list[Entry]]:
    """During a search, the rows that have matches or are on show, and those with most first."""
    if matches is None:
        return groups

    def count(entry: Entry) -> int:
        return matches.get(entry.counted or "", 0)

    kept = [
        [first, *(each for each in nested if count(each) or each.view == shown)]
        for first, *nested in groups
        if count(first) or any(each.view == shown for each in (first, *nested))
    ]
    return sorted(kept, key=lambda group: -count(group[0]))


def _first_few(
    name: str,
    groups: list[list[Entry]],
    switches: Collection[str],
    shown: View,
    unmatched: Sequence[list[Entry]] = (),
) -> list[Entry]:
    """The first groups and the one on show, until the user asks for all, `unmatched` included."""
    if unmatched or len(groups) > _SHOWN_AT_FIRST + 1:
        caption, every = tr("Show fewer"), [*groups, *unmatched]
        if f"{name}:all" not in switches:
            caption = tr("Show all {count:,}", count=len(every))
            on_show = [g for g in groups[_SHOWN_AT_FIRST:] if any(e.view == shown for e in g)]
            every = groups[:_SHOWN_AT_FIRST] + on_show
        groups = [*every, [Entry(caption, toggles=f"{name}:all")]]
    return [entry for group in groups for entry in group]


def entries(
    overview: Overview,
    topics: list[str],
    switches: Collection[str],
    shown: View,
    matches: Mapping[str, int] | None,
) -> list[Entry]:
    """The sidebar's rows, from the top: what is the user's own, and then the places to browse.

    `switches` holds the `toggles` of each row that the user has folded or unfolded. During a
    search, `matches` has the count of each venue's and topic's query.
    """
    in_use = {views.NEW: overview.follows or overview.has_new, views.CONFLICTS: overview.conflicts}
    in_use[views.CITED] = overview.pdfs > 1
    in_use |= {view: view.query in overview.marks_in_use for view in views.LISTED_ONCE_USED}

    def built_in(icons: dict[View, str]) -> list[Entry]:
        wanted = (view for view in icons if in_use.get(view, True) or view.key == shown.key)
        return [_entry(view, icons[view]) for view in wanted]

    def section(name: str, title: str, rows: list[Entry], starts_open: bool = True) -> list[Entry]:
        heading = _folding(Entry(title, is_heading=True), name, starts_open, switches)
        return [heading, *rows * heading.is_open]

    venues = _venues(overview.venues, shown)
    listed = built_in(_OWN)
    if overview.tag_tree:
        listed += section(TAGS, tr("Tags"), _tags(overview, set(switches)))
    if saved := [_saved(*each, matches is not None) for each in overview.searches.items()]:
        listed += section("searches", tr("Searches"), saved)
    to_browse = built_in(_TO_BROWSE)
    listed += section("browse", tr("Browse"), to_browse) if listed else to_browse
    if len(overview.venues) > 1 or (venues and venues[0][0].view == shown):  # one is no choice
        groups = _with_matches(venues, shown, matches)
        # A venue without a match can still be asked for its closest papers.
        matched = {group[0] for group in groups}
        unmatched = [group for group in venues if group[0] not in matched]
        rows = _first_few("venues", groups, switches, shown, unmatched)
        listed += section("venues", tr("Venues"), rows)
    if topics:
        groups = _with_matches([[_topic(*each)] for each in enumerate(topics)], shown, matches)
        rows = _first_few("topics", groups, switches, shown)
        listed += section("topics", tr("Topics"), rows, starts_open=False)
    return listed
