"""The runs of lines in one type that may be a title, without the labels that stand among them."""

import re
from collections.abc import Iterator

from reader.formats.identifiers import letters
from reader.pdf.engine.front_page import abstracts, names
from reader.pdf.engine.front_page.sheet import Sheet, are_level, follows, look_alike
from reader.pdf.page_text import Line
from reader.records.paper import CHINESE

Block = list[Line]

# Whole lines, as `letters` gives them, which say what kind of paper this is or whose copy.
_LABEL = re.compile(
    r"(?:original|research|regular|review|full|length|short|brief|invited|technical|case|special"
    r"|position|conference|journal|feature|cover|open|access|accepted|authors?|uncorrected|study"
    r"|extended|abstract|working|white|rapid|mini|systematic|clinical|industry|track|and"
    r"|articles?|papers?|reports?|communications?|letters?|notes?|manuscript|preproofs?|proof"
    r"|protocol|methodology|perspectives?|editorial|commentary|survey|contribution|investigation"
    r"|preprint|inpress|draft|collection|chapter\d+|sciencedirect|crossm|title|by)++"
    r"|.{0,40}(?:网络首发论文|学位论文|毕业论文|毕业设计论文)|(?:论文)?题目|研究论文|综述|arxiv\d.*"
)
_FIELD = re.compile(r"^(?:Title|(?:论\s*文\s*)?题\s*目)\s*[:：]\s*|^This is a \w+ copy of ")
_MARK_AT_END = r"[ *∗†‡§¶⋆★☆✩⇤\ue000-\uf8ff]"
_NOTE_MARKS = re.compile(rf"^[ *∗†‡§¶⋆]+|(?<!{_MARK_AT_END}){_MARK_AT_END}+$|[∗†‡⋆] ?(?=:)")
_REMARK = re.compile(
    r"(?i)(?:to appear|published|accepted|submitted) (?:in|at|to|for|as) |running head"
)
_PART = re.compile(r"\(?(?:Part|PART) [\dIVX]+\b")
_LARGER = 1.12  # a title's font is mostly at least this much larger than the body's
_LONGEST_LABEL = 100
LONGEST = 300


def among(sheet: Sheet, lines: list[Line]) -> list[Block]:
    """The blocks that are neither too long for a title nor the heading of a section."""
    texts = ((block, text_of(sheet, block)) for block in _runs(sheet, lines))
    return [
        block
        for block, text in texts
        if weight(text)
        and len(text) <= LONGEST
        and not _REMARK.match(text)
        and not (abstracts.HEADING.fullmatch(text) or abstracts.NEXT_HEADING.match(text))
    ]


def labelled_as_title(sheet: Sheet, found: list[Block]) -> list[Block]:
    """The blocks that a cover introduces with "Title:" or the like."""
    labels = [line for line in sheet.lines if _FIELD.match(sheet.words(line))]
    return [block for block in found if any(are_level(block[0], each) for each in labels[:1])]


def is_large(sheet: Sheet, block: Block) -> bool:
    return block[0].size >= _LARGER * sheet.size


def text_of(sheet: Sheet, block: Block) -> str:
    return unmarked(_FIELD.sub("", " ".join(sheet.unmarked(block[0].start, block[-1]).split())))


def unmarked(title: str) -> str:
    return _NOTE_MARKS.sub("", title)


def weight(title: str) -> int:
    """How many words a title has."""
    return len(re.findall(r"[^\W\d_]{2,}", title)) + len(CHINESE.findall(title)) // 2


def is_label(text: str) -> bool:
    return len(text) < _LONGEST_LABEL and bool(_LABEL.fullmatch(letters(text)))


def are_names(sheet: Sheet, lines: list[Line]) -> bool:
    kinds = {each for line in lines for each in names.kinds(sheet.parted(line), sheet.vocabulary)}
    return kinds == {names.Kind.NAME}


def _runs(sheet: Sheet, lines: list[Line]) -> Iterator[Block]:
    block: Block = []
    for line in lines:
        if block and not _goes_on(sheet, block, line):
            yield block
            block = []
        # A title's last line may well be "Survey" or "A Case Study".
        if block or not is_label(sheet.words(line)):
            block.append(line)
    yield from filter(None, [block])


def _goes_on(sheet: Sheet, block: Block, line: Line) -> bool:
    size, before, text = block[0].size, sheet.words(block[-1]), sheet.words(line)
    if not is_large(sheet, block):
        return follows(block[-1], line, 2.1) and look_alike(block[-1], line)
    if not -size < block[-1].bottom - line.bottom < 2.1 * size:
        return False
    is_formula = line.top > block[-1].bottom + size / 3
    if is_formula or _PART.match(text):
        return True
    # Small capitals come in two sizes.
    has_capitals = text.isupper() or (before.isupper() and before.endswith(":"))
    slack = 0.26 if has_capitals and not are_names(sheet, [line]) else 0.04
    return abs(line.size - size) <= slack * size and not before.endswith(("∗", "†"))
