"""The chat protocol, a server's faults, and where a key may go."""

import json
import threading

import pytest

from reader.assistant.client import CUT_OFF, LOOPED, RAN_ON, Client, StoppedError
from reader.assistant.setup import Server, Setup
from reader.system import ModelError, limits
from tests import server
from tests.model_server import KEY, NAME, cut, endless, error, event, route, serving_model


def ask(most=1000, **options):
    return Client.of(Setup(), **options).reply("Be brief.", "Hello", most)


def failure(step, model):
    model.script = [step]
    with pytest.raises(ModelError) as raised:
        ask()
    return str(raised.value)


def test_a_reply_streams_in_without_its_reasoning(each_model):
    each_model.script, seen = ["The tide is in, 潮水来了."], []
    client = Client.of(Setup())
    assert client.reply("Be brief.", "Hello", 100, seen.append) == ("The tide is in, 潮水来了.", "")
    assert len(set(seen)) > 3
    assert all("The tide is in, 潮水来了.".startswith(each) for each in seen)
    assert each_model.bodies[0].keys() == {"model", "messages", "stream"}


def test_the_models_come_with_their_context_where_the_server_says(each_model):
    each_model.context = 2048
    assert Client.of(Setup()).models()[NAME] == 2048 * (each_model.dialect == "llama.cpp")


def test_a_model_that_the_environment_names_has_the_context_in_the_list(each_model):
    each_model.context = 2048
    assert Client.of(Setup()).context == (2048 if each_model.dialect == "llama.cpp" else 4096)
    del each_model.site.routes["/v1/models"]
    assert Client.of(Setup()).context == 4096


def test_an_unknown_model_is_named_in_the_servers_words(each_model, monkeypatch):
    monkeypatch.setenv("READER_MODEL", "retired")
    assert 'model "retired" not found' in failure("", each_model)


def test_a_servers_only_model_needs_no_name(monkeypatch):
    for dialect, outcome in (("ollama", "Yes"), ("lm-studio", f"text-embedding-tide, {NAME}")):
        with serving_model(dialect) as model:
            model.use(monkeypatch)
            monkeypatch.delenv("READER_MODEL")
            model.script = ["Yes"]
            try:
                said = ask().text
            except ModelError as refusal:
                said = str(refusal)
            assert said.endswith(outcome)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b'{\n "choices": [{"message": {"content": "Whole"}}]\n}', "Whole"),
        (b'data:{"choices":[{"delta":{"content":"Tight"}}]}\r\n\r\ndata:[DONE]', "Tight"),
        (event(delta={"content": "On"}, finish_reason="STOP") * 2, "OnOn"),
        (event(delta={"content": "Hm.</think> After"}, finish_reason="stop"), "After"),
        (event(delta={"content": "A <think> and </think>"}, finish_reason="stop"), None),
        (event(delta={"content": "Half \ud83d\x07"}, finish_reason="stop"), "Half ?"),
    ],
)
def test_other_shapes_of_a_reply(model, body, text):
    model.script = [route(server.reply(body))]
    assert ask() == (text or "A <think> and </think>", "")


@pytest.mark.parametrize(
    ("step", "flaw"),
    [
        (cut("Half a"), CUT_OFF),
        (cut("Half a", None), CUT_OFF),
        (cut("Half a", "content_filter"), CUT_OFF),
        (route(server.cut_off(event(delta={"content": "Half a"}) * 3)), CUT_OFF),
        (endless(lambda number: "and again "), LOOPED),
        (endless(lambda number: f"{number} "), RAN_ON),
        (endless(lambda number: f"{number} " * 20 if number else "<think>"), RAN_ON),
    ],
)
def test_a_reply_that_is_not_whole_says_so(model, step, flaw):
    model.script = [step]
    assert ask().flaw == flaw


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(402, {"error": {"message": "Insufficient Balance"}}), "is out of credit"),
        (error(429, {"error": {"code": "insufficient_quota", "message": "No"}}), "out of credit"),
        (error(500, {"error": "It crashed"}), "answered with an error: It crashed"),
        (error(200, {"error": "No model is loaded"}), "No model is loaded"),
        (error(400, {"object": "error", "message": "x" * 10**6}), "x…"),
        (server.reply(event(delta={"content": "A"}) + b'data: {"error": "Died"}\n\n'), "Died"),
        (server.reply(b"<html>Bad gateway</html>", 502), "busy or out of order (HTTP 502)"),
        (server.reply(b"<!DOCTYPE html>\n<p>Log in: here"), "answers with a web page"),
        (server.reply(b"data: <b>\n\n"), "answers with a web page or other data"),
        (server.reply(b'{"status": "ok"}'), "answers with a web page or other data"),
        (server.reply(b"[" * 10**5), "answers with a web page or other data"),
        (server.reply(b""), "sent an empty reply"),
        (server.raw(b"SSH-2.0\r\n"), "without a proper reply"),
    ],
)
def test_a_fault_has_a_short_message_that_names_the_server(model, answer, words):
    message = failure(route(answer), model)
    assert words in message
    assert "127.0.0.1" in message
    assert len(message) < 300


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda exchange: exchange.pause(30), "sent nothing for 0.2 seconds"),
        (server.trickle(b"HTTP/1.1 200 OK\r\nX: ", b"x"), "sent nothing for 0.2 seconds"),
        (server.trickle(b"HTTP/1.1 200 OK\r\n\r\n", b": keep-alive\n\n"), "sent nothing for"),
        (server.trickle(b"HTTP/1.1 200 OK\r\n\r\n", event(delta={})), "sent nothing for"),
        (
            server.trickle(b"HTTP/1.1 200 OK\r\n\r\n", event(delta={"reasoning": "Hm"})),
            "had not finished after 0.5 seconds",
        ),
        (server.trickle(b"HTTP/1.1 200 OK\r\n\r\ndata: ", b"x" * 10**6), "larger than 2 MB"),
    ],
)
def test_a_silent_or_endless_server_meets_a_limit(model, monkeypatch, answer, words):
    if "MB" not in words:
        monkeypatch.setattr(limits, "MODEL_SILENCE_SECONDS", 0.2)
        monkeypatch.setattr(limits, "MODEL_SECONDS", 0.5 if "0.5" in words else 60)
    monkeypatch.setattr(limits, "MODEL_BYTES", 2_000_000)
    assert words in failure(route(answer), model)


