"""The set-up and its key."""

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import KeyringLocked

from reader import Library, ReaderError
from reader.assistant import keys
from reader.assistant.client import Client
from reader.assistant.setup import Server, Setup
from reader.assistant.trial import Trial
from reader.cli import main
from tests import pdfs, samples
from tests.model_server import KEY, NAME, serving_model


class Ring(KeyringBackend):
    priority = 5
    is_locked = False

    def __init__(self):
        self.held = {}

    def _open(self):
        if self.is_locked:
            raise KeyringLocked
        return self.held

    def get_password(self, service, username):
        return self._open().get(username)

    def set_password(self, service, username, password):
        self._open()[username] = password

    def delete_password(self, service, username):
        del self._open()[username]


@pytest.fixture
def ring(monkeypatch):
    monkeypatch.setattr(keyring, "get_keyring", lambda made=Ring(): made)  # noqa: B008
    return keyring.get_keyring()


@pytest.fixture
def service():
    with serving_model("deepseek") as running:
        yield running


def trial(service, key=KEY):
    return Trial(Server.at(service.url, NAME), key, "中文", bool)


def next_run():
    keys._for_this_run.clear()
    return Client.of(Setup.load())


def test_the_key_is_in_the_keyring_and_in_no_file(ring, service, private_home, store):
    samples.add(store, pdfs.record())
    assert trial(service).save() == ""
    next_run()
    for words in (["translate", "1"], ["backup"]):
        assert main(["--library", str(store.paths.folder), *words]) == 0
    assert ring.held == {service.site.url: KEY}
    files = [
        it for top in (private_home, store.paths.folder) for it in top.rglob("*") if it.is_file()
    ]
    assert private_home / "model-server.json" in files
    assert [it for it in files if KEY.encode() in it.read_bytes()] == []


@pytest.mark.parametrize("fault", [{"priority": 0.5}, {"is_locked": True}])
def test_without_a_real_keyring_the_key_lasts_for_the_run(ring, service, fault):
    vars(ring).update(fault)
    assert "only until you quit" in trial(service).save()
    assert Client.of(Setup.load()).models()
    assert ring.held == {}
    with pytest.raises(ReaderError, match="asks for a key"):
        next_run().models()


def test_a_locked_keyring_is_named(ring, service):
    trial(service).save()
    ring.is_locked = True
    with pytest.raises(ReaderError, match="Unlock it"):
        next_run()


def test_a_key_goes_only_to_its_own_server(ring, service, monkeypatch):
    trial(service).save()
    with serving_model("ollama") as other:
        monkeypatch.setenv("READER_MODEL_KEY", "sk-for-some-other-address")
        trial(other, key="").save()
        next_run().models()
        monkeypatch.delenv("READER_MODEL_KEY")
        trial(service, key="").save()
        assert next_run().models()  # with the key that it was given before
        monkeypatch.setenv("READER_MODEL_URL", other.url)
        next_run().models()
        assert [each.headers["Authorization"] for each in other.site.requests] == [None, None]


def test_forgetting_the_server_deletes_its_key(ring, service):
    trial(service).save()
    trial(service).turn_off()
    assert (ring.held, Setup.load().server) == ({}, None)


def test_a_key_that_could_not_be_used_is_not_saved(ring):
    with pytest.raises(ReaderError, match="https"):
        Trial(Server.at("lab.example:8000", NAME), KEY, "zh", bool).save()
    assert (ring.held, Setup.load()) == ({}, Setup())


def test_the_test_judges_the_translation(service):
    assert "O(log n)" in trial(service).test()
    service.usual = str
    with pytest.raises(ReaderError, match="too weak to translate"):
        trial(service).test()


@pytest.mark.parametrize("stored", [b"", b"[]", b'{"address": 1}', b"\xff"])
def test_a_damaged_set_up_counts_as_none(private_home, stored, caplog):
    (private_home / "model-server.json").write_bytes(stored)
    assert Setup.load().server is None
    assert "set up again" in caplog.text


def test_a_command_says_what_another_computer_is_sent_until_that_is_read(
    store, monkeypatch, capsys
):
    samples.add(store, pdfs.record())
    with serving_model() as proxy:
        for name, value in (("http_proxy", proxy.site.url), ("no_proxy", "none.example")):
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("READER_MODEL_URL", "http://lab.example/v1")
        with Library.open(store.paths.folder) as library, pytest.warns(match="lab.example is not"):
            library.ask(1, "Why?")
        said = []
        for is_at_a_terminal in (False, True, True):
            monkeypatch.setattr("reader.cli.assistance.can_ask", lambda it=is_at_a_terminal: it)
            assert main(["--library", str(store.paths.folder), "ask", "1", "Why?"]) == 0
            said.append("lab.example is not this computer" in capsys.readouterr().err)
    assert said == [True, True, False]
