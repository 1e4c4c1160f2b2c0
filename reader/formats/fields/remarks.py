"""Finds the remarks that databases write in a record's note, such as "Cited by: 12".

If kept, they would put every paper under "With notes". A line is known by its label and the
shape of its value together. In doubt, it is the user's.
"""

import re
from collections.abc import Container
from itertools import groupby

from reader.formats.fields.venues import well_known_venue

_LONGEST_LINE = 100_000
_NUMBER = r"(?=\S{0,60}\d)[\w.:/()&+-]{1,60}"
_JOINING_WORD = r"(?:of|the|and|for|on|in|at|to|by|behalf|de[lrs]?|du|la|di|et|und|für|van|&)"
_CAPITALISED = r"(?:[^\sa-z]|[a-z]{1,3}[A-Z])\S*+"  # also "eLife"
# A proper name has no word in lower case, as a sentence has.
_NAME = rf"(?:(?:{_CAPITALISED}|{_JOINING_WORD},?|[a-z]+\.[a-z]{{2,3}})(?: ++|$)){{1,30}}+"
_CERTAIN = re.compile(
    "|".join(
        (
            # Web of Science, Scopus, EBSCO, ProQuest, Ovid and RefWorks
            r"(?i:Times Cited in Web of Science|Total Times Cited|Cited Reference Count"
            r"|Cited By(?: \(since \d+\))? ?: ?\d|Times Cited: ?\d|Export Date: \d|\\?_eprint: "
            r"|ISI Document Delivery No|Correspondence Address: |Funding (?:details|text \d+): "
            r"|Accession Number: ?\S*\d|Conference code: ?\d|Update Code: \d|Query date: \d"
            r"|(?:Last updated|Copyright|Document feature|SubjectsTermNotLitGenreText) - "
            r"|(?:undefined; )?M1: \(|PO: (?:Human|Animal);|作者个数[:：]\d).*",
            r"(?:\w.{0,2000}\. )?NLM UID: ?\d.*|\w.{0,200}; PO: (?:Human|Animal);.*",
            r"Using Smart Source Parsing.*|(?:Comment (?:in|on)|Erratum (?:in|for)) \([A-Z]{3}\)",
            r"(?:CAPLUS|MEDLINE) AN \d[\d:]+\(.*",  # SciFinder
            # Zotero's Extra field, and its plug-ins
            r"(?i:arXiv: ?(?:\d{4}\.\d+|[a-z.-]+/\d{7})(?:v\d+)?(?: \[[\w., -]+\])?"
            r"(?: version: \d+)?)",
            r"(?i:(?:[ep]-?)?IS[SB]N(?:-1[03])?): ?[\dXx][\dXx ,;-]{7,200}",
            r"(?i:DOI): ?10\.\d{4,9}/\S+",
            rf"(?i:PMID|PMCID|OCLC|MAG ID|S2ID|CorpusID|ADS Bibcode|JSTOR|QID|[GZ]SCC): ?{_NUMBER}",
            rf"(?:Page Version ID|Web of Science ID|Version Number|Num Pages): {_NUMBER}",
            r"(?i:Citation Key|Google-Books-ID|Open Library ID|CODEN|Bandiera_abtest): ?\S+",
            r"(?:tex\.\w+|Cg_type|Cc_license_type|Primary_atype|Subject_term(?:_id)?)[:=] .*",
            r"(?:event-(?:place|title|date)|publisher-place|(?:container|collection)-title"
            r"|original-(?:date|title|publisher)|number-of-pages): .*",
            r"(?:(?i:publisher)|Conference Name|Publication Title|Series Title|Book Title"
            rf"|Journal Abbreviation|Library Catalog|Container-title|Event-place): {_NAME}",
            r"Accepted: \d{4}-\d\d-\d\dT[\d:]+Z",
            r"\d+ citations \([\w /]+\) \[[\d-]+\]",
            # CNKI: a periodical's or a patent's number
            r"(?:CN ?)?\d\d-\d{4}/[A-Z]{1,2}\d?|[1-6]\d-0\d{3}|CN\d{7,12}(?:\.\w|[A-Z]\d?)?",
        )
    )
)
# People write these too, so they are remarks only beside a certain one.
_LIKELY = re.compile(
    rf"(?i:Number|Volume|Issue|Pages?|version|Article Number|ID): {_NUMBER}"
    rf"|(?:Place|Company|Distributor|Institution|Label|Conference Location): {_NAME}"
)
# An id below a line that the user wrote may cite another paper, so it is kept.
_REFERENCE = re.compile(r"(?i:arXiv|DOI): ?\S+")
# Zotero puts this before arXiv's comment on a paper, but a user may write it too.
_COMMENT = "Comment: "
_ARXIV_COMMENT = re.compile(
    r"(?i:\b\d+\+? ?(?:pages?|pp|pgs?|figures?|figs?|tables?)\b(?! (?:of|is|are|to|too|seem))"
    r"|\b(?:accepted|published|submitted|presented|appear(?:s|ed|ing)?|forthcoming)"
    r" (?:as|at|by|for|in|on|to|version|paper|manuscript)\b"
    r"|camera.ready|under (?:review|submission)|in submission|work in progress"
    r"|tech(?:nical|\.)? report|equal(?:ly)? contribut|contributed equally|arXiv admin note"
    r"|(?:project|home) ?(?:page|website|site)|(?:code|data|models?|demo)\b.{0,80}https?://"
    r"|(?:extended|full|final|revised|journal|conference|updated|long|short) version"
    r"|(?:fixed|corrected|minor) (?:typos?|changes|corrections|revisions?)"
    r"|typos? (?:fixed|corrected)|(?:added|updated) references|references added"
    r"|^(?:preprint|accepted|submitted|v\d|(?:ph\.?d\.?|master'?s) thesis|in proceedings)\b"
    r"|^https?://\S+$)"
    r"|^(?:The |In )?(?:[A-Z][a-z]{0,5}[A-Z][A-Za-z-]{0,9} ){0,2}"
    r"[A-Z][a-z]{0,5}[A-Z][A-Za-z-]{0,9}?[ '’-]{0,2}(?:20)?\d\d(?:$|[.,;]| ?\(| [A-Z]| oral| spot)"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b(?!\.)|我")
# EndNote keeps what it has no field for: Embase's number and date, and PubMed's names, grants,
# kinds and country, down to the citation.
_EMBASE = re.compile(r"L\d{7,10}(?:\n\d{4}-\d\d-\d\d)*+$", re.MULTILINE)
_PUBMED = re.compile(
    r"(?:\d{4}-\d{3}[\dXx]|Journal Article|\w[^\s,]*+(?: [^\s,]++){0,2}, [A-Z].{0,30}+)\n"
    r"(?>\t?(?:(?!.* [a-z]{4})[^\sa-z].{0,200}+|[a-z]{3}|[a-z][^\n,]{1,30}, [A-Z].{0,30}+"
    r"|.{0,200}/.{0,200}/.{0,200}+)\n){0,5000}?"
    r"\t?[A-Z][^\n.]{1,99}\. \d{4}(?: [\w -]{1,20})?[;:.][\w( ].*$",
    re.MULTILINE,
)
_LISTED_NAME = re.compile(r"(?:[^\s,]++ ){0,3}([^\s,]++),(?: [^\sa-z][\w.'-]{0,30}+){1,4}")
_CODE = re.compile(r"(?=.*\d{4})[A-Z\d ()/.-]{6,60}")


def without_remarks(note: str) -> str:
    """A note with only the user's own lines. One with no remark comes back as it is."""
    block = _EMBASE.match(note) or _PUBMED.match(note)
    lines = note[block.end() if block else 0 :].split("\n")
    kept: list[str] = []
    for is_doubtful, run in groupby(zip(lines, _ratings(lines), strict=True), lambda r: r[1] > 0):
        rated = list(run)
        if not is_doubtful or max(rating for _, rating in rated) < 2:
            kept += (line for line, _ in rated)
    if len(kept) == len(lines) and not block:
        return note
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")


def without_roll_call(note: str, words: Container[str]) -> str:
    """A note without the authors' full names and grant codes, with which Ovid opens it.

    `words` are those of the authors' names.
    """
    lines = note.strip().split("\n")
    count = 0
    for line in lines:
        name = _LISTED_NAME.fullmatch(line.strip())
        if not ((name and name[1] in words) or (count and _CODE.fullmatch(line.strip()))):
            break
        count += 1
    return "\n".join(lines[count:]) if count else note


def _ratings(lines: list[str]) -> list[int]:
    """For each line, 2 if it is a remark, 1 if it may be, and 0 if it is the user's."""
    ratings: list[int] = []
    is_introduced = is_below_user = is_in_comment = False
    for line in lines:
        text = line.strip()[:_LONGEST_LINE].replace("\xa0", " ")
        # arXiv wraps a long comment, and indents the rest by two spaces.
        is_wrapped = is_in_comment and bool(re.match(r"  [^\s*-]", line))
        is_in_comment = is_wrapped or _is_arxiv_comment(text)
        if is_introduced or (is_below_user and _REFERENCE.fullmatch(text)):
            ratings.append(0)
        elif is_in_comment or _CERTAIN.fullmatch(text):
            ratings.append(2)
        else:
            ratings.append(bool(_LIKELY.fullmatch(text)))
        is_below_user = bool(text) and not ratings[-1]
        # What follows "See also:" is the user's, down to the next blank line.
        is_introduced = is_below_user and (is_introduced or text[-1] in ":：")
    return ratings


def _is_arxiv_comment(line: str) -> bool:
    if not line.startswith(_COMMENT) or _FIRST_PERSON.search(line):
        return False
    comment = line.removeprefix(_COMMENT)[:2000]
    is_venue = re.fullmatch(_NAME, comment) and well_known_venue(comment)
    return bool(is_venue or _ARXIV_COMMENT.search(comment))
