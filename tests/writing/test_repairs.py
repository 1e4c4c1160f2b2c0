"""What mending a bibliography changes, and all that it leaves."""

import codecs
import os
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.records.checks import CheckedEntry, CheckReport, Difference
from reader.records.paper import Record
from reader.records.repairs import ChangedFileError, Repair
from reader.session import Session
from reader.system import ReaderError
from reader.system.destination import NotOursError
from reader.writing.bib_file import read_bib
from reader.writing.repairs import repaired
from tests import latex, samples

ICML = "International Conference on Machine Learning"
TIDES = Record(
    title="Tidal Pools Sort Their Pebbles",
    authors=["Ilo Tarsk", "Zoë Drábková", "Wen Orm"],
    venue="ICML",
    year=2024,
    volume="235",
    pages="11-19",
    publisher="PMLR",
    url="https://papers.example/tides",
)
JOURNAL = replace(TIDES, venue="JMLR", kind="article", publisher="", volume="25")


def report_of(bib, fields, record=TIDES, verdict="differs", keys=("k",)):
    """A report in which the entries with some keys differ from a record in some fields."""
    differences = tuple(Difference(field, "", "", "") for field in fields.split())
    rows = [
        CheckedEntry(at, each.key, each.line, verdict, each.record, 1, record, True, differences)
        for at, each in enumerate(bib.entries)
        if each.key in keys
    ]
    return CheckReport(rows, sha256=bib.sha256)


@pytest.fixture
def mend(tmp_path):
    def mended(text, fields, record=TIDES, verdict="differs"):
        (path := tmp_path / "refs.bib").write_bytes(text.encode())
        bib = read_bib(path)
        outcome = repaired(bib, report_of(bib, fields, record, verdict), None)
        mended.left = outcome.left
        return outcome.data.decode()

    return mended


def test_a_preprint_becomes_its_published_version(mend):
    before = """@article{k,
  title={Tidal pools sort their pebbles},
  author={Tarsk, Ilo and others},
  journal={arXiv preprint arXiv:2301.00001},
  volume={abs/2301.00001},
  doi={10.48550/arXiv.2301.00001},
  url={https://doi.org/10.48550/arXiv.2301.00001},
  note={arXiv:2301.00001 [cs]},
  eprint={2301.00001},
  month=jan,
  mood={keep me},
  year={2023}
}"""
    after = f"""@inproceedings{{k,
  title={{Tidal pools sort their pebbles}},
  author={{Tarsk, Ilo and others}},
  booktitle={{{ICML}}},
  volume={{235}},
  pages={{11--19}},
  publisher={{PMLR}},
  url={{https://papers.example/tides}},
  eprint={{2301.00001}},
  mood={{keep me}},
  year={{2024}}
}}"""
    model = f"@inproceedings{{other, title={{Other}}, booktitle={{{ICML}}}, year=2020}}\n"
    assert mend(model + before, "venue", verdict="published") == model + after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '@MISC(k,\n\tTITLE = "T",\n\tHOWPUBLISHED = "arXiv:2301.00001",\n\tYEAR = 2023,\n)',
            '@ARTICLE(k,\n\tTITLE = "T",\n\tJOURNAL = "JMLR",\n\tVOLUME = 25,\n\tPAGES = "11--19",'
            "\n\tYEAR = 2024,\n)",
        ),
        (
            "@online{k,\n  title      = {T},\n  date       = {2023-01-05},\n  eprinttype = {arxiv},"
            "\n  eprint     = {2301.00001},\n  pubstate   = {prepublished}\n}",
            "@article{k,\n  title      = {T},\n  journaltitle = {JMLR},\n  volume     = {25},"
            "\n  pages      = {11--19},\n  date       = {2024},\n  eprinttype = {arxiv},"
            "\n  eprint     = {2301.00001}\n}",
        ),
        (
            "@article{k,\n    title = {T},\n  journal = {CoRR},\n     year = {2023}\n}",
            "@article{k,\n    title = {T},\n  journal = {JMLR},\n   volume = {25},"
            "\n    pages = {11--19},\n     year = {2024}\n}",
        ),
        (
            "@article{k\n , title={T}\n , journal={CoRR}\n , note={Read it twice}\n}",
            "@article{k\n , title={T}\n , journal={JMLR}\n , volume={25}\n , pages={11--19}"
            "\n , note={Read it twice}\n , year={2024}\n}",
        ),
        (
            "@article{k,\r\n title={T},\n journal={CoRR}, % why\r\n % year={1},\r\n"
            " publisher={arXiv}, % gone\r\n year={2023},\r\n url={u}}",
            "@article{k,\r\n title={T},\n journal={JMLR}, % why\r\n volume={25},\n"
            " pages={11--19},\r\n % year={1},\r\n  % gone\r\n year={2024},\r\n url={u}}",
        ),
    ],
    ids=["capitals and quotes", "biblatex", "aligned names", "leading commas", "comments"],
)
def test_an_entry_keeps_its_layout(mend, before, after):
    model = "@article{other, title={Other}, journal={JMLR}, year=2020}\n"
    assert mend(model + before, "venue", JOURNAL, "published") == model + after


