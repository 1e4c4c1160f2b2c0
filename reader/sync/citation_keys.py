"""Citation keys in a sync: keeping all of a paper's, settling a clash, and updating links."""

import json
import re
from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from reader.markup.paper_links import retargeted
from reader.records.paper import Record
from reader.store import Transaction, citation_keys, note_links, reserved_keys, rows, starters
from reader.store.importing.matching import former_selves
from reader.sync import ledger
from reader.sync import rows as sync_rows
from reader.sync.facts import CLASH, RESERVED, as_json
from reader.sync.paper_facts import PaperFacts
from reader.system import Message

_DIGESTS = ("record:", "title:")


def capture_reserved(db: Database, library: PaperFacts) -> None:
    """State the keys of papers that were deleted before any other computer heard of them.

    Only digests go along, by which such a paper is known again.
    """
    for key, uid, identifiers in db.conn.execute(
        """SELECT key, uid, identifiers FROM reserved_keys JOIN gone_papers USING (uid)
           WHERE was_trashed AND uid NOT IN (SELECT uid FROM sync_papers)
           AND uid NOT IN (SELECT uid FROM identities WHERE removed = 0) ORDER BY uid, role"""
    ).fetchall():
        if key not in library.items(RESERVED):
            digests = [each for each in identifiers.split() if each.startswith(_DIGESTS)]
            library.say(RESERVED, key, "", [uid, *digests], 0)


def apply_reserved(db: Database, library: PaperFacts) -> None:
    """Reserve the keys that other computers stated with `capture_reserved`."""
    said = ((key, library.value(RESERVED, key, "")) for key in library.items(RESERVED))
    gone = [{"citation_key": key, "uid": uid, "keys": keys} for key, (uid, *keys) in said]
    reserved_keys.reserve(db, gone, is_late=True)


def reserve_absent(db: Database, papers: Iterable[PaperFacts]) -> None:
    """Reserve the keys of papers that were added and deleted before this library heard of them."""
    gone = []
    for facts in papers:
        if facts.records and not (facts.paper_id or facts.is_present):
            fields = facts.fields()
            fields |= {name: as_json(fields[name]) for name in rows.LISTS}
            others = [json.loads(item)[0] for item in facts.rows("citation_keys")]
            more = {"uid": facts.root, "keys": facts.identifiers(), "other_keys": others}
            gone.append(fields | more)
    reserved_keys.reserve(db, gone, is_late=True)


