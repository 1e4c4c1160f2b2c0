"""Areas: their pictures, and the square annotations that they come from and go out as."""

from dataclasses import replace

import pytest
from PIL import ImageChops
from pypdf.generic import IndirectObject, NullObject, NumberObject

from reader import Library
from reader.pdf import work
from reader.pdf.captions import caption_of
from reader.pdf.structure import Part
from reader.records.paper import Rect
from reader.system import FormatError
from tests import pdfs, pictures, viewer
from tests.pdf.test_external_viewer import lend, save
from tests.zotero import ZoteroFolder

BOX = (50, 130, 300, 215)  # around the left column of the body


def square(box=BOX, **more):
    return {"Subtype": "/Square", "Rect": box, "C": (0, 0, 1), **more}


def with_squares(*squares):
    body = pdfs.body()
    body.annotations += squares
    return [pdfs.front(), body]


def drawn(process, source, box=BOX, page=1):
    return pictures.opened(process.call(work.picture, source, Rect(page, *box)))


def is_alike(first, second):
    small = [each.convert("L").resize((100, 40)) for each in (first, second)]
    return ImageChops.difference(*small).getextrema()[1] < 30


def areas(library):
    return [each for each in library.paper(1).highlights if each.is_area]


def keep(session, **more):
    name = session.add_picture(pictures.data())
    pdf = session.paper(1).pdfs[0].sha256
    session.put_highlight(1, pictures.area(name, box=BOX, page=2, pdf=pdf, **more))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_picture_is_sharp_upright_and_without_marks(process, source, rotation):
    plain = drawn(process, source([pdfs.body()]))
    page = replace(pdfs.body().mark("ledger"), rotation=rotation, crop=(20, 25, 600, 780))
    page.annotations.append(square((60, 140, 200, 200)))
    picture = drawn(process, source([page]))
    assert picture.size == plain.size
    assert picture.width >= 1500
    assert is_alike(picture, plain)
    assert not is_alike(picture, plain.rotate(180))


def test_an_area_is_cut_to_its_page(process, source):
    assert drawn(process, source(), (-1e5, -1e5, 1e5, 1e5)).size == (2550, 3300)
    with pytest.raises(FormatError):
        drawn(process, source(), (700, 0, 800, 99))


def test_an_area_shows_in_another_file_only_where_that_is_the_same(process, source):
    def text(down=0):
        page = pdfs.Page().text(60, 650 - down, "0 1 2").text(60, 585 - down, pictures.CAPTION)
        return process.call(work.contents, source([page]), 1).text

    area = pictures.area(pdf="a" * 64)
    area = replace(area, offset=text().under(area.rects)[1])
    assert text().place_of(area, "b" * 64) == list(area.rects)
    assert text(down=30).place_of(area, "b" * 64) == []
    assert text().place_of(replace(area, quote=""), "b" * 64) == []
    assert text().place_of(replace(area, quote="Figure 2: Other words of some length"), "") == []


def test_a_square_comes_in_with_its_picture_and_replies(library, process, source, tmp_path):
    reply = {"Subtype": "/Text", "Rect": (0, 0, 9, 9), "Contents": "Yes", "IRT": 0}
    file = pdfs.write(tmp_path / "a.pdf", with_squares(square(Contents="Deep?"), reply))
    library.import_file(file)
    library.import_file(file)
    (area,) = areas(library)
    assert (area.colour, area.comment, area.quote) == ("blue", "Deep?\nYes", "")
    kept = pictures.opened(library._session.paths.picture(area.picture).read_bytes())
    assert is_alike(kept, drawn(process, source([pdfs.body()])))
    assert library.paper(1).note == ""


