"""How two states of a library are related: whether they are one library, and which has more."""

from sqlite_utils import Database

from reader.store import membership


def epoch_of(db: Database) -> str:
    return str(db.execute("SELECT epoch FROM state").fetchone()[0])


def clock_of(db: Database) -> int:
    return int(db.execute("SELECT clock FROM state").fetchone()[0])


def are_one_library(first: Database, second: Database) -> bool:
    """Whether two databases share an epoch or, after a restore, some paper or operation."""
    query = """SELECT paper_id, uid, clock FROM identities
               UNION ALL SELECT id, label, clock FROM operations"""
    return epoch_of(first) == epoch_of(second) or not set(first.execute(query)).isdisjoint(
        second.execute(query)
    )


def are_in_one_group(first: Database, second: Database) -> bool:
    """Whether two libraries sync with each other."""
    return not membership.names(first).isdisjoint(membership.names(second))


def follows(later: Database, earlier: Database) -> bool:
    """Whether `later` has all the work of `earlier`. An old backup or a stale duplicate has not."""
    query = "SELECT id, clock, label, papers FROM operations"
    done = {number: rest for number, *rest in later.execute(query)}
    pruned_before = min(done, default=0)
    lost = [(n, r) for n, *r in earlier.execute(query) if n >= pruned_before and done.get(n) != r]
    if len(lost) != 1:
        return not lost
    # Typing on in a note records its operation again, with a later clock.
    ((number, (clock, *action)),) = lost
    is_resumed = number in done and done[number][0] > clock and done[number][1:] == action
    return is_resumed and epoch_of(later) == epoch_of(earlier)
