import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QShortcut, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from reader.gui.richtext import Mark, RichText
from reader.gui.richtext.typesetter import typesetter
from reader.markup import plain_text
from tests.markup.sources import sources

RED, BLUE, YELLOW = QColor("red"), QColor("blue"), QColor("yellow")
SOURCE = r"😀 regret $\sqrt{nT}$ and $k$-means" + "\n\nNext **part**"
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def font_of(size):
    font = QFont()
    font.setPixelSize(size)
    return font


@pytest.fixture
def view(qtbot):
    widget = RichText()
    qtbot.addWidget(widget)
    widget.set_appearance(font_of(16), RED, BLUE, 1.6)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the caret would count as ink
    widget.resize(400, 100)
    widget.show()
    return widget


@pytest.fixture
def show(view, qtbot):
    def show(source, **options):
        view.set_source(source, **options)
        qtbot.waitUntil(lambda: view.is_typeset, timeout=30_000)

    return show


def range_of(view, text):
    start = view.plain.index(text)
    return start, start + len(text)


def point_of(view, text):
    view.select_range(*[range_of(view, text)[0]] * 2)
    return view.cursorRect().center() + QPoint(3, 0)


def painted(view, colour):
    """The pixels that are close to a colour."""
    image = view.grab().toImage()
    wanted = colour.getRgb()
    return [
        (x, y)
        for x in range(image.width())
        for y in range(image.height())
        if all(
            abs(a - b) < 110 for a, b in zip(image.pixelColor(x, y).getRgb(), wanted, strict=True)
        )
    ]


def test_selection_counts_plain_characters(view, show):
    show(SOURCE)
    assert view.plain == plain_text(SOURCE)
    view.select_range(*range_of(view, "part"))
    assert view.textCursor().selectedText() == "part"
    assert view.selected_range() == range_of(view, "part")
    view.clear_selection()
    assert view.selected_range() is None


def test_a_formula_is_selected_whole(view, show):
    show(SOURCE)
    view.select_range(*range_of(view, "nT"))
    assert view.selected_range() == range_of(view, "√(nT)")


@pytest.mark.slow
@settings(max_examples=60)
@given(sources, st.booleans())
def test_the_document_and_the_plain_text_end_together(view, show, source, note):
    show(source + " end", note=note)
    view.select_range(len(view.plain) - 1, len(view.plain))
    assert view.textCursor().atEnd()
    assert view.selected_range() == (len(view.plain) - 1, len(view.plain))
    assert not view.grab().isNull()


