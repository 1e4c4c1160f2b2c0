"""From a file, a download or the clipboard to records. Parsers load when they are first used."""

import io
from dataclasses import replace
from pathlib import Path

from reader.formats import foreign
from reader.formats.decoding import (
    ENCODINGS,
    check_size,
    decoded,
    decompressed,
    detected,
    stray_byte,
)
from reader.records.paper import Parsed
from reader.system import FormatError, Message, cause_of
from reader.system.paths import DATA

_CHUNK_BYTES = 1 << 20


def starter() -> Parsed:
    """The papers of a new library, each with a model-written summary."""
    return read_bytes(_content(DATA / "starter.jsonl"), "starter.jsonl", "utf-8")


def read_file(path: Path, encoding: str = "") -> Parsed:
    from reader.formats.site_files import read_pair

    return read_pair(path, lambda each: read_bytes(_content(each), each.name, encoding))


def unpacked_file(path: Path) -> bytes:
    return decompressed(_content(path), path.name)


def _content(path: Path) -> bytes:
    if path.is_dir():
        raise FormatError("{file} is a folder. Choose the files in it.", file=str(path))
    try:
        check_size(path.stat().st_size, path.name)
        with path.open("rb") as file, io.BytesIO() as data:
            # A pipe or a device has no size, so it is measured as it is read.
            while data.write(file.read(_CHUNK_BYTES)):
                check_size(data.tell(), path.name)
            return data.getvalue()
    except OSError as error:
        raise FormatError(
            "{file} cannot be read: {cause}.", file=str(path), cause=cause_of(error)
        ) from error


def read_bytes(data: bytes, name: str, encoding: str = "") -> Parsed:
    """The records in a file's bytes. With no `encoding` it is guessed, and a notice says so."""
    check_size(len(data), name)
    data = decompressed(data, name)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        foreign.refuse_foreign_archive(data, name)
        from reader.formats.files import xlsx

        return xlsx.parse(data, name)
    foreign.refuse_foreign_bytes(data, name)
    text, guess = (decoded(data, name, encoding), "") if encoding else detected(data, name)
    del data
    return _read_guessed(text, name, guess) if guess else read_text(text, name)


def _read_guessed(text: str, name: str, encoding: str) -> Parsed:
    label = ENCODINGS[encoding]
    try:
        parsed = read_text(text, name)
    except FormatError as error:
        raise FormatError(
            "{cause} Its encoding was guessed to be {encoding}.",
            cause=error.message,
            encoding=label,
        ) from error
    notice = Message(
        "The encoding of {file} was guessed to be {encoding}. If letters look wrong,"
        " undo the import and name another encoding.",
        file=name,
        encoding=label,
    )
    strays = stray_byte(text, name) if encoding == "utf-8" else []
    return replace(parsed, notices=[*parsed.notices, *strays, notice], guessed_encoding=encoding)


def read_text(text: str, name: str) -> Parsed:
    from reader.formats.detection import parse_text

    check_size(len(text), name)
    return parse_text(text, name)
