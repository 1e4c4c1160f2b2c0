"""Small libraries of made-up papers on a few plain subjects."""

import random
from contextlib import contextmanager

from reader.discover import Discovery, update_model
from reader.records.paper import Parsed, Record
from reader.store import Store, marks, paper_edits, stars
from reader.tasks import imports

SUBJECTS = {
    "Coral reefs": "bleaching lagoon polyp algae atoll plankton snorkel tide urchin sponge",
    "Steam engines": "piston boiler valve locomotive coal furnace crank gauge flywheel soot",
    "Sourdough bread": "yeast flour crust dough oven rye crumb gluten loaf knead",
    "Bayesian chess": "gambit rook pawn bishop endgame castling checkmate knight blitz opening",
    "RNA folding": "helix ribosome codon hairpin nucleotide strand enzyme splicing loop ligand",
}
CORAL, STEAM, BREAD, CHESS, RNA = SUBJECTS


def made_up(subject, number):
    chance = random.Random(f"{subject} {number}")
    a, b, c, d, e, f = chance.sample(SUBJECTS[subject].split(), 6)
    in_a_sentence = subject if subject in (CHESS, RNA) else subject.lower()
    return Record(
        title=f"On the {a} of {subject if subject == RNA else subject.title()}, Part {number}",
        abstract=f"We study {in_a_sentence}. The {a} and the {b} of a {c} depend on its {d}."
        f" Our results show that {e} is a {f}, in {number} cases.",
        venue=subject,
    )


def papers(each):
    return [made_up(subject, number) for subject in SUBJECTS for number in range(each)]


class Shelf:
    def __init__(self, store):
        self.store = store
        self.folder = store.paths.folder
        self.discovery = Discovery(store)

    def add(self, records):
        imports.import_parsed(self.store, Parsed(records))

    def update(self, **options):
        update_model(self.folder, **options)

    def on(self, subject):
        found = self.store.db.execute("SELECT id FROM papers WHERE venue = ?", [subject])
        return sorted(row[0] for row in found)

    def subjects(self, ids):
        return [paper.venue for paper in self.store.papers(list(map(int, ids)))]

    def star(self, ids):
        self.store.write(lambda write: stars.set_starred(write, ids, True))

    def mark(self, ids, status):
        self.store.write(lambda write: marks.set_status(write, ids, status))

    def trash(self, ids, trashed=True):
        self.store.write(lambda write: marks.set_trashed(write, ids, trashed))

    def edit(self, paper_id, **values):
        self.store.write(lambda write: paper_edits.edit(write, paper_id, values))

    def titles_by_topic(self):
        return {
            name: {paper.title for paper in self.store.papers(ids.tolist())}
            for name, ids in self.discovery.topics().items()
        }

    def cached(self, suffix=""):
        return sorted((self.store.paths.cache / "discover").glob(f"*{suffix}"))


@contextmanager
def open_shelf(folder, records):
    with Store.open(folder) as store:
        shelf = Shelf(store)
        shelf.add(records)
        yield shelf
        shelf.discovery.close()
