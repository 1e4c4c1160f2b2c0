"""The .bib file that `cite` writes: what it holds, and what it never loses."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from reader import Library, ReaderError
from reader.cli import main
from reader.records.export_options import ExportOptions
from reader.records.paper import Record
from reader.session import Session
from tests import samples
from tests.writing.documents import keys_in, latex, papers, saved

TIDAL, MOSS, REED = "tarsk2024tidal", "vell2023moss", "fen2025reed"
BY_HAND = "@book{hand, title = {Ferns}, author = {Ada Quill}, year = 1999}\n"


@pytest.fixture
def session(store, tmp_path):
    samples.add(store, *papers())
    with Session.open(tmp_path / "library") as opened:
        yield opened


@pytest.fixture
def bib(tmp_path):
    return tmp_path / "cited.bib"


@pytest.fixture
def cite(session, library, tmp_path, bib):
    def run(body=None, preamble="", using=library, **options):
        if body is not None:
            saved(tmp_path, {"main.tex": latex(body, preamble)})
        return using.cite(tmp_path / "main.tex", bib, **options)

    return run


def command(tmp_path, *arguments):
    return main(["--library", str(tmp_path / "library"), "cite", *map(str, arguments)])


def test_it_has_exactly_the_cited_entries_in_order_and_no_marks(cite, library, bib):
    library.set_note(1, "rude")
    library.add_tags([1], "secret")
    report = cite(f"\\cite{{{MOSS}}} \\cite{{Tarsk2024Tidal}}")
    assert (report.ok, keys_in(bib)) == (True, ["Tarsk2024Tidal", MOSS])
    assert not any(word in bib.read_text() for word in ("rude", "secret", "abstract =", "ids ="))
    before = bib.stat()
    assert not cite(f"\\cite{{Tarsk2024Tidal,{MOSS}}}").written
    assert (bib.stat().st_mtime_ns, bib.stat().st_ino) == (before.st_mtime_ns, before.st_ino)
    report = cite(f"\\cite{{{MOSS},{REED}}}")
    assert (report.added, report.removed) == ([REED], ["Tarsk2024Tidal"])


def test_merged_and_trashed_papers_and_two_keys_for_one(cite, session, bib):
    cite(f"\\cite{{{TIDAL},{MOSS},{REED}}}")
    session.merge(1, 2)
    session.set_trashed([3], True)
    report = cite()
    assert (report.ok, bib.read_text().count("Tidal"), len(keys_in(bib))) == (True, 2, 3)
    assert ["more than once" in report.notices[0], "Trash" in report.notices[1]] == [True, True]
    assert cite(f"\\cite{{{TIDAL},{MOSS}}}", r"\usepackage{biblatex}").keys == [TIDAL, MOSS]
    assert (keys_in(bib), f"ids = {{{MOSS}}}" in bib.read_text()) == ([TIDAL], True)
    session.undo(None)
    session.undo(None)
    assert (cite().ok, "Moss" in bib.read_text()) == (True, True)


def test_bibtex_takes_one_spelling_of_a_key(cite, bib):
    report = cite(f"\\cite{{{MOSS}}}\n\\cite{{{MOSS.upper()}}}")
    assert (keys_in(bib), "line 4: “VELL2023MOSS” is also" in report.problems[0]) == ([MOSS], True)


def test_a_key_that_the_document_defines_elsewhere_is_left_there(cite, tmp_path, bib):
    saved(tmp_path, {"own.bib": f"{BY_HAND}@misc{{{MOSS.upper()}, title = {{Mine}}}}\n@misc{{a,"})
    held = "\\begin{filecontents}{\\jobname.bib}\n@misc{held, title={A}}\n\\end{filecontents}"
    body = (
        f"\\cite{{hand,held,item,{MOSS},{TIDAL}}}\\bibliography{{own,cited,main}}\\bibitem{{item}}"
    )
    report = cite(body, held)
    assert (report.unknown, keys_in(bib)) == ([], [TIDAL])
    assert ["own.bib, line 3" in each for each in report.problems] == [True]
    report = cite(f"\\cite{{{MOSS}}}", r"\usepackage{biblatex}\addbibresource{own.bib}")
    assert (keys_in(bib), "does not name cited.bib" in report.notices[0]) == ([MOSS], True)


def test_of_a_whole_anthology_only_what_is_cited_is_read(cite, tmp_path, bib):
    entries = [f"@misc{{k{n},\n title = {{{'word ' * 100}}}}}\n" for n in range(2500)]
    entries[7:9] = ["@misc{broken,\n title = {\n", "@misc{torn,\n title = {\n"]
    saved(tmp_path, {"all.bib": "".join(entries)})
    report = cite(f"\\cite{{k0,K2499,torn,{MOSS}}}\\bibliography{{all,cited}}")
    assert (report.unknown, keys_in(bib)) == ([], [MOSS])
    assert ["all.bib, line 17" in each for each in report.problems] == [True]


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("tarsk2042tidal", TIDAL),
        ("Tarsk24", TIDAL),
        ("vell_sparse_2022", MOSS),
        ("vanderFen2025", REED),
        ("reed", REED),
        ("tarsk2024tidalsortinggradients", TIDAL),
        ("tarsk1999ferns", None),
    ],
)
def test_an_unknown_key_is_named_with_the_nearest_papers(cite, bib, key, meant):
    report = cite(f"\\cite{{{MOSS}}}\n\\cite{{{key}}}")
    (unknown,) = report.unknown
    assert (report.ok, unknown.key, unknown.line, keys_in(bib)) == (False, key, 4, [MOSS])
    assert [paper.citation_key for paper in unknown.nearest] == [meant] * bool(meant)


def test_the_command_fails_on_an_unknown_key(cite, tmp_path, bib, capsys):
    cite(r"\cite{Vell23}")
    assert command(tmp_path, tmp_path / "main.tex", "-o", bib, "--json") == 1
    printed = capsys.readouterr()
    assert all(words in printed.err for words in ("main.tex, line 3", "“Vell23”", MOSS))
    assert json.loads(printed.out)["unknown"][0]["nearest"][0]["id"] == 2


def test_a_document_is_only_ever_read(cite, library, tmp_path):
    cite(f"\\cite{{{MOSS}}}\\input{{odd.bib}}")
    files = {
        "odd.bib": "text",
        "other.tex": "text",
        "main.tex": (tmp_path / "main.tex").read_text(),
    }
    saved(tmp_path, files)
    for name, text in files.items():
        with pytest.raises(ReaderError, match="only ever read"):
            library.cite(tmp_path / "main.tex", tmp_path / name, force=True)
        assert (tmp_path / name).read_text() == text


def test_a_file_that_is_kept_by_hand_needs_force_and_keeps_what_is_cited(cite, bib):
    bib.write_text(text := '@string{p = "Press"}\n@book{hand, title = {Ferns}, publisher = p}')
    with pytest.raises(ReaderError, match="left as it is"):
        cite(f"\\cite{{hand,{MOSS}}}\\bibliography{{cited}}")
    assert bib.read_text() == text
    assert [each.key for each in cite(force=True).unknown] == ["hand"]
    assert (keys_in(bib), "{Press}" in bib.read_text()) == (["hand", MOSS], True)
    bib.write_text(BY_HAND.replace("hand", MOSS))  # as made-up keys do coincide
    assert (cite(force=True).ok, "Ferns" in bib.read_text()) == (False, True)


def test_the_file_is_still_the_apps_on_another_computer(cite, bib, private_home):
    cite(f"\\cite{{{MOSS},{REED}}}")
    shutil.rmtree(private_home / ".receipts")
    bib.write_bytes(bib.read_bytes().replace(b"\n", b"\r\n"))
    assert not cite().written
    assert cite(f"\\cite{{{MOSS},{TIDAL}}}").written
    bib.write_text(bib.read_text().replace("Checksum: ", "Checksum: 0"))  # as after git's merge
    assert cite(f"\\cite{{{MOSS}}}").written


@pytest.mark.parametrize(("added", "said"), [(BY_HAND, "by hand.*: hand"), ("% mind\n", "changed")])
def test_what_a_co_author_added_is_never_replaced(cite, bib, added, said):
    cite(f"\\cite{{{MOSS}}}")
    bib.write_text(text := bib.read_text() + added)
    with pytest.raises(ReaderError, match=said):
        cite(f"\\cite{{{MOSS},{TIDAL}}}")
    assert bib.read_text() == text


def test_the_wrong_library_loses_nothing_and_swaps_no_paper(cite, session, tmp_path, bib):
    cite(f"\\cite{{{MOSS},{TIDAL}}}")
    text = bib.read_text()
    with Library.open(tmp_path / "other") as other:
        samples.add(other._session.store, replace(papers()[0], title="Tidal Locks", abstract=""))
        report = cite(using=other)
        assert bib.read_text() == text
        assert cite(f"\\cite{{{TIDAL}}}", using=other).written
        assert (cite(using=other).ok, "Locks" in bib.read_text()) == (False, False)
    assert [each.key for each in report.unknown] == [MOSS]
    assert "“Tidal Locks” in this library" in report.problems[0]
    session.edit(1, {"title": "Quite Another Name"})
    assert (cite().ok, "Another" in bib.read_text()) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\\documentclass{art",
        latex(r"\input{gone}"),
        latex(f"\\cite{{{MOSS}}}")[:-15],
        latex(r"\nocite{*}"),
    ],
)
def test_a_document_that_may_cite_more_drops_nothing(cite, tmp_path, bib, text):
    cite(f"\\cite{{{MOSS},{TIDAL}}}")
    saved(tmp_path, {"main.tex": text})
    command(tmp_path, tmp_path / "main.tex", "-o", bib)
    assert keys_in(bib) == [TIDAL, MOSS]


def test_a_keeper_is_due_only_when_the_file_could_change(session, tmp_path, bib):
    options = ExportOptions()
    main = saved(tmp_path, {"main.tex": latex(f"\\cite{{{MOSS}}}\\input{{new}}")})
    keeper = session.keeper(bib, [main])

    def follows():
        is_due = session.is_due(keeper, options)
        assert session.cite(keeper, options).written <= is_due
        assert not session.is_due(keeper, options)
        return is_due and keys_in(bib)

    assert follows() == [MOSS]
    saved(tmp_path, {"new.tex": f"\\cite{{{TIDAL}}}"})
    assert follows() == [TIDAL, MOSS]
    session.set_starred([3], True)
    assert not follows()
    session.edit(2, {"year": 2001})
    assert (follows(), "2001" in bib.read_text()) == ([TIDAL, MOSS], True)
    saved(tmp_path, {"new.tex": r"\cite{late}"})
    assert follows() == [MOSS]
    samples.add(session.store, Record(title="Late", citation_key="late"))
    assert follows() == ["late", MOSS]
    bib.unlink()
    assert follows() == ["late", MOSS]


def test_a_tags_file_follows_its_note_and_its_renaming(session, bib):
    session.set_tagged([1], True, ["a/b"])
    session.set_tagged([3], True, ["other"])
    session.set_tag_note("a", f"See [[{MOSS}]].")
    keeper, options = session.keeper(bib, tag="a"), ExportOptions()
    assert session.cite(keeper, options).keys == [TIDAL, MOSS]
    session.rename_tag("a", "c")
    session.rename_tag("c", "d/e")
    assert (session.cite(keeper, options).written, keeper.tag) == (False, "d/e")
    session.rename_tag("d/e", "other")
    assert (session.cite(keeper, options).added, keeper.tag) == ([REED], "other")
    session.undo(None)
    assert session.is_due(keeper, options)
    assert (session.cite(keeper, options).removed, keeper.tag) == ([REED], "d/e")
    session.set_tagged([1], True, ["other"])
    session.delete_tag("d")
    with pytest.raises(ReaderError, match="no tag"):
        session.cite(keeper, options)
    assert keys_in(bib) == [TIDAL, MOSS]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a signal")
def test_watching_says_each_thing_once_and_ends_cleanly(session, library, tmp_path, bib):
    library.set_starred([1, 2], True)
    main = saved(tmp_path, {"main.tex": latex(f"\\cite{{{MOSS},typo}}")})
    arguments = samples.command(tmp_path / "library", "cite", main, "-o", bib, "--watch")
    # A shell's background job ignores Ctrl+C, and so would its children.
    hears = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        arguments, stderr=subprocess.PIPE, encoding="utf-8", preexec_fn=hears
    ) as process:
        try:
            first = [process.stderr.readline() for _ in range(3)]
            assert ["“typo”" in first[0], "Wrote" in first[1]] == [True, True]
            saved(tmp_path, {"main.tex": latex(f"\n\\cite{{{MOSS},typo,{TIDAL}}}")})
            assert f"added {TIDAL}" in process.stderr.readline()
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("Stopped watching.\n", 0)


@pytest.mark.slow
def test_missed_papers_are_those_that_no_bibliography_cites(store, library, tmp_path):
    samples.add(store, *samples.records(60))
    text = samples.records(1)[0].abstract
    main = saved(tmp_path, {"main.tex": latex(text)})
    (paragraph,) = library.cite(main, missed=True).missed
    first, second = paragraph.papers[:2]
    entry = f"@misc{{own, title = {{{first.title}}}, author = {{{first.authors[0]}}}}}"
    body = f"{text} \\cite{{own,{second.citation_key}}}\\bibliography{{own}}"
    saved(tmp_path, {"main.tex": latex(body), "own.bib": entry})
    (paragraph,) = library.cite(main, missed=True).missed
    assert paragraph.line == 3
    assert {first.id, second.id}.isdisjoint(paper.id for paper in paragraph.papers)


def test_a_key_that_several_papers_would_have_had_is_shown_with_its_title_once(
    cite, store, library
):
    samples.add(store, Record(title="Tidal Mills", authors=["Uma Tarsk"], year=2024))
    (notice,) = cite(f"\\cite{{{TIDAL}}}").notices
    assert library.paper(1).title in notice
    assert "1 other paper would" in notice
    assert cite().notices == []


def test_a_paper_that_is_not_ones_own_is_named_when_it_is_first_cited(cite, library):
    library.set_starred([1], True)
    (notice,) = cite(f"\\cite{{{TIDAL},{MOSS}}}").notices
    assert notice.endswith(f"line 3: “{MOSS}” is “Moss Grows on Sparse Graphs”.")
    assert cite().notices == []


def test_no_paper_stands_in_for_a_broken_entry_of_another_file(cite, tmp_path, bib):
    saved(tmp_path, {"own.bib": f"@misc{{{TIDAL},\n title = {{Mine}}\n year = 2020}}"})
    report = cite(f"\\cite{{{TIDAL},{MOSS}}}\\bibliography{{own,cited}}")
    assert (report.ok, keys_in(bib)) == (False, [MOSS])


def test_no_stranger_stands_in_for_ones_own_paper_that_lost_its_key(cite, library, tmp_path, bib):
    entry = f"@misc{{{TIDAL}, title = {{Tidal Mills}}, author = {{Uma Tarsk}}, year = 2024}}"
    library.import_file(saved(tmp_path, {"own.bib": entry}))
    report = cite(f"\\cite{{{TIDAL},{MOSS}}}")
    assert (report.ok, keys_in(bib), cite().ok) == (False, [MOSS], False)
    assert f"{TIDAL}-2 (“Tidal Mills”)" in report.problems[0]
    assert cite(f"\\cite{{{TIDAL},{TIDAL}-2}}").ok
    library.set_starred([1], True)
    assert (cite(f"\\cite{{{TIDAL}}}").ok, keys_in(bib)) == (True, [TIDAL])


def test_only_what_styles_read_goes_with_a_document(cite, library, tmp_path, bib):
    fields = "title={Ferns}, mood={meh}, medium={OL}, url={file:///home/ada/a.pdf}"
    library.import_file(saved(tmp_path, {"own.bib": f"@misc{{ferns, {fields}}}"}))
    cite(r"\cite{ferns}")
    assert [word in bib.read_text() for word in ("{OL}", "meh", "ada")] == [True, False, False]
    library.export(tmp_path / "all.json", format="csl-json")
    assert "/home/ada" not in (tmp_path / "all.json").read_text()


def test_a_drafts_own_bibliography_is_suggested_and_a_whole_export_is_not(
    session, library, tmp_path
):
    library.add_tags([1], "tides")
    library.set_tag_note("tides", f"So [[{TIDAL}]].")
    library.export(tmp_path / "related.tex", format="latex", tag="tides")
    library.export(tmp_path / "all.bib")
    main = saved(tmp_path, {"main.tex": latex(r"\input{related}\bibliography{all,related}")})
    assert session.suggested_bib(main).name == "related.bib"
    assert library.cite(main, tmp_path / "related.bib").problems == []
    namesake = saved(tmp_path, {"all.tex": latex(r"\bibliography{all}")})
    assert session.suggested_bib(namesake).name == "cited.bib"
