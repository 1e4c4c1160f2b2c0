"""The window's process: starting Qt, and surviving signals and bugs."""

import gc
import os
import signal
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from reader.gui.core import localised
from reader.gui.input_method import reaching_fcitx
from reader.gui.library_switcher import LibrarySwitcher
from reader.gui.look import icons
from reader.system import Message, ReaderError, current_library, log, paths
from reader.system.imports import import_packages_first

_COLLECT_MS = 2000
_FULL_COLLECTION_EVERY = 30

NO_DISPLAY = Message(
    "There is no display to open the window on. The commands need none: try"
    " `reader search diffusion`, or `reader --help` for all of them. In a clone, write"
    " `python3 run.py` for `reader`."
)


def run(named: Path | None) -> int:
    log.start()
    import_packages_first()
    application = _start_qt()
    paths.make_home()  # before Qt does, for its settings
    switcher = LibrarySwitcher(application)
    try:
        folder = current_library.named_library(named)
        if not (switcher.open(folder) if folder else switcher.open_current()):
            if not switcher.failed:
                print(
                    "reader: This library is open already; its window was raised.", file=sys.stderr
                )
            return int(switcher.failed)
        sys.excepthook = lambda *failure: _survive(switcher, *failure)
        _collect_garbage_on_this_thread(application)
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                # Python runs this between two timer ticks. exit() skips the window's questions.
                signal.signal(getattr(signal, name), lambda *_: application.exit())
        application.commitDataRequest.connect(
            lambda: switcher.window and switcher.window.save_notes()
        )
        application.exec()
        return int(switcher.failed)
    except Exception as error:
        if sys.stderr:
            raise
        # Windows gives a windowed program no terminal, so it would just fail to appear.
        text = error.message if isinstance(error, ReaderError) else log.record(error)
        switcher.show_failure(application.applicationName(), text)
        return 1
    finally:
        switcher.close()


def _start_qt() -> QApplication:
    def explain_failure(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        # With no display, Qt would abort with advice to reinstall.
        print(f"reader: {NO_DISPLAY}" if kind == QtMsgType.QtFatalMsg else text, file=sys.stderr)
        if kind == QtMsgType.QtFatalMsg:
            os._exit(1)

    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if not has_display and sys.platform not in ("win32", "darwin"):
        raise ReaderError(NO_DISPLAY)
    qInstallMessageHandler(explain_failure)
    with reaching_fcitx():
        application = QApplication(["abstract-reader", "-style", "Fusion"])
    qInstallMessageHandler(None)
    application.setApplicationName("Abstract Reader")
    application.setDesktopFileName("abstract-reader")
    application.setWindowIcon(icons.application_icon())
    application.setQuitOnLastWindowClosed(False)  # switching libraries closes one
    # The window's thread gets the interpreter back sooner from a search or a large write.
    sys.setswitchinterval(0.0005)
    return application


def _survive(
    switcher: LibrarySwitcher,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    window = switcher.window if switcher.window and not switcher.window.is_closed else None
    if window:
        window.parts.autosave.rescue()
        window.parts.autosave.save()
    # A bug in painting would strike again with each repaint, the notice's own included.
    if window and window.parts.notices.isVisible() and window.property("bug") == repr(error):
        return
    text = log.record(error)
    with suppress(OSError):  # the terminal may be gone; the log and the notice remain
        print(f"reader: {text}", file=sys.stderr)
    if window:
        window.setProperty("bug", repr(error))
        # Later, as the failure may be in the middle of painting.
        QTimer.singleShot(0, window, lambda: window.parts.notices.tell(localised(text), bad=True))


def _collect_garbage_on_this_thread(application: QApplication) -> None:
    """Left on, the collector runs on any thread, and Qt objects must die on their own one."""
    gc.disable()
    gc.freeze()
    rounds = count(1)
    timer = QTimer(application, interval=_COLLECT_MS)
    timer.timeout.connect(lambda: gc.collect(1 if next(rounds) % _FULL_COLLECTION_EVERY else 2))
    timer.start()
