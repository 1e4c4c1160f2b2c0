"""The title, abstract and identifiers on a paper's first page."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from reader.formats.identifiers import letters
from reader.pdf.facts import FrontPage
from reader.pdf.page_text import Line, PageText
from reader.records.paper import CHINESE

_STAMP = re.compile(
    r"arXiv:(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})v\d+ *(?:\[[\w.-]+\])? *"
    r"\d\d? [A-Z][a-z]{2} (\d{4})"
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]{0,200}[^\s\"<>.,;:)\]]")
_ABSTRACT = re.compile(
    r"(?i:a ?b ?s ?t ?r ?a ?c ?t|summary)(?:$|\s*[.:：—–-]\s*|\s+(?=[A-Z]))"
    r"|[\[【]?(?:内容)?[摘提]\s*要[\]】]?\s*[:：]?\s*"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:(?:[01I][.\s]*)?(?:Introduction|INTRODUCTION|引\s*言)|(?i:contents|ccs concepts))\W*$"
    r"|(?:Key ?[Ww]ords|KEY ?WORDS|Index Terms|Subjects|PACS|MSC|JEL|DOI|ACM Reference)\b"
    r"|[\[【]?关\s*键\s*[词字]|©|(?:\d{4} )?Mathematics Subject"
)
_NOTE_MARKS = " *∗†‡§¶⋆"
_LARGER = 1.12  # a title's font is at least this much larger than the body's
_LARGER_THAN_NAMES = 1.3
_PART = re.compile(r"\(?(?:Part|PART) [\dIVX]+\b")
_SHORTEST_PROSE = 160
_LONGEST_TITLE = 300
_SHORTEST_ABSTRACT = 60
_SHORTEST_GUESS = 200
_LONGEST_ABSTRACT = 5000
_MOST_TITLES = 8


def read(page: PageText, metadata: dict[str, str], next_text: str) -> FrontPage:
    """What a first page says of its paper. Metadata is often junk, so the page must confirm it."""
    text = page.words(0, len(page.text))
    weights: Counter[tuple[int, int]] = Counter()
    for line in page.lines:
        weights[line.turns, round(line.size)] += line.end - line.start
    turns, size = weights.most_common(1)[0][0]
    lines = [line for line in page.lines if line.turns == turns and line.end <= page.body_end]
    stamp = _STAMP.search(text)
    dois = list(dict.fromkeys(_DOI.findall(text)))
    repeats = f"{next_text} {' '.join(metadata.values())}"
    own_dois = [doi for doi in dois if doi in _DOI.findall(repeats)]

    abstract, abstract_top = _headed_abstract(page, lines)
    head = [line for line in lines if line.bottom > abstract_top]
    blocks = list(_large_blocks(page, head, size))
    large, stated = [_joined(page, each) for each in blocks], " ".join(metadata["Title"].split())
    confirmed = [stated] * (bool(letters(stated)) and letters(stated) in map(letters, large))
    # A journal's name may be larger than the title, but is shorter. Authors' names are smaller.
    worded = [
        title
        for title, block in zip(large, blocks, strict=True)
        if _has_some_words(title) and block[0].size >= _LARGER_THAN_NAMES * size
    ]
    titles = [*confirmed, *worded[:1], *large]
    titles[1:1] = _with_subtitles(page, head, blocks[0]) if blocks else []
    paragraphs = [" ".join(each.split()) for each in text.split("\n")]
    credits = " ".join(each for each in paragraphs if not _is_prose(each, _SHORTEST_PROSE))
    is_paper = bool(abstract or stamp or dois)
    is_sure = bool(titles and _weight(titles[0]) > 1 and (confirmed or is_paper))
    is_sure = is_sure and titles[0] in (*confirmed, large[0])
    if lines and not is_sure:  # some journals set the title no larger than the body
        titles = titles[:5] + [_joined(page, lines[:count]) for count in (1, 2, 3)]
    return FrontPage(
        text=text,
        credits=credits if len(credits) > len("".join(titles[:1])) + 5 else text,
        titles=[t for t in dict.fromkeys(titles) if len(t) <= _LONGEST_TITLE][:_MOST_TITLES],
        is_title_sure=is_sure,
        abstract=abstract or _first_paragraph(page),
        is_abstract_sure=bool(abstract),
        authors=_authors(metadata["Author"], text),
        arxiv_id=stamp[1] if stamp else "",
        year=int(stamp[2]) if stamp else None,
        dois=dois,
        own_doi=own_dois[0] if len(own_dois) == 1 else "",
        lone_doi=dois[0] if len(dois) == 1 and dois[0] in credits else "",
    )


def _weight(title: str) -> int:
    return len(re.findall(r"[^\W\d_]{2,}", title)) + len(CHINESE.findall(title)) // 2


def _has_some_words(title: str) -> bool:
    return _weight(title) > 2 or ":" in title


def _joined(page: PageText, lines: list[Line]) -> str:
    return " ".join(page.words(lines[0].start, lines[-1].end).split()).strip(_NOTE_MARKS)


def _large_blocks(page: PageText, lines: list[Line], body_size: float) -> Iterator[list[Line]]:
    """Runs of lines in one large font, which may be the title, the largest first."""
    blocks: list[list[Line]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and blocks and blocks[-1][-1] is before and _goes_on(page, blocks[-1], line):
            blocks[-1].append(line)
        elif line.size >= _LARGER * body_size:
            blocks.append([line])
    for block in sorted(blocks, key=lambda each: (-round(2 * each[0].size), -each[0].top)):
        title = _joined(page, block)
        is_heading = _ABSTRACT.fullmatch(title) or _AFTER_ABSTRACT.match(title)
        if (
            _weight(title)
            and len(title) <= _LONGEST_TITLE
            and not (is_heading or _STAMP.match(title))
        ):
            yield block


def _with_subtitles(page: PageText, lines: list[Line], block: list[Line]) -> list[str]:
    """The title joined with the next line and the next two, which may be a subtitle."""
    following = lines[lines.index(block[-1]) + 1 :]
    return [_joined(page, block + following[:count]) for count in range(1, len(following[:2]) + 1)]


def _goes_on(page: PageText, block: list[Line], line: Line) -> bool:
    size, text = block[0].size, page.text[line.start : line.end]
    slack = 0.25 if text.isupper() else 0.04  # small capitals come in two sizes
    is_formula = line.top > block[-1].bottom + size / 3
    is_below = -size < block[-1].bottom - line.bottom < 2.1 * size
    is_alike = abs(line.size - size) <= slack * size
    return is_below and (is_alike or is_formula or bool(_PART.match(text)))


def _headed_abstract(page: PageText, lines: list[Line]) -> tuple[str, float]:
    """The text under a heading "Abstract", and that heading's top, below which is no title."""
    for place, line in enumerate(lines):
        if heading := _ABSTRACT.match(page.text[line.start : line.end]):
            start = line.start + heading.end()
            kept = _same_block(page, lines[place + (start >= line.end) :])
            words = page.words(max(start, kept[0].start), kept[-1].end) if kept else ""
            if len(words.encode()) >= _SHORTEST_ABSTRACT and len(words) <= _LONGEST_ABSTRACT:
                return words, line.top
    return "", -math.inf


