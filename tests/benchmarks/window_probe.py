"""Runs the real app, works it from the inside, and prints its timings as JSON.

`timing.probe` starts it as: SCRIPT FOLDER [ARGUMENT...]
"""

import random
import sys
import time
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QRegion
from PySide6.QtWidgets import QApplication

from reader.gui.actions.names import Act
from tests.benchmarks.typing_probe import (
    keys,
    memory,
    note_paints,
    painted,
    pause,
    step_down,
    until_idle,
    until_painted,
    work,
)

NO_BUTTONS = (Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)


def using(window, figures, *queries):
    parts = window.parts
    yield from keys(window, figures, *queries)
    for row in range(100):
        parts.search_box.setText(" ".join(parts.workspace.papers([row + 1])[0].title.split()[:3]))
        yield from pause(0.1)
    parts.search_box.clear()
    yield from pause(0.3)
    figures["memory"] = psutil.Process().memory_info().rss
    for action in (Act.STAR, Act.SHOW_FOR_YOU, Act.MAP):
        parts.actions[action].trigger()
        yield from pause(2)
    figures["memory with map"] = psutil.Process().memory_info().rss
    for action in (Act.MAP, Act.UNDO, Act.SHOW_ALL, Act.SELECT_ALL):
        parts.actions[action].trigger()
        yield from pause(0.5)
    figures["stalls"].clear()
    start = time.perf_counter()
    parts.actions[Act.STAR].trigger()
    while not parts.listing.paper.starred:
        yield
    figures["bulk"] = time.perf_counter() - start
    parts.actions[Act.UNDO].trigger()
    while parts.listing.paper.starred:
        yield
    yield from pause(0.5)


def related(window, figures):
    """The memory of 100 searches with related papers, over that of the same ones without."""
    parts = window.parts
    yield from pause(5)
    yield from until_idle(parts)
    titles = [paper.title for paper in parts.workspace.papers(list(range(1, 101)))]
    for is_shown in (False, True):
        parts.listing.shows_related = is_shown
        for title in titles:
            parts.search_box.setText(" ".join(title.split()[-4:]))
            yield from pause(0.1)
            while not parts.listing.is_current or (is_shown and parts.listing.found.lacks_related):
                yield
        figures[f"related {is_shown}"] = psutil.Process().memory_info().rss


def unindexed(window, figures):
    """A search at once, in a library that has lost its index."""
    parts = window.parts
    yield from pause(0.5)
    start = time.perf_counter()
    parts.search_box.setText("diffusion models")
    while not parts.listing.is_current:
        yield
    figures["first"] = (yield from until_painted(parts.list_pane.table, start)) - start
    while parts.listing.found.unsearched:
        yield
    figures["all"] = time.perf_counter() - start
    yield from until_idle(parts)


def importing(window, figures, file):
    """Reading on, as a user would, through an import and all the upkeep that follows it."""
    parts = window.parts
    yield from until_idle(parts)
    marking = QTimer(window, interval=250)
    marking.timeout.connect(parts.actions[Act.READ].trigger)
    marking.start()
    figures["stalls"].clear()
    window.commands.imports.import_files([Path(file)])
    yield from until_idle(parts)


def reading(window, figures):
    """Each paper in turn, in a window that is as it first opens."""
    parts = window.parts
    page, workbench = parts.detail.page, parts.detail.marks_panel

    def is_whole(widget):
        return QRegion(widget.rect()).subtracted(widget.visibleRegion()).isEmpty()

    yield from until_idle(parts)
    assert window.size().toTuple() == (1280, 800), "This needs a screen of 1400x900 or more."
    for mode in ("whole", "whole in focus"):
        figures[mode] = []
        for row in range(len(parts.listing.model.ids)):
            start = time.perf_counter()
            parts.listing.move_to(row)
            while not page.abstract.is_typeset:
                yield
            page.abstract.viewport().update()
            yield from until_painted(page.abstract, start)
            assert page.abstract.document().size().height() <= page.abstract.height()
            shown = (page.heading.title, page.abstract, workbench.note, workbench.star)
            figures[mode].append(all(map(is_whole, shown)))
        figures[f"{mode}, pixels"] = page.abstract.document().defaultFont().pixelSize()
        parts.actions[Act.FOCUS_MODE].trigger()
        yield from pause(0.5)


def until_read(parts, paper_id):
    """How long it takes from `p` until all that is on show of the file is painted."""
    parts.listing.reveal(paper_id)
    yield from pause(0.4)
    start = time.perf_counter()
    parts.actions[Act.OPEN_PDF].trigger()
    reader = parts.detail.reader
    while not (ends := [end for end in painted[reader.canvas] if end >= start]):
        yield
    return ends[0] - start


