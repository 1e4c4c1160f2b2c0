"""The groups that actions belong to, and the few actions of each that its menu shows."""

from typing import NamedTuple

from reader.gui.actions.names import Act
from reader.system import Message


class Menu(NamedTuple):
    title: Message
    parent: "Menu | None" = None  # under whose title the sheet of keys lists its actions
    one_of: bool = False  # exactly one of its actions is checked, and its menu shows them all
    qualifies: bool = False  # its actions' labels need its title to be understood


FILE = Menu(Message("&File"))
EDIT = Menu(Message("&Edit"))
PAPER = Menu(Message("&Paper"))
PDF = Menu(Message("P&DF"))
NOTE = Menu(Message("&Note"))
GO = Menu(Message("&Go"))
VIEW = Menu(Message("&View"))
HELP = Menu(Message("&Help"))
BAR = (FILE, EDIT, PAPER, PDF, NOTE, GO, VIEW, HELP)

FOLLOWS = Menu(Message("Follows"), FILE)
LIBRARY = Menu(Message("Library"), FILE)
QUEUE = Menu(Message("Reading queue"), PAPER, qualifies=True)
PINS = Menu(Message("Pinned tags"), PAPER, qualifies=True)
OTHER_VIEWS = Menu(Message("Other views"), GO)
MODEL = Menu(Message("Translate and ask"), VIEW)
SORT = Menu(Message("Sort by"), VIEW, one_of=True, qualifies=True)
THEME = Menu(Message("Theme"), VIEW, one_of=True, qualifies=True)
LANGUAGE = Menu(Message("Language"), VIEW, one_of=True, qualifies=True)

# Each menu's entries, in sections. They are what a newcomer must discover and what is used often,
# 55 at most in the bar's menus. Any other action is in the palette and on its key.
SHOWN: dict[Menu, list[list[Act | Menu]]] = {
    FILE: [[Act.DOWNLOAD, Act.FOLLOWS, Act.EXPORT], [Act.SYNC, LIBRARY], [Act.QUIT]],
    EDIT: [[Act.UNDO, Act.REDO, Act.HISTORY], [Act.SEARCH, Act.SAVE_SEARCH]],
    PAPER: [
        [Act.STAR, Act.READ, Act.DISMISS, Act.UNREAD, QUEUE, Act.TAG],
        [Act.OPEN_PAGE, Act.COPY_BIBTEX, Act.COPY_AS],
        [Act.EDIT, Act.TRASH],
    ],
    PDF: [[Act.OPEN_PDF, Act.OPEN_ELSEWHERE], [Act.DOWNLOAD_PDFS, Act.ATTACH]],
    NOTE: [
        [Act.NOTE, Act.DRAFT, Act.VERSIONS],
        [Act.HIGHLIGHT, Act.COMMENT, Act.QUOTE],
        [Act.COMPARE],
    ],
    GO: [
        [Act.NEXT, Act.PREVIOUS, Act.MORE_LIKE, Act.BACK],
        [Act.SHOW_ALL, Act.SHOW_FOR_YOU, Act.SHOW_STARRED, Act.SHOW_MINE],
        [Act.PALETTE],
    ],
    VIEW: [
        [Act.FOCUS_MODE, Act.MAP, MODEL, SORT],
        [Act.ZOOM_IN, Act.ZOOM_OUT],
        [THEME, LANGUAGE],
    ],
    HELP: [[Act.KEYS, Act.SYNTAX], [Act.CONNECT_ASSISTANT, Act.DESKTOP_ENTRY, Act.ABOUT]],
    LIBRARY: [[Act.OPEN_LIBRARY, Act.DEFAULT_LIBRARY], [Act.COMPLETE_COPY, Act.RESTORE, Act.CHECK]],
    MODEL: [[Act.GLOSSES, Act.TRANSLATE, Act.ASK], [Act.SET_UP_MODEL]],
    QUEUE: [[Act.STAGE_TO_READ, Act.STAGE_READING, Act.STAGE_FINISHED], [Act.SOONER, Act.LATER]],
}
