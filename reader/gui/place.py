"""Where the user was in a library, so that it reopens there."""

from dataclasses import dataclass
from pathlib import Path

from reader.gui.core import library_settings
from reader.session import views
from reader.session.views import LIST_ORDERS, Request


@dataclass(frozen=True)
class Place:
    request: Request
    paper_id: int | None
    sidebar_switches: list[str]


def load(folder: Path) -> Place:
    saved = library_settings(folder)
    view = views.restored(*(saved.get(name, "") for name in ("view", "label", "query")))
    order = next(
        (order for order in LIST_ORDERS if order == saved.get("order", "")), LIST_ORDERS[0]
    )
    return Place(
        Request(view if view.key else views.ALL, saved.get("text", ""), order),
        saved.get("paper", 0) or None,
        [str(switch) for switch in saved.get("sidebar", list[object]())],
    )


def save(folder: Path, place: Place) -> None:
    view = views.ALL if place.request.view.is_detour else place.request.view
    library_settings(folder).set(
        view=view.key,
        label=view.label,
        query=view.query,
        text=place.request.text,
        order=place.request.order,
        paper=place.paper_id,
        sidebar=place.sidebar_switches,
    )
