"""The groups of libraries that sync through one folder, told apart by their batches' headings.

A group has a set of names, and each batch lists those that its writer knew. Batches with a name in
common are one group's. So two groups become one when a member of either takes on both sets.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from reader.sync import batches, notices, work
from reader.sync.folder import NOT_DOWNLOADED, Folder, sha256_in
from reader.sync.seen_files import SeenFile
from reader.system import FormatError, cause_of


def _short(name: str) -> str:
    """A group's name as six hex digits, which are safe in a command for the user to copy."""
    return work.digest(name)[:6]


@dataclass
class Group:
    names: set[str]
    computers: dict[str, str] = field(default_factory=dict)  # by writer
    files: set[str] = field(default_factory=set)  # its batches in the folder

    @property
    def name(self) -> str:
        """The name by which the user chooses the group, which is short enough to type."""
        return _short(min(self.names - {batches.RELEASE_2}))

    @property
    def members(self) -> str:
        return ", ".join(sorted(set(self.computers.values())))

    def is_called(self, name: str) -> bool:
        """Whether this is one of the group's short names, past or present, or of its computers."""
        return name in self.computers.values() or name in map(_short, self.names)

    def absorb(self, other: "Group") -> None:
        self.names |= other.names
        self.computers |= other.computers
        self.files |= other.files


class Survey(NamedTuple):
    own: Group
    strangers: list[Group]
    unread: list[str]  # a message for each batch whose group cannot be told


def survey(folder: Folder, names: Collection[str], known: Mapping[str, SeenFile]) -> Survey:
    """Sort the folder's batches into the library's group, which has `names`, and other groups.

    The `known` batches are not read again.
    """
    own, found = Group(set(names)), []
    unread = []
    for name in sorted({*folder.entries, *folder.placeholders}):
        file, path = known.get(name), folder.path / name
        if sha256_in(name):
            continue
        if file and file.entry == folder.entries.get(name, file.entry):
            own.absorb(Group(set(), {file.writer: file.computer}, {name}))
            continue
        try:
            if name in folder.placeholders:
                raise FormatError(NOT_DOWNLOADED)
            if folder.may_be_batch(name):
                with path.open("rb") as data:
                    heading = batches.heading_of(data)
                found.append(Group(set(heading.groups), {heading.writer: heading.computer}, {name}))
            elif ".batch" in name.lower():
                unread.append(notices.incomplete(path))
        except FileNotFoundError:  # its writer has just folded it into another
            continue
        except FormatError as error:
            unread.append(notices.left_out(path, error.message))
        except OSError as error:
            unread.append(notices.left_out(path, cause_of(error)))
    *strangers, own = _united([*found, own])
    return Survey(own, sorted(strangers, key=lambda group: group.members), unread)


def _united(parts: Iterable[Group]) -> list[Group]:
    """Join the groups that share a name. The group of the last part comes last."""
    groups: list[Group] = []
    for part in parts:
        related = [group for group in groups if group.names & part.names]
        groups = [group for group in groups if not group.names & part.names]
        first, *others = *related, part
        for other in others:
            first.absorb(other)
        groups.append(first)
    return groups
