"""A database's remark is not the user's note, and the user's lines are never a remark."""

import json

import pytest

from reader.formats.export import export_bytes
from reader.formats.input_files import read_bytes
from tests.formats.samples import only, paper

REMARKS = [
    "Comment: 15 pages",
    "Comment: Accepted at ICML 2025. Code is at\n  https://example.org/a",
    "Comment: NeurIPS 2024",
    "ISSN: 1234-5678",
    "Number: 3\nPublisher: Quay & Sons\n_eprint: https://example.org/a.pdf",
    "event-place: Moss Bay, Canada",
    "PMID: 123\nPMCID: PMC456",
    "arXiv:2401.00001 [cs, stat]",
    "arXiv: astro-ph/0601001",
    "Citation Key: tarsk2020slow",
    "Export Date: 05 August 2024; Cited By: 2",
    "Funding text\xa01:\xa0We thank the Moss Fund.",
    "letter; research. Journal Subset: Biomedical; USA. NLM UID: 0401060.",
    "L2030246463\n2024-06-24",
    "Tarsk, Ilo\nvan Orm, Dag\nR01/NIH HHS/United States\nReview\nFen Res. 2012 Mar;14(6):12-22.",
]
USERS = [
    "Comment: the figures are misleading",
    "Comment: I gave up after 15 pages",
    "Publisher: ask them for the data",
    "Pages: 3-5",
    "ISSN: look it up",
    "See also:\narXiv:2401.00001 [cs]\nPMID: 123",
    "read this next\nDOI: 10.5555/a",
    "Tarsk, Ilo\nAsk about their second table\nFen Res. 2012 Mar 16;14(6):12-22.",
    "2024-06-24",
]
FILES = {
    "RIS": "TY  - JOUR\nTI  - Moss\nN1  - {}\nER  - \n".format,
    "EndNote": "%0 Journal Article\n%T Moss\n%Z {}\n".format,
    "CSV": 'Title,Notes\nMoss,"{}"\n'.format,
    "CSL": lambda note: json.dumps([{"type": "article", "title": "Moss", "note": note}]),
}


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_is_left_out(format, remark):
    def read(note):
        return only(FILES[format](note)).note

    as_html = "<p>{}</p>".format(remark.replace("&", "&amp;").replace("\n", "<br/>"))
    assert read(remark) == read(as_html) == read(f"<div>{as_html}\n</div>") == ""
    assert read(f"{remark}\nweak ablation\n\n- rerun") == "weak ablation\n\n- rerun"
    assert read(f"<div>{as_html}<p>weak ablation</p></div>") == "weak ablation"


@pytest.mark.parametrize(
    ("note", "kept"),
    [
        ("Tarsk, Ilo A\nvan Orm, Dag\nS0301-0082(13)00027-0\nComment in (CIN)", ""),
        ("Tarsk, Ilo A\nweak ablation", "weak ablation"),
        ("Tarsk, who wrote it, agrees", "Tarsk, who wrote it, agrees"),
        ("Vell, Oda", "Vell, Oda"),
    ],
)
def test_the_authors_that_ovid_lists_again(note, kept):
    text = f"TY  - JOUR\nTI  - Moss\nAU  - Tarsk IA\nAU  - van Orm D\nN1  - {note}\nER  - "
    assert only(text).note == kept


@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_in_bibtex(remark):
    assert only(f"@article{{a, title={{Moss}}, annote={{{remark}}}}}").note == ""


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("note", USERS)
def test_the_users_lines_stay(format, note):
    assert only(FILES[format](note)).note == note


@pytest.mark.parametrize(
    "cell", ["Comment: 15 pages; <div><p>mine</p></div>", "<p>mine</p>; Comment: 15 pages; 2 figs"]
)
def test_zoteros_notes_in_one_cell(cell):
    assert only(FILES["CSV"](cell)).note == "mine"


@pytest.mark.parametrize("format", ["bibtex", "ris", "zotero", "csl-json", "csv"])
def test_an_export_brings_back_a_note_that_looks_like_one(format):
    notes = [form.format(each) for each in REMARKS for form in ("{}", "a\n\n{}\nb", "<p>{}</p>")]
    exported = export_bytes([paper(note=note) for note in notes], format)
    assert [each.note for each in read_bytes(exported, "export").records] == notes


@pytest.mark.parametrize("written", ["ISSN: 1234-5678", "<p>ISSN: 1234-5678</p>"])
def test_ris_as_release_1_wrote_it(written):
    text = f"TY  - CONF\nID  - a\nTI  - Moss\nPY  - 2020\nN1  - {written}\nER  - \n"
    assert only(text).note == "ISSN: 1234-5678"


@pytest.mark.parametrize("name", ["eLife Sciences Publications, Ltd", "arXiv", "mBio"])
def test_a_publishers_name_may_begin_in_lower_case(name):
    assert only(f"TY  - JOUR\nTI  - Moss\nN1  - Publisher: {name}\nER  - ").note == ""
