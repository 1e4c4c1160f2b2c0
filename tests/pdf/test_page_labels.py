"""Files whose pages have printed numbers of their own, as a journal's article has."""

import pytest

from reader import Library
from reader.session import Session
from reader.store import page_labels
from tests import pdfs

pytestmark = pytest.mark.slow


@pytest.fixture
def article(tmp_path):
    pages = pdfs.pages()
    pages[1].mark("deepest channel", "why?").mark("ledger holds", "See the table.", kind="Text")
    return pdfs.write(tmp_path / "article.pdf", pages, first_number=431)


def test_marks_and_exports_give_the_printed_number(library, article, tmp_path):
    library.import_file(article)
    paper = library.paper(1)
    assert [(each.page, each.page_label) for each in paper.highlights] == [(2, "432")]
    assert "See the table. ([p. 432](pdf:" in paper.note
    library.export(tmp_path / "out.md")
    exported = (tmp_path / "out.md").read_text()
    assert (exported.count("p. 432"), "p. 2" in exported) == (2, False)
    library.export(tmp_path / "out.jsonl")
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / "out.jsonl")
        assert other.paper(1).highlights[0].printed_page == "432"


def test_a_highlight_from_before_the_labels_gets_its_number_with_no_step_to_undo(store, article):
    with Session.open(store.paths.folder) as session:
        session.import_file(article)
        steps = session.history()
    store.db.executescript(
        """DROP TABLE unlabelled_pdfs; ALTER TABLE highlights DROP COLUMN picture;
        ALTER TABLE highlights DROP COLUMN page_label;
        DELETE FROM _sqlite_migrations WHERE name = 'version_3_areas'"""
    )
    with Session.open(store.paths.folder) as session:
        assert [each.printed_page for each in session.paper(1).highlights] == ["432"]
        assert (session.history(), page_labels.waiting(session.store)) == (steps, [])
