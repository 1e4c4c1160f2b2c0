"""Documents and papers for the tests of `cite`."""

import re

from reader.records.paper import Record
from reader.writing.documents.citations import read_citations
from reader.writing.documents.source_files import SourceFiles

TITLES = {
    "tarsk2024tidal": ("Ilo Tarsk", 2024, "Tidal Sorting of Gradients"),
    "vell2023moss": ("Oda Vell", 2023, "Moss Grows on Sparse Graphs"),
    "fen2025reed": ("Ari van der Fen", 2025, "REED: Routing Every Expert Daily"),
}


def papers():
    return [
        Record(title=title, authors=[name], year=year, citation_key=key, venue="ICML", abstract=key)
        for key, (name, year, title) in TITLES.items()
    ]


def latex(body, preamble=""):
    return f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def saved(folder, files):
    """Write some files, and return the first one's path."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / next(iter(files))


def read(folder, files, **options):
    return read_citations([saved(folder, files)], None, SourceFiles(), **options)


def sure(citations):
    return set(citations.wanted) - citations.optional


def meant(files):
    """In the samples, the keys that are cited begin with "y", and those that are not with "n"."""
    return set(re.findall(r"\by\d+\b", " ".join(files.values())))


def keys_in(path):
    return re.findall(r"^@\w+\{(.*),$", path.read_text("utf-8"), re.MULTILINE)
