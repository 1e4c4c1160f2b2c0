import io
import json
import shlex
import subprocess
import sys
from typing import NamedTuple

import pytest

from reader import __version__
from reader.cli import main
from reader.formats.input_files import read_file
from reader.records.paper import Record
from reader.store import Store
from tests import samples
from tests.discover import shelves
from tests.server import anthology_path, offline, serving, serving_services
from tests.sources.samples import collection


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def bare(capsys):
    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def reader(bare, tmp_path):
    """The command, on a library of six papers."""

    def run(*words):
        return bare("--library", tmp_path / "library", *words)

    run("import", samples.write_jsonl(tmp_path / "six.jsonl", samples.records(6)))
    return run


def test_only_the_default_library_has_the_starter_papers(bare, tmp_path, monkeypatch):
    starters = bare("search", "--json").objects
    assert len(starters) == 38
    assert "Model-written summary" in bare("show", 1).out
    monkeypatch.setenv("READER_LIBRARY", str(tmp_path / "named"))
    bare("follow", "cs.LG")
    assert bare("search") == (0, "", "")


@pytest.mark.slow
def test_marks_show_in_json_and_in_search(reader):
    for words in (("star", 1, 2), ("unstar", 2), ("status", "read", 1), ("tag", 1, "to read", "b")):
        assert reader(*words) == (0, "", "")
    reader("untag", 1, "B")
    reader("note", 1, "- good baseline\n\n- weak ablation")
    (paper,) = reader("search", 'is:starred is:read tag:"to read" ablation', "--json").objects
    assert paper == reader("show", 1, "--json").objects[0]
    assert (paper["tags"], paper["highlights"]) == (["to read"], [])
    assert reader("note", 1).out == "- good baseline\n\n- weak ablation\n"


def test_wildcards_that_no_shell_expanded(reader, tmp_path):
    (folder := tmp_path / "lists [2025]").mkdir()
    for seed, name in enumerate(("b.json", "a.json", "c.jsonl"), 1):
        samples.write_jsonl(folder / name, samples.records(2, seed))
    reports = reader("import", folder / "*.json", "--json").objects
    assert [(each["file"], each["added"]) for each in reports] == [
        (str(folder / name), 2) for name in ("a.json", "b.json")
    ]
    status, _, error = reader("import", folder / "*.ris")
    assert (status, "*.ris" in error, "no such file" in error) == (1, True, True)


def test_a_note_comes_from_standard_input(reader, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("深度\n".encode())))
    reader("note", 2, "-")
    assert reader("show", 2, "--json").objects[0]["note"] == "深度\n"
    assert reader("note", 2, "-").status == 1  # nothing is left to read
    assert reader("note", 2).out == "深度\n"


@pytest.mark.slow
def test_search_lists_limits_negates_and_corrects(reader):
    def ids(*words):
        return [paper["id"] for paper in reader("search", *words, "--json").objects]

    assert (ids(), ids("--limit", 2)) == ([1, 2, 3, 4, 5, 6], [1, 2])
    assert ids("-graph", "-horizon", "-bandit") == [3, 6]
    assert sorted(ids("difusion")) == [3, 6]
    assert "diffusion" in reader("search", "difusion").err
    assert reader("search", "zzzzqqqq") == (0, "", "")


@pytest.mark.slow
def test_import_reports_each_file_and_goes_on_after_a_bad_one(reader, tmp_path):
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7\n")
    (tmp_path / "some.jsonl").write_text(
        '{"title": "New"}\n[broken\n{"title": "Old", "year": 2001}'
    )
    files = (tmp_path / name for name in ("bad.pdf", "some.jsonl", "six.jsonl"))
    outcome = reader("import", *files, "--json", "--venue", "UAI", "--year", 2020)
    assert outcome.status == 1
    assert [(o["added"], o["unchanged"], len(o["problems"])) for o in outcome.objects] == [
        (0, 0, 1),
        (2, 0, 1),
        (0, 6, 0),
    ]
    assert "bad.pdf" in outcome.err
    assert "line 2" in outcome.err
    assert [p["year"] for p in reader("search", "venue:uai", "--json").objects] == [2020, 2001]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (("show", 99), 1, "no paper with the id 99"),
        (("star", 1, 99), 1, "no paper with the id 99"),
        (("tag", 1, " "), 1, "needs a name"),
        (("import", "absent.bib"), 1, "absent.bib"),
        (("export", "list.xyz"), 1, "which format"),
        (("restore", "absent.db"), 1, "absent.db"),
        (("download", "nowhere", 2025), 1, "nowhere"),
        (("show", 1, "--js"), 2, "unrecognized"),
        (("show", "one"), 2, "not a whole number"),
        (("status", "done", 1), 2, "invalid choice"),
        (("search", "--limit", "-1"), 2, "'-1' is not"),
        (("download", "icml"), 2, "name a venue and a year"),
        (("download", "icml", "soon"), 2, "the year"),
    ],
)
def test_failures_say_why_and_change_nothing(reader, monkeypatch, words, status, message):
    offline().use(monkeypatch)
    before = reader("search", "--json").out
    outcome = reader(*words)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err
    assert reader("search", "--json").out == before


