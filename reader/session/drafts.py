"""What the window needs to know of a draft: its tag's papers, and what its text cites."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from reader.markup import paper_links, pdf_links, pictures
from reader.markup.draft import without_comments
from reader.markup.fences import prose_and_code
from reader.records.losses import count_words
from reader.records.paper import Highlight
from reader.session.discovery import Searches
from reader.session.views import of_tag

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_BARE_KEY = re.compile(
    r"(?<![^\s(（，。；、])@([a-zA-Z]{1,50}\d{4}\w{0,100}+)(?![:./+&#?-]\w)", re.ASCII
)


class TagPapers(NamedTuple):
    """The papers of a tag and of those inside it, outside the Trash."""

    every: list[int]
    matching: list[int]  # best first or, with nothing sought, the annotated ones first
    highlights: dict[int, list[Highlight]]  # of the matching ones


def papers_of_tag(session: Searches, tag: str, sought: str = "") -> TagPapers:
    def found(text: str) -> list[int]:
        results = session.searcher.search(text, scope=of_tag(tag).query, typing=text == sought)
        ids: list[int] = results.ids.tolist()
        return ids

    if not session.tag_called(tag):  # a search would take a tag with a similar name for it
        return TagPapers([], [], {})
    every, highlighted = found(""), found("has:highlight")
    if sought.strip():
        matching = found(sought)
    else:
        annotated = {*highlighted, *found("has:note")}
        matching = sorted(every, key=lambda paper_id: paper_id not in annotated)
    papers = session.store.found(list({*highlighted} & {*matching}))
    return TagPapers(every, matching, {paper.id: paper.highlights for paper in papers})


@dataclass(frozen=True)
class Survey:
    cited: frozenset[int] = frozenset()
    unknown: frozenset[str] = frozenset()  # the targets of links that name no paper
    undefined: frozenset[str] = frozenset()  # keys of no paper, in `\cite{}` or `[@]`
    words: int = 0


class Surveyor:
    """Reads only the paragraphs that have changed. Make a new one when the papers do."""

    def __init__(self) -> None:
        self._known: dict[str, Survey] = {}

    def survey(self, session: Searches, draft: str) -> Survey:
        lines = prose_and_code(without_comments(draft))
        prose = "".join("\n" if is_code else line for line, is_code in lines)
        paragraphs, known = _PARAGRAPH_BREAK.split(prose), self._known
        self._known = known = {each: known.get(each) or _read(session, each) for each in paragraphs}
        return Survey(
            frozenset().union(*(each.cited for each in known.values())),
            frozenset().union(*(each.unknown for each in known.values())),
            frozenset().union(*(each.undefined for each in known.values())),
            sum(known[each].words for each in paragraphs),
        )


def _read(session: Searches, paragraph: str) -> Survey:
    named = session.linked_papers(paragraph)
    unknown = frozenset(paper_links.targets(paragraph)).difference(named)
    prose = pdf_links.as_text(pictures.replaced(paragraph, lambda label, name: " "))
    words = count_words(paper_links.replace_links(prose, lambda _: " "))
    cited, undefined = session.citations_in(paragraph)
    bare = _BARE_KEY.findall(paragraph)  # which an export leaves as text if it names no paper
    undefined += set(bare).difference(session.linked_papers("".join(f"[[{it}]]" for it in bare)))
    return Survey(frozenset([*named.values(), *cited]), unknown, frozenset(undefined), words)
