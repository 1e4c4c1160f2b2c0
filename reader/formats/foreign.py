"""Formats that are not imported, recognised so that the refusal can name them."""

import io
import re
import zipfile

from reader.formats.decoding import HARMLESS_BYTES, check_size
from reader.system import FormatError

_SIGNATURES = {
    b"%PDF-": "PDF",
    b"SQLite format 3\0": "SQLite",
    b"\xd0\xcf\x11\xe0": "Office 97-2003 (.xls, .doc)",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"PAR1": "Parquet",
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"7z\xbc\xaf": "7-Zip",
    b"Rar!\x1a": "RAR",
}
_ARCHIVE_MEMBERS = {
    "word/document.xml": "Word (.docx)",
    "ppt/presentation.xml": "PowerPoint (.pptx)",
    "xl/workbook.bin": "Excel binary (.xlsb)",
    "META-INF/container.xml": "EPUB",
    "content.xml": "OpenDocument (.ods, .odt)",
}
_TEXTS = {
    r"(?i:(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body|div|table|meta)\b)": "HTML",
    r"(?:<[?!][^>]*>\s*)*<rdf:RDF": "RDF",
    r"<\?xml|<\w+ xmlns": "XML",
    r"(?:%.*\n\s*)*\\documentclass": "LaTeX",
    r"---\n[\w-]+:": "YAML",
}
# Real workbooks shrink to about a tenth.
_GREATEST_COMPRESSION = 200


def _refusal(name: str, kind: str) -> FormatError:
    return FormatError(
        "{file} is in {format} format, which cannot be imported. "
        "Save or export the papers as BibTeX, RIS, CSV or xlsx.",
        file=name,
        format=kind,
    )


def refuse_foreign_bytes(data: bytes, name: str) -> None:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise _refusal(name, kind)
    if data[257:262] == b"ustar" and b"\0" in data[:257]:
        raise _refusal(name, "tar")


def refuse_foreign_text(head: str, name: str) -> None:
    for pattern, kind in _TEXTS.items():
        if re.match(pattern, head[:2000]):
            raise _refusal(name, kind)


def refuse_foreign_archive(data: bytes, name: str) -> None:
    """Refuse any ZIP archive but an Excel workbook of a sane size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.filename: member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FormatError(
            "{file} is a workbook or archive that is cut off or damaged.", file=name
        ) from error
    if "xl/workbook.xml" not in members:
        kinds = (kind for member, kind in _ARCHIVE_MEMBERS.items() if member in members)
        raise _refusal(name, next(kinds, "ZIP"))
    size = sum(members.values())
    check_size(size, name)
    if size > max(HARMLESS_BYTES, _GREATEST_COMPRESSION * len(data)):
        raise FormatError(
            "{file} unpacks to far more than any real workbook of its size.", file=name
        )
