"""Random queries, through random changes, against an evaluator that reads every paper.

Each query is made together with its meaning, so the parser is under test too.
"""

import random
import shutil

import pytest
import snowballstemmer

from reader.records.paper import STATUSES, Highlight, Record
from reader.search import index_backlog, indexing, quoted
from reader.store import highlights, marks, notes, paper_edits, stars, tags

WORDS = [
    *("graph", "graphs", "graphical", "optimal", "optimize", "optimization", "bandit"),
    *("learn", "learning", "learned", "dying", "die", "policy", "policies", "the", "of", "q"),
]
TAGS = ["graph", "to read", "Bandit Learning", "todo"]
VENUES = ["ICML", "ICML Workshop", "UAI", ""]
stem = snowballstemmer.stemmer("english").stemWord

FLAGS = {
    "is:starred": lambda paper: paper.starred,
    "is:oral": lambda paper: paper.presentation == "oral",
    "has:note": lambda paper: paper.note,
    "has:highlight": lambda paper: paper.highlights,
    "has:tag": lambda paper: paper.tags,
    "has:code": lambda paper: paper.code_url,
    "is:unread": lambda paper: paper.is_unread,
    "is:read": lambda paper: paper.status == "read",
    "is:dismissed": lambda paper: paper.status == "dismissed",
}


def texts(paper, field):
    own = {
        "title:": [paper.title],
        "author:": paper.authors,
        "abstract:": [paper.abstract],
        "note:": [paper.note],
    }
    if field:
        return own[field]
    marked = [text for h in paper.highlights for text in (h.quote, h.comment)]
    return [text for some in own.values() for text in some] + paper.keywords + paper.tags + marked


def has_phrase(paper, field, phrase, prefix):
    for text in texts(paper, field):
        words = text.lower().split()
        for start in range(len(words) - len(phrase) + 1):
            *leading, last = words[start : start + len(phrase)]
            ends = last.startswith(phrase[-1]) if prefix else stem(last) == stem(phrase[-1])
            if ends and list(map(stem, leading)) == list(map(stem, phrase[:-1])):
                return True
    return False


def random_leaf(rng):
    kind = rng.random()
    if kind < 0.7:
        field = rng.choice(["", "", "", "title:", "author:", "abstract:", "note:"])
        phrase = rng.choices(WORDS, k=rng.choice([1, 1, 1, 2, 2, 3]))
        if prefix := rng.random() < 0.3:
            phrase[-1] = phrase[-1][: rng.randint(1, 9)]
        text = phrase[0] if len(phrase) == 1 else '"' + " ".join(phrase) + '"'
        return field + text + "*" * prefix, lambda p: has_phrase(p, field, phrase, prefix)
    if kind < 0.85:
        return rng.choice(list(FLAGS.items()))
    if kind < 0.9:
        tag = rng.choice(TAGS)
        return f"tag:{quoted(tag.upper())}", lambda paper: tag in paper.tags
    if kind < 0.95:
        return "venue:workshop", lambda paper: paper.venue == "ICML Workshop"
    first, last = sorted(rng.choices(range(2020, 2026), k=2))
    return f"year:{first}..{last}", lambda paper: first <= (paper.year or 0) <= last


def random_query(rng, depth=3):
    kind = rng.random()
    if not depth or kind < 0.3:
        return random_leaf(rng)
    (left, is_left), (right, is_right) = (random_query(rng, depth - 1) for _ in range(2))
    if kind < 0.55:
        return f"({left} {right})", lambda paper: is_left(paper) and is_right(paper)
    if kind < 0.8:
        return f"({left} OR {right})", lambda paper: is_left(paper) or is_right(paper)
    return f"({rng.choice(['-', 'NOT '])}{left})", lambda paper: not is_left(paper)


def sentence(rng, most):
    return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))


def random_record(rng):
    serial = rng.getrandbits(60)
    return Record(
        title=f"{sentence(rng, 4)} {serial}",
        authors=[sentence(rng, 2) for _ in range(rng.randint(0, 2))],
        abstract=f"{sentence(rng, 12)} {serial}",
        keywords=[sentence(rng, 2) for _ in range(rng.randint(0, 2))],
        venue=rng.choice(VENUES),
        year=rng.choice([None, *range(2020, 2026)]),
        presentation=rng.choice(["", "oral"]),
        code_url=rng.choice(["", "https://example.org/code"]),
    )


def change_something(rng, shelf, ids):
    some, one = rng.sample(ids, rng.randint(1, 4)), rng.choice(ids)
    highlight = Highlight(sentence(rng, 3), comment=sentence(rng, 2))
    changes = [
        lambda: ids.extend(shelf.add_all([random_record(rng) for _ in range(rng.randint(1, 9))])),
        lambda: shelf.write(paper_edits.edit, one, {"title": random_record(rng).title}),
        lambda: shelf.write(paper_edits.edit, one, {"abstract": sentence(rng, 9), "year": 2021}),
        lambda: shelf.write(notes.save, one, rng.choice(["", sentence(rng, 5), sentence(rng, 5)])),
        lambda: shelf.write(highlights.put, one, highlight),
        lambda: shelf.write(marks.set_trashed, some, rng.random() < 0.5),
        lambda: shelf.write(stars.set_starred, some, rng.random() < 0.7),
        lambda: shelf.write(marks.set_status, some, rng.choice(STATUSES)),
        lambda: shelf.write(rng.choice([tags.add, tags.remove]), some, [rng.choice(TAGS)]),
        shelf.index,
        shelf.index,
        lambda: rng.choice(
            [
                shelf.reopen,
                lambda: shelf.index(rebuild=True),
                lambda: shutil.rmtree(shelf.store.paths.index, ignore_errors=True),
            ]
        )(),
    ]
    rng.choice(changes)()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_search_agrees_with_brute_force(shelf, seed, monkeypatch):
    monkeypatch.setattr(indexing, "MOST_PAPERS", 25)  # several segments from a few papers
    monkeypatch.setattr(indexing, "_SMALL_SEGMENT", 2)
    rng = random.Random(seed)
    ids = shelf.add_all([random_record(rng) for _ in range(40)])
    # Every word occurs in every field, so that none is taken for a slip.
    every = " ".join(WORDS)
    shelf.add(every, authors=[every], abstract=every, note=every)
    repeated = [random_query(rng) for _ in range(5)]  # these meet the caches
    checked = partial = 0
    for _ in range(40):
        for _ in range(rng.randint(1, 3)):
            change_something(rng, shelf, ids)
        papers = shelf.store.papers(sorted([*ids, 41]))
        for text, matches in repeated + [random_query(rng) for _ in range(5)]:
            scope, in_scope = random_leaf(rng)
            found = [paper for paper in papers if matches(paper)]
            kept = [paper for paper in found if not paper.trashed]
            results = shelf.searcher.search(text, correct=True)
            assert (sorted(results.ids), results.corrected) == ([p.id for p in kept], ""), text
            assert shelf.searcher.counts(text, [scope, "is:trashed"]) == [
                sum(bool(in_scope(paper)) for paper in kept),
                len(found) - len(kept),
            ], (text, scope)
            checked += 1
            partial += 1 < len(found) < len(papers) - 1
    assert partial > checked / 3  # the queries tell papers apart
    shelf.index()
    assert index_backlog(shelf.store) == 0
