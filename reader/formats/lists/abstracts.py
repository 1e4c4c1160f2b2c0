"""Which of an entry's lines are its abstract."""

import re
from collections.abc import Iterator

from reader.formats.lists.entries import Entry
from reader.formats.lists.facts import Facts
from reader.formats.lists.labels import ABSTRACT_LABELS
from reader.formats.lists.phrases import length
from reader.records.paper import CHINESE, Record

# A shorter paragraph without a label is the list's own remark.
_FEWEST_WORDS, _FEWEST_WORDS_IN_ITEM, _FEWEST_IMPERSONAL_WORDS = 15, 30, 100
_AUTHORS_VOICE = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b|本文|我们")
_ANNOUNCEMENT = re.compile(r"^arXiv:\S+ Announce Type: \S+\s*(?:Abstract: )?")  # from arXiv's feeds


def add_abstract(record: Record, entry: Entry) -> None:
    texts = _labelled_texts(entry)
    label = next((each for each in ABSTRACT_LABELS if each in texts), "")
    unlabelled = (text for text in paragraphs_of(entry) if _reads_as_abstract(text, entry))
    text = "".join(texts[label]).strip() if label else next(unlabelled, "")
    record.abstract = _ANNOUNCEMENT.sub("", text)
    is_translated = CHINESE.search(record.abstract[:50]) and not CHINESE.search(record.title)
    record.provisional_abstract = label == "model_summary" or (
        label != "abstract" and bool(is_translated)
    )


def _labelled_texts(entry: Entry) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    label = ""
    for facts in entry.facts:
        line = facts.line
        if line.opens == "summary" and not facts.label:
            continue
        if facts.label and (line.cell is None or facts.label != label):
            label = facts.label
        elif not facts.label and (
            (_ends_abstract(facts) and texts.get(label)) or line.cell is not None
        ):
            label = ""
        if label in ABSTRACT_LABELS and facts.value and not _is_button(facts):
            texts.setdefault(label, []).append(f"{chr(10) * 2 if line.opens else ' '}{facts.value}")
    return texts


def _is_button(facts: Facts) -> bool:
    """Whether a line is only a caption such as "Show", or a cell that only links to a summary."""
    line = facts.line
    is_only_link = line.column and all(p.link or not p.text.strip("- ") for p in line.pieces)
    return bool(is_only_link) or (line.is_summary and length(facts.value) <= 4)


def _ends_abstract(facts: Facts) -> bool:
    has_own_label = re.match(r"\*\*[^*]{1,40}(?:\*\*[:：]|[:：]\*\*)", facts.value)
    is_short = length(facts.value) < 20 and (facts.line.opens or facts.links)
    return bool(has_own_label or is_short or facts.line.opens in ("item", "heading"))


def paragraphs_of(entry: Entry) -> Iterator[str]:
    """An entry's paragraphs of running text that have no label."""
    paragraphs: list[list[str]] = [[]]
    for facts in entry.facts:
        is_text = _is_text(facts) and facts is not entry.titled
        if facts.line.opens or not is_text:
            paragraphs.append([])
        if is_text:
            paragraphs[-1].append(facts.value)
    return (text for text in map(" ".join, paragraphs) if length(text) >= _FEWEST_WORDS)


def _is_text(facts: Facts) -> bool:
    if facts.label or facts.line.column or re.match(r"\*\*[^*]{1,40}\*\*", facts.value):
        return False
    is_long = length(facts.value) >= _FEWEST_WORDS + 4 * len(facts.authors)
    return is_long or not (facts.authors or facts.links or facts.publications)


def _reads_as_abstract(text: str, entry: Entry) -> bool:
    if not _AUTHORS_VOICE.search(text):
        return length(text) >= _FEWEST_IMPERSONAL_WORDS
    return entry.first.opens in ("heading", "summary") or length(text) >= _FEWEST_WORDS_IN_ITEM
