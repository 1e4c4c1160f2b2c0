"""Pictures and areas for the tests."""

import io

from PIL import Image

from reader.markup.pictures import image
from reader.records.paper import Highlight, Rect

RED, BLUE = (200, 30, 30), (30, 30, 200)
CAPTION = "Figure 2: The depth of every berth at low water."
BOX = (50.0, 600.0, 400.0, 720.0)


def data(colour=RED, size=(120, 60), kind="PNG", **options):
    with io.BytesIO() as file:
        Image.new("RGB", size, colour).save(file, kind, **options)
        return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


def in_note(session, colour=RED, label="Plot"):
    """Store a picture, and give its name and its Markdown."""
    name = session.add_picture(data(colour))
    return name, image(name, label)


def area(picture="", quote=CAPTION, box=BOX, page=1, **more):
    rects = (Rect(page, *box),)
    return Highlight(quote, page=page, rects=rects, kind="area", picture=picture, **more)
