"""Reads a list of references in plain text, as copied from a paper or saved by a word processor."""

import re

from reader.formats.collector import Collector
from reader.system import Message

_SAMPLE_CHARACTERS = 8_000
# These belong to a list in Markdown or HTML, whose headings and links say more than its words.
_OF_A_PAGE = re.compile(
    r"\]\(|\[\[|^ *\||</\w|^#{1,6} (?!(?:references|bibliography|参考文献)\W*$)", re.I | re.M
)


def is_bibliography(head: str) -> bool:
    """Whether most of a text's first entries are references."""
    if _OF_A_PAGE.search(head) or not re.search(r"(?:19|20)\d\d", head[:_SAMPLE_CHARACTERS]):
        return False
    from reader.formats.mentions import mentions_in

    mentions = mentions_in(head[:_SAMPLE_CHARACTERS])
    cited = [each for each in mentions if each.kind == "reference" and each.record.people]
    # Where the titles come first, the reader of lists knows more layouts.
    cited = [each for each in cited if each.text.find(each.record.title[:10]) > 0]
    length = sum(len(each.text) for each in mentions)
    return 2 * len(cited) >= len(mentions) and 2 * sum(len(each.text) for each in cited) > length


def read(text: str, collector: Collector) -> None:
    from reader.formats.lists.list_file import check_length
    from reader.formats.mentions import mentions_by_line

    check_length(text, collector)
    for line, mention in mentions_by_line(text):
        if mention.kind == "reference":
            collector.add(line, mention.record)
        elif mention.kind in ("id", "link"):
            cause = Message(
                "“{text}” has no title. Paste it into “Add papers” to look it up.",
                text=mention.text[:100],
            )
            collector.skip(line, cause)
        else:
            collector.skip(
                line, Message("“{text}” could not be read as a reference.", text=mention.text[:100])
            )