def _same_block(page: PageText, lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        text = page.text[line.start : line.end]
        if _AFTER_ABSTRACT.match(text):
            break
        if kept and page.text[line.start - 1] == "\n":
            is_apart = kept[-1].bottom - line.top > 1.5 * kept[0].size
            if is_apart or abs(line.size - kept[0].size) > 0.06 * kept[0].size:
                break
        kept.append(line)
    return kept


def _is_prose(paragraph: str, shortest: int) -> bool:
    """Whether a paragraph is made of sentences, unlike a list of authors and their addresses."""
    words = paragraph.split()
    has_sentences = 2 * sum(word.islower() for word in words) > len(words) or "。" in paragraph
    return has_sentences and len(paragraph.encode()) >= shortest


def _first_paragraph(page: PageText) -> str:
    paragraphs = page.words(0, page.body_end).split("\n")
    prose = (each for each in paragraphs if _is_prose(each, _SHORTEST_GUESS))
    return next((each for each in prose if len(each) <= _LONGEST_ABSTRACT), "")


def _authors(stated: str, text: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split(r"[,;]|\band\b", stated) if name.strip()]
    printed = letters(text)
    are_names = all(" " in name and letters(name) in printed for name in names)
    return names if are_names and "anonymous" not in stated.lower() else []
