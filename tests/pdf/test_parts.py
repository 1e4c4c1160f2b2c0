import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from reader.pdf.engine import structure
from reader.system import limits
from tests import pdfs
from tests.pdfs import LEFT, RIGHT

COLUMN = 228  # 38 letters
LINE = "The tide goes out and the barges wait."


class Page(pdfs.Page):
    """Two columns of prose, where nothing else is put."""

    def prose(self, top, lines, x=LEFT):
        return self.column([LINE] * lines, x, top)

    def full(self, x=RIGHT):
        return self.prose(700, 50, x)

    def block(self, left, bottom, right, top, grey=0.5):
        return self.draw(f"{grey} g {left} {bottom} {right - left} {top - bottom} re f")

    def rule(self, y, left=LEFT, right=LEFT + COLUMN):
        return self.block(left, y, right, y + 0.5, 0)

    def table(self, top):
        """It is 50 points high."""
        self.rule(top).rule(top - 16).rule(top - 50)
        for drop, row in ((11, "Berth"), (29, "North"), (43, "South")):
            self.text(LEFT + 10, top - drop, row, 8).text(LEFT + 150, top - drop, "12.5", 8)
        return self


@pytest.fixture
def parts(source):
    def read(*pages):
        found = structure.read(source(list(pages))).parts
        return {part.label: part for part in found}

    return read


def edges(*expected):
    """A rectangle's, but for its margin."""
    return pytest.approx(expected, abs=6)


def figure_page(caption="Figure 1: Depth by berth."):
    page = Page().prose(700, 10).block(80, 450, 260, 570).text(150, 438, "(a) North", 7)
    return page.text(LEFT, 418, caption, 9).prose(390, 20).full()


@pytest.mark.parametrize(
    ("printed", "label"),
    [
        ("Figure 1:", "Figure 1"),
        ("Fig. 2.", "Figure 2"),
        ("FIGURE 2", "Figure 2"),
        ("Figure A.1 |", "Figure A.1"),
        ("Figure S2.", "Figure S2"),
        ("Figure 3-2", "Figure 3-2"),
    ],
)
def test_a_figure_lies_between_the_prose_and_its_caption(parts, printed, label):
    (figure,) = parts(figure_page(f"{printed} Depth by berth.")).values()
    assert figure[:3] == ("figure", label, "Depth by berth.")
    assert figure.rect[1:] == edges(80, 436, 260, 570)
    assert figure.whole[1:3] == edges(LEFT, 416)


def test_a_chinese_caption_takes_its_english_twin(parts):
    page = Page().prose(700, 10).block(80, 450, 260, 570).text(120, 430, "图 2 泊位水深", 9)
    page.text(100, 416, "Fig.2 Depth by berth", 9).prose(390, 20).full()
    (figure,) = parts(page).values()
    assert (figure.label, figure.caption) == ("Figure 2", "泊位水深 Fig.2 Depth by berth")


def test_a_caption_is_clean_text(parts):
    page = figure_page("Figure 1: The shortest safe algo-").text(LEFT, 407, "rithm of all.", 9)
    assert parts(page)["Figure 1"].caption == "The shortest safe algorithm of all."


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_and_cropped_page_has_the_same_points(parts, rotation):
    page = figure_page()
    page.rotation, page.crop = rotation, (30, 40, 580, 740)
    assert parts(page) == parts(figure_page())


def test_a_sideways_table_is_found(parts):
    page = Page().text(200, 200, "Table 3: Tides of the year.", 9, turns=1)
    for x in (210, 226, 300):
        page.block(x, 200, x + 0.5, 600, 0)
    for x in (221, 245, 265, 285):
        page.text(x, 210, "March        4.1        3.9", 8, turns=1)
    found = parts(figure_page(), page)["Table 3"]
    assert (found.rect.page, found.caption) == (2, "Tides of the year.")
    assert found.rect[1:] == edges(210, 200, 300, 600)


@pytest.mark.parametrize("drop", [-10, 66])
def test_stacked_tables_go_to_their_own_captions_above_or_below(parts, drop):
    page = Page().prose(480, 25).full()
    for number, top in (("I", 680), ("II", 585)):
        page.table(top).text(LEFT, top - drop, f"TABLE {number}: Depths.", 9)
    found = parts(page)
    assert found["Table I"].rect[1:] == edges(LEFT, 630, LEFT + COLUMN, 680)
    assert found["Table II"].rect[1:] == edges(LEFT, 535, LEFT + COLUMN, 585)


