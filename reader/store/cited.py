"""The library's paper that an entry in a list of references means."""

import re
from itertools import combinations

from reader.formats.fields.symbols import same_title
from reader.formats.identifiers import address_keys, letters, title_key
from reader.records.paper import Paper
from reader.store.importing.titles import is_distinctive
from reader.store.lists import IN_LIST, as_list
from reader.store.store import Store

_STOP = re.compile(r"[.,;?!“”\"()。，\[]|$")
_MOST_STOPS = 60
_ID = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]|\b\d{4}\.\d{4,5}\b|[a-z-]+/\d{7}")


def paper_cited(store: Store, entry: str) -> Paper | None:
    """Find a reference's paper by its ids, or by trying each stretch between stops as a title."""
    stops = [0, *(found.start() for found in _STOP.finditer(entry))][-_MOST_STOPS:]
    stretches = [entry[start:end] for start, end in combinations(stops, 2)]
    titles = {title_key(each) for each in stretches if letters(each)}
    ids = {key for found in _ID.findall(entry) for key in address_keys(found)}
    with store.reading():
        query = f"SELECT paper_id, key FROM identifiers WHERE key {IN_LIST}"
        found = store.db.execute(query, as_list(titles | ids)).fetchall()[:_MOST_STOPS]
        titled = {paper_id for paper_id, key in found if key in titles}
        papers = store.found(list({paper_id for paper_id, _ in found}))
    words = set(map(letters, re.split(r"[\s.,]+", entry)))

    def fits(paper: Paper) -> bool:
        if paper.people:
            family = letters(paper.people[0].split()[-1] if paper.people[0].strip() else "")
            return family in words or (not family.isascii() and family in letters(entry))
        return paper.id not in titled or is_distinctive(paper.title)

    fitting = (paper for paper in papers if fits(paper) and not paper.trashed)

    def rank(paper: Paper) -> tuple[bool, bool, int]:
        is_titled = paper.id in titled
        is_exact = is_titled and any(same_title(each, paper.title) for each in stretches)
        return is_titled, is_exact, len(paper.title)

    return max(fitting, key=rank, default=None)
