"""The real app on a virtual screen, worked with real key presses."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests import samples


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


class Desktop:
    def __init__(self, display):
        self._display = display
        self.processes = []

    @property
    def environment(self):
        return os.environ | {"DISPLAY": self._display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(self, *words):
        words = ["xdotool", *map(str, words)]
        return subprocess.run(words, env=self.environment, capture_output=True, text=True).stdout

    def start(self, command, **options):
        process = subprocess.Popen(command, env=self.environment, **options)
        self.processes.append(process)
        return process

    def open(self, command, **options):
        """Start a window, and wait until it has the keyboard. It keeps keys that come early."""
        process = self.start(command, **options)
        eventually(lambda: self.has_focus(process) or process.poll() is not None)
        assert process.poll() is None
        return process

    def open_library(self, folder, **options):
        return self.open(samples.command(folder), **options)

    def has_focus(self, process):
        # X's own focus, as the window manager may name a window that gets no keys yet.
        return self.xdotool("getwindowfocus", "getwindowpid").strip() == str(process.pid)

    def press(self, *keys):
        self.xdotool("key", "--delay", 25, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 15, "--", text)

    def end_processes(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.communicate()


@contextmanager
def virtual_desktop():
    if sys.platform != "linux" or not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))):
        pytest.skip("needs Xvfb, xdotool and openbox")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or xdotool, leaving as the only client, can shut openbox out
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        desktop = Desktop(f":{int(screen.stdout.readline())}")
        try:
            desktop.start(["openbox"], stderr=subprocess.DEVNULL)
            eventually(lambda: desktop.xdotool("get_num_desktops").strip() not in ("", "0"))
            yield desktop
        finally:
            desktop.end_processes()
            screen.terminate()
