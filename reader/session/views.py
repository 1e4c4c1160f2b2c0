"""The views that every library has, and those for its tags, venues and searches."""

from reader.search import quoted
from reader.session.finder import WITH_TRASH, View
from reader.system.messages import Message

ALL = View("all", Message("All papers"))
UNREAD = View("unread", Message("Unread"), "is:unread")
NEW = View("new", Message("New"), "is:new", "new")
CONFLICTS = View("conflicts", Message("Conflicts"), "has:conflict")
FOR_YOU = View("for-you", Message("For you"), kind="for_you")
STARRED = View("starred", Message("Starred"), "is:starred", "queue")
NOTED = View("notes", Message("With notes"), "has:note")
HIGHLIGHTED = View("highlights", Message("With highlights"), "has:highlight")
READ = View("read", Message("Read"), "is:read")
DISMISSED = View("dismissed", Message("Dismissed"), "is:dismissed")
TRASH = View("trash", Message("Trash"), "is:trashed")

BUILT_IN = {
    ALL: "all",
    UNREAD: "unread",
    NEW: "inbox",
    FOR_YOU: "spark",
    STARRED: "star",
    NOTED: "note",
    HIGHLIGHTED: "highlight",
    CONFLICTS: "warning",
    READ: "check",
    DISMISSED: "close",
    TRASH: "trash",
}  # each with its icon
LISTED_ONCE_USED = (NOTED, HIGHLIGHTED, READ, DISMISSED, TRASH)


def of_tag(name: str) -> View:
    return View(f"tag:{name}", name, f"tag:{quoted(name)}")


def of_venue(venue: str, year: int | None) -> View:
    label = f"{venue} {year or ''}".strip()
    years = f"year:{year}" if year else "-year:1000..2999"
    return View(f"venue:{label}", label, f"venue:{quoted(venue)} {years}")


def of_all_years(venue: str) -> View:
    return View(f"venues:{venue}", venue, f"venue:{quoted(venue)}")


def of_author(name: str) -> View:
    words = name.replace('"', " ")
    return View(f"author:{name}", name, f'author:"{words}"', "author")


def of_search(name: str, query: str) -> View:
    return View(f"search:{name}", name, query)


def of_topic(name: str) -> View:
    return View(f"topic:{name}", name, f"topic:{quoted(name)}")


def like_paper(paper_id: int, title: str) -> View:
    label = Message("Like “{title}”", title=title)
    return View(f"like:{paper_id}", label, kind="like_paper", papers=(paper_id,))


def like_tag(name: str) -> View:
    label = Message("Like “{title}”", title=name)
    return View(f"like-tag:{name}", label, kind="like_query", seed_query=of_tag(name).query)


def picked_from(view: View, ids: list[int]) -> View:
    return View("picked", Message("Selected on the map"), view.query, "picked", tuple(ids))


def of_operations(label: str, ids: list[int]) -> View:
    return View("operation", label, WITH_TRASH, "picked", tuple(ids))


def restored(key: str, label: str, query: str) -> View:
    return next((view for view in BUILT_IN if view.key == key), View(key, label, query))
