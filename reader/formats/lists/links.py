"""What a list's link leads to."""

import re
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import unquote

from reader.formats.identifiers import find_arxiv_id, find_doi, find_openreview_id
from reader.markup import is_web_link
from reader.records.paper import Record

# Signed links reach about half of this. A longer address is ignored.
LONGEST_ADDRESS = 4_000
_PUBLISHERS = re.compile(
    r"doi\.org/10\.|/doi/(?:\w+/)?10\.|mlr\.press/[vr]\d+/\w|\.(?:cc|org)/paper(?:_files|s)?/\w"
    r"|/virtual/\d{4}/(?:poster|oral|spotlight|paper)|acl(?:anthology\.org|web\.org/anthology)/\w?\d"
    r"|thecvf\.com/content|cv-foundation\.org/openaccess/content|ecva\.net/papers/"
    r"|ieee\.org/(?:abstract/)?document/|ieee\.org/(?:stamp|iel|xpls?)|acm\.org/citation"
    r"|/(?:articles?|chapter)/(?:abs/)?(?:10\.|pii/|view/|download/|s\d{4}|nature\d|\d+/\d)"
    r"|ijcai\.org/proceedings/\d+/\w|usenix\.org/(?:conference/.+/presentation|system/files)"
    r"|rxiv\.org/content/|semanticscholar\.org/paper/|eprint\.iacr\.org/\d|ssrn\.com/.*abstract"
    r"|ncbi\.nlm\.nih\.gov/(?:pmc/|pubmed/|\d)|researchgate\.net/publication/|cnki\.net/kcms"
    r"|paperswithcode\.com/paper/|roboticsproceedings\.org/rss\d+/|isca-\w+\.org/.+_\d{4}/",
    re.IGNORECASE,
)
# Sites that show arXiv's papers end their addresses with the id.
_ARXIV_MIRROR = re.compile(
    r"(?:xiv\w{0,60}\.\w+|huggingface\.co|hf\.co|papers\.cool)"
    r"/(?:[\w-]+/){1,2}(\d{4}\.\d{4,5})(?!\d)"
)
_DOI_IN_PATH = re.compile(r"/(?:doi|article|chapter)/(?:[a-z]+/)?(10\.\d{4,9}/[^?#]+)")
# A venue's own page, or all its papers.
_LISTING = re.compile(
    r"//dblp\.[\w.-]+/(?:search|db/[^#]*$)|/doi/proceedings/|/(?:accepted|proceeding)[^/#]*/?$",
    re.IGNORECASE,
)
_POSTS = re.compile(
    r"[/.]blogs?[/.-]|/posts?/|/news/|(?:medium|zhihu|substack|youtube|bilibili|twitter|//x|qq"
    r"|towardsdatascience|reddit|slideslive|linkedin)\.com/|youtu\.be/|csdn\.net/|wikipedia\.org/",
    re.IGNORECASE,
)
_REPOSITORY = re.compile(r"//(?:www\.)?(?:git(?:hub|lab|ee)\.com/[^/]+/[^/]|\w+\.4open\.science/)")
_PAPER_WORDS = "papers?|pdf|pub|arxiv|abs|openreview|preprint|doi|publication|论文|原文|全文|文章"
_CODE_WORDS = "codes?|github|repo(?:sitory)?|implementation|pytorch|tensorflow|jax|代码|源码"
_OTHER_WORDS = (
    r"links?|url|html|here|web(?:site|page)?|(?:home)?page|project|site|demos?|blog|videos?|slides?"
    r"|posters?|talk|bib(?:tex)?|cite|data(?:sets?)?|models?|supp\w*|appendix|tweet|docs?|colab"
    r"|hugging ?face|hf|weights|checkpoints?|abstract|download|view|read|more|official|source|list"
    r"|full|text|v(?=\d)|notes?|reviews?|链接|地址|主页|项目|下载|视频|解读|博客|新闻|笔记|翻译|查看|阅读"
)
_BUTTON = re.compile(rf"(?:(?:{_PAPER_WORDS}|{_CODE_WORDS}|{_OTHER_WORDS})[\W\d_]*){{1,3}}", re.I)
_NAMES_PAPER = re.compile(rf"(?<![a-z])(?:{_PAPER_WORDS})(?![a-z]| list)", re.IGNORECASE)
_NAMES_CODE = re.compile(_CODE_WORDS, re.IGNORECASE)
_NAMES_OTHER = re.compile(
    r"\b(?:slide|poster|supp|appendix|video|talk|blog|review)|解读|笔记", re.I
)


