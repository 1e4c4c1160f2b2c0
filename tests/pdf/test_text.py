"""A page's words, their order and their places."""

import pytest

from reader.pdf import typography, work
from reader.pdf.facts import Tile
from reader.records.paper import Highlight
from tests import pdfs


def text_of(process, file, page):
    return process.call(work.contents, file, page).text


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_text_follows_the_columns_past_the_footnote(process, source, rotation):
    page = pdfs.body()
    page.rotation, page.crop = rotation, (20, 10, 600, 780)
    text = text_of(process, source([page]), 1)
    body = " ".join(text.words(0, text.body_end).split())
    assert body.startswith("Each berth")
    assert "shortest algorithm that is safe, and a score-based rule" in body
    assert "every barge to the deepest channel" in body
    assert text.words(text.body_end, len(text.text)).split("\n")[:2] == [
        "Tidal Sorting",
        "1 Barges are flat and slow, as everyone knows.",
    ]


@pytest.mark.parametrize("turns", range(4))
def test_words_and_rectangles_lead_to_each_other(process, source, turns):
    page = pdfs.Page().text(300, 400, "slack water at noon", turns=turns)
    text = text_of(process, source([page]), 1)
    (rect,) = text.rects(6, 11)
    assert text.under([rect]) == ("water", 6)
    length = (rect.right - rect.left, rect.top - rect.bottom)[turns % 2]
    assert length == pytest.approx(5 * 10 * pdfs.WIDTH, abs=0.5)
    assert text.offset_at((rect.left + rect.right) / 2, (rect.bottom + rect.top) / 2) in (8, 9)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_matrix_leads_to_the_ink(process, source, rotation):
    page = pdfs.Page(rotation=rotation, crop=(40, 30, 580, 760)).text(100, 650, "MMMM", 30)
    file = source([page])
    (width, height) = map(round, process.call(work.shapes_and_labels, file)[0][0])
    pixels = process.call(work.draw, file, Tile(1, width, height, 0, 0, 0, width, height, None))
    inked = [divmod(at, width) for at, blue in enumerate(pixels[::4]) if blue < 128]
    a, b, c, d, e, f = process.call(work.contents, file, 1).matrix
    x, y = 100 + 2 * 30 * pdfs.WIDTH, 650 + 9
    expected = ((b * x + d * y + f) * height, (a * x + c * y + e) * width)
    assert [(min(axis) + max(axis)) / 2 for axis in zip(*inked, strict=True)] == pytest.approx(
        expected, abs=2
    )


def test_a_dark_page_has_the_paper_and_ink_asked_for(process, source):
    file = source([pdfs.Page().text(10, 700, "M", 100)])
    tile = Tile(1, 612, 792, 0, 0, 0, 100, 100, (0x102030, 0xE0E0E0))
    colours = set(memoryview(process.call(work.draw, file, tile)).cast("I"))
    assert (min(colours), max(colours)) == (0xFF102030, 0xFFE0E0E0)


def test_other_programs_highlights_are_left_for_the_window_to_draw(process, source):
    tile = Tile(1, 612, 792, 0, 0, 0, 612, 792, None)
    plain, marked = (source([page]) for page in (pdfs.body(), pdfs.body().mark("ledger")))
    assert process.call(work.draw, marked, tile) == process.call(work.draw, plain, tile)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("an algo~rithm", "an algorithm"),
        ("score~based and score-based", "score-based and score-based"),
        ("a non~linear map is nonlinear", "a nonlinear map is nonlinear"),
        ("with~out, with or out", "without, with or out"),
        ("k~means and GPT~like and Kullback~Leibler", "k-means and GPT-like and Kullback-Leibler"),
        ("ADVER~SARIAL", "ADVERSARIAL"),
        ("state-of~the-art of the art", "state-of-the-art of the art"),
        ("tide~aware, like cost-aware", "tide-aware, like cost-aware"),
        ("e\x1ecient ﬁelds of Sch¨olkopf and Garc´ıa", "efficient fields of Schölkopf and García"),
    ],
)
def test_words_come_out_as_they_were_meant(text, meant):
    text = typography.with_ligatures(text.replace("~", typography.SOFT_HYPHEN))
    assert typography.clean(typography.Hyphens(text).mended(text)) == meant


@pytest.mark.parametrize("sought", ["efficient algorithm", "EFFICIENT  algo", "cient-algorithm"])
def test_finding_sees_through_ligatures_and_hyphens(sought):
    text = f"an eﬃcient\nalgo{typography.SOFT_HYPHEN}rithm"
    ((start, end),) = typography.occurrences(sought, text)
    assert "cient\nalgo" in text[start:end]
    assert list(typography.occurrences("efficient rithm", text)) == []


def test_finding_goes_across_columns_and_lines(process, source):
    file = source()
    for sought in ("to the deepest", "shortest algorithm", "score based rule"):
        assert [len(each) for each in process.call(work.find, file, sought, [2]).values()] == [1]
    assert not any(process.call(work.find, file, "to the Barges", [1, 2, 3]).values())


def test_a_highlight_from_another_version_is_found_by_its_words(process, source):
    text = text_of(process, source([pdfs.body()]), 1)
    start = text.text.index("The ledger")
    rects = tuple(text.rects(start, start + 42))
    marked = Highlight(text.words(start, start + 42), page=1, pdf="a", rects=rects)
    moved = pdfs.Page().column(["New. The ledger holds an estimate", "of the depth, as it did."])
    other = text_of(process, source([pdfs.front(), moved]), 2)
    assert other.under(other.place_of(marked, "b"))[0] == marked.quote
    assert text_of(process, source([pdfs.front()]), 1).place_of(marked, "b") == []


def test_a_figure_in_the_middle_of_a_sentence_is_passed_by(process, source):
    page = pdfs.Page().column(["The pilots wait for the flood, and the barges"], top=200)
    page.text(pdfs.RIGHT, 680, "Depth").text(
        pdfs.RIGHT, 640, "Figure 1: The depth of each channel."
    )
    page.column(["follow them one by one into the harbour."], pdfs.RIGHT, 600)
    assert "the barges follow them" in " ".join(text_of(process, source([page]), 1).text.split())
