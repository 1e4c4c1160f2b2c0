"""The tagged formats, each as a table of how it marks a field and which tags supply which."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reader.formats.fields.cleaning import one_line
from reader.formats.fields.names import authors_of, from_parts, initials_first
from reader.formats.fields.terms import terms
from reader.records.paper import CHINESE

NameReaders = Mapping[str, Callable[[str], list[str]]]  # by tags

# An affiliation's number, an address, and Web of Science's word for nobody.
_BESIDE_A_NAME = re.compile(r"\[[\d,， ]{1,40}\]|\([^\s()@]{1,64}@[^\s()]{1,99}\)|\[Anonymous\]")


def _persons(value: str) -> list[str]:
    # CNKI once wrote all of a paper's "%A" on one line.
    lines = re.split(r"\n| %A ", _BESIDE_A_NAME.sub("", value))
    return [name for line in map(one_line, lines) if line for name in authors_of(line)]


def _wrapped_person(value: str) -> list[str]:
    return authors_of(one_line(value))


def _initials_last(value: str) -> list[str]:
    names = map(one_line, re.split("[\n;]", _BESIDE_A_NAME.sub("", value)))
    return [each for name in names if name for each in _turned(name)]


def _turned(name: str) -> list[str]:
    if in_capitals := re.fullmatch(r"([A-Z' -]{2,60}) ([A-Z]{1,3})", name):
        return [from_parts(in_capitals[2], in_capitals[1])]
    turned = name if "," in name else initials_first(name)
    return authors_of(name) if turned == name else [turned]


def _organisations(value: str) -> list[str]:
    return [from_parts("", name) for name in re.split("[\n;]", value)]


def _one_a_line(values: Sequence[str]) -> list[str]:
    return [line for value in values for line in map(one_line, value.split("\n")) if line]


def _ris_keywords(values: Sequence[str]) -> list[str]:
    lines = _one_a_line(values)
    return lines[0].split(";") if len(lines) == 1 else lines


def _any_keywords(values: Sequence[str]) -> list[str]:
    lines = _one_a_line(values)
    if len(lines) != 1:  # then a comma is part of one, as in "Aged, 80 and over"
        return [term for line in lines for term in re.split("[;；]", line)]
    if len(found := terms(lines[0])) > 1:
        return found
    words = lines[0].split()  # Wanfang parts Chinese keywords with spaces
    return words if 2 * sum(bool(CHINESE.search(word)) for word in words) > len(words) else found


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """How one tagged format is read. Tags are in capitals, parted by "|", the best first."""

    tag: re.Pattern[str]  # whose first group is the tag's name
    opening: str  # a second one of any of these starts the next record
    closing: str = ""
    fields: Mapping[str, str]  # a key such as "title book" overrides "title" for that kind
    authors: NameReaders  # the first tags that give a name win
    editors: NameReaders = field(default_factory=dict)
    editors_of_book: NameReaders = field(default_factory=dict)  # where the others edit its series
    stand_ins: NameReaders = field(default_factory=dict)  # authors, if it names nobody else
    keywords: Callable[[Sequence[str]], list[str]] = _any_keywords
    keywords_are_public: bool = False  # a database's format, in which no user's tags can stand
    kinds: Mapping[str, str] = field(default_factory=dict)  # by this dialect's own codes
    usual_kind: str = ""
    wraps: bool = False  # so that a line break in an abstract means nothing


def _tag(pattern: str, joint: str) -> re.Pattern[str]:
    """A pattern for a tag at a line's start, or at a `joint` where two files were run together."""
    return re.compile(rf"(?:^\ufeff?|{joint}){pattern}", re.MULTILINE)


RIS = Dialect(
    # With one space before the dash, only the usual tags count: "AI - a survey" is text.
    tag=_tag(
        r"([A-Za-z][A-Za-z0-9](?=\s\s-)|(?:T[YI12]|A[UB1]|PY|Y1|N[12]|KW|DO|UR|J[OF]|ER|VL|IS"
        r"|[SE]P|PB|SN)(?=\s-))[^\S\n]{1,2}-(?:[^\S\n]|$|(?=\ufeff?TY  - ))",
        r"(?:(?<=^ER  -)|(?<=^ER  - ))\ufeff?",
    ),
    opening="TY",
    closing="ER",
    fields={
        "kind": "TY",
        "degree": "M3",
        "title": "TI|T1|CT|ST",
        "title book": "TI|T1|CT|BT|ST",
        "abstract": "AB|N2",
        "year": "PY|Y1|DA",  # Y2 is the day of access
        "keywords": "KW",
        "url": "UR|LK",
        "pdf_url": "L1",
        "doi": "DO|DI",
        "container": "T2|JF|JO|BT|JA|J2",
        "container book": "T2|JF|JO|JA|J2",
        "container inproceedings": "T2|JF|JO|BT|JA|J2|C3",
        "volume": "VL",
        "issue": "IS",
        "isbn": "SN",
        "edition": "ET",
        "first_page": "SP",
        "last_page": "EP",
        "publisher": "PB|PU",
        "citation_key": "ID",
        "note": "N1|RN",
    },
    authors={"AU|A1": _persons},
    editors={"ED": _persons, "A2": _persons},
    editors_of_book={"ED": _persons, "A3": _persons},
    keywords=_ris_keywords,
)

