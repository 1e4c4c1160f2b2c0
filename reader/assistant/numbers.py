"""Whether a translation has its source's numbers, however the language writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import prod

from reader.assistant.verbatim import PLACEHOLDER

_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
_GROUPS = re.compile(r"\d+(?:[,.．'\s٫٬]\d+)*")  # "1 200,5" is one number, or up to three
_MOST_GROUPS = 6
_IN_CHINESE = re.compile("[零〇一二两兩三四五六七八九十百千万萬亿億点點]+")
_CHINESE_DIGITS = str.maketrans("零〇一二两兩三四五六七八九", "0012223456789", "十百千万萬亿億点點")
_SPELT_OUT = re.compile(r"\d\d?")  # as any language may do
_SCALES = {
    name: 10**power
    for power, names in {
        1: "十",
        2: "百",
        3: "thousand k K 千",
        4: "万 萬",
        6: "million M",
        8: "亿 億",
        9: "billion B",
        12: "trillion T",
    }.items()
    for name in names.split()
}
_SCALE = re.compile(f"(?:{'|'.join(_SCALES)})")
_SCALED = re.compile(rf"(?<![\d.])({_NUMBER.pattern})[ -]?({_SCALE.pattern}{{1,3}})(?![a-z])")


def are_kept(source: str, translation: str) -> bool:
    """A small number may be missing, as it may be in words, unless another has taken its place."""
    source, translation = (PLACEHOLDER.sub(" ", each) for each in (source, translation))
    written = {*_readings(translation), *map(_of_chinese, _IN_CHINESE.findall(translation))}
    lost = [each for each in _NUMBER.findall(source) if not _is_among(each, written)]
    given = set(_readings(source))
    has_new = any(not _is_among(each, given) for each in _GROUPS.findall(translation))
    if lost and (has_new or not all(map(_SPELT_OUT.fullmatch, lost))):
        return False
    # "7 billion" is 70亿, and not 7亿.
    amounts = set(_amounts(source))
    alike = {_digits(str(each)) for each in amounts}
    return all(it in amounts or _digits(str(it)) not in alike for it in _amounts(translation))


def _digits(number: str) -> str:
    """The significant ones, which stay the same in any notation and unit."""
    return "".join(str(int(each)) for each in number if each.isdecimal()).strip("0")


def _readings(text: str) -> Iterator[str]:
    for found in _GROUPS.findall(text):
        groups = re.findall(r"\d+", found)
        for at in range(len(groups)):
            yield from (_digits("".join(groups[at : at + n + 1])) for n in range(_MOST_GROUPS))


def _is_among(number: str, readings: set[str]) -> bool:
    """Whole, or else as a list, which "128,256" may be."""
    pieces = re.split(r"[,\s]", number)
    return _digits(number) in readings or readings.issuperset(map(_digits, pieces))


def _of_chinese(numeral: str) -> str:
    return _digits(("1" * numeral.startswith("十") + numeral).translate(_CHINESE_DIGITS))


def _amounts(text: str) -> Iterator[Decimal]:
    for number, scales in _SCALED.findall(text):
        scale = prod(_SCALES[name] for name in _SCALE.findall(scales))
        yield Decimal(number.replace(",", "")) * scale
