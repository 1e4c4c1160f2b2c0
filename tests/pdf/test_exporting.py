"""Copies with standard annotations."""

import shutil
import subprocess

import numpy as np
import pytest
from pypdf import PasswordType, PdfReader, PdfWriter
from pypdf.constants import UserAccessPermissions

from reader import Library, ReaderError
from reader.pdf.process import PdfProcess
from reader.records.paper import Highlight, Rect
from tests import pdfs, samples, viewer

pytestmark = pytest.mark.slow


def highlight(library, words, page=2, on=None, **look):
    rect = Rect(page, *(on or pdfs.body()).box(words))
    sha256 = library.paper(1).pdfs[0].sha256
    made = Highlight(words, page=page, pdf=sha256, rects=(rect,), offset=-int(rect.top), **look)
    library._session.put_highlight(1, made)


def drawn(file):
    command = ["pdftoppm", "-r", "144", "-f", "2", "-l", "2", "-cropbox", file]
    _, size, _, pixels = subprocess.check_output(command).split(b"\n", 3)
    return np.frombuffer(pixels, np.uint8).reshape(*map(int, size.split()[::-1]), 3).astype(int)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_poppler_draws_a_highlight_over_its_words(library, tmp_path, rotation):
    def pages(page):
        page.rotation, page.crop = rotation, (40, 20, 580, 780)
        return [pdfs.front(), page]

    library.import_file(pdfs.write(tmp_path / "a.pdf", pages(pdfs.body())))
    highlight(library, "deepest channel")
    library.export(tmp_path / "out.pdf", [1])
    alone = pdfs.Page().text(pdfs.RIGHT, pdfs.TOP, "deepest channel")
    words = np.argwhere(drawn(pdfs.write(tmp_path / "b.pdf", pages(alone)))[..., 0] < 128)
    picture = drawn(tmp_path / "out.pdf")
    yellow = np.argwhere(picture[..., 0] - picture[..., 2] > 60)
    for edge in (np.min, np.max):
        assert edge(yellow, axis=0) == pytest.approx(edge(words, axis=0), abs=8)
    assert (picture[tuple(words.T)][:, 0] < 160).all()  # and the words stay readable


def test_a_copy_has_standard_annotations_that_come_back_the_same(library, tmp_path):
    file = pdfs.write(tmp_path / "a.pdf")
    library.import_file(file)
    highlight(library, "deepest channel", colour="green", comment="/Why (not)? 为什么")
    last, first = pdfs.body().box("keep the lanterns"), pdfs.references().box("parent at night")
    sha256, rects = library.paper(1).pdfs[0].sha256, (Rect(2, *last), Rect(3, *first))
    across = Highlight("keep the lanterns parent at night", page=2, pdf=sha256, rects=rects)
    library._session.put_highlight(1, across)
    assert library.export(tmp_path / "out.pdf") == []
    annotations = [
        each.get_object() for each in PdfReader(tmp_path / "out.pdf").pages[1]["/Annots"]
    ]
    assert [each["/Subtype"] for each in annotations] == ["/Link", "/Highlight", "/Highlight"]
    assert all(b" re\n" in each["/AP"]["/N"].get_data() for each in annotations[1:])
    assert library._session.store.paths.pdf(sha256).read_bytes() == file.read_bytes()

    def marks(paper):
        return [(h.quote, h.colour, h.comment, h.rects, h.uid) for h in paper.highlights]

    before = library.paper(1)
    library.import_file(tmp_path / "out.pdf")
    assert library.paper(1) == before
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / "out.pdf")
        assert sorted(marks(other.paper(1))) == sorted(marks(before))


def test_what_was_removed_or_is_private_is_not_in_the_copy(library, tmp_path):
    page = (
        pdfs.body().mark("ledger", "rude").mark("A pilot", "sticky", "Text").mark("barge", "kept")
    )
    library.import_file(pdfs.write(tmp_path / "a.pdf", [pdfs.front(), page]))
    library._session.remove_highlight(1, library.paper(1).highlights[0])
    for marks, words in ((True, [b"sticky", b"kept"]), (False, [])):
        library.export(tmp_path / "out.pdf", marks=marks)
        data = (tmp_path / "out.pdf").read_bytes()
        assert [each for each in (b"rude", b"sticky", b"kept") if each in data] == words


