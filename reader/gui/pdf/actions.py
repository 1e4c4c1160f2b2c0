"""The actions that only a reader has. The menus import this, but not the reader, at launch."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.gui.actions import IN_READER, Act, Action, menus
from reader.gui.core import tr
from reader.gui.host import Host

if TYPE_CHECKING:
    from reader.gui.pdf.area import Area
    from reader.gui.pdf.canvas import Canvas
    from reader.gui.pdf.find_bar import FindBar
    from reader.gui.pdf.keyboard import Keyboard
    from reader.gui.pdf.navigation import Navigation
    from reader.gui.pdf.outline import Outline
    from reader.gui.pdf.passages import Passages
    from reader.gui.pdf.pins import Pins
    from reader.gui.pdf.preview import Preview


@dataclass
class ReaderActions:
    host: Host
    canvas: "Canvas"
    outline: "Outline"
    find_bar: "FindBar"
    keyboard: "Keyboard"
    navigation: "Navigation"
    passages: "Passages"
    area: "Area"
    preview: "Preview"
    pins: "Pins"

    @Action(Act.OUTLINE, "Outline", menus.PDF, "Shift+O", IN_READER, checkable=True)
    def _toggle_outline(self) -> None:
        is_wanted = not self.outline.is_wanted
        if is_wanted and not self.outline.headings:
            self.host.status.tell(tr("This PDF has no outline."))
        self.host.settings.set(outline=is_wanted)
        self.host.actions[Act.OUTLINE].setChecked(is_wanted)
        self.outline.set_wanted(is_wanted, self.canvas.page)

    @Action(Act.GO_TO_PAGE, "Go to a page…", menus.PDF, "G", IN_READER)
    def _go_to_page(self) -> None:
        self.navigation.ask_for_page()

    @Action(Act.FIND_NEXT, "Find the next", menus.PDF, "F3", IN_READER, mac="Ctrl+G F3", step=1)
    @Action(
        Act.FIND_PREVIOUS,
        "Find the previous",
        menus.PDF,
        "Shift+F3",
        IN_READER,
        mac="Ctrl+Shift+G Shift+F3",
        step=-1,
    )
    def _find(self, step: int) -> None:
        self.find_bar.step(step)

    @Action(Act.NEXT_LINK, "Next citation or link", menus.PDF, "W", IN_READER, step=1)
    @Action(
        Act.PREVIOUS_LINK, "Previous citation or link", menus.PDF, "Shift+W", IN_READER, step=-1
    )
    def _select_link(self, step: int) -> None:
        self.keyboard.select_link(step)

    @Action(Act.TURN_PAGES, "Rotate the pages", menus.PDF, "Ctrl+R", IN_READER)
    def _rotate(self) -> None:
        self.canvas.turn()

    @Action(Act.SELECT_AREA, "Select a figure or an area", menus.PDF, "Shift+S", IN_READER)
    def _select_area(self) -> None:
        self.keyboard.select_area()
        hint = tr(
            "{key} again takes the next. The arrows move it, and with Shift resize it.",
            key=self.host.actions.key(Act.SELECT_AREA),
        )
        self.host.status.tell(hint)
        self.passages.offer(None, None)

    @Action(Act.DRAG_AREA, "Drag over an area", menus.PDF, when=IN_READER)
    def _arm(self) -> None:
        self.passages.deselect()
        self.area.is_armed = True
        self.canvas.setFocus()
        self.host.status.tell(tr("Drag over the area. A drag with Ctrl always takes one."))

    @Action(Act.KEEP_PREVIEW, "Pin the preview, or unpin", menus.PDF, "Z", IN_READER)
    def _pin(self) -> None:
        preview, pins = self.preview, self.pins
        if preview.isVisible() and (part := preview.part):
            preview.dismiss()
            pins.set_pinned(part, True)
        elif pins.parts:
            pins.set_pinned(pins.parts[-1], False)
        else:
            self.host.status.tell(tr("Point at words such as “Figure 2” first."))
