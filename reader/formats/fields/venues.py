"""The short names of well-known conferences and journals."""

import re
from functools import lru_cache

from reader.paper import Record

_LONGEST_NAME = 400
_CONFERENCES = {
    "ICML": "international conference on machine learning",
    "NeurIPS": "neural information processing systems",
    "ICLR": "international conference on learning representations",
    "AISTATS": "artificial intelligence and statistics",
    "COLT": "conference on (?:computational )?learning theory",
    "UAI": "uncertainty in artificial intelligence",
    "ALT": "algorithmic learning theory",
    "CoRL": "conference on robot learning",
    "MIDL": "medical imaging with deep learning",
    "ACML": "asian conference on machine learning",
    "CVPR": "(?:ieee|cvf|society) conference on computer vision and pattern recognition",
    "ICCV": "international conference on computer vision",
    "ECCV": "european conference on computer vision",
    "WACV": "winter conference on applications of computer vision",
    "AAAI": "aaai conference on artificial intelligence",
    "IJCAI": "international joint conference on artificial intelligence",
    "NAACL": "(?:north american|americas) chapter of the association for computational linguistics"
    "(?:: human language technologies)?",
    "EACL": "european chapter of the association for computational linguistics",
    "ACL": "annual meeting of the association for computational linguistics",
    "EMNLP": "empirical methods in natural language processing",
    "KDD": "sigkdd (?:international )?conference on knowledge discovery (?:and|&) data mining",
    "SIGIR": "sigir conference on research and development in information retrieval",
    "ICRA": "international conference on robotics and automation",
    "IROS": "international conference on intelligent robots and systems",
    "ICASSP": "conference on acoustics, speech,? and signal processing",
    "MICCAI": "medical image computing and computer.assisted intervention",
}
_JOURNALS = {
    "JMLR": r"journal of machine learning research|j\.? mach\.? learn\.? res",
    "TMLR": r"transactions on machine learning research|trans\.? mach\.? learn\.? res",
    "TPAMI": "transactions on pattern analysis and machine intelligence",
    "TACL": "transactions of the association for computational linguistics",
    "arXiv": r"^arxiv\b.*|^corr\b",
}
_SHORT = {name.lower(): name for name in _CONFERENCES | _JOURNALS} | {"nips": "NeurIPS"}
# A name must end there: "... on Machine Learning and Applications" is another conference.
_FULL = {
    short: re.compile(rf"(?:{full})(?! ?[a-z&]|, [a-z]+ (?:and|&) )")
    for short, full in (_CONFERENCES | _JOURNALS).items()
}
_ACRONYM = re.compile(
    r"(?:proc(?:\.|eedings)(?: of)?(?: the)? |computer vision\W+)?([a-z]+)(?:\.cc)?"
    r"(?:[\W\d]|conference|main|oral|spotlight|poster)*"
)
_SITE = re.compile(r"https?://(?:www\.)?(\w+)\.(?:cc|thecvf\.com|ecva\.net)/virtual/(\d{4})/")


@lru_cache(maxsize=4096)
def _short_name(text: str) -> str:
    if (acronym := _ACRONYM.fullmatch(text)) and acronym[1] in _SHORT:
        return _SHORT[acronym[1]]
    if "workshop" in text or "findings" in text:
        return ""
    return next((short for short, full in _FULL.items() if full.search(text)), "")


def well_known_venue(name: str) -> str:
    """The short name of the venue that a container's name stands for, or ""."""
    return _short_name(name.lower()) if len(name) <= _LONGEST_NAME else ""


def venue_in_heading(heading: str) -> str:
    """The venue that a heading such as "ICML 2025 accepted papers" names, or ""."""
    if short := well_known_venue(heading):
        return short
    for word in re.findall(r"[A-Za-z]+", heading):
        if word.lower() in _SHORT and (word.lower() != "alt" or word.isupper()):
            return _SHORT[word.lower()]
    acronym = re.search(r"(?<![A-Za-z])([A-Z][a-z]{0,4}[A-Z][A-Za-z]{0,8})\W{0,2}\d\d", heading)
    return acronym[1] if acronym else ""


def venue_in_address(address: str) -> tuple[str, int | None]:
    """The venue and year of a page on a conference's own site."""
    if (site := _SITE.match(address)) and site[1] in _SHORT:
        return _SHORT[site[1]], int(site[2])
    return "", None


def extra_venue(record: Record) -> str:
    """The venue, if an export has to state it because the container's name does not imply it."""
    implied = well_known_venue(record.container) or record.container
    return record.venue if record.container and record.venue != implied else ""


def is_conference(venue: str) -> bool:
    return venue in _CONFERENCES


def is_journal(venue: str) -> bool:
    return venue in _JOURNALS and venue != "arXiv"
