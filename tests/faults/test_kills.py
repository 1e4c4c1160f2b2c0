import subprocess
import sys

import pytest

from tests import samples
from tests.desktop import eventually
from tests.faults import stress

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


@pytest.mark.parametrize("play", stress.ROUNDS)
def test_a_kill_loses_nothing_that_was_acknowledged(tmp_path, play):
    stress.make_library(tmp_path / "library", size=1500)
    for seed in (2, 5, 7):
        stress.one_round(play, tmp_path / "library", seed)


def test_no_child_outlives_a_killed_window(store):
    samples.add(store, *samples.records(30_000))
    with subprocess.Popen(samples.command(store.paths.folder), process_group=0) as window:
        eventually(store.paths.index.exists)
        window.kill()
    eventually(lambda: stress.group_is_gone(window.pid), seconds=10)
    assert store.db.table("index_queue").count > 0  # so it did not simply finish