@pytest.mark.parametrize(
    ("field", "before", "after"),
    [
        ("year", "date = {2021-03}, month = may", "date = {2024}, month = may"),
        ("year", "booktitle = {ICML 2021}, year = 2021", "booktitle = {ICML}, year = 2024"),
        (
            "year",
            f"booktitle = {{Forty-first {ICML}}}, year = 2023",
            f"booktitle = {{Forty-first {ICML}}}, year = 2024",
        ),
        ("pages", 'pages = "1--2", volume = {9}', 'pages = "11--19", volume = {9}'),
        ("doi", "doi = {10.1234/x}, note = {N}", "note = {N}"),
        (
            "authors",
            "author = {I. Tarsk and\n   Someone Else and\n   Wen A. {O}rm}",
            "author = {I. Tarsk and\n   Ana Fen and\n   Wen A. {O}rm}",
        ),
        ("authors", "author = {Else, Some and others}", "author = {Tarsk, Ilo and others}"),
        (
            "arxiv_id",
            "journal = {arXiv preprint arXiv:2301.00009}, url = {https://arxiv.org/abs/2301.00009v2}",
            "journal = {arXiv preprint arXiv:2301.00001}, url = {https://arxiv.org/abs/2301.00001}",
        ),
    ],
)
def test_only_what_was_wrong_changes(mend, field, before, after):
    entry = "@inproceedings{o, title={O}, booktitle={ICML}}@inproceedings{k, title = {T}, %s}"
    record = replace(TIDES, authors=["Ilo Tarsk", "Ana Fen", "Wen Orm"], arxiv_id="2301.00001")
    assert mend(entry % before, field, record) == entry % after


def test_a_venue_has_the_name_that_the_file_gives_it(mend):
    def entry(key, venue, year=2020):
        return f"@inproceedings{{{key}, title={{T}}, booktitle={venue}, year={year}}}\n"

    string, wrong = '@string{icml = "Proc. ICML"}\n', entry("k", "{NeurIPS}", 2024)
    other = entry("o", "icml")
    assert mend(string + other + wrong, "venue") == string + other + entry("k", "icml", 2024)
    # Above its definition, an abbreviation means nothing.
    assert (
        mend(wrong + string + other, "venue") == entry("k", "{Proc. ICML}", 2024) + string + other
    )
    assert "37th" not in mend(entry("o", f"{{37th {ICML}}}") + wrong, "venue").splitlines()[1]
    assert "41st" in mend(entry("o", f"{{41st {ICML}}}", 2024) + wrong, "venue").splitlines()[1]


def test_what_other_entries_use_is_never_changed(mend):
    shared = (
        "@string{then = 2021}\n@proceedings{p, title={NeurIPS}, booktitle={NeurIPS}, year=2024}\n"
    )
    entry = "@inproceedings{k, title={T}, year=then}"
    assert mend(shared + entry, "year") == shared + entry.replace("then", "{2024}")
    slip = shared.replace("NeurIPS", "ICML") + "@inproceedings{k, title={T}, crossref={p}, year=%d}"
    assert mend(slip % 2021, "year") == slip % 2024
    child = mend(shared + "@inproceedings{k, title={T}, crossref={p}}", "venue")
    assert child == shared + "@inproceedings{k, title={T}, booktitle={ICML}, year={2024}}"
    family = "@book{k, title={T}, year=2021}\n@inbook{part, title={P}, crossref={K}}"
    assert mend(family, "year") == family
    assert "refs.bib, line 1" in mend.left[0]
    assert "part takes fields from it" in mend.left[0]


def test_fields_of_the_former_venue_are_kept_and_named(mend):
    entry = "@inproceedings{k, title={T}, booktitle={NeurIPS}, editor={Orm, Wen}}"
    assert "editor={Orm, Wen}" in mend(entry, "venue")
    assert "editor" in mend.left[0]


