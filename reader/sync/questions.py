"""The wording of what a sync asks before anything moves."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from sqlite_utils import Database

from reader.store import starters
from reader.sync.consent import Question
from reader.sync.groups import Group
from reader.system import Message, limits, listed

_COUNTED = ("papers", "notes", "highlights", "stars", "tags", "pdfs")
NOTHING_TO_KEEP = Message(
    "There is no restored state that sync could keep. That needs a backup of this library from"
    " after it joined, restored over the library itself."
)


def no_such_group(folder: Path, name: str) -> str:
    return Message("No library in {folder} is called “{name}”.", folder=str(folder), name=name)


def to_join(
    db: Database, folder: Path, groups: list[Group], others: list[str], *, is_merger: bool
) -> Question:
    """Ask whether to join. `others` are our other computers, which only a merger brings along."""
    lines: list[str] = [
        Message(
            "Another library, on {computers}, syncs through {folder}.",
            folder=str(folder),
            computers=groups[0].members,
        )
    ]
    if len(groups) > 1:
        lines = [Message("Several other libraries sync through {folder}.", folder=str(folder))]
    lines.append(Message("If this library joins, the two become one."))
    if contents := _listed(_contents(db)):
        lines.append(Message("It would send {contents}.", contents=contents))
    if others and is_merger:
        lines.append(
            Message(
                "{computers} would join with it, and what you have deleted while syncing would be"
                " sent too.",
                computers=", ".join(others),
            )
        )
    elif others:
        lines.append(
            Message("It would stop syncing with {computers}.", computers=", ".join(others))
        )
    return Question("join", folder, lines, {group.name: group.members for group in groups})


def _contents(db: Database) -> Counter[str]:
    counts = Counter({table: db.table(table).count for table in _COUNTED})
    counts["papers"] -= len(starters.unsent(db))
    counts["notes"] += db.execute("SELECT count(*) FROM tags WHERE note != ''").fetchone()[0]
    return counts


def _listed(counts: Mapping[str, int]) -> str:
    """Counts of rows by table, in words such as "3 papers, 1 note"."""
    parts = (
        Message("{count:,} {count:paper|papers}", count=counts.get("papers", 0)),
        Message("{count:,} {count:note|notes}", count=counts.get("notes", 0)),
        Message("{count:,} {count:highlight|highlights}", count=counts.get("highlights", 0)),
        Message("{count:,} {count:star|stars}", count=counts.get("stars", 0)),
        Message("{count:,} {count:tag|tags}", count=counts.get("tags", 0)),
        Message("{count:,} {count:PDF|PDFs}", count=counts.get("pdfs", 0)),
    )
    return listed(part for part in parts if part.values["count"])


def after_restore(folder: Path, at_stake: Mapping[str, int] | None) -> Question:
    """Ask whether to catch up. `at_stake` counts what keeping the restored state takes back.

    It is None if that state cannot be kept.
    """
    lines: list[str] = [
        Message("This library was restored from a backup, so sync waits."),
        Message("Catching up brings back all that was changed since the backup."),
    ]
    if at_stake is not None:
        lines.append(
            Message(
                "Keeping the restored state takes those changes back on every computer, whichever"
                " made them: {changes}. Newer papers stay if they have marks or came from"
                " elsewhere.",
                changes=_listed(at_stake) or Message("no note, highlight, star, tag or PDF"),
            )
        )
    return Question("restored", folder, lines, may_keep_restored=at_stake is not None)


def after_copy(folder: Path) -> Question:
    lines: list[str] = [
        Message(
            "This library was copied or moved here from one that syncs through {folder}.",
            folder=str(folder),
        ),
        Message("If it syncs too, all that you change or delete here changes there as well."),
    ]
    return Question("copied", folder, lines)


def when_emptied(folder: Path) -> Question:
    text = Message(
        "The files that were synced through {folder} are gone. Its disk may not be mounted, or the"
        " folder was emptied. Nothing was written there.",
        folder=str(folder),
    )
    return Question("absent", folder, [text])


def when_unmounted(folder: Path) -> Question:
    text = Message(
        "{folder} seems to be the place of a disk that is not mounted. Nothing was written there.",
        folder=str(folder),
    )
    return Question("absent", folder, [text])


def when_elsewhere(folder: Path, computers: list[str]) -> Question:
    text = Message(
        "This library syncs with {computers}, and nothing from there is in {folder}. It may be the"
        " wrong folder.",
        computers=", ".join(computers),
        folder=str(folder),
    )
    return Question("absent", folder, [text])


def when_beside(folder: Path, used: Path) -> Question:
    text = Message(
        "No library syncs through {folder} yet, but one does through {used}. To keep in step with"
        " that one, choose its folder.",
        folder=str(folder),
        used=str(used),
    )
    return Question("absent", folder, [text])


def when_unreadable(folder: Path, causes: list[str]) -> Question:
    text = Message(
        "Another computer has been in {folder}, but its files cannot be read yet.",
        folder=str(folder),
    )
    return Question("absent", folder, [text, *causes[: limits.NAMED_IN_QUESTION]])
