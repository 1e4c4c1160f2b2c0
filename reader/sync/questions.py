"""The wording of what a sync asks before anything moves."""

from functools import reduce
from pathlib import Path

from sqlite_utils import Database

from reader import limits
from reader.messages import Message, size_text
from reader.store import starters
from reader.sync.consent import Question
from reader.sync.groups import Group


def to_join(db: Database, folder: Path, groups: list[Group]) -> Question:
    lines: list[str] = [
        Message(
            "Another library syncs through {folder}, on {computers}.",
            folder=str(folder),
            computers=groups[0].members,
        )
    ]
    if len(groups) > 1:
        lines = [Message("Several other libraries sync through {folder}.", folder=str(folder))]
    what = Message(
        "Joining makes one library of both. This one would send {contents}.",
        contents=_contents(db),
    )
    return Question("join", folder, [*lines, what], {group.name: group.members for group in groups})


def _contents(db: Database) -> str:
    def count(rows: str) -> int:
        return int(db.conn.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

    papers = count("papers") - len(starters.unsent(db))
    notes, highlights = count("notes") + count("tags WHERE note != ''"), count("highlights")
    stars, tags = count("stars"), count("tags")
    sizes = dict(db.conn.execute("SELECT sha256, size FROM pdfs"))
    size = size_text(sum(sizes.values()))
    parts = (
        Message("{count:,} {count:paper|papers}", count=papers),
        Message("{count:,} {count:note|notes}", count=notes),
        Message("{count:,} {count:highlight|highlights}", count=highlights),
        Message("{count:,} {count:star|stars}", count=stars),
        Message("{count:,} {count:tag|tags}", count=tags),
        Message("{count:,} {count:PDF|PDFs} ({size})", count=len(sizes), size=size),
    )
    held = [part for part in parts if part.values["count"]]
    if not held:
        return Message("only its saved searches, follows and words")
    return reduce(lambda some, more: Message("{some}, {more}", some=some, more=more), held)


def after_restore(folder: Path, may_keep: bool) -> Question:
    lines: list[str] = [
        Message("This library was restored from a backup, so sync waits."),
        Message("Catching up brings back all that was changed since the backup."),
    ]
    if may_keep:
        lines.append(
            Message(
                "Keeping the restored state takes those changes back on your other computers too."
                " Papers that were added since stay, if they have marks or came from elsewhere."
            )
        )
    return Question("restored", folder, lines, may_keep_restored=may_keep)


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


def when_unreadable(folder: Path, causes: list[str]) -> Question:
    text = Message(
        "Another computer has been in {folder}, but its files cannot be read yet.",
        folder=str(folder),
    )
    return Question("absent", folder, [text, *causes[: limits.NAMED_IN_QUESTION]])
