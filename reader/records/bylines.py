"""A list of authors that is known to be cut short ends in "et al.", as it would in print."""

from reader.records.paper import Record
from reader.system import Message

ET_AL = "et al."


def named(authors: list[str]) -> list[str]:
    """The authors without any closing "et al.", which is nobody."""
    return authors[:-1] if is_cut_short(authors) else authors


def editors_mark(editors: list[str]) -> str:
    """What follows the names where editors stand in for authors."""
    return Message("(ed.)") if len(editors) == 1 else Message("(eds.)")


def byline(record: Record) -> str:
    """Its people on one line, as in "Ona Vell, Ilo Tarsk (eds.)"."""
    names = ", ".join(record.people).replace(f", {ET_AL}", f" {ET_AL}")
    return names if record.authors or not names else f"{names} {editors_mark(record.editors)}"


def is_cut_short(authors: list[str]) -> bool:
    return authors[-1:] == [ET_AL]
