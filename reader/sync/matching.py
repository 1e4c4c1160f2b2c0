"""Finding which of the papers that arrive the library has already, under a uid of its own."""

from collections import Counter
from collections.abc import Sequence

from sqlite_utils import Database

from reader.records.flags import set_apart
from reader.records.paper import Record
from reader.store.importing.matching import Matcher
from reader.sync import ledger
from reader.sync.paper_facts import PaperFacts


def matches(db: Database, newcomers: Sequence[PaperFacts]) -> list[tuple[PaperFacts, int]]:
    """Pair arriving papers with the library's, where neither has another match as likely.

    Each computer decides by itself. If two chose differently between two papers, those papers would
    become one.
    """
    if not (newcomers and db.conn.execute("SELECT 1 FROM papers").fetchone()):
        return []
    keys = [facts.identifiers() for facts in newcomers]
    records = [
        set_apart(Record(**facts.fields(), identifiers=sorted(its_keys)))
        for facts, its_keys in zip(newcomers, keys, strict=True)
    ]
    matcher, origins = Matcher(db, records, set().union(*keys)), ledger.origins(db)
    pairs = []
    for number, facts in enumerate(newcomers):
        found: set[int] = set()
        while paper_id := matcher.find(records[number], keys[number], found):
            found.add(paper_id)
            # If one library first had both, it keeps them apart on purpose.
            if not any(origin in origins.get(paper_id, "") for origin in facts.origins()):
                shared = [key for key in keys[number] if matcher.holds(paper_id, key)]
                is_trashed = facts.row("trash", "[]") is not None
                likeness = (
                    any(key.startswith("record:") for key in shared),
                    is_trashed == matcher.known[paper_id].trashed,
                )
                pairs.append((likeness, number, paper_id))
    matched: dict[int, int] = {}
    for least in sorted({pair[0] for pair in pairs}, reverse=True):
        taken = set(matched.values())
        left = [(n, i) for likeness, n, i in pairs if likeness >= least]
        left = [(n, i) for n, i in left if n not in matched and i not in taken]
        theirs, ours = Counter(n for n, _ in left), Counter(i for _, i in left)
        matched.update((n, i) for n, i in left if theirs[n] == ours[i] == 1)
    return [(newcomers[number], paper_id) for number, paper_id in matched.items()]
