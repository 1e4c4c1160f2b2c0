"""Tells a `note` that is meant to be printed, such as "In press", from a reader's own remark.

Styles print that field, yet people and reference managers also use it for remarks. A remark that
is printed reaches co-authors, while a statement taken for a remark is still in the paper's note.
So a note is printed only if it is worded as a statement about the publication.
"""

import re

from reader.formats.fields import tex
from reader.formats.fields.notes import is_database_remark
from reader.formats.fields.venues import well_known_venue

_LONGEST = 400
_ADDRESS = re.compile(
    r"\\(?:url|href|doi|path|nolinkurl)\s*\{[^{}]*\}|(?:https?://|\bwww\.|\b10\.\d{4,9}/)[^\s{}]+"
    r"|(?<![\w.@-])[a-z][\w.-]{0,60}\.(?:org|com|net|io|ai|edu|gov)\b[^\s{}]*"
)
# A statement has one of these words, or an address, or names a venue.
_CUES = frozenset(
    """press appear appears appeared forthcoming accepted submitted submission published unpublished
    preprint eprint manuscript preparation review revision accessed retrieved visited viewed
    available online arxiv corr biorxiv medrxiv ssrn doi isbn issn url version edition ed reprint
    reprinted republished translated translation trans originally presented presentation oral
    spotlight poster talk keynote tutorial lecture lectures slides workshop conference symposium
    proceedings proc journal issue supplement suppl supplementary abstract erratum errata
    corrigendum retracted withdrawn thesis dissertation report rep blog blogpost website webpage
    repository package software dataset release patent standard rfc communication volume vol pages
    pp article chapter award contribution draft progress epub print license licence licensed
    working foreword preface edited revised published certification video podcast newsletter
    chinese japanese korean russian german french spanish italian portuguese polish dutch
    english publication distributed series meeting congress dvd documentation
    response continued printing access""".split()  # noqa: SIM905
)
_JOINS = frozenset("a an the in on at of to as by for from with".split())  # noqa: SIM905
_OTHER_WORDS = _JOINS | frozenset(
    """university institute department see and or under via be also last first second third
    st nd rd th special personal private technical tech extended expanded full short long final
    earlier early preliminary original updated advance ahead date paper papers
    post page web site note notes track main best outstanding equal invited featured survey
    student honorable mention work master masters s bachelor doctoral phd no number id p eds v code
    source open computer program data set model card material materials appendix electronic new
    international annual introduction corrected minor major peer conditionally currently pending
    cited official manual user guide white research discussion internal course
    january february march april may june july august september october november december jan feb
    mar apr jun jul aug sep sept oct nov dec spring summer fall winter de van von der la et al
    position machine readable figures figure tables table cs stat math abs""".split()  # noqa: SIM905
)
_IN_CHINESE = re.compile(
    r"[(（]?(?:已?(?:录用|接收|投稿)|待(?:发表|刊|出版)|即将(?:发表|出版)|出版中|印刷中|审稿中|未发表"
    r"|预印本|网络首发|中文|英文|增刊|(?:博士|硕士)(?:学位)?论文|(?:访问|引用|检索)(?:于|日期|时间))"
    r"[\d年月日\s:：./()（）。-]*"
)
# What follows these is a subject or a title, in any words.
_INTRODUCES = re.compile(
    r"(?i:\b(?:special (?:issue|section)|workshop|symposium|conference|tutorial) (?:on|in|of))"
    r"(?: [^\W\d][\w-]*){1,8}"
)
_PERSONAL = re.compile(
    r"[?!？！]|(?<![\w.])I [a-z]|^(?i:for|use|see) (?!also$)|\b(?:TODO|FIXME|XXX|TBD|NB)\b|我"
    r"|(?i:\b(?:my|me|we|our|(?-i:us)|you|to-?do|(?:re-?)?read|ask|check|cite|must|should|not"
    r"|maybe|but|good|great|nice|bad|wrong|weak|important|interesting|useful|relevant|reject(?:ed)?"
    r"|review (?:for|of)|(?:draft|copy) from|reviewers?|confidential|recommended|borrowed)\b)"
)
_SENTENCE = re.compile(r"\b[a-z]{2,}+,? [a-z]++,? [a-z]{2}|[\u4e00-\u9fff]{5}")
_OWN_SPACE = re.compile(
    r"(?:docs|drive|mail)\.google\.|overleaf\.|dropbox\.|sharepoint\.|onedrive\.|evernote\."
    r"|notion\.so|slack\.com|pan\.baidu\.|localhost|[\w.]@\w+\.\w"
)
_CITES_AN_ID = re.compile(r"(?i:arXiv|DOI|IS[SB]N):? ?\S+(?: \[[\w., -]+\])?")


def sounds_personal(text: str) -> bool:
    """Whether a field of no known meaning has a reader's words, rather than a name or a code."""
    words = _ADDRESS.sub("", text)
    is_prose = not words.isascii() or re.search(r"\b(?:[a-z]{2}|TODO)", words)
    is_personal = is_prose and (_PERSONAL.search(words) or _SENTENCE.search(words))
    return bool(_OWN_SPACE.search(text) or is_personal)


def is_printed(source: str, *, is_managed: bool, is_required: bool) -> bool:
    """Whether a note, given as TeX, is a statement.

    A reference manager fills it with ids of its own. An @unpublished entry requires one, to say
    what the work is, so there it need only not sound personal.
    """
    if len(source) > _LONGEST or re.search(r"\n\s*\n|<\w+/?>", source) or _OWN_SPACE.search(source):
        return False
    if is_database_remark(source):
        return not is_managed and bool(_CITES_AN_ID.fullmatch(source.strip()))
    if is_managed and "\n" in source.strip():  # Zotero's Extra, which has a fact on each line
        return False
    bare, addresses = _ADDRESS.subn(" ", source)
    text = re.sub(r"\\[a-zA-Z]+|[{}]", " ", tex.read_line(bare)).strip()
    if _IN_CHINESE.fullmatch(text):
        return True
    if _PERSONAL.search(text):
        return False
    if (is_required and not is_managed and text.isascii()) or not any(map(str.isalpha, text)):
        return True
    has_cue = addresses or not _CUES.isdisjoint(_words(text.lower())) or well_known_venue(text)
    sentences = re.split(r"(?<=[a-z\d)]{2}[.;]) ", _INTRODUCES.sub("issue", text))
    return bool(has_cue) and all(map(_is_formal, sentences))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _is_formal(sentence: str) -> bool:
    """Whether it has only the words of such statements, names and numbers."""
    words = _words(sentence)
    if words and words[0].istitle() and len(words[0]) > 3 and _JOINS.issuperset(words[1:2]):
        words[0] = words[0].lower()  # a capital that opens a sentence shows no name
    return all(
        word.lower() in _CUES or word.lower() in _OTHER_WORDS or re.search(r"[A-ZÀ-Þ\d]", word)
        for word in words
    )
