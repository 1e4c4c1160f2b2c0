"""The colours of highlights, as other programs name them."""

from colorsys import rgb_to_hsv

from reader.records.paper import HIGHLIGHT_COLOURS

# Zotero's, which other viewers show well too.
HEX = {"yellow": "#ffd400", "green": "#5fb236", "blue": "#2ea8e5", "pink": "#ff6666"}
_HUES = ((20, "pink"), (70, "yellow"), (165, "green"), (275, "blue"), (360, "pink"))  # up to
_GREY_BELOW = 0.1  # saturation


def nearest(red: int, green: int, blue: int) -> str:
    """The highlight colour closest in hue, as programs differ mostly in how pale theirs are."""
    hue, saturation, _ = rgb_to_hsv(red, green, blue)
    if saturation < _GREY_BELOW:
        return HIGHLIGHT_COLOURS[0]
    return next(name for highest, name in _HUES if 360 * hue <= highest)