def test_a_table_and_a_figure_share_the_space_between_their_captions(parts):
    page = Page().text(LEFT, 700, "Table 1: Depths.", 9).table(690).block(80, 500, 260, 625)
    found = parts(page.text(LEFT, 485, "Figure 1: Tides.", 9).prose(450, 25).full())
    assert found["Table 1"].rect[2::2] == edges(640, 690)
    assert found["Figure 1"].rect[2::2] == edges(500, 625)


def test_a_short_caption_takes_all_panels_but_its_neighbours(parts):
    def panels():
        page = Page().block(LEFT, 600, 280, 700).block(RIGHT, 600, 540, 700)
        return page.text(LEFT, 585, "Fig. 1. Tides.", 8).prose(550, 30).prose(550, 30, RIGHT)

    assert parts(panels())["Figure 1"].rect[1:] == edges(LEFT, 600, 540, 700)
    found = parts(panels().text(RIGHT, 585, "Fig. 2. Winds.", 8))
    assert found["Figure 1"].rect[1:] == edges(LEFT, 600, 280, 700)
    assert found["Figure 2"].rect[1:] == edges(RIGHT, 600, 540, 700)


def test_running_heads_and_what_leaves_no_ink_stay_out(parts):
    def page(number):
        made = Page().text(LEFT, 730, f"Tidal Sorting {number}", 8).rule(724, LEFT, 548).full()
        made.block(0, 500, 300, 720, grey=1).draw("80 600 100 90 re W n 0 g 0 0 600 790 re f")
        return made.text(LEFT, 580, f"Figure {number}: Tides.", 9).prose(550, 30)

    assert parts(page(1), page(2))["Figure 2"].rect[1:] == edges(80, 600, 180, 690)


def test_prose_in_a_frame_is_a_figure(parts):
    page = Page().prose(700, 8).rule(590).prose(578, 5).rule(522)
    found = parts(page.text(LEFT, 505, "Figure 1: A prompt.", 9).prose(470, 25).full())
    assert found["Figure 1"].rect[2::2] == edges(522, 590)


def test_a_ruled_algorithm_has_its_heading(parts):
    page = Page().prose(700, 8).rule(590).text(LEFT, 579, "Algorithm 1 Tidal sort").rule(574)
    page.column(["1: wait for the tide to turn", "2: x = x + 1"], top=562).rule(544)
    (found,) = parts(page.prose(520, 25).full()).values()
    assert found[:3] == ("algorithm", "Algorithm 1", "Tidal sort")
    assert found.rect[1:] == edges(LEFT, 544, LEFT + COLUMN, 590)


def test_prose_and_lists_of_contents_are_no_parts(parts):
    page = Page().block(80, 600, 260, 700).text(LEFT, 580, "Figure 3 shows that the barges wait.")
    page.column([LINE, "Figure 3. The pilots then come aboard.", LINE], top=568)
    page.column(
        ["Lemma 2 says that all the barges wait.", LINE, "Lemma 2. The tide is slow."], top=532
    )
    for number in (1, 2):
        page.text(LEFT, 450 - 20 * number, f"Figure {number}: Tides . . . . . . . {number}")
        page.text(LEFT, 380 - 20 * number, f"{number} Harbours", 12).text(
            280, 380 - 20 * number, "7"
        )
    assert parts(page.full()) == {}


def test_displays_are_taken_whole_with_or_without_numbers(parts):
    page = Page().prose(700, 5).text(130, 630, "x = y + 1").prose(608, 5)
    for number, y in ((7, 538), (8, 522)):
        page.text(120, y, f"z = {number} x - y").text(LEFT + COLUMN - 18, y, f"({number})")
    found = parts(
        page.column([LINE, "x = y + 1 = z + 2 = w + 3 = v + 4 = u.", LINE], top=500).full()
    )
    assert set(found) == {"", "Equation 7", "Equation 8"}
    assert found[""].rect[1:] == edges(130, 630, 184, 637)
    assert found["Equation 7"].rect == found["Equation 8"].rect
    assert found["Equation 7"].rect[1:] == edges(120, 521, LEFT + COLUMN, 545)


