"""People's names as TeX that bibtex can sort, abbreviate and make labels of."""

import re
import unicodedata
from collections.abc import Iterable

from reader.formats.fields import tex
from reader.formats.fields.names import given_family, is_list
from reader.formats.fields.names.east_asian import is_family_first
from reader.formats.fields.tex_characters import EAST_ASIAN, NO_INITIAL, in_name, in_text
from reader.records.bylines import ET_AL

_PLAIN = re.compile(r"[A-Za-z .'-]*")
_USUAL = re.compile(r"(?!(?i:and),)[A-Za-z][A-Za-z-]+,(?: (?!(?i:and)\b)[A-Za-z][A-Za-z.-]*)+")
_TO_WRITE = re.compile(r"[A-Za-z]?[^ -~]+|[\\{}%&#_$^~<>|,`]")
_ONE_LETTER = re.compile(rf"\{{(?:{tex.LETTER})\}}|{tex.LETTER}")
_IN_THREE_BYTES = re.compile(rf"\|(?=[\u0800-\uffff])[{EAST_ASIAN}]+\|")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_LIKENESS = re.compile(r"(?<=Umathchar\{\})([^\\]+)\\else\\smash\{.*?\}(?=\\fi\})")
# bibtex cuts a label at 500 bytes, even within a command.
_LABEL_BYTES = 480
_NO_LETTERS = "`^~{}\\"
_GROUP = re.compile(r"\{([^{}]*)\}")


def written_names(people: Iterable[tuple[str, str, str]]) -> str:
    """The value of `author` for each person's given name, family name and suffix."""
    # Any style would print a space within a Chinese name that is in two parts, or turn it round.
    everyone = [
        ("", family + given, suffix) if is_family_first(given, family) else (given, family, suffix)
        for given, family, suffix in people
    ]
    # A label takes three bytes of a sole name, which make one whole Chinese character.
    if len(everyone) == 1 and _IN_THREE_BYTES.fullmatch("|".join(everyone[0])):
        return f"{{{everyone[0][1]}}}"
    return " and ".join(_name(*parts, len(everyone)) for parts in everyone)


def written_source_names(source: str) -> str:
    """Names as a .bib had them, with its braces, or "" if they need to be written anew."""
    text = _ONE_LETTER.sub(lambda letter: tex.read_line(letter[0]), tex.with_letters(source))
    text = re.sub(r"\{\\&\}|\\&", "&", text).replace("{}", "")
    parts = _GROUP.split(text)
    halves = (name.partition(",") for name in "".join(parts).split(" and "))
    if any(is_family_first(given.strip(), family.strip()) for family, _, given in halves):
        return ""
    if re.search(r"(?i),[\s~-]*(?: and |$)|(?:^| and )[\s~,-]*(?: and |$)", text):
        return ""
    if re.search(r"[\\$^%#_{}]", "".join(parts)) or re.search(r"[][()]", "".join(parts[::2])):
        return ""
    written = "".join(
        _group(part) if at % 2 else "".join(map(_unless_separator, re.split("([,~])", part)))
        for at, part in enumerate(parts)
    )
    names = written.split(" and ")
    words = (part for name in names for part in (name, *re.findall(r"\{\\empty.*", name)))
    return written if all(_fits_label(word, len(names)) for word in words) else ""


def _unless_separator(text: str) -> str:
    return text if text in ",~" else _letters(text)


def _name(given: str, family: str, suffix: str, count: int) -> str:
    """One of `count` people. What a label cannot hold of a family name passes for a given name."""
    if not suffix and len(family) < 99 and _USUAL.fullmatch(turned := f"{family}, {given}"):
        return turned
    first = _part(given)
    if not first and family == ET_AL:
        return "others"
    last = _family(given, family) if first else _group(family)
    if not _fits_label(last, count):
        last = _LIKENESS.sub(_in_plain_letters, last)
        if not _fits_label(last, count) and len(family) > 1:
            middle = family.rfind(" ") + 1 or len(family) // 2
            return _name(f"{given} {family[:middle]}".strip(), family[middle:], suffix, count)
    return ", ".join(filter(None, (last or "{}", first and suffix and _part(suffix), first)))


def _fits_label(family: str, count: int) -> bool:
    """natbib's label has two whole names at most, and alpha's four letters, or groups like them."""
    sharing = min(count, 4) if family.startswith(r"{\empty") else 2 if count == 2 else 1
    return len(family.encode(errors="replace")) * sharing <= _LABEL_BYTES


def _in_plain_letters(found: re.Match[str]) -> str:
    plain = re.sub(r"[^A-Za-z]", "", unicodedata.normalize("NFKD", found[1]))
    return rf"{found[1]}\else\smash{{{plain}}}" if plain else found[0]


def _family(given: str, family: str) -> str:
    turned = f"{family}, {given}"
    # Braces keep "Vell O., Ana M." one person.
    is_ambiguous = " " in family and (is_list(turned) or given_family(turned) == turned)
    # natbib would take a bracket for the end of the names in its label.
    has_bracket = not family.isalpha() and re.search(r"[][()]", family)
    return _group(family) if is_ambiguous or has_bracket else _part(family)


def _part(part: str) -> str:
    letters = _letters(part).strip()
    is_separator = " and " in f" {letters.lower()} " or (letters and not letters.strip("- "))
    return _group(part) if is_separator else letters


def _group(text: str) -> str:
    """Words that bibtex must not part. It would cut a label out of a group without a command."""
    if text[:3].isascii() and not _TO_WRITE.search(text[:3]):
        return f"{{{_letters(text)}}}"
    initial = "" if unicodedata.category(text[0]) in ("Lu", "Ll", "Lo") else NO_INITIAL
    return f"{{\\empty{{}}{initial}{in_text(text)}}}"


def _letters(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        if not found[0].isascii():
            return in_name(found[0], is_initial=text[: found.start()][-1:] in " -")
        return r"{\char44}" if found[0] == "," else _sign(found[0])

    if _PLAIN.fullmatch(text):
        return text
    text = _DASH.sub("-", text)
    return _TO_WRITE.sub(written, text)


def _sign(sign: str) -> str:
    written = in_text(sign)
    inner = written[1:-1] if written.startswith("{") else written
    return f"{{{NO_INITIAL * (sign in _NO_LETTERS)}{inner}}}"