# Some programs put one space before every dash.
NARROW_RIS = replace(
    RIS, tag=_tag(r"([A-Z][A-Z0-9])[^\S\n]{1,2}-(?:[^\S\n]|$)", r"(?<=^ER - )\ufeff?")
)

# ERIC writes it too, with no PMID.
MEDLINE = Dialect(
    tag=_tag(r"([A-Z][A-Z ]{3}|IS[BS]N )- ", r"\ufeff?(?=PMID- \d+$)"),
    opening="PMID|OWN",
    fields={
        "title": "TI|BTI",
        "abstract": "AB",
        "year": "DP",
        "keywords": "OT|MH",
        "url": "LID",
        "pubmed_id": "PMID",
        "doi": "LID|AID",
        "container": "JT|TA",
        "volume": "VI",
        "issue": "IP",
        "pages": "PG",
    },
    authors={
        "FAU": _wrapped_person,
        "AU": _initials_last,
        "CN": lambda name: [from_parts("", name)],
    },
    editors={"FED": _wrapped_person, "ED": _initials_last},
    keywords=lambda values: [term.replace("*", "") for term in values],
    keywords_are_public=True,
    usual_kind="article",
    wraps=True,
)

ENDNOTE = Dialect(
    tag=_tag(r"%(\S)(?: |$|(?<=\+):)", r"\ufeff?(?=%0 [A-Z][A-Za-z ]{2,30}\n%)"),
    opening="0",
    fields={
        "kind": "0",
        "degree": "9",
        "title": "T",
        "abstract": "X",
        "year": "D|8",
        "keywords": "K",
        "url": "U",
        "pdf_url": ">",
        "doi": "R",
        "container": "J|B",
        "volume": "V",
        "issue": "N",
        "isbn": "@",
        "edition": "7",
        "pages": "P",
        "publisher": "I",
        "citation_key": "F",
        "note": "Z|<",
    },
    authors={"A": _persons},
    editors={"E": _persons},
)

WEB_OF_SCIENCE = Dialect(
    tag=_tag(r"([A-Z][A-Z0-9])(?: |$|(?=\ufeff?FN ))", r"(?<=^E[FR])\ufeff?"),
    opening="PT",
    closing="ER|EF|FN|VR",
    fields={
        "kind": "PT|DT",
        "title": "TI|Z1",
        "abstract": "AB|Z4",
        "year": "PY|EA|PD|CY",  # a paper in early access has only EA
        "keywords": "DE|ID",
        "url": "DL",
        "pubmed_id": "PM",
        "doi": "DI|D2",
        "container": "SO|CT|SE",
        "volume": "VL",
        "issue": "IS",
        "first_page": "BP",
        "last_page": "EP",
        "pages": "PS|AR",
        "publisher": "PU",
    },
    authors={**dict.fromkeys(("AF", "AU", "BF", "BA"), _initials_last), "CA": _organisations},
    editors={"BE": _initials_last, "ED": _initials_last},
    stand_ins={"GP": _organisations},
    keywords=lambda values: ";".join(values).split(";"),
    keywords_are_public=True,
    kinds={"J": "article", "C": "inproceedings", "P": "patent"},  # B and S may be any part of one
    wraps=True,
)

REFWORKS = Dialect(
    # Any two capitals may start a line of an abstract. CNKI adds "vo", "URL" and "A1林".
    tag=_tag(
        r"(A[1-6BDNV]|C[1LNR]|D[BOS]|E[DR]|FD|I[DPS]|J[FO]|K1|L[AKL]|NO|O[LPT]|P[BP]|PMC?ID|R[DT]"
        r"|S[FLNPRT]|T[1-3]|U(?:\d\d?|R?L)|VO|vo|W[PTV]|YR)(?:[^\S\n]|$|(?<=^A1)(?=[^\0-\x7f]))",
        r"\ufeff?(?=RT [A-Z][A-Za-z ,/]{2,30}\n(?:SR|A1|T1|ID))",
    ),
    opening="RT",
    fields={
        "kind": "RT|DB",
        "degree": "CL|ED",
        "title": "T1|OT|ST",
        "abstract": "AB",
        "year": "YR|FD",
        "keywords": "K1",
        "url": "UL|LK|URL",
        "pubmed_id": "PMID",
        "doi": "DO",
        "container": "JF|T2|JO",
        "volume": "VO",
        "issue": "IS",
        "first_page": "SP",
        "last_page": "OP",  # where CNKI writes the whole range
        "publisher": "PB",
        "note": "NO",
    },
    authors={"A1": _persons},
    editors={"A2": _persons},
)

