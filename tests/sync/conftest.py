import pytest

from tests import samples
from tests.sync.computers import Computer, in_step


@pytest.fixture
def shared(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def computer(tmp_path, shared):
    made = []

    def make(name):
        made.append(Computer(tmp_path, name, shared))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def pair(computer):
    """Two in step, whose papers have the same ids."""
    laptop, desktop = computer("laptop"), computer("desktop")
    laptop.add(*samples.records(6))
    in_step(laptop, desktop)
    return laptop, desktop
