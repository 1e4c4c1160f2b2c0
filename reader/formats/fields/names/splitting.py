"""Finds the names in a text that may hold several."""

import re
from collections.abc import Iterable

from reader.formats.fields.names import east_asian
from reader.formats.fields.names.parts import (
    AND,
    COMPANY,
    ORGANISATION,
    PARTICLES,
    SUFFIX,
    Stated,
    are_initials,
    from_parts,
    given_family,
    in_letters,
    initials_first,
    is_bare_family,
    is_organisation,
)
from reader.markup import hypertext
from reader.records.bylines import ET_AL

_SCOPUS_ID = re.compile(r"\(\d{6,}\)")
_SEPARATOR = re.compile("[;；、|]")
# Affiliations and footnotes, as in "Ilo Tarsk1,2*".
_MARKS = re.compile(
    r"(?:(?<=[a-zà-ž]{2})\d\d?|(?<=[\w.]) ?(?:[*∗†‡§¹²³⁰-⁹]|\[\d[\d, ]{0,9}\]))"
    r"(?:,? ?(?:\d\d?|[*∗†‡§¹²³⁰-⁹])){0,9}+(?= ?(?:[,;]|$)| and )"
)
_ET_AL = re.compile(r",? et\.? al\.?$")
_OTHERS = frozenset(("others", "and others", "et al", "et al.", "et. al.", "等", "...", "…"))
_NOBODY = _OTHERS | {"", "[no author name available]"}
_ENDS_IN_OTHERS = re.compile(
    r"(?:[,;，；、] ?(?:others|\.\.\.|…)|等|\bet\.? al|\band others)[.\s]*\Z"
)


def tidied_names(names: Iterable[str]) -> list[str]:
    """The names without markup, and with East Asian ones joined ("林 知远") or split."""
    tidied, is_cut_short = [], False
    for name in filter(None, map(in_letters, names)):
        if name.lower() in _OTHERS:
            is_cut_short = True
        elif name.isascii() or (isinstance(name, Stated) and name.parts[0]):
            tidied.append(name)
        else:
            entries = [east_asian.split(each.strip()) for each in _SEPARATOR.split(name) if each]
            found = [from_parts(*parts) for entry in entries for parts in entry]
            tidied += found if found and all(entries) else [name]
    return tidied + [ET_AL] * bool(tidied and is_cut_short)


def with_et_al(names: list[str], text: str) -> list[str]:
    """The names that were read in a text, and "et al." if the text says that there are more."""
    is_cut_short = (
        names and not names[-1].endswith((ET_AL, "等")) and _ENDS_IN_OTHERS.search(text[-30:])
    )
    return [*names, ET_AL] if is_cut_short else names


def byline_in(text: str) -> list[str]:
    return with_et_al(people(text), text)


def _ends_with_initials(name: str) -> bool:
    """Whether a name ends in initials, as "Tarsk I." and "Tarsk GH" do, but not "Bo LI"."""
    last = name.rpartition(" ")[2]
    is_plain = (
        "." in last or len(last) == 1 or last in ("II", "IV") or not re.search("[AEIOUY]", last)
    )
    return is_plain and "," not in name and initials_first(name) != name


def _has_initials(name: str) -> bool:
    first, _, rest = name.partition(" ")
    starts_so = first.endswith(".") and are_initials(first) and not rest.isupper()
    return bool(starts_so and rest) or _ends_with_initials(name)


def _is_whole_name(text: str) -> bool:
    words = text.replace(",", " ").split()
    is_capitalised = all(not word.islower() or word in PARTICLES for word in words)
    is_personal = 2 <= len(words) <= 5 and is_capitalised and not is_organisation(text)
    return is_personal or bool(east_asian.split(text))


def is_list(field: str) -> bool:
    """Whether a text that is meant for one name holds several."""
    if field.endswith(",") and len(east_asian.split(field)) < 2:
        return False
    if _SEPARATOR.search(field) or len(east_asian.split(field)) > 1:
        return True
    if field.count(",") == 1 and not AND.search(field):
        halves = [half.strip() for half in re.split("[,，]", field)]
        # "Garcia Fen, Ana Maria" is one person.
        return all(map(_has_initials, halves)) and len(set(map(_ends_with_initials, halves))) == 1
    names = _pieces(field)
    return len(names) > 1 and sum(map(_is_whole_name, names)) >= max(2, len(names) * 2 / 3)


