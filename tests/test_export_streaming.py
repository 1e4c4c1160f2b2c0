"""An export holds few papers at a time, and still shows one moment of the library."""

import json
import weakref

import pytest

from reader import Library, ReaderError
from reader.cli import main
from reader.formats import cited_keys
from reader.formats.export import export, export_bytes
from reader.records.export_options import ExportOptions
from reader.records.paper import Highlight
from reader.store import Store, store
from reader.system import destination
from reader.tasks import exports
from tests import samples
from tests.formats.samples import paper

PAPERS, BATCH = 60, 4
TARGETS = [
    *(["a.jsonl"], ["a.bib"], ["a.json", "--marks"], ["a.ris"], ["a.csv"], ["a.md"], ["a.tex"]),
    *(["a.md", "--format", "comparison"], ["a.csv", "--format", "comparison"]),
    ["a.ris", "--format", "zotero"],
    ["vault", "--format", "obsidian", "--query", "tag:all"],
    ["-"],
]


@pytest.fixture
def library(library, monkeypatch):
    """Every paper has marks, and a link to another."""
    records = samples.records(PAPERS)
    for record, other in zip(records, reversed(records), strict=True):
        record.note, record.tags = f"Method: as in [[{other.title}]]", ["all"]
        record.highlights = [Highlight("We study")]
    samples.add(library._session.store, *records)
    library.set_tag_note("all", "The plan")
    monkeypatch.setattr(exports, "_PAPERS_PER_READ", BATCH)
    monkeypatch.setattr(destination, "_BYTES_IN_MEMORY", 100)
    return library


@pytest.fixture
def after_each_read(monkeypatch):
    """Registers a function, which is given each list of papers that the library reads."""
    found = Store.found

    def register(watch):
        def watched(self, ids):
            watch(papers := found(self, ids))
            return papers

        monkeypatch.setattr(Store, "found", watched)

    return register


@pytest.mark.parametrize(
    "command", [*(["export", *target] for target in TARGETS), ["search", "--json"]], ids=" ".join
)
def test_few_papers_are_in_memory_at_once(library, tmp_path, monkeypatch, after_each_read, command):
    read, alive = [], []

    def count(papers):
        read.extend(map(weakref.ref, papers))
        alive.append(sum(each() is not None for each in read))

    library.update_index()
    after_each_read(count)
    monkeypatch.setattr(store, "_PAPERS_PER_READ", BATCH)
    monkeypatch.chdir(tmp_path)
    assert main(["--library", "library", *command]) == 0
    assert len(read) >= PAPERS
    assert max(alive) <= 4 * BATCH


def test_writes_go_on_during_an_export_and_do_not_show_in_it(library, tmp_path, after_each_read):
    def write(papers):
        if papers[0].id == 1:
            assert other.set_note(PAPERS, "written meanwhile") == [PAPERS]

    library.export(tmp_path / "before.jsonl")
    with Library.open(tmp_path / "library") as other:
        after_each_read(write)
        library.export(tmp_path / "during.jsonl")
    assert (tmp_path / "during.jsonl").read_bytes() == (tmp_path / "before.jsonl").read_bytes()
    assert library.paper(PAPERS).note == "written meanwhile"


def test_a_failure_midway_leaves_the_old_file_ours(library, tmp_path, after_each_read):
    def fail(papers):
        if papers[-1].id == PAPERS:
            # What a kill would leave. Windows names the spool, but removes it with the process.
            assert not list(folder.glob("*.partial"))
            raise ReaderError("It cannot be read.")

    (folder := tmp_path / "out").mkdir()
    library.export(file := folder / "a.bib", [1])
    old = file.read_bytes()
    after_each_read(fail)
    with pytest.raises(ReaderError, match="cannot be read"):
        library.export(file)
    assert (file.read_bytes(), list(folder.iterdir())) == (old, [file])
    library.export(file, [1, 2])
    assert file.read_text("utf-8").count("@") == 2


def test_an_unknown_id_is_refused_before_anything_is_written(library, tmp_path):
    ids = [*range(1, PAPERS + 1), 999]
    with (tmp_path / "out").open("wb") as stream, pytest.raises(ReaderError, match="999"):
        library._session.export_to_stream(ids, stream, "jsonl", ExportOptions())
    assert (tmp_path / "out").read_bytes() == b""


def test_a_closed_pipe_is_not_blamed_on_the_library(library):
    class Pipe:
        def writelines(self, chunks):
            next(chunks)
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        library._session.export_to_stream(None, Pipe(), "jsonl", ExportOptions())
    assert library.set_starred([1], True) == [1]


def test_the_first_line_has_the_note_of_a_tag_that_only_the_last_paper_has(library, tmp_path):
    library.add_tags([PAPERS], ["last"])
    library.set_tag_note("last", "Late")
    library.export(tmp_path / "a.jsonl", range(2, PAPERS + 1))
    first, *others = map(json.loads, (tmp_path / "a.jsonl").read_bytes().splitlines())
    assert first["tag_notes"] == {"all": "The plan", "last": "Late"}
    assert not any("tag_notes" in each for each in others)


def test_the_macro_that_only_the_last_row_needs_comes_first(library, tmp_path):
    library.set_note(PAPERS, "Method: 蒸馏")
    (notice,) = library.export(tmp_path / "a.tex")
    assert "XeLaTeX" in notice
    assert (tmp_path / "a.tex").read_text("utf-8").startswith("% Compile with XeLaTeX")


@pytest.mark.parametrize("format", ["bibtex", "csl-json"])
def test_a_cited_key_is_found_across_two_reads_of_the_old_file(tmp_path, monkeypatch, format):
    monkeypatch.setattr(cited_keys, "_CHARACTERS_PER_READ", 7)
    export([paper()], file := tmp_path / "refs", format)
    (notice,) = export([paper(citation_key="new", other_keys=["drabkova2025slow"])], file, format)
    assert "1 entry under another citation key" in notice


@pytest.mark.parametrize("count", [0, 1, 45])
def test_csl_json_is_one_indented_list(count):
    text = export_bytes([paper(note="a\nb")] * count, "csl-json").decode()
    assert len(items := json.loads(text)) == count
    assert text == json.dumps(items, ensure_ascii=False, indent=2) + "\n"


def test_citations_hold_no_marks_and_skip_removed_papers(library):
    text = library._session.clipping([2, 999, 1], "bibtex").text
    assert text.index(library.paper(2).citation_key) < text.index(library.paper(1).citation_key)
    assert (text.count("@"), "Method" in text) == (2, False)
