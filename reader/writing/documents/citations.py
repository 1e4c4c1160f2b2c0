"""The keys that some documents need from one .bib file, given their other bibliographies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reader.system import FormatError, Message, limits
from reader.writing.documents import latex, markdown
from reader.writing.documents.document import Document, Paragraph, Place
from reader.writing.documents.other_entries import Defined, OtherEntries
from reader.writing.documents.source_files import SourceFiles, real, stamp_of

_LATEX = (".tex", ".ltx", ".latex", ".rnw", ".rtex")
_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".mdown", ".mkd", ".pandoc")
_OTHER = (".bib", ".bbl", ".aux", ".bcf", ".log", ".ipynb", ".lyx", ".rtf", ".json")
_TEX_SIGN = re.compile(r"\\(?:documentclass|begin\{|section|input|[a-z]*cite)")


@dataclass
class Citations:
    files: SourceFiles
    wanted: dict[str, Place] = field(default_factory=dict)  # each key, where it is first cited
    optional: set[str] = field(default_factory=set)  # those of them that may be no keys at all
    elsewhere: dict[str, Defined] = field(default_factory=dict)  # cited from other entries
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    is_whole: bool = True

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [each for document in self.documents for each in document.paragraphs]

    def all_use(self, processor: str) -> bool:
        return all(document.processor == processor for document in self.documents)


def read_citations(
    paths: Sequence[Path], output: Path | None, files: SourceFiles, *, with_prose: bool = False
) -> Citations:
    """Raises only if none of the documents can be read."""
    found = Citations(files)
    _read_documents(found, paths, with_prose)
    if not found.documents:
        raise FormatError(found.problems[0] if found.problems else "Name a document.")
    cited = (key for each in found.documents for key in (*each.cited, *each.maybe_cited))
    others = OtherEntries(files, output, cited)
    defined = [others.of(document) for document in found.documents]
    # A document that names no bibliography is a part of the others, as pandoc joins its files.
    shared = {key: entry for each in defined for key, entry in each.items()}
    for document, own in zip(found.documents, defined, strict=True):
        _add(found, document, own if document.bibliographies else shared)
    found.problems += others.problems
    named = [each for document in found.documents for each in document.bibliographies]
    if output and named and found.wanted and not others.names_output:
        unnamed = Message("The document does not name {file} as a bibliography.", file=output.name)
        found.notices.append(named[0].place.says(unnamed))
    # An editor may have been writing one of them.
    found.is_whole &= all(stamp_of(path) == stamp for path, stamp in files.stamps.items())
    return found


def _read_documents(found: Citations, paths: Sequence[Path], with_prose: bool) -> None:
    """One that is an input of another, as with `*.tex`, is read only as that."""
    for path in paths:
        if any(document.includes(real(path)) for document in found.documents):
            continue
        try:
            document = _read(path, found.files, with_prose)
        except FormatError as error:
            found.problems.append(error.message)
            found.is_whole = False
        else:
            others = (each for each in found.documents if not document.includes(real(each.path)))
            found.documents = [*others, document]


def _read(path: Path, files: SourceFiles, with_prose: bool) -> Document:
    text, suffix = files.text(path), path.suffix.lower()
    if suffix in _OTHER:
        raise FormatError("{file} is not a LaTeX or Markdown document.", file=str(path))
    is_latex = suffix in _LATEX or (suffix not in _MARKDOWN and bool(_TEX_SIGN.search(text)))
    document = Document(path, "bibtex" if is_latex else "pandoc", files={real(path)})
    document.is_whole = bool(text.strip())
    (latex if is_latex else markdown).read(document, text, files, with_prose=with_prose)
    return document


def _add(found: Citations, document: Document, defined: dict[str, Defined]) -> None:
    # bibtex alone finds an entry whose key is in another case.
    fold = str.lower if document.processor == "bibtex" else str
    entries = {fold(key): entry for key, entry in defined.items()}
    for key, place in (document.maybe_cited | document.cited).items():
        if fold(key) in entries:
            found.elsewhere[key] = entries[fold(key)]
        elif len(found.wanted) >= limits.CITED_KEYS:
            many = Message("A document may cite {limit:,} keys.", limit=limits.CITED_KEYS)
            document.fault(place, many)
            break
        elif key in document.cited:
            found.optional.discard(key)
            found.wanted.setdefault(key, place)
        elif key not in found.wanted:
            found.optional.add(key)
            found.wanted[key] = place
    if document.cites_all:
        found.elsewhere |= defined
    found.problems += document.problems
    found.notices += document.notices
    found.is_whole &= document.is_whole
