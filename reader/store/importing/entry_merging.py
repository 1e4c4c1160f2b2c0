"""Combining two records' editors, and what their BibTeX entries said beyond the columns.

Much of that describes one publication of a work. It stays only while the paper is that one.
"""

import re
from dataclasses import replace

from reader.formats.fields import source_entry, tex
from reader.formats.fields.bibtex_fields import OF_THE_VENUE, SPELLINGS
from reader.formats.fields.source_entry import TYPE
from reader.formats.identifiers import letters, record_key
from reader.records.bylines import is_cut_short, named
from reader.records.paper import Record
from reader.store.importing.publications import is_elsewhere

_COLUMN_OF = {name: column for column, names in SPELLINGS.items() for name in names}
_FORTHCOMING = re.compile(
    r"(?i)in.?press|to.appear|forthcoming|submi[st]|under.review|in.?preparation|ahead.of.print"
    r"|accepted|录用|待刊|待发表"
)


def with_entries_joined(merged: Record, ours: Record, theirs: Record) -> Record:
    """`merged`, which has the other fields of the two, with their editors and entries."""
    has_news = theirs.bibtex not in ({}, ours.bibtex) or theirs.editors not in ([], ours.editors)
    if not has_news and (merged is ours or not (ours.bibtex or ours.editors)):
        return merged
    if merged.venue != ours.venue and is_elsewhere(ours, merged):
        merged = without_venue_details(merged)
    fits = not is_elsewhere(theirs, merged)
    if theirs.editors and not merged.editors and "editors" not in merged.edited:
        merged = _with_editors(merged, theirs, fits)
    if theirs.bibtex and "bibtex" not in merged.edited:
        merged = _with_fields(merged, ours, theirs, fits)
    fields = source_entry.current(merged)
    if merged.pages and not ours.pages:  # so it has appeared since
        fields = _without_promises(fields)
    return replace(merged, bibtex=fields)


def without_venue_details(paper: Record) -> Record:
    """The paper without its volume's editors, and the fields that describe its publication."""
    fields = {name: value for name, value in paper.bibtex.items() if name not in OF_THE_VENUE}
    return replace(paper, bibtex=fields, editors=[] if paper.authors else paper.editors)


def are_its_editors(names: list[str], record: Record) -> bool:
    """Whether some authors are the editors of a work that has none, as some programs say."""
    spelt = [[letters(name) for name in named(each)] for each in (names, record.editors)]
    return bool(names) and not record.authors and spelt[0] == spelt[1]


def _with_editors(merged: Record, theirs: Record, fits: bool) -> Record:
    if theirs.second_hand and merged.authors and not merged.second_hand:
        return merged
    if are_its_editors(merged.authors, theirs):  # as release 2 stored them
        if "authors" in merged.edited:
            return merged
        return replace(merged, authors=[], editors=theirs.editors)
    return replace(merged, editors=theirs.editors) if fits or not merged.authors else merged


def _with_fields(merged: Record, ours: Record, theirs: Record, fits: bool) -> Record:
    """The record with the fields of their entry that ours lacks, where they hold for it too."""
    is_its_source = (
        record_key(theirs) == record_key(merged) and theirs.container == merged.container
    )
    if is_its_source and merged.kind in ("", "misc", "phdthesis") and TYPE not in merged.bibtex:
        # Release 2 knew fewer entry types, and took the others for these.
        is_kept = "kind" in merged.edited or TYPE not in theirs.bibtex
        merged = merged if is_kept else replace(merged, kind=theirs.kind)
    fits = fits and merged.kind in ("", theirs.kind)
    held = source_entry.current(merged)
    spelt = {_COLUMN_OF[name] for name in held if name in _COLUMN_OF}
    offered = source_entry.current(replace(merged, bibtex=theirs.bibtex))
    if merged.pages and not theirs.pages:
        offered = _without_promises(offered)

    def is_wanted(name: str) -> bool:
        if name in OF_THE_VENUE and not fits:
            return False
        if not (column := _COLUMN_OF.get(name)):
            return True
        # Another file's way to state a fact that we have may well be the worse one.
        is_theirs = is_its_source or getattr(ours, column) != getattr(merged, column)
        return column not in spelt and (is_theirs or column in ("title", "authors", "editors"))

    return replace(merged, bibtex={n: v for n, v in offered.items() if is_wanted(n)} | held)


def _without_promises(fields: dict[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in fields.items()
        if not (name in ("note", "pubstate") and _FORTHCOMING.search(value))
    }


def with_others(paper: Record, source: Record) -> Record:
    """The paper with the "et al." of the record that it came from, which release 2 dropped."""
    was_dropped = is_cut_short(source.authors) and paper.authors == named(source.authors)
    is_mended = was_dropped and "authors" not in paper.edited
    return replace(paper, authors=source.authors) if is_mended else paper


def without_echo(ours: Record, theirs: Record) -> Record:
    """Their record without what an export of ours says anyway, so that one is no news."""
    has_news = not theirs.bibtex.items() <= ours.bibtex.items()
    if theirs.uid or not (has_news or (theirs.note and ours.bibtex)) or is_elsewhere(ours, theirs):
        return theirs
    from reader.formats.files.bibtex_export import entry_of

    kind, written = entry_of(ours, "original")

    def is_echo(name: str, value: str) -> bool:
        if name == TYPE:
            return value == kind
        if name == "title" and "subtitle" not in theirs.bibtex:
            return _kept_capitals(value) <= _kept_capitals(written.get(name, ""))
        return written.get(name, "").split() == value.split()

    news = {name: value for name, value in theirs.bibtex.items() if not is_echo(name, value)}
    # The fields of one column are read together.
    columns = {_COLUMN_OF[name] for name in news if name in _COLUMN_OF}
    news |= {
        name: value for name, value in theirs.bibtex.items() if _COLUMN_OF.get(name) in columns
    }
    # A field that the user added by hand may be worded like a remark, and be read as one.
    said = {f"{name}: {written.get(name)}" for name in ours.bibtex} | {written.get("note", ":")}
    remarks = set(map(tex.read_note, said))
    note = "\n\n".join(each for each in theirs.note.split("\n\n") if each not in remarks)
    return replace(theirs, bibtex=news, note=note)


def _kept_capitals(title: str) -> set[int]:
    """Which of a title's capitals, counted from 0, stand in braces. The first needs none."""
    kept, depth, count = set(), 0, 0
    for sign in re.sub(r"\\(?:[a-zA-Z]+|.)", "", title):
        depth += (sign == "{") - (sign == "}")
        if sign.isupper():
            if depth and count:
                kept.add(count)
            count += 1
    return kept
