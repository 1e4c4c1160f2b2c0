"""The record of an entry in a PDF's bibliography.

Such an entry is surely a reference, but has the slips of typesetting and of hand-made lists. These
are mended here, so that the parser of all references can read it.
"""

import re
from contextlib import suppress

from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.venues import well_known_venue
from reader.formats.lists import phrases
from reader.formats.lists.bylines import KIND, names_in
from reader.formats.lists.citations import Citation, publication_of
from reader.formats.lists.phrases import YEAR
from reader.formats.references.pointers import pointers_in
from reader.formats.references.reference import add_ids, citation_in, record_of, words_of
from reader.records.paper import CHINESE, Record
from reader.system import limits

_LABEL = re.compile(
    r"[\[［][^\[\]［］]{1,120}[\]］]\.? ?|\(?\d{1,4}(?:[.．)、] ?(?!\d)| (?=[^\d]))"
)
# Some styles end an entry with the pages that cite it.
_CITING_PAGES = re.compile(r"\.(?<![ (p]p\.)(?<!\b[nN]o\.)(?<!ol\.) \d{1,2}(?:, \d{1,2}){0,30}$")
_WIDE_SIGN = re.compile(r" ?([，：；]) ?(?<![\u3400-\u9fff].)(?![\u3400-\u9fff])")
# As in "Vell,B. Tarsk", "et al.Tides" or "Tides:a survey".
_LOST_SPACE = re.compile(
    rf"[,:.](?:(?<=,)(?=[A-Z“]|[a-z]{{2}})|(?<=et al\.)(?=\w)"
    rf"|(?<=\.:)(?=\w)|(?<=\w:)(?=[a-z]{{2}})|(?<= [A-Z]\.)(?=\w[\w-]+[ :].{{0,300}}\[[A-Z]\])"
    rf"|(?<=[a-z]{{3}}\.)(?=[A-Z][a-z]+ )|(?<=[A-Z]\.)(?={YEAR}))"
)
_UNSTOPPED_YEAR = re.compile(rf"(?<=\b[A-Z]\. ){YEAR}[a-z]?(?= [A-Z][a-z])")
_BRACKETED_YEAR = re.compile(rf"\[({YEAR}[a-z]?)\]")
_SLASHED_NAME = re.compile(r"/(?<=[ .-][A-Z]\./)(?=[^\W\d_a-z])")
_ENGLISH_NAME = re.compile(r"(?<=[.,\d]) ?[A-Z][A-Za-z]+ [A-Z][A-Za-z-]*(?: [A-Z])?[,.]")
_NAME_WORD = r"(?:[^\W\d][\w'’-]*+(?:(?<!\w{3})\.)?)"
# Names of any shape, up to a sign that only the end of a byline has.
_MARKED_BYLINE = re.compile(
    rf"(?P<names>(?:(?:{_NAME_WORD}[ -]?){{1,5}}+[,;] ){{0,200}}(?:{_NAME_WORD}[ -]?){{1,9}}?)"
    rf"(?P<mark>, (?=“[^“”]+[,?]”)|\. (?={YEAR}[a-z]?\. )| (?=\({YEAR}[a-z]?\))"
    r"|(?<=et al)\. |(?<=\w\w)\. )"
)
_MORE_NAMES = re.compile(r", [^.]{0,200}(?:\b\w\.[^.]{0,200}){0,3} (?:and|et al)\b")
_TWO_NAMES = "A. Vell and B. Tarsk"
# Where a work appeared, if only a comma parts that from its title.
_VENUE_IN_TITLE = re.compile(
    r",? (?=[Ii]n:? [‘“`]?(?:Proc(?:$|eedings)|\d{4} [A-Z]{3}))"
    r"|, (?=in [‘“`])|; (?=[^;:]{3,40}: [A-Z][^:]{2,40}$)"
    r"|(?<=[?!]) (?=[^?!]{0,40}\b(?:Press|Springer|Wiley|Elsevier)\b)"
    r"|, (?=Proc(?:$|eedings)|[A-Z\d][^,]{1,80}?(?:, ?| )\d+(?: ?\(\d+\))?(?:[:,–-] ?\d+)+$"
    r"|[A-Z][^,]{0,50}\b(?:Journal|Transactions|Conference|Working Paper|Press|ACM|IEEE)\b"
    r"|(?:Journal|Transactions|Conference|Tech\w* Rep\w*)\b|(?P<short>[A-Za-z]{3,8})(?:, \d+)?$)"
)
_REST_OF_A_BOOKS_TITLE = re.compile(r"(, [^.\d]{3,150})\. [A-Z][\w ,]{2,40}: [A-Z]")
_OF_BYLINE = re.compile(
    rf"\bet al\b\.|,”|^.{{0,2}}$|^(?:[A-Z]\.[ -]?)+\w+,|^\S+(?: [A-Z])+ {YEAR}|^\(\w+ Collab"
)
_NO_TITLE = re.compile(
    r"(?:In:? )?(?:Proc(?:\.|eedings)|Journal of|Advances in Neural)|In: |\W*\d{4}\b.{0,3}$"
    r"|(?i:arxiv\b|(?:ph\.? ?d\.?|master.?s) thesis"
    r"|(?:unpublished|preprint|submitted)(?:$| \(|,| to )"
    r"|in (?:preparation|press)$|(?:private|personal) comm)"
)
# The sciences cite by journal, volume and page alone.
_JOURNAL_ALONE = re.compile(
    r"(?P<name>(?:(?:[A-Z][A-Za-z&-]*+[.:]?|of|and|the|&)[ ,]*+){1,9}+)"
    r"(?:[(,.: –−-]*+[A-Za-z]?\d++\)?){2,8}(?:[ .]*$|; )"
)
_ABBREVIATED = re.compile(
    r"(?:^[A-Z][a-z]{1,4}|\b(?:Lett|Chem|Phys|Cryst|Rev|Res|Sci|Mater|Commun|Appl|Biol|Catal|Soc"
    r"|Astron|Astrophys|Biochem|Biophys|Comput|Condens|Electrochim"
    r"|Environ|Geophys|Macromol|Organomet))$"
)
# As in "Leeds: Moss, 2018."
_IMPRINT = re.compile(rf"(?:[A-Z]\w++,? ?){{1,3}}: (?:[A-Z]\w++ ?){{1,3}}, {YEAR}\.")
_NAMELESS = re.compile(r"“[^“”]+,”")


