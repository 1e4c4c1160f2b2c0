"""Kinds of publication: BibTeX's entry types, and their names in other formats."""

import re
from typing import NamedTuple

from reader.formats.fields.preprints import archive_in
from reader.formats.fields.venues import is_conference, is_journal, well_known_venue
from reader.records.paper import Record


class Kind(NamedTuple):
    bibtex: str
    ris: str
    csl: str
    other_names: str  # separated by spaces, in lower case and without punctuation


_KINDS = (
    Kind(
        "article",
        "JOUR",
        "article-journal",
        "journalarticle journal ejour jfull review journalelectronic electronicarticle "
        "journalpaper newspaper newspaperarticle magazinearticle",
    ),
    Kind(
        "inproceedings",
        "CONF",
        "paper-conference",
        "conferencepaper conference cpaper conferenceproceedings conferenceproceeding "
        "proceedingspaper proceedingsarticle meeting",
    ),
    Kind(
        "book",
        "BOOK",
        "book",
        "ebook edbook bookwhole bookedited editedbook monograph mvbook collection mvcollection "
        "proceedings mvproceedings reference mvreference",
    ),
    Kind(
        "incollection",
        "CHAP",
        "chapter",
        "booksection bookchapter inbook echap bookinbook inreference",
    ),
    Kind(
        "phdthesis",
        "THES",
        "thesis",
        "dissertation dissertationthesis thesisdissertation dissertationthesisunpublished",
    ),
    Kind("mastersthesis", "THES", "thesis", ""),
    Kind("techreport", "RPRT", "report", ""),
    Kind("unpublished", "UNPB", "manuscript", "manscpt unpublishedwork unpublishedmaterial"),
    Kind(
        "misc",
        "GEN",
        "document",
        "preprint postedcontent generic online webpage elec patent standard otherarticle "
        "legalruleorregulation",
    ),
)
# Words within a name, such as 中国优秀硕士学位论文全文数据库. The first that fits wins.
_IN_CHINESE = {
    "博士|博硕": "phdthesis",
    "[硕碩]士": "mastersthesis",
    "[学學]位": "phdthesis",
    "会议|會議": "inproceedings",
    "期刊|辑刊|报纸|報紙": "article",
    "章节": "incollection",
    "图书|圖書|专著": "book",
    "报告|報告": "techreport",
    "专利|專利|标准|標準|年鉴|成果|预印本": "misc",
}
# For a record that does not say its kind.
_OF_A_MEETING = re.compile(
    r"(?i)\b(?:conf(?:erence)?|workshops?|symp(?:osium)?|meeting|congress|lecture notes|findings)\b"
    r"|\bproc(?:eedings)?\b(?!.*\b(?:academy|society|acad|soc|endowment|of the IEEE$))|会议|论文集"
)
_OF_A_JOURNAL = re.compile(
    r"(?i:\b(?:journal|transactions|letters|reviews?|annals|magazine|bulletin|acta|quarterly"
    r"|surveys|zeitschrift|revue|revista|academy of sciences)\b)|\b(?:J|Trans|Lett|Rev|Ann)\."
    r"|^(?i:nature|frontiers in|plos|bmc|(?:the )?lancet|ieee access)\b|学报|杂志|期刊"
    r"|^(?:Science|Cell|PNAS|DMLR|MLOSS)$"
)
_BY_NAME = {
    name: kind
    for kind in reversed(_KINDS)
    for name in " ".join(kind).lower().replace("-", "").split()
}


def kind_of(name: str) -> str:
    """BibTeX's entry type for any format's name of a kind, or ""."""
    if kind := _BY_NAME.get(re.sub(r"[^a-z]", "", name.lower())):
        return kind.bibtex
    found = () if name.isascii() else _IN_CHINESE.items()
    return next((kind for words, kind in found if re.search(words, name)), "")


def thesis_for(degree: str) -> str:
    is_masters = re.search(
        r"[硕碩]士|\bmaster|^mathesis|^m\.? ?(?:sc?|a|eng|phil)\b", degree.lower()
    )
    return "mastersthesis" if is_masters else "phdthesis"


def kind_in_journal(name: str) -> str:
    """The kind of a paper whose "journal" has this name, as tables put any venue in that column."""
    is_other = archive_in(name) or _OF_A_MEETING.search(name) or well_known_venue(name)
    return "" if is_other else "article"


def kind_to_export(record: Record) -> Kind:
    if record.kind in _BY_NAME:
        return _BY_NAME[record.kind]
    name = record.container or record.venue
    if archive_in(record.venue):
        return _BY_NAME["misc"]
    is_numbered = record.issue or (name and record.volume and not _OF_A_MEETING.search(name))
    is_named_so = _OF_A_JOURNAL.search(name) and not _OF_A_MEETING.search(name)
    if is_journal(record.venue) or (
        (is_numbered or is_named_so) and not is_conference(record.venue)
    ):
        return _BY_NAME["article"]
    return _BY_NAME["inproceedings" if record.venue else "misc"]
