"""Whatever the order of exports, loans and other programs' saves, no word of the user's is lost."""

import shutil
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader import Library, ReaderError
from reader.attachments import loans
from reader.pdf.process import PdfProcess
from tests import pdfs, samples, viewer

pytestmark = pytest.mark.slow

TARGETS = {
    "a.bib": "bibtex",
    "a.md": "markdown",
    "a.pdf": "pdf",
    "pdfs": "pdf",
    "vault": "obsidian",
}
NAMES = st.sampled_from(list(TARGETS))
PICK = st.integers(0, 5)
EXPORT = st.tuples(st.just("export"), NAMES, st.sampled_from([None, [1], [2], []]), st.booleans())
EXPORT_STEPS = st.one_of(
    EXPORT,
    EXPORT.map(tuple),  # twice as likely
    st.tuples(st.sampled_from(["write", "append", "alter", "delete"]), PICK),
    st.tuples(st.just("copy"), PICK, PICK),
    st.tuples(st.sampled_from(["note", "forget"])),
)
LOAN_STEPS = st.one_of(
    st.tuples(
        st.sampled_from(["save", "save", "save as"]),
        st.sampled_from(["comment", "sticky", "ink", "flatten", "page", "garbage"]),
        st.booleans(),
    ),
    st.tuples(st.sampled_from(["lend", "take back"])),
    st.tuples(st.sampled_from(["purge", "merge", "trash", "lend", "take back"])),
)


@pytest.fixture(scope="module")
def process():
    with PdfProcess() as running:
        yield running


@pytest.fixture
def fresh(tmp_path, process):
    """Makes a folder with a library of two papers, the first with a PDF."""
    numbers, opened = count(), []

    def make():
        folder = tmp_path / str(next(numbers))
        opened.append(library := Library.open(folder / "library"))
        library._session._pdf_process = process
        samples.add(library._session.store, pdfs.record(tags=["t"]), *samples.records(1))
        library.attach(1, pdfs.write(folder / "source.pdf"))
        library.set_tag_note("t", "A plan")
        return library, folder

    yield make
    for library in opened:
        del library._session._pdf_process
        library.close()


@settings(max_examples=40)
@given(steps=st.lists(EXPORT_STEPS, min_size=8, max_size=20))
def test_no_export_loses_a_byte_that_the_app_did_not_write(fresh, private_home, steps):
    library, folder = fresh()
    (out := folder / "out").mkdir()
    theirs = {}

    def pick(number):
        files = sorted(
            {out / "a.bib", out / "a.pdf", *filter(lambda p: p.is_file(), out.rglob("*"))}
        )
        return files[number % len(files)]

    def contents():
        return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}

    for number, (kind, *details) in enumerate(steps):
        before = contents()
        if kind == "export":
            name, ids, marks = details
            try:
                library.export(out / name, ids, format=TARGETS[name], marks=marks, tag="t")
            except ReaderError:
                is_empty = ids == [] or (ids == [2] and TARGETS[name] == "pdf")
                assert is_empty or out / name in theirs
                assert contents() == before
            now = contents()
            assert {path: now.get(path) for path in theirs} == theirs
        elif kind == "note":
            library.set_note(1, f"Thought {number}")
        elif kind == "forget":
            shutil.rmtree(private_home / ".receipts", ignore_errors=True)
            theirs |= {path: data for path, data in before.items() if path.parent.name != "vault"}
        elif kind == "delete":
            pick(details[0]).unlink(missing_ok=True)
            theirs = {path: data for path, data in theirs.items() if path.exists()}
        else:
            path, words = pick(details[0]), f"Mine {number}".encode()
            old = before.get(pick(details[-1]), b"")
            new = {"write": words, "alter": old[: -len(words)] + words}.get(kind, old + words)
            path.write_bytes(new)
            theirs[path] = new


def edit_with(kind, number):
    """An edit, and a test of whether a PDF has it. Each goes to a place of its own."""
    word, y = f"word{number}.", 100 + 12 * number
    line = (
        pdfs.Page().text(400, y, "xx").mark("xx", word, "Text" if kind == "sticky" else "Highlight")
    )

    def annotate(writer):
        writer.add_annotation(0, pdfs.converted(line.annotations[0]))

    def says(writer):
        found = viewer.annotations(writer, "Text") + viewer.annotations(writer, "Highlight")
        return any(word in each.get("/Contents", "") for each in found)

    return {
        "ink": (
            viewer.ink(y),
            lambda w: y in (a["/Rect"][1] for a in viewer.annotations(w, "Ink")),
        ),
        "flatten": (
            viewer.flatten(y),
            lambda w: b"99 %d m" % y in w.pages[0].get_contents().get_data(),
        ),
        "page": (
            lambda w: w.add_blank_page(y, 500),
            lambda w: y in (page.mediabox.width for page in w.pages),
        ),
    }.get(kind, (annotate, says))


@settings(max_examples=25)
@given(steps=st.lists(LOAN_STEPS, min_size=5, max_size=12))
def test_all_that_is_saved_into_a_lent_copy_comes_back(fresh, steps):
    library, _ = fresh()
    session, paths, paper_id = library._session, library._session.store.paths, 1
    copy = session.lend_pdf(1, library.paper(1).pdfs[0])
    edits, garbage = {}, {}
    for number, (kind, *details) in enumerate(steps):
        if kind == "lend" or (details and (copy in garbage or not copy.exists())):
            copy = session.lend_pdf(paper_id, library.paper(paper_id).pdfs[0])
        if details:
            target = copy.with_name(f"{number}.pdf") if kind == "save as" else copy
            if details[0] == "garbage":
                session.take_pdfs_back()  # or the program itself would have lost the last save
                garbage[target] = b"%%PDF-1.4 cut off %d" % number
                target.write_bytes(garbage[target])
            else:
                edit, edits[number] = edit_with(details[0], number)
                viewer.save(copy, edit, *[viewer.forget_us] * details[1], to=target)
        elif kind == "take back":
            assert len(session.take_pdfs_back().problems) == len(garbage)
        elif kind == "purge":
            with suppress(ReaderError):
                session.purge_pdfs()
        elif kind == "trash":
            library.set_trashed([paper_id], True)
        elif kind == "merge":
            kept, _ = session.add({"title": f"Kept {number}"})
            session.merge(kept, paper_id)
            paper_id = kept
    session.take_pdfs_back()
    assert {path: path.read_bytes() for path in garbage} == garbage
    assert {path for loan in loans.listed(paths) for path in loan.unsettled()} == set(garbage)
    paper = library.paper(paper_id)
    files = [viewer.opened(paths.pdf(each.sha256)) for each in paper.pdfs]
    for number, is_in in edits.items():
        if is_in.__name__ == "says":
            assert paper.own_words.count(f"word{number}.") == 1
        else:
            assert any(map(is_in, files))
