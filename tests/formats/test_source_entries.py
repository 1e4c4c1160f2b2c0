"""What is kept of a BibTeX entry beyond the columns, and the editors of every format."""

import json

import pytest

from reader.formats.fields.bibtex_values import expression
from reader.formats.fields.source_entry import source_of
from reader.formats.input_files import read_bytes
from reader.system import FormatError, limits

EDITORS = ["Ona Vell", "Ilo Tarsk"]


def only(text, name="in.bib"):
    (record,) = read_bytes(text.encode(), name).records
    return record


def entry(fields, entry_type="misc"):
    return only(f"@{entry_type}{{k, title={{Reeds}}, {fields}}}")


def test_a_plain_entry_is_stored_once():
    fields = r"""author={van der Orm, Ilo and M{\"u}ller, Oda and {Fen Institute}}, year=2020,
        journal={Tides \& Marshes}, volume=1, number=2, pages={3--9}, publisher={Fen},
        eprint={2401.01234}, archivePrefix={arXiv}, url={https://example.org}"""
    assert entry(fields, "article").bibtex == {}


@pytest.mark.parametrize(
    ("entry_type", "fields", "said", "covered"),
    [
        ("book", "edition={Second}, x-ray={7}", {"edition": "Second", "x-ray": "7"}, ""),
        ("manual", "organization={Fen}", {"organization": "Fen"}, "publisher"),
        ("article", "year={in press}", {"year": "in press"}, "year"),
        ("article", "year={2020a}", {"year": "2020a"}, "year"),
        ("online", "date={2020-05-01}", {"date": "2020-05-01"}, ""),
        ("thesis", "type={mathesis}, institution={Fen}", None, "container"),
        ("software", "version={1.2}, journal={GitHub}", None, "container"),
        ("misc", "eprint={hal-01}, eprinttype={hal}", None, "arxiv_id"),
        ("misc", r"howpublished={\url{https://example.org/a}}", None, "url"),
        ("misc", "author={{van Orm}, Ilo and others}", None, "authors"),
        (
            "inbook",
            "subtitle={A {Norse} view}",
            {"title": "Reeds", "subtitle": "A {Norse} view"},
            "title",
        ),
    ],
)
def test_what_the_columns_cannot_say_is_kept(entry_type, fields, said, covered):
    record = entry(fields, entry_type)
    source = source_of(record)
    assert (source.entry_type or record.kind, source.covered) == (entry_type, set(covered.split()))
    if said is None:
        assert ", ".join(f"{name}={{{value}}}" for name, value in source.fields.items()) == fields
    else:
        assert source.fields == said


@pytest.mark.parametrize("month", ["jan", "{jan}", "{January}", "jan # {~15}", "jun # {/} # jul"])
def test_a_month_keeps_its_macros(month):
    assert expression(entry(f"month = {month}").bibtex["month"]) == month


def test_nothing_private_is_kept_and_no_remark_is_lost():
    record = entry(
        r"""file={:/home/ona/a.pdf:PDF}, Bdsk-File-1={YnBs}, local-url={a.pdf}, owner={ona},
        timestamp={2020}, date-added={2020}, annote={first}, comment-ona={second}, groups={Mine},
        ranking={rank4}, priority={prio1}, readstatus={read}, read={1}, rating={2}, mynote={third},
        why={ask Ilo}, scan={C:\Users\ona\a.pdf}, author-email={a@example.org}, __markedentry={x}"""
    )
    assert record.bibtex == {}
    assert record.note.split("\n\n") == ["first", "second", "third", "why: ask Ilo"]


@pytest.mark.parametrize(
    "note",
    [
        *(
            "In press",
            "To appear in J. Marsh Res.",
            "Accessed: 2025-01-15",
            "(in Russian)",
            "已录用",
        ),
        *("[Online; accessed 3-May-2021]", "R package version 1.2", "arXiv:2401.01234"),
        *("ICLR 2024 Spotlight", r"Available at \url{https://example.org/?a=1}"),
        "Special issue on salt marshes",
    ],
)
def test_a_statement_about_the_publication_is_printed(note):
    record = entry(f"note={{{note}}}")
    assert (record.bibtex, record.note) == ({"note": note}, "")


@pytest.mark.parametrize(
    "note",
    [
        *("Baseline for chapter 3", "Ask Ona about the proof", "In press. Sloppy.", "要再读一遍"),
        *("Accepted, although the proof is wrong", "TODO: published version", "Great Paper"),
        "For the thesis",
        "https://docs.google.com/document/d/1",
        *("Rejected from ICLR 2024", "I reviewed this", "compare with https://example.org"),
    ],
)
def test_a_remark_is_the_users_note(note):
    parsed = read_bytes(f"\n@misc{{k, title={{Reeds}}, note={{{note}}}}}".encode(), "in.bib")
    assert [(each.bibtex, each.note) for each in parsed.records] == [({}, note)]
    assert "first on line 2, “note” may be a remark" in parsed.notices[0]


def test_an_unpublished_work_is_described_in_any_words():
    assert entry("note={Handed round at a meeting}", "unpublished").note == ""
    assert entry("note={Ask Ona for a copy}", "unpublished").bibtex == {}


def test_zoteros_extra_is_not_printed():
    record = entry("file={a.pdf}, note={arXiv:2401.01234 [cs]\nPublisher: Fen}")
    assert (record.bibtex, record.note, record.arxiv_id) == ({}, "", "2401.01234")


