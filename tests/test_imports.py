"""Threads that load parts of one package at the same moment."""

import subprocess
import sys

import pytest

RACE = """
import sys, threading, time
from reader.system.imports import import_packages_first

import_packages_first()

def one():
    import harbour

def other():
    while "harbour" not in sys.modules:
        time.sleep(0.001)
    from harbour.berths import COUNT
    print(COUNT)

threads = [threading.Thread(target=each) for each in (one, other)]
for action in (threading.Thread.start, threading.Thread.join):
    list(map(action, threads))
"""


@pytest.mark.slow
def test_they_do_not_get_half_made_modules(tmp_path):
    (package := tmp_path / "harbour").mkdir()
    (package / "__init__.py").write_text("from harbour import tides")
    (package / "tides.py").write_text(
        "import time; time.sleep(0.3)\nfrom harbour.berths import COUNT\nHEIGHT = 2"
    )
    (package / "berths.py").write_text("import harbour.tides\nCOUNT = 1")
    ran = subprocess.run([sys.executable, "-c", RACE], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout.strip(), ran.stderr) == ("1", "")
