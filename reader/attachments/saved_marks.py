"""Taking the marks that were added or edited in a lent copy, by comparing it with what it held."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from reader.attachments import arrivals
from reader.formats.identifiers import letters
from reader.pdf.facts import Comment
from reader.pdf.page_text import is_repeat
from reader.records import line_merge
from reader.records.paper import Highlight
from reader.store import Transaction, clocks, highlights, notes, pdf_versions, squares
from reader.store.checks import storable


def take_highlights(
    transaction: Transaction,
    paper_id: int,
    saved: Sequence[Highlight],
    earlier: Sequence[Highlight],
    versions: Collection[str],
    *,
    is_partial: bool,
) -> list[Highlight]:
    """Take in new and edited highlights. Returns the `saved` ones, with the library's uids.

    `earlier` are those that the file may have had, the likeliest last. One that it lacks now is not
    removed, as programs also drop them when they flatten or print a file. `versions` are the stored
    files that this one is related to, in which the same place is the same highlight.
    """
    known = []
    for theirs in saved:
        befores = _counterparts(theirs, earlier, saved)
        twins = (replace(theirs, pdf=sha256) for sha256 in versions)
        new = next((t for t in twins if highlights.key_of(transaction, paper_id, t)), theirs)
        if befores and (is_partial or _was_ever_here(transaction, paper_id, befores[-1], new)):
            _take_edit(transaction, paper_id, theirs, befores)
        elif is_partial:
            arrivals.give_marks(transaction, paper_id, new.pdf, [new], [])
        else:
            arrivals.is_first_time(transaction, paper_id, *arrivals.signature_of(theirs))
            highlights.absorb(transaction, paper_id, [new])
        if theirs.is_area and not befores:
            squares.note_taken(transaction, paper_id, theirs.pdf, *versions)
        uid = _uid_here(transaction, paper_id, [*befores[-1:], new])
        known.append(replace(theirs, uid=uid or (befores[-1] if befores else theirs).uid))
    return known


def _counterparts(
    theirs: Highlight, earlier: Sequence[Highlight], saved: Sequence[Highlight]
) -> list[Highlight]:
    """The earlier forms of a highlight: by its uid, else by its place, else on a moved page."""
    if named := [each for each in earlier if theirs.uid and each.uid == theirs.uid]:
        return named
    if same := [each for each in earlier if _is_same_place(each, theirs)]:
        return same
    return [
        each
        for each in earlier
        if "" != letters(each.quote) == letters(theirs.quote)
        and _is_same_place(_on_page(each, theirs.rects[0].page), theirs)
        and not any(_is_same_place(each, other) for other in saved)
    ]


def _is_same_place(first: Highlight, second: Highlight) -> bool:
    return highlights.is_same_passage(first, replace(second, pdf=first.pdf))


def _on_page(highlight: Highlight, page: int) -> Highlight:
    shift = page - highlight.rects[0].page
    return replace(highlight, rects=tuple(r._replace(page=r.page + shift) for r in highlight.rects))


def _uid_here(transaction: Transaction, paper_id: int, spellings: list[Highlight]) -> str:
    """The library's uid for any of these forms of a highlight, which a sync may have united."""
    for each in spellings:
        if each.uid and transaction.get("highlights", (paper_id, each.uid)):
            return each.uid
    keys = (highlights.key_of(transaction, paper_id, each) for each in spellings)
    return next((key[1] for key in keys if key), "")


def _was_ever_here(
    transaction: Transaction, paper_id: int, before: Highlight, theirs: Highlight
) -> bool:
    """Whether the library has or removed a highlight, rather than lost it to a restore."""
    row = transaction.tables["highlights"].field((paper_id, before.uid))
    return bool(
        _uid_here(transaction, paper_id, [before, theirs]) or clocks.of(transaction.db, row)
    )


def _says_the_same(theirs: Highlight, before: Highlight) -> bool:
    """Whether a comment is unchanged. Reading drops outer blanks, and a repeat of the quote."""
    is_dropped = not (theirs.comment or theirs.is_area) and is_repeat(before.comment, theirs.quote)
    return theirs.comment.split() == before.comment.split() or is_dropped


def _take_edit(
    transaction: Transaction, paper_id: int, theirs: Highlight, befores: list[Highlight]
) -> None:
    before = befores[-1]
    # A program that drops our name for a highlight may drop its comment too.
    is_reworded = bool(theirs.comment or theirs.uid or not before.comment) and not any(
        _says_the_same(theirs, each) for each in befores
    )
    is_recoloured = all(theirs.colour != each.colour for each in befores)
    is_resized = theirs.pdf == before.pdf and not any(_is_same_place(b, theirs) for b in befores)
    if not (is_reworded or is_recoloured or is_resized):
        return
    key = (paper_id, _uid_here(transaction, paper_id, [before, theirs]))
    if (ours := transaction.get("highlights", key)) is None:  # removed here, but worked on there
        highlights.put(transaction, paper_id, theirs)
        return
    if is_reworded:
        comment = line_merge.kept(theirs.comment, before.comment, ours["comment"])
        transaction.put("highlights", key, {"comment": storable(comment)})
    if is_recoloured:
        transaction.put("highlights", key, {"colour": theirs.colour})
    if is_resized:
        shown = {"quote": storable(theirs.quote), "picture": theirs.picture}
        transaction.put("highlights", key, pdf_versions.place_of(theirs) | shown)


def take_comments(
    transaction: Transaction,
    paper_id: int,
    sha256: str,
    saved: Sequence[Comment],
    earlier: Sequence[list[Comment]],
) -> None:
    """Take in a file's sticky notes. A reworded one rewords its paragraph, unless we edited that.

    `earlier` are those of each copy that the file may have been saved from, the likeliest last.
    """
    had = {(each.text, each.page) for comments in earlier for each in comments}
    texts_before = {text for text, _ in had}
    said = Counter(each.text for each in saved)
    gone = [each for each in earlier[-1] if each.text not in said]
    for theirs in saved:
        is_moved = said[theirs.text] == 1 and theirs.text in texts_before
        if is_moved or (theirs.text, theirs.page) in had:
            continue
        note = notes.current(transaction, paper_id)
        before = next((each for each in reversed(gone) if each[1:3] == theirs[1:3]), None)
        found = before and re.search(
            rf"(?m)^{re.escape(before.text)}(?= \(\[p\. [^\]]+\]\(pdf:)", note
        )
        if before and found:
            gone.remove(before)
            arrivals.is_first_time(transaction, paper_id, theirs.page, theirs.text)
            reworded = note[: found.start()] + theirs.text + note[found.end() :]
            notes.save(transaction, paper_id, reworded)
        else:
            arrivals.give_marks(transaction, paper_id, sha256, [], [theirs])