def test_a_statement_ends_before_its_proof_or_with_its_column(parts):
    page = (
        Page().prose(700, 5).column(["Lemma 13 (Slack water). For each tide,", "we have"], top=630)
    )
    page.text(130, 598, "x = y + 1.").column(["Proof. The tide goes out, as we know."], top=578)
    page.prose(566, 30).column(["THEOREM 2.1. All barges that wait for", "the tide"], top=196)
    found = parts(page.full())
    assert found["Lemma 13"].caption == "Slack water"
    assert found["Lemma 13"].rect[2::2] == edges(597, 637)
    assert found["Theorem 2.1"].rect[2::2] == edges(184, 203)


@pytest.mark.parametrize(
    ("headings", "labels"),
    [
        ("1 2 2.1 9 3 A A.1", "Section 1,Section 2,Section 2.1,Section 3,Appendix A,Appendix A.1"),
        ("I. II. A. B. III.", "Section I,Section II,Section II-A,Section II-B,Section III"),
        ("1 2 3 1 2 3", "Section 1,Section 2,Section 3,Section 1,Section 2,Section 3"),
    ],
)
def test_sections_are_labelled_by_the_order_of_their_numbers(source, headings, labels):
    pages = [
        Page().prose(700, 5).text(LEFT, 620, f"{number} Slack water", 12).prose(600, 40).full()
        for number in headings.split()
    ]
    found = structure.read(source(pages)).parts
    assert [part.label for part in found] == labels.split(",")
    assert found[0].caption == "Slack water"
    assert found[0].rect[1:] == edges(LEFT, 455, LEFT + COLUMN, 628)


def test_numbered_lines_do_not_hide_the_parts(parts):
    def page():
        return Page().prose(700, 5).text(LEFT, 620, "2 Slack water", 12).prose(600, 40).full()

    numbered = Page()
    for number, (x, y, *rest) in enumerate(page().texts, 1):
        numbered.text(x - 16, y, str(number), 5).texts.append((x, y, *rest))
    assert parts(numbered) == parts(page()) != {}


def test_a_figure_in_a_scan_is_where_there_is_no_prose(parts):
    page = Page().block(0, 0, 612, 792, grey=0.9).prose(700, 10).text(LEFT, 580, "and wait.")
    found = parts(page.text(LEFT, 418, "Figure 1: Tides.", 9).prose(390, 20).full())
    assert found["Figure 1"].rect[1:] == edges(LEFT, 428, LEFT + COLUMN, 576)


def test_a_damaged_page_loses_no_other(source):
    file = source([Page().full(), figure_page()])
    writer = PdfWriter(clone_from=file.path)
    writer.root_object["/Pages"]["/Kids"][0] = writer._add_object(pdfs.converted(7))
    writer.write(file.path)
    assert [part.rect.page for part in structure.read(file).parts] == [2]


def test_a_page_that_is_one_form_is_looked_into(source):
    file = source([figure_page()])
    expected = structure.read(file).parts
    writer = PdfWriter(clone_from=PdfReader(file.path))
    page, form, content = writer.pages[0], DecodedStreamObject(), DecodedStreamObject()
    form.set_data(page.get_contents().get_data())
    entries = {"Subtype": "/Form", "BBox": page.mediabox, "Resources": page["/Resources"]}
    form.update(pdfs.converted(entries))
    page[NameObject("/Resources")] = pdfs.converted({"XObject": {"P": writer._add_object(form)}})
    content.set_data(b"/P Do")
    page.replace_contents(content)
    writer.write(file.path)
    assert structure.read(file).parts == expected != []


def test_the_parts_of_a_file_are_limited(source, monkeypatch):
    monkeypatch.setattr(limits, "PDF_FIGURES", 2)
    monkeypatch.setattr(limits, "PDF_PARTS", 1)
    pages = [figure_page(f"Figure {n}: Tides.").text(130, 130, "x = y + 1") for n in (1, 2, 3)]
    kinds = [part.kind for part in structure.read(source(pages)).parts]
    assert kinds == ["figure", "equation", "figure"]


@pytest.mark.slow
def test_a_plot_of_very_many_marks_is_one_figure(parts):
    page = Page().prose(700, 10).text(LEFT, 418, "Figure 1: Soundings.", 9).prose(390, 20).full()
    for number in range(20_000):
        x, y = 80 + number * 7 % 180, 450 + number * 13 % 121
        page.block(x, y, x + 1, y + 1)
        if number % 4 == 0:
            page.text(x, y, "o", 3)
    assert parts(page)["Figure 1"].rect[1:] == edges(80, 450, 260, 570)
