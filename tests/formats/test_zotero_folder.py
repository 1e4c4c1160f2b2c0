"""Reading a Zotero data folder."""

import cProfile
import html
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import unicodedata
from contextlib import closing, contextmanager

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reader.formats.fields import note_html
from reader.formats.fields.notes import read_note
from reader.formats.files.ris import STAR
from reader.formats.zotero_folder import database, folder_of, notes, read, tables, usual_folder
from reader.markup import Style, parse, parse_blocks
from reader.markup.paper_links import targets
from reader.records.paper import Highlight, Rect
from reader.system import limits
from reader.system.errors import FormatError
from reader.system.messages import Message
from tests.zotero import ZoteroFolder

PDF = b"%PDF-1.4 made up"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("APPDATA", str(home / "Roaming"))
    return home


@pytest.fixture
def zotero(tmp_path):
    return ZoteroFolder(tmp_path / "Zotero data")


def only(zotero):
    (item,) = read(zotero.path).items
    return item


def titles(folder):
    return [item.record.title for item in read(folder).items]


def snapshot(folder):
    files = sorted([folder, *folder.rglob("*")])
    return [(each, each.stat().st_mtime_ns, each.is_file() and each.read_bytes()) for each in files]


def profile(folder, **prefs):
    folder.mkdir(parents=True)
    lines = (
        f'user_pref("extensions.zotero.{name}", {json.dumps(value, default=str)});\n'
        for name, value in prefs.items()
    )
    (folder / "prefs.js").write_text("// Mozilla User Preferences\n" + "".join(lines))


def markdown(source):
    return notes.of_stored(f'<div class="zotero-note znv1">{source}</div>')[0]


def shown(note):
    return "".join(span.text for span in parse(note, note=True))


# Where it is


def test_a_folder_is_known_by_its_database(zotero, tmp_path):
    assert folder_of(zotero.path) == folder_of(zotero.database) == zotero.path
    for other in (tmp_path, tmp_path / "zotero.sqlite", tmp_path / ("x" * 5000)):
        assert folder_of(other) is None


@pytest.mark.parametrize("place", ["Zotero", "snap/zotero-snap/common/Zotero"])
def test_the_default_folder(home, place):
    assert usual_folder() is None
    assert ZoteroFolder(home / place).path == usual_folder()


@pytest.mark.parametrize(
    "place",
    [
        ".zotero/zotero",
        "Library/Application Support/Zotero/Profiles",
        "Roaming/Zotero/Zotero/Profiles",
        "snap/zotero-snap/common/.zotero/zotero",
        ".var/app/org.zotero.Zotero/.zotero/zotero",
    ],
)
def test_a_chosen_folder_comes_before_the_default(home, tmp_path, place):
    ZoteroFolder(home / "Zotero")
    chosen = ZoteroFolder(tmp_path / "文献 (all)")
    profile(home / place / "abc.default", useDataDir=True, dataDir=chosen.path)
    assert usual_folder() == chosen.path


@pytest.mark.parametrize("prefs", [{}, {"useDataDir": False}])
def test_a_choice_that_is_switched_off_is_ignored(home, zotero, prefs):
    profile(home / ".zotero/zotero/abc.default", dataDir=zotero.path, **prefs)
    assert ZoteroFolder(home / "Zotero").path == usual_folder()


def test_the_default_profile_comes_first(home, zotero, tmp_path):
    root = home / ".zotero/zotero"
    profile(root / "a", useDataDir=True, dataDir=ZoteroFolder(tmp_path / "other").path)
    profile(tmp_path / "100%", useDataDir=True, dataDir=zotero.path)
    listing = f"[Profile0]\nPath=a\n[Profile1]\nIsRelative=0\nPath={tmp_path / '100%'}\nDefault=1\n"
    (root / "profiles.ini").write_text(listing)
    assert usual_folder() == zotero.path
    (root / "profiles.ini").write_bytes(b"\xff not a list")
    assert usual_folder() == tmp_path / "other"


# The database


