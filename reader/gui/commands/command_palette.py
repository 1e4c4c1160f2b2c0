"""The command palette, which finds an action or a view by name, and one's own papers by title."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.recent_papers import RecentPapers
from reader.gui.core import localised, tr
from reader.gui.core.i18n import in_both_languages
from reader.gui.dialogs.picker import Command, Palette, matching
from reader.gui.look import LineLabel
from reader.gui.parts import Parts
from reader.markup.paper_links import SCHEME
from reader.session import views
from reader.session.my_titles import MyTitles, Titled
from reader.system import translatable

_RECENT_AT_FIRST = 3  # papers that are listed before anything is typed
# A language's action is labelled in that language alone.
_LANGUAGE_NAMES = {
    Act.LANGUAGE_EN: ("英文", "英语"),
    Act.LANGUAGE_ZH_CN: ("Chinese", "Simplified Chinese", "中文", "汉语"),
}


def _names_of(action: Action) -> tuple[str, ...]:
    """An action's names in both languages, so that it is found whichever the window is in."""
    labels = in_both_languages(translatable(action.english))
    if not action.menu.qualifies:
        return labels
    groups = in_both_languages(action.menu.title)
    qualified = (f"{group} › {label}" for group, label in zip(groups, labels, strict=True))
    return (*qualified, *_LANGUAGE_NAMES.get(action.name, ()))


class PaletteCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._recent = RecentPapers(parts)
        if not parts.settings.get("found_keys", False):
            self._mention_keys()

    def _mention_keys(self) -> None:
        """Name the keys of the help sheet and the palette in the status line, until one is used."""
        remark = LineLabel("muted")
        remark.setObjectName("keysRemark")

        def retire() -> None:
            if not remark.isHidden():
                remark.hide()
                self._settings.set(found_keys=True)

        def name_keys() -> None:
            keys, palette = self._actions.key(Act.KEYS), self._actions.key(Act.PALETTE)
            remark.setText(
                tr(
                    "{keys} shows the keys  ·  {palette} finds a command",
                    keys=keys,
                    palette=palette,
                )
            )

        self._actions.keys_changed.connect(name_keys)
        self._status.add_remark(remark)
        for name in (Act.KEYS, Act.PALETTE):
            self._actions[name].triggered.connect(retire)

    @Action(Act.PALETTE, "Find a command…", menus.GO, "Ctrl+K")
    def _open(self) -> None:
        commands = [*self._view_commands(), *self._action_commands()]
        titles = MyTitles(self._workspace.session.my_titles(), self._recent.ids)

        def find(typed: str) -> Iterator[Command]:
            if not typed.strip():
                return chain(map(self._paper_command, titles.opened[:_RECENT_AT_FIRST]), commands)
            # Commands go first, so that no title ever comes between "dark" and the dark theme.
            papers = map(self._paper_command, titles.matching(typed))
            return chain(matching(commands, typed), papers)

        hint = tr("An action, a view, a tag or one of my papers")
        Palette(self._window, self._parts.theme, tr("Find a command"), hint, find).open()

    def _paper_command(self, paper: Titled) -> Command:
        def show() -> None:
            self._recent.note(paper.id)
            self._parts.note_link_clicked.emit(f"{SCHEME}{paper.id}")

        return Command(paper.shown, paper.published or tr("Paper"), show)

    def _action_commands(self) -> Iterable[Command]:
        """Each once: in the reader, a key may be diverted to what another action does."""
        actions, listed = self._actions, dict[str, Command]()
        for name, action in actions.declared.items():
            if actions[name].isEnabled() and name != Act.PALETTE:
                prefix = f"{localised(action.menu.title)} › " if action.menu.qualifies else ""
                text = prefix + actions.command(name)
                if name in (Act.UNDO, Act.REDO):  # or the name of the last step would find them
                    text = action.label
                key, run = actions.first_key(name), actions[name].trigger
                if key or text not in listed:
                    listed[text] = Command(text, key, run, other_names=_names_of(action))
        return listed.values()

    def _view_commands(self) -> Iterator[Command]:
        overview = self._workspace.overview
        names = [venue for venue, _ in overview.venues]
        lasting = [
            views.of_all_years(name) for name in dict.fromkeys(names) if names.count(name) > 1
        ]
        for kind, listed in (
            (tr("View"), list(views.BUILT_IN)),
            (tr("Tag"), [views.of_tag(tag.name) for tag in overview.tags]),
            (tr("Saved search"), [views.of_search(*each) for each in overview.searches.items()]),
            (tr("Venue"), lasting + [views.of_venue(*each) for each in overview.venues]),
            (tr("Topic"), [views.of_topic(name) for name in self._workspace.topics]),
        ):
            for view in listed:
                show, note = partial(self._parts.show, view), overview.tag_notes.get(view.tag, "")
                yield Command(
                    localised(view.label), kind, show, note, in_both_languages(view.label)
                )
