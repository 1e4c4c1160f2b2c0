"""What was corrected in Zotero is taken over, and nothing else."""

from dataclasses import replace

from reader.records.paper import Record
from reader.session import Session
from tests.samples import add

ITEM = Record(
    title="Maps of Tidal Pols", authors=["Ilo Tarks"], year=2024, identifiers=["zotero:1/ABCD2345"]
)
CORRECTED = replace(ITEM, title="Maps of Tidal Pools", authors=["Ilo Tarsk"])


def test_a_correction_is_taken_over_once_and_the_key_stays(store):
    add(store, ITEM)
    assert [add(store, each).updated for each in (CORRECTED, CORRECTED, ITEM)] == [1, 0, 0]
    (paper,) = store.papers([1])
    assert (paper.title, paper.authors) == (CORRECTED.title, CORRECTED.authors)
    assert paper.citation_key == "tarks2024maps"


def test_it_overrules_neither_an_edit_nor_another_source(store):
    add(store, replace(ITEM, identifiers=[], year=2025), ITEM)
    add(store, replace(ITEM, pages="1-9"))
    Session(store).edit(1, {"title": "Mine"})
    add(store, replace(CORRECTED, pages="1-9"))
    (paper,) = store.papers([1])
    assert (paper.title, paper.year, paper.pages) == ("Mine", 2025, "1-9")
