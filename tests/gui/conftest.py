import gc

import pytest

from reader.gui.actions import platform_keys
from tests import samples
from tests.gui.driver import Driver


@pytest.fixture(autouse=True)
def usual_keys(monkeypatch):
    """The tests press the declared keys, on a Mac too."""
    if platform_keys.PLATFORM == "darwin":
        monkeypatch.setattr(platform_keys, "PLATFORM", "linux")


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    """Qt's offscreen clipboard outlives Python, and what is left on it crashes the exit."""
    yield
    qapp.clipboard().clear()


@pytest.fixture
def launch(qapp, qtbot, tmp_path):
    """Opens windows on this test's library, and closes them afterwards."""
    drivers = []

    def open_window(folder=tmp_path / "library"):
        drivers.append(Driver(qapp, qtbot, folder))
        return drivers[-1]

    gc.disable()  # as in the app: Qt objects must not be collected on a worker thread
    yield open_window
    for driver in drivers:
        driver.quit()
    gc.enable()
    assert not qapp.mouseButtons(), "A later test's window would wait for this button's release."


@pytest.fixture
def app(launch, store):
    """A window on twelve papers."""
    samples.add(store, *samples.records(12))
    return launch()
