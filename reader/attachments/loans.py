"""The library's `opened` folder: a subfolder for each PDF that was lent to another program.

Each has a record of its own, outside the database, so that it outlives a restore.
"""

import json
import logging
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reader.pdf.facts import Appearance, Comment
from reader.records.paper import Highlight, Pdf, Rect
from reader.system import receipts
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.receipts import Receipt

_RECORD = ".loan.json"
_MOST_BASELINES = 30

State = list[int]  # of a file, which shows without reading it that it was not saved


@dataclass
class Baseline:
    """What one file held when it was lent or last taken back. Any difference is the user's edit."""

    name: str
    # Written into the copy. A program that still shows an earlier copy saves that one's token.
    token: str
    base: Pdf | None  # the stored file that has the same pages
    highlights: list[Highlight] = field(default_factory=list)
    is_partial: bool = False  # the file may have had other highlights too
    comments: list[Comment] | None = None  # None until they are needed: they are those of `base`
    appearance: Appearance | None = None  # of `base`, and also None until it is needed


@dataclass
class Loan:
    folder: Path
    paper: str = ""  # its uid. Without one, this is a folder of release 2, or its record is lost
    original: Pdf | None = None
    baselines: list[Baseline] = field(default_factory=list)  # the latest last
    settled: dict[str, State] = field(default_factory=dict)  # files that hold nothing new, by name

    @classmethod
    def read(cls, folder: Path) -> "Loan":
        try:
            stored = json.loads((folder / _RECORD).read_bytes())
            baselines = list(map(_baseline, stored["baselines"]))
            original = stored["original"] and Pdf(**stored["original"])
            return cls(folder, stored["paper"], original, baselines, dict(stored["settled"]))
        except FileNotFoundError:
            return cls(folder)
        except (OSError, ValueError, TypeError, KeyError) as error:
            logging.getLogger(__name__).warning("The record in %s is unreadable: %r", folder, error)
            return cls(folder)

    def save(self) -> None:
        with replacing(self.folder / _RECORD) as temporary:
            stored = {name: value for name, value in asdict(self).items() if name != "folder"}
            temporary.write_text(json.dumps(stored))

    def remember(self, baseline: Baseline) -> None:
        others = [b for b in self.baselines if (b.name, b.token) != (baseline.name, baseline.token)]
        self.baselines = [*others, baseline][-_MOST_BASELINES:]

    def baselines_of(self, name: str, token: str) -> list[Baseline]:
        """The baselines that a file may have been saved from, the likeliest last."""
        related = [b for b in self.baselines if token and b.token == token] or self.baselines
        own = [each for each in related if each.name == name]
        return own or [each for each in related if was_lent(self.folder / each.name)]

    def files(self) -> dict[Path, State]:
        """The copy, and whatever was saved beside it under another name. The oldest first."""
        found = [(path, state_of(path)) for path in self.folder.glob("[!.]*.[pP][dD][fF]")]
        return dict(sorted((each for each in found if each[1]), key=lambda each: each[1][1]))

    def unsettled(self) -> dict[Path, State]:
        return {path: s for path, s in self.files().items() if self.settled.get(path.name) != s}


def _baseline(stored: dict[str, Any]) -> Baseline:
    comments, base, appearance = stored["comments"], stored["base"], stored["appearance"]
    highlights = [
        Highlight(**each | {"rects": tuple(Rect(*rect) for rect in each["rects"])})
        for each in stored["highlights"]
    ]
    return Baseline(
        stored["name"],
        stored["token"],
        base and Pdf(**base),
        highlights,
        stored["is_partial"],
        comments and [Comment(*each) for each in comments],
        appearance and Appearance(*appearance),
    )


def state_of(path: Path) -> State:
    """A file's size and times. Empty if there is no such file, as in the midst of a save."""
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns] if path.is_file() else []


def receipt_of(copy: Path) -> Receipt:
    """A copy's receipt, which is signed again once all that was saved in it has come back."""
    return Receipt(copy.parent, copy.name)


def old_receipt_of(copy: Path) -> Path:
    """Release 2's receipt, which it also wrote for a copy whose edited pages it had not kept."""
    return copy.with_suffix(".sha256")


def was_lent(file: Path) -> bool:
    """Whether the app wrote a file. One that the user saved beside it is never replaced."""
    return bool(receipt_of(file).entries()) or old_receipt_of(file).exists()


def is_ours(copy: Path) -> bool:
    known = receipt_of(copy).entries()
    return bool(known) and copy.is_file() and receipts.digest(copy) in known


def listed(paths: LibraryPaths) -> list[Loan]:
    return [Loan.read(folder) for folder in sorted(paths.lent.glob("*")) if folder.is_dir()]


def states(paths: LibraryPaths) -> dict[Path, State]:
    """The state of every lent file, without reading any record."""
    return {p: s for folder in paths.lent.glob("*") for p, s in Loan(folder).files().items()}


def are_waiting(paths: LibraryPaths) -> bool:
    """Whether anything may have been saved that has not come back."""
    return any(loan.unsettled() for loan in listed(paths))


def spare_copies(paths: LibraryPaths) -> list[Path]:
    """The copies with nothing new, which can be deleted. Their records stay for a late save."""
    return list(filter(is_ours, states(paths)))
