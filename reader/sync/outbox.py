"""Writing the facts that the folder lacks, and folding a writer's many small batches into one."""

from reader.store import Store, membership
from reader.store.connection import large_cache
from reader.sync import batches, ledger, seen_files
from reader.sync.folder import Folder
from reader.sync.seen_files import SeenFile
from reader.sync.writers import Writer

_BATCH_CHARACTERS = 8_000_000
_SMALL_BYTES = 500_000  # a larger batch is never written again, unless it is lost
_MOST_SMALL = 16


def capture(store: Store, writer: Writer) -> None:
    done = store.read(ledger.captured)
    if done and done.revision != store.state().revision:
        from reader.sync.capture import Capture

        with store.writing(), large_cache(store.db):
            Capture(store.db, writer).everything()


def send(store: Store, folder: Folder, writer: Writer) -> int:
    """Write all unsent facts to the folder, and return how many they were."""
    count = 0
    while store.read(ledger.has_unsent):
        count += write_batch(store, folder, writer)
    return count


def write_batch(store: Store, folder: Folder, writer: Writer) -> int:
    """Write one batch, and return its number of facts.

    It is recorded before it is written, so after a kill in between it counts as lost and is sent
    again.
    """
    with store.reading():
        facts = ledger.unsent(store.db, _BATCH_CHARACTERS)
        heading = batches.Heading(*writer, frozenset(membership.names(store.db)))
    data = batches.encode(heading, facts.values())
    file = SeenFile(seen_files.UNWRITTEN, batches.digest_of(data), *writer)
    name = f"{folder.own(writer.id)}{file.digest}.batch"
    with store.writing():
        ledger.set_sent(store.db, facts, file.digest)
        seen_files.note(store.db, name, file)
    with folder.writing(name) as temporary:
        temporary.write_bytes(data)
    with store.writing():
        seen_files.note(store.db, name, file._replace(entry=folder.entries[name]))
    return len(facts)


def fold(store: Store, folder: Folder, writer: Writer) -> None:
    """Replace a writer's many small batches by one, with only the facts that still hold."""
    small = {
        name: file.digest
        for name, file in store.read(seen_files.known).items()
        if name.startswith(folder.own(writer.id)) and file.writer and file.entry.size < _SMALL_BYTES
    }
    if len(small) > _MOST_SMALL:
        with store.writing():
            ledger.send_again(store.db, small.values())
        write_batch(store, folder, writer)
        send(store, folder, writer)
        removed = [name for name in small if folder.remove(name)]
        with store.writing():
            seen_files.forget(store.db, removed)
