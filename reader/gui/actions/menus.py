"""The menus that an action can name as its place."""

from typing import NamedTuple

from reader.system import Message


class Menu(NamedTuple):
    title: Message
    parent: "Menu | None" = None  # a submenu stands where its first action comes in `Act`
    divided: bool = False  # has a separator above it
    one_of: bool = False  # exactly one of its actions is checked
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

DOWNLOAD = Menu(Message("Download"), FILE)
FOLLOWS = Menu(Message("Follows"), FILE)
IMPORT = Menu(Message("Import"), FILE, divided=True)
LIBRARY = Menu(Message("Library"), FILE, divided=True)
QUEUE = Menu(Message("Reading queue"), PAPER, qualifies=True)
PINS = Menu(Message("Pinned tags"), PAPER, qualifies=True)
OTHER_VIEWS = Menu(Message("Other views"), GO)
SORT = Menu(Message("Sort by"), VIEW, one_of=True, qualifies=True)
THEME = Menu(Message("Theme"), VIEW, divided=True, one_of=True, qualifies=True)
LANGUAGE = Menu(Message("Language"), VIEW, one_of=True, qualifies=True)
