"""The map with its controls."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reader.gui.core import Workspace, tr
from reader.gui.look import STRETCH, IconButton, LineLabel, Theme, button, column, row
from reader.gui.map.canvas import MapCanvas
from reader.gui.papers.listing import Listing
from reader.session import views

_STEP = 1.5


class MapPane(QWidget):
    detour_requested = Signal(object)  # View

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self.canvas = canvas = MapCanvas(theme, workspace, listing)
        canvas.picked.connect(
            lambda ids: self.detour_requested.emit(views.picked_from(listing.request.view, ids))
        )
        hint = LineLabel("muted")
        hint.setText(tr("Scroll to zoom, drag to select, right-drag to move"))
        zoom_in = IconButton(theme, "plus", tr("Zoom in"), text=False)
        zoom_in.clicked.connect(lambda: canvas.zoom(_STEP))
        zoom_out = IconButton(theme, "minus", tr("Zoom out"), text=False)
        zoom_out.clicked.connect(lambda: canvas.zoom(1 / _STEP))
        fit = button(tr("Fit"), canvas.fit, "quiet")
        controls = row(8, hint, STRETCH, zoom_out, zoom_in, fit, spacing=0, margins=(6, 2))
        layout = column(canvas, controls, spacing=0)
        layout.setStretchFactor(canvas, 1)
        self.setLayout(layout)