@contextmanager
def running(zotero, script):
    """In a process of its own, as closing a file drops every lock that a process has on it."""
    program = (
        "import sqlite3, sys; held = sqlite3.connect(sys.argv[1]); held.executescript(sys.argv[2]);"
        "print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", program, zotero.database, script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield


def test_recent_commits_are_read_from_a_locked_database(zotero):
    zotero.item("Old title")
    script = """PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
        UPDATE itemDataValues SET value = 'New title';
        BEGIN; UPDATE itemDataValues SET value = 'Not committed'"""
    with running(zotero, script):
        with (
            closing(sqlite3.connect(zotero.database, timeout=0)) as direct,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            direct.execute("SELECT * FROM items")
        before = snapshot(zotero.path)
        assert b"New title" not in zotero.database.read_bytes()
        assert titles(zotero.path) == ["New title"]
        assert snapshot(zotero.path) == before


@pytest.mark.slow
def test_a_half_written_transaction_is_rolled_back_in_the_copy(zotero):
    with zotero.batch():
        for number in range(300):
            zotero.item(f"Tide {number}", abstractNote=f"{number} " * 500)
    script = """PRAGMA cache_size = 1; BEGIN;
        UPDATE itemDataValues SET value = 'Unfinished ' || value"""
    with running(zotero, script):
        before = snapshot(zotero.path)
        assert b"Unfinished" in zotero.database.read_bytes()
        assert titles(zotero.path) == [f"Tide {number}" for number in range(300)]
        assert snapshot(zotero.path) == before


def test_a_closed_database_in_wal_mode_gets_no_files_beside_it(zotero):
    zotero.item("Tides")
    zotero.execute("PRAGMA journal_mode = WAL")
    before = snapshot(zotero.path)
    assert titles(zotero.path) == ["Tides"]
    assert snapshot(zotero.path) == before


@pytest.mark.parametrize("changes", [2, 100])
def test_a_change_during_the_copy_starts_it_again(zotero, monkeypatch, changes):
    waiting, copy = [f"Tide {number}" for number in range(changes)], database._copy

    def interrupted(original, target):
        copy(original, target)
        if original.name == "zotero.sqlite" and waiting:
            zotero.item(waiting.pop(0))

    monkeypatch.setattr(database, "_copy", interrupted)
    monkeypatch.setattr(database, "_PAUSE_SECONDS", 0)
    if changes == 2:
        assert titles(zotero.path) == ["Tide 0", "Tide 1"]
    else:
        with pytest.raises(FormatError, match="Close Zotero"):
            read(zotero.path)


def test_the_bytes_that_sqlite_locks_are_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_CHUNK_BYTES", 4)
    monkeypatch.setattr(database, "_LOCK_BYTES", range(8, 10))
    (tmp_path / "zotero.sqlite").write_bytes(b"01234567XXabcdefg")
    assert b"".join(database._chunks(tmp_path / "zotero.sqlite")) == b"01234567\0\0abcdefg"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda z: z.database.unlink(), "no such file"),
        (lambda z: z.database.write_bytes(b"Some words. " * 100), "not a database"),
        (lambda z: z.database.write_bytes(b""), "not Zotero’s"),
        (lambda z: z.database.write_bytes(z.database.read_bytes()[:20_000]), "damaged"),
        (lambda z: z.execute("DROP TABLE itemData"), "not Zotero’s"),
        (lambda z: z.execute("ALTER TABLE itemNotes RENAME parentItemID TO source"), "Zotero 5"),
    ],
)
def test_an_unreadable_database_is_named_with_the_cause(zotero, spoil, cause):
    spoil(zotero)
    with pytest.raises(FormatError, match=cause) as raised:
        read(zotero.path)
    assert isinstance(raised.value.message, Message)
    assert str(zotero.database) in raised.value.message


def test_limits_on_size(zotero, monkeypatch):
    zotero.item("One"), zotero.item("Two")
    monkeypatch.setattr(limits, "ZOTERO_ITEMS", 1)
    with pytest.raises(FormatError, match="more than 1 items"):
        read(zotero.path)
    monkeypatch.setattr(limits, "ZOTERO_BYTES", 1000)
    monkeypatch.setattr(database, "_copy", None)  # refused before any copying
    with pytest.raises(FormatError, match="larger than"):
        read(zotero.path)


