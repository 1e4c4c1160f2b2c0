"""The full text in queries."""

import shutil

import pytest

from reader import Library
from reader.search.page_index import page_backlog
from tests import pdfs, samples

pytestmark = pytest.mark.slow


@pytest.fixture
def shelf(library, add, tmp_path):
    add(*samples.records(4))
    library.attach(2, pdfs.write(tmp_path / "a.pdf"))
    library.attach(
        3, pdfs.write(tmp_path / "b.pdf", [pdfs.Page().column(["A lantern or a ledger."])])
    )
    return library


def answers(library):
    queries = {
        "pdf:zebrafish": [2],
        "pdf:ledgers": [2, 3],
        'pdf:"shortest algorithm"': [2],
        'pdf:"score-based rule"': [2],
        "pdf:zebra*": [2],
        "pdf:(ledger -zebrafish)": [3],
        "has:pdf -pdf:pilot": [3],
        "zebrafish": [],
    }
    return {query: sorted(library.search(query)) for query in queries}, queries


@pytest.mark.parametrize("state", ["waiting", "indexed", "deleted", "damaged"])
def test_the_full_text_is_found_whatever_became_of_its_index(shelf, tmp_path, state):
    folder = tmp_path / "library/pdf-index"
    if state != "waiting":
        shelf.update_index()
    if state == "deleted":
        shutil.rmtree(folder)
    for file in folder.glob("MAIN*") if state == "damaged" else ():
        file.write_bytes(b"junk")
    with Library.open(tmp_path / "library") as again:
        assert page_backlog(again._session.store) == (0 if state == "indexed" else 2)
        for _ in range(2):
            found, meant = answers(again)
            assert found == meant
            again.update_index()
        assert page_backlog(again._session.store) == 0


def test_a_note_does_not_index_the_pages_again_and_segments_stay_few(shelf, tmp_path):
    def stamps():
        return {f.name: f.stat().st_mtime_ns for f in (tmp_path / "library/pdf-index").iterdir()}

    for number in range(6):
        shelf.attach(4, pdfs.write(tmp_path / "c.pdf", [pdfs.Page().column([f"Buoy {number}"])]))
        shelf.update_index()
    before = stamps()
    shelf.set_note(2, "a thought")
    shelf.update_index()
    assert stamps() == before
    assert sum(name.endswith(".trm") for name in before) == 1
    assert shelf.search('pdf:"buoy 0"') == [4]


def test_plain_words_list_the_other_papers_apart_with_their_best_page(shelf):
    def found(text, **options):
        results = shelf._session.searcher.search(text, with_pdfs=True, correct=True, **options)
        pages = {paper_id: hit.page for paper_id, hit in results.hits.items()}
        return results.ids.tolist(), sorted(results.in_pdfs.tolist()), pages, results.corrected

    shelf.set_note(3, "my ledger of each depth")
    assert found("ledger depth") == ([3], [2], {2: 2}, "")
    assert found("ledger zebrafish") == ([], [2], {2: 3}, "")
    assert found("pdf:zebrafish") == ([2], [], {2: 3}, "")
    assert found("zebrafish", scope="is:starred") == ([], [], {}, "")
    shelf.set_trashed([2], True)
    assert found("zebrafish")[:2] == ([], [])


@pytest.mark.parametrize("elsewhere", ["", "A well is known to all.", "It is well-known."])
@pytest.mark.parametrize("is_from_release_2", [False, True])
def test_a_word_that_a_line_breaks_is_found_in_either_spelling(
    library, add, tmp_path, elsewhere, is_from_release_2
):
    add(*samples.records(1))
    lines = [
        "The ebb brings a well-",
        "known delay to the algo-",
        "rithm. An algorithm.",
        elsewhere,
    ]
    library.attach(1, pdfs.write(tmp_path / "a.pdf", [pdfs.Page().column(lines)]))
    if is_from_release_2:
        (respellings,) = (tmp_path / "library").rglob("*.hyphens")
        respellings.unlink()
        library.update_index()
    for words in ("well-known", "wellknown", "a wellknown delay", "a well-known delay"):
        assert library.search(f'pdf:"{words}"') == [1]
    assert library.search("pdf:rithm") == []
