"""The style of the American Psychological Association, 7th edition."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from reader.formats.styles.names import Byline, Name
from reader.formats.styles.wording import (
    Text,
    around,
    italic,
    joined,
    labelled_edition,
    labelled_pages,
    page_range,
    plain,
    sentences,
    series,
    text,
)
from reader.formats.styles.work import Work
from reader.records import web_links

_MOST_NAMES = 20
_DESCRIPTIONS = {
    "manuscript": "Unpublished manuscript",
    "software": "Computer software",
    "dataset": "Data set",
}


def references(works: Sequence[Work]) -> list[Text]:
    """In the order of their authors. Those with the same authors and year get a letter each."""
    ordered = sorted(works, key=lambda work: (_source_of(work), _folded(_unarticled(work))))
    totals, seen = Counter(map(_source_of, works)), Counter[object]()
    result = []
    for work in ordered:
        source, letter = _source_of(work), ""
        if totals[source] > 1:
            rounds, place = divmod(seen[source], len(ascii_lowercase))
            letter = "-" * (not work.year) + ascii_lowercase[place] * (rounds + 1)
            seen[source] += 1
        result.append(_reference(work, f"({work.year or 'n.d.'}{letter})"))
    return result


def _source_of(work: Work) -> tuple[tuple[tuple[str, str], ...], str]:
    people = work.authors or (None if work.is_part else work.editors)
    names = people.names if people else [Name("", _unarticled(work))]
    return tuple((_folded(name.family), _folded(name.initials)) for name in names), work.year


def _unarticled(work: Work) -> str:
    first, _, rest = plain(work.title).partition(" ")
    return rest if first in ("A", "An", "The") and rest else plain(work.title)


def _folded(words: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words.casefold())))


def _reference(work: Work, date: str) -> Text:
    title = work.title if work.is_part else _whole_title(work)
    people = _byline(work.authors)
    if work.editors and not (people or work.is_part):
        people = f"{_byline(work.editors)} ({_role(work.editors)})"
    opening = (people, date, title) if people else (title, date)
    address = web_links.of_doi(work.doi) or work.url
    return joined(" ", sentences(*opening, *_source(work)), address)


def _whole_title(work: Work) -> Text:
    editors = f"{_editors(work.editors)}, {_role(work.editors)}" if work.editors else ""
    number = joined(" ", work.genre * (work.type != "thesis"), work.number) if work.number else []
    edition = joined(", ", labelled_edition(work.edition), around("Vol. ", work.volume))
    details = joined(
        "; ", editors * bool(work.authors), edition, number, around("Version ", work.version)
    )
    description = text(_DESCRIPTIONS.get(work.type, ""))
    if work.type == "thesis":
        description = joined(", ", work.genre, work.publisher * _is_online(work))
    return joined(" ", italic(work.title), around("(", details, ")"), around("[", description, "]"))


def _source(work: Work) -> list[Text | str]:
    if not work.is_part:
        is_authors = [Name("", work.publisher)] == [*work.authors.names]
        is_said = is_authors or (work.type == "thesis" and _is_online(work))
        return [work.publisher * (not is_said)]
    if work.type == "chapter" or (work.type == "paper-conference" and work.editors):
        editors = f"{_editors(work.editors)} ({_role(work.editors)})" if work.editors else ""
        details = (
            labelled_edition(work.edition),
            around("Vol. ", work.volume),
            labelled_pages(work.pages),
        )
        book = joined(" ", italic(work.container), around("(", joined(", ", *details), ")"))
        return [text("In ", joined(", ", editors, book)), work.publisher]
    number = text(italic(work.volume), around("(", work.issue, ")"))
    return [joined(", ", italic(work.container), number, page_range(work.pages))]


def _is_online(work: Work) -> bool:
    return bool(work.doi or work.url)


def _byline(people: Byline) -> str:
    names = [", ".join(filter(None, (n.family, n.initials, n.suffix))) for n in people.names]
    if not names:
        return ""
    if people.is_cut_short:
        return f"{', '.join(names[: _MOST_NAMES - 1])}, et al."
    if len(names) > _MOST_NAMES:
        return f"{', '.join(names[: _MOST_NAMES - 1])}, … {names[-1]}"
    are_two_groups = len(names) == 2 and not people.names[0].initials
    return series(names, " & " if are_two_groups else ", & ")


def _editors(people: Byline) -> str:
    names = [" ".join(filter(None, name)) for name in people.names]
    if people.is_cut_short:
        return f"{', '.join(names)} et al."
    return series(names, ", & " if len(names) > 2 else " & ")


def _role(editors: Byline) -> str:
    return "Eds." if editors.is_plural else "Ed."