def test_a_schema_from_before_annotations(zotero):
    paper = zotero.item("Tides")
    zotero.pdf(paper, PDF), zotero.collection("Sea", paper)
    zotero.execute("DROP TABLE itemAnnotations"), zotero.execute("DROP TABLE deletedCollections")
    item = only(zotero)
    assert (item.tags, item.attachments[0].highlights) == (["Sea"], [])


@pytest.mark.slow
def test_work_grows_with_size_and_no_faster(tmp_path, monkeypatch):
    def work(count):
        """Python's calls, and SQLite's steps in hundreds."""
        zotero, parent = ZoteroFolder(tmp_path / str(count)), None
        with zotero.batch():
            for number in range(count):
                paper = zotero.item(f"Tide {number}", authors=[("Ana", "Fen")], tags=["sea"])
                zotero.annotation(zotero.pdf(paper, None), "ebb")
                zotero.note(paper, "<p>Flood</p>")
                parent = zotero.collection("In", paper, parent=parent)
        steps, load = [], tables.load

        def counting(connection):
            connection.set_progress_handler(lambda: steps.append(None), 100)
            return load(connection)

        with monkeypatch.context() as patch, cProfile.Profile() as calls:
            patch.setattr(tables, "load", counting)
            assert len(read(zotero.path).items) == count
        return sum(entry.callcount for entry in calls.getstats()), len(steps)

    work(1)  # which makes the imports
    for small, large in zip(work(100), work(400), strict=True):
        assert large < 5 * small


# Records


def test_an_article(zotero):
    paper = zotero.item(
        'Tides of <span class="nocase">Io</span>',
        authors=[("Ana", "Fen Oru"), "Harbour Watch"],
        creators=[("editor", ("Ed", "Itor")), ("translator", ("Tra", "Duc"))],
        abstractNote="We measure $h$.",
        publicationTitle="Journal of Tides",
        date="2013-03-00 03/13",
        volume=14,
        issue="3",
        pages="751–758",
        DOI="10.1234/tides",
        url="https://example.org/tides",
        tags=["to cite", STAR],
    )
    zotero.tag(paper, "Oceans", automatic=True)
    item = only(zotero)
    record = item.record
    assert (record.title, record.abstract) == ("Tides of Io", "We measure $h$.")
    assert record.authors == ["Ana Fen Oru", "Harbour Watch"]
    assert record.name_parts == {
        "Ana Fen Oru": ["Ana", "Fen Oru", ""],
        "Harbour Watch": ["", "Harbour Watch", ""],
    }
    assert (record.kind, record.published) == ("article", "Journal of Tides 2013")
    assert (record.volume, record.issue, record.pages) == ("14", "3", "751-758")
    assert (record.doi, record.url) == ("10.1234/tides", "https://example.org/tides")
    assert (record.keywords, record.added_at) == (["Oceans"], "2024-03-01T09:30:00Z")
    assert (item.tags, item.starred) == (["to cite"], True)
    assert (record.tags, record.starred, record.note) == ([], False, "")


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        (
            "conferencePaper",
            {"proceedingsTitle": "Advances in Neural Information Processing Systems"},
            {"kind": "inproceedings", "venue": "NeurIPS"},
        ),
        (
            "conferencePaper",
            {"proceedingsTitle": "Collected Talks", "conferenceName": "ICML 2021"},
            {"venue": "ICML", "year": 2021, "container": "Collected Talks"},
        ),
        (
            "preprint",
            {"repository": "arXiv", "archiveID": "arXiv:2101.00001", "citationKey": "fen21"},
            {"kind": "misc", "venue": "arXiv", "arxiv_id": "2101.00001", "citation_key": "fen21"},
        ),
        ("preprint", {"repository": "Seaprints", "archiveID": "2101.00001"}, {"arxiv_id": ""}),
        (
            "thesis",
            {"university": "Bay College", "thesisType": "Master's thesis"},
            {"kind": "mastersthesis", "venue": "Bay College"},
        ),
        (
            "bookSection",
            {"bookTitle": "Seas", "edition": "2nd", "creators": [("editor", ("Ed", "Itor"))]},
            {
                "venue": "Seas",
                "authors": [],
                "editors": ["Ed Itor"],
                "identifiers": ["zotero:K0000001 2024-03-01 09:30:00", "edition:2"],
            },
        ),
        (
            "case",
            {"title": "", "caseName": "Fen v. Bay", "dateDecided": "1492-00-00 1492"},
            {"title": "Fen v. Bay", "year": 1492, "kind": "misc"},
        ),
        ("patent", {"creators": [("inventor", ("In", "Vent"))]}, {"authors": ["In Vent"]}),
        ("ofTheFuture", {"date": "0000-00-00 soon", "added": "?"}, {"year": None, "added_at": ""}),
    ],
)
def test_item_types(zotero, kind, fields, expected):
    zotero.item(kind=kind, **{"title": "Tides", **fields})
    record = only(zotero).record
    assert {name: getattr(record, name) for name in expected} == expected


