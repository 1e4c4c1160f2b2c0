"""Pictures: taking them in, and keeping them through purges, copies, sync and exports."""

import os
import re
import shutil
import subprocess
from zipfile import ZipFile

import pytest
from PIL import Image, PngImagePlugin

from reader import Library
from reader.markup import pdf_links
from reader.markup.pictures import as_text, image
from reader.markup.quotes import quoted
from reader.records.export_options import ExportOptions
from reader.records.paper import Highlight
from reader.store import complete_copy
from reader.store.recovery import recover
from reader.system import FormatError, ReaderError, limits
from reader.system.destination import NotOursError
from reader.system.paths import LibraryPaths
from tests import latex, pictures, samples
from tests.pictures import BLUE, RED
from tests.sync.computers import Computer

ORIENTATION, GPS = 0x0112, 0x8825


@pytest.fixture
def laptop(tmp_path):
    made = Computer(tmp_path, "laptop", tmp_path / "shared")
    made.add(*samples.records(3))
    yield made
    made.close()


@pytest.fixture
def desktop(tmp_path):
    made = Computer(tmp_path, "desktop", tmp_path / "shared")
    yield made
    made.close()


@pytest.fixture
def names(laptop):
    """Of the pictures in a paper's note, in an area and in a tag's note."""
    found = [laptop.add_picture(pictures.data(each)) for each in (RED, BLUE, (0, 99, 0))]
    laptop.set_note(1, f"Result: {image(found[0], 'Plot')}")
    laptop.put_highlight(1, pictures.area(found[1], comment="Deep"))
    laptop.set_tagged([1, 2], True, ["tides"])
    laptop.set_tag_note("tides", f"Look.\n\n{image(found[2])}")
    return found


def stored(computer):
    return sorted(each.name for each in computer.paths.files.glob("*"))


def age(computer):
    for each in computer.paths.files.glob("*"):
        os.utime(each, (1e9, 1e9))


def export(computer, path, format, **options):
    return computer.export(None, path, format, ExportOptions(**options))[1]


def shown_in(file):
    """The colours of the pictures that a Markdown file shows."""
    addresses = re.findall(r"!\[[^\]]*\]\(([^)]*)\)", file.read_text("utf-8"))
    return [pictures.opened((file.parent / at).read_bytes()).getpixel((0, 0)) for at in addresses]


# Taking them in


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_picture_is_stored_upright_and_tells_no_place(laptop, kind):
    exif = Image.Exif()
    exif[ORIENTATION], exif[0x013B] = 6, "Secret Person"
    exif.get_ifd(GPS)[2] = (51.0, 30.0, 0.0)
    content = pictures.data(kind=kind, exif=exif, comment="Secret") + b"Secret trailer"
    kept = laptop.paths.picture(laptop.add_picture(content)).read_bytes()
    assert b"Secret" not in kept
    assert (pictures.opened(kept).size, dict(pictures.opened(kept).getexif())) == ((60, 120), {})


def test_a_png_loses_its_words_and_keeps_its_pixels(laptop):
    words = PngImagePlugin.PngInfo()
    words.add_text("Author", "Secret")
    assert laptop.add_picture(pictures.data(pnginfo=words)) == laptop.add_picture(pictures.data())


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16", "CMYK", "F"])
def test_any_mode_is_stored(laptop, tmp_path, mode):
    Image.new(mode, (9, 5)).save(file := tmp_path / "a.tiff")
    name = laptop.add_picture(file.read_bytes())
    assert pictures.opened(laptop.paths.picture(name).read_bytes()).size == (9, 5)


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.4", b"<svg/>", pictures.data()[:60], pictures.data(kind="PPM")]
)
def test_what_is_no_whole_picture_is_refused(laptop, content):
    with pytest.raises(FormatError):
        laptop.add_picture(content)
    assert stored(laptop) == []


@pytest.mark.parametrize("limit", ["PICTURE_BYTES", "PICTURE_PIXELS"])
def test_the_limits_hold_here_and_in_sync(laptop, desktop, names, monkeypatch, limit):
    laptop.sync()
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(FormatError, match=r"limit|over 50"):
        laptop.add_picture(pictures.data())
    assert "past the limits" in desktop.sync().problems[0]
    assert stored(desktop) == []


def test_areas_are_told_from_each_other_and_from_text(laptop):
    first, second = pictures.area(quote=""), pictures.area(quote="", box=(50, 300, 400, 720))
    text = Highlight("", page=1, rects=first.rects)
    for each in (first, second, text, pictures.area(name := "a" * 64 + ".png", quote="")):
        laptop.put_highlight(1, each)
    found = sorted((each.kind, each.picture) for each in laptop.paper(1).highlights)
    assert found == [("area", ""), ("area", name), ("text", "")]