class KeyChanges:
    """Settles the keys after facts arrive. Create it first, as it reads the notes as they were."""

    def __init__(self, transaction: Transaction, origin: str) -> None:
        self._transaction, self._origin = transaction, origin
        self._own_notes = note_links.linking(transaction.db)
        self.notices: list[str] = []

    def settle(self, papers: Sequence[PaperFacts], clashes: list[tuple[str, str]]) -> set[int]:
        """Give each key to one paper, update links, and return the papers that changed.

        `clashes` are those that another computer has settled: a uid, and the key that it lost.
        """
        transaction, db = self._transaction, self._transaction.db
        changed = self._keep_first_keys(papers) | self._give_back()
        got = citation_keys.moved(transaction, gained=True)
        renamed = self._rename() if transaction.added or got else set()
        lost = {(ledger.paper_of(db, uid), key) for uid, key in clashes} | renamed
        new_keys = self._reused({paper_id for paper_id, _ in got}.union(transaction.added))
        added = set(transaction.added)
        had = {each for each in citation_keys.moved(transaction) if each[0] not in added}
        reserved_keys.reserve_lost(transaction)
        for paper_id, key in sorted(lost | had):
            if not (paper := transaction.get("papers", (paper_id,))):
                continue
            values = {"old": key, "title": paper["title"][:200], "new": paper["citation_key"]}
            holder = citation_keys.paper_named(db, key)
            is_taken = holder != citation_keys.survivor(db, paper_id)
            if is_taken or (paper_id, key) in lost:
                notice = Message(
                    "Two papers had the citation key “{old}”. “{title}” now has “{new}”.", **values
                )
                self.notices.append(notice)
            elif self._was_main(paper_id, key) and "citation_key" not in paper["edited"]:
                notice = Message(
                    "“{title}” now has the citation key “{new}”, as on your other computer. “{old}”"
                    " still names it.",
                    **values,
                )
                self.notices.append(notice)
            # Only the library that gave the paper its old key knows which of the two a link means.
            # Elsewhere, the link may have arrived updated already.
            if (
                is_taken
                and (paper_id, key) in had
                and ledger.has_origin(db, paper_id, self._origin)
            ):
                new_keys[key.lower()] = paper["citation_key"]
        return changed | {paper_id for paper_id, _ in renamed} | self._relink(new_keys)

    def _was_main(self, paper_id: int, key: str) -> bool:
        step = self._transaction.steps.get(("papers", (paper_id,)))
        return bool(step and step.before and step.before.get("citation_key") == key)

    def _keep_first_keys(self, papers: Sequence[PaperFacts]) -> set[int]:
        """Give a paper the key that each library first had for it, where that key is free."""
        wanted = [(each.paper_id, key) for each in papers for key in each.unstated_keys()]
        holders = citation_keys.CitationKeys(self._transaction.db).holders if wanted else {}
        changed = set()
        for paper_id, key in wanted:
            if holders.setdefault(key.lower(), paper_id) == paper_id:
                citation_keys.add(self._transaction, paper_id, [key])
                changed.add(paper_id)
        return changed

    def _give_back(self) -> set[int]:
        """Return its lent key to each merged duplicate that the sync took out of the Trash."""
        changed = set()
        for table, key, before, after in list(self._transaction.steps.values()):
            survivor = table == "trash" and after is None and before and before["merged_into"]
            if survivor and citation_keys.give_back(self._transaction, key[0], survivor):
                changed |= {key[0], survivor}
        return changed

    def _rename(self) -> set[tuple[int, str]]:
        """Leave each shared key with its oldest holder. Returns the losers, each with the key."""
        transaction, db = self._transaction, self._transaction.db
        lost: set[tuple[int, str]] = set()
        if not (shared := citation_keys.shared(db)):
            return lost
        free, unsent = citation_keys.CitationKeys(db), starters.unsent(db)
        for folded, ids in shared.items():
            for paper_id in unsent.intersection(ids):  # a starter paper yields, and nothing is sent
                citation_keys.take_away(transaction, paper_id, folded, free)
            rivals = ledger.of_papers(db, "paper_id", ids)
            for loser in sorted(rivals, key=lambda each: (each.key_clock(folded), each.root))[1:]:
                key = citation_keys.take_away(transaction, loser.paper_id, folded, free)
                lost.add((loser.paper_id, key))
                loser.say(CLASH, key, "", True, 0)
            ledger.save(db, rivals)
        return lost

    def _reused(self, ids: set[int]) -> dict[str, str]:
        """Tell of keys that another computer gave before it knew that they were reserved here.

        That computer's documents may cite them by now, so they stay. Returns the titles of the
        papers that they named, by which links can go on meaning those.
        """
        db, titles = self._transaction.db, {}
        reused = reserved_keys.held_again(db, ids)
        gone = reserved_keys.gone_with(db, set(), {uid for *_, uid in reused}) if reused else []
        here = sync_rows.papers(db, [paper_id for paper_id, *_ in reused])
        papers = {i: (Record(**paper.fields), paper.keys) for i, paper in here.items()}
        same = former_selves([each.record for each in gone], papers)
        for paper_id, key, uid in reused:
            is_back = any(gone[place].uid == uid for place in same.get(paper_id, ()))
            former_id = ledger.paper_of(db, uid)
            is_one = citation_keys.survivor(db, paper_id) == citation_keys.survivor(db, former_id)
            is_known = is_back or is_one or self._was_merged(former_id)
            if not is_known and (former := reserved_keys.former_title(db, key, paper_id)):
                notice = Message(
                    "The citation key “{key}” once named “{former}” here, but your other computer"
                    " has given it to “{title}”.",
                    key=key,
                    former=former,
                    title=here[paper_id].fields["title"][:200],
                )
                self.notices.append(notice)
                titles[key.lower()] = " ".join(re.sub(r"[\[\]|]", " ", former).split())
        reserved_keys.release(db, [key for _, key, _ in reused])
        return titles

    def _was_merged(self, paper_id: int) -> bool:
        """Whether this sync deleted the paper as a merged duplicate, whose keys passed on."""
        step = self._transaction.steps.get(("trash", (paper_id,)))
        return bool(step and step.before and step.before["merged_into"])

    def _relink(self, new_keys: dict[str, str]) -> set[int]:
        """Update links in the lines that were here. In a new line, a key may mean another paper."""
        changed = set()
        for source, text in note_links.linking(self._transaction.db).items() if new_keys else ():
            own = self._own_notes.get(source, "")
            relinked = dict(
                zip(own.split("\n"), retargeted(own, new_keys).split("\n"), strict=True)
            )
            new = "\n".join(relinked.get(line, line) for line in text.split("\n"))
            if new != text:
                note_links.save(self._transaction, source, new)
                changed.add(source)
        return {source for source in changed if isinstance(source, int)}