def test_extra_holds_fields_and_the_users_words(zotero):
    extra = "arXiv:2101.00001 [cs]\nDOI: 10.1234/x\nCitation Key: fen21\n# 2 of *my* list"
    zotero.item("Tides", extra=extra)
    item = only(zotero)
    record = item.record
    assert (record.arxiv_id, record.doi) == ("2101.00001", "10.1234/x")
    assert record.citation_key == "fen21"
    assert list(map(shown, item.notes)) == ["# 2 of *my* list"]


def test_another_papers_id_in_extra_is_not_taken(zotero):
    zotero.item("Tides", extra="See also:\narXiv:2101.00001")
    item = only(zotero)
    assert (item.record.arxiv_id, item.notes) == ("", ["See also:\narXiv:2101.00001"])


def test_a_faulty_item_spoils_no_other(zotero):
    untitled = zotero.item(date="2020")
    zotero.item("Long", abstractNote="x" * (limits.FIELD_CHARACTERS + 1))
    paper = zotero.item(b"Ti\0des \xff")
    zotero.note(paper, "y" * (limits.FIELD_CHARACTERS + 1))
    contents = read(zotero.path)
    assert [(each.record.title, each.notes) for each in contents.items] == [("Tides \ufffd", [])]
    first, second, third = contents.problems
    assert zotero.key(untitled) in first and "neither a title" in first
    assert "“Long”" in second and "abstractNote" in second
    assert "Tides" in third and "“note” is longer" in third


# Tags and collections


def test_tags_come_from_collections_and_children(zotero):
    paper = zotero.item("Tides", tags=["mine"])
    zotero.collection("Moon", paper, parent=zotero.collection("Sea"))
    zotero.collection("Below", paper, parent=zotero.collection("Gone", paper, trashed=True))
    zotero.note(paper, "<p>Hm</p>", tags=["of note", "mine"])
    zotero.tag(zotero.pdf(paper, PDF, tags=["of file"]), "robot", automatic=True)
    zotero.trash(zotero.note(paper, "<p>No</p>", tags=["of trash"]))
    item = only(zotero)
    assert (item.tags, item.notes) == (["mine", "of note", "of file", "Sea/Moon"], ["Hm"])


def test_a_cycle_of_collections(zotero):
    inner = zotero.collection("B", zotero.item("Tides"), parent=zotero.collection("A"))
    zotero.execute(
        "UPDATE collections SET parentCollectionID = ? WHERE collectionName = 'A'", inner
    )
    assert only(zotero).tags == ["A/B"]


def test_long_names_are_shortened(zotero):
    paper = zotero.item("Tides", tags=["start" + "t" * 300])
    zotero.collection("End", paper, parent=zotero.collection("c" * 300))
    contents = read(zotero.path)
    tag, path = contents.items[0].tags
    assert len(tag) == len(path) == limits.TAG_CHARACTERS
    assert tag.startswith("start") and path.endswith("/End")
    assert "shortened (2)" in contents.notices[0]


# Notes


