"""Reads the value of a BibTeX field: a list of names, an address, or text with macros."""

import re
from collections.abc import Callable
from functools import lru_cache

from reader.formats.fields import names, tex
from reader.formats.fields.rows import address_in
from reader.markup import hypertext
from reader.records.bylines import ET_AL

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A macro is kept between two signs, as JabRef shows it: "#jan#~15" is `jan # {~15}`.
_MACRO = re.compile(rf"(?<!\\)#({'|'.join(MONTHS)})#")
_MENTIONED_ADDRESS = re.compile(r"(?:https?://|\bwww\.)(?:\{\\[_%&#~]\}|\{\}|[^\s{}])+")
_USUAL_NAME = re.compile(r"[A-Z][a-z]+, [A-Z][a-z]+")  # most are, and need none of the rules
_OTHERS = ("others", "et al.", "et al")
_ET_AL = re.compile(
    r"(?:,| and)?[ ~](?:(?P<styled>\\(?:emph|textit)\{|\{(?:\\(?:em|it) )?)?et\.?\\?[ ~]al\b\.?"
    r"(?(styled)\})|\\etal(?:\{\})?)[.,]?\Z"
)


def expression(value: str, made_safe: Callable[[str], str] = str) -> str:
    """A value as it stands after the equals sign: in braces, but for its macros."""
    pieces = enumerate(_MACRO.split(value))
    written = [piece if at % 2 else f"{{{made_safe(piece)}}}" for at, piece in pieces if piece]
    return " # ".join(written) or "{}"


def ungrouped(source: str) -> str:
    """A value without the second pair of braces that Web of Science puts round it."""
    is_command = source.startswith("{\\")
    return source[1:-1] if not is_command and tex.is_one_group(source) else source


def verbatim(source: str) -> str:
    source = ungrouped(source.strip().removeprefix("\\url"))
    return re.sub(r"\{\\([_%&#~])\}|\\([_%&#~])(?:\{\})?", r"\1\2", source)


def mentioned_address(source: str) -> str:
    if not (found := _MENTIONED_ADDRESS.search(source)):
        return ""
    address = verbatim(found[0].rstrip(".,;"))
    return address_in(address if "://" in address else f"https://{address}")


@lru_cache(maxsize=64)  # every paper of a volume names the same editors
def people_in(source: str) -> tuple[str, ...]:
    return tuple(_names(_ungrouped_names(source))) if source else ()


def with_others(source: str) -> str:
    """A list of names on one line, with BibTeX's "and others" for an "et al." that was typed."""
    return _ET_AL.sub(" and others", " ".join(source.split()))


def parted_at_and(source: str) -> list[str]:
    """The pieces of a list of names that BibTeX takes for one name each."""
    pieces = tex.split_outside_braces(" ".join(source.split()), " (?:and|AND)(?= )")
    return [each.strip() for each in pieces]


def _ungrouped_names(source: str) -> str:
    inner = ungrouped(source)
    return inner if ", " in inner and re.search(r"\sand\s[^,]{1,60}, ", inner) else source


def _names(source: str) -> list[str]:
    source = with_others(hypertext.decoded(source))
    # Some leave out the spaces, after an initial or a Chinese name.
    source = re.sub(r"and(?<=[.\u3400-\u9fff]and)(?![a-z])", " and ", source)
    entries = parted_at_and(source)
    is_cut_short = tex.read_line(entries[-1]).lower() in _OTHERS
    entries = [
        each for each in entries[: -1 if is_cut_short else None] if each not in ("", *_OTHERS)
    ]
    plain = [tex.read_name(entry) for entry in entries]
    # "Karthik S." is turned round only among others like it.
    is_loose = all(
        names.is_list(name) or names.initials_first(name) != name or not name.isascii()
        for name in plain
    )
    found = [name for pair in zip(entries, plain, strict=True) for name in _name(*pair, is_loose)]
    return found + [ET_AL] * bool(found and is_cut_short)


def _name(source: str, plain: str, is_loose: bool) -> list[str]:
    if _USUAL_NAME.fullmatch(source):
        return [names.given_family(source)]
    if tex.is_one_group(source) and " " in plain:
        return [names.from_parts("", plain)]
    parts = tex.split_outside_braces(source, ",")
    if "=" in source and (name := _labelled_name(parts)):
        return [name]
    words = tex.split_outside_braces(source, " ")
    has_group = any(re.fullmatch(r"\{[^\\].* .*\},?", word) for word in words)
    if not has_group and (is_loose or len(parts) > 2 or names.is_list(plain)):
        return names.authors_of(plain.rstrip(", "))
    if len(parts) == 1:
        if has_group and tex.is_one_group(words[-1]):  # Ana {Garcia Fen}
            return [names.from_parts(tex.read_name(" ".join(words[:-1])), tex.read_name(words[-1]))]
        return [plain] if plain.isascii() else names.authors_of(plain)
    if has_group and len(parts) <= 3:
        family, *suffix, given = map(tex.read_name, parts)
        return [names.from_parts(given, family, *suffix)]
    return [names.given_family(plain.rstrip(", "))]


def _labelled_name(parts: list[str]) -> str:
    """The name in BibLaTeX's "family=Orm, given=Ilo, prefix=van"."""
    pairs = (part.strip(' "').partition("=") for part in parts)
    values = {label.strip().lower(): tex.read_name(value) for label, _, value in pairs}
    given, prefix, family, suffix = (
        values.get(label, "") for label in ("given", "prefix", "family", "suffix")
    )
    return names.from_parts(given, f"{prefix} {family}", suffix)
