"""Which paper is this? The answers are "same", "near" with what differs, and "unknown"."""

from dataclasses import replace

import pytest

from reader.records.paper import Record
from reader.store import paper_edits
from reader.store.importing.resolver import resolve
from tests import samples

PAPER = Record(
    title="Sorting Pebbles by the Tide on Northern Shores",
    authors=["Ilo Tarsk", "Oda Vell"],
    venue="ICML",
    year=2024,
    doi="10.5555/moss.17",
    arxiv_id="2401.01234",
    url="https://papers.example/tarsk24",
)
CITED = Record(title=PAPER.title.lower(), authors=["I. Tarsk"], year=2024, second_hand=True)


def answer(store, record):
    (found,) = store.read(resolve, [record])
    is_same = found.is_sure and not found.differences
    verdict = "same" if is_same else "near" if found.paper else "unknown"
    return verdict, found.known and found.known.id, found.differences


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (CITED, ("same", 1, ())),
        (Record(doi="10.5555/MOSS.17"), ("same", 1, ())),
        (Record(arxiv_id="2401.01234"), ("same", 1, ())),
        (Record(url="http://www.papers.example/tarsk24/"), ("same", 1, ())),
        (replace(CITED, year=2023, venue="arXiv"), ("near", 1, ("year", "venue"))),
        (replace(CITED, venue="NeurIPS"), ("near", 1, ("venue",))),
        (replace(CITED, authors=["Noor Quill"]), ("near", None, ("authors",))),
        (replace(CITED, title=f"{PAPER.title} II"), ("near", None, ("title",))),
        (replace(CITED, title="Sorting Letters at Night"), ("unknown", None, ())),
        (Record(doi="10.5555/moss.18"), ("unknown", None, ())),
        (Record(), ("unknown", None, ())),
    ],
)
def test_a_reference_is_this_paper_nearly_this_one_or_unknown(store, record, expected):
    samples.add(store, PAPER, *samples.records(5))
    assert answer(store, record) == expected


def test_the_doi_of_a_whole_volume_names_no_paper(store):
    samples.add(store, *(replace(each, doi="10.5555/volume") for each in samples.records(2)))
    assert answer(store, Record(doi="10.5555/volume"))[0] == "unknown"


def test_an_id_that_only_a_list_gave_is_not_taken_on_trust(store):
    samples.add(store, replace(CITED, arxiv_id="2401.01234"))
    assert answer(store, Record(arxiv_id="2401.01234"))[:2] == ("near", None)


def test_a_merged_duplicate_answers_with_its_survivor(store):
    samples.add(store, *samples.records(1), replace(PAPER, doi=""))
    store.write(lambda transaction: paper_edits.merge(transaction, 1, 2))
    assert answer(store, Record(url=PAPER.url))[1] == 1
