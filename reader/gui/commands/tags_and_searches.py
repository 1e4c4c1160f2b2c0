"""Managing tags, saved searches and watch words."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from reader.gui.actions import Act, Action, menus
from reader.gui.chrome.sidebar_entries import Entry, after_move
from reader.gui.commands.base import CommandGroup
from reader.gui.core import localised, tr
from reader.gui.dialogs.prompts import ask_for_line, ask_for_lines
from reader.gui.look import as_caption, icons, popup_menu, shortened
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.papers.captions import correction_of
from reader.gui.parts import Parts
from reader.records import tag_paths
from reader.session import PINS, Change, Session, Tag, views
from reader.session.views import View


def _brief(name: str) -> str:
    return shortened(tag_paths.abridged(name, 40), 40)


class TagAndSearchCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._do = parts.workspace.write
        parts.sidebar.menu_requested.connect(self._show_menu)
        parts.sidebar.tag_dropped.connect(self._move)

    def _show_menu(self, entry: Entry, where: QPoint) -> None:
        if not (entry.tag or entry.search):
            return
        menu = popup_menu(self._parts.sidebar)
        if entry.tag:
            self._fill_tag_menu(menu, entry, entry.tag)
        else:
            name = entry.search
            menu.addAction(tr("Rename…"), lambda: self._rename_search(name))
            self._offer(menu, tr("Delete"), partial(Session.save_search, name=name, query=None))
        menu.popup(where)

    def _fill_tag_menu(self, menu: QMenu, entry: Entry, tag: Tag) -> None:
        name, all_tags = tag.name, self._workspace.overview.tags
        detour = self._parts.sidebar.detour_requested
        compare = self._parts.sidebar.comparison_requested
        menu.addAction(tr("Compare"), lambda: compare.emit(name))
        menu.addAction(tr("Open the tag’s draft"), lambda: self._open_draft(name))
        menu.addAction(tr("More like these"), lambda: detour.emit(views.like_tag(name)))
        menu.addSeparator()
        colours = menu.addMenu(tr("Colour"))
        for colour, caption in COLOUR_NAMES.items():
            swatch = icons.swatch(self._parts.theme.palette.tint(colour))
            recolour = partial(Session.colour_tag, name=name, colour=colour)
            self._offer(colours, localised(caption), recolour).setIcon(swatch)
        pins = menu.addMenu(tr("Pin to a key"))
        holders = {other.pin: _brief(other.name) for other in all_tags if other.pin}
        for pin in PINS:
            pin_it = partial(Session.pin_tag, name=name, pin=pin)
            self._offer(pins, f"{pin}   {holders.get(pin, '')}", pin_it)
        if tag.pin:
            unpin = partial(Session.pin_tag, name=name, pin=0)
            self._offer(menu, tr("Unpin"), unpin)
        menu.addSeparator()
        menu.addAction(tr("Rename…"), lambda: self._ask_to_rename(name))
        if entry.depth:
            menu.addAction(tr("Move to the top level"), lambda: self._move(entry, ""))
        family = {other.name for other in all_tags if tag_paths.is_within(other.name, name)}
        others = menu.addMenu(tr("Merge into"))
        others.setEnabled(len(all_tags) > len(family))
        for other in all_tags:
            if other.name not in family:
                merge = others.addAction(as_caption(_brief(other.name)))
                merge.triggered.connect(lambda *_, into=other.name: self._rename(name, into))
        delete = partial(Session.delete_tag, name=name)
        menu.addAction(self._deletion(family), lambda: self._do(delete, self._parts.tell_undoable))

    def _deletion(self, family: set[str]) -> str:
        """A caption that says all that would go with a tag."""
        has_note = not family.isdisjoint(self._workspace.overview.tag_notes)
        if not (count := len(family) - 1):
            return tr("Delete, with its note") if has_note else tr("Delete")
        if has_note:
            return tr("Delete, with notes and {count:,} {count:tag|tags} inside", count=count)
        return tr("Delete, with {count:,} {count:tag|tags} inside", count=count)

    def _open_draft(self, name: str) -> None:
        self._listing.set_view(views.of_tag(name))
        self._parts.draft_requested.emit(name)

    def _offer(self, menu: QMenu, caption: str, operation: Callable[[Session], object]) -> QAction:
        action = menu.addAction(as_caption(caption))
        action.triggered.connect(lambda: self._do(operation))
        return action

    def _follow(self, old: View, new: View) -> None:
        if self._listing.request.view.key == old.key:
            self._listing.set_view(new, self._listing.paper_id)

    def _ask_to_rename(self, name: str) -> None:
        hint = tr("Another tag’s name merges the two, and “a/b” puts it inside “a”.")
        ask_for_line(self._window, tr("Rename the tag"), hint, name, partial(self._rename, name))

    def _move(self, entry: Entry, parent: str) -> None:
        if entry.tag:
            self._rename(entry.tag.name, entry.name_in(parent))

    def _rename(self, name: str, new_name: str) -> None:
        def follow(change: Change) -> None:
            sidebar, shown = self._parts.sidebar, self._listing.request.view
            sidebar.switches = after_move(name, new_name, sidebar.switches)
            if (tag := shown.tag or shown.within_tag) and tag_paths.is_within(tag, name):
                tag = self._workspace.session.tag_called(tag_paths.moved(tag, name, new_name))
                moved = views.of_tag(tag) if shown.tag else views.within(shown, tag)
                self._follow(shown, moved)
            self._parts.tell_undoable(change)

        self._parts.autosave.save()  # or a note that is being typed would stay under the old name
        self._do(lambda session: session.rename_tag(name, new_name), follow)

    @Action(Act.SAVE_SEARCH, "Save this search…", menus.EDIT, "Ctrl+D")
    def _save_search(self) -> None:
        scope, text = self._listing.request.view.query, self._listing.request.text.strip()
        if not text:
            self._status.tell(tr("Type a search first, then save it."))
            return
        hint = tr("It will sit in the sidebar with a count of its unread exact matches.")
        found = self._listing.found if self._listing.is_current else None
        if found and found.fault:
            self._notices.tell(localised(found.fault), bad=True)
            return
        if found and found.corrected:  # a saved search is taken as typed
            text, hint = found.corrected.strip(), f"{correction_of(found)} {hint}"
        query = f"({scope}) ({text})" if scope else text

        def save(name: str) -> None:
            self._do(lambda session: session.save_search(name, query))

        ask_for_line(self._window, tr("Save the search"), hint, shortened(text, 40), save)

    def _rename_search(self, name: str) -> None:
        query = self._workspace.overview.searches[name]

        def rename(new_name: str) -> None:
            old, new = views.of_search(name, query), views.of_search(new_name, query)
            self._do(
                lambda session: session.rename_search(name, new_name),
                lambda _: self._follow(old, new),
            )

        ask_for_line(self._window, tr("Rename the search"), query, name, rename)

    @Action(Act.WATCH_WORDS, "Watch words…", menus.EDIT)
    def _edit_watch_words(self) -> None:
        before = self._workspace.overview.watch_words
        ask_for_lines(
            self._window,
            tr("Watch words"),
            tr("These are underlined in every abstract. Write one word or phrase on each line."),
            before,
            lambda words: self._do(lambda session: session.set_watch_words(words, before)),
        )
