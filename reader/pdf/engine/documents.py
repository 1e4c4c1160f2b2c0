"""Opening a file, and the plain text of its pages."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ctypes import byref
from pathlib import Path
from statistics import mode

import pypdfium2
from pypdfium2 import PdfDocument, PdfPage, PdfTextPage, raw

from reader.pdf import typography
from reader.pdf.facts import Source
from reader.records.paper import PAGE_LABEL
from reader.system import FormatError, PasswordError, cause_of, limits

PAGES_PER_OPENING = 40  # PDFium keeps the fonts and images of every page until it is closed
_END_WITHIN = 4096  # bytes at the end of a file in which PDFium looks for %%EOF
_LINE_END_HYPHEN = re.compile(f"[\x02\ufffe]|{typography.SOFT_HYPHEN}\r\n")


def opened(source: Source) -> tuple[PdfDocument, str]:
    """The document, and the password that opened it ("" if it needs none)."""
    path, name, passwords = source.path, source.name, source.passwords
    is_whole = _has_its_end(path, name)
    for password in ("", *passwords):
        try:
            document = PdfDocument(path, password or None)
        except pypdfium2.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise _refusal(error.err_code, name, is_whole) from error
        else:
            _check(document, name, is_whole)
            return document, password
    if any(passwords):
        raise PasswordError("That is not the password of {file}.", file=name)
    raise PasswordError("{file} is protected by a password.", file=name)


def _has_its_end(path: Path, name: str) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - _END_WITHIN, 0))
            return b"%%EOF" in file.read()
    except OSError as error:
        raise FormatError(
            "{file} cannot be read: {cause}.", file=name, cause=cause_of(error)
        ) from error


def _refusal(code: int, name: str, is_whole: bool) -> FormatError:
    if code == raw.FPDF_ERR_SECURITY:
        return FormatError("{file} is locked to its publisher’s own reading program.", file=name)
    if is_whole:
        return FormatError("{file} is damaged, and cannot be read as a PDF.", file=name)
    return _cut_off(name)


def _cut_off(name: str) -> FormatError:
    return FormatError("{file} is damaged: it is cut off before its end.", file=name)


def _check(document: PdfDocument, name: str, is_whole: bool) -> None:
    # PDFium would open what it can of half a file.
    if not (is_whole or raw.FPDF_DocumentHasValidCrossReferenceTable(document)):
        document.close()
        raise _cut_off(name)
    if (count := len(document)) > limits.PDF_PAGES:
        document.close()
        raise FormatError(
            "{file} has {count:,} pages, and the limit is {limit:,}.",
            file=name,
            count=count,
            limit=limits.PDF_PAGES,
        )


def metadata(document: PdfDocument, key: str) -> str:
    """A value from the document's metadata, or ""."""
    try:
        return typography.clean(document.get_metadata_value(key)[:2000])
    except UnicodeDecodeError:  # junk, as so much metadata is
        return ""


def page_labels(document: PdfDocument) -> dict[int, str]:
    """By page, the printed numbers that the file states, where they are not the page's own."""
    labels = {}
    for number in range(1, len(document) + 1):
        with suppress(UnicodeDecodeError):
            label = document.get_page_label(number - 1).strip()
            if label != str(number) and re.fullmatch(PAGE_LABEL, label):
                labels[number] = label
    # Some programs give every page one label, which tells no page from another.
    return labels if len(set(labels.values())) > 1 or len(labels) == 1 else {}


def page_of(document: PdfDocument, number: int, name: str) -> PdfPage:
    try:
        return document[number - 1]
    except pypdfium2.PdfiumError as error:
        raise FormatError("Page {page} of {file} is damaged.", page=number, file=name) from error


@contextmanager
def characters_of(page: PdfPage) -> Iterator[PdfTextPage]:
    """A page's characters, read with its text upright, as PDFium scrambles sideways lines."""
    shown = page.get_rotation()
    characters = page.get_textpage()
    if (upright := 90 * _usual_turns(characters)) != shown:
        characters.close()
        page.set_rotation(upright)
        characters = page.get_textpage()
        page.set_rotation(shown)
    with closing(characters):
        yield characters


def turns_of(characters: PdfTextPage, index: int) -> int:
    """By how many quarter turns, anticlockwise, a character is set."""
    matrix = raw.FS_MATRIX(1, 0, 0, 1)
    raw.FPDFText_GetMatrix(characters, index, byref(matrix))
    if not math.isfinite(matrix.a + matrix.b):
        return 0
    return round(2 * math.atan2(matrix.b, matrix.a) / math.pi) % 4


def _usual_turns(characters: PdfTextPage) -> int:
    count = characters.count_chars()
    samples = range(0, count, count // 15 + 1)
    return mode([turns_of(characters, index) for index in samples] or [0])


def plain_text(characters: PdfTextPage) -> str:
    """A page's text, far quicker than by `layout`, but with every line-end hyphen still soft."""
    text = _LINE_END_HYPHEN.sub(typography.SOFT_HYPHEN, characters.get_text_range())
    return typography.with_ligatures(text.replace("-\r\n", "-").replace("\r\n", " "))
