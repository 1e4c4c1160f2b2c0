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
@pytest.mark.parametrize("script", every_write.SCRIPTS)
def test_each_write_changes_what_is_compared_and_survives_a_kill(tmp_path, script):
    steps = every_write.steps(script)
    assert all(before.state != after.state for before, after in pairwise(steps))
    for seed in (2, 5):
        stress.writing_everything(tmp_path / "library", seed, script)


def test_no_method_that_writes_is_left_out():
    methods = inspect.getmembers(Session, inspect.isfunction)
    sources = {name: inspect.getsource(method) for name, method in methods}
    signs = r"_write\(|(?<!reader\.)writing\b|_before_backing_up|destination_for|\.keep\(|\.save\("
    writing = {name for name, source in sources.items() if re.search(signs, source)}
    calls = {name: set(re.findall(r"self\.(\w+)\(", source)) for name, source in sources.items()}
    called = set(re.findall(r"\.(\w+)\(", inspect.getsource(every_write)))
    for _ in sources:
        writing |= {name for name in sources if calls[name] & writing}
        called = called.union(*(calls.get(name, ()) for name in called))
    left_out = {name for name in writing - called if name[0] != "_"}
    assert left_out == {"back_up_daily", "translate"}  # which only call `back_up` and `translating`


@pytest.mark.slow
def test_no_table_is_left_out(store):
    steps = (step for script in every_write.SCRIPTS for step in every_write.steps(script))
    filled = set().union(*(step.tables for step in steps))
    assert set(store.db.table_names()) <= filled


@pytest.mark.slow
def test_no_child_outlives_a_killed_window(store):
    samples.add(store, *samples.records(30_000))
    with subprocess.Popen(samples.command(store.paths.folder), process_group=0) as window:
        eventually(store.paths.index.exists)
        window.kill()
    eventually(lambda: stress.group_is_gone(window.pid), seconds=10)
    assert store.db.table("index_queue").count > 0  # so it did not simply finish
