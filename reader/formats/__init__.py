"""File formats: bytes to records and problems, and papers to bytes."""

from reader.formats.decoding import ENCODINGS
from reader.formats.export import export, export_bytes, export_chunks, format_for
from reader.formats.input_files import read_bytes, read_file, read_text, starter, unpacked_file
from reader.formats.registry import EXPORT_FORMATS

__all__ = [
    "ENCODINGS",
    "EXPORT_FORMATS",
    "export",
    "export_bytes",
    "export_chunks",
    "format_for",
    "read_bytes",
    "read_file",
    "read_text",
    "starter",
    "unpacked_file",
]
