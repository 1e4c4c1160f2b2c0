"""What servers send for the chat protocol, each in its own way, and what their errors mean."""

import json
import re
from typing import Any

from reader.markup.abstract import printable
from reader.system import Message, ModelError, limits

END = {"choices": [{"finish_reason": "stop"}]}  # the event that a stream's last line stands for
_THINK, _THOUGHT = "<think>", "</think>"
_CONTEXT_FIELDS = ("n_ctx", "context_length", "max_model_len", "context_window")
_OVERFLOW = re.compile(
    r"(?:exceed|maximum|overflow|greater than).{0,40}context.(?:length|size|window)|n_ctx"
    r"|context.(?:length|size|window).{0,20}(?:exceed|of only)|(?:prompt|input) is too long",
    re.IGNORECASE,
)
_OWN_END = re.compile("stop|eos|end", re.IGNORECASE)
_CONTEXT = re.compile(r"(?:n_ctx|context (?:length|size|window))\D{1,12}(\d{3,7})", re.I)
_NO_CREDIT = re.compile(r"insufficient.(?:balance|quota|credit)|余额不足|欠费", re.I)
_QUOTED_CHARACTERS = 200


class TooLongError(ModelError):
    """The request does not fit the model's context, or the server behaves as if it did not."""

    context = 0  # tokens, if the server names them


def parsed(data: bytes) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _field(value: Any, *path: str | int) -> Any:
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def _text(value: Any, *path: str | int) -> str:
    """JSON can spell a lone surrogate, which no file or database would take."""
    text = _field(value, *path)
    return printable(text.encode(errors="replace").decode()) if isinstance(text, str) else ""


def models_in(listing: Any) -> dict[str, int] | None:
    """Each model's context in tokens, or 0. None if it is no list of models."""
    if not (isinstance(listing, dict) and isinstance(listing.get("data", 0), list | None)):
        return None
    found = {}
    for model in (listing["data"] or [])[: limits.MODELS]:  # Ollama has null before its first
        sizes = (_field(it, n) for it in (model, _field(model, "meta")) for n in _CONTEXT_FIELDS)
        if 0 < len(name := _text(model, "id")) <= limits.MODEL_NAME_CHARACTERS:
            found[name] = next((size for size in sizes if type(size) is int and size > 0), 0)
    return found


class Completion:
    """A reply as far as it has come, from a stream's events or from one whole object."""

    def __init__(self) -> None:
        self.written = ""  # with any reasoning that the model puts between tags
        self.reasoned = 0  # characters of the reasoning that the server sends apart
        self.ending = ""  # why it ended, once it has

    def take(self, event: Any) -> None:
        for part in ("delta", "message"):
            said = _field(event, "choices", 0, part)
            self.written += _text(said, "content")
            self.reasoned += len(_text(said, "reasoning_content") or _text(said, "reasoning"))
        self.ending = _text(event, "choices", 0, "finish_reason") or self.ending

    @property
    def is_whole(self) -> bool:
        return bool(self.text and _OWN_END.match(self.ending))

    @property
    def length(self) -> int:
        return len(self.written) + self.reasoned

    @property
    def text(self) -> str:
        """Without the reasoning, whose opening tag some chat templates write themselves."""
        written = self.written.lstrip()
        before, closed, after = written.partition(_THOUGHT)
        if written.startswith(_THINK) or (closed and _THINK not in before):
            return after.strip()
        return "" if _THINK.startswith(written) else written.strip()


def has_error(reply: Any) -> bool:
    return bool(_field(reply, "error")) or _field(reply, "object") == "error"


def error_in(reply: Any, status: int, host: str, key: str) -> ModelError | None:
    """What an error means, or None if it says no more than its status."""
    places: tuple[tuple[str, ...], ...] = (
        ("error", "message"),
        ("error",),
        ("message",),
        ("detail",),
    )
    reply = _field(reply, 0) if isinstance(reply, list) else reply
    said = next(filter(None, (_text(reply, *place) for place in places)), "")
    # Some services quote the key that they were given.
    said = " ".join((said.replace(key, "…") if key else said).split())[: 10 * _QUOTED_CHARACTERS]
    kind = f"{_text(reply, 'error', 'type')} {_text(reply, 'error', 'code')} {said}"
    if status == 402 or _NO_CREDIT.search(kind):
        return ModelError("The account at {host} is out of credit.", host=host)
    if status == 401:
        return ModelError(
            Message("{host} did not accept the key.", host=host)
            if key
            else Message("{host} asks for a key.", host=host)
        )
    is_overflow, named = status != 429 and _OVERFLOW.search(kind), _CONTEXT.search(said)
    said = said[:_QUOTED_CHARACTERS] + "…" * (len(said) > _QUOTED_CHARACTERS)
    message = Message("{host} answered with an error: {said}", host=host, said=said)
    if is_overflow:
        error = TooLongError(message)
        error.context = int(named[1]) if named else 0
        return error
    return ModelError(message) if said else None
