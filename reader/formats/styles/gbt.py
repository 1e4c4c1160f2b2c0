"""China's national standard GB/T 7714-2015, with numbers. A work's language chooses 等 or et al."""

from collections.abc import Sequence
from datetime import date

from reader.formats.styles.names import Byline, Name
from reader.formats.styles.wording import (
    Text,
    around,
    joined,
    labelled_edition,
    numbered,
    plain,
    sentences,
    text,
)
from reader.formats.styles.work import Work

_MOST_NAMES = 3
_CODES = {
    "article": "A",
    "article-journal": "J",
    "book": "M",
    "chapter": "M",
    "dataset": "DS",
    "paper-conference": "C",
    "patent": "P",
    "report": "R",
    "software": "CP",
    "standard": "S",
    "thesis": "D",
    "webpage": "EB",
}
_ONLY_ONLINE = ("dataset", "software", "webpage")


def references(works: Sequence[Work]) -> list[Text]:
    return numbered([text(plain(_reference(work))) for work in works])  # it has no italics


def _reference(work: Work) -> Text:
    # A work that was printed is cited as such. Any other needs its address, and a day of access.
    is_online = bool(work.url) and not (work.pages or work.type in ("book", "thesis"))
    seen = f"[{date.today():%Y-%m-%d}]" * is_online
    people = _byline(work.authors or (work.authors if work.is_part else work.editors), work)
    title = work.title
    if not work.is_part and work.type != "article":
        title = joined(": ", title, _volume(work), work.number)
    title = text(title, f"[{_CODES.get(work.type, 'Z')}{'/OL' * is_online}]")
    if work.type == "article-journal":
        number = text(
            joined(", ", work.container, work.year, work.volume), around("(", work.issue, ")")
        )
        source = [title, text(joined(": ", number, work.pages), seen)]
    else:
        if work.is_part:
            book = joined(": ", work.container, _volume(work))
            title = text(title, "//", sentences(_byline(work.editors, work), book))
        source = [title, text(_edition(work)), text(_imprint(work), seen)]
    is_doi = bool(work.doi) and work.url.lower().endswith(f"doi.org/{work.doi}".lower())
    return sentences(
        people,
        *source,
        work.url * is_online,
        around("DOI:", work.doi * (not (is_online and is_doi))),
    )


def _imprint(work: Work) -> Text:
    if work.type in _ONLY_ONLINE and not work.publisher:
        return around("(", work.year, ")")
    publisher = joined(": ", work.place, work.publisher)
    return joined(": ", joined(", ", publisher, work.year), work.pages)


def _volume(work: Work) -> str:
    if not work.volume.isdecimal():
        return work.volume
    return f"第{work.volume}卷" if work.is_chinese else f"Vol. {work.volume}"


def _edition(work: Work) -> str:
    if work.is_chinese and work.edition:
        return f"{work.edition}版"
    return labelled_edition(work.edition)


def _byline(people: Byline, work: Work) -> str:
    names = list(map(_name, people.names[:_MOST_NAMES]))
    if people.is_cut_short or len(people.names) > _MOST_NAMES:
        names.append("等" if work.is_chinese else "et al")
    return ", ".join(names)


def _name(name: Name) -> str:
    if not name.initials:
        return name.family
    initials = name.initials.replace(".", "").replace("-", " ")
    return f"{name.family.upper()} {initials} {name.suffix.rstrip('.')}".rstrip()
