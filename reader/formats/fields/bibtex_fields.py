"""What BibTeX's field names mean to a library: which have a column, and which are private."""

import re
from functools import lru_cache

# Each column with the fields that it is read from. The first that an entry has gives the value.
SPELLINGS = {
    "title": ("title", "subtitle"),
    "authors": ("author",),
    "editors": ("editor",),
    "container": ("booktitle", "journal", "journaltitle", "eventtitle", "school", "institution"),
    "year": ("year", "date"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "publisher": ("publisher", "organization"),
}
# The columns say all that these do, or they name other entries of their file.
READ_WHOLE = frozenset(
    """abstract abstractnote keywords keyword author_keywords url ee pdf software code doi arxivid
    openreview presentation ids shortvenue sourcevenue sourcetitle crossref xref xdata entryset
    related relatedtype""".split()  # noqa: SIM905
)
# These describe one publication of a work, and are wrong for any other.
OF_THE_VENUE = frozenset(
    """entrytype entrysubtype editor booktitle booksubtitle booktitleaddon bookauthor maintitle
    mainsubtitle journal journaltitle journalsubtitle shortjournal fjournal issuetitle eventtitle
    eventtitleaddon eventdate venue school institution year date month day volume volumes number
    issue issue_date part pages numpages pagetotal pagination articleno eid article-number publisher
    organization address location place series shortseries collection edition chapter howpublished
    type note addendum pubstate version isbn issn eissn isrn coden urldate lastaccessed urlyear
    urlmonth urlday biburl bibsource acmid adsurl adsnote elocation-id copyright rights license
    commit editora editorb editortype editoratype editorbtype""".split()  # noqa: SIM905
)
_OF_THE_WORK = frozenset(
    """title subtitle titleaddon shorttitle origtitle author shortauthor translator annotator
    commentator holder language langid origlanguage eprint eprinttype eprintclass archiveprefix
    primaryclass key label shorthand sortkey sortname sorttitle sortyear options pmid pmcid
    mrnumber mrclass mrreviewer""".split()  # noqa: SIM905
)
# Further fields that the styles of biblatex, IEEE, ACM, APS, apacite or GB/T 7714 print.
_OF_SOME_STYLES = frozenset(
    """afterword foreword introduction editorc editorctype nameaddon maintitleaddon issuesubtitle
    origdate origyear origlocation origpublisher reprinttitle shorteditor presort hyphenation
    authortype bookpagination isan ismn iswc intype nationality assignee yearfiled monthfiled
    dayfiled bookpages distincturl collaboration reportnumber slaccitation lccn isbn-13 pubmed
    originalyear lastchecked medium modifydate citedate cstr endyear""".split()  # noqa: SIM905
)
_WELL_KNOWN = OF_THE_VENUE | _OF_THE_WORK | _OF_SOME_STYLES
# People also use the last three for their own ends, so an import looks at what they hold.
_PRINTED = _WELL_KNOWN | {"doi", "url", "archive", "mark", "paper"}

# Where people and their programs put a reader's own words.
_REMARK = re.compile(
    r"comment|annot|(?<!key)note|remark|review(?!ed)|summary|to-?do|memo|thought|opinion|idea|tl.?dr"
    r"|verdict|critique|takeaway|insight|question|reason|^(?:why|pros|cons|beizhu|biji)$"
)
_PRIVATE = re.compile(
    r"(?<!pro)file(?!d)|path$|folder|bdsk|local(?!e)|attach|owner|stamp|added|modif|created|updated"
    r"|creationdate|^(?:[cmp]|bib)date$|group|collections|^class$"
    r"|tags?$|rank|rating|score|priorit|relevan|qualit|import|interest|status|^(?:is|has|to|un)?.?"
    r"read|printed|star(?!t)|flag|marked|colou?r|favou?rit|^(?:user(?![a-f]$)|custom\d|__)|privat|personal"
    r"|passw|secret|project|categor|topic|librar|shelf|call.?n|borrow|^lent|mail|uuid|^ur[in]$|cite.?u"
    r"|mendeley|zotero|jabref|calibre|papis|citavi|posted|verified|checked|screen|includ|exclu"
)
# What a database says about its record, often at more length than the abstract has.
_BAGGAGE = re.compile(
    r"affil|funding|cited|references|citation|usage|orcid|researcher|web-of-science|research-areas"
    r"|keywords|unique-id|doc-delivery|correspondence|document_type|publication_stage|sponsor"
    r"|acknowledg|^(?:..|source|cover|formats|identifiers|size|section|tex_title|bibtex_\w+|id|layout)$"
)
LOCAL_SCHEMES = ("file:", "zotero:", "x-devonthink-item:")  # such addresses show a user's folders
_LOCAL = re.compile(
    rf"(?:{'|'.join(LOCAL_SCHEMES)})/"
    r"|(?:^|[\s:;{])(?:~|[A-Za-z]:|\$?\\backslash\$?)[/\\]"
    r"|(?:^|[\s:;{])/(?:home|Users|mnt|media|Volumes|tmp|root)/"
)
_NAME = re.compile(r"[a-z][a-z0-9_:.+-]{0,59}")


def is_name(name: str) -> bool:
    """Whether bibtex and biber both take a text as the name of a field or an entry type."""
    return bool(_NAME.fullmatch(name))


def is_well_known(name: str) -> bool:
    return name in _WELL_KNOWN


def may_be_printed(name: str) -> bool:
    return name.partition("+")[0] in _PRINTED  # biblatex marks people in "author+an"


@lru_cache(maxsize=1024)
def is_for_remarks(name: str) -> bool:
    return name not in _WELL_KNOWN and name not in READ_WHOLE and bool(_REMARK.search(name))


@lru_cache(maxsize=1024)
def is_private(name: str) -> bool:
    """Whether a field is about the reader or their copy of the work, and not about the work."""
    return name not in _WELL_KNOWN and (is_for_remarks(name) or bool(_PRIVATE.search(name)))


@lru_cache(maxsize=1024)
def can_be_kept(name: str) -> bool:
    """Whether `Record.bibtex` may hold a field. It has `url` where a note repeats the address."""
    return name == "url" or (is_name(name) and name not in READ_WHOLE and not is_private(name))


@lru_cache(maxsize=1024)
def is_bibliographic(name: str) -> bool:
    """Whether an import keeps a field as it came, although its meaning is not known."""
    return name not in READ_WHOLE and can_be_kept(name) and not _BAGGAGE.search(name)


def names_local_file(value: str) -> bool:
    return ("/" in value or "\\" in value) and bool(_LOCAL.search(value))
