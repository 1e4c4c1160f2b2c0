"""Which of a file's annotations become comments, and in what words."""

import pytest

from reader.pdf import work
from tests import pdfs


@pytest.fixture
def comments(process, source):
    return lambda *pages: [each.text for each in process.call(work.survey, source(pages)).comments]


def caret_after(page, words, comment, **more):
    _, bottom, right, _ = page.box(words)
    box = (right - 3, bottom, right + 3, bottom + 6)
    page.annotations.append({"Subtype": "/Caret", "Rect": box, "Contents": comment, **more})
    return page


@pytest.mark.parametrize("tie", [{}, {"IRT": 0, "RT": "/Group"}])
def test_a_replacement_names_both_words(comments, tie):
    first = caret_after(pdfs.front().mark("flood", kind="StrikeOut"), "flood", "ebb", **tie)
    second = caret_after(pdfs.front(), "flood", "ebb").mark("flood", "ebb", "StrikeOut", **tie)
    assert comments(first, second) == ["~~flood~~ → ebb"] * 2


def test_an_insertion_and_a_deletion_say_where(comments):
    page = caret_after(pdfs.front().mark("silt up", "Not so", "StrikeOut"), "Pilots wait", "long")
    page.mark("Harbours", "Harbours", "StrikeOut").mark("the flood", kind="StrikeOut")
    assert comments(page) == ["~~silt up~~ Not so", "…silt up. Pilots wait [+ long]"]


@pytest.mark.parametrize(
    ("said", "kept"),
    [("Har-\nbours  silt up.", ""), ("“Harbours silt up”", ""), ("Harbours silt up?",) * 2],
)
def test_a_comment_that_repeats_its_highlight_is_none(process, source, said, kept):
    survey = process.call(work.survey, source([pdfs.front().mark("Harbours silt up", said)]))
    assert [each.comment for each in survey.highlights] == [kept]


@pytest.mark.parametrize(
    "rich", ["<p>One&#13;two</p>", '<?xml version="1.0"?><x:body a="b"><p>One<br/>two</p></x:body>']
)
def test_rich_text_in_any_wrapping(comments, rich):
    assert comments(pdfs.front().mark("flood", kind="Text", RC=rich)) == ["One\ntwo"]


@pytest.mark.parametrize(
    ("kind", "words", "more"),
    [
        ("Watermark", "Proof", {}),
        ("Screen", "A film", {}),
        ("FileAttachment", "Data", {}),
        ("Text", "Read only", {"F": 64}),
        ("Text", "Accepted set by Ana", {"StateModel": "Review"}),
        ("FreeText", "Downloaded from tides.example on 1 May 2020", {}),
    ],
)
def test_what_no_reader_wrote_stays_out(comments, kind, words, more):
    page = pdfs.front().mark("flood", words, kind, **more).mark("silt", "Mine", "FreeText")
    assert comments(page) == ["Mine"]


def test_words_stamped_on_every_page_stay_out(comments):
    stamped = [pdfs.front().mark("flood", "For review", "FreeText") for _ in range(3)]
    typed = [pdfs.front().mark(at, "Why?", "FreeText") for at in ("flood", "silt", "wait")]
    assert comments(*stamped, *typed) == ["Why?"] * 3
