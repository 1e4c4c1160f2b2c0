"""Following arXiv: the follows, their daily refresh, and clearing what they brought."""

import time
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import WITH_AUTHORS, CommandGroup
from reader.gui.core import Task, delayed, localised, tr
from reader.gui.dialogs.picker import Command
from reader.gui.look import as_caption, popup_menu, shortened
from reader.gui.parts import Parts
from reader.records.bylines import named
from reader.records.paper import Follow
from reader.session import Change, Session
from reader.sources.follow_input import author_query
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.gui.papers.follow_tools import FollowTools
    from reader.session import Refreshed

_PAUSE_MS = 1500  # lets the window settle first
_ROUND_MS = 60_000
# The wait when arXiv or the disk was out of reach. After any other failure, it is an hour.
_SECONDS_AFTER_FAILURE = 1800
_MOST_FAILURES_SHOWN = 3


def _offline_status() -> str:
    return tr("arXiv cannot be reached. Follows catch up when you are online.")


class FollowCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.tools: FollowTools | None = None
        self._is_offline = False
        self._failures: dict[str, str] = {}  # each follow's latest failure, by its key
        self._resting_until = 0.0
        self._round = delayed(self, self.refresh_if_due)
        parts.detail.page.heading.author_menu_requested.connect(self._show_author_menu)
        parts.workspace.changed.connect(self._follow_library)
        parts.listing.requested.connect(self._show_tools)
        parts.tasks.cancelled.connect(self._show_tools)
        self._follow_library()

    @property
    def _follows(self) -> list[Follow]:
        return self._workspace.overview.follows

    def _follow_library(self) -> None:
        self._show_tools()
        if self._follows and not self._round.isActive():
            self._round.start(_PAUSE_MS)

    def _show_tools(self) -> None:
        view = self._listing.request.view
        if self.tools is None and view.kind in ("new", "author"):
            from reader.gui.papers.follow_tools import FollowTools

            self.tools = FollowTools(
                self._parts.theme,
                self._actions,
                self._parts.list_pane,
                lambda: self._toggle_author(self._listing.request.view.label),
            )
        if self.tools:
            trouble = self._trouble() if view.kind == "new" else ""
            self.tools.show(view, self._workspace.overview, trouble)
            if view.kind == "author":
                is_followed = self._is_followed(view.label)
                self.tools.author.setText(tr("Unfollow") if is_followed else tr("Follow"))

    def _trouble(self) -> str:
        """Why papers may be missing from New."""
        if self._is_refreshing:
            return ""
        if self._is_offline:
            return _offline_status()
        try:
            behind = self._workspace.session.follows_behind()
        except ReaderError as error:
            return localised(error.message)
        if causes := [self._failures[key] for key in behind if key in self._failures]:
            return "\n".join(map(localised, causes[:_MOST_FAILURES_SHOWN]))
        return tr("The last refresh did not finish, so papers may be missing.") if behind else ""

    # Following

    @Action(Act.FOLLOWS, "Follow arXiv…", menus.FOLLOWS)
    def _open_dialog(self) -> None:
        from reader.gui.dialogs.follows import FollowsDialog

        FollowsDialog(self._window, self._workspace, self._follow, self._unfollow).open()

    def _follow(self, text: str) -> None:
        def done(outcome: tuple[Follow, bool]) -> None:
            follow, is_new = outcome
            name = shortened(follow.name, 60)
            if is_new:
                self._status.tell(tr("Following “{name}”. Its papers go to New.", name=name))
                self._start(automatic=True)
            else:
                self._status.tell(tr("You follow “{name}” already.", name=name))

        self._workspace.write(lambda session: session.follow(text), done)

    def _unfollow(self, query: str) -> None:
        self._workspace.write(lambda session: session.unfollow(query), self._parts.tell_undoable)

    def _is_followed(self, author: str) -> bool:
        wanted = author_query(author).replace('"', "").casefold()
        return any(each.query.replace('"', "").casefold() == wanted for each in self._follows)

    def _toggle_author(self, name: str) -> None:
        (self._unfollow if self._is_followed(name) else self._follow)(author_query(name))

    @Action(Act.FOLLOW_AUTHOR, "Follow an author…", menus.PAPER, "Shift+A", WITH_AUTHORS)
    def _choose_author(self) -> None:
        commands = [
            Command(
                name, tr("Unfollow") * self._is_followed(name), partial(self._toggle_author, name)
            )
            for name in (named(self._listing.paper.people) if self._listing.paper else [])
        ]
        self._pick(tr("Follow an author"), commands)

    def _show_author_menu(self, name: str, where: QPoint) -> None:
        heading, shown = self._detail.page.heading, shortened(name, 40)
        caption = (
            tr("Unfollow “{name}”", name=shown)
            if self._is_followed(name)
            else tr("Follow “{name}” on arXiv", name=shown)
        )
        menu = popup_menu(heading)
        menu.addAction(as_caption(caption), lambda: self._toggle_author(name))
        menu.addAction(tr("Papers by this author"), lambda: heading.author_chosen.emit(name))
        menu.addAction(tr("Copy the name"), lambda: QGuiApplication.clipboard().setText(name))
        menu.popup(where)

    @Action(Act.CLEAR_NEW, "Clear the new papers", menus.FOLLOWS)
    def _clear_new(self) -> None:
        self._workspace.write(Session.clear_new, self._tell_cleared)

    def _tell_cleared(self, change: Change) -> None:
        self._status.tell(
            tr(
                "Cleared {count:,} untouched {count:paper|papers}. {key} undoes it.",
                count=len(change.ids),
                key=self._actions.key(Act.UNDO),
            )
            if change
            else tr("No new paper is untouched.")
        )

    # Refreshing

    @property
    def _is_refreshing(self) -> bool:
        return any(task.lane == "refresh" for task in self._parts.tasks.queue)

    def refresh_if_due(self) -> None:
        if not self._follows:
            return
        self._round.start(_ROUND_MS)
        if self._workspace.is_missing or self._workspace.session.is_read_only:
            return

        def start(is_due: bool) -> None:
            if is_due and not self._is_refreshing and time.monotonic() >= self._resting_until:
                self._start(automatic=True)

        self._workspace.read(Session.is_refresh_due, start)

    @Action(Act.REFRESH, "Refresh follows", menus.FOLLOWS, "F5", mac="Ctrl+Shift+R F5")
    def _refresh_on_request(self) -> None:
        if not self._follows:
            self._open_dialog()
        elif not self._is_refreshing:
            self._start(automatic=False)

    def _start(self, *, automatic: bool) -> None:
        def done(refreshed: "Refreshed") -> None:
            problems = list(map(localised, refreshed.report.problems))
            self._failures.update(refreshed.failures)
            self._is_offline = refreshed.is_offline
            if refreshed.is_offline:
                self._resting_until = time.monotonic() + _SECONDS_AFTER_FAILURE
                problems = [_offline_status()]
            self._show_tools()
            count = len(refreshed.ids)
            news = tr("{count:,} new {count:paper|papers} from arXiv.", count=count)
            if count or problems or not automatic:
                told = [news] * (count > 0) + problems[:1]
                self._status.tell(" ".join(told) or tr("Nothing new"))

        def failed(error: ReaderError) -> None:
            self._resting_until = time.monotonic() + _SECONDS_AFTER_FAILURE
            self._workspace.failed.emit(error)

        task = Task(tr("Checking arXiv"), Session.refresh, automatic, lane="refresh")
        self._workspace.write(task, done, failed)
        self._show_tools()