def test_notes_come_oldest_first_without_remarks(zotero):
    paper = zotero.item("Tides")
    zotero.note(paper, "<p>Third</p>", added="2024-05-01 00:00:00")
    zotero.note(paper, "<p>First</p>", added="2024-03-02 00:00:00")
    zotero.pdf(paper, PDF, note="<p>Second</p>", added="2024-04-01 00:00:00")
    zotero.note(paper, "Comment: 15 pages, 5 figures,\n  and a wrapped line")
    zotero.note(paper, '<div data-schema-version="9"><p></p></div>')
    assert only(zotero).notes == ["First", "Second", "Third"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "<h2>Aim <em>one</em> #</h2>\n<p>a\nb<br>c<br><br>d</p><hr>",
            "## Aim *one* \\#\n\na b\nc\n\nd\n\n---",
        ),
        ("<p><strong>bold <em>both</em> </strong>x</p>", "**bold *both*** x"),
        ('<p><span style="text-decoration: line-through">no</span></p>', "~~no~~"),
        ("<p><b>Aim:</b>none</p>", "Aim:none"),
        ("<p>CO<sub>2</sub> at 10<sup>6</sup></p>", "CO₂ at 10⁶"),
        ("<ul>\n<li>\n<p>a</p><ol><li>b</li></ol></li><li>c<li>d</ul>", "- a\n  1. b\n- c\n- d"),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"),
        ('<ol start="9"><li>a</li><li><p>b</p><p>c</p></li></ol>', "9. a\n10. b\n\n    c"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n>\n> b"),
        ("<pre>if a &lt; b:\n  ```<br>*x*</pre>", "````\nif a < b:\n  ```\n*x*\n````"),
        ("<p><code>a`*b</code></p>", "`` a`*b ``"),
        ('<p><span class="math">$a_1 &lt; b^*$</span> costs $5</p>', r"$a_1 < b^*$ costs \$5"),
        ('<pre class="math">$$x\n- y$$</pre>', "$$x - y$$"),
        ('<p>Go!<a href="https://x.org/(a)">on</a></p>', r"Go\![on](https://x.org/%28a%29)"),
        (
            '<a title="a > b" href="http://x.org/?a&amp;b&copy=1">x</a>',
            "[x](http://x.org/?a&b&copy=1)",
        ),
        ('<a href="https://x.org/">https://x.org/</a>', "<https://x.org/>"),
        ('<a href="zotero://select/items/1">mine</a><!-- x --><style>p {}</style>', "mine"),
        (
            '<p><span class="highlight" data-annotation="%7B%7D">“Seas rise”</span> '
            '<span class="citation">(<span class="citation-item">Fen, 2020</span>)</span></p>',
            "“Seas rise” (Fen, 2020)",
        ),
        (
            "<table><tbody><tr><th colspan=2><p>a|b</p></th><th>c</th></tr>"
            "<tr><td rowspan=2>d</td><td><p>e</p><p>f</p></td></tr>"
            "<tr><td>g</td></tr></tbody></table>",
            "| a\\|b |  | c |\n| --- | --- | --- |\n| d | e f |\n|  | g |",
        ),
        ("<p>Comment: 15 pages</p><p>Mine</p><p>DOI: 10.1234/x</p>", "Mine\n\nDOI: 10.1234/x"),
        ("<p>Comment: I doubt it</p>", "Comment: I doubt it"),
    ],
)
def test_formatting(source, expected):
    assert markdown(source) == expected


def test_a_note_from_before_html_is_plain_text():
    assert shown(notes.of_stored("a <b> c\n- d &amp;")[0]) == "a <b> c\n- d &amp;"


def test_our_own_export_comes_back():
    note = "# Aim\n\n**Bold** and $x^2$, [a link](https://x.org/)\n\n- one\n  - two\n\n> quoted"
    assert markdown(note_html.of_note(note)) == note


_PIECES = [*"\\`*_[]()<>$~|#-+=:!&;. a1^中", "[[", "]]", "&amp;", "https://x.org/", "---", "1. "]
_TEXT = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12).map("".join)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(_TEXT.filter(str.strip), min_size=1, max_size=3))
@example(["<https://x.org/>", r"[a_b \] \(c\)"])
def test_literal_text_stays_literal(lines):
    note = markdown(f"<p>{'<br>'.join(map(html.escape, lines))}</p>")
    assert shown(note) == "\n".join(" ".join(line.split()) for line in lines)
    assert all(span.style == Style.PLAIN and not span.formula for span in parse(note, note=True))
    assert not any(block.bullet or block.heading for block in parse_blocks(note, note=True))


