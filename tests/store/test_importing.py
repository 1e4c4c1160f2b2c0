from dataclasses import replace
from functools import partial

import pytest

from reader import Highlight, Library
from reader.formats.identifiers import fingerprint
from reader.records.paper import Parsed, Record
from reader.store import Store, marks, notes, paper_edits, tags
from reader.store.importing import plan
from reader.tasks.imports import import_parsed
from tests.samples import LONG_ABSTRACT, add, read_all, records

PAPER = Record(
    title="Tidal Sorting of Gradients",
    authors=["Ilo Tarsk", "Brunna Oake"],
    abstract=LONG_ABSTRACT,
    venue="ICML",
    year=2025,
)
UNTITLED = Record(title="We borrow that habit", abstract=LONG_ABSTRACT, provisional_title=True)
DOI = "10.5555/tides"


def like(**fields):
    return replace(PAPER, **fields)


SAME = {
    "case, accents and styling": (PAPER, like(title="tidal \\textbf{sórting} of gradients.")),
    "initials": (PAPER, like(authors=["I. Tarsk"], abstract="")),
    "family name first": (PAPER, like(authors=["Tarsk Ilo", "Oake Brunna"])),
    "only a title": (PAPER, Record(title=PAPER.title)),
    "preprint, then published": (like(venue="arXiv", year=2024, arxiv_id="2401.00001"), PAPER),
    "arXiv id, new title": (
        like(arxiv_id="2401.00001"),
        Record(title="Pebbles", url="https://arxiv.org/abs/2401.00001v2"),
    ),
    "DOI, no subtitle": (
        like(title="Tides: a study", doi=DOI),
        Record(title="Tides", url=f"https://doi.org/{DOI.upper()}"),
    ),
    "a corrected DOI": (like(doi=DOI), like(doi="10.5555/right", edited=["doi"])),
    "untitled": (PAPER, UNTITLED),
    "untitled, one word changed": (
        PAPER,
        replace(UNTITLED, abstract=LONG_ABSTRACT.replace("three", "**four**")),
    ),
}
DIFFERENT = {
    "a volume's DOI": (like(doi=DOI), like(title="Quiet Bandits", abstract="Other.", doi=DOI)),
    "parts under one DOI": (
        like(title="Tidal Sorting of Gradients I", doi=DOI),
        like(title="Tidal Sorting of Gradients II", doi=DOI),
    ),
    "a site's address": (
        like(url="https://conf.example/list"),
        like(title="Quiet Bandits", abstract="", url="https://conf.example/list"),
    ),
    "placeholder abstract": (
        like(abstract="Abstract unavailable"),
        Record(title="Abstract", abstract="Abstract unavailable", provisional_title=True),
    ),
    "one abstract, two titles": (PAPER, like(title="Quiet Bandits")),
    "other authors": (PAPER, like(authors=["Corvin Mell"])),
    "another year": (PAPER, like(venue="JMLR", year=2026)),
    "two DOIs": (like(doi=DOI), like(doi="10.5555/other")),
    "two forums, one PDF": (
        like(openreview_id="a", pdf_url="https://openreview.net/pdf?id=c"),
        like(openreview_id="b", pdf_url="https://openreview.net/pdf?id=c"),
    ),
    "an edited title, one abstract": (
        like(edited=["title"], authors=["Corvin Mell"]),
        like(title="Quiet Bandits"),
    ),
    "a plus": (PAPER, like(title=PAPER.title + "++")),
    "generic title": (Record(title="Editorial", year=2020), Record(title="Editorial")),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("case", [*SAME, *DIFFERENT])
def test_one_paper_one_row(store, case, together, order):
    pair = (SAME | DIFFERENT)[case][::order]
    for batch in [pair] if together else [pair[:1], pair[1:]]:
        add(store, *batch)
    assert store.db.table("papers").count == (1 if case in SAME else 2)
    again = add(store, *pair)
    assert (again.added, again.updated, again.unchanged) == (0, 0, 2)


def test_an_untitled_abstract_that_two_papers_share_joins_neither(store):
    add(store, PAPER, like(title="Quiet Bandits"))
    assert add(store, UNTITLED).added == 1


def test_many_papers_with_one_title_and_address_are_recognised_again(store):
    many = [Record(title="Editorial", url="https://j.example", year=1950 + n) for n in range(40)]
    assert add(store, *many).added == 40
    assert add(store, *many).unchanged == 40


def test_merging_fills_gaps_and_replaces_only_what_is_provisional(store):
    add(store, replace(UNTITLED, year=2024))
    assert add(store, like(doi=DOI)).updated == 1
    (paper,) = store.papers([1])
    assert (paper.title, paper.provisional_title) == (PAPER.title, False)
    assert (paper.authors, paper.doi, paper.year) == (PAPER.authors, DOI, 2024)


def test_a_summary_gives_way_and_the_marks_stay(store):
    keys = [fingerprint(LONG_ABSTRACT)]
    add(store, like(abstract="A summary.", provisional_abstract=True, identifiers=keys))
    store.write(lambda write: notes.save(write, 1, "mine"))
    add(store, UNTITLED)
    (paper,) = read_all(store.paths.folder)
    assert (paper.title, paper.abstract) == (PAPER.title, LONG_ABSTRACT)
    assert (paper.provisional_abstract, paper.note) == (False, "mine")


def test_a_published_version_gives_a_preprint_its_venue(store):
    add(store, like(venue="arXiv", year=2024), PAPER)
    assert store.papers([1])[0].published == "ICML 2025"


def test_an_edit_outlasts_every_import(store):
    add(store, UNTITLED)
    store.write(lambda write: paper_edits.edit(write, 1, {"title": "My name for it", "year": 1999}))
    store.write(lambda write: paper_edits.edit(write, 1, {"year": None}))
    assert add(store, UNTITLED, PAPER).added == 0
    (paper,) = store.papers([1])
    assert (paper.title, paper.year, paper.venue) == ("My name for it", None, "ICML")


def test_marks_are_joined_and_come_in_once(store):
    add(store, like(status="read", tags=["Mine"], note="ours", highlights=[Highlight("plan")]))
    comment = Highlight("plan", colour="pink", comment="why?")
    theirs = like(
        starred=True, status="dismissed", tags=["mine", "b"], note="theirs", highlights=[comment]
    )
    report = add(store, theirs)
    assert (report.updated, report.notices) == (
        1,
        ["1 paper has another status here, which was kept."],
    )
    (paper,) = store.papers([1])
    assert (paper.starred, paper.status, paper.tags) == (True, "read", ["b", "Mine"])
    assert paper.note == "ours\n\n---\n\ntheirs"
    assert paper.highlights == [Highlight("plan", comment="why?")]

    store.write(lambda write: (notes.save(write, 1, "tidied"), tags.remove(write, [1], ["b"])))
    assert add(store, theirs).unchanged == 1
    assert (store.papers([1])[0].note, store.papers([1])[0].tags) == ("tidied", ["Mine"])


def test_an_import_leaves_a_trashed_paper_in_the_trash(store):
    add(store, PAPER)
    store.write(lambda write: marks.set_trashed(write, [1], True))
    report = add(store, like(doi=DOI))
    assert (report.added, report.notices) == (0, ["1 of these is in the Trash, and stays there."])
    assert store.papers([1])[0].trashed


def test_another_computers_trash_does_not_hide_a_marked_paper(store):
    first, second = records(2)
    add(store, replace(first, starred=True), second)
    add(store, replace(first, trashed=True), replace(second, trashed=True))
    assert [paper.trashed for paper in store.papers([1, 2])] == [False, True]


def test_a_failure_half_way_leaves_nothing(store):
    with pytest.raises(Exception, match="longer than"):
        add(store, *records(5), like(tags=["x" * 1000]))
    assert store.db.table("papers").count == store.db.table("index_queue").count == 0


def test_papers_added_while_an_import_is_planned_are_not_doubled(store):
    rivals = [PAPER]

    def meanwhile(done, total):
        with Store.open(store.paths.folder) as other:
            while rivals:
                add(other, rivals.pop())

    report, _ = plan.import_records(store, Parsed([PAPER, *records(2)]), "", meanwhile)
    assert (report.added, report.unchanged, store.db.table("papers").count) == (2, 1, 3)


def test_citation_keys_are_unique_and_stay(store):
    twins = [like(title=f"Tidal {word}", abstract="") for word in ("Pools", "Waves", "Flats")]
    add(store, *twins[:2])
    before = [paper.citation_key for paper in store.papers([1, 2])]
    add(store, twins[2], twins[0])
    keys = [paper.citation_key for paper in store.papers([1, 2, 3])]
    assert keys[:2] == before
    assert len(set(keys)) == 3


def test_json_lines_carry_a_whole_library_to_another(store, tmp_path):
    add(store, *records(4), like(starred=True, tags=["深度"], note="a\n\nb", status="read"))
    store.write(lambda write: paper_edits.edit(write, 1, {"title": "Renamed"}))
    store.write(lambda write: paper_edits.merge(write, 2, 3))
    with Library.open(store.paths.folder) as ours, Library.open(tmp_path / "other") as theirs:
        ours.export(tmp_path / "all.jsonl")
        theirs.import_file(tmp_path / "all.jsonl")
        assert ours.import_file(tmp_path / "all.jsonl").unchanged == 5

    def contents(folder):
        return sorted((replace(paper, id=0) for paper in read_all(folder)), key=repr)

    assert contents(tmp_path / "other") == contents(store.paths.folder)


def test_a_merged_duplicate_leads_to_its_survivor_until_it_is_put_back(store):
    kept, duplicate = records(2)
    add(store, kept, duplicate)
    store.write(lambda write: paper_edits.edit(write, 2, {"title": "DUPLICATE", "url": ""}))
    store.write(lambda write: paper_edits.merge(write, 1, 2))
    add(store, replace(duplicate, note="first"))
    store.write(lambda write: marks.set_trashed(write, [2], False))
    add(store, replace(duplicate, note="second"))
    assert [paper.note for paper in store.papers([1, 2])] == ["first", "second"]
    assert (store.papers([1])[0].title, store.papers([1])[0].url) == (kept.title, kept.url)


def test_a_mistyped_id_is_forgotten_once_it_is_corrected(store):
    add(store, *records(1))
    for typed in ("2401.00001", ""):
        store.write(partial(paper_edits.edit, paper_id=1, values={"arxiv_id": typed}))
    assert add(store, like(arxiv_id="2401.00001")).added == 1


@pytest.mark.parametrize("name", ["all.bib", "all.ris", "all.json", "all.csv"])
def test_a_librarys_own_export_changes_nothing(tmp_path, name):
    with Library.open() as library:
        library.set_note(1, "Ends in a blank line\n\n")
        library.export(tmp_path / name)
        assert library.import_file(tmp_path / name).unchanged == 38


def test_problems_pass_into_the_report(store):
    assert import_parsed(store, Parsed([PAPER], ["line 2"])).report.problems == ["line 2"]
