"""What a library knows of its complete copies: outside the database, so no restore resets it."""

import json
import logging
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from reader.store import connection
from reader.system import StorageError
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.permissions import PRIVATE_FILE

_DAY = 24 * 3600
_OLD_AFTER = 7 * _DAY
_READ_THROUGH_AFTER = 7 * _DAY


class OutOfReachError(StorageError):
    """The copy's disk seems not to be connected."""


class CopyRun(NamedTuple):
    """The last time that a copy was brought up to date."""

    at: float
    read_through_at: float
    version: str  # of the library, or "" if the copy lacks some of it

    @property
    def days_ago(self) -> int:
        return int(abs(time.time() - self.at) // _DAY)

    @property
    def needs_reading_through(self) -> bool:
        return abs(time.time() - self.read_through_at) > _READ_THROUGH_AFTER


def version_of(db: Database) -> str:
    """A text that differs after any change to the library."""
    return " ".join(map(str, db.execute("SELECT epoch, revision, clock FROM state").fetchone()))


@dataclass
class CopyRecord:
    kept: str = ""  # the folder that the window keeps up to date
    made: dict[str, CopyRun] = field(default_factory=dict)  # by folder

    @classmethod
    def of(cls, paths: LibraryPaths) -> "CopyRecord":
        """Read the record. A duplicate of a library gets none, or both would write one copy."""
        try:
            stored = json.loads(paths.copy_record.read_bytes())
            first = LibraryPaths(Path(stored["library"]))
            if first.exists and not first.folder.samefile(paths.folder):
                return cls()
            made = {
                folder: CopyRun(float(at), float(read_through_at), str(version))
                for folder, (at, read_through_at, version) in dict(stored["made"]).items()
            }
            return cls(str(stored["kept"]), made)
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, TypeError, KeyError) as error:
            logging.getLogger(__name__).warning("%s is unreadable: %r", paths.copy_record, error)
            return cls()

    def save(self, paths: LibraryPaths) -> None:
        with connection.explained(paths.copy_record), replacing(paths.copy_record) as temporary:
            temporary.touch(PRIVATE_FILE)
            temporary.write_text(json.dumps({"library": str(paths.folder), **asdict(self)}))

    @property
    def last(self) -> CopyRun | None:
        return max(self.made.values(), default=None)

    def is_due(self, version: str) -> bool:
        """Whether the copy that is kept up to date needs a run."""
        made = self.made.get(self.kept)
        return bool(self.kept) and (
            not made or made.version != version or made.needs_reading_through
        )

    def is_old(self, version: str) -> bool:
        """Whether the last copy is over a week old, and the library has changed since."""
        last = self.last
        return bool(last and last.version != version and abs(time.time() - last.at) > _OLD_AFTER)
