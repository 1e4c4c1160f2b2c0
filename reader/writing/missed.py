"""What did I miss? A paragraph's words and citations, put to the library's model."""

import re
from collections.abc import Collection

from reader.discover import Discovery
from reader.markup import paper_links, parse
from reader.records.paper import Paper
from reader.search import Searcher
from reader.store import Store, note_links
from reader.system import limits

_WORD = re.compile(r"\w+(?:[-.]\w+)*")


def missed_in(
    paragraph: str,
    cited: Collection[int],
    limit: int,
    store: Store,
    searcher: Searcher,
    discovery: Discovery,
) -> list[Paper]:
    with store.reading():
        cited_here = list(note_links.resolve(store.db, [paragraph]).values())
        with searcher.related_query(_words_of(paragraph)) as query:
            ids = discovery.missed(query, cited_here, list(cited), limit)
        return store.found(ids.tolist())


def _words_of(paragraph: str) -> str:
    """The prose alone, in which nothing can be taken for a search operator."""
    spans = parse(paper_links.replace_links(paragraph, lambda link: " "), note=True)
    prose = "".join(" " if span.formula else span.text for span in spans)
    return " ".join(_WORD.findall(prose)).lower()[: limits.QUERY_CHARACTERS]
