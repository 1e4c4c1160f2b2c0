"""The palette and text size in force, and the fonts that follow from them."""

import sys
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from reader.gui.core import Settings
from reader.gui.look.palette import DARK, LIGHT
from reader.system import paths

_SERIFS = ["Charter", "Iowan Old Style", "Cambria", "Georgia", "Noto Serif", "DejaVu Serif"]
# Named, or a system in another language draws Chinese with Japanese letterforms.
_CHINESE = {"darwin": "PingFang SC", "win32": "Microsoft YaHei"}.get(
    sys.platform, "Noto Sans CJK SC"
)
_ZOOM_STEP = 1.1
_ZOOM_STEPS = range(-3, 9)
_INTERFACE_PIXELS = 13
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_ROLES = {
    "surface": ("Window", "Base", "Button"),
    "panel": ("AlternateBase",),
    "raised": ("ToolTipBase",),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"),
    "muted": ("PlaceholderText",),
    "accent": ("Link", "LinkVisited", "Accent"),
    "text_selection": ("Highlight",),
}


class Theme(QObject):
    changed = Signal()

    def __init__(self, application: QApplication, settings: Settings) -> None:
        super().__init__()
        self._application = application
        self._settings = settings
        self.mode = settings.get("theme", "system")
        self._zoom = settings.get("zoom", 0) if settings.get("zoom", 0) in _ZOOM_STEPS else 0
        self.palette = LIGHT
        self._is_dressed = False
        font = self.font(zoomed=False)
        font.setFamilies([QFontInfo(font).family(), _CHINESE])
        application.setFont(font)
        self.set_mode(self.mode, remember=False)
        application.styleHints().colorSchemeChanged.connect(self._apply)

    def set_mode(self, mode: str, *, remember: bool = True) -> None:
        """The mode is "light", "dark" or "system"."""
        self.mode = mode
        if remember:
            self._settings.set(theme=mode)
        # For the title bar, on systems that draw it.
        self._application.styleHints().setColorScheme(_SCHEMES.get(mode, Qt.ColorScheme.Unknown))
        self._apply()

    def zoom(self, steps: int) -> None:
        """Make text larger or smaller by some steps. 0 goes back to the usual size."""
        wanted = self._zoom + steps if steps else 0
        if wanted in _ZOOM_STEPS:
            self._zoom = wanted
            self._settings.set(zoom=wanted)
            self.changed.emit()

    def colour(self, name: str) -> QColor:
        return QColor(getattr(self.palette, name))

    def topic_colour(self, number: int) -> QColor:
        """Hues a golden angle apart, so that neighbours in any list differ."""
        lightness = (0.62, 0.72) if self.palette is DARK else (0.42, 0.56)
        return QColor.fromHslF((0.6 + number * 0.381966) % 1, 0.62, lightness[number % 2])

    def font(
        self, pixels: float = _INTERFACE_PIXELS, *, bold: bool = False, zoomed: bool = True
    ) -> QFont:
        font = QFont(self._application.font())
        font.setPixelSize(round(pixels * (_ZOOM_STEP**self._zoom if zoomed else 1)))
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font

    def reading_font(self, pixels: float) -> QFont:
        font = self.font(pixels)
        font.setFamilies(_SERIFS)
        font.setStyleHint(QFont.StyleHint.Serif)
        return font

    def writing_families(self) -> list[str]:
        """Fonts whose own lines are far enough apart, as a plain-text editor cannot space them."""
        return ["Segoe UI", "Noto Sans", _CHINESE, *self._application.font().families()]

    def _apply(self) -> None:
        scheme = _SCHEMES.get(self.mode) or self._application.styleHints().colorScheme()
        self.palette = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
        palette = QPalette(self.colour("surface"))
        for name, roles in _ROLES.items():
            for role in roles:
                palette.setColor(QPalette.ColorRole[role], self.colour(name))
        for role in _ROLES["text"]:
            disabled = QPalette.ColorGroup.Disabled
            palette.setColor(disabled, QPalette.ColorRole[role], self.colour("faint"))
        self._application.setPalette(palette)
        if self._is_dressed:
            self._set_style_sheet()
        self.changed.emit()

    def dress(self) -> None:
        """Apply the style sheet. Call it just before showing: it makes nesting widgets slow."""
        if not self._is_dressed:
            self._is_dressed = True
            self._set_style_sheet()

    def _set_style_sheet(self) -> None:
        style = Template((paths.RESOURCES / "style.qss").read_text("utf-8"))
        icons = (paths.RESOURCES / "icons").as_posix()
        self._application.setStyleSheet(style.substitute(vars(self.palette), icons=icons))
