"""What programs may rely on. Entries are added here, and never changed or removed."""

import inspect
import json
import re
import shutil
from dataclasses import fields
from pathlib import Path

import pytest

import reader
from reader import Library, ReaderError
from reader.cli import arguments, main
from tests import samples
from tests.releases.test_release_3 import RELEASE

METHODS = [
    "open(folder=None)",
    "close(self)",
    "import_file(self, path, *, venue='', year=None, encoding='', tag='', password='', mine=False)",
    "download(self, venue, year, *, progress=...)",
    "download_arxiv(self, ids_or_query, *, limit=200, newest_first=False, progress=...)",
    "fetch_abstracts(self, ids=None, *, progress=...)",
    "export(self, path, ids=None, *, format=None, marks=None, abstracts=True, tag='', password='',"
    " force=False, venue_names='full')",
    "cite(self, documents, output=None, *, missed=False, force=False, venue_names='full')",
    "check_bib(self, path, *, fix=None, online=False, force=False, encoding='', progress=...)",
    "update_index(self, *, rebuild=False, progress=...)",
    "search(self, query='', *, related=False, on_correction=None)",
    "highlights(self, query='', *, colour='')",
    "terms(self)",
    "set_terms(self, lines)",
    "paper(self, paper_id)",
    "papers(self, ids)",
    "set_mine(self, ids, mine)",
    "set_starred(self, ids, starred)",
    "set_status(self, ids, status)",
    "add_tags(self, ids, names)",
    "remove_tags(self, ids, names)",
    "set_note(self, paper_id, text)",
    "similar(self, paper_id, limit=10)",
    "recommend(self)",
    "backup(self, folder=None, *, progress=...)",
    "restore(self, source, *, progress=...)",
    "set_trashed(self, ids, trashed)",
    "history(self, limit=None)",
    "undo(self, operation=None)",
    "set_stage(self, ids, stage)",
    "tag_note(self, name)",
    "follow(self, query)",
    "unfollow(self, query)",
    "follows(self)",
    "refresh(self, *, progress=...)",
    "clear_new(self)",
    "set_tag_note(self, name, text)",
    "attach(self, paper_id, path, *, password='')",
    "sync(self, folder=None, *, join=False, group='', keep_restored=False, progress=...)",
    "stop_syncing(self)",
    "detach(self, ids)",
    "fetch_pdfs(self, ids=None, *, progress=...)",
    "references(self, paper_id, *, password='')",
    "figures(self, paper_id, to=None, *, password='', force=False)",
    "translate(self, paper_id, to='', *, redo=False)",
    "ask(self, paper_id, question, *, password='')",
    "add(self, texts, *, tag='', progress=...)",
    "complete(self, ids=None, *, progress=...)",
]
PAPER_FIELDS = """
    id title authors abstract venue year keywords url pdf_url code_url doi arxiv_id openreview_id
    presentation kind container volume issue pages publisher citation_key provisional_title
    provisional_abstract edited identifiers starred status trashed tags note highlights
    uid added_at stage queue_place pdfs other_keys mine mine_since editors"""
