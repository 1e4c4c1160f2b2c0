"""One notice for the imports that ran together, with what can be done about them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from reader.gui.chrome.notices import Offer
from reader.gui.commands.history import HistoryCommands
from reader.gui.core import localised, tr
from reader.gui.dialogs.prompts import ask_for_line
from reader.gui.parts import Parts
from reader.session import Imported, views

_LINES_ABOVE_MINE = 3  # so that the line on My papers is among those that a notice shows


@dataclass
class Batch:
    lines: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    operations: dict[int, str] = field(default_factory=dict)  # each with its name
    # The papers of files that were not the user's before, by whether they are now.
    switchable: dict[bool, set[int]] = field(default_factory=lambda: {False: set(), True: set()})
    untagged: set[int] = field(default_factory=set)  # the papers of lists that were given no tag
    suggested_tag: str = ""
    lacking_abstracts: set[int] = field(default_factory=set)
    incomplete: set[int] = field(default_factory=set)
    locked: list[tuple[Path, str]] = field(default_factory=list)  # protected PDFs and their tags
    failed_editions: list[tuple[str, int]] = field(default_factory=list)
    offers: dict[str, Callable[[], object]] = field(default_factory=dict)  # by caption
    is_on_show: bool = False  # its papers, so that there is no need to offer that
    has_failure: bool = False
    needs_attention: bool = False  # so the notice stays until it is closed

    def take(self, name: str, imported: Imported, summary: str = "") -> None:
        report = imported.report
        self.lines.append(summary or tr("{name}: {summary}", name=name, summary=report.summary))
        # What did not come in is named before any remark on what did.
        self.lines += map(localised, [*report.problems[:1], *report.notices])
        self.details += map(localised, report.problems[1:])
        self.needs_attention |= bool(report.problems)
        if imported.operation:
            self.operations[imported.operation] = name


class ImportNotice:
    def __init__(self, parts: Parts, history: HistoryCommands) -> None:
        self._parts, self._history = parts, history
        self.later_steps: list[int] = []  # taken from the notice, and undone with its imports

    def tell(self, batch: Batch) -> None:
        self.later_steps = []
        self._show(batch)

    def _show(self, batch: Batch) -> None:
        lines, notices = list(batch.lines), self._parts.notices
        offers = list(self._offers(batch))
        are_mine = not batch.switchable[False]
        if ids := batch.switchable[are_mine]:
            lines.insert(_LINES_ABOVE_MINE, _whose(len(ids), are_mine=are_mine))
            caption = tr("Remove from My papers") if are_mine else tr("Add to My papers")
            offers.append((caption, partial(self._switch, batch, not are_mine)))
        notices.tell_lines(lines, *offers, details=batch.details, bad=batch.has_failure)
        if offers and not (batch.has_failure or batch.needs_attention):
            notices.linger()

    def _offers(self, batch: Batch) -> Iterator[Offer]:
        if operations := list(batch.operations):
            name = ", ".join(batch.operations.values())
            if not batch.is_on_show:
                yield tr("Show"), lambda: self._history.show(operations, name)
            yield tr("Undo"), lambda: self._history.undo([*operations, *self.later_steps])
        yield from batch.offers.items()
        if len(batch.untagged) > 1:
            yield tr("Tag…"), partial(self._tag, batch)

    def _switch(self, batch: Batch, mine: bool) -> None:
        ids = batch.switchable[not mine]

        def done(operation: int | None) -> None:
            self.later_steps += filter(None, [operation])
            batch.switchable = {mine: ids, not mine: set()}
            self._show(batch)

        self._parts.workspace.write(lambda session: session.switch_mine(sorted(ids), mine), done)

    def _tag(self, batch: Batch) -> None:
        ids = sorted(batch.untagged)

        def tag(name: str) -> None:
            def done(operation: int | None) -> None:
                self._parts.listing.set_view(views.of_tag(name))
                self.later_steps += filter(None, [operation])
                batch.untagged, batch.is_on_show = set(), True
                self._show(batch)

            self._parts.workspace.write(lambda session: session.tag_list(ids, name), done)

        hint = tr(
            "All {count:,} papers get this tag, which makes them a view in the sidebar.",
            count=len(ids),
        )
        title, confirm = tr("Tag the list"), tr("Add the tag")
        ask_for_line(self._parts.window, title, hint, batch.suggested_tag, tag, confirm)


def _whose(count: int, *, are_mine: bool) -> str:
    if are_mine:
        return tr("{count:,} {count:paper is|papers are} now in My papers.", count=count)
    return tr(
        "{count:,} {count:paper is|papers are} only to browse, not in My papers.", count=count
    )
