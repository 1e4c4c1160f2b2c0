"""Which server and model the user has named. The launch reads this, so it loads no HTTP code."""

import json
import logging
import os
import re
from dataclasses import asdict, dataclass, replace
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple
from unicodedata import normalize

from reader.assistant.languages import SIMPLIFIED_CHINESE
from reader.system import Message, StorageError, cause_of, paths
from reader.system.disk import replacing
from reader.system.permissions import PRIVATE_FILE

URL_VARIABLE, MODEL_VARIABLE, KEY_VARIABLE = "READER_MODEL_URL", "READER_MODEL", "READER_MODEL_KEY"
PRESETS = {
    "Ollama": "http://localhost:11434/v1",
    "LM Studio": "http://localhost:1234/v1",
    "llama.cpp": "http://localhost:8080/v1",
    "DeepSeek": "https://api.deepseek.com/v1",
}
_ADDRESS = re.compile(r"(?:(?P<scheme>\w+)://)?(?P<host>[^/?#]*)(?P<rest>.*)", re.DOTALL)
_ENDPOINT = re.compile(r"(?:/chat/completions|/models)?/*$")


class Server(NamedTuple):
    address: str  # as `Server.at` tidies it, which need not make it valid
    model: str = ""
    context: int = 0  # tokens, if its list of models said

    @classmethod
    def at(cls, typed: str, model: str = "", context: int = 0) -> "Server":
        """From an address as people type it: "localhost:11434", or that of the endpoint itself."""
        parts = _ADDRESS.fullmatch(normalize("NFKC", typed).strip())
        assert parts  # each of its groups may be empty
        host = parts["host"].lower()
        is_own = _is_this_computer(host) or re.search(r":(?!443$)\d+$", host)
        scheme = (parts["scheme"] or ("http" if is_own else "https")).lower()
        path = _ENDPOINT.sub("", parts["rest"], count=1) or "/v1"
        return cls(f"{scheme}://{host}{path}", model.strip(), context)

    @property
    def host(self) -> str:
        """With its port."""
        return self.address.split("/")[2].rpartition("@")[2]

    @property
    def origin(self) -> str:
        """What a key belongs to."""
        return "/".join(self.address.split("/")[:3])

    @property
    def is_local(self) -> bool:
        return _is_this_computer(self.host)

    @property
    def disclosure(self) -> str:
        return Message(
            "{host} is not this computer. It will be sent the titles, abstracts and passages that"
            " you translate or ask about, those of the next two papers while translation is on,"
            " the glossary’s terms in them, and your questions. Your notes, tags, comments and"
            " drafts are never sent.",
            host=self.host,
        )


def _is_this_computer(host: str) -> bool:
    name = re.sub(r":\d*$", "", host).strip("[]")
    try:
        number = ip_address(name)
    except ValueError:
        return name == "localhost"
    number = (number.ipv4_mapped if isinstance(number, IPv6Address) else None) or number
    return number.is_loopback or number.is_unspecified  # servers print 0.0.0.0 as their address


@dataclass(frozen=True)
class Setup:
    """What the set-up saved in the app's folder. It never holds a key."""

    address: str = ""
    model: str = ""
    context: int = 0
    language: str = SIMPLIFIED_CHINESE
    keyed: tuple[str, ...] = ()  # the origins whose keys are in the keyring
    told: tuple[str, ...] = ()  # the origins of which the user was told what they are sent

    @classmethod
    def load(cls) -> "Setup":
        try:
            stored = json.loads(paths.model_setup().read_bytes())
            values = {name: type(usual)(stored[name]) for name, usual in asdict(cls()).items()}
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, LookupError, TypeError) as error:
            logging.getLogger(__name__).warning("The model server must be set up again. %r", error)
            return cls()
        return cls(**values)

    def save(self) -> None:
        paths.make_home()
        try:
            with replacing(paths.model_setup()) as temporary:
                temporary.touch(PRIVATE_FILE)
                temporary.write_text(json.dumps(asdict(self), indent=1), "utf-8")
        except OSError as error:
            raise StorageError(
                "{file} could not be written: {cause}.",
                file=str(paths.model_setup()),
                cause=cause_of(error),
            ) from error

    @property
    def server(self) -> Server | None:
        """The one that the environment names, or else the saved one."""
        model = os.environ.get(MODEL_VARIABLE, "")
        if address := address_in_environment():
            return Server.at(address, model)
        if not self.address:
            return None
        return Server.at(self.address, model or self.model, 0 if model else self.context)

    def must_tell_of(self, server: Server) -> bool:
        return not (server.is_local or server.origin in self.told)

    def having_told_of(self, server: Server) -> "Setup":
        return (
            replace(self, told=(*self.told, server.origin)) if self.must_tell_of(server) else self
        )


def address_in_environment() -> str:
    return os.environ.get(URL_VARIABLE, "").strip()
