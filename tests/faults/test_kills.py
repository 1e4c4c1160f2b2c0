import inspect
import re
import subprocess
import sys
from itertools import pairwise

import pytest

from reader.session import Session
from tests import samples
from tests.desktop import eventually
from tests.faults import every_write, stress

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


@pytest.mark.slow
@pytest.mark.parametrize("play", stress.ROUNDS)
def test_a_kill_loses_nothing_that_was_acknowledged(tmp_path, play):
    stress.make_library(tmp_path / "library", size=1500)
    for seed in (2, 5, 7):
        stress.one_round(play, tmp_path / "library", seed)


@pytest.mark.slow
def test_every_write_changes_what_is_compared():
    assert all(before != after for before, after in pairwise(every_write.states()))


def test_no_kind_of_write_is_left_out():
    writing = {
        name
        for name, method in inspect.getmembers(Session, inspect.isfunction)
        if name[0] != "_"
        and re.search(r"_write\(|(?<!reader\.)writing\b|_import\(", inspect.getsource(method))
    }
    called = set(re.findall(r"\.(\w+)\(", inspect.getsource(every_write)))
    online = {"download", "fetch_abstracts", "fetch_pdfs", "refresh", "take_downloads", "complete"}
    assert writing - called - online == {"detach"}  # which `detach_all` calls


@pytest.mark.slow
def test_no_child_outlives_a_killed_window(store):
    samples.add(store, *samples.records(30_000))
    with subprocess.Popen(samples.command(store.paths.folder), process_group=0) as window:
        eventually(store.paths.index.exists)
        window.kill()
    eventually(lambda: stress.group_is_gone(window.pid), seconds=10)
    assert store.db.table("index_queue").count > 0  # so it did not simply finish