def test_a_quoted_area_links_to_its_rectangle():
    area = pictures.area("a" * 64 + ".png", pdf="b" * 64)
    address = re.search(r"\((pdf:.*?)\)", quoted(area))[1]
    assert pdf_links.place_at(address).rect == area.rects[0]
    assert pdf_links.as_text(as_text(quoted(area))) == "> Figure 2 (p. 1)"


# Keeping them


def test_a_purge_says_what_it_takes_and_spares_what_is_named_or_new(laptop, names):
    laptop.set_trashed([1], True)
    laptop.set_tag_note("tides", "")
    assert (laptop.cost_of_purging(), laptop.purge_pdfs()) == ([], 0)
    age(laptop)
    assert "1 picture is in no note" in laptop.cost_of_purging()[0]
    assert laptop.pdf_space().unused == laptop.purge_pdfs() > 0
    assert stored(laptop) == sorted(names[:2])


def test_a_check_names_the_holder_of_a_damaged_picture(laptop, names):
    laptop.check()
    laptop.paths.picture(names[2]).write_bytes(pictures.data())
    with pytest.raises(ReaderError, match=r"(?s)1 picture is.*tides"):
        laptop.check()


def test_a_check_names_every_holder_of_a_lost_picture(laptop):
    name = laptop.add_picture(pictures.data())
    for paper_id in (1, 2):
        laptop.set_note(paper_id, f"![Plot](picture:{name})")
    laptop.paths.picture(name).unlink()
    with pytest.raises(ReaderError, match=r"(?s)1 picture is.*Paper 1.*Paper 2"):
        laptop.check()


def test_a_complete_copy_restores_them_with_those_of_an_undo(laptop, names, tmp_path):
    laptop.set_note(1, "")
    assert complete_copy.make(laptop.store, tmp_path / "copy").problems == []
    new = LibraryPaths(tmp_path / "new")
    assert recover(new, tmp_path / "copy").notices == []
    assert sorted(each.name for each in new.files.iterdir()) == sorted(names)


def test_a_copy_says_that_it_lacks_one(laptop, names, tmp_path):
    laptop.paths.picture(names[0]).unlink()
    assert "lacks 1 picture" in complete_copy.make(laptop.store, tmp_path / "copy").problems[0]
    assert (
        "1 picture is missing"
        in recover(LibraryPaths(tmp_path / "new"), tmp_path / "copy").notices[0]
    )


def test_sync_carries_the_named_ones_both_ways(laptop, desktop, names):
    laptop.add_picture(pictures.data((1, 2, 3)))
    laptop.sync()
    assert desktop.sync().notices == []
    assert stored(desktop) == sorted(names)
    assert desktop.contents() == laptop.contents()
    name, markdown = pictures.in_note(desktop, (9, 9, 9))
    desktop.set_tag_note("tides", markdown)
    desktop.sync()
    laptop.sync()
    assert name in stored(laptop)
    assert not list(laptop.shared.rglob(names[2]))


def test_sync_waits_for_a_whole_picture_and_mends_a_damaged_one(laptop, desktop, names):
    laptop.sync()
    (sent,) = laptop.shared.rglob(names[0])
    sent.write_bytes(sent.read_bytes()[:-20])
    report = desktop.sync()
    assert (report.notices, report.problems) == (["1 picture has not arrived."], [])
    laptop.sync()
    desktop.sync()
    desktop.paths.picture(names[1]).write_bytes(b"other")
    assert "copied again" in desktop.sync().notices[0]
    desktop.check()


def test_json_lines_names_them_until_the_files_are_copied_in(laptop, names, tmp_path):
    export(laptop, file := tmp_path / "all.jsonl", "jsonl")
    with Library(tmp_path / "new") as new:
        assert "3 pictures are missing" in new.import_file(file).notices[0]
    shutil.copytree(laptop.paths.files, tmp_path / "new" / "files", dirs_exist_ok=True)
    again = Computer(tmp_path, "new", tmp_path / "shared")
    again.check()
    assert again.paper(1).highlights == laptop.paper(1).highlights
    again.close()


# Exports


def test_a_reading_list_has_them_beside_it(laptop, names, tmp_path):
    assert export(laptop, file := tmp_path / "My list (1).md", "markdown", tag="tides") == []
    assert shown_in(file) == [(0, 99, 0), BLUE, RED]
    assert f"> {pictures.CAPTION} (p. 1)\n\nDeep" in file.read_text("utf-8")
    assert "still holds marks" in export(laptop, file, "markdown", marks=False)[0]