def pdfs(window, figures, count, longest, pages):
    """The first paper has a very long file, and the next `count` have usual ones."""
    from reader.gui.pdf.canvas import Canvas

    parts = window.parts
    note_paints(Canvas, lambda canvas: canvas._document.is_drawn)
    yield from keys(window, figures)
    before = peak = memory()
    figures["first"] = yield from until_read(parts, 1)
    reader = parts.detail.reader
    while reader.canvas.page < len(reader.document.shapes):
        reader.canvas.scroll_by(reader.canvas.viewport().height())
        while not reader.document.is_idle:
            yield
        peak = max(peak, memory())
    figures |= {"long": peak - before, "opening": [], "widths": []}
    for paper_id in range(2, 2 + int(count)):
        figures["opening"].append([])
        for _ in range(5):
            parts.actions[Act.TO_LIST].trigger()
            figures["opening"][-1].append((yield from until_read(parts, paper_id)))
            yield from pause(0.2)
        figures["widths"].append(reader.canvas.sheets.rect(1).width())
    parts.actions[Act.TO_LIST].trigger()
    yield from until_read(parts, int(longest))
    yield from pause(0.5)
    figures["stalls"].clear()
    blank = []
    while reader.canvas.page < int(pages):  # 60 pixels a frame, or three pages a second
        reader.canvas.scroll_by(60)
        blank.append(not reader.document.is_drawn)
        yield from pause(1 / 60)
    # Of the ticks in which there was anything to do, as the idle ones would flatter it.
    figures["scrolling"] = sorted(figures["stalls"])[-len(blank) :]
    figures["blank"] = sum(blank) / len(blank)


def previews(window, figures, count):
    """Each time is from the pointer's arrival on some words to their preview being painted."""
    from reader.gui.pdf.canvas import Canvas
    from reader.gui.pdf.cutouts import CutoutView
    from reader.gui.pdf.spots import is_own_label, spots_on

    parts = window.parts
    note_paints(Canvas, lambda canvas: canvas._document.is_drawn)
    note_paints(CutoutView)
    yield from until_idle(parts)
    figures["previews"] = []
    for paper_id in range(1, 1 + int(count)):
        parts.actions[Act.TO_LIST].trigger()
        yield from until_read(parts, paper_id)
        reader = parts.detail.reader
        document, canvas = reader.document, reader.canvas
        while not document.structure:
            yield
        pages = range(1, len(document.shapes) + 1)
        document.await_contents(pages[:12])
        spots = {
            part: spot
            for page in sorted(document.contents)
            for _, spot in spots_on(document.contents[page], document.structure)
            if (part := spot.part_in(document.structure)) and not is_own_label(part, spot.rect)
        }
        for part, spot in random.Random(paper_id).sample(list(spots.items()), min(len(spots), 3)):
            canvas.reveal([spot.rect])
            yield from pause(0.3)
            while not document.is_idle:
                yield
            where = canvas.shown(spot.rect).center()
            move = QMouseEvent(QEvent.Type.MouseMove, where, where, *NO_BUTTONS)
            start = time.perf_counter()
            QApplication.sendEvent(canvas.viewport(), move)
            if reader.preview.spot == spot:  # or another link lies over it
                end = yield from until_painted(reader.preview.view, start)
                width = canvas.sheets.rect(part.whole.page).width()
                figures["previews"].append([paper_id, part.whole.page, width, end - start])
            reader.preview.dismiss()


def tabs(window, figures):
    """The memory with one tab, and with ten that have each been read to their third page."""
    from reader.gui.pdf.canvas import Canvas

    parts = window.parts
    note_paints(Canvas, lambda canvas: canvas._document.is_drawn)
    yield from until_idle(parts)
    for paper_id in range(1, 11):
        parts.actions[Act.TO_LIST].trigger()
        yield from until_read(parts, paper_id)
        for _ in range(2):
            parts.actions[Act.NEXT_VIEW].trigger()
            yield from pause(0.3)
        if paper_id in (1, 10):
            yield from pause(8)  # until the process that drew the small figures has ended
            figures[f"{len(window.commands.reader.tabs.tabs)} tabs"] = memory()


def cited(window, figures):
    """Going down the list, and then the first look at Cited by my papers."""
    parts = window.parts
    yield from keys(window, figures)
    start = time.perf_counter()
    parts.actions[Act.SHOW_CITED].trigger()
    while not parts.listing.is_current:
        yield
    figures["cited"] = time.perf_counter() - start
    parts.actions[Act.SHOW_ALL].trigger()
    yield from pause(0.3)
    parts.listing.move_to(0)


def translated(window, figures, is_on):
    """Going down the list, with translation on or off."""
    yield from pause(1)
    if is_on == "True":
        window.parts.actions[Act.TRANSLATE].trigger()
    yield from keys(window, figures)
    for _ in range(100):  # slowly enough for each paper to be asked for
        figures.setdefault("slowly", []).append((yield from step_down(window.parts)))
        yield from pause(0.35)


if __name__ == "__main__":
    scripts = (keys, using, related, unindexed, importing, reading, pdfs, previews, tabs, cited)
    scripts += (translated,)
    work({each.__name__: each for each in scripts}[sys.argv[1]], *sys.argv[2:])