def test_double_brackets_make_no_link_to_a_paper():
    assert targets(markdown("<p>[[fen21]]</p>")) == []


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.lists(st.tuples(st.sampled_from(["span", "b", "i", "s", "code", "a"]), _TEXT), max_size=4),
    st.sampled_from(["<p>{}", "<h1>{}", "<blockquote>{}", "<table><tr><td>{}"]),
)
@example([("s", "~a")], "<p>{}")
def test_styles_never_change_the_words(runs, block):
    source = "".join(
        f"<{tag}{' href=https://y.org' * (tag == 'a')}>{html.escape(text)}</{tag}>"
        for tag, text in runs
    )
    words = "".join(text for _, text in runs)
    assert shown(markdown(block.format(source))).replace(" ", "") == words.replace(" ", "")


@pytest.mark.parametrize("depth", [99, 500, 5000])
@pytest.mark.parametrize("opener", ["<b>", "<blockquote>", "<ul><li>", "<table><tr><td>"])
def test_deep_html_loses_no_word(opener, depth):
    source = f"<div>first {opener * depth}deepest</div><p>last</p>"
    for note in (markdown(source), read_note(source)):
        assert re.findall("first|deepest|last", note) == ["first", "deepest", "last"]


@pytest.mark.parametrize(
    "piece",
    ["<ul><li>a", "<blockquote>a", "<b>a", '<a "', "<!--", "<a b", "<table><tr><td>a", "&#99", "`"],
)
@pytest.mark.slow
@pytest.mark.timeout(60)
def test_broken_html_does_not_hang(piece):
    """Each takes a second or two, and runs into the time-out if its time is quadratic."""
    assert "end" in markdown("end " + piece * 40_000 + "&#" + "9" * 5000)


# Files


def test_the_main_pdf_comes_first(zotero):
    paper = zotero.item("Tides", url="https://x.org/a.pdf")
    zotero.pdf(paper, b"new", "new.pdf", added="2024-05-01 00:00:00")
    zotero.pdf(paper, b"old", "old.PDF", content_type="application/octet-stream")
    zotero.pdf(paper, b"own", "own", added="2024-06-01 00:00:00", url="https://x.org/a.pdf")
    zotero.trash(zotero.pdf(paper, b"gone"))
    found = [(each.name, each.path.read_bytes()) for each in only(zotero).attachments]
    assert found == [("own", b"own"), ("old.PDF", b"old"), ("new.pdf", b"new")]


def test_a_pdf_that_stands_alone(zotero):
    zotero.collection("Inbox", zotero.pdf(None, PDF, tags=["new"], note="<p>Skim</p>"))
    item = only(zotero)
    assert (item.record, item.tags, item.notes) == (None, ["new", "Inbox"], ["Skim"])
    assert item.attachments[0].path.read_bytes() == PDF


def test_a_missing_pdf_is_kept_for_its_highlights(zotero):
    paper = zotero.item("Tides")
    zotero.pdf(paper, None, "bare.pdf"), zotero.pdf(None, None, "alone.pdf")
    zotero.annotation(zotero.attachment(paper, r"C:\Papers\marked.pdf", link_mode=2), "ebb")
    contents = read(zotero.path)
    ((attachment,),) = (item.attachments for item in contents.items)
    assert (attachment.path, attachment.name, len(attachment.highlights)) == (None, "marked.pdf", 1)
    assert contents.notices == ["PDFs that are not on this computer (3): “Tides”, “alone.pdf”"]


