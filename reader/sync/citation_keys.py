"""Citation keys that change in a sync: settling a clash, telling the user, and mending links."""

from collections import defaultdict

from reader.markup.paper_links import retargeted
from reader.messages import Message
from reader.store import Transaction, note_links
from reader.store.citation_keys import CitationKeys
from reader.sync import ledger
from reader.sync.facts import CLASH


class KeyChanges:
    """Create it before applying any facts, as it must read the notes as they were."""

    def __init__(self, transaction: Transaction, origin: str) -> None:
        self._transaction, self._origin = transaction, origin
        self._own_notes = note_links.linking(transaction.db)
        self._old_keys: dict[int, str] = {}  # of papers that were here before
        self.notices: list[str] = []

    def follow(self, paper_id: int, old: str, new: str) -> None:
        if old != new:
            self._old_keys.setdefault(paper_id, old)

    def settle(self, clashes: list[tuple[str, str]]) -> set[int]:
        """`clashes` are those that another computer has settled. Returns the papers it changed."""
        transaction, db = self._transaction, self._transaction.db
        renamed = self._rename() if transaction.added or self._old_keys else {}
        lost = {ledger.paper_of(db, uid): key for uid, key in clashes} | renamed
        new_keys = {}
        for paper_id in sorted({*lost, *self._old_keys}):
            if paper := transaction.get("papers", (paper_id,)):
                values = {"title": paper["title"][:200], "new": paper["citation_key"]}
                if paper_id in lost:
                    self.notices.append(_clash(lost[paper_id], **values))
                elif "citation_key" not in paper["edited"]:
                    self.notices.append(_change(self._old_keys[paper_id], **values))
                if paper_id in self._old_keys and self._is_ours_to_mend(paper_id):
                    new_keys[self._old_keys[paper_id].lower()] = paper["citation_key"]
        return renamed.keys() | self._relink(new_keys)

    def _is_ours_to_mend(self, paper_id: int) -> bool:
        """If another paper has its old key, only the library that gave it that key knows which of
        the two a link means. Elsewhere, the link may have come mended already.
        """
        db = self._transaction.db
        query = "SELECT 1 FROM papers WHERE citation_key = ? COLLATE NOCASE AND id != ?"
        is_taken = db.conn.execute(query, [self._old_keys[paper_id], paper_id]).fetchone()
        return not is_taken or ledger.has_origin(db, paper_id, self._origin)

    def _rename(self) -> dict[int, str]:
        """The paper that has had a key the longest keeps it. Returns the keys that others lost."""
        transaction, db = self._transaction, self._transaction.db
        holders = defaultdict(list)
        for paper_id, key in db.conn.execute("SELECT id, citation_key FROM papers"):
            holders[key.lower()].append(paper_id)
        shared = [ids for _, ids in sorted(holders.items()) if len(ids) > 1]
        lost: dict[int, str] = {}
        if not shared:
            return lost
        free, added = CitationKeys(db), set(transaction.added)
        for ids in shared:
            rivals = ledger.dossiers(db, "paper_id", ids)
            for loser in sorted(rivals, key=lambda each: (each.key_clock(), each.root))[1:]:
                paper_id, key = loser.paper_id, loser.fields()["citation_key"]
                lost[paper_id], new = key, free.claim(key)
                transaction.put("papers", (paper_id,), {"citation_key": new})
                if paper_id not in added:
                    self.follow(paper_id, key, new)
                loser.say(CLASH, key, "", True, 0)
            ledger.save(db, rivals)
        return lost

    def _relink(self, new_keys: dict[str, str]) -> set[int]:
        """Only in lines that were here. In one that has just come, a key may mean another paper."""
        changed = set()
        for source, text in note_links.linking(self._transaction.db).items() if new_keys else ():
            own = self._own_notes.get(source, "")
            mended = dict(zip(own.split("\n"), retargeted(own, new_keys).split("\n"), strict=True))
            new = "\n".join(mended.get(line, line) for line in text.split("\n"))
            if new != text:
                note_links.save(self._transaction, source, new)
                changed.add(source)
        return {source for source in changed if isinstance(source, int)}


def _clash(old: str, title: str, new: str) -> str:
    return Message(
        "Two papers had the citation key “{old}”. “{title}” now has “{new}”.",
        old=old,
        title=title,
        new=new,
    )


def _change(old: str, title: str, new: str) -> str:
    return Message(
        "“{title}” now has the citation key “{new}”, as on your other computer. It was “{old}”.",
        old=old,
        title=title,
        new=new,
    )
