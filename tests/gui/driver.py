"""Works the real widgets as a user would, inside the test's process."""

import threading
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from reader.gui.actions import Act
from reader.gui.core.i18n import use_language
from reader.gui.library_switcher import LibrarySwitcher


class Driver:
    def __init__(self, application, qtbot, folder):
        self.qtbot = qtbot
        self.switcher = LibrarySwitcher(application)
        assert self.switcher.open(folder)
        self.activate()

    @property
    def window(self):
        return self.switcher.window

    def __getattr__(self, name):
        return getattr(self.window.parts, name)

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.settle()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        """Until every write and search has come back."""
        workspace = self.workspace
        QCoreApplication.processEvents()
        while (
            workspace.writer.pending
            or workspace.finder.pending
            or workspace.slow_finder.pending
            or self.listing._tidy.isActive()
            or self.listing._more.isActive()
            or self.keys.is_waiting
        ):
            workspace.writer.wait()
            workspace.finder.wait()
            workspace.slow_finder.wait()
            QCoreApplication.processEvents()

    @contextmanager
    def holding_up(self, worker):
        """The worker's thread answers nothing until the block is over."""
        is_over = threading.Event()
        worker.submit(lambda resource: is_over.wait(), bool, bool)
        try:
            yield
        finally:
            is_over.set()
        self.settle()

    def press(self, *keys, settle=True):
        for key in keys:
            target = QApplication.activePopupWidget() or QApplication.activeWindow()
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                target.windowHandle(), combination.key(), combination.keyboardModifiers()
            )
            if settle:
                self.settle()

    def type(self, text, settle=True):
        for character in text:
            if character == "\n":
                self.press("Return", settle=False)
            elif character.isascii():
                QTest.keyClick(QApplication.focusWidget(), character)
            else:
                event = QKeyEvent(
                    QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character
                )
                QApplication.sendEvent(QApplication.focusWidget(), event)
        if settle:
            self.settle()

    def click(self, widget, point=None):
        point = widget.rect().center() if point is None else point
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def do(self, action):
        self.actions[Act(action)].trigger()
        self.settle()

    def dialog(self):
        self.wait(lambda: isinstance(QApplication.activeModalWidget(), QDialog))
        dialog = QApplication.activeModalWidget()
        dialog.activateWindow()
        self.wait(dialog.isActiveWindow)
        return dialog

    def confirm(self):
        self.dialog().confirm.click()
        self.activate()

    def choose(self, *captions):
        """Follow captions through the open context menu."""
        popup = menu = QApplication.activePopupWidget()
        for caption in captions:
            (action,) = (a for a in menu.actions() if a.text().strip().startswith(caption))
            menu = next((m for m in popup.findChildren(QMenu) if m.menuAction() is action), None)
        popup.close()
        action.trigger()
        self.settle()

    def entry(self, label):
        """Where a sidebar entry is."""
        self.wait(lambda: label in [entry.label for entry in self.sidebar.entries])
        item = self.sidebar.item([entry.label for entry in self.sidebar.entries].index(label))
        self.sidebar.scrollToItem(item)
        return self.sidebar.visualItemRect(item).center()

    def show(self, label):
        self.click(self.sidebar.viewport(), self.entry(label))

    def count(self, label):
        entry = next((entry for entry in self.sidebar.entries if entry.label == label), None)
        return entry and self.sidebar.counts.get(entry.counted)

    def search(self, text):
        self.press("/")
        self.type(text)
        self.press("Return")

    def notice(self, text):
        self.wait(lambda: self.notices.isVisible() and text in self.notices.text.text())
        self.workspace.look_for_changes()
        self.settle()

    def take_offer(self, caption):
        links = {offer.text(): offer for offer in self.notices.offers}
        if caption in links:
            links[caption].click()
        else:
            links["More…"].click()
            self.choose(caption)
        self.settle()

    def row_texts(self, paper_id):
        """What a paper's row in the list shows, a text at a time."""
        self.list_pane.table.grab()
        row = self.list_pane.table._delegate._rows[paper_id][1]
        layouts = [lines.layout for lines, _, _ in row.texts]
        ends = [each.lineAt(each.lineCount() - 1) if each.text() else None for each in layouts]
        return [
            each.text()[: end.textStart() + end.textLength()] if end else ""
            for each, end in zip(layouts, ends, strict=True)
        ]

    def stored(self, paper_id):
        return self.workspace.session.store.papers([paper_id])[0]

    @property
    def ids(self):
        return self.listing.model.ids.tolist()

    @property
    def related(self):
        return self.listing.model.ids[self.listing.model.related].tolist()

    @property
    def current(self):
        return self.listing.paper_id

    @property
    def page(self):
        return self.detail.page

    @property
    def note(self):
        return self.detail.marks_panel.note

    def quit(self):
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog | QMenu):
                widget.close()
        self.switcher.close()
        use_language(QApplication.instance(), "en")
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def point_in(view, words):
    """Just inside the first letter of some words of a rich text."""
    start = view.plain.index(words)
    view.select_range(start, start)
    return view.cursorRect().center() + QPoint(1, 0)


def drop(app, *files):
    """Drop files on the window, and confirm the box without waiting for it to read them."""
    drop_on_window(app, *files)
    app.confirm()


def drop_on_window(app, *files):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
    rest = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(app.window, QDropEvent(QPointF(9, 9), *rest))


def when_modal(kind, answer):
    """Answer a dialog that blocks, as soon as it opens."""

    def look():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, kind):
            answer(dialog)
        else:
            QTimer.singleShot(10, look)

    QTimer.singleShot(0, look)


def pick_file(path):
    def answer(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    when_modal(QFileDialog, answer)
