import os
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from reader.system.processes import Process
from tests.platforms import IS_WINE

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "PYTEST_XDIST_WORKER" in os.environ:  # each core has a worker already
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

SLOW_FIXTURES = {"real_data", "desktop"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    if config.option.quick and config.option.durations is None:
        config.option.durations, config.option.durations_min = 10, 1  # these need the mark


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
        if "qapp" in item.fixturenames:  # Qt's event loop would swallow a signal's exception
            item.add_marker(pytest.mark.timeout(method="thread"))
    if config.option.quick:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep every test, and each process it starts, from the user's library, settings and keys."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("READER_HOME", str(home))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    for name in ("READER_LIBRARY", "READER_MODEL_URL", "READER_MODEL", "READER_MODEL_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("reader.assistant.keys._for_this_run", {})
    return home


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("READER_TEST_DATA")
    if not folder:
        pytest.skip("READER_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture
def library(tmp_path):
    from reader import Library

    with Library.open(tmp_path / "library") as opened:
        yield opened


@pytest.fixture
def store(tmp_path):
    from reader.store import Store

    with Store.open(tmp_path / "library") as opened:
        yield opened


@pytest.fixture
def model(monkeypatch, request):
    from tests.model_server import serving_model

    with serving_model(getattr(request, "param", "ollama")) as running:
        running.use(monkeypatch)
        yield running


@pytest.fixture
def desktop():
    from tests.desktop import virtual_desktop

    with virtual_desktop() as running:
        yield running


@pytest.fixture(autouse=True)
def settled_children(monkeypatch):
    """Wine never closes the pipes of a process that is killed in its first moments."""
    if not IS_WINE:
        return
    start, stop = Process.__init__, Process.stop

    def start_and_note(process, *arguments, **options):
        start(process, *arguments, **options)
        process.settled_at = time.monotonic() + 0.4

    def stop_once_settled(process):
        time.sleep(max(vars(process).get("settled_at", 0) - time.monotonic(), 0))
        stop(process)

    monkeypatch.setattr(Process, "__init__", start_and_note)
    monkeypatch.setattr(Process, "stop", stop_once_settled)
