"""The OpenAI-compatible chat protocol, within limits of time and size."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from time import monotonic
from typing import Any, NamedTuple

import httpx

from reader.assistant import dialects, keys
from reader.assistant.dialects import Completion, TooLongError
from reader.assistant.setup import MODEL_VARIABLE, URL_VARIABLE, Server, Setup
from reader.sources import web
from reader.sources.addresses import below, web_address
from reader.sources.transfer import BROKEN, Transfer, http_client
from reader.system import Message, ModelError, limits

_CONNECT_SECONDS = 10
_LIST_SECONDS = 20
_USUAL_CONTEXT = 4096  # Ollama's, which cuts a longer prompt without a word
_MOST_CONTEXT = 16_000  # more would be slow on a laptop, and dear at a service
_LOOP_CHARACTERS, _LOOP_TURNS = 150, 3
_GROWTH = 1.005  # of a reply before it is read again, or a long one would take quadratic time
_MOST_NAMED = 10

CUT_OFF = Message("The model’s reply was cut off before its end.")
LOOPED = Message("The model repeated itself.")
RAN_ON = Message("The model’s reply ran on, far beyond what was asked for.")

Watch = Callable[[str], object]  # is given a reply as it grows


class StoppedError(ModelError):
    """The user no longer waits for the reply."""


class Reply(NamedTuple):
    text: str
    flaw: str = ""  # CUT_OFF, LOOPED or RAN_ON


def _never() -> bool:
    return False


class Client:
    def __init__(
        self, server: Server, key: str = "", is_stopped: Callable[[], bool] = _never
    ) -> None:
        """Raises, before anything is sent, for an address or a key that must not be used."""
        self.server, self._is_stopped = server, is_stopped
        self._key = key = key.strip().removeprefix("Bearer ").strip()
        url = web_address(server.address)
        if url is None:
            raise ModelError(
                "The model server’s address is not a web address. It should look like {example}",
                example="http://localhost:11434/v1",
            )
        if url.userinfo or url.query or "#" in server.address:  # which would be stored and shown
            raise ModelError(
                "The model server’s address must hold no password or “?”. Give a key on its own."
            )
        if not (key.isascii() and key.isprintable()):
            raise ModelError("The key has characters that cannot be sent. Copy it again.")
        if key and url.scheme != "https" and not server.is_local:
            raise ModelError(
                "The key is not sent to {host}, as others could read it on the way. Use an address"
                " that begins with https.",
                host=server.host,
            )
        self._url = url

    @classmethod
    def of(cls, setup: Setup, is_stopped: Callable[[], bool] = _never) -> "Client":
        if (server := setup.server) is None:
            raise ModelError(
                "No model server is set up. Choose one in the window, under View > Translate and"
                " ask, or set {address} and {model}.",
                address=URL_VARIABLE,
                model=MODEL_VARIABLE,
            )
        return cls(server, keys.key_for(server, setup), is_stopped)

    @property
    def model(self) -> str:
        return self._chosen[0]

    @cached_property
    def context(self) -> int:
        """In tokens."""
        is_service = bool(self._key) and not self.server.is_local  # those refuse too long a prompt
        unknown = _MOST_CONTEXT if is_service else _USUAL_CONTEXT
        return min(self._chosen[1] or self._listed_context() or unknown, _MOST_CONTEXT)

    def _listed_context(self) -> int:
        """Of a model that the environment names, and so no set-up has looked up."""
        if os.environ.get(MODEL_VARIABLE):
            with suppress(ModelError):  # a server need not list its models
                return self.models().get(self.model, 0)
        return 0

    @cached_property
    def _chosen(self) -> tuple[str, int]:
        """The model that was named, or else the server's only one, with its context."""
        if self.server.model:
            return self.server.model, self.server.context
        first, *others = listed = self.models()
        if others:
            raise ModelError(
                "{host} has several models. Set {variable} to one of them: {names}",
                host=self.server.host,
                variable=MODEL_VARIABLE,
                names=", ".join([first, *others][:_MOST_NAMED]),
            )
        return first, listed[first]

    def models(self) -> dict[str, int]:
        """The server's models, each with its context in tokens, or 0."""
        with self._request("models", None, _LIST_SECONDS, _LIST_SECONDS) as (lines, _):
            listing = self._object(b"".join(lines))
        if (found := dialects.models_in(listing)) is None:
            raise self._no_model_server()
        if not found:
            raise ModelError("{host} has no model yet. Load one there.", host=self.server.host)
        return found

    def reply(self, instruction: str, text: str, most: int, watch: Watch | None = None) -> Reply:
        """Past `most` characters, it is broken off.

        Only what every server takes is sent: some refuse a temperature or a limit of tokens.
        """
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": text}]
        body = {"model": self.model, "messages": messages, "stream": True}
        seconds = (limits.MODEL_SILENCE_SECONDS, limits.MODEL_SECONDS)
        so_far, looked_at = Completion(), 0
        with self._request("chat/completions", body, *seconds) as (lines, transfer):
            for event in self._events(lines):
                before = so_far.length
                so_far.take(event)
                if so_far.length > before:  # a busy service sends empty events for minutes
                    transfer.renew_deadline()
                elif so_far.ending:  # some servers say "stop" with every word
                    break
                if so_far.length > _GROWTH * looked_at:
                    looked_at = so_far.length
                    if flaw := _flaw_of(so_far, most):
                        return Reply(so_far.text, flaw)
                    if watch:
                        watch(so_far.text)
        if not so_far.text:
            self._end_if_stopped()
        if not so_far.length:  # as LM Studio does when the prompt is too long
            raise TooLongError("{host} sent an empty reply.", host=self.server.host)
        return Reply(so_far.text, "" if so_far.is_whole else CUT_OFF)

    def _events(self, lines: Iterator[bytes]) -> Iterator[Any]:
        """A stream's objects, or the one of a server that does not stream. And then its end."""
        whole, is_stream = list[bytes](), False
        for line in lines:
            name, _, value = line.partition(b":")
            if name == b"data" and value.strip() == b"[DONE]":
                yield dialects.END
                return
            if name in (b"data", b"error"):
                is_stream = True
                if not line.endswith(b"\n") and dialects.parsed(value) is None:
                    return  # the connection broke within an event
                if value.strip():
                    yield self._object(value if name == b"data" else b'{"error":%b}' % value)
            elif line.strip() and name not in (b"", b"event", b"id", b"retry"):
                whole.append(line)
                if not whole[0].lstrip().startswith(b"{"):
                    raise self._no_model_server()
        if whole and not is_stream:
            reply = self._object(b"".join(whole))
            if "choices" not in reply:
                raise self._no_model_server()
            yield from (reply, dialects.END)

    def _object(self, data: bytes) -> dict[str, Any]:
        """An error can come with the status 200, and in the middle of a stream."""
        reply = dialects.parsed(data)
        if not isinstance(reply, dict):
            raise self._no_model_server()
        if dialects.has_error(reply):
            error = dialects.error_in(reply, 200, self.server.host, self._key)
            raise error or self._no_model_server()
        return reply

    def _end_if_stopped(self) -> None:
        if self._is_stopped():
            raise StoppedError("The request was stopped.")

    def _no_model_server(self) -> ModelError:
        return ModelError(
            "{address} answers with a web page or other data, and not as a model server does."
            " Check the address, which usually ends in /v1.",
            address=self.server.address,
        )

    @contextmanager
    def _request(
        self, path: str, body: object, silence: float, seconds: float
    ) -> Iterator[tuple[Iterator[bytes], Transfer]]:
        """The lines of a reply. A redirect is not followed, so the key and text reach no other."""
        end, host = monotonic() + seconds, self.server.host

        def check() -> None:
            self._end_if_stopped()
            if monotonic() > end:
                raise ModelError(
                    "{host} had not finished after {seconds:g} seconds.", host=host, seconds=seconds
                )

        check()
        url, headers = below(self._url, path), {"Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {self._key}"} if self._key else {}
        transfer = Transfer(url, headers, silence, check)
        timeout = httpx.Timeout(silence, connect=_CONNECT_SECONDS)
        try:
            with (
                http_client(timeout=timeout, trust_env=not self.server.is_local) as client,
                client.stream(
                    "POST" if body else "GET",
                    url,
                    json=body,
                    headers=headers,
                    extensions={"trace": transfer.trace},
                ) as response,
            ):
                if response.status_code != 200:
                    raise self._refusal(response)
                yield self._lines(response), transfer
        except (httpx.ReadTimeout, httpx.WriteTimeout) as error:
            raise ModelError(
                "{host} sent nothing for {seconds:g} seconds. It may be busy, or loading a model.",
                host=host,
                seconds=silence,
            ) from error
        except BROKEN as error:
            if self.server.is_local and isinstance(error, httpx.ConnectError):
                raise ModelError(
                    "Nothing answers at {address}. Start the model server, or check its address.",
                    address=self.server.address,
                ) from error
            raise ModelError(web.unreachable(error, transfer).message) from error

    def _lines(self, response: httpx.Response) -> Iterator[bytes]:
        """A break or a stop ends them, and the reply itself shows that it is not whole."""
        line, size = bytearray(), 0
        try:
            for chunk in response.iter_raw():
                if (size := size + len(chunk)) > limits.MODEL_BYTES:
                    raise ModelError(
                        "The reply from {host} is larger than {limit:,} MB, which is the limit.",
                        host=self.server.host,
                        limit=limits.MODEL_BYTES // 1_000_000,
                    )
                for piece in chunk.splitlines(keepends=True):
                    line += piece
                    if piece.endswith(b"\n"):
                        yield bytes(line)
                        line.clear()
        except StoppedError:
            if not size:
                raise
        except (httpx.RemoteProtocolError, httpx.ReadError) as error:
            if not size:
                raise ModelError(web.cut_off(self._url)) from error
        yield bytes(line)

    def _refusal(self, response: httpx.Response) -> ModelError:
        status, host = response.status_code, self.server.host
        if response.is_redirect:
            return ModelError(
                "{address} redirects to another address. Give that one, if you trust it.",
                address=self.server.address,
            )
        reply = dialects.parsed(b"".join(self._lines(response)))
        error = dialects.error_in(reply, status, host, self._key)
        return error or ModelError(web.status_message(response.url, status))


def _flaw_of(so_far: Completion, most: int) -> str:
    """Why a reply is not worth waiting for, or ""."""
    written = so_far.written
    if (earlier := written.rfind(written[-_LOOP_CHARACTERS:], 0, -1)) > 0:
        period = len(written) - _LOOP_CHARACTERS - earlier
        turns = _LOOP_TURNS * max(period, _LOOP_CHARACTERS)
        if len(written) >= turns and written[-turns:-period] == written[period - turns :]:
            return LOOPED
    is_long = len(so_far.text) > most or so_far.length > limits.REASONING_CHARACTERS
    return RAN_ON if is_long else ""
