"""Labels that keep a model's summary or a derived title from passing as the authors' words."""

from reader.paper import Record

# Part of the export formats, so never translated.
_SUMMARY = "[Model-written summary, not the authors' abstract] "
_TITLE = " [provisional title]"


def labelled_title(record: Record) -> str:
    return record.title + _TITLE if record.provisional_title else record.title


def labelled_abstract(record: Record) -> str:
    if record.provisional_abstract and record.abstract:
        return _SUMMARY + record.abstract
    return record.abstract


def recognise(record: Record) -> None:
    """Turn the labels of an exported record back into its flags."""
    if record.title.endswith(_TITLE):
        record.title, record.provisional_title = record.title.removesuffix(_TITLE), True
    if record.abstract.startswith(_SUMMARY):
        record.abstract, record.provisional_abstract = record.abstract.removeprefix(_SUMMARY), True
