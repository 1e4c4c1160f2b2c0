"""One name, between the library's "Given Family" and its parts."""

import re
from collections.abc import Iterable

from reader.formats.fields import tex
from reader.formats.fields.names import east_asian
from reader.markup import hypertext
from reader.records.bylines import ET_AL
from reader.records.paper import Record

SUFFIX = re.compile(r"(?:Jr|Sr)\.?|II|III|IV|2nd|3rd|[45]th")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ -]?){1,4}")
AND = re.compile(r" (?:and|AND|&) ")
PARTICLES = frozenset(
    """van von der den de del della dei dal di da das do dos du la le te ten ter op zu zur el al
    bin ibn""".split()  # noqa: SIM905
)
COMPANY = re.compile(r"(?:Inc|Ltd|LLC|GmbH|Corp)\.?")
ORGANISATION = re.compile(
    r"\b(?:Group|Team|Consortium|Collaborat(?:ion|ive|ors)|Investigators|Committee|Commission"
    r"|Council|Association|Society|Organi[sz]ation|Institutes?|University|College|Academy|Agency"
    r"|Administration|Department|Ministry|Foundation|Cent(?:er|re)s?|Laborator(?:y|ies)|Network"
    r"|Initiative|Project|Program(?:me)?|Research|Corporation|Company|Inc|Ltd|LLC|GmbH|Corp)\b"
)


class Stated(str):
    """A name that remembers the given name, family name and suffix that its source stated."""

    parts: tuple[str, str, str]


def from_parts(given: str, family: str, suffix: str = "") -> str:
    """The whole name for the parts that a source states. An organisation has only `family`."""
    stated = (part.replace("\0", "") for part in (given, family, suffix))
    given, family, suffix = (" ".join(part.split()) for part in stated)
    family = re.sub(r"\b([a-z]{1,4}['’-]) ", r"\1", family) if " " in family else family  # "d' Orm"
    if not (given and family):
        given, family, suffix = "", " ".join(filter(None, (given, family, suffix))), ""
    is_joined = given and east_asian.is_family_first(given, family)
    words = (family + given, suffix) if is_joined else (given, family, suffix)
    name = Stated(" ".join(filter(None, words)))
    name.parts = (given, family, suffix)
    return name


def in_letters(name: str) -> str:
    """A name without the TeX and HTML that a publisher left in it."""
    read = hypertext.as_text(re.sub(r"<sup>[^<>]{0,20}</sup>", "", name) if "<" in name else name)
    read = tex.read_name(read) if "\\" in read else " ".join(read.split())
    if read == name:
        return name
    return from_parts(*map(in_letters, name.parts)) if isinstance(name, Stated) else read


def stated_parts(names: Iterable[str]) -> dict[str, list[str]]:
    """For `Record.name_parts`: the stated parts that differ from what `name_parts` guesses."""
    return {
        str(name): list(name.parts)
        for name in names
        if isinstance(name, Stated) and name.parts != name_parts(name)
    }


def parts_of_author(record: Record, name: str) -> tuple[str, str, str]:
    """An author's given name, family name and suffix, as stated or else as guessed."""
    given, family, suffix = record.name_parts.get(name) or name_parts(name)
    return given, family, suffix


def parts_of_authors(record: Record) -> list[tuple[str, str, str]]:
    return [parts_of_author(record, name) for name in record.authors]


def parts_of_editors(record: Record) -> list[tuple[str, str, str]]:
    return [parts_of_author(record, name) for name in record.editors]


def families_first(parts: Iterable[tuple[str, str, str]]) -> list[str]:
    """Each name as "Family, Given". A closing comma marks an organisation, as in EndNote."""
    return [
        ", ".join(filter(None, (family, given, suffix)))
        if given
        else family + "," * bool(family != ET_AL and re.search("[ ,;]", family))
        for given, family, suffix in parts
    ]


def name_parts(name: str) -> tuple[str, str, str]:
    """The given name, family name and suffix. A name that cannot be split is all family."""
    words = name.split()
    if (
        len(words) < 2
        or name == ET_AL
        or "," in name
        or AND.search(f" {name} ")
        or is_organisation(name)
    ):
        return "", name, ""
    suffix = words.pop() if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else ""
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES and words[start - 1].islower():
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:]), suffix


def is_organisation(text: str) -> bool:
    return " " in text and bool(ORGANISATION.search(text))


def are_initials(text: str) -> bool:
    return text.isupper() and bool(_INITIALS.fullmatch(text))


def _is_suffix(text: str, after: str) -> bool:
    """Whether a text is a suffix such as "Jr". After a bare family name, "IV" is two initials."""
    return bool(SUFFIX.fullmatch(text)) and not (text.isupper() and is_bare_family(after))


def is_bare_family(text: str) -> bool:
    return "," not in text and sum(word.lower() not in PARTICLES for word in text.split()) <= 1


def given_family(name: str) -> str:
    """Turn "Family, Given" into "Given Family", wherever a suffix is. Other names stay."""
    if "," not in name:
        return name if name == name.strip() else name.strip()
    name = name.strip()
    family, *rest = [part.strip() for part in name.split(",") if part.strip()] or [""]
    # EndNote and RIS mark an organisation with a closing comma.
    if name.endswith(",") and not (len(rest) == 1 and are_initials(rest[0]) and "." in rest[0]):
        return from_parts("", name[:-1])
    if len(rest) == 1 and _is_suffix(rest[0], family):
        return f"{family} {rest[0]}"
    suffixes = [part for part in rest if SUFFIX.fullmatch(part)][-1:] if len(rest) > 1 else []
    for suffix in suffixes:
        rest.remove(suffix)
    if len(rest) == 2 and rest[1] in ("I", "V"):  # Web of Science takes these initials for numerals
        rest = [" ".join(rest)]
    if len(rest) != 1:
        return name if rest else family
    if COMPANY.fullmatch(rest[0]) or is_organisation(family):
        return from_parts("", name)
    parts = [rest[0], family]
    for at, part in enumerate(parts):
        start, _, last = part.rpartition(" ")
        if start and not suffixes and last.rstrip(".") in ("Jr", "Sr", "2nd", "3rd", "4th"):
            parts[at], suffixes = start, [last]
    return from_parts(*parts, *suffixes)


def initials_first(name: str) -> str:
    """Turn PubMed's "Family GH" into "GH Family". Other names stay."""
    words = name.split()
    has_suffix = len(words) > 2 and SUFFIX.fullmatch(words[-1]) and are_initials(words[-2])
    suffix = words.pop() if has_suffix else ""
    start = len(words) - 1
    while start > 1 and words[start - 1].endswith(".") and are_initials(words[start - 1]):
        start -= 1
    family, initials = " ".join(words[:start]), " ".join(words[start:])
    if not family or family.isupper() or not are_initials(initials) or is_organisation(family):
        return name
    if _is_suffix(initials, family) and not suffix:
        return name
    return from_parts(initials, family, suffix)