def test_most_authors_are_not_dropped_unasked(mend):
    entry = "@book{k, title={T}, author={Tarsk, Ilo and Fen, Ana and Orm, Wen}, year={%d}}"
    record = replace(TIDES, authors=["Ilo Tarsk"])
    assert mend(entry % 2021, "authors year", record) == entry % 2024
    assert "fewer authors" in mend.left[0]


def test_letters_that_the_encoding_lacks_leave_the_entry(tmp_path):
    (path := tmp_path / "refs.bib").write_bytes(data := "@book{k, title={Été}}".encode("cp1252"))
    bib = read_bib(path, "cp1252")
    outcome = repaired(bib, report_of(bib, "title", Record(title="潮汐")), None)
    assert (outcome.data, outcome.mended) == (data, [])
    assert "encoding" in outcome.left[0]


def test_a_byte_of_no_encoding_is_named_and_kept(tmp_path):
    data = b"@book{k, title={Tides}, year={2021}}\n" * 9 + b"% \x81 \n"
    (path := tmp_path / "refs.bib").write_bytes(data)
    bib = read_bib(path)
    assert "refs.bib, line 10" in bib.notices[0]
    assert repaired(bib, report_of(bib, "year"), None).data == data.replace(b"2021", b"2024")


def test_a_broken_entry_has_its_line_and_comments_have_none(tmp_path):
    text = "% @book{old,\n%  title={Old},\n% }\r\n@book{bad, title={Open\r@book{k, title={T}}"
    (path := tmp_path / "refs.bib").write_bytes(text.encode())
    bib = read_bib(path)
    assert [(each.key, each.line) for each in bib.entries] == [("k", 5)]
    assert [each.partition(":")[0] for each in bib.problems] == ["refs.bib, line 4"]


FILLERS = (
    "",
    "\n",
    '% Ask me@example.org about {this}, or "that"\n',
    "Free text, WORDS\n",
    '@string{v = "WORDS"}',
    '@STRING(w = v # " more")\n',
    '@preamble{"\\newcommand{\\noop}[1]{}"}\n',
    "@comment{jabref-meta: WORDS;}\n",
    "% @article{k, title={Commented}, year={2021}}\n",
    "@article{broken, title={WORDS\n",
    "@misc{title={No key, WORDS}}\n",
    '@book(same,\n title = "WORDS (a) {"}b",\n year = 2021\n)',
    "@book{same, title={C:\\}, year={2021}, year={2021}}\n",
)
TARGETS = (
    "@article{k,\n  title = {WORDS},\n  year = {YEAR},\n}",
    '@Article( k , title="WORDS" # v,year=YEAR)',
    '@misc{k,\n % year={2021},\n note={a@b, c=d\n  \\{\\}},\n year\n =\n "YEAR", title={WORDS}}',
)
# The mark, the codec, and words that it can hold. The bytes of 淺 in GBK end in a backslash.
ENCODINGS = (
    (b"", "utf-8", "Zoë 潮汐 🌊"),
    (b"", "utf-8", "Zoë Drábková caf\udce9"),
    (codecs.BOM_UTF8, "utf-8", "\udc81"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "Zoë 🌊"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "潮汐"),
    (codecs.BOM_UTF32_LE, "utf-32-le", "潮汐"),
    (b"", "gbk", "淺水中的卵石按大小分开"),
    (b"", "latin-1", "Zoë Müller à Genève"),
)


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(FILLERS + TARGETS), max_size=8),
    st.sampled_from(TARGETS),
    st.sampled_from(ENCODINGS),
    st.lists(st.sampled_from(["\n", "\r\n", "\r\r\n"]), min_size=1, max_size=3) | st.just(["\r"]),
    st.randoms(),
)
def test_no_other_byte_changes(tmp_path, pieces, target, encoding, line_ends, random):
    mark, codec, words = encoding
    pieces.insert(random.randint(0, len(pieces)), target)
    lines = "".join(pieces).replace("WORDS", words).split("\n")
    text = "".join(line + random.choice(line_ends) for line in lines[:-1]) + lines[-1]

    def saved(year):
        return mark + text.replace("YEAR", year).encode(codec, "surrogateescape")

    (path := tmp_path / "refs.bib").write_bytes(saved("2021"))
    bib = read_bib(path, codec if codec in ("gbk", "latin-1") else "")
    outcome = repaired(bib, report_of(bib, "year"), None)
    assert outcome.data == saved("2024")
    assert outcome.mended == ["k"] * text.count("YEAR")


