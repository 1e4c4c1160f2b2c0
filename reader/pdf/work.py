"""The functions that `PdfProcess` runs. Each imports the engine itself, so only the child does."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.pdf.facts import Appearance, Contents, Cutout, Fit, Heading, Shape, Source, Survey, Tile
from reader.pdf.structure import Structure
from reader.records.paper import Highlight, Rect

if TYPE_CHECKING:
    from reader.pdf.engine.open_file import OpenFile


def survey(source: Source) -> Survey:
    from reader.pdf.engine import survey

    return survey.survey(source)


def write_copy(
    source: Source,
    sha256: str,
    highlights: list[Highlight],
    target: Path,
    with_marks: bool,
    keeps_squares: bool,
    token: str = "",
) -> set[str]:
    from reader.pdf.engine import annotated_copy

    return annotated_copy.write(
        source, sha256, highlights, target, with_marks, token, keeps_squares
    )


def appearance(source: Source) -> Appearance:
    from reader.pdf.engine import appearance

    return appearance.of(source)


def structure(source: Source) -> Structure:
    from reader.pdf.engine import structure

    return structure.read(source)


def picture(source: Source, rect: Rect) -> bytes:
    from reader.pdf.engine import picture

    return picture.of(source, rect)


def _file(source: Source) -> "OpenFile":
    from reader.pdf.engine import open_file

    return open_file.current(source)


def close_file(source: Source) -> None:
    from reader.pdf.engine import open_file

    open_file.close()


def shapes_and_labels(source: Source) -> tuple[list[Shape], dict[int, str]]:
    return _file(source).shapes(), _file(source).page_labels()


def outline_and_has_text(source: Source) -> tuple[list[Heading], bool]:
    return _file(source).outline(), _file(source).has_text()


def draw(source: Source, tile: Tile) -> bytearray:
    return _file(source).draw(tile)


def contents(source: Source, page: int) -> Contents:
    return _file(source).contents(page)


def find(source: Source, sought: str, pages: list[int]) -> dict[int, list[tuple[int, int]]]:
    return _file(source).find(sought, pages)


def cutout(source: Source, rect: Rect, fit: Fit) -> Cutout:
    return _file(source).cutout(rect, fit)