def test_a_server_that_is_off(monkeypatch):
    monkeypatch.setenv("READER_MODEL_URL", server.offline().url)
    with pytest.raises(ModelError, match=r"Nothing answers at http://127.0.0.1:\d+/v1\. Start"):
        ask()


def test_cancelling_ends_a_request_that_waits(model):
    has_arrived = threading.Event()
    model.script = [route(lambda exchange: (has_arrived.set(), exchange.pause(600)))]
    with pytest.raises(StoppedError):
        ask(is_stopped=has_arrived.is_set)


def test_a_wrong_key_is_named_but_never_shown(monkeypatch):
    with serving_model("deepseek") as model:
        model.use(monkeypatch)
        echo = route(error(400, {"error": {"message": f"Bad header {KEY}"}}))
        assert failure(echo, model).endswith("Bad header …")
        monkeypatch.setenv("READER_MODEL_KEY", "sk-typo")
        assert failure("", model).endswith("did not accept the key.")
        monkeypatch.setenv("READER_MODEL_KEY", "")
        assert failure("", model).endswith("asks for a key.")
        monkeypatch.setenv("READER_MODEL_KEY", f" Bearer {KEY}\n")
        model.script = ["Yes"]
        assert ask().text == "Yes"


def test_a_redirect_is_not_followed(model):
    with server.serving() as other:
        moved = server.reply(status=307, headers={"Location": f"{other.url}/v1/chat/completions"})
        assert "redirects to another address" in failure(route(moved), model)
        assert other.requests == []


@pytest.mark.parametrize(
    ("address", "key", "words"),
    [
        ("http://models.example/v1", KEY, "The key is not sent to models.example"),
        ("http://127.0.0.1.example/v1", KEY, "The key is not sent"),
        ("http://localhost@models.example/v1", "", "must hold no password"),
        (f"https://models.example/v1?key={KEY}", "", "must hold no password"),
        ("https://models.example/v1", "ｓｋ－１\u200b", "Copy it again"),
        ("ftp://models.example", "", "is not a web address"),
        ("localhost:80800", "", "is not a web address"),
    ],
)
def test_what_is_refused_before_anything_is_sent(address, key, words):
    with pytest.raises(ModelError, match=words) as raised:
        Client(Server.at(address), key)
    assert KEY not in str(raised.value)


def test_only_another_computer_is_reached_through_the_proxy(model, monkeypatch):
    with serving_model() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.site.url)
        ask()
        assert (len(model.bodies), proxy.bodies) == (1, [])
        monkeypatch.setenv("READER_MODEL_URL", "http://models.example/v1")
        ask()
        assert proxy.site.requests[0].path == "http://models.example/v1/chat/completions"


@pytest.mark.parametrize(
    ("typed", "address", "is_local"),
    [
        ("localhost:11434", "http://localhost:11434/v1", True),
        (" LOCALHOST：1234/v1/ ", "http://localhost:1234/v1", True),
        ("http://0.0.0.0:8080/v1/chat/completions", "http://0.0.0.0:8080/v1", True),
        ("[::1]:8080", "http://[::1]:8080/v1", True),
        ("models.example", "https://models.example/v1", False),
        ("https://models.example/api/v4/models", "https://models.example/api/v4", False),
        ("lab.example:8000", "http://lab.example:8000/v1", False),
        ("localhost.example", "https://localhost.example/v1", False),
    ],
)
def test_an_address_as_people_type_it(typed, address, is_local):
    assert (Server.at(typed).address, Server.at(typed).is_local) == (address, is_local)


def test_a_list_of_models_that_is_none(model):
    for listing, words in (({"data": None}, "has no model yet"), ({"a": 1}, "other data")):
        model.site.routes["/v1/models"] = json.dumps(listing).encode()
        with pytest.raises(ModelError, match=words):
            Client.of(Setup()).models()
