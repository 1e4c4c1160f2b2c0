"""From the bytes of a file to its text, whatever the compression and encoding."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator

from reader import limits
from reader.errors import FormatError
from reader.messages import Message

# Real lists shrink to between a third and a tenth.
_GREATEST_COMPRESSION = 100
_HARMLESS_BYTES = 20_000_000
_SAMPLE_BYTES = 200_000
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)


def check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise FormatError(
            Message(
                "{file} holds more than {limit:,} MB. Split it into smaller files.",
                file=name,
                limit=limits.FILE_BYTES // 1_000_000,
            )
        )


def decompressed(data: bytes, name: str) -> bytes:
    most = min(limits.FILE_BYTES, max(_HARMLESS_BYTES, _GREATEST_COMPRESSION * len(data)))
    # Twice, because some servers compress a .gz file again.
    for _ in range(2):
        if data.startswith(b"\x1f\x8b"):
            data = _gunzip(data, name, most)
    return data


def _gunzip(data: bytes, name: str, most: int) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            unpacked = stream.read(most + 1)
    except (EOFError, OSError, zlib.error) as error:
        raise FormatError(
            Message("{file} is a gzip file that is cut off or damaged.", file=name)
        ) from error
    check_size(len(unpacked), name)
    if len(unpacked) > most:
        raise FormatError(
            Message("{file} unpacks to far more than any real list of its size.", file=name)
        )
    return unpacked


def decoded(data: bytes, name: str) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise FormatError(
                Message("{file} is Unicode text that is cut off or damaged.", file=name)
            ) from error
    sample = data[:_SAMPLE_BYTES].rstrip(b"\0")
    controls = len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample))
    if b"\0" in sample and controls > 4 + len(sample) // 50:
        raise FormatError(Message("{file} is not a text file or a spreadsheet.", file=name))
    try:
        return data.decode()
    except UnicodeDecodeError:
        from reader.formats.legacy_encodings import guessed_text

        return guessed_text(data)


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 and min(even, odd) <= max(even, odd) // 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Only "\\n" ends a line."""
    number, position = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", position, line.start())
        position = line.end()
        yield number, line[0]
