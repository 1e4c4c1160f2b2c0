"""Actions: their names, how one is declared beside its handler, and the menus made of them."""

from reader.gui.actions.declaration import IN_READER, ON_PAPER, Action, paper_with
from reader.gui.actions.menu_bar import Actions
from reader.gui.actions.names import Act