def test_export_takes_a_query_and_a_format(reader, tmp_path):
    assert "csl-json" in reader("export", "--help").out
    assert reader("export", "-", "--format", "doc").status == 2
    assert reader("export", tmp_path / "out.bib", "--query", "-graph").status == 0
    assert len(read_file(tmp_path / "out.bib").records) == 4
    assert reader("export", "-", "--format", "ris").out.count("TY  -") == 6
    assert reader("export", tmp_path / "library/library.db", "--format", "csv").status == 1


def test_text_from_a_file_cannot_steer_the_terminal(reader, store):
    samples.add(store, Record(title="Red \x1b[31m alert", note="\x1b]0;title\x07"))
    assert "\x1b" not in reader("search").out + reader("show", 7).out + reader("note", 7).out


@pytest.mark.slow
def test_the_advice_for_a_damaged_library_repairs_it(reader, tmp_path):
    reader("note", 1, "safe")
    backup = reader("backup").out.strip()
    assert "intact: 6 papers, 1 note and 2 backups" in reader("check").out  # one is the daily
    (tmp_path / "library/library.db").write_bytes(b"junk" * 2000)
    failure = reader("check")
    assert failure.status == 1
    assert f'restore "{backup}"' in failure.err
    assert "damaged-" in reader("restore", backup).out
    assert reader("note", 1).out == "safe\n"


def test_a_bug_is_logged_and_shows_no_traceback(reader, monkeypatch, private_home):
    monkeypatch.setattr(Store, "papers", lambda *_: 1 / 0)
    outcome = reader("show", 1)
    assert outcome.status == 1
    assert str(private_home / "reader.log") in outcome.err
    assert "Traceback" not in outcome.err
    assert "Traceback" in (private_home / "reader.log").read_text()


def test_download_turns_the_starter_library_into_the_conference(bare, real_data, monkeypatch):
    bare("star", 4)
    bare("note", 4, "mine")
    with serving_services(real_data) as server:
        server.use(monkeypatch)
        assert bare("download", "icml", 2025).status == 0
        papers = bare("search", "--json").objects
        assert "1 added" in bare("download", "arxiv", "1605.08386").out
    assert len(papers) == 3330
    assert not any(paper["provisional_abstract"] for paper in papers)
    assert (papers[3]["starred"], papers[3]["note"]) == (True, "mine")


@pytest.mark.slow
def test_a_failed_download_leaves_the_library_unchanged(reader, monkeypatch):
    offline().use(monkeypatch)
    outcome = reader("download", "icml", 2025)
    assert (outcome.status, len(reader("search").out.splitlines())) == (1, 6)
    assert "127.0.0.1" in outcome.err


