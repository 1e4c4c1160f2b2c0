"""What the command palette offers."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from reader.gui.actions.declarations import MENUS, Menu
from reader.gui.core.i18n import localised, tr
from reader.gui.look.widgets import LineLabel
from reader.gui.parts import Parts
from reader.session import views

if TYPE_CHECKING:
    from reader.gui.dialogs.picker import Command


class PaletteCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        parts.actions.bind(palette=self._open)
        if not parts.settings.get("found_keys", False):
            self._mention_keys()

    def _mention_keys(self) -> None:
        """Until either is used, as each of the two leads to the other."""
        parts, remark = self._parts, LineLabel("muted")
        remark.setObjectName("keysRemark")

        def retire() -> None:
            if not remark.isHidden():
                remark.hide()
                parts.settings.set(found_keys=True)

        keys, palette = parts.actions.key("keys"), parts.actions.key("palette")
        remark.setText(
            tr("{keys} shows the keys  ·  {palette} finds a command", keys=keys, palette=palette)
        )
        parts.status.add_remark(remark)
        for name in ("keys", "palette"):
            parts.actions[name].triggered.connect(retire)

    def _open(self) -> None:
        from reader.gui.dialogs.picker import Palette

        parts = self._parts
        actions = [command for menu in MENUS for command in self._actions(menu, "")]
        title, hint = tr("Find a command"), tr("An action, a view or a tag")
        Palette(parts.window, parts.theme, title, hint, [*self._views(), *actions]).open()

    def _actions(self, menu: Menu, prefix: str) -> Iterator["Command"]:
        from reader.gui.dialogs.picker import Command

        for item in filter(None, menu.items):
            if isinstance(item, Menu):
                title = "" if item.only_groups else f"{localised(item.title)} › "
                yield from self._actions(item, title)
                continue
            action = self._parts.actions[item.name]
            if action.isEnabled() and item.name != "palette":
                name = prefix + action.text().replace("&&", "&")
                key = self._parts.actions.first_key(item.name)
                if item.name in ("undo", "redo"):  # or the name of the last step would find them
                    name = localised(item.text)
                # Its English name finds it in any language.
                yield Command(name, key, action.trigger, item.text)

    def _views(self) -> Iterator["Command"]:
        from reader.gui.dialogs.picker import Command

        workspace = self._parts.workspace
        overview = workspace.overview
        names = [venue for venue, _ in overview.venues]
        lasting = [
            views.of_all_years(name) for name in dict.fromkeys(names) if names.count(name) > 1
        ]
        for kind, listed in (
            (tr("View"), list(views.BUILT_IN)),
            (tr("Tag"), [views.of_tag(tag.name) for tag in overview.tags]),
            (tr("Saved search"), [views.of_search(*each) for each in overview.searches.items()]),
            (tr("Venue"), lasting + [views.of_venue(*each) for each in overview.venues]),
            (tr("Topic"), [views.of_topic(name) for name in workspace.topics]),
        ):
            for view in listed:
                words = f"{view.label} {overview.tag_notes.get(view.tag, '')}"
                yield Command(localised(view.label), kind, partial(self._parts.show, view), words)
