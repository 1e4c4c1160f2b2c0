"""The signed list of an index's files, which is checked before any of them is opened.

Whoosh's files hold pickles, which can run code. The signature takes a secret of this user and
the index's own path, so an index that was copied from anywhere is ignored and built anew.
"""

import hashlib
import hmac
import json
import os
import re
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from reader import __version__
from reader.search import landmarks
from reader.system.disk import replacing
from reader.system.paths import home

FORMAT = 7
_SEAL_NAME = re.compile(r"seal-([0-9]{1,9})")
_SECRET_BYTES = 32
_MOST_SEAL_BYTES = 50_000_000

FileFacts = tuple[int, int, str]  # size, time of change, SHA-256


class DamagedIndexError(Exception):
    """An index file is not as it was written. Never leaves this package."""


@dataclass(frozen=True)
class Seal:
    generation: int
    epoch: str
    revision: int  # of the store, when the newest segment was read from it
    last_id: int  # every paper up to this one is in the index
    files: dict[str, FileFacts]
    pdfs: list[str] = field(default_factory=list)  # in an index of pages, the SHA-256 of each PDF
    landmark: str = landmarks.NONE


def seal_name(generation: int) -> str:
    return f"seal-{generation}"


def latest_generation(folder: Path) -> int:
    """The number of the newest seal, or 0 if there is none.

    Each commit writes a new seal, as Windows cannot overwrite one that is being read.
    """
    try:
        found = [_SEAL_NAME.fullmatch(name) for name in os.listdir(folder)]  # noqa: PTH208
    except OSError:
        return 0
    return max((int(match[1]) for match in found if match), default=0)


def read_seal(folder: Path) -> Seal | None:
    """The latest seal, or None unless this user and this version signed it for this folder."""
    while generation := latest_generation(folder):
        try:
            with (folder / seal_name(generation)).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                signature, _, body = file.read(min(size, _MOST_SEAL_BYTES)).partition(b"\n")
            secret = _secret_path().read_bytes()
        except OSError:
            if latest_generation(folder) != generation:  # an update replaced it meanwhile
                continue
            return None
        if len(secret) == _SECRET_BYTES and hmac.compare_digest(
            signature, _signature(secret, folder, generation, body)
        ):
            return Seal(**json.loads(body))
        break
    return None


def write_seal(folder: Path, seal: Seal) -> None:
    body = json.dumps(asdict(seal)).encode()
    signature = _signature(_ensure_secret(), folder, seal.generation, body)
    with replacing(folder / seal_name(seal.generation)) as temporary:
        temporary.write_bytes(signature + b"\n" + body)


def break_seal(folder: Path, seal: Seal) -> None:
    """Make a damaged index count as missing from now on."""
    # Emptied, since removing it could uncover an older one. If this fails, an update still
    # finds the damage by itself.
    with suppress(OSError):
        os.truncate(folder / seal_name(seal.generation), 0)


def file_facts(path: Path) -> FileFacts:
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        return status.st_size, status.st_mtime_ns, hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(folder: Path, name: str, facts: FileFacts, *, thorough: bool) -> bool:
    """Whether a file is as sealed. Unless `thorough`, an unchanged size and time suffice."""
    size, changed, digest = facts
    try:
        status = (folder / name).stat()
        if status.st_size != size:
            return False
        if status.st_mtime_ns == changed and not thorough:
            return True
        return file_facts(folder / name)[2] == digest
    except OSError:
        return False


def _signature(secret: bytes, folder: Path, generation: int, body: bytes) -> bytes:
    # A release may change what plain text, a word or a stem is.
    context = [FORMAT, __version__, str(folder.resolve()), generation]
    return hmac.new(secret, json.dumps(context).encode() + body, "sha256").hexdigest().encode()


def _secret_path() -> Path:
    return home() / "index.key"


def _ensure_secret() -> bytes:
    from filelock import FileLock

    path = _secret_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):  # two libraries may be indexed at once
        if not path.is_file() or path.stat().st_size != _SECRET_BYTES:
            with replacing(path) as temporary:
                temporary.touch(mode=0o600)
                temporary.write_bytes(secrets.token_bytes(_SECRET_BYTES))
        return path.read_bytes()
