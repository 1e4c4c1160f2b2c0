"""Files whose pages have printed numbers of their own, as a journal's article has."""

import pytest

from reader import Library
from reader.records.paper import Highlight, Rect
from reader.session import Session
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


def test_an_older_highlight_gets_its_number_with_no_step_to_undo(store, article):
    with Session.open(store.paths.folder) as session:
        session.import_file(article)
        place = {"page": 1, "pdf": session.paper(1).pdfs[0].sha256, "rects": (Rect(1, 1, 1, 9, 9),)}
        session.put_highlight(1, Highlight("Harbours silt up.", **place))
        steps = session.history()
        session.update_structures()
        assert [each.printed_page for each in session.paper(1).highlights] == ["431", "432"]
        assert session.history() == steps
