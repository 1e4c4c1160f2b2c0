"""Labels that keep a model's summary or a derived title from passing as the authors' words."""

from collections.abc import Callable

from reader.markup import hypertext
from reader.records.paper import GUESSED_ABSTRACT, Record

# Part of the export formats, so never translated.
_SUMMARY = "[Model-written summary, not the authors' abstract] "
_GUESS = "[From the first page, and perhaps not the abstract] "
_TITLE = " [provisional title]"


def labelled_title(record: Record, notation: Callable[[str], str] = hypertext.as_text) -> str:
    """The title for an export, labelled if provisional, with its HTML put into `notation`."""
    return notation(record.title) + _TITLE * record.provisional_title


def labelled_abstract(record: Record) -> str:
    is_summary = record.provisional_abstract and bool(record.abstract)
    label = _GUESS if record.has_guessed_abstract else _SUMMARY
    return label * is_summary + hypertext.as_markdown(record.abstract)


def recognise(record: Record) -> None:
    """Turn the labels of an exported record back into its flags."""
    if record.title.endswith(_TITLE):
        record.title, record.provisional_title = record.title.removesuffix(_TITLE), True
    if record.abstract.startswith(_SUMMARY):
        record.abstract, record.provisional_abstract = record.abstract.removeprefix(_SUMMARY), True
    if record.abstract.startswith(_GUESS):
        record.abstract, record.provisional_abstract = record.abstract.removeprefix(_GUESS), True
        record.flags.append(GUESSED_ABSTRACT)
