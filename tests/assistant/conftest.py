import pytest

from tests.model_server import DIALECTS, serving_model


@pytest.fixture(params=DIALECTS)
def each_model(request, monkeypatch):
    with serving_model(request.param) as running:
        running.use(monkeypatch)
        yield running
