"""Marks for the tests of what only some systems allow."""

import os
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and "WINEPREFIX" in os.environ

moves_open_files = pytest.mark.skipif(
    IS_WINDOWS, reason="Windows lets nobody move or delete an open file"
)
only_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows guards open files")
