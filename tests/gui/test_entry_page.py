"""The BibTeX entry in Edit details."""

from reader.formats.input_files import read_bytes
from tests import samples

CHAPTER = b"""@inproceedings{k, author={Dolvik, Ana and {Tide and Dough}}, title={Reeds of {Bath}},
  booktitle={ICML}, editor={Vell, Ona}, pages={3--9}, month=jan, year=2019}"""


def opened(launch, store):
    samples.add(store, *read_bytes(CHAPTER, "in.bib").records)
    app = launch()
    app.do("edit")
    return app, app.dialog()


def test_the_two_pages_follow_each_other_and_a_mistake_loses_nothing(launch, store):
    app, dialog = opened(launch, store)
    dialog.fields["title"].setText("Fens of Bath")
    dialog.fields["authors"].setText("Ana Dolvik; Tide and Dough; {Fen and Sons}; et al.")
    dialog.fields["year"].setText("2019b")
    dialog.turn.click()
    page = dialog.entry
    assert page.title.text() == "Fens of {Bath}"
    page.fields.appendPlainText("address = {Oslo")
    assert "“address”" in dialog.problem.text()
    assert not dialog.confirm.isEnabled() and not dialog.turn.isEnabled()
    page.fields.appendPlainText("}")
    page.title.setText("Fens of {North Bath}")
    page.entry_type.setEditText("inbook")
    dialog.fields["editors"].setText("Tarsk, Ilo")
    dialog.turn.click()
    assert dialog.fields["title"].text() == "Fens of North Bath"
    app.confirm()
    paper = app.stored(1)
    assert paper.authors == ["Ana Dolvik", "Tide and Dough", "Fen and Sons", "et al."]
    assert (paper.editors, paper.year, paper.pages) == (["Ilo Tarsk"], 2019, "3-9")
    assert paper.bibtex == {
        "entrytype": "inbook",
        "title": "Fens of {North Bath}",
        "year": "2019b",
        "month": "#jan#",
        "address": "Oslo",
    }


def test_it_says_what_another_venue_removes_and_can_keep_it(launch, store):
    app, dialog = opened(launch, store)
    dialog.fields["venue"].setText("NeurIPS")
    assert dialog.lost_details.text().endswith("pages, month, editor")
    dialog.keeps_details.click()
    app.confirm()
    paper = app.stored(1)
    assert (paper.venue, paper.pages, paper.editors) == ("NeurIPS", "3-9", ["Ona Vell"])
    assert (paper.bibtex["month"], paper.edited) == ("#jan#", ["venue"])
