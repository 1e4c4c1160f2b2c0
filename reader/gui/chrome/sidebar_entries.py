"""What the sidebar lists."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from reader.gui.core import localised, tr
from reader.records.conflicts import has_conflict
from reader.session import Tag, views
from reader.session.overview import Overview
from reader.session.views import View

_SHOWN_AT_FIRST = 8
_ICONS = {
    views.ALL: "all",
    views.UNREAD: "unread",
    views.NEW: "inbox",
    views.FOR_YOU: "spark",
    views.STARRED: "star",
    views.NOTED: "note",
    views.HIGHLIGHTED: "highlight",
    views.CONFLICTS: "warning",
    views.READ: "check",
    views.DISMISSED: "close",
    views.TRASH: "trash",
}


@dataclass(frozen=True)
class Entry:
    label: str
    icon: str = ""
    view: View | None = None
    counted: str | None = None  # the query whose count it shows
    toggles: str = ""  # for a heading or "Show all": the name that a click adds to `switches`
    is_heading: bool = False
    tag: Tag | None = None
    search: str = ""  # a saved search's name
    is_nested: bool = False  # a year, under its venue
    topic: int | None = None  # a topic's number, which gives its colour


def _entry(view: View, icon: str, tag: Tag | None = None) -> Entry:
    return Entry(localised(view.label), icon, view, None if view.is_ranked else view.query, tag=tag)


def _tag(tag: Tag, overview: Overview) -> Entry:
    is_in_conflict = has_conflict(overview.tag_notes.get(tag.name, ""))
    return _entry(views.of_tag(tag.name), "warning" if is_in_conflict else "tag", tag)


def _saved(name: str, query: str) -> Entry:
    unread = f"is:unread ({query})"
    return Entry(name, "search", views.of_search(name, query), unread, search=name)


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
                is_nested=True,
            )
            for year in sorted(held, key=lambda year: -(year or 0))
        ]
        whole = views.of_all_years(venue)
        is_open = shown == whole or any(entry.view == shown for entry in nested)
        groups.append([_entry(whole, "down" if is_open else "right"), *nested * is_open])
    return groups


def _topics(topics: list[str], shown: View, matches: Mapping[str, int] | None) -> list[Entry]:
    listed = [_topic(*topic) for topic in enumerate(topics)]
    if matches is None:
        return listed
    counts = {entry: matches.get(entry.counted or "", 0) for entry in listed}
    matching = (entry for entry in listed if counts[entry] or entry.view == shown)
    return sorted(matching, key=lambda entry: -counts[entry])


def entries(
    overview: Overview,
    topics: list[str],
    switches: Collection[str],
    shown: View,
    matches: Mapping[str, int] | None,
) -> list[Entry]:
    """The sidebar's rows, from the top.

    `switches` holds the name of each closed section, and "<name>:all" for each unfolded one.
    During a search, `matches` has the count of each topic's query.
    """
    in_use = {views.NEW: overview.follows or overview.has_new, views.CONFLICTS: overview.conflicts}
    in_use |= {view: view.query in overview.marks_in_use for view in views.LISTED_ONCE_USED}
    venues = _venues(overview.venues, shown)
    if len(overview.venues) == 1 and venues[0][0].view != shown:  # there is nothing to choose
        venues = []
    listed = [
        _entry(view, icon)
        for view, icon in _ICONS.items()
        if in_use.get(view, True) or view == shown
    ]
    pinned_first = sorted(overview.tags, key=lambda tag: tag.pin or 10)
    for name, heading, groups in (
        ("tags", tr("Tags"), [[_tag(tag, overview)] for tag in pinned_first]),
        ("searches", tr("Searches"), [[_saved(*each)] for each in overview.searches.items()]),
        ("venues", tr("Venues"), venues),
        ("topics", tr("Topics"), [[each] for each in _topics(topics, shown, matches)]),
    ):
        if not groups:
            continue
        is_closed = name in switches
        icon = "right" if is_closed else "down"
        listed.append(Entry(heading, icon, toggles=name, is_heading=True))
        if is_closed:
            continue
        # The user's own tags and searches are never folded away.
        if name not in ("tags", "searches") and len(groups) > _SHOWN_AT_FIRST + 1:
            caption = tr("Show fewer")
            if f"{name}:all" not in switches:
                caption = tr("Show all {count:,}", count=len(groups))
                on_show = [g for g in groups[_SHOWN_AT_FIRST:] if any(e.view == shown for e in g)]
                groups = groups[:_SHOWN_AT_FIRST] + on_show
            groups.append([Entry(caption, toggles=f"{name}:all")])
        listed += [entry for group in groups for entry in group]
    return listed
