"""The sheets under the Help menu."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QFontInfo, QKeySequence
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from reader import __version__
from reader.gui.actions import Act, Actions, menus
from reader.gui.actions.menu_bar import key_text
from reader.gui.actions.names import PINNED_TAGS
from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import STRETCH, Item, column, label, panel, row
from reader.system import ARXIV_THANKS

_Line = tuple[Sequence[str], str]  # what to press or type, and what it does
_KEY_WIDTH, _AROUND_TEXT = 108, 4  # pixels
_NAMED_ELSEWHERE = (*PINNED_TAGS, Act.KEYS, Act.KEEP_REPLY)  # the last beside each reply


def _tighten(*labels: QLabel) -> None:
    """Give lines one height in any language, as Chinese fonts ask for more than they take."""
    for each in labels:
        each.setFixedHeight(QFontInfo(each.font()).pixelSize() + _AROUND_TEXT)


def _table(lines: Sequence[_Line], key_width: int) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(0)
    grid.setColumnMinimumWidth(0, key_width)
    grid.setColumnStretch(1, 1)
    for number, (keys, meaning) in enumerate(lines):
        *caps, text = *(label(key, "key") for key in keys), label(meaning)
        _tighten(*caps, text)
        grid.addLayout(row(STRETCH, *caps, spacing=3), number, 0)
        grid.addWidget(text, number, 1)
    return grid


def _is_with_shift(key: QKeySequence, forward: str) -> bool:
    """Whether a key only adds Shift to the one that goes forward, and so needs no line."""
    pressed, shift = key[0], Qt.KeyboardModifier.ShiftModifier  # type: ignore[index]
    plain = QKeyCombination(pressed.keyboardModifiers() & ~shift, pressed.key())
    return key_text(QKeySequence(plain)) == forward


def _keys_in(menu: menus.Menu, actions: Actions) -> list[Item]:
    lines: list[_Line] = []
    for name, action in actions.declared.items():
        if menu not in (action.menu, action.menu.parent) or not actions.applies(name):
            continue
        if name == Act.PIN_1:
            lines.append(([f"{actions.key(name)} – {actions.key(Act.PIN_9)}"], tr("Pinned tags")))
        elif (key := actions.first_key(name)) and name not in _NAMED_ELSEWHERE:
            if action.step < 0 and lines and _is_with_shift(actions.keys(name)[0], lines[-1][0][0]):
                continue
            lines.append(([key], actions.caption(name).rstrip("…")))
    title = localised(menu.title).partition("(")[0].replace("&", "")
    heading = label(title, "section")
    _tighten(heading)
    heading.setIndent(_KEY_WIDTH + 10)
    return [heading, _table(lines, _KEY_WIDTH), 2] if lines else []


def keys_sheet(parent: QWidget, actions: Actions) -> Dialog:
    file, edit, paper, pdf, note, go, view, help_menu = menus.BAR
    *first_two, last = [
        column(*(item for menu in stacked for item in _keys_in(menu, actions)), STRETCH, spacing=2)
        for stacked in ((paper, file), (go, note), (pdf, edit, view, help_menu))
    ]
    dialog = Dialog(parent, tr("All keys"), width=0)
    dialog.add_alternative(tr("Change keys…"), actions[Act.CHANGE_KEYS].trigger)
    hint = tr("The arrows move through the list too, Space scrolls, and Shift turns “next” around.")
    sheet = panel(row(column(row(*first_two, spacing=16), label(hint, "muted")), last, spacing=16))
    dialog.lay_out_scrolling(sheet)
    dialog.dismiss_on_enter()
    return dialog


def syntax_sheet(parent: QWidget) -> Dialog:
    lines: list[_Line] = [
        (["graph rewiring"], tr("All the words, in any field or note")),
        (["LLM 量化"], tr("Chinese terms match in English too")),
        (['"value estimation"', "diffus*"], tr("A phrase, the start of a word")),
        (["a OR b", "-survey", "( )"], tr("Either, without, grouping")),
        (["title:", "author:", "abstract:", "note:"], tr("In one field")),
        (["has:conflict"], tr("Changed on two computers, and not yet settled")),
        (["pdf:", "has:pdf"], tr("In the full text; papers with a stored PDF")),
        (["tag:", "venue:", "topic:"], tr("By name; quote one that has spaces")),
        (["cites:KEY", "cited-by:KEY"], tr("By the references in your PDFs")),
        (["year:2025", "year:2020..2024"], tr("Years")),
        (["is:mine", "is:starred", "is:unread", "is:read", "is:dismissed"], tr("Marks")),
        (["is:new", "is:oral", "is:trashed"], tr("From follows, orals, the Trash")),
        (["has:note", "has:highlight", "has:tag", "has:code"], tr("Papers that have one")),
    ]
    dialog = Dialog(parent, tr("Search syntax"), width=0)
    hint = tr("A pasted title, DOI, arXiv id or address finds its paper.")
    related = tr("Ask a question, describe a paper or paste an abstract: the closest come first.")
    dialog.lay_out(_table(lines, 0), label(related, "muted"), label(hint, "muted"))
    return dialog


def about(parent: QWidget, folder: Path) -> Dialog:
    dialog = Dialog(parent, f"Abstract Reader {__version__}")
    texts = (
        tr("Read, search, tag and annotate conference abstracts on your own computer."),
        tr("This library is in {folder}", folder=str(folder)),
        tr("The starter summaries, the glossary and the Chinese interface are model-written."),
        localised(ARXIV_THANKS),
    )
    dialog.lay_out(*(label(text, wrap=True) for text in texts))
    return dialog
