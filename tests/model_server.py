"""A scripted model server on loopback, in the dialects of four real ones.

    with serving_model("ollama") as model:
        model.use(monkeypatch)
        model.script = ["A reply", cut("Half a"), reply(b"Oops", 500)]

Each request takes the next step of the script: a text to stream, a function of the user's message
that gives one, or a route of `tests.server` wrapped in `route`. After that, `usual` answers.
"""

import json
import re
import threading
import zlib
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.server import reply, serving

DIALECTS = ("ollama", "llama.cpp", "lm-studio", "deepseek")
NAME, KEY = "tide-1", "sk-harbour-4711"


def in_chinese(text):
    """Two characters for each word. Numbers, placeholders and names with two capitals stay."""

    def word(found):
        number = zlib.crc32(found[0].lower().encode())
        made_up = chr(0x4E00 + number % 3000) + chr(0x4E00 + number // 3000 % 3000)
        return found[0] if re.search(r".[A-Z]|\d", found[0]) else made_up

    return re.sub(r"(?<=\D)\.(?=\s|$)", "。", re.sub(r"[A-Za-z\d]+", word, text))


class route(NamedTuple):
    answer: object


class cut(NamedTuple):
    """A reply that ends for want of room, or with `how` None because the connection does."""

    text: str
    how: str | None = "length"


def event(**choice):
    return b"data: %b\n\n" % json.dumps({"choices": [{"index": 0, **choice}]}).encode()


def error(status, body):
    return reply(json.dumps(body).encode(), status, {"Content-Type": "application/json"})


def endless(piece):
    """`piece` gives the text of each event by its number."""

    def answer(exchange):
        exchange.start(200, {"Content-Type": "text/event-stream"})
        for number in range(10**9):
            exchange.wfile.write(event(delta={"content": piece(number)}))
            if not exchange.pause(0):
                return

    return route(answer)


@dataclass
class Model:
    site: object
    dialect: str
    context: int = 4096
    script: list = field(default_factory=list)
    usual: object = in_chinese
    may_finish: threading.Event = field(default_factory=threading.Event)
    hang_ups: int = 0  # replies that the client did not wait for

    @property
    def url(self):
        return f"{self.site.url}/v1"

    @property
    def key(self):
        return KEY if self.dialect in ("llama.cpp", "deepseek") else ""

    @property
    def bodies(self):
        return [json.loads(each.body) for each in self.site.requests if each.command == "POST"]

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    @property
    def sent(self):
        """All that the model was told."""
        return "\n".join(each["content"] for body in self.bodies for each in body["messages"])

    def use(self, monkeypatch):
        for name, value in (("_URL", self.url), ("", NAME), ("_KEY", self.key)):
            monkeypatch.setenv(f"READER_MODEL{name}", value)

    def _refuses_key(self, exchange):
        given = exchange.headers.get("Authorization", "").removeprefix("Bearer ")
        if is_wrong := self.key and given != self.key:
            error(401, {"error": {"message": f"Your api key: {given} is invalid"}})(exchange)
        return is_wrong

    def list_models(self, exchange):
        if self.dialect == "deepseek" and self._refuses_key(exchange):
            return
        facts = {"meta": {"n_ctx": self.context}} if self.dialect == "llama.cpp" else {}
        others = [{"id": "text-embedding-tide"}] * (self.dialect == "lm-studio")
        error(200, {"object": "list", "data": [*others, {"id": NAME, **facts}]})(exchange)

    def chat(self, exchange):
        if self._refuses_key(exchange):
            return
        body = json.loads(exchange.body)
        prompt = body["messages"][-1]["content"]
        tokens = sum(len(each["content"]) for each in body["messages"]) // 4
        if body["model"] != NAME:
            said = f'model "{body["model"]}" not found'
            error(404, {"error": said if self.dialect == "lm-studio" else {"message": said}})(
                exchange
            )
        elif tokens > self.context and self.dialect != "ollama":
            self._overflow(tokens)(exchange)
        else:
            step = self.script.pop(0) if self.script else self.usual
            step = step(prompt[-4 * self.context :]) if callable(step) else step
            if isinstance(step, route):
                step.answer(exchange)
            else:
                is_held = not self.may_finish.is_set()  # or a client may leave at the last word
                try:
                    self._stream(exchange, *(step if isinstance(step, cut) else (step, "stop")))
                except ConnectionError:
                    self.hang_ups += is_held

    def _overflow(self, tokens):
        if self.dialect == "llama.cpp":
            said = f"request ({tokens} tokens) exceeds the context size ({self.context} tokens)"
            return error(400, {"error": {"message": said, "type": "exceed_context_size_error"}})
        if self.dialect == "deepseek":
            said = f"This model's maximum context length is {self.context} tokens."
            return error(400, {"error": {"message": said, "type": "invalid_request_error"}})
        if len(self.bodies) % 2:
            return reply(event(delta={}, finish_reason="stop") + b"data: [DONE]\n\n")
        said = f"The model is loaded with context length of only {self.context} tokens."
        return reply(b"event: error\ndata: %b\n\n" % json.dumps({"error": said}).encode())

    def _stream(self, exchange, text, ending):
        exchange.start(200, {"Content-Type": "text/event-stream"})
        write = exchange.wfile.write
        write(event(delta={"role": "assistant", "content": None}, finish_reason=None))
        if self.dialect == "deepseek":
            write(b": keep-alive\n\n" + event(delta={"reasoning_content": "Let me see."}))
        if self.dialect == "ollama":
            text = f'<think>\nShe may want "the first four words here".\n</think>\n\n{text}'
        for at in range(0, len(text), 5):
            write(event(delta={"content": text[at : at + 5]}))
        while not self.may_finish.is_set() and exchange.pause(0.01):
            write(b": keep-alive\n\n")
        if ending:
            write(event(delta={}, finish_reason=ending))
            write(b'data: {"choices": [], "usage": {}}\n\ndata: [DONE]\n\n')


@contextmanager
def serving_model(dialect="ollama", **options):
    with serving(**options) as site:
        model = Model(site, dialect)
        model.may_finish.set()
        site.routes |= {"/v1/models": model.list_models, "/v1/chat/completions": model.chat}
        yield model
