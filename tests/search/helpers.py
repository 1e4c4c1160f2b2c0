"""A store with a searcher, and short ways to change it."""

from contextlib import closing, contextmanager

from reader.records.paper import Parsed, Record
from reader.search import Searcher, update_index
from reader.store import Store
from reader.store.importing.plan import import_records


class Shelf:
    def __init__(self, store):
        self.store = store
        self.folder = store.paths.folder
        self.topics = {}
        self.searcher = Searcher(store, lambda: self.topics)

    def close(self):
        self.searcher.close()

    def reopen(self):
        self.searcher.close()
        self.searcher = Searcher(self.store, lambda: self.topics)

    def add(self, title, **fields):
        return self.add_all([Record(title=title, **fields)])[0]

    def add_all(self, records):
        before = self.store.state().revision
        assert import_records(self.store, Parsed(records))[0].added == len(records)
        return sorted(self.store.changed_since(before))

    def write(self, operation, *arguments):
        self.store.write(lambda transaction: operation(transaction, *arguments))

    def index(self, rebuild=False):
        update_index(self.folder, rebuild)

    def find(self, text, **options):
        return self.searcher.search(text, **options).ids.tolist()


@contextmanager
def open_shelf(folder):
    with Store.open(folder) as store, closing(Shelf(store)) as shelf:
        yield shelf
