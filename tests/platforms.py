"""Marks for the tests of what only some systems allow."""

import sys

import pytest

IS_WINDOWS = sys.platform == "win32"

moves_open_files = pytest.mark.skipif(
    IS_WINDOWS, reason="Windows lets nobody move or delete an open file"
)
only_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows guards open files")
