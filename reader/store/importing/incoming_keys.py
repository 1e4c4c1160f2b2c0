"""The citation keys that an import gives, and what its report has to say of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from operator import attrgetter

from sqlite_utils import Database

from reader.formats.fields.citation_keys import (
    base_citation_key,
    is_citation_key,
    is_own_key,
    is_services_key,
    origin_keys,
)
from reader.records.flags import MADE_KEY
from reader.records.paper import Record
from reader.store import citation_keys, reserved_keys
from reader.store.importing.identity import same_by_citation_key
from reader.store.importing.matching import former_selves
from reader.store.transaction import Transaction
from reader.system import Message, limits

_made_from = attrgetter("title", "people", "name_parts", "year", "url")


@dataclass(slots=True)
class _Keys:
    """The citation keys of one paper."""

    main: str = ""
    is_own: bool = False
    added: list[str] = field(default_factory=list)  # by this import
    also_own: list[str] = field(default_factory=list)  # the user's, though another is the main one


def _is_exported(record: Record) -> bool:
    """Whether a library wrote the record, so that its key may have been made up there."""
    return any(key.startswith(("title:", "abstract:")) for key in record.identifiers)


def _brings_own_key(record: Record) -> bool:
    if _is_exported(record):
        return is_own_key(record, ())
    return MADE_KEY + record.citation_key not in record.flags


class IncomingKeys:
    def __init__(
        self,
        db: Database,
        known: Mapping[int, Record],
        named: Sequence[tuple[int, Record]],
        identifiers: Mapping[int, set[str]],
        before: Mapping[int, Record],
        first_new: int,
    ) -> None:
        """Plan the keys. `named` has each record with its paper.

        `identifiers` has those that the records give each paper, and `before` the library's papers
        among them, as they were.
        """
        self._db, self._before, self._first_new = db, before, first_new
        self._known, self._identifiers = known, identifiers
        self._origins = citation_keys.origins(db, before)
        self._keys = {paper_id: _Keys() for paper_id, _ in named if paper_id >= first_new}
        self._clashes: dict[tuple[int, str], bool] = {}  # whether the key is the user's own
        self._unfit: dict[int, str] = {}
        self._denied: list[tuple[int, str]] = []
        self._returned: list[str] = []  # the reserved keys that papers got back
        self._granted: set[str] = set()
        self._merged: dict[int, int] = {}
        self._plan(named)

    def _plan(self, named: Sequence[tuple[int, Record]]) -> None:
        """Give out the keys. Made-up ones come last, so none takes what a later record brings."""
        new = list(self._keys)
        for paper_id, paper in self._before.items():
            if _made_from(paper) != _made_from(self._known[paper_id]):
                self._of(paper_id)  # whose key may no longer look like what it is
        for paper_id, record in named:
            if record.citation_key:
                self._take_main(paper_id, record)
        for paper_id, record in named:
            for key in filter(is_citation_key, record.other_keys):
                self._take_other(paper_id, key)
        self._denied = [*self._clashes, *self._unfit.items()]
        for paper_id in new:
            self._take_former(paper_id)
        for paper_id in new:
            if not self._keys[paper_id].main:
                self._make_up(paper_id)

    @cached_property
    def _taken(self) -> citation_keys.CitationKeys:
        return citation_keys.CitationKeys(self._db)

    @cached_property
    def _former(self) -> dict[int, list[reserved_keys.Gone]]:
        """What each paper was, before it was deleted or its import undone."""
        if not self._taken.reserved:
            return {}
        gone = reserved_keys.gone_with(self._db, set().union(*self._identifiers.values()))
        papers = {i: (self._known[i], keys) for i, keys in self._identifiers.items()}
        found = former_selves([each.record for each in gone], papers)
        return {paper_id: [gone[at] for at in places] for paper_id, places in found.items()}

    @cached_property
    def _gone_with_brought_keys(self) -> dict[str, Record]:
        keys = (self._known[paper_id].citation_key.lower() for paper_id in self._identifiers)
        uids = {uid for key in keys if (uid := self._taken.reserved.get(key))}
        return dict(reserved_keys.gone_with(self._db, set(), uids))

    def _is_corrected(self, paper_id: int, uid: str) -> bool:
        """Whether a paper is the removed one with this uid, imported again with a slip mended."""
        gone = self._gone_with_brought_keys.get(uid)
        return gone is not None and same_by_citation_key(gone, self._known[paper_id])

    def _of(self, paper_id: int) -> _Keys:
        if paper_id not in self._keys:
            paper = self._before[paper_id]
            is_own = is_own_key(paper, self._origins[paper_id])
            self._keys[paper_id] = _Keys(paper.citation_key, is_own)
        return self._keys[paper_id]

    def _give(self, paper_id: int, key: str) -> bool:
        """Give a paper a key. False if the key is, or is reserved for, another paper."""
        folded, taken = key.lower(), self._taken
        if holder := taken.holders.get(folded):
            if holder != paper_id:
                return False
        elif uid := taken.reserved.get(folded):
            is_its_own = paper_id in self._before and uid == self._before[paper_id].uid
            is_back = any(uid == gone.uid for gone in self._former.get(paper_id, ()))
            if not (is_its_own or is_back or self._is_corrected(paper_id, uid)):
                return False
            self._returned.append(key)
        taken.holders[folded] = paper_id
        keys, paper = self._of(paper_id), self._before.get(paper_id)
        if not (key == keys.main or key in keys.added or (paper and key in paper.other_keys)):
            keys.added.append(key)
        return True

    def _is_a_duplicates(self, paper_id: int, key: str) -> bool:
        """Whether the key is that of a paper that is one with this, by a merge."""
        holder = self._taken.holders.get(key.lower())
        survivor = partial(citation_keys.survivor, self._db)
        return holder is not None and survivor(holder) == survivor(paper_id)

    def _take_main(self, paper_id: int, record: Record) -> None:
        key, is_own = record.citation_key, _brings_own_key(record)
        is_cited = is_own or _is_exported(record)
        if not is_citation_key(key):
            if is_cited:
                self._unfit.setdefault(paper_id, key)
        elif is_cited or not self._of(paper_id).main:
            keys = self._of(paper_id)
            if key == keys.main or self._give(paper_id, key):
                self._granted.add(key.lower())
                if is_own and is_services_key(record):
                    # The user may cite it, or may have imported a whole volume. So it beats a
                    # made-up key when it first comes, and yields to any of the user's making.
                    if not keys.is_own and key in keys.added:
                        keys.main = key
                elif not keys.main or (is_own and not keys.is_own):
                    keys.main, keys.is_own = key, is_own
                elif is_own and key != keys.main and key in keys.added:
                    keys.also_own.append(key)
            elif is_cited and not self._is_a_duplicates(paper_id, key):
                self._clashes[paper_id, key] = is_own

    def _take_other(self, paper_id: int, key: str) -> None:
        if self._give(paper_id, key) or self._is_a_duplicates(paper_id, key):
            return
        holder = self._taken.holders.get(key.lower(), 0)
        if holder >= self._first_new and self._known[holder].trashed:
            # That is how an export of a whole library shows a merge.
            if paper_id not in self._merged:
                self._merged.setdefault(holder, paper_id)
        else:
            self._clashes.setdefault((paper_id, key), False)

    def _take_former(self, paper_id: int) -> None:
        keys = self._keys[paper_id]
        for _, gone in self._former.get(paper_id, ())[:1]:
            for key in filter(None, (gone.citation_key, *gone.other_keys)):
                if self._give(paper_id, key) and key == gone.citation_key and not keys.is_own:
                    is_own = is_own_key(gone, gone.flags)
                    if is_own or not keys.main:
                        keys.main, keys.is_own = key, is_own

    def _make_up(self, paper_id: int) -> None:
        base = base_citation_key(self._known[paper_id])
        holder = self._taken.holders.get(base.lower())
        self._keys[paper_id].main = key = self._taken.claim(base, paper_id)
        # Papers often share the makings of a key. It is news only if the other is out of sight.
        if key != base and (holder is None or holder in self._trash):
            self._clashes.setdefault((paper_id, base), False)

    @cached_property
    def _trash(self) -> set[int]:
        return {paper_id for (paper_id,) in self._db.execute("SELECT paper_id FROM trash")}

    def main_key(self, paper_id: int) -> str:
        keys = self._keys.get(paper_id)
        return keys.main if keys else self._before[paper_id].citation_key

    def origins(self) -> list[tuple[int, str]]:
        """Flags for keys that look made up but are the user's own, or the reverse."""
        found: list[tuple[int, str]] = []
        for paper_id, keys in self._keys.items():
            paper = self._known[paper_id]
            if paper_id >= self._first_new and not (paper.citation_key or keys.added):
                continue  # it was made up just now, and looks it
            paper = replace(paper, citation_key=keys.main)
            wanted = origin_keys(paper, self._origins[paper_id], is_own=keys.is_own)
            for other in dict.fromkeys(keys.also_own):
                under_it = replace(paper, citation_key=other, edited=[])
                wanted += origin_keys(under_it, self._origins[paper_id], is_own=True)
            found += ((paper_id, key) for key in wanted)
        return found

    def apply(self, transaction: Transaction) -> None:
        """Write the other keys. The new papers must have their main keys and marks already."""
        others = []
        for paper_id, keys in self._keys.items():
            if paper_id >= self._first_new:
                others += [(paper_id, key) for key in keys.added if key != keys.main]
                continue
            citation_keys.add(transaction, paper_id, keys.added)
            if keys.main != self._before[paper_id].citation_key:
                citation_keys.set_main(transaction, paper_id, keys.main)
        transaction.db.conn.executemany("INSERT INTO citation_keys VALUES (?, ?)", others)
        reserved_keys.release(transaction.db, self._returned)
        for duplicate, survivor in self._merged.items():
            if transaction.get("trash", (duplicate,)):
                transaction.put("trash", (duplicate,), {"merged_into": survivor})

    def replacements(self) -> dict[str, str]:
        """The keys that the papers have for those that they were denied, for links in notes."""
        # Where two of the records share a key, a link means the one that got it.
        return {
            key.lower(): self.main_key(paper_id)
            for paper_id, key in self._denied
            if key.lower() not in self._granted
        }

    def notices(self) -> list[str]:
        """What the report says of keys that changed or were denied. Call it after `apply`."""
        notices: list[str] = []
        changed = (self.main_key(i) != paper.citation_key for i, paper in self._before.items())
        if count := sum(changed):
            notices.append(
                Message(
                    "{count:,} {count:paper now has|papers now have} your citation key in place"
                    " of a made-up one, which still works.",
                    count=count,
                )
            )
        own = [clash for clash, is_own in self._clashes.items() if is_own]
        made = [clash for clash, is_own in self._clashes.items() if not is_own]
        notices += (self._clash(*each) for each in own + made[: limits.NAMED_IN_REPORT])
        if (more := len(made) - limits.NAMED_IN_REPORT) > 0:
            notices.append(
                Message(
                    "{count:,} more made-up citation {count:key was|keys were} taken already.",
                    count=more,
                )
            )
        return notices + [
            Message(
                "“{key}” cannot be a citation key, so “{title}” has “{given}”.",
                key=key[:60],
                title=self._known[paper_id].title[:200],
                given=self.main_key(paper_id),
            )
            for paper_id, key in self._unfit.items()
        ]

    def _clash(self, paper_id: int, key: str) -> str:
        title, given = self._known[paper_id].title[:200], self.main_key(paper_id)
        if holder := self._taken.holders.get(key.lower()):
            holders_title = citation_keys.title_of(self._db, holder)
            return citation_keys.clash(key, holders_title, title, given=given)
        if former := reserved_keys.former_title(self._db, key):
            return Message(
                "The citation key “{key}” once named “{former}”, so “{title}” has “{given}”.",
                key=key,
                former=former,
                title=title,
                given=given,
            )
        return Message(
            "The citation key “{key}” once named a paper on another computer, so “{title}” has"
            " “{given}”.",
            key=key,
            title=title,
            given=given,
        )
