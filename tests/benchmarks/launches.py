"""Scripts that end at a window's first useful paint, in this release or in release 2."""

import subprocess
import sys
import time

EMPTY_WINDOW = """
import os, sqlite_utils
from PySide6.QtWidgets import QApplication, QMainWindow

class Window(QMainWindow):
    def paintEvent(self, event):
        print(flush=True)
        os._exit(0)

application, window = QApplication([]), Window()
window.resize(1280, 800)
window.show()
application.exec()
"""
# The widget is patched from inside `main`, so that it is imported as in any launch.
READER = """
import importlib, os, sys
import reader
from reader.cli import main

log = importlib.import_module("reader.log" if reader.__version__ < "3" else "reader.system.log")

def patch_and_start(start=log.start):
    from reader.gui.{module} import {widget} as Widget

    def paint_and_stop(widget, event, paint=Widget.paintEvent):
        paint(widget, event)
        if {is_filled}:
            print(flush=True)
            os._exit(0)

    Widget.paintEvent = paint_and_stop
    start()

log.start = patch_and_start
os.environ["READER_LIBRARY"] = sys.argv[1]
main([])
"""
TO_LIST = READER.format(
    module="papers.table", widget="PaperTable", is_filled="widget.model().rowCount()"
)
TO_ABSTRACT = READER.format(
    module="richtext", widget="RichText", is_filled="len(widget.plain) > 400"
)


def launch(script, folder, **where):
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script, folder], stdout=subprocess.PIPE, **where
    ) as process:
        assert process.stdout.readline()
        return time.perf_counter() - start
