"""The engines that the search benchmark compares. Each returns every match, ranked."""

import sqlite3
import warnings
from typing import NamedTuple

import tantivy

from reader.markup.formula_text import formula_text
from reader.search import Searcher, update_index

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from whoosh import analysis, fields, index, qparser

FIELDS = ("title", "authors", "abstract", "keywords")
TITLE_WEIGHT = 3.0


class Query(NamedTuple):
    words: str
    without: str = ""
    phrase: bool = False
    typing: bool = False  # the last word is a prefix

    def spelled(self, exclude):
        text = f'"{self.words}"' if self.phrase else self.words
        return f"{text} {exclude}{self.without}" if self.without else text


class Product:
    name = "Reader"

    def __init__(self, store):
        self._store = store
        self._searcher = Searcher(store)

    def build(self, rows):
        """Reads the same papers from its store, and turns their markup into plain text."""
        formula_text.cache_clear()  # or a second build would know them all
        update_index(self._store.paths.folder, rebuild=True)

    def reopen(self):
        self.close()
        self._searcher.warm_up()

    def close(self):
        self._searcher.close()

    def search(self, query):
        return self._searcher.search(query.spelled("-"), typing=query.typing).ids


class StockWhoosh:
    name = "Stock Whoosh"

    def __init__(self, folder):
        folder.mkdir()
        text = {
            name: fields.TEXT(
                analysis.StemmingAnalyzer(), field_boost=TITLE_WEIGHT if name == "title" else 1.0
            )
            for name in FIELDS
        }
        self._index = index.create_in(str(folder), fields.Schema(**text))
        self._parser = qparser.MultifieldParser(FIELDS, self._index.schema)
        self._searcher = None

    def build(self, rows):
        with self._index.writer(limitmb=256) as writer:
            for row in rows:
                writer.add_document(**dict(zip(FIELDS, row, strict=True)))

    def reopen(self):
        self.close()
        self._searcher = self._index.searcher()

    def close(self):
        if self._searcher:
            self._searcher.close()

    def search(self, query):
        parsed = self._parser.parse(query.spelled("NOT "))
        return self._searcher.search(parsed, limit=None).top_n


class Fts5:
    name = "FTS5"

    def __init__(self, file):
        self._db = sqlite3.connect(file)

    def build(self, rows):
        with self._db:
            self._db.execute(
                f"CREATE VIRTUAL TABLE papers USING fts5({', '.join(FIELDS)}, content='',"
                " tokenize='porter unicode61')"
            )
            self._db.executemany("INSERT INTO papers VALUES (?, ?, ?, ?)", rows)
            self._db.execute("INSERT INTO papers (papers) VALUES ('optimize')")

    def reopen(self):
        """It keeps nothing between queries but pages of its file."""

    def close(self):
        self._db.close()

    def search(self, query):
        return self._db.execute(
            f"SELECT rowid FROM papers WHERE papers MATCH ? ORDER BY bm25(papers, {TITLE_WEIGHT})",
            [query.spelled("NOT ") + "*" * query.typing],
        ).fetchall()


class Tantivy:
    name = "Tantivy"

    def __init__(self, folder):
        folder.mkdir()
        builder = tantivy.SchemaBuilder()
        for name in FIELDS:
            builder.add_text_field(name, tokenizer_name="en_stem")
        self._index = tantivy.Index(builder.build(), str(folder))
        self._searcher = None

    def build(self, rows):
        writer = self._index.writer(num_threads=1)
        for row in rows:
            writer.add_document(tantivy.Document(**dict(zip(FIELDS, row, strict=True))))
        writer.commit()
        writer.wait_merging_threads()

    def reopen(self):
        self._index.reload()
        self._searcher = self._index.searcher()

    def close(self):
        self._searcher = None

    def search(self, query):
        parsed = self._index.parse_query(
            query.spelled("-"),
            list(FIELDS),
            field_boosts={"title": TITLE_WEIGHT},
            conjunction_by_default=True,
        )
        return self._searcher.search(parsed, self._searcher.num_docs, count=False).hits