class Target(Enum):
    PUBLICATION = auto()  # on a site that has nothing but papers
    PAPER = auto()  # by its caption, or as a PDF
    CODE = auto()
    POST = auto()
    OTHER = auto()


class Link(NamedTuple):
    address: str
    target: Target

    @property
    def is_paper(self) -> bool:
        return self.target in (Target.PUBLICATION, Target.PAPER)


def is_button(caption: str) -> bool:
    """Whether a link's text only says what kind of thing it leads to."""
    caption = re.sub(r"^[\W_]+", "", caption)
    if len(caption) <= 40 and (not caption or _BUTTON.fullmatch(caption)):
        return True
    is_address = re.fullmatch(r"(?:https?://|www\.|[\w-]+\.(?:com|org|net|io)/)\S*", caption)
    return bool(is_address or find_arxiv_id(caption.strip("[]() ")) or find_doi(caption))


def link_to(address: str, caption: str = "") -> Link:
    if len(address) > LONGEST_ADDRESS:
        return Link("", Target.OTHER)
    if re.match(r"(?:\w+\.)+(?:com|org|net|io|cc|press)/", address):
        address = f"https://{address}"
    if not is_web_link(address):
        return Link(
            "",
            Target.PAPER if _is_pdf(address) and not _NAMES_OTHER.search(caption) else Target.OTHER,
        )
    if _arxiv_id(address) or find_openreview_id(address):
        return Link(address, Target.PUBLICATION)
    if _NAMES_OTHER.search(caption):
        return Link(address, Target.POST)
    if _LISTING.search(address) and not _is_pdf(address):
        return Link(address, Target.OTHER)
    if _PUBLISHERS.search(address):
        return Link(address, Target.PUBLICATION)
    if _is_pdf(address):
        return Link(address, Target.PAPER)
    if _POSTS.search(address):
        return Link(address, Target.POST)
    if _NAMES_CODE.search(caption) or (
        _REPOSITORY.search(address) and "list" not in caption.lower()
    ):
        return Link(address, Target.CODE)
    return Link(address, Target.PAPER if _NAMES_PAPER.search(caption) else Target.OTHER)


def _arxiv_id(address: str) -> str:
    mirrored = _ARXIV_MIRROR.search(address)
    return mirrored[1] if mirrored else find_arxiv_id(address)


def _is_pdf(address: str) -> bool:
    return bool(re.search(r"\.pdf(?:[?#]|$)|/pdf[/?]", address, re.IGNORECASE))


def add_links(record: Record, links: list[Link]) -> None:
    """Fill in a record's addresses and ids. The first of each wins, as later ones cite others."""
    papers = [link.address for link in links if link.is_paper and link.address]
    for address in papers:
        record.arxiv_id = record.arxiv_id or _arxiv_id(address)
        record.openreview_id = record.openreview_id or find_openreview_id(address)
        in_path = _DOI_IN_PATH.search(unquote(address))
        doi = in_path[1].removesuffix(".pdf") if in_path else find_doi(address)
        record.doi = record.doi or doi
    pages = [address for address in papers if not _is_pdf(address)]
    files = [address for address in papers if _is_pdf(address)]
    if record.openreview_id:
        pages.append(f"https://openreview.net/forum?id={record.openreview_id}")
    if record.arxiv_id:
        pages = [address for address in pages if not _arxiv_id(address)]
        files = [address for address in files if not _arxiv_id(address)]
        pages.append(f"https://arxiv.org/abs/{record.arxiv_id}")
        files.append(f"https://arxiv.org/pdf/{record.arxiv_id}")
    others = [link.address for link in links if link.target is Target.OTHER and link.address]
    record.url = next(iter(pages + files + others), "")
    record.pdf_url = next(iter(files), "")
    record.code_url = next((link.address for link in links if link.target is Target.CODE), "")
