"""Compiles a .bib file's entries with real LaTeX, and says which of them fail."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from reader.formats.fields.tex_characters import EAST_ASIAN

STYLES = ("abbrv", "alpha", "plainnat", "biber")
_PATIENCE = 1800  # seconds
_MARK = r"\typeout{ENTRY \detokenize{#1}}"


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def is_east_asian(entry):
    """Whether the fields that a style prints need XeLaTeX."""
    printed = re.sub(r"(?ms)^  (?:abstract|keywords|comment|source\w+) = .*?\},$", "", entry)
    return bool(re.search(f"[{EAST_ASIAN}]", printed))


def _document(style, packages):
    if style == "biber":
        mark = r"\AtEveryBibitem{\typeout{ENTRY \strfield{entrykey}}}"
        head, body = (
            rf"\usepackage{{biblatex}}\addbibresource{{a.bib}}{mark}",
            r"\printbibliography",
        )
    else:
        head = r"\usepackage{natbib}" * (style == "plainnat")
        body = rf"\bibliographystyle{{{style}}}\bibliography{{a}}"
    return (
        rf"\documentclass{{article}}{packages}{head}\hbadness=10000 \hfuzz=999pt"
        rf"\begin{{document}}\nocite{{*}}{body}\end{{document}}"
    )


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, input=b"", timeout=_PATIENCE)
    return done.returncode, done.stdout.decode(errors="replace")


def errors(bib, style, folder, *, engine="pdflatex", packages=("",), draft=True):
    """What stops each of the documents with these `packages`, or loses a character, by entry.

    The key "" stands for a fault of the whole file.
    """
    folder = Path(folder)
    for old in folder.glob("a.*"):
        old.unlink()
    (folder / "a.bib").write_text(bib, "utf-8")
    (folder / "a.tex").write_text(_document(style, packages[0]), "utf-8")
    quick = ["-draftmode" if engine == "pdflatex" else "-no-pdf"] * draft
    latex = (engine, "-interaction=nonstopmode", *quick, "a")
    _run(folder, *latex)
    status, said = _run(folder, "biber" if style == "biber" else "bibtex", "a")
    if status:
        return {"": re.sub(r"(?m)^(?:Warning|Realloc|INFO|WARN).*\n", "", said)[-900:]}
    bbl = (folder / "a.bbl").read_bytes()
    if len(re.findall(rb"\\bibitem|\\entry\{", bbl)) != len(re.findall(r"(?m)^@(?!pre)\w+\{", bib)):
        return {"": f"Entries were lost: {said[-600:]}"}
    marked = re.sub(rb"(?s)(\\bibitem(?:\[.*?\])?\{([^{}\s]+)\}\r?\n)", _marked, bbl)
    (folder / "a.bbl").write_bytes(marked)
    found = {}
    for each in packages:
        (folder / "a.tex").write_text(_document(style, each), "utf-8")
        # The second run reads the labels that the first has written.
        for _ in range(1 if style == "biber" else 2):
            _run(folder, *latex)
            found |= _in_log((folder / "a.log").read_text("utf-8", errors="replace"), engine)
        (folder / "a.aux").unlink(missing_ok=True)
    return found


def _marked(item):
    return _MARK.encode().replace(b"#1", item[2]) + item[1]


def _in_log(log, engine):
    lost = "Missing character" if engine == "pdflatex" else "Invalid UTF-8"
    found, key = {}, ""
    for line in re.finditer(rf"(?m)^ENTRY (.*)|^(?:! |{lost})(?=((?:.*\n){{1,9}}))", log):
        if line[1] is not None:
            key = line[1]
        else:
            found.setdefault(key, line[2])
    return found


def printed(bib, style, folder, **options):
    """The text of the list of references, on one line."""
    assert errors(bib, style, folder, draft=False, **options) == {}
    return " ".join(_run(folder, "pdftotext", "a.pdf", "-")[1].split())