def test_a_volume_hands_down_its_details_or_is_a_work_itself():
    chapter, cited = read_bytes(
        b"""@inproceedings{a, title={Reeds}, crossref={parent}}
        @proceedings{parent, title={Marshes}, editor={Vell, Ona}, series={Fens}, xdata={press}}
        @xdata{press, address={Oslo}}
        @proceedings{cited, title={Tides}, editor={Tarsk, Ilo}, year=2020}""",
        "in.bib",
    ).records
    assert (chapter.venue, chapter.editors) == ("Marshes", ["Ona Vell"])
    assert chapter.bibtex == {"series": "Fens", "address": "Oslo"}
    assert (source_of(cited).entry_type, cited.editors) == ("proceedings", ["Ilo Tarsk"])


def test_too_many_fields_are_refused():
    with pytest.raises(FormatError, match=r"line 1: The entry has more than 200 fields"):
        entry(", ".join(f"field{number}={{x}}" for number in range(limits.ENTRY_FIELDS + 1)))


def test_csl_gives_braces_a_series_and_an_address():
    title = 'Reeds & <span class="nocase">Deal</span>'
    item = {"type": "book", "title": title, "collection-title": "Fens", "publisher-place": "Oslo"}
    fields = source_of(only(json.dumps([item]), "a.json")).fields
    assert fields == {"title": r"Reeds {\&} {Deal}", "series": "Fens", "address": "Oslo"}


NAMES = [{"family": "Vell", "given": "Ona"}, {"family": "Tarsk", "given": "Ilo"}]
EDITED_BOOKS = {
    "a.bib": "@collection{k, title={Marshes}, editor={Vell, Ona and Tarsk, Ilo}}",
    "a.ris": "TY  - BOOK\nTI  - Marshes\nED  - Vell, Ona\nED  - Tarsk, Ilo\nER  - \n",
    "zotero.ris": "TY  - BOOK\nTI  - Marshes\nA2  - Orm, E.\n"
    "A3  - Vell, Ona\nA3  - Tarsk, Ilo\nER  - ",
    "endnote.ris": "TY  - EDBOOK\nTI  - Marshes\nAU  - Vell, Ona\nAU  - Tarsk, Ilo\nER  - \n",
    "a.enw": "%0 Book\n%T Marshes\n%E Vell, Ona\n%E Tarsk, Ilo\n",
    "a.xml": '<xml><records><record><ref-type name="Edited Book">28</ref-type><contributors>'
    "<authors><author>Vell, Ona</author><author>Tarsk, Ilo</author></authors></contributors>"
    "<titles><title>Marshes</title></titles></record></records></xml>",
    "a.nbib": "PMID- 1\nBTI - Marshes\nFED - Vell, Ona\nFED - Tarsk, Ilo\n",
    "csl.json": json.dumps([{"type": "book", "title": "Marshes", "editor": NAMES}]),
    "crossref.json": json.dumps({"DOI": "10.1234/a", "title": ["Marshes"], "editor": NAMES}),
    "a.csv": 'Title,Author,Editor\nMarshes,,"Vell, Ona; Tarsk, Ilo"\n',
    "a.bbl": "\\begin{thebibliography}{1}\n\\bibitem{k}\nOna Vell and Ilo Tarsk, editors.\n"
    "\\newblock {\\em Marshes}.\n\\newblock Fen Press, 2019.\n\\end{thebibliography}",
}


@pytest.mark.parametrize("name", EDITED_BOOKS)
def test_editors_are_no_authors(name):
    record = only(EDITED_BOOKS[name], name)
    assert (record.title, record.authors, record.editors) == ("Marshes", [], EDITORS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.ris",
            "TY  - CHAP\nTI  - Reeds\nAU  - Dolvik, Ana\nAU  - et al.\nA2  - Vell, Ona\nER  - ",
        ),
        ("a.csv", "Title,Authors,Editors\nReeds,Ana Dolvik et al.,Ona Vell\n"),
        (
            "a.bbl",
            "\\begin{thebibliography}{1}\n\\bibitem{k}\nAna Dolvik et~al.\n\\newblock Reeds.\n"
            "\\newblock In Ona Vell, editor, {\\em Marshes}, pages 3--9. Fen Press, 2019.\n",
        ),
    ],
)
def test_a_chapter_keeps_its_editors_and_its_et_al(name, text):
    record = only(text, name)
    assert (record.authors, record.editors) == (["Ana Dolvik", "et al."], ["Ona Vell"])


@pytest.mark.parametrize(
    "names",
    [
        *("Tarsk, Ilo et al.", "Ilo Tarsk, et al", r"Tarsk, Ilo \emph{et al.}", "Ilo Tarsk et~al."),
        *(r"Tarsk, Ilo and {\em et al.}", r"Ilo Tarsk \etal", "Tarsk, Ilo and {et al.}"),
    ],
)
def test_et_al_is_no_part_of_a_name(names):
    record = entry(f"author={{{names}}}")
    assert (record.authors, record.bibtex) == (["Ilo Tarsk", "et al."], {})


def test_a_sentence_in_a_field_of_ones_own_is_a_remark():
    record = entry("plan={combine with slow priors}, tldr={scooped}, grant={Fen 12}")
    assert record.bibtex == {"grant": "Fen 12"}
    assert record.note == "plan: combine with slow priors\n\ntldr: scooped"


@pytest.mark.parametrize(
    ("note", "is_printed"),
    [
        ("Early access", True),
        ("Software available from fen.org", True),
        ("Review for ICML 2025, Submission 12", False),
        ("Draft from Ilo", False),
    ],
)
def test_a_note_about_the_work_is_told_from_one_about_its_reader(note, is_printed):
    assert ("note" in entry(f"note={{{note}}}").bibtex) == is_printed


def test_a_field_that_a_style_prints_is_never_taken_for_a_remark():
    record = entry("lastchecked={2020}, modifydate={2021-01-02}, assignee={潮汐研究有限公司}")
    assert (set(record.bibtex), record.note) == ({"lastchecked", "modifydate", "assignee"}, "")
