import pytest

from tests.search.helpers import open_shelf


@pytest.fixture
def shelf(tmp_path):
    with open_shelf(tmp_path / "library") as opened:
        yield opened


@pytest.fixture(params=["indexed", "waiting"])
def find(request, shelf):
    """Each behaviour holds for indexed papers and for those that wait."""

    def find(text, **options):
        if request.param == "indexed":
            shelf.index()
        return shelf.find(text, **options)

    return find