# In order, as programs may pass and unpack them by position.
TYPES = {
    "AddReport": "added updated unchanged problems notices joined ids candidates",
    "Answer": "answer quotes model not_found notices",
    "Quote": "text page",
    "Translation": "source translation model",
    "Candidate": "given id title authors venue year doi arxiv_id url",
    "CheckReport": "rows problems notices downloads sha256 encoding",
    "CheckedEntry": "index key line verdict entry id record is_sure differences remarks",
    "CitedWork": "text page id title year doi arxiv_id",
    "Figure": "label caption page rect",
    "Difference": "field said recorded message is_mendable",
    "Download": "venue year keys",
    "CiteReport": "file written keys added removed unknown problems notices missed",
    "MissedPapers": "file line text papers",
    "UnknownKey": "key file line nearest message",
    "Follow": "name query refreshed_at",
    "Highlight": "quote prefix suffix colour comment uid page pdf rects offset kind picture"
    " page_label",
    "ImportReport": "added updated unchanged problems notices joined",
    "Operation": "id label time undone subject",
    "Pdf": "sha256 name size pages page",
    "SyncReport": "folder added updated removed sent pdfs_received pdfs_sent conflicts computers"
    " problems notices strangers",
    "UndoReport": "id label undone ids notices",
}
# What `--json` prints, beyond a paper's fields.
OBJECTS = {
    "history": TYPES["Operation"],
    "follow --list": TYPES["Follow"],
    "pdfs": f"{TYPES['Pdf']} id path missing",
    "sync shared --join": TYPES["SyncReport"],
    "import all.bib": f"file {TYPES['ImportReport']}",
    "search --related tidal": "match",
    "search is:new": "brought_by",
    "add all.bib": TYPES["AddReport"],
    "highlights pilot": "id quote comment colour kind page page_label pdf rects uid",
    "references 1": TYPES["CitedWork"],
    "figures 1": TYPES["Figure"],
    "check-bib all.bib": "key verdict id problems",
    "cite thesis.tex -o cited.bib": TYPES["CiteReport"],
}
COMMANDS = [
    "",
    "references 1 --password P --json",
    "figures 1 --to D --force --password P --json",
    "import a b --venue V --year 2025 --json",
    "search",
    "search -word --limit 3 --json",
    "highlights -word --colour blue --json",
    "show 1 --json",
    "mine 1 2",
    "unmine 1 2",
    "import a --mine",
    "star 1 2",
    "unstar 1 2",
    *(f"status {status} 1 2" for status in ("unread", "read", "dismissed")),
    "tag 1 a b",
    "untag 1 a b",
    "note 1",
    "note 1 text",
    "note 1 -",
    *(
        f"export - --query q --format {name}"
        for name in ("markdown", "obsidian", "bibtex", "ris", "csl-json", "csv", "jsonl")
    ),
    "download icml 2025 --json",
    "download arxiv some words --limit 5",
    "download --list",
    "download arxiv some words --newest-first",
    "fetch-abstracts 1 2 --json",
    "similar 1 --limit 3 --json",
    "recommend --limit 3 --json",
    "sync",
    "sync folder --json",
    "sync --off",
    "sync folder --join --group laptop",
    "sync --keep-restored",
    "sync --yes",
    "check-bib refs.bib --fix mended.bib --online --force --encoding cp1252 --json",
    "cite a --output c",
    "cite a b -o c --watch --missed --force --venue-names short --json",
    "backup",
    "restore file",
    "check",
    "reindex",
    "import a --encoding gb18030",
    "history --limit 3 --json",
    "undo",
    "undo 4",
    "trash 1 2",
    "untrash 1 2",
    "empty-trash --yes",
    *(f"stage {stage} 1 2" for stage in ("to-read", "reading", "finished")),
    "follow some words --json",
    "follow --list --json",
    "unfollow some words",
    "refresh --json",
    "clear-new",
    "tag-note a",
    "tag-note a text",
    "export a.tex --format comparison --column A --column B",
    "export a --no-marks --no-abstracts --json",
    "export a --marks --force --venue-names short",
    "pdfs --purge --yes",
    "backup folder --json",
    "restore file --json",
    "export a --format pdf --password p",
    "import a --password p",
    "import --zotero",
    "attach 1 a --password p",
    "fetch 1 2 --json",
    "fetch",
    "detach 1 2",
    "pdfs --purge --json",
    "import a --tag T",
    "search words --related",
    "download arxiv some words --newest",
    "export a --format zotero",
    "add a b --tag T --json",
    "complete 1 2 --json",
    "translate 1 --to French --redo --json",
    "ask 1 some words --password P --json",
    "mcp --write --json",
    "download icml,colt 2023..2025",
    *(f"export a --query tag:T --format {name}" for name in ("latex", "pandoc")),
]
# What an assistant may call, with the names of the arguments.
TOOLS = {
    "search": "query offset limit",
    "get_paper": "id note_offset",
    "read_pdf": "id page pages text_offset",
    "list_highlights": "query id offset limit",
    "list_citations": "id direction offset limit",
    "suggest_papers": "similar_to offset limit",
    "get_bibtex": "ids offset",
    "check_bibliography": "bibtex offset",
    "add_papers": "identifiers",
    "star_papers": "ids",
    "tag_papers": "ids tags",
    "append_to_note": "id text",
}
VARIABLES = """
    HOME LIBRARY COMPUTER PMLR_URL ANTHOLOGY_URL ARXIV_URL ACL_URL SITES_URL DOI_URL CROSSREF_URL
    S2_URL S2_KEY MODEL MODEL_URL MODEL_KEY"""