WRONG = """@inproceedings{tides,
  title = {Tidal pools sort their pebbles},
  author = {Tarsk, Ilo and Dr{\\'a}bkov{\\'a}, Zo{\\"e} and Orm, Wen},
  booktitle = {ICML},
  year = {2021},
  pages = {40--48},
}
"""


@pytest.fixture
def checked(store, tmp_path):
    samples.add(store, TIDES)
    (path := tmp_path / "refs.bib").write_bytes(WRONG.encode())
    session = Session(store)
    return session, path, session.check_bibliography(path)


def test_the_mended_file_checks_as_right(checked, tmp_path):
    session, path, report = checked
    mended = session.mend_bibliography(path, report, out := tmp_path / "out.bib")
    assert (mended.mended, mended.left) == (["tides"], [])
    assert out.read_text() == WRONG.replace("2021", "2024").replace("40--48", "11--19")
    assert [row.verdict for row in session.check_bibliography(out).rows] == ["ok"]
    assert path.read_text() == WRONG


@pytest.mark.slow
@latex.needs("pdflatex", "bibtex", "biber")
@pytest.mark.parametrize("style", ["plainnat", "biber"])
def test_what_is_mended_compiles(mend, tmp_path, style):
    record = replace(
        TIDES, title='100% of R&D on $\\alpha$-nets: "A_B" ≥ C#', venue="Tides & Dunes"
    )
    entry = '@article{k,\n title = "T",\n author = "Else, Some",\n journal = "CoRR"\n}\n'
    mended = mend(entry, "title authors venue", record)
    assert "Dunes" in mended
    assert latex.errors(mended, style, tmp_path) == {}


def test_a_doubtful_entry_is_mended_only_by_choice(checked, tmp_path):
    session, path, report = checked
    report.rows[0] = replace(report.rows[0], is_sure=False)
    mended = session.mend_bibliography(path, report, out := tmp_path / "out.bib")
    assert (out.read_text(), mended.mended) == (WRONG, [])
    assert all(words in mended.left[0] for words in ("line 1", "tides", "not sure", TIDES.title))
    session.mend_bibliography(path, report, out, [Repair(0, "year")])
    assert out.read_text() == WRONG.replace("2021", "2024")


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_checked_file_is_never_written(checked, tmp_path, link):
    session, path, report = checked
    out = tmp_path / "link.bib" if link else path
    with suppress(OSError):
        link and link(path, out)
    if not out.exists():  # Wine reports no failure
        pytest.skip("This system makes no such link")
    with pytest.raises(ReaderError, match="only ever read"):
        session.mend_bibliography(path, report, out, force=True)
    assert path.read_text() == WRONG


def test_another_file_needs_consent_and_a_changed_one_another_check(checked, tmp_path):
    session, path, report = checked
    (out := tmp_path / "thesis.bib").write_text("mine")
    with pytest.raises(NotOursError):
        session.mend_bibliography(path, report, out)
    path.write_text(f"% new\n{WRONG}")
    with pytest.raises(ChangedFileError):
        session.mend_bibliography(path, report, out, force=True)
    assert out.read_text() == "mine"


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Tarsk, Ilo and Fen, Ana et al.", r"Tarsk, Ilo and Dr{\'a}bkov{\'a}, Zo{\"e} and others"),
        ("Ilo Tarsk, Ana Fen, Wen Orm", r"Tarsk, Ilo and Dr{\'a}bkov{\'a}, Zo{\"e} and Orm, Wen"),
    ],
)
def test_a_list_that_bibtex_cannot_part_is_not_added_to(mend, typed, mended):
    entry = "@book{k, title={T}, author={%s}}"
    assert mend(entry % typed, "authors") == entry % mended


def test_a_copy_within_a_broken_entry_is_not_mended_in_the_entrys_place(mend):
    entry = "@misc{k, title={Tides}, year={2021}}\n"
    broken = f"@article{{j, title={{Sand}}{entry}"
    assert mend(broken + entry, "year") == broken + entry.replace("2021", "2024")


@pytest.mark.parametrize("broken", ["@string{a\n", "@{\n"])
def test_an_entry_keeps_its_place_after_a_block_that_runs_into_it(mend, broken):
    entry = "@misc{k, title={Tides}, year={2021}}\n"
    assert mend(broken + entry * 2, "year") == broken + entry.replace("2021", "2024") * 2
