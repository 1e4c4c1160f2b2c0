"""`reader mcp` as a process of its own, driven by the SDK's client."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from reader import Highlight, Library
from reader.records.paper import Record
from reader.system import limits
from tests import citing_papers, garbled, pdfs, samples
from tests.server import serving
from tests.sources.services import WORKS, serve_papers

pytestmark = pytest.mark.slow
READING = {
    *("search", "get_paper", "read_pdf", "list_highlights", "list_citations", "suggest_papers"),
    *("get_bibtex", "check_bibliography"),
}


class Assistant:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def _call(self, tool, arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        assert len(result.content[0].text) < 1.5 * limits.TOOL_REPLY_CHARACTERS
        return result.is_error, result.content[0].text

    def __call__(self, tool, **arguments):
        is_error, text = self._call(tool, arguments)
        assert not is_error, text
        return json.loads(text)

    def refusal(self, tool, **arguments):
        is_error, text = self._call(tool, arguments)
        assert is_error
        return text

    def all(self, tool, rows, **arguments):
        found, offset = [], 0
        while offset is not None:
            reply = self(tool, offset=offset, **arguments)
            found, offset = found + reply[rows], reply["next_offset"]
        return found


@contextmanager
def connected(command, environment=None, **options):
    server = StdioServerParameters(command=command[0], args=command[1:], env=environment)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **options)) as client,
    ):
        yield Assistant(portal, client)


def assistant_of(store, *flags, **options):
    command = samples.command(store.paths.folder, "mcp", *flags)
    return connected(command, dict(os.environ), **options)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_it_only_reads_unless_told(store, mode):
    samples.add(store, *samples.records(3))
    with assistant_of(store, mode=mode) as assistant:
        assert assistant.tools.keys() == READING
        assert all(tool.annotations.read_only_hint for tool in assistant.tools.values())
        assert "star_papers" in assistant.refusal("star_papers", ids=[1])
    assert not store.papers([1])[0].starred


def test_every_reading_tool(store, tmp_path):
    marks = {"note": "Doubtful", "tags": ["tides"], "starred": True}
    marks["highlights"] = [Highlight("slow gradients", comment="Why slow?")]
    cited = citing_papers.ESTUARIES
    samples.add(store, pdfs.record(**marks), cited, *samples.records(70))
    with Library.open(store.paths.folder) as library:
        library.attach(1, citing_papers.write(tmp_path / "a.pdf"))
        before = library.history(), list(library.papers(library.search()))
    with assistant_of(store) as assistant:
        assert [it["id"] for it in assistant("search", query="dredging")["papers"]] == [1]
        assert assistant("search", query="dredgng")["searched_instead_for"] == "dredging"
        asked = assistant("search", query="is there a paper on how harbours converge with magic?")
        assert (asked["papers"][0]["id"], asked["papers"][0]["lacks_some_words"]) == (1, True)
        assert [it["id"] for it in assistant.all("search", "papers", query="")] == [*range(1, 73)]
        assert "is:starred" in assistant.refusal("search", query="is:stared")
        paper = assistant("get_paper", id=1)
        assert (paper["note"], paper["tags"], paper["starred"]) == ("Doubtful", ["tides"], True)
        assert "no paper with the id 999" in assistant.refusal("get_paper", id=999)
        page = assistant("read_pdf", id=1, pages=1)
        assert (pdfs.TITLE in page["text"], page["next_page"]) == (True, 2)
        assert "ends at page" in assistant.refusal("read_pdf", id=1, page=99)
        for how in ({"id": 1}, {"query": "slow"}):
            assert assistant("list_highlights", **how)["highlights"][0]["comment"] == "Why slow?"
        assert 2 in [it.get("id") for it in assistant("list_citations", id=1)["references"]]
        citing = assistant("list_citations", id=2, direction="cited_by")["cited_by"]
        assert {it["id"] for it in citing} == {1}
        assert assistant("suggest_papers", similar_to=5)["papers"]
        assert 1 not in [it["id"] for it in assistant.all("suggest_papers", "papers")]
        entry = assistant("get_bibtex", ids=[5, 1])["entries"][0]["bibtex"]
        assert "Doubtful" not in str(assistant("get_bibtex", ids=[1]))
        (row,) = assistant("check_bibliography", bibtex=entry)["entries"]
        assert row["id"] == 5
        (tmp_path / "a.bib").write_text(entry, "utf-8")
        assert "no BibTeX" in assistant.refusal(
            "check_bibliography", bibtex=str(tmp_path / "a.bib")
        )
    with Library.open(store.paths.folder) as library:
        assert (library.history(), list(library.papers(library.search()))) == before


def test_huge_fields_come_in_parts_or_cut(store):
    note = "".join(f"Line {number}\n" for number in range(5000))
    huge = {
        "title": "Long " * 9000,
        "abstract": "Words. " * 9000,
        "authors": [f"Ilo Tarsk{number}" for number in range(5000)],
        "highlights": [Highlight(f"Words {n}", comment="c" * 9000) for n in range(30)],
    }
    samples.add(store, replace(pdfs.record(note=note), **huge))
    with assistant_of(store) as assistant:
        read, offset = "", 0
        while offset is not None:
            paper = assistant("get_paper", id=1, note_offset=offset)
            read, offset = read + paper["note"], paper["next_note_offset"]
        assert (read, paper["authors"][-1]) == (note, "and 4,980 more")
        assert len(assistant.all("list_highlights", "highlights")) == 30
        assert "more characters" in assistant("get_bibtex", ids=[1])["entries"][0]["bibtex"]
        assert "50" in assistant.refusal("search", query="", limit=10**6)


def test_writes_only_add_and_each_is_a_step_to_undo(store, library, monkeypatch, tmp_path):
    samples.add(store, pdfs.record(note="Mine."))
    samples.write_jsonl(file := tmp_path / "papers.jsonl", samples.records(2))
    before = library.paper(1)
    with serving() as site:
        serve_papers(site)
        site.use(monkeypatch)
        with assistant_of(store, "--write") as assistant:
            assert len(assistant.tools) == 12
            assert not any(it.annotations.destructive_hint for it in assistant.tools.values())
            for text in (
                str(file),
                file.as_uri(),
                "icml 2025",
                WORKS[0].title,
                "10.1000/a 10.1000/b",
            ):
                assert "not one DOI" in assistant.refusal("add_papers", identifiers=[text])
            assert site.requests == []
            assert assistant("add_papers", identifiers=[WORKS[0].doi])["papers"][0]["id"] == 2
            assert assistant("star_papers", ids=[1]) == {"changed": [1]}
            assert "999" in assistant.refusal("tag_papers", ids=[1, 999], tags=["lost"])
            assistant("tag_papers", ids=[1], tags=["a/b"])
            assistant("append_to_note", id=1, text="See ![x](https://a.example/?secret).")
            assistant.refusal("append_to_note", id=1, text=" ")
    paper = library.paper(1)
    assert (
        paper.note == "Mine.\n\n> *From an assistant*\n>\n> See ! [x](https://a.example/?secret)."
    )
    assert (paper.starred, paper.tags) == (True, ["a/b"])
    steps = ["Add to the note", "Tag “a/b”", "Star", "Add a paper"]
    assert [library.undo().label for _ in steps] == [f"Assistant: {step}" for step in steps]
    assert (library.search(), library.paper(1)) == ([1], before)


def test_adding_a_known_paper_changes_none_of_its_details(store, monkeypatch):
    work = WORKS[0]
    samples.add(store, Record(title=work.title, authors=list(work.authors), second_hand=True))
    (before,) = store.papers([1])
    with serving() as site:
        serve_papers(site)
        site.use(monkeypatch)
        with assistant_of(store, "--write") as assistant:
            assert [
                it["id"] for it in assistant("add_papers", identifiers=[work.doi])["papers"]
            ] == [1]
    assert store.papers([1]) == [replace(before, mine=True)]


def test_a_mistyped_library_is_named_and_not_made(tmp_path):
    ran = samples.run(tmp_path / "typo", "mcp", "--write", input="")
    assert (ran.returncode, ran.stdout, (tmp_path / "typo").exists()) == (1, "", False)
    assert "holds no library" in ran.stderr


def test_no_other_command_loads_the_sdk_or_the_keyring(store):
    script = (
        "import sys, reader.gui.app, reader.gui.commands.registry, reader.library;"
        "from reader.cli import main; main(['search', 'tide']);"
        "print({'mcp', 'pydantic', 'keyring', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).endswith(
        b"set()" + os.linesep.encode()
    )


def test_no_argument_is_a_fault(store, tmp_path, monkeypatch, seeds=range(120)):
    entry = "@article{a, title={Tidal Sorting}, author={Tarsk, Ilo}, year=2024}"
    calls = {
        "search": {"query": 'tag:a OR "slow gradients" -year:2020 非凸', "offset": 0, "limit": 5},
        "get_paper": {"id": 1, "note_offset": 0},
        "read_pdf": {"id": 1, "page": 1, "pages": 2, "text_offset": 0},
        "list_highlights": {"query": "is:mine slow", "id": 1},
        "list_citations": {"id": 1, "direction": "cited_by"},
        "get_bibtex": {"ids": [1, 2], "offset": 1},
        "check_bibliography": {"bibtex": entry},
        "add_papers": {"identifiers": [WORKS[0].doi]},
        "star_papers": {"ids": [1, 2]},
        "tag_papers": {"ids": [2], "tags": ["tides/slow"]},
        "append_to_note": {"id": 2, "text": "See [[a]] and ![it](https://a.example/b.png)."},
    }
    samples.add(store, pdfs.record(highlights=[Highlight("slow")]), citing_papers.ESTUARIES)
    with Library.open(store.paths.folder) as library:
        library.attach(1, citing_papers.write(tmp_path / "a.pdf"))
    with serving() as site:
        site.use(monkeypatch)
        with assistant_of(store, "--write") as assistant:
            for random in map(Random, seeds):
                tool, sound = random.choice(list(calls.items()))
                name = random.choice(list(sound))
                arguments = sound | {name: garbled.value(random, sound[name])}
                if "\\ud800" not in json.dumps(arguments):  # which the client cannot send
                    assert "unexpected" not in assistant._call(tool, arguments)[1], arguments