def test_several_papers_go_to_a_folder_under_safe_names(library, add, tmp_path):
    add(pdfs.record(title="../A: <b>*?"), *samples.records(2))
    for paper_id, count in ((1, 1), (1, 2), (2, 3)):
        library.attach(paper_id, pdfs.write(tmp_path / f"{count}.pdf", pdfs.pages()[:count]))
    with pytest.raises(ReaderError, match="2 papers have PDFs"):
        library.export(tmp_path / "out.pdf")
    assert library.export(tmp_path / "out", [1, 2, 3], format="pdf") == ["1 paper has no PDF."]
    written = list((tmp_path / "out").iterdir())
    assert sorted(len(PdfReader(each).pages) for each in written) == [1, 2, 3]
    assert not any(sign in each.name for each in written for sign in ":<>*?")
    with pytest.raises(ReaderError, match="belongs to a library"):
        library.export(tmp_path / "library/files", format="pdf")


def test_a_protected_files_copy_is_protected(library, add, tmp_path):
    add(pdfs.record())
    library.attach(1, pdfs.write(tmp_path / "a.pdf", password="tide"))
    highlight(library, "deepest channel")
    with pytest.raises(ReaderError, match="password"):
        library.export(tmp_path / "out.pdf")
    library.export(tmp_path / "out.pdf", password="tide")
    assert PdfReader(tmp_path / "out.pdf").is_encrypted
    assert len(PdfReader(tmp_path / "out.pdf", password="tide").pages[1]["/Annots"]) == 2


@pytest.mark.parametrize("algorithm", ["RC4-40", "RC4-128", "AES-128", "AES-256"])
@pytest.mark.parametrize("password", ["", "tide"])
def test_a_copy_keeps_the_owners_password_and_restrictions(library, tmp_path, algorithm, password):
    writer = PdfWriter(clone_from=pdfs.write(tmp_path / "a.pdf"))
    allowed = UserAccessPermissions.PRINT
    writer.encrypt(password, "owner", permissions_flag=allowed, algorithm=algorithm)
    writer.write(tmp_path / "a.pdf")
    library.import_file(tmp_path / "a.pdf", password=password)
    highlight(library, "deepest channel", comment="why")
    library.export(tmp_path / "out.pdf", password=password)
    copy = PdfReader(tmp_path / "out.pdf")
    assert (copy.is_encrypted, copy.decrypt("owner")) == (True, PasswordType.OWNER_PASSWORD)
    assert copy.user_access_permissions == allowed
    with Library.open(tmp_path / "other") as other:
        other.import_file(tmp_path / "out.pdf", password=password)
        assert [(h.quote, h.comment) for h in other.paper(1).highlights] == [
            ("deepest channel", "why")
        ]


def test_a_copy_that_was_annotated_since_is_left_alone(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf"))
    library.import_file(pdfs.write(tmp_path / "b.pdf", [pdfs.front("Lamps on Every Cliff")]))
    library.export(folder := tmp_path / "out", format="pdf")
    (theirs,), (other,) = folder.glob("*Tidal*"), folder.glob("*Lamps*")
    viewer.save(theirs, viewer.highlight("barge"))
    before = theirs.read_bytes()
    other.unlink()
    highlight(library, "deepest channel")
    (notice,) = library.export(folder, format="pdf")
    assert theirs.name in notice
    with pytest.raises(ReaderError, match="was changed since it was exported"):
        library.export(theirs, [1])
    assert (theirs.read_bytes(), other.exists()) == (before, True)
    assert library.export(folder, format="pdf", force=True) == []
    assert theirs.read_bytes() != before


def test_importing_the_copies_adds_no_paper_and_no_file(library, tmp_path):
    drawn_on = [pdfs.front("Lamps on Every Cliff", abstract="Few.").mark("Few", kind="Ink")]
    for name, pages in (("plain", None), ("scan", [pdfs.Page()]), ("drawn", drawn_on)):
        library.import_file(pdfs.write(tmp_path / f"{name}.pdf", pages))
    library.export(tmp_path / "out", format="pdf")
    assert library.import_file(tmp_path / "out").unchanged == 3
    assert len(list(tmp_path.glob("library/files/*"))) == 3


def test_the_folder_holds_no_unfinished_copy_for_a_kill_to_leave(library, tmp_path, monkeypatch):
    library.import_file(pdfs.write(tmp_path / "a.pdf"))
    folder, seen, call = tmp_path / "talk", [], PdfProcess.call

    def call_and_look(*arguments):
        result = call(*arguments)
        seen.append(list(folder.glob("*")))
        return result

    monkeypatch.setattr(PdfProcess, "call", call_and_look)
    library.export(folder, [1], format="pdf")
    assert (seen[-1], len(list(folder.iterdir()))) == ([], 1)
