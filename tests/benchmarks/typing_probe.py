"""Works the real app from the inside, and times its keys: FOLDER [QUERY...]

It also runs on release 2, and so may use only what that has.
"""

import json
import os
import sys
import time
import traceback
from collections import defaultdict, deque
from pathlib import Path

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from reader.gui import app
from reader.gui.papers.table import PaperTable
from reader.gui.richtext import RichText
from reader.gui.window import MainWindow

painted = defaultdict(lambda: deque([0], 50))  # each widget, with when its last paints ended


def note_paints(kind, counts=bool):
    paint = kind.paintEvent

    def paint_and_note(self, event):
        paint(self, event)
        if counts(self):
            painted[self].append(time.perf_counter())

    kind.paintEvent = paint_and_note


def memory():
    """With that of the window's child processes."""
    window = psutil.Process()
    return sum(each.memory_info().rss for each in (window, *window.children()))


def pause(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        yield


def until_idle(parts):
    """Until no task has run for a second."""
    while True:
        yield from pause(1)
        if not parts.tasks.queue:
            return
        while parts.tasks.queue:
            yield


def until_painted(widget, since):
    """When the first paint after that moment ended."""
    while painted[widget][-1] < since:
        yield
    return next(end for end in painted[widget] if end >= since)


def typing(window, figures, *queries):
    """Each query letter by letter, timed from each key to the end of the list's paint."""
    parts = window.parts
    table, answered = parts.list_pane.table, []
    parts.listing.model.modelReset.connect(lambda: answered.append(time.perf_counter()))
    yield from pause(5)  # for what is loaded after a launch
    yield from until_idle(parts)
    figures["at rest"] = memory()
    for query in queries:
        parts.search_box.clear()
        yield from pause(0.1)
        for letter in query:
            answered.clear()
            start = time.perf_counter()
            QTest.keyClick(parts.search_box, letter)
            while not answered:
                yield
            if table.isVisible():
                end = yield from until_painted(table, answered[0])
                figures.setdefault("keystroke", []).append(end - start)
            yield from pause(0.08)


def step_down(parts):
    """The time from `j` to the next abstract being painted."""
    start = time.perf_counter()
    parts.actions["next"].trigger()  # a key would need a window manager
    return (yield from until_painted(parts.detail.page.abstract, start)) - start


def keys(window, figures, *queries):
    parts = window.parts
    yield from typing(window, figures, *queries)
    parts.search_box.clear()
    yield from pause(0.3)
    for _ in range(200):
        figures.setdefault("next", []).append((yield from step_down(parts)))
        yield from pause(0.08)
    yield from pause(3)
    figures["after use"] = memory()


def fail(*failure):
    traceback.print_exception(*failure)
    os._exit(1)


def work(script, folder, *arguments):
    figures = {"stalls": []}
    show = MainWindow.open

    def show_and_work(window):
        show(window)
        steps = script(window, figures, *arguments)
        last_tick = time.perf_counter()

        def tick():
            nonlocal last_tick
            now = time.perf_counter()
            figures["stalls"].append(now - last_tick)
            last_tick = now
            if next(steps, "ended"):
                timer.stop()
                window.close()

        def start():
            sys.excepthook = fail  # the app would survive a bug, and the probe wait for ever
            timer.start()

        timer = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        QTimer.singleShot(0, start)

    note_paints(PaperTable)
    note_paints(RichText)
    MainWindow.open = show_and_work
    app.run(Path(folder))
    print(json.dumps(figures | {"stalls": max(figures["stalls"])}))


if __name__ == "__main__":
    work(keys, *sys.argv[1:])
