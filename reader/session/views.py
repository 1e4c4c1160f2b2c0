"""The views that every library has, and those for its tags, venues and searches."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from reader.search import ORDERS, Order, quoted
from reader.system import Message, Subject

if TYPE_CHECKING:
    from reader.discover import Interest

ListOrder = Order | Literal["for_you"]
LIST_ORDERS: tuple[ListOrder, ...] = (*ORDERS, "for_you")

Kind = Literal[
    "",
    "mine",
    "highlights",
    "cited",
    "queue",
    "new",
    "for_you",
    "like_paper",
    "like_query",
    "picked",
    "author",
]

WITH_TRASH = "is:trashed OR -is:trashed"


@dataclass(frozen=True)
class View:
    """A part of the library, which the search box narrows."""

    key: str
    label: str
    query: str = ""
    # What narrows or orders it besides the query.
    kind: Kind = ""
    papers: tuple[int, ...] = ()  # those picked, or the one that the others are like
    seed_query: str = ""
    within_tag: str = ""  # narrows the page of highlights, or the papers whose references count
    colour: str = ""

    @property
    def is_detour(self) -> bool:
        """Whether it is a temporary view, such as an author's papers, and not in the sidebar."""
        return self.kind not in ("", "mine", "highlights", "cited", "queue", "new", "for_you")

    @property
    def is_ranked(self) -> bool:
        return self.kind in ("for_you", "like_paper", "like_query", "cited")

    @property
    def is_saved_search(self) -> bool:
        return self.key.startswith("search:")

    @property
    def tag(self) -> str:
        return self.label if self.key.startswith("tag:") else ""


@dataclass(frozen=True)
class Request:
    """A view, as the search box and the list's controls narrow and order it."""

    view: View
    text: str = ""
    order: ListOrder = "relevance"
    unfolded: bool = False  # whether the queue shows its finished papers
    interest: "Interest | None" = None  # to which For you is narrowed
    corrects: bool = True  # until the user asks for the text as typed

    @property
    def subject(self) -> tuple[str, str]:
        """The text to find related papers for ("" for none), and the query that limits them."""
        view = self.view
        if view.is_ranked or view.is_detour or view.kind == "highlights":
            return "", ""
        if view.is_saved_search and not self.text.strip():
            return view.query, ""
        return self.text, view.query

    @property
    def is_in_queue_order(self) -> bool:
        return self.view.kind == "queue" and self.order == "relevance"

    @property
    def is_by_match(self) -> bool:
        """Whether the order is by how well the papers match some words."""
        is_plain = self.order == "relevance" and not (self.is_in_queue_order or self.shifts)
        has_words = (self.subject[0] or self.text).strip() or self.view.kind == "author"
        return is_plain and bool(has_words)

    @property
    def is_for_you(self) -> bool:
        if self.view.is_ranked:
            return self.view.kind == "for_you"
        return self.view.kind == "new" or self.order == "for_you"

    @property
    def shifts(self) -> bool:
        """Whether marking a paper changes the order."""
        is_by_change = self.order == "changed" or self.view.kind == "highlights"
        return self.view.is_ranked or self.is_for_you or is_by_change


MINE = View("mine", Message("My papers"), "is:mine", "mine")
ALL = View("all", Message("All papers"))
UNREAD = View("unread", Message("Unread"), "is:unread")
NEW = View("new", Message("New"), "is:new", "new")
CONFLICTS = View("conflicts", Message("Conflicts"), "has:conflict")
FOR_YOU = View("for-you", Message("For you"), kind="for_you")
STARRED = View("starred", Message("Starred"), "is:starred", "queue")
NOTED = View("notes", Message("With notes"), "has:note")
HIGHLIGHTED = View("highlights", Message("Highlights"), "has:highlight", "highlights")
CITED = View("cited", Message("Cited by my papers"), "-is:read -is:dismissed -is:finished", "cited")
READ = View("read", Message("Read"), "is:read")
DISMISSED = View("dismissed", Message("Dismissed"), "is:dismissed")
TRASH = View("trash", Message("Trash"), "is:trashed")

BUILT_IN = (
    MINE,
    ALL,
    UNREAD,
    NEW,
    FOR_YOU,
    CITED,
    STARRED,
    NOTED,
    HIGHLIGHTED,
    CONFLICTS,
    READ,
    DISMISSED,
    TRASH,
)
LISTED_ONCE_USED = (MINE, STARRED, NOTED, HIGHLIGHTED, READ, DISMISSED, TRASH)


def of_tag(name: str) -> View:
    return View(f"tag:{name}", name, f"tag:{quoted(name)}")


def of_highlights(tag: str = "", colour: str = "") -> View:
    query = f"{HIGHLIGHTED.query} {of_tag(tag).query}" if tag else HIGHLIGHTED.query
    return replace(HIGHLIGHTED, query=query, within_tag=tag, colour=colour)


def within(view: View, tag: str) -> View:
    """The highlights or the cited works of a tag's papers, or with "" of all."""
    return (
        replace(view, within_tag=tag) if view.kind == "cited" else of_highlights(tag, view.colour)
    )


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
    return View(f"topic:{name}", Subject(name), f"topic:{quoted(name)}")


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
    if key.startswith("topic:"):
        return of_topic(label)
    return next((view for view in BUILT_IN if view.key == key), View(key, label, query))
