"""People's names as TeX that bibtex can sort, abbreviate and make labels of."""

import re
from collections.abc import Iterable

from reader.formats.fields import tex
from reader.formats.fields.names import given_family, is_list
from reader.formats.fields.tex_characters import EAST_ASIAN, in_name, in_text
from reader.records.bylines import ET_AL

_PLAIN = re.compile(r"[A-Za-z .'-]*")
_TO_WRITE = re.compile(r"[A-Za-z]?[^ -~]+|[\\{}%&#_$^~<>|,]")
_ONE_LETTER = re.compile(rf"\{{(?:{tex.LETTER})\}}|{tex.LETTER}")
_IN_THREE_BYTES = re.compile(rf"\|(?=[\u0800-\uffff])[{EAST_ASIAN}]+\|")
_GROUP = re.compile(r"\{([^{}]*)\}")


def written_names(people: Iterable[tuple[str, str, str]]) -> str:
    """The value of `author` for each person's given name, family name and suffix."""
    everyone = list(people)
    # A label takes three bytes of a sole name, which make one whole Chinese character.
    if len(everyone) == 1 and _IN_THREE_BYTES.fullmatch("|".join(everyone[0])):
        return f"{{{everyone[0][1]}}}"
    return " and ".join(filter(None, (_name(*parts) for parts in everyone)))


def written_source_names(source: str) -> str:
    """Names as a .bib had them, with its braces, or "" if they need to be written anew."""
    text = _ONE_LETTER.sub(lambda letter: tex.read_line(letter[0]), tex.with_letters(source))
    text = re.sub(r"\{\\&\}|\\&", "&", text)
    parts = _GROUP.split(text)
    if re.search(r"[\\$^%#_{}]", "".join(parts)) or re.search(r"[][()]", "".join(parts[::2])):
        return ""
    return "".join(
        _group(part) if at % 2 else "".join(map(_unless_separator, re.split("([,~])", part)))
        for at, part in enumerate(parts)
    )


def _unless_separator(text: str) -> str:
    return text if text in ",~" else _letters(text)


def _name(given: str, family: str, suffix: str) -> str:
    if not (given := _part(given)):
        return "others" if family == ET_AL else _group(family)
    turned = f"{family}, {tex.read_name(given)}" if " " in family else ""
    # Braces keep "Vell O., Ana M." one person.
    is_ambiguous = turned and (is_list(turned) or given_family(turned) == turned)
    # natbib would take a bracket for the end of the names in its label.
    is_group = is_ambiguous or (not family.isalpha() and re.search(r"[][()]", family))
    last = _group(family) if is_group else _part(family)
    return ", ".join(filter(None, (last or "{}", suffix and _part(suffix), given)))


def _part(part: str) -> str:
    has_and = " and " in f" {part.lower()} "
    return _group(part) if has_and else _letters(part).strip()


def _group(text: str) -> str:
    """Words that bibtex must not part. It would cut a label out of a group without a command."""
    if text[:3].isascii() and not _TO_WRITE.search(text[:3]):
        return f"{{{_letters(text)}}}"
    return f"{{\\relax{{}}{in_text(text)}}}"


def _letters(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        if not found[0].isascii():
            return in_name(found[0], is_initial=text[: found.start()][-1:] in " -")
        return r"{\char44}" if found[0] == "," else _sign(found[0])

    return text if _PLAIN.fullmatch(text) else _TO_WRITE.sub(written, text)


def _sign(sign: str) -> str:
    written = in_text(sign)
    return written if written.startswith("{") else f"{{{written}}}"
