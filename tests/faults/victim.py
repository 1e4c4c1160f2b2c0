"""A process that does one kind of work without end, and prints each write once it is safe.

It is meant to be killed.
"""

import itertools
import os
import random
import signal
import time
from contextlib import suppress
from functools import cache

from reader import Library, ReaderError
from reader.store import Store
from tests import samples
from tests.faults import every_write

BATCH = 400


def run(activity, pipe, environment, *arguments):
    os.setpgid(0, 0)  # so that the processes which it starts can be told from all others
    os.dup2(pipe.fileno(), 1)
    os.environ.clear()
    os.environ.update(environment)
    globals()[activity](*arguments)
    signal.pause()


def say(*words):
    print(*words, flush=True)


def marking(folder, seed):
    with Library.open(folder) as library:
        say("ready")
        for number in itertools.count():
            library.add_tags([1, 2, 3], [f"t{seed}-{number}"])
            library.set_note(2, f"{seed} {number}")
            say(number)


def syncing(folder, seed):
    """Between the library and a second one beside it."""
    with Library.open(folder) as library, Library.open(folder.with_name("other")) as other:
        folder.with_name("shared").mkdir(exist_ok=True)
        say("ready")
        for number in itertools.count():
            library.add_tags([5], [f"s{seed}-{number}"])
            library.sync(folder.with_name("shared"), join=True)
            say(number)
            other.sync(folder.with_name("shared"), join=True)


def writing_everything(folder, seed, script, step):
    """Ready just before one step, so that quick writes are killed as often as slow ones."""
    with every_write.computer(folder) as laptop:
        writes = every_write.writes(script, laptop)
        for _ in range(step):
            next(writes)
        say("ready")
        for _ in writes:
            say("written")
        signal.pause()  # with the library open


def importing(folder, seed):
    with Library.open(folder) as library:
        for number in itertools.count():
            papers = samples.records(BATCH, seed=seed * 1000 + number)
            file = samples.write_jsonl(folder.parent / "batch.jsonl", papers)
            if not number:
                say("ready")
            library.import_file(file)
            say(number)


def indexing(folder, seed):
    with Library.open(folder) as library:
        say("ready")
        for number in itertools.count():
            library.set_note(3, f"needle{seed}x{number}")
            say(number)
            library.update_index(rebuild=number % 2 == 0)


def backing_up(folder, seed):
    with Library.open(folder) as library:
        say("ready")
        while True:
            say(library.backup().name)


def migrating(folder, seed):
    say("ready")
    Store.open(folder).close()
    say("migrated")


def tagging(folder, seed):
    """Goes on after a refusal, which acknowledges nothing."""
    with Library.open(folder) as library:
        say("ready")
        for number in itertools.count():
            with suppress(ReaderError):
                library.add_tags([4], [f"t{seed}-{number}"])
                say(f"t{seed}-{number}")
            time.sleep(0.002)


def run_window(folder, every_20_ms):
    from PySide6.QtCore import QTimer

    from reader.gui import app, window

    show = window.MainWindow.open

    def show_and_work(self):
        show(self)
        self.activateWindow()
        timer = QTimer(self, interval=20)
        timer.timeout.connect(lambda: self.isActiveWindow() and every_20_ms(self.parts))
        timer.start()
        say("ready")

    window.MainWindow.open = show_and_work
    app.run(folder)


def typing(folder, seed):
    """The real window, with a letter typed every 20 ms."""
    from PySide6.QtTest import QTest

    letters = itertools.cycle("abcdefg ")

    @cache
    def watch(parts):
        note = parts.detail.marks_panel.note
        parts.autosave.changed.connect(
            lambda: note.state.text() == "Saved" and say("saved", len(note.editor.text()))
        )
        return note

    def type_letter(parts):
        if parts.listing.paper_id == 1:
            editor = watch(parts).editor
            parts.actions["note"].trigger()
            QTest.keyClick(editor, next(letters))
            say("typed", len(editor.text()), time.time())

    run_window(folder, type_letter)


def bursts(seed):
    """Each paper to search for, and the note for it, whose letters are all commands too."""
    chance = random.Random(seed)
    for paper_id in chance.sample(range(1000, 1500), 500):
        yield paper_id, "".join(chance.choices("sxrujk ", k=chance.randint(5, 40)))


def bursting(folder, seed):
    """The real window, where each search is slow and the keys never wait for it."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from reader.session.finder import Finder

    chance, find = random.Random(seed), Finder.find
    Finder.find = lambda *arguments: (time.sleep(chance.uniform(0, 0.5)), find(*arguments))[1]

    def steps(parts):
        for count, (paper_id, note) in enumerate(bursts(seed), 1):
            search = ("/", *f"0x{paper_id}", Qt.Key.Key_Return)
            for key in (*search, "n", *note, Qt.Key.Key_Escape):
                QTest.keyClick(parts.window.windowHandle(), key)
                if chance.random() < 0.15:
                    yield
            if chance.random() < 0.6:
                while parts.keys.is_waiting or parts.autosave.unsaved:
                    yield
                say(count)

    script = cache(steps)
    run_window(folder, lambda parts: next(script(parts)))