def spelled(name):
    parameters = inspect.signature(getattr(Library, name)).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters]
    bare = [p.replace(default=...) if inspect.isfunction(p.default) else p for p in bare]
    return name + str(inspect.Signature(bare)).replace("Ellipsis", "...")


def test_the_names():
    public = sorted([*TYPES, "Library", "Paper", "ReaderError", "__version__"])
    assert reader.__all__ == [name for name in public if hasattr(reader, name)] == public


@pytest.mark.parametrize("name", TYPES)
def test_the_types(name):
    assert [field.name for field in fields(getattr(reader, name))] == TYPES[name].split()


def test_the_methods():
    assert {spelled(name) for name in vars(Library) if not name.startswith("_")} == set(METHODS)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands(command):
    options = arguments.parse(["--library", "folder", *command.split()])
    assert (options.command or "") == command.partition(" ")[0]


def test_no_command_or_flag_is_left_out_above():
    (commands,) = arguments.build_parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        pinned = {word for line in COMMANDS if line.split()[:1] == [name] for word in line.split()}
        assert {name, *parser._option_string_actions} - pinned == {"-h", "--help"}, name


@pytest.mark.slow
def test_the_tools():
    from reader.mcp.tools import READING, WRITING

    taken = {tool.__name__: inspect.signature(tool).parameters for tool in (*READING, *WRITING)}
    assert {name: " ".join(list(each)[1:]) for name, each in taken.items()} == TOOLS


def test_the_variables():
    source = "".join(file.read_text("utf-8") for file in Path(reader.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'"READER_(\w+)"', source)) == set(VARIABLES.split())


@pytest.mark.parametrize("command", OBJECTS)
def test_the_objects_that_commands_print(command, tmp_path, monkeypatch, capsys):
    shutil.copytree(RELEASE / "library", tmp_path / "library")
    shutil.copy(RELEASE / "exports/all.bib", tmp_path / "all.bib")
    (tmp_path / "shared").mkdir()
    (tmp_path / "thesis.tex").write_text(r"\cite{Tarsk:tides}")
    monkeypatch.chdir(tmp_path)
    assert main(["--library", "library", *command.split(), "--json"]) == 0
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    assert first.keys() >= set(OBJECTS[command].split())


def test_a_program_written_for_the_first_release(library, tmp_path):
    report = library.import_file(samples.write_jsonl(tmp_path / "a", samples.records(30)))
    assert (report.added, report.updated, report.unchanged) == (30, 0, 0)
    assert report.problems == report.notices == []
    library.update_index()
    first = library.search("graph -survey")[0]
    assert library.set_starred([first], True) == library.add_tags([first], "keep") == [first]
    assert library.set_starred([first], True) == []
    paper = library.paper(first)
    assert set(paper.as_json()) == set(PAPER_FIELDS.split())
    assert (paper.starred, paper.tags, type(paper.id)) == (True, ["keep"], int)
    for suggested in (library.recommend()[0], library.similar(first, 1)[0]):
        assert library.paper(suggested).title.startswith("Graph")
    assert library.export(tmp_path / "list.md", [first]) == []
    assert paper.title in (tmp_path / "list.md").read_text("utf-8")
    assert library.backup().is_file()
    with pytest.raises(ReaderError):
        library.paper(99)
    with pytest.raises(TypeError):
        library.set_starred("12", True)


def test_a_program_copies_and_restores(library, tmp_path):
    library.set_tag_note("tides", "mine")
    copy = library.backup(tmp_path / "copy")
    with Library.open(tmp_path / "new") as new:
        assert (new.restore(copy), new.tag_note("tides")) == ([], "mine")
