"""Whether a text is a list of papers, although it may quote or resemble another format."""

import re

from reader.formats.files import abstract_pages, delimited

_SAMPLE_CHARACTERS = 50_000
_LINK = re.compile(r"\]\((?:http|#)")
_MARKDOWN = re.compile(
    rf"^ {{0,3}}(?:#{{1,6}}|[-*+]|\d+\.) \S|\*\*\S|{_LINK.pattern}", re.MULTILINE
)
_LISTED_LINK = re.compile(rf"^ {{0,3}}(?:[-*+#\[]|\d+\. ).{{0,500}}?{_LINK.pattern}", re.MULTILINE)
_TEX_COMMENT = re.compile(r"^ *%.*", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ |]*:?-+:? *\|[ :|-]*$", re.MULTILINE)
_WHOLE_DOCUMENT = re.compile(
    r"(?:<!--.{0,500}?-->\s*)?<(?:!doctype|html|\?xml|xml|\w+ xmlns)", re.I
)
# A page of abstracts may have the odd paragraph that looks like an entry.
_ABSTRACTS_FOR_EACH_ENTRY = 4


def is_list(head: str, record_starts: list[int]) -> bool:
    """Whether a text's head is a list. `record_starts` are where other formats' records begin."""
    sample = head[:_SAMPLE_CHARACTERS]
    sign = _MARKDOWN.search(sample) or _TABLE_RULE.search(sample)
    if _WHOLE_DOCUMENT.match(sample) or _is_table(head, bool(sign)):
        return False
    if record_starts:
        before = _TEX_COMMENT.sub("", head[: record_starts[0]])
        if not (_MARKDOWN.search(before) or _TABLE_RULE.search(before)):
            return False
        is_quoted = before.count("```") % 2
        papers = _papers_in(sample if is_quoted else before[:_SAMPLE_CHARACTERS])
        return papers > sum(start < len(sample) for start in record_starts)
    if abstract_pages.is_page_of_abstracts(head):
        return _is_more_than_a_page(sample)
    # The papers may come after a long table of contents.
    return _papers_in(sample) > 0 or (len(head) > len(sample) and len(_LINK.findall(sample)) > 20)


def _is_table(head: str, has_markdown: bool) -> bool:
    """Whether a text is CSV or another delimited table, rather than Markdown."""
    if layout := delimited.find_layout(head):
        if layout.delimiter == "|":
            return not (_TABLE_RULE.search(head) or _LINK.search(head))
        is_one_column = not layout.header_position and layout.delimiter not in head.split("\n")[0]
        return not (is_one_column and _LISTED_LINK.search(head))
    return not has_markdown and bool(delimited.unknown_header(head))


def _papers_in(text: str) -> int:
    from reader.formats.lists.papers import Verdict, survey

    return sum(each.verdict is Verdict.PAPER for each in survey(text))


def _is_more_than_a_page(text: str) -> bool:
    """Whether a text that looks like a page of abstracts is better read as a list."""
    from reader.formats.lists.papers import Verdict, survey
    from reader.formats.lists.records import records_of

    papers, paragraphs = [], 0
    for each in survey(text):
        entry = each.entry
        is_set_off = entry.has_authors or (entry.title and entry.title.is_marked)
        is_abstract = entry.titled and abstract_pages.is_prose(entry.titled.line.text)
        if each.verdict is Verdict.PAPER and (is_set_off or not is_abstract):
            papers.append(each)
        else:
            paragraphs += sum(facts.is_prose for facts in entry.facts)
    if supported := sum(each.entry.is_supported for each in papers):
        return paragraphs <= _ABSTRACTS_FOR_EACH_ENTRY * supported
    # The last may be cut off.
    has_all = all(record.abstract for record in records_of(papers)[:-1])
    return bool(papers) and has_all and _ABSTRACTS_FOR_EACH_ENTRY * paragraphs < len(papers)