def authors_of(field: str) -> list[str]:
    """The names in a field that is meant for one, such as "Family, Given"."""
    field = in_letters(field)
    if field.lower() in _OTHERS:
        return [ET_AL]
    if is_list(field) or (field.endswith(("al.", "al", "等")) and _ENDS_IN_OTHERS.search(field)):
        return byline_in(field)
    if _ends_with_initials(field):
        return [initials_first(field)]
    return [] if field.lower() in _NOBODY else _one_entry(field)


def _one_entry(text: str) -> list[str]:
    return [from_parts(*parts) for parts in east_asian.split(text)] or [given_family(text)]


def people(text: str) -> list[str]:
    """The names in one text, however it separates and orders them."""
    text = _SCOPUS_ID.sub("", hypertext.decoded(text).strip().replace("\n", ";"))
    text = _ET_AL.sub("", in_letters(text))
    if " " in text:
        text = _MARKS.sub("", text)
    names = _separated(text) if _SEPARATOR.search(text) else _pieces(text)
    names = [name.strip().removeprefix("and ") for name in names]
    names = [name for name in names if name.lower() not in _NOBODY]
    if all("," not in name for name in names):
        # The full stop that closes PubMed's list belongs to no initial.
        if len(names) > 1 and re.search(r" [A-Z]{1,3}\.$", names[-1]) and "." not in names[0]:
            names[-1] = names[-1][:-1]
        turned = [initials_first(name) for name in names]
        if 2 * sum(new != old for new, old in zip(turned, names, strict=True)) >= len(names):
            names = turned
    return [
        each for name in names for each in ([name] if type(name) is Stated else _one_entry(name))
    ]


def _separated(text: str) -> list[str]:
    """A text cut at semicolons and the like, and then wherever it uses commas or "and" too."""
    parts = [re.sub("^(?:and|&) ", "", part.strip()) for part in _SEPARATOR.split(text)]
    # "Garcia Fen, Ana Maria" is one person, unless the others have their given names first.
    is_given_first = any(
        "," not in part and _is_whole_name(part) and part.isascii() for part in parts
    )
    is_given_first &= not any("," in part and len(_pieces(part)) == 1 for part in parts)
    names: list[str] = []
    for part in parts:
        pair = re.fullmatch(r"(\w{2,3})[和与及](\w{2,3})", part)
        if pair and all(map(east_asian.is_chinese_name, pair.groups())):
            names += pair.groups()
        elif is_list(part) or (is_given_first and all(map(_is_whole_name, _pieces(part)))):
            names += _pieces(part)
        else:
            names.append(part)
    return names


def _pieces(text: str) -> list[str]:
    """A text cut at commas and "and", but not inside one name."""
    if east_asian.split(text):
        return [text]
    names: list[str] = []
    parts = AND.split(text.replace("，", ","))
    is_turned = len(parts) > 1 and "," in "".join(_comma_separated(parts[-1])[:1])
    for part in parts:
        pieces = _comma_separated(part)
        # "Tarsk, Ilo, Vell, Oda and Fen, Ari" has commas both within names and between them.
        if is_turned and len(pieces) % 2 == 0 and all(map(is_bare_family, pieces[::2])):
            pieces = list(map(", ".join, zip(pieces[::2], pieces[1::2], strict=True)))
        if names and pieces and _are_one_organisation(names[-1], pieces[0]):
            names[-1] += f" and {pieces.pop(0)}"
        names += pieces
    return names


def _are_one_organisation(before: str, after: str) -> bool:
    """Whether the texts on each side of "and" are one name, as "Food and Drug Agency" is."""
    if len(before) > 200:
        return False
    if is_organisation(before):
        return " " not in after or bool(re.search(" (?:for|on) ", before))
    return " " not in before and bool(ORGANISATION.search(after))


def _comma_separated(text: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        is_ending = SUFFIX.fullmatch(part) or COMPANY.fullmatch(part)
        follows_family = parts and "," not in parts[-1] and are_initials(part)
        if follows_family or (parts and is_ending and parts[-1].count(",") < 2):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if len(parts) != 2 or any(map(east_asian.split, parts)):
        return parts
    (family, *suffix), given = parts[0].split(", "), parts[1].partition(",")[0]
    is_family = all(map(SUFFIX.fullmatch, suffix))
    return [text] if is_family and (is_bare_family(family) or " " not in given) else parts
