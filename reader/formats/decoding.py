"""From the bytes of a file to its text, whatever the compression and encoding."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

from reader.system import FormatError, Message, limits

# Real lists shrink to between a third and a tenth.
_GREATEST_COMPRESSION = 100
HARMLESS_BYTES = 20_000_000  # may be unpacked, however small the packed file is
# The encodings that the window offers. Python also accepts the name in each label's brackets.
ENCODINGS = {
    "utf-8": Message("Unicode (UTF-8)"),
    "gb18030": Message("Simplified Chinese (GB18030)"),
    "cp1252": Message("Western European (Windows-1252)"),
    "big5": Message("Traditional Chinese (Big5)"),
    "cp932": Message("Japanese (CP932)"),
    "cp949": Message("Korean (CP949)"),
    "cp1251": Message("Cyrillic (Windows-1251)"),
    "cp1250": Message("Central European (Windows-1250)"),
    "mac-roman": Message("Western European (MacRoman)"),
    "utf-16-le": Message("Unicode (UTF-16LE)"),
    "utf-16-be": Message("Unicode (UTF-16BE)"),
    "utf-32-le": Message("Unicode (UTF-32LE)"),
    "utf-32-be": Message("Unicode (UTF-32BE)"),
}
# Python offers these as text codecs, but no file is saved in them.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")
_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)


def check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise FormatError(
            "{file} holds more than {limit:,} MB. Split it into smaller files.",
            file=name,
            limit=limits.FILE_BYTES // 1_000_000,
        )


def decompressed(data: bytes, name: str) -> bytes:
    most = min(limits.FILE_BYTES, max(HARMLESS_BYTES, _GREATEST_COMPRESSION * len(data)))
    # Twice, because some servers compress a .gz file again.
    for _ in range(2):
        if not data.startswith(b"\x1f\x8b"):
            break
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
                data = stream.read(most + 1)
        except (EOFError, OSError, zlib.error) as error:
            raise FormatError(
                "{file} is a gzip file that is cut off or damaged.", file=name
            ) from error
        check_size(len(data), name)
        if len(data) > most:
            raise FormatError(
                "{file} unpacks to far more than any real list of its size.", file=name
            )
    return data


def detected(data: bytes, name: str) -> tuple[str, str]:
    """The text of a file whose encoding nobody named, and its codec if that was a guess."""
    # UTF-8 is no guess: scored against the others, a short file with a dash can lose to GB18030.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # which UTF-16 is full of
            return data.decode("utf-8-sig"), ""
    if is_utf8_with_strays(data):
        return data.decode("utf-8-sig", "replace"), "utf-8"
    from charset_normalizer import from_bytes

    guessed = ["utf_8", "utf_16", "utf_16_le", "utf_32", "gb18030", "cp1252"]
    # Many samples, as an English list may have only a few lines that are not ASCII.
    match = from_bytes(data, cp_isolation=guessed, steps=2000).best()
    if match is None:
        raise FormatError(
            "{file} is not a text file or a spreadsheet, or it is damaged."
            " If it is text, name its encoding.",
            file=name,
        )
    codec = codecs.lookup(match.encoding).name
    return str(match).removeprefix("\ufeff"), "" if match.bom or codec == "utf-8" else codec


def is_utf8_with_strays(data: bytes) -> bool:
    """Whether pasting left a few bytes of another encoding in UTF-8.

    No encoding fits such a file, and the likeliest would garble all of its other letters.
    """
    sound = data.decode(errors="ignore")
    strays = len(data) - len(sound.encode())
    letters = len(sound) - len(sound.encode("ascii", "ignore"))
    is_marked = data.startswith(codecs.BOM_UTF8)
    return strays > 0 and b"\0" not in data and (is_marked or letters >= 2 * strays)


def stray_byte(text: str, name: str) -> list[str]:
    """A notice of the first byte that was replaced or escaped while UTF-8 was decoded, if any."""
    if not (first := re.search("[\ufffd\udc80-\udcff]", text)):
        return []
    notice = Message(
        "{file}, line {line}: A byte is not valid UTF-8, though the rest of the file is.",
        file=name,
        line=with_plain_line_ends(text[: first.start()]).count("\n") + 1,
    )
    return [notice]


def decoded(data: bytes, name: str, encoding: str = "utf-8") -> str:
    """The text of a file in a known encoding. A byte that does not fit is refused by its line."""
    codec = _text_codec(encoding, name)
    try:
        return data.decode(codec)
    except UnicodeDecodeError as error:
        before = with_plain_line_ends(error.object[: error.start].decode(codec, "replace"))
        fault = Message(
            "{file}, line {line}: The byte {byte} is not valid {encoding}.",
            file=name,
            line=before.count("\n") + 1,
            byte=f"0x{error.object[error.start]:02X}",
            encoding=encoding,
        )
        raise FormatError(
            "{problem} The file is in another encoding, or it is cut off or damaged.", problem=fault
        ) from error


def _text_codec(encoding: str, name: str) -> str:
    """Python's name for an encoding that the user named. Raises if files are not saved in it."""
    with suppress(LookupError, ValueError):
        "a".encode(encoding)  # unlike a look-up, this refuses codecs such as hex
        if (codec := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
            return codec
    raise FormatError(
        "{file} cannot be read as “{encoding}”, which is not a text encoding"
        " such as UTF-8, GB18030 or Windows-1252.",
        file=name,
        encoding=encoding[:50],
    )


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Only "\\n" ends a line."""
    number, position = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", position, line.start())
        position = line.end()
        yield number, line[0]