def test_linked_files(zotero, home, tmp_path):
    file = tmp_path / "linked/sea/a.pdf"
    file.parent.mkdir(parents=True), file.write_bytes(PDF)
    paper = zotero.item("Tides")
    for path in (str(file), "attachments:sea/a.pdf", "attachments:sea\\a.pdf"):
        zotero.attachment(paper, path, link_mode=2)
    assert [each.path for each in only(zotero).attachments] == [file]
    root = home / ".zotero/zotero"
    profile(root / "a", baseAttachmentPath=tmp_path / "another profile's")
    profile(root / "b", baseAttachmentPath=file.parents[1], useDataDir=True, dataDir=zotero.path)
    assert [each.path for each in only(zotero).attachments] == [file] * 3


def test_a_stored_file_stays_in_its_folder(zotero):
    outside = zotero.path / "outside.pdf"
    outside.write_bytes(PDF)
    paper = zotero.item("Tides")
    for name in ("../../outside.pdf", str(outside), "..", "", "x" * 5000):
        attachment = zotero.attachment(paper, f"storage:{name}")
        (zotero.path / "storage" / zotero.key(attachment)).mkdir(parents=True)
    attachment = zotero.attachment(paper, "storage:outside.pdf")
    zotero.execute("UPDATE items SET key = '..' WHERE itemID = ?", attachment)
    assert only(zotero).attachments == []


