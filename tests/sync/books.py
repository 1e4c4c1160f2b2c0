"""The simulation's own account of what each user made, removed and agreed to.

It looks only at what the libraries show, and knows nothing of how sync works.
"""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

LINE = re.compile(r"line-\d+")


def lines_in(computer):
    texts = computer.store.db.execute(
        """SELECT text FROM notes UNION ALL SELECT comment FROM highlights
           UNION ALL SELECT note FROM tags"""
    )
    return Counter(line for (text,) in texts for line in LINE.findall(text))


@dataclass(eq=False)
class Stake:
    """A reason why a user wants a paper."""

    title: str
    reason: str  # "import", "put back", "status", "edited", or the line that links to it
    by: str
    at: int
    label: str = ""  # of the import


class Books:
    def __init__(self, computers):
        self._computers = computers
        self._authors, self._deleted = {}, set()  # of lines
        self._circles = {each.name: {each.name} for each in computers}  # united by some consent
        self._stakes, self._used = [], set()
        self._imports = {}  # the titles in each, by its label
        self._syncs = {each.name: [] for each in computers}  # their times
        self._replaced = {}  # what each library showed before its restores
        self._synced_signs = {}  # what each showed after its last sync
        self._time = count()
        self._has_left = False

    def _view(self, computer):
        """Its lines, and by title and reason whether each paper shows that stake."""
        found = computer.store.db.execute(
            """SELECT title, id IN (SELECT paper_id FROM statuses), edited != '[]',
                      id NOT IN (SELECT paper_id FROM trash) FROM papers"""
        )
        signs = {
            (title, reason): bool(shows)
            for title, *flags in found
            for reason, shows in zip(("status", "edited", "put back"), flags, strict=True)
        }
        return lines_in(computer), signs

    def _excuse(self, is_over):
        self._stakes = [stake for stake in self._stakes if not is_over(stake)]

    def _removed(self, before, after):
        def is_taken_back(stake):
            sign = stake.title, stake.reason
            # Only a paper that is merely out of the Trash may go without being deleted.
            return before[1].get(sign) and not after[1].get(sign, stake.reason != "put back")

        self._deleted.update(before[0] - after[0])
        self._excuse(is_taken_back)

    def _only_in(self, computer, lines):
        others = (lines_in(other) for other in self._computers if other is not computer)
        return set(lines).difference(*others)

    @contextmanager
    def working(self, computer):
        before, self._has_left = self._view(computer), False
        yield
        after = self._view(computer)
        for line in after[0]:
            self._authors.setdefault(line, computer.name)
        if not self._has_left:
            self._removed(before, after)
            return
        gone = before[0].keys() - after[0].keys()
        self._deleted.update(self._only_in(computer, gone))
        self._excuse(lambda stake: (stake.by, stake.reason) == (computer.name, "put back"))

    @contextmanager
    def syncing(self, computer):
        """Checks that nothing has come from anyone with whom nobody agreed to share."""
        if not computer.ids:  # so it joins unasked
            self.agrees(computer.name, self._circles)
        self._syncs[computer.name].append(next(self._time))
        yield
        lines, self._synced_signs[computer.name] = self._view(computer)
        authors = {self._authors[line] for line in lines}
        assert authors <= self._circles[computer.name]

    def agrees(self, name, others):
        circle = set().union(*(self._circles.get(each, ()) for each in (name, *others)))
        self._circles.update(dict.fromkeys(circle, circle))

    def wants(self, computer, reason, title):
        """False if somebody has done this before, as one change could then hide the other."""
        if is_first := (title, reason) not in self._used:
            self._used.add((title, reason))
            self._stakes.append(Stake(title, reason, computer.name, next(self._time)))
        return is_first

    def put_back(self, computer, title):
        """Out of the Trash and back between two syncs, a paper has not changed."""
        if self._synced_signs.get(computer.name, {}).get((title, "put back")) is False:
            self._stakes.append(Stake(title, "put back", computer.name, next(self._time)))

    def imported(self, computer, label, titles):
        self._imports[label] = set(titles)
        at = next(self._time)
        self._stakes += (Stake(title, "import", computer.name, at, label) for title in titles)

    def undid(self, computer, label):
        self._has_left = label.startswith("Join ")
        if titles := self._imports.get(label):  # importing the same again is no second step
            self._excuse(
                lambda s: (
                    s.label == label
                    or (s.by == computer.name and self._imports.get(s.label) == titles)
                )
            )

    def deletes(self, computer, paper):
        """On purpose. That ends the stakes which this computer can have known of."""
        lines, signs = self._view(computer)

        def may_know(stake):
            if stake.reason not in ("import", "put back"):
                return stake.reason in lines or signs.get((stake.title, stake.reason))
            sent = next((at for at in self._syncs[stake.by] if at > stake.at), None)
            return sent is not None and any(at > sent for at in self._syncs[computer.name])

        self._excuse(lambda s: s.title == paper.title and (s.by == computer.name or may_know(s)))

    def is_replaced(self, computer):
        """What has reached no other computer goes with the library."""
        self._replaced.setdefault(computer.name, []).append(self._view(computer))
        self._deleted.update(self._only_in(computer, lines_in(computer)))
        self._excuse(lambda stake: stake.by == computer.name)

    def copies(self, computer, source):
        """A copy knows all that its source does, as after a sync of each."""
        self.is_replaced(computer)
        self.agrees(computer.name, [source.name])
        for each in (source, computer):
            self._syncs[each.name].append(next(self._time))

    def keeps_restored(self, computer):
        for before in self._replaced.pop(computer.name, ()):
            self._removed(before, self._view(computer))

    def check(self, computer):
        """Returns how many lines and how many stakes had to be there."""
        lines = self._authors.keys() - self._deleted
        lost = sorted(lines - lines_in(computer).keys())
        assert not lost
        self._excuse(lambda stake: stake.reason in self._deleted)
        titles = {paper.title for paper in computer.papers}
        assert not [stake for stake in self._stakes if stake.title not in titles]
        return len(lines), len(self._stakes)