def test_copy_gives_clean_text(view, show, qtbot):
    show(SOURCE)
    qtbot.keyClick(view, Qt.Key.Key_A, CONTROL)
    qtbot.keyClick(view, Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text() == "😀 regret √(nT) and k-means\n\nNext part"
    assert not QApplication.clipboard().mimeData().hasHtml()


def test_offset_at(view, show):
    show(SOURCE)
    for text in ("regret", "√(nT)", "means", "part"):
        assert view.offset_at(point_of(view, text)) == view.plain.index(text)
    assert view.offset_at(point_of(view, "part") + QPoint(200, 0)) is None


def test_a_formula_stands_on_the_baseline_in_the_text_colour(view, show):
    view.set_appearance(font_of(40), RED, BLUE, 1.6)
    show("H")
    baseline = max(y for _, y in painted(view, RED))
    show("$H^3$")
    assert view.toPlainText() != view.plain
    assert abs(max(y for _, y in painted(view, RED)) - baseline) <= 1


def test_formulas_leave_line_spacing_even(view, show):
    show("a\nb\nc", note=True)
    height = view.height()
    show("a\n$\\tilde{O}(\\sqrt{T}) \\frac{1}{n}$\nc", note=True)
    assert view.height() == height


def test_a_matrix_gets_the_room_it_needs(view, show):
    show(r"$\begin{matrix}a\\b\\c\\d\end{matrix}$")
    rows = [y for _, y in painted(view, RED)]
    assert min(rows) > 0 and min(rows) + 50 < max(rows) < view.height() - 1


def test_a_wide_formula_shrinks_to_the_view_and_grows_back(view, show):
    show(r"$\sqrt{a+b+c+d+e+f+g+h+i+j}$")
    natural = max(x for x, _ in painted(view, RED))
    view.resize(150, view.height())
    assert max(x for x, _ in painted(view, RED)) < 145 < natural
    view.resize(400, view.height())
    assert max(x for x, _ in painted(view, RED)) == natural


def test_a_comma_stays_with_its_formula(view, show):
    show(r"some $\sqrt{x}$, " * 12)
    for width in range(120, 220, 3):
        view.resize(width, view.height())
        layout, text = view.document().firstBlock().layout(), view.toPlainText()
        assert "," not in [text[layout.lineAt(n).textStart()] for n in range(layout.lineCount())]


def test_a_formula_that_cannot_be_typeset_is_readable(view, show):
    show(r"$\sqrt{中}$")
    assert view.toPlainText() == "√中"


@pytest.mark.parametrize("underline", [False, True])
def test_a_mark_covers_a_formula_until_the_text_changes(view, show, underline):
    show(r"a $\sqrt{nT}$ b")
    left, right = point_of(view, "√").x() - 3, point_of(view, " b").x() - 3
    view.set_marks([Mark(*range_of(view, "√(nT)"), YELLOW, underline)])
    columns, rows = zip(*painted(view, YELLOW), strict=True)
    assert (min(columns), max(columns)) == pytest.approx((left, right), abs=2)
    assert (len(set(rows)) == 2) == underline
    show("another text")
    assert not painted(view, YELLOW)


@pytest.mark.slow
def test_selection_and_marks_outlast_typesetting_and_a_new_look(view, qtbot):
    view.set_source(" ".join(rf"$\sqrt{{q_{{{n}}}}}$" for n in range(60)) + " last word")
    assert not view.is_typeset
    assert "√q₅₉" in view.toPlainText()
    view.select_range(*range_of(view, "last"))
    view.set_marks([Mark(*range_of(view, "word"), YELLOW)])
    qtbot.waitUntil(lambda: view.is_typeset, timeout=30_000)
    view.set_appearance(font_of(18), RED, BLUE, 1.5)
    assert "√" not in view.toPlainText()
    assert view.textCursor().selectedText() == "last"
    marked = painted(view, YELLOW)
    assert view.offset_at(QPoint(*marked[len(marked) // 2])) in range(*range_of(view, "word"))


def test_a_prepared_text_is_typeset_at_once(view, show, qtbot):
    source = " ".join(rf"$\sqrt{{p_{{{n}}}}}$" for n in range(60))
    view.prepare(source)
    qtbot.waitUntil(lambda: bool(typesetter().pieces(r"\sqrt{p_{59}}")), timeout=30_000)
    view.set_source(source)
    assert view.is_typeset


@pytest.mark.slow
def test_formulas_give_way_to_typing_and_then_appear(view, show, qtbot, monkeypatch):
    show(r"$\sqrt{w_0}$")
    now = time.perf_counter()
    with monkeypatch.context() as patch:
        patch.setattr(time, "perf_counter", lambda: now)
        typesetter().give_way()
        view.set_source(r"$\sqrt{w_1}$")
    assert not view.is_typeset
    assert view.toPlainText() == view.plain != ""
    qtbot.waitUntil(lambda: view.is_typeset, timeout=30_000)
    assert view.toPlainText() != view.plain


def test_height_follows_text_and_width(view, show):
    show("word " * 100)
    wide = view.height()
    view.resize(200, wide)
    assert view.height() > 1.7 * wide
    assert view.viewport().height() == view.height()
    assert view.verticalScrollBar().maximum() == 0
    show("word")
    assert view.height() < 32


@pytest.mark.parametrize("fit_height", [True, False])
def test_the_wheel_scrolls_only_a_view_that_does_not_fit(qtbot, fit_height):
    view = RichText(fit_height=fit_height)
    qtbot.addWidget(view)
    view.resize(200, 100)
    view.show()
    view.set_source("word " * 300)
    spot, none = QPointF(5, 5), Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        spot,
        spot,
        QPoint(),
        QPoint(0, -120),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view.viewport(), wheel)
    assert wheel.isAccepted() != fit_height
    assert (view.verticalScrollBar().value() == 0) == fit_height


def test_plain_keys_reach_shortcuts_and_shifted_arrows_select(view, show, qtbot):
    show("$x^2$ word")
    fired = []
    for key in ("J", "Down", "Shift+Right"):
        QShortcut(key, view, lambda key=key: fired.append(key))
    view.activateWindow()
    view.setFocus()
    qtbot.waitUntil(view.hasFocus)
    qtbot.keyClick(view, Qt.Key.Key_J)
    qtbot.keyClick(view, Qt.Key.Key_Down)
    qtbot.keyClick(view, Qt.Key.Key_Right, SHIFT)
    assert fired == ["J", "Down"]
    assert view.selected_range() == range_of(view, "x²")


def test_the_caret_shows_only_with_focus(view, qtbot):
    assert not painted(view, RED)
    view.activateWindow()
    view.setFocus()
    qtbot.waitUntil(view.hasFocus)
    assert painted(view, RED)


def test_only_web_links_are_reported(view, show, qtbot):
    show(r"[site](https://example.org) \href{file:///notes}{disk}")
    clicked = []
    view.link_clicked.connect(clicked.append)
    for text in ("disk", "site"):
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point_of(view, text))
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert clicked == ["https://example.org"] * 2
    assert view.plain == "site disk"


def test_hovering_shows_the_real_address_as_text(view, show):
    show(r"\href{https://example.org/<b>x&y;}{site}")
    point = point_of(view, "site")
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    shown = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert shown == "https://example.org/<b>x&y;"


@pytest.mark.parametrize("note", [False, True])
def test_an_image_stays_text(view, show, note):
    show("<b>a</b> <img src='a.png'>", note=note)
    assert view.toPlainText() == f"{'<b>a</b>' if note else 'a'} <img src='a.png'>"


@pytest.mark.slow
def test_launch_does_not_wait_for_ziamath_and_exit_is_clean():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from reader.gui.richtext import RichText
app = QApplication([])
view = RichText()
view.set_source("plain words")
print("ziamath" in sys.modules)
view.set_source("$x+y$")
print(view.toPlainText())
view.selectAll()
view.copy()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout.splitlines()) == (0, ["False", "x + y"])