@pytest.mark.parametrize(("on_disk", "stored"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_in_another_unicode_form(zotero, on_disk, stored):
    zotero.pdf(zotero.item("Tides"), PDF, unicodedata.normalize(on_disk, "Marée.pdf"))
    name = unicodedata.normalize(stored, "storage:Marée.pdf")
    zotero.execute("UPDATE itemAttachments SET path = ?", name)
    (attachment,) = only(zotero).attachments
    assert (attachment.name, attachment.path.read_bytes()) == ("Marée.pdf", PDF)


# Annotations


def test_a_highlight_over_two_pages(zotero):
    zotero.annotation(
        zotero.pdf(zotero.item("Tides"), PDF),
        "<b><i>CO</i></b><sub>2</sub> &amp; a <b",
        "<i>Why?</i>\nSee <think>",
        page=3,
        rects=[[72.004, 90, 300.126, 80]],
        next_page_rects=[[72, 700, 100, 712]],
        colour="#5fb236",
        offset=1234,
        tags=["key", "to do"],
    )
    (highlight,) = only(zotero).attachments[0].highlights
    assert highlight == Highlight(
        "CO₂ &amp; a <b",
        colour="green",
        comment="Why?\nSee <think> #key #to do",
        page=3,
        rects=(Rect(3, 72, 80, 300.13, 90), Rect(4, 72, 700, 100, 712)),
    )
    assert (highlight.offset, highlight.uid) == (1234, "")


def test_kinds_of_annotation(zotero):
    pdf = zotero.pdf(zotero.item("Tides"), PDF)
    ink = json.dumps({"pageIndex": 4, "width": 2, "paths": [[5, 6, 1, 9], [3, 2]]})
    zotero.annotation(pdf, comment="drawn", kind="ink", page=5, position=ink)
    zotero.annotation(pdf, comment="figure", kind="image", page=4)
    zotero.annotation(pdf, comment="typed", kind="text", page=3, colour=None)
    zotero.annotation(pdf, comment="sticky", kind="note", offset=20)
    zotero.annotation(pdf, "lined", kind="underline", offset=3)
    for kind in ("image", "note", 99):
        zotero.annotation(pdf, kind=kind, page=9)
    zotero.trash(zotero.annotation(pdf, "gone"))
    contents = read(zotero.path)
    highlights = contents.items[0].attachments[0].highlights
    assert [(each.quote, each.comment) for each in highlights] == [
        ("lined", ""),
        *(("", comment) for comment in ("sticky", "typed", "figure", "drawn", "")),
    ]
    assert highlights[-2].rects == (Rect(5, 1, 2, 5, 9),)
    assert [each.page for each in highlights if each.is_area] == [4, 9]
    assert (len(contents.notices), contents.problems) == (3, [])


@pytest.mark.parametrize(
    "position",
    [
        *("", "{", "[]", "null", "{}", '"text"', pytest.param("[" * 100_000, id="deep")),
        *(f'{{"pageIndex": {index}, "rects": [[1,2,3,4]]}}' for index in (-1, 0.5, "true", 10**30)),
        *(
            f'{{"pageIndex": 0, "rects": {rects}}}'
            for rects in ("[]", "7", "[[1,2,3]]", '["abcd"]')
        ),
        *(
            f'{{"pageIndex": 0, "rects": [[1,2,3,{top}]]}}'
            for top in ("NaN", "-Infinity", "1e999", "null", "9" * 400)
        ),
    ],
)
def test_a_faulty_position_skips_only_its_annotation(zotero, position):
    pdf = zotero.pdf(zotero.item("Tides"), PDF)
    zotero.annotation(pdf, "lost", position=position), zotero.annotation(pdf, "kept")
    contents = read(zotero.path)
    assert [each.quote for each in contents.items[0].attachments[0].highlights] == ["kept"]
    (problem,) = contents.problems
    assert "“Tides”" in problem and "“lost”" in problem


# What is left out


def test_whatever_is_left_out_is_named(zotero):
    paper = zotero.item("Tides")
    zotero.annotation(zotero.attachment(paper, "storage:a.html", "text/html"), "on the web")
    zotero.attachment(paper, "storage:a.epub", "application/epub+zip")
    zotero.attachment(paper, None, "application/pdf", link_mode=3)
    note = zotero.note(paper, '<p>Look <img data-attachment-key="A"><img src="x"></p>')
    zotero.attachment(note, "storage:image.png", "image/png", link_mode=4)
    zotero.execute("INSERT INTO relationPredicates VALUES (5, 'dc:relation')")
    zotero.execute("INSERT INTO itemRelations VALUES (?, 5, 'another')", paper)
    zotero.note(None, "<p>Plans</p>", title="Plans")
    zotero.item("Shared", library="group"), zotero.item("News", library="feed")
    zotero.trash(dropped := zotero.item("Dropped"))
    zotero.annotation(zotero.pdf(dropped, PDF), "ebb"), zotero.note(dropped, "<p>No</p>")
    zotero.execute("INSERT INTO savedSearches VALUES (1, 'Unread')")
    contents = read(zotero.path)
    assert [item.record.title for item in contents.items] == ["Tides", "Shared"]
    assert (contents.items[0].notes, contents.items[0].attachments) == (["Look"], [])
    assert contents.notices == [
        "Snapshots of web pages left out (1): “Tides”",
        "Other annotations left out, such as those in snapshots and EPUBs (1): “Tides”",
        "EPUBs and other files left out (1): “Tides”",
        "Web links left out (1): “Tides”",
        "Items whose links to related items are left out (1): “Tides”",
        "Images in notes left out (2): “Tides”",
        "Notes left out, as they belong to no paper (1): “Plans”",
        "Items in feeds left out (1): “News”",
        "Items in Zotero’s trash left out (1): “Dropped”",
        "Saved searches left out (1): “Unread”",
    ]


def test_fields_that_a_paper_lacks_are_named_but_for_the_routine_ones(zotero):
    zotero.item("Tides", callNumber="GC 301", accessDate="2025-01-01", volume="2")
    zotero.item("Moss", callNumber="QK 537", rights="Fen")
    assert read(zotero.path).notices == [
        "Fields left out, as papers here do not have them (3): “callNumber”, “rights”"
    ]


def test_a_notice_names_only_so_many(zotero):
    with zotero.batch():
        for number in range(limits.NAMED_IN_REPORT + 3):
            zotero.item(f"News {number}", library="feed")
    (notice,) = read(zotero.path).notices
    assert notice.count("“") == limits.NAMED_IN_REPORT and notice.endswith(" and 3 more")


def test_a_real_folder(real_data, tmp_path):
    folder = shutil.copytree(real_data / "imports/zotero", tmp_path / "real")
    before = snapshot(folder)
    contents = read(folder)
    assert (contents.problems, contents.notices) == ([], [])
    assert [len(item.attachments) for item in contents.items] == [1, 1, 1, 0, 1]
    for item in contents.items:
        record = item.record
        assert all((record.title, record.authors, record.venue, record.year, record.doi))
        assert all(each.path.read_bytes().startswith(b"%PDF") for each in item.attachments)
    assert snapshot(folder) == before
