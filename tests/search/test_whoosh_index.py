"""What is read and written through Whoosh's internals agrees with its public API."""

import os
import random
import subprocess
import sys

import pytest

from reader.records.paper import Record
from reader.search import indexing
from reader.store import paper_edits

pytestmark = pytest.mark.filterwarnings("ignore:.*:SyntaxWarning", "ignore:.*:DeprecationWarning")

WORDS = ["ant", "antler", "bee", "cat", "catfish", "dog", "eel", "图"]  # each is its own stem


@pytest.fixture
def searchers(shelf, tmp_path, monkeypatch):
    """Whoosh's searcher on our index, and on one that its own writer made of the same papers."""
    from whoosh import analysis, fields, index

    monkeypatch.setattr(indexing, "MOST_PAPERS", 30)
    rng = random.Random(0)

    def text():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 9)))

    ids = shelf.add_all([Record(title=f"{number}", abstract=text()) for number in range(80)])
    shelf.index()
    for paper in rng.sample(ids, 9):
        shelf.write(paper_edits.edit, paper, {"abstract": text()})
    shelf.index()

    words = fields.TEXT(analysis.SpaceSeparatedTokenizer())
    stock = index.create_in(str(tmp_path), fields.Schema(paper=fields.STORED, stems=words))
    with stock.writer() as writer:
        for paper in shelf.store.papers(ids):
            writer.add_document(paper=paper.id, stems=f"{paper.title} {paper.abstract}")
    with (
        index.open_dir(str(shelf.store.paths.index)).searcher() as ours,
        stock.searcher() as theirs,
    ):
        yield ours, theirs


def papers_by_number(searcher):
    return list(searcher.reader().column_reader("paper"))


@pytest.mark.slow
def test_whoosh_finds_in_our_index_what_we_do_and_what_it_finds_in_its_own(shelf, searchers):
    from whoosh import query

    ours, theirs = searchers
    assert ours.doc_count() == 80 < ours.doc_count_all()
    papers = papers_by_number(ours)
    queries = {word: query.Term("stems", word) for word in WORDS}
    queries |= {f"{start}*": query.Prefix("stems", start) for start in ("a", "catf", "7", "图")}
    queries |= {f'"{a} {b}"': query.Phrase("stems", [a, b]) for a in WORDS for b in WORDS[:3]}
    for text, whoosh_query in queries.items():
        expected = sorted(hit["paper"] for hit in theirs.search(whoosh_query, limit=None))
        assert expected
        assert (
            sorted(papers[hit.docnum] for hit in ours.search(whoosh_query, limit=None)) == expected
        )
        assert sorted(shelf.find(text)) == expected


def test_term_statistics_are_those_of_whooshs_own_writer(shelf, searchers):
    from whoosh import index

    _, theirs = searchers
    shelf.index(rebuild=True)  # statistics count deleted papers too
    with index.open_dir(str(shelf.store.paths.index)).searcher() as ours:
        assert list(ours.lexicon("stems")) == list(theirs.lexicon("stems"))
        for word in WORDS:
            assert ours.doc_frequency("stems", word) == theirs.doc_frequency("stems", word)
            assert ours.frequency("stems", word) == theirs.frequency("stems", word)


@pytest.mark.slow
def test_whoosh_is_imported_without_warnings(tmp_path):
    # An empty cache makes Python compile it anew.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(tmp_path)}
    command = [sys.executable, "-W", "default", "-c", "import reader.search.whoosh_index"]
    assert subprocess.run(command, env=environment, capture_output=True, check=True).stderr == b""