def test_only_an_export_that_shows_a_lost_picture_draws_it_again(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf", with_squares(square())))
    picture = library._session.paths.picture(areas(library)[0].picture)
    picture.unlink()
    library.export(tmp_path / "out.bib")
    assert not picture.exists()
    assert library.export(tmp_path / "out.md") == []
    assert picture.exists()


@pytest.mark.parametrize(
    "other",
    [square(IC=(0, 0, 0)), square(Subtype="/Redact"), square(F=64), square((9, 9, 200, 10))],
)
def test_other_boxes_stay_in_the_file(library, tmp_path, other):
    library.import_file(pdfs.write(tmp_path / "a.pdf", with_squares(other)))
    library.export(tmp_path / "out.pdf")
    assert areas(library) == []
    assert len(viewer.annotations(tmp_path / "out.pdf", other["Subtype"][1:])) == 1


def test_a_square_outside_its_page_has_no_picture(library, tmp_path):
    library.import_file(pdfs.write(tmp_path / "a.pdf", with_squares(square((700, 0, 800, 99)))))
    assert [each.picture for each in areas(library)] == [""]


def test_an_export_takes_an_area_to_another_library_and_back(library, session, tmp_path):
    keep(session, colour="green", comment="Why?")
    library.export(out := tmp_path / "out.pdf")
    (written,) = viewer.annotations(out, "Square")
    assert (list(written["/Rect"]), written["/Contents"]) == (list(BOX), "Why?")
    with Library(tmp_path / "other") as other:
        other.import_file(out)
        (theirs,) = areas(other)
    assert (theirs.quote, theirs.colour, bool(theirs.picture)) == (pictures.CAPTION, "green", True)
    before = library.paper(1)
    library.import_file(out)
    assert (library.paper(1).highlights, library.paper(1).pdfs) == (before.highlights, before.pdfs)
    library.export(out, marks=False)
    assert b"berth at low" not in out.read_bytes()


def test_a_removed_area_leaves_the_exports_too(library, session, tmp_path):
    library.attach(1, pdfs.write(tmp_path / "b.pdf", with_squares(square(Contents="Secret"))))
    session.remove_highlight(1, areas(library)[0])
    copy = session.lend_pdf(1, library.paper(1).pdfs[-1])
    assert (viewer.annotations(copy, "Square"), b"Secret" in copy.read_bytes()) == ([], False)


def test_a_square_that_never_came_in_stays_a_drawing(library, session, tmp_path):
    library.attach(1, pdfs.write(tmp_path / "b.pdf", with_squares(square())))
    with session.store.writing():  # as release 2 left it
        session.store.db.execute("DELETE FROM highlights")
        session.store.db.execute("DELETE FROM flags")
    pdf = library.paper(1).pdfs[-1]
    copy = session.lend_pdf(1, pdf)
    assert (session.keeps_squares(pdf), len(viewer.annotations(copy, "Square"))) == (True, 1)
    save(session, copy, viewer.highlight("barge"))
    assert (session.keeps_squares(pdf), len(areas(library))) == (False, 1)
    assert len(viewer.annotations(session.lend_pdf(1, pdf), "Square")) == 1


def test_edits_to_a_lent_area_come_back(library, session):
    keep(session)
    (before,) = areas(library)
    assert not save(session, lend(session)).has_changed
    save(session, lend(session), viewer.change("Square", Contents="Hm", C=(1, 0, 0)))
    assert areas(library) == [replace(before, comment="Hm", colour="pink")]
    save(session, lend(session), viewer.change("Square", Rect=(50, 90, 300, 215)))
    (after,) = areas(library)
    assert (after.rects[0].bottom, after.quote) == (90, pictures.CAPTION)
    assert (after.picture != before.picture, len(library.paper(1).pdfs)) == (True, 1)


def test_an_area_moves_to_an_edited_version_and_is_there_once(library, session):
    keep(session, quote="")
    save(session, lend(session), lambda writer: writer.remove_page(0))
    (area,) = areas(library)
    assert (area.pdf, area.page) == (library.paper(1).pdfs[1].sha256, 1)
    assert len(viewer.annotations(lend(session), "Square")) == 1


@pytest.mark.slow
def test_zoteros_images_come_in_and_wait_for_a_missing_file(library, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    paper = zotero.item(pdfs.TITLE)
    file = zotero.pdf(paper, None)
    zotero.annotation(file, comment="Deep", kind="image", page=2, rects=[BOX])
    note = zotero.note(paper, "")
    key = zotero.key(zotero.pdf(note, pictures.data(), "image.png"))
    body = f'<div class="zotero-note znv1"><p>See <img data-attachment-key="{key}"></p></div>'
    zotero.execute("UPDATE itemNotes SET note = ?", body)
    library.import_file(zotero.path)
    assert [(each.comment, each.picture) for each in areas(library)] == [("Deep", "")]
    assert (
        library.paper(1).note == f"See ![](picture:{library._session.add_picture(pictures.data())})"
    )
    pdfs.write(zotero.path / "storage" / zotero.key(file) / "paper.pdf")
    library.import_file(zotero.path)
    (area,) = areas(library)
    assert area.pdf == library.paper(1).pdfs[0].sha256
    assert library._session.paths.picture(area.picture).is_file()


def test_a_square_around_a_figure_takes_its_caption():
    figure = Part(
        "figure", "Figure 2", "Berths.", Rect(1, 50, 500, 300, 700), Rect(1, 50, 470, 300, 700)
    )
    boxes = [(45, 465, 310, 705), (60, 510, 290, 690), (50, 500, 120, 560), (320, 500, 570, 700)]
    found = [caption_of(Rect(1, *each), [figure]) for each in boxes]
    assert found == ["Figure 2: Berths.", "Figure 2: Berths.", "", ""]


def test_junk_among_the_annotations_shifts_none(library, tmp_path):
    def add_junk(writer):
        writer.pages[1]["/Annots"][:0] = [
            NullObject(),
            IndirectObject(9999, 0, writer),
            NumberObject(3),
        ]

    pages = with_squares(square(Contents="Secret"), square((9, 9, 99, 99), IC=(0, 0, 0)))
    viewer.save(file := pdfs.write(tmp_path / "a.pdf", pages), add_junk)
    library.import_file(file)
    library._session.remove_highlight(1, areas(library)[0])
    library.export(out := tmp_path / "out.pdf")
    assert ["/IC" in each for each in viewer.annotations(out, "Square")] == [True]
