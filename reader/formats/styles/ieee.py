"""The style of IEEE's journals and conferences."""

from collections.abc import Sequence

from reader.formats.styles.names import Byline
from reader.formats.styles.wording import (
    Part,
    Text,
    around,
    closed,
    italic,
    joined,
    labelled_edition,
    labelled_pages,
    numbered,
    sentences,
    series,
    text,
)
from reader.formats.styles.work import Work

_MOST_NAMES = 6
_MONTHS = (
    "",
    "Jan.",
    "Feb.",
    "Mar.",
    "Apr.",
    "May",
    "Jun.",
    "Jul.",
    "Aug.",
    "Sep.",
    "Oct.",
    "Nov.",
    "Dec.",
)
_GENRES = {"Doctoral dissertation": "Ph.D. dissertation", "Master’s thesis": "M.S. thesis"}


def references(works: Sequence[Work]) -> list[Text]:
    return numbered([_reference(work) for work in works])


def _reference(work: Work) -> Text:
    people = _byline(work.authors) or ([] if work.is_part else _editors(work.editors))
    if work.type in ("book", "software"):
        title = joined(", ", italic(work.title), labelled_edition(work.edition), _volume(work))
        where = joined(", ", _imprint(work), work.year, around("ch. ", work.chapter))
        body = sentences(title, around("Version ", work.version), where)
    else:
        where = _source(work)
        title = text("“", closed(work.title, "," if where else "."), "”")
        body = joined(" ", title, closed(where))
    if not work.doi:
        return joined(" ", joined(", ", people, body), around("[Online]. Available: ", work.url))
    if work.type == "article-journal" and body[-1].text == ".":
        body[-1] = body[-1]._replace(text=",")
    return text(joined(", ", people, body), f" doi: {work.doi}.")


def _source(work: Work) -> Text:
    date = joined(" ", _MONTHS[work.month] * bool(work.year), work.year)
    pages = labelled_pages(work.pages)
    if work.type == "article":
        return joined(", ", date, italic(work.number if ":" in work.number else work.publisher))
    if work.type == "article-journal":
        issue = around("no. ", work.issue)
        return joined(", ", italic(work.container), _volume(work), issue, pages, date)
    if work.is_part:
        return _in_book(work, date if work.type == "paper-conference" else work.year, pages)
    if work.type == "thesis":
        return joined(", ", _GENRES.get(work.genre, work.genre), work.publisher, work.place, date)
    number = joined(" ", work.genre or "Rep." * (work.type == "report"), work.number)
    state = "unpublished" * (work.type == "manuscript")
    return joined(", ", work.publisher, work.place, number if work.number else "", date, state)


def _in_book(work: Work, date: Part, pages: str) -> Text:
    edition, volume = labelled_edition(work.edition), _volume(work)
    book = joined(
        ", ", italic(work.container), edition, "" if work.series else volume, _editors(work.editors)
    )
    where = joined(", ", _imprint(work), date, around("ch. ", work.chapter), pages)
    if work.series:
        return joined(
            " ", closed(joined(", ", text("in ", book), f"in {work.series}", volume)), where
        )
    return joined(", ", text("in ", book), where)


def _volume(work: Work) -> Text:
    return around("vol. ", work.volume)


def _imprint(work: Work) -> Text:
    return joined(": ", work.place, work.publisher)


def _byline(people: Byline) -> Text:
    names = [" ".join(filter(None, name)) for name in people.names]
    if not names:
        return []
    if people.is_cut_short or len(names) > _MOST_NAMES:
        return text(f"{names[0]} ", italic("et al."))
    return text(series(names, ", and " if len(names) > 2 else " and "))


def _editors(people: Byline) -> Text:
    return around("", _byline(people), ", Eds." if people.is_plural else ", Ed.")
