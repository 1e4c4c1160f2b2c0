"""A text view for abstracts, titles and notes, with typeset formulas."""

from reader.gui.richtext.painting import Mark
from reader.gui.richtext.view import RichText