NOTEEXPRESS = Dialect(
    tag=_tag(r"\{([^{}\n]{2,40})\}[:：]", r"\ufeff?(?=\{Reference Type\})"),
    opening="REFERENCE TYPE",
    fields={
        "kind": "REFERENCE TYPE|SRCDATABASE",
        "degree": "TYPE OF WORK|DEGREE",
        "title": "TITLE|TRANSLATED TITLE",
        "abstract": "ABSTRACT",
        "year": "YEAR|DATE",
        "keywords": "KEYWORDS",
        "url": "URL",
        "doi": "DOI",
        "container": "JOURNAL|SECONDARY TITLE",
        "container inproceedings": "TERTIARY TITLE|SECONDARY TITLE|JOURNAL",
        "volume": "VOLUME",
        "issue": "ISSUE",
        "pages": "PAGES",
        "publisher": "PUBLISHER",
        "note": "NOTES",
    },
    authors={"AUTHOR|AUTHORS": _persons, "TRANSLATED AUTHOR": _persons},
    editors={"EDITOR": _persons},
)

# CNKI's custom export has the same tags, but no DataType. Their Chinese half varies with the kind.
E_STUDY = Dialect(
    tag=_tag(
        r"(DataType|PageCount-页数|[A-Z][A-Za-z]{1,20}(?=-[\u4e00-\u9fff]|-DOI|-ISSN|-ISBN))"
        r"(?:-[\w/]{1,12})?[:：]",
        r"\ufeff?(?=DataType[:：] ?\d+$|SrcDatabase-来源库[:：])",
    ),
    opening="DATATYPE|SRCDATABASE|TITLE",
    fields={
        "kind": "SRCDATABASE|DATATYPE",
        "degree": "DEGREE",
        "title": "TITLE",
        "abstract": "SUMMARY",
        "year": "YEAR|PUBTIME",
        "keywords": "KEYWORD",
        "url": "LINK|URL",
        "doi": "DOI",
        "container": "SOURCE|MEETING",
        "volume": "ROLL|VOLUME",
        "issue": "PERIOD",
        "pages": "PAGE|PAGECOUNT",
        "publisher": "PUBLISHER",
    },
    authors={"AUTHOR": _persons, "FIRSTDUTY": _persons},
    kinds={"1": "article", "2": "thesis", "3": "inproceedings", "4": "newspaper"},
)

# An element's name is its tag, but an author or an address goes by its parent's.
ENDNOTE_XML = Dialect(
    tag=re.compile(r"<([\w-]+)"),
    opening="RECORD",
    fields={
        "kind": "REF-TYPE",
        "degree": "WORK-TYPE",
        "title": "TITLE|TRANSLATED-TITLE|SHORT-TITLE",
        "abstract": "ABSTRACT",
        "year": "YEAR|DATE",
        "keywords": "KEYWORD",
        "url": "RELATED-URLS|WEB-URLS|URL",
        "pdf_url": "PDF-URLS",
        "doi": "ELECTRONIC-RESOURCE-NUM",
        "container": "SECONDARY-TITLE|FULL-TITLE|ALT-TITLE|ABBR-1",
        "container inproceedings": "SECONDARY-TITLE|FULL-TITLE|CUSTOM3|TERTIARY-TITLE",
        "volume": "VOLUME",
        "issue": "NUMBER|ISSUE",
        "isbn": "ISBN",
        "edition": "EDITION",
        "pages": "PAGES",
        "publisher": "PUBLISHER",
        "citation_key": "LABEL",
        "note": "NOTES|RESEARCH-NOTES",
    },
    authors={"AUTHORS": _wrapped_person},
    editors={"SECONDARY-AUTHORS": _wrapped_person},
    editors_of_book={"TERTIARY-AUTHORS": _wrapped_person},
    kinds={"5": "chapter", "6": "book", "10": "conference", "17": "article", "27": "report"}
    | {"28": "book", "32": "thesis", "47": "conference"},
)

# The dialects that the registry names.
DIALECTS = {
    "medline": MEDLINE,
    "endnote": ENDNOTE,
    "wos": WEB_OF_SCIENCE,
    "refworks": REFWORKS,
    "noteexpress": NOTEEXPRESS,
    "estudy": E_STUDY,
}