def test_version_and_venues_need_no_library(bare, private_home):
    assert __version__ in bare("--version").out
    assert "2013-2026" in bare("download", "--list").out
    assert not list(private_home.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_points_to_the_commands(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    outcome = samples.run(tmp_path)
    assert outcome.returncode == 1
    assert "no display" in outcome.stderr
    assert "reader --help" in outcome.stderr


@pytest.mark.slow
def test_commands_load_no_heavy_library(reader, tmp_path):
    script = (
        "import sys; from reader.cli import main; main(sys.argv[1:]);"
        "print({'PySide6', 'sklearn', 'scipy', 'httpx', 'whoosh', 'ziamath'} & set(sys.modules))"
    )
    words = [sys.executable, "-c", script, "--library", tmp_path / "library", "star", "1"]
    assert subprocess.check_output(words, text=True) == "set()\n"


def test_the_history_lists_steps_and_undo_takes_any_back(reader):
    reader("star", 1)
    reader("trash", 2, 3)
    reader("untrash", 3)
    assert [each["id"] for each in reader("search", "is:trashed", "--json").objects] == [2]
    put_back, _, star, imported = reader("history", "--json").objects
    assert (star["label"], imported["label"]) == ("Star", "Import six.jsonl")
    assert reader("undo").out == "Undone: Put back\n"
    assert reader("undo", star["id"]).status == 0
    assert len(reader("history", "--limit", 2).out.splitlines()) == 2
    undone = [each["id"] for each in reader("history", "--json").objects if each["undone"]]
    assert undone == [put_back["id"], star["id"]]
    again = reader("undo", star["id"])
    assert (again.status, "undone already" in again.err) == (1, True)
    assert "4 papers were removed.\n2 papers were kept" in reader("undo", imported["id"]).out


def test_undo_says_when_there_is_nothing_to_take_back(reader):
    assert "no operation 99" in reader("undo", 99).err
    reader("undo")
    assert reader("undo") == (1, "", "reader: There is nothing to undo.\n")


@pytest.mark.parametrize(("answer", "left"), [("y\n", 0), ("\n", 1), ("", 1)])
def test_emptying_the_trash_asks_on_a_terminal(reader, monkeypatch, answer, left):
    reader("trash", 2)
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", terminal)
    monkeypatch.setattr(sys.stderr, "isatty", terminal.isatty)
    assert reader("empty-trash").status == left
    assert len(reader("search", "is:trashed").out.splitlines()) == left


def test_a_guessed_encoding_is_named_and_can_be_corrected(reader, tmp_path):
    (tmp_path / "old.csv").write_bytes("Title\nZoë’s tides\n".encode("mac_roman"))
    guessed = reader("import", tmp_path / "old.csv")
    assert "guessed to be" in guessed.out + guessed.err
    reader("undo")
    reader("import", tmp_path / "old.csv", "--encoding", "macroman")
    assert [each["title"] for each in reader("search", "tides", "--json").objects] == [
        "Zoë’s tides"
    ]


@pytest.mark.slow
def test_a_download_tells_of_papers_in_the_trash_beside_its_own_notices(reader, monkeypatch):
    with serving({anthology_path("icml", 2025): collection()}) as server:
        server.use(monkeypatch)
        reader("download", "icml", 2025)
        reader("trash", 7)
        (report,) = reader("download", "icml", 2025, "--json").objects
    assert [("Trash" in notice, "PMLR" in notice) for notice in sorted(report["notices"])] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell and bytes as arguments")
@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("search >&-", 1, "Standard output is closed"),
        ("export - >&-", 1, "Standard output is closed"),
        ("undo >&-", 1, "Standard output is closed"),
        ("star 1 >&-", 0, ""),
        (r'''note 1 "$(printf 'caf\351')"''', 1, "not valid Unicode at character 4"),
    ],
)
def test_a_closed_output_and_a_note_that_is_no_text(reader, tmp_path, words, status, cause):
    command = f"{shlex.join(samples.command(tmp_path / 'library'))} {words}"
    outcome = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (outcome.returncode, cause in outcome.stderr) == (status, True)
    assert reader("note", 1).out == ""
    assert "Undo" not in reader("history").out


@pytest.mark.slow
def test_search_goes_on_with_related_papers(bare, tmp_path):
    def reader(*words):
        return bare("--library", tmp_path / "bakery", *words)

    reader("import", samples.write_jsonl(tmp_path / "papers.jsonl", shelves.papers(12)))
    exact = reader("search", "yeast flour", "--json").objects
    both = reader("search", "--related", "yeast flour", "--json").objects
    assert both[: len(exact)] == [paper | {"match": "exact"} for paper in exact]
    assert {(paper["match"], paper["venue"]) for paper in both[len(exact) :]} == {
        ("related", shelves.BREAD)
    }
    lines = reader("search", "yeast flour", "--related", "--limit", len(exact) + 1).out.splitlines()
    assert ["[related: " in line for line in lines] == [False] * len(exact) + [True]
    assert lines[-1].endswith(f"[related: {both[len(exact)]['reason']}]")
    asked = reader("search", "which paper puts yeast in a boiler?")
    assert (asked.out, "--related" in asked.err) == ("", True)


def test_search_tells_how_chinese_was_read(reader):
    outcome = reader("search", "联邦学习", "红烧肉")
    assert outcome.err.splitlines() == [
        "联邦学习 is also searched as: federated learning",
        "红烧肉 is not in the glossary",
    ]


def test_an_import_can_tag_all_its_papers(reader, tmp_path):
    assert reader("import", tmp_path / "six.jsonl", "--tag", "我的 list").status == 0
    assert len(reader("search", 'tag:"我的 list"', "--json").objects) == 6


@pytest.mark.slow
def test_a_note_too_long_to_read_is_refused_without_a_wrong_length(store):
    done = samples.run(store.paths.folder, "tag-note", "tides", "-", input="x" * 4_000_010)
    assert done.returncode == 1
    assert "Standard input has more than 1,000,000 characters." in done.stderr