def test_a_refused_export_writes_no_picture(laptop, names, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "list.md").write_text("Somebody's")
    with pytest.raises(NotOursError):
        export(laptop, out / "list.md", "markdown")
    assert [each.name for each in out.iterdir()] == ["list.md"]


def test_a_damaged_one_is_left_out_with_a_notice(laptop, names, tmp_path):
    laptop.paths.picture(names[0]).write_bytes(pictures.data(BLUE))
    (notice,) = export(laptop, file := tmp_path / "list.md", "markdown")
    assert "1 picture is missing or damaged" in notice
    assert (shown_in(file), "picture: Plot" in file.read_text("utf-8")) == ([BLUE], True)


def test_obsidian_keeps_an_edited_picture_and_withdraws_the_others(laptop, names, tmp_path):
    vault = tmp_path / "vault"
    assert export(laptop, vault, "obsidian", tag="tides") == []
    assert sorted(c for each in vault.glob("*.md") for c in shown_in(each)) == [
        (0, 99, 0),
        BLUE,
        RED,
    ]
    edited = next((vault / "pictures").glob(f"{names[0][:8]}*"))
    edited.write_bytes(b"drawn on")
    assert "was changed" in export(laptop, vault, "obsidian")[0]
    assert "still holds marks" in export(laptop, vault, "obsidian", marks=False)[0]
    assert [each.read_bytes() for each in (vault / "pictures").iterdir()] == [b"drawn on"]


@pytest.mark.parametrize("name", ["table.csv", "table.tex", "table.md"])
def test_a_comparison_shows_no_name(laptop, names, tmp_path, name):
    export(laptop, file := tmp_path / name, "comparison")
    text = file.read_text("utf-8")
    assert ("Plot" in text, "Figure 2" in text, "picture:" in text) == (True, True, False)


def draft_with_pictures(laptop, names):
    wide = image(laptop.add_picture(pictures.data(size=(9000, 90))), "a_b & 100%")
    photo = image(laptop.add_picture(pictures.data(size=(300, 3000), kind="JPEG")))
    table = f"| a | b |\n|---|---|\n| {wide} | {image(names[0])} |"
    lost = image("0" * 64 + ".png", "Lost")
    parts = [
        f"# Head {wide}",
        wide,
        quoted(laptop.paper(1).highlights[0]),
        f"- {photo}",
        table,
        lost,
    ]
    laptop.set_tag_note("tides", "\n\n".join(parts))


@pytest.mark.slow
@latex.needs("pdflatex", "pdfimages")
@pytest.mark.parametrize(("packages", "count"), [("", 0), (r"\usepackage{graphicx}", 5)])
def test_a_latex_draft_compiles_from_another_folder(laptop, names, tmp_path, packages, count):
    draft_with_pictures(laptop, names)
    (tmp_path / "parts").mkdir()
    export(laptop, tmp_path / "parts" / "related_work.tex", "latex", tag="tides")
    body = r"\begin{document}\tableofcontents\input{parts/related_work}\end{document}"
    (tmp_path / "main.tex").write_text(rf"\documentclass{{article}}{packages}{body}")

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    log = run("pdflatex", "-interaction=nonstopmode", "main").stdout
    assert "Overfull" not in log or not packages
    assert len(run("pdfimages", "-list", "main.pdf").stdout.splitlines()) - 2 == count


@pytest.mark.slow
@latex.needs("pandoc")
def test_pandoc_finds_a_drafts_pictures(laptop, names, tmp_path):
    draft_with_pictures(laptop, names)
    export(laptop, tmp_path / "draft.md", "pandoc", tag="tides")
    page = subprocess.check_output(["pandoc", "draft.md"], cwd=tmp_path, text=True)
    sources = re.findall(r'<img\s+src="(.*?)"', page)
    assert [(tmp_path / each).is_file() for each in sources] == [True] * 6
    assert "<figure" not in page


@pytest.mark.slow
@latex.needs("pandoc")
@pytest.mark.parametrize("format", ["pandoc", "markdown"])
def test_pandocs_slides_have_a_quoted_picture(laptop, names, tmp_path, format):
    quote = f"> ![Figure 1](picture:{names[0]})\n> Figure 1 shows the tides"
    laptop.set_tag_note("tides", f"So:\n\n{quote}")
    export(laptop, tmp_path / "talk.md", format, tag="tides")
    subprocess.run(["pandoc", "talk.md", "-o", "talk.pptx"], cwd=tmp_path, check=True)
    media = [name for name in ZipFile(tmp_path / "talk.pptx").namelist() if "/media/" in name]
    assert len(media) == len(list((tmp_path / "talk-pictures").iterdir())) > 0
