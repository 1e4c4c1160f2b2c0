"""The SQLite database that holds a library's only truth."""

from reader.store.store import Change, State, Store
from reader.store.transaction import Transaction