def record_in(text: str) -> Record:
    """An entry's second-hand record. Its title is empty if none can be read."""
    text = without_label(text[: limits.REFERENCE_CHARACTERS])
    pointers = list(pointers_in(text))
    words = _mended(words_of(text, pointers))
    if citation := _citation(words):
        with suppress(RecordError):  # what an import would refuse counts as unread
            return record_of(citation, pointers)
    record = Record(year=publication_of(words, None).year, second_hand=True)
    add_ids(record, pointers)
    return record


def _mended(words: str) -> str:
    if not words.isascii():
        words = _WIDE_SIGN.sub(lambda sign: ",:;"["，：；".index(sign[1])] + " ", words)
        words = _without_translation(words.replace("∥", "//"))
    words = _LOST_SPACE.sub(r"\g<0> ", _CITING_PAGES.sub(".", words))
    words = _SLASHED_NAME.sub("; ", words)
    words = _BRACKETED_YEAR.sub(r"(\1)", words, 1)
    return _UNSTOPPED_YEAR.sub(r"\g<0>.", words, 1)


def _without_translation(words: str) -> str:
    """A Chinese entry without the English one that many journals print after it."""
    kinds = list(re.finditer(KIND, words)) if CHINESE.match(words) else []
    twin = len(kinds) > 1 and _ENGLISH_NAME.search(words, kinds[0].end(), kinds[1].start())
    return words[: twin.start()] if twin else words


def _citation(words: str) -> Citation | None:
    if _NAMELESS.match(words):
        return _signed_by([], f", {words}")
    citation = citation_in(words)
    if not citation or _is_of_byline(citation):
        citation = _after_odd_names(words)
    if not citation or _is_of_byline(citation):
        return None
    citation = _with_whole_title(citation)
    return None if _prints_no_title(citation) else citation


def _signed_by(names: list[str], rest: str) -> Citation | None:
    """The citation whose byline is known, and is followed by `rest`."""
    citation = citation_in(_TWO_NAMES + rest)
    return citation and citation._replace(authors=names)


def _is_of_byline(citation: Citation) -> bool:
    """Whether a supposed title is, or begins with, more of the authors."""
    title, source = citation.title.text, citation.source
    is_listed = _MORE_NAMES.match(source) and not _REST_OF_A_BOOKS_TITLE.match(source)
    is_name = is_listed and phrases.is_name(title)
    return bool(is_name or _OF_BYLINE.search(title))


def _prints_no_title(citation: Citation) -> bool:
    title = citation.title.text
    whole = _JOURNAL_ALONE.match(title + citation.source)
    if whole and len(whole["name"].rstrip(" ,.")) <= len(title):
        return len(re.findall(r"\d+", whole[0])) > 2 or not citation.source.strip(" .")
    return bool(
        _NO_TITLE.match(title)
        or _IMPRINT.fullmatch(title + citation.source)
        or (whole and _ABBREVIATED.search(title))
    )


def _after_odd_names(words: str) -> Citation | None:
    """A citation among whose authors is a lone name, a garbled one or one of another form."""
    if not (byline := _MARKED_BYLINE.match(words)):
        return None
    listed, mark = byline["names"], byline["mark"]
    parts = [part for part in re.split(r"[,;] (?:and |AND |& )?| and | AND | & ", listed) if part]
    is_dated = bool(re.match(rf"\(?{YEAR}", words[byline.end() :]))
    is_team = len(parts) > 2 and re.search(" and | et al", listed)
    if not (is_team or is_dated or mark == ", ") or 2 * sum(map(_is_name, parts)) < len(parts):
        return None
    names = names_in(listed) or phrases.authors_in(listed, is_labelled=True)
    return _signed_by(names, mark + words[byline.end() :]) if names else None


def _is_name(text: str) -> bool:
    return phrases.is_name(text.strip())


def _with_whole_title(citation: Citation) -> Citation:
    """Move the end of a title that a comma has misplaced."""
    title, source = citation.title.text, citation.source
    venue = _VENUE_IN_TITLE.search(title)
    if venue and (not venue["short"] or well_known_venue(venue["short"])):
        title, source = title[: venue.start()].rstrip(), title[venue.start() :] + source
    elif rest := _REST_OF_A_BOOKS_TITLE.match(source):
        title, source = title + rest[1], source[rest.end(1) :]
    else:
        return citation
    publication = publication_of(source, citation.publication.year)
    return citation._replace(
        title=citation.title._replace(text=title), publication=publication, source=source
    )


def without_label(entry: str) -> str:
    """An entry without its number or key, which mean nothing outside its own paper."""
    label = _LABEL.match(entry)
    return entry[label.end() :] if label else entry
