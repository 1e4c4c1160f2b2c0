"""What a toggling action is called while it would switch its thing off."""

from reader.gui.actions.names import Act
from reader.system import Message

OPPOSITES = {
    Act.STAR: Message("Unstar"),
    Act.FOCUS_MODE: Message("Leave focus mode"),
    Act.MAP: Message("Hide the map"),
    Act.OUTLINE: Message("Hide the outline"),
    Act.SPLIT: Message("Close the other side"),
    Act.HIDE_NOTE: Message("Show the note"),
    Act.DARK_PAGES: Message("Keep the pages white"),
    Act.GLOSSES: Message("Hide Chinese for terms"),
    Act.RELATED: Message("Hide related papers"),
    Act.UNFOLD: Message("Hide finished papers"),
}
