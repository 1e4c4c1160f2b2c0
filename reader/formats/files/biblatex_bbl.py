"""Reads the .bbl file that Biber writes for biblatex, which still has each entry's fields."""

import re

from reader.formats.collector import Collector
from reader.formats.fields import names, tex
from reader.formats.fields.cleaning import RecordError, check_length
from reader.formats.files import bibtex
from reader.records.bylines import ET_AL

_ENTRY = re.compile(r"^[ \t]*\\entry\{([^{}\n]*)\}\{(\w+)\}", re.MULTILINE)
_FIELD = re.compile(
    r"\\(?:field\{(?P<field>\w+)\}|(?P<kind>name|list)\{(?P<name>\w+)\}\{\d+\}(?:\{[^{}\n]*\}(?=\{))?)(?=\{)"
)
_VERBATIM = re.compile(r"\\verb\{(\w+)\}((?:\s*\\verb .*)+)")
_NEXT_LINE = re.compile(r"(?<!\s)\s*+\\verb |\\verb ")
_NAME_PART = re.compile(r"\b(family|given|prefix|suffix)=(?=\{)")
_MACROS = {
    r"\\bibrangedash ?": "-",
    r"\\bibrangessep ?": ", ",
    r"\\bib(?:name|init)delim\w? ?": " ",
}
# The remarks and paths of whoever wrote the document, and what Biber worked out for it.
_LEFT_OUT = re.compile(
    r"note|annotation|file|(?:sort|label|extra|unique|single)\w+|\w+(?:source|era|raw|hash)"
    r"|\w*end(?:year|month|day)"
)


def read(text: str, collector: Collector) -> None:
    entries, seen = list(_ENTRY.finditer(text)), set()
    line, position = 1, 0
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        line, position = line + text.count("\n", position, entry.start()), entry.start()
        key, entry_type = entry.groups()
        # Each sorting of the bibliography lists every entry again.
        if key in seen or entry_type == "set":
            continue
        seen.add(key)
        source = text[entry.end() : following.start() if following else len(text)]
        with collector.skipping_faults(line):
            if r"\endentry" not in source:
                raise RecordError("The entry is cut off.")
            check_length(len(source), key)
            fields, people = _fields(source)
            record = bibtex.record_of(entry_type, key, fields)
            record.authors, record.editors = people.get("author", []), people.get("editor", [])
            collector.add(line, record)


def _fields(source: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    fields = {name: _NEXT_LINE.sub("", text) for name, text in _VERBATIM.findall(source)}
    people = {}
    source = re.sub(r"(?<=[{}])%\n", "", source)
    for macro, text in _MACROS.items():
        source = re.sub(macro, text, source)
    end = 0
    while found := _FIELD.search(source, end):
        value, end = tex.group_at(source, found.end())
        if found["kind"] == "name":
            others = [ET_AL] * (f"\\true{{more{found['name']}}}" in source)
            people[found["name"]] = [*filter(None, map(_name, _groups(value))), *others]
        else:
            fields[found["field"] or found["name"]] = (
                ", ".join(_groups(value)) if found["kind"] else value
            )
    for name in ("url", "event", "orig"):  # Biber takes a date apart
        parts = [fields.pop(name + part, "") for part in ("year", "month", "day")]
        if any(parts):
            fields[f"{name}date"] = "-".join(part.zfill(2) for part in parts if part)
    return {name: value for name, value in fields.items() if not _LEFT_OUT.fullmatch(name)}, people


def _groups(source: str) -> list[str]:
    groups, end = [], 0
    while (start := source.find("{", end)) >= 0:
        group, end = tex.group_at(source, start)
        groups.append(group)
    return groups


def _name(source: str) -> str:
    parts, end = {}, 0
    while found := _NAME_PART.search(source, end):
        parts[found[1]], end = tex.group_at(source, found.end())
    if not parts:  # until 2016 the parts had no names, and each was followed by its initials
        parts = dict(
            zip(("family", "given", "prefix", "suffix"), _groups(source)[1::2], strict=False)
        )
    given, prefix, family, suffix = (
        tex.read_name(parts.get(part, "")) for part in ("given", "prefix", "family", "suffix")
    )
    return names.from_parts(given, f"{prefix} {family}", suffix)
