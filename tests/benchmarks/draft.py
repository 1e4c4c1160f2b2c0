"""Time keys in a draft of one page and of 50, beside a tag of 3,330 papers.

READER_TEST_DATA=<folder with corpus/> xvfb-run -a python -m tests.benchmarks.draft

The baseline is a bare Qt editor with the same text. Typing pauses after each sentence for just
long enough that the next begins while suggestions are being sought.
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from reader import Library
from reader.gui.draft.editor import DraftEditor
from reader.gui.draft.source_list import SourceList
from reader.markup import plain_text
from reader.session import Session
from tests.benchmarks.corpus import corpus_file
from tests.benchmarks.typing_probe import note_paints, pause, until_idle, until_painted, work

PAGES, WORDS_A_PAGE = (1, 50), 500
SENTENCE, SENTENCES, KEY_SECONDS, PAUSE_SECONDS = " Sparse graphs need few edges.", 4, 0.07, 0.92


class BareEditor(QPlainTextEdit):
    pass


def make_library(folder):
    """A paragraph is an abstract, with two links."""
    with Library.open(folder) as library:
        library.import_file(corpus_file(3330))
    with Session.open(folder) as session:
        ids = session.search("")
        for pages in PAGES:
            paragraphs, papers, words = [], session.papers(ids), 0
            while words < pages * WORDS_A_PAGE:
                one, other = next(papers), next(papers)
                links = f"[[{one.citation_key}]] [[{other.citation_key}]]"
                paragraphs.append(f"{plain_text(one.abstract)} {links}")
                words += len(paragraphs[-1].split())
            session.set_tagged(ids, True, [f"{pages} pages"])
            session.set_tag_note(f"{pages} pages", "\n\n".join(paragraphs))
        session.update_index()
        session.update_model()


def keys_in(editor):
    """Milliseconds from when each key was due to the end of its paint: the median and the worst."""
    caret, times = editor.textCursor(), []
    middle = editor.document().findBlockByNumber(editor.blockCount() // 4 * 2)
    caret.setPosition(middle.position() + middle.length() - 1)
    editor.setTextCursor(caret)
    yield from pause(1.5)
    for number, letter in enumerate(SENTENCE * SENTENCES):
        due = time.perf_counter() + (KEY_SECONDS if number % len(SENTENCE) else PAUSE_SECONDS)
        while time.perf_counter() < due:
            yield
        pressed = time.perf_counter()
        QTest.keyClick(editor, letter)
        times.append(1000 * ((yield from until_painted(editor, pressed)) - due))
    return median(times), quantiles(times, n=20)[-1]


def drafting(window, figures):
    parts = window.parts
    yield from until_idle(parts)
    for pages in PAGES:
        start = time.perf_counter()
        parts.draft_requested.emit(f"{pages} pages")
        editor, papers = parts.draft.editor, parts.draft.side.papers.list
        opened = yield from until_painted(editor, start)
        listed = yield from until_painted(papers, start)
        ours = yield from keys_in(editor)
        bare = BareEditor(editor.text(), font=editor.font())
        bare.resize(editor.viewport().size())
        bare.show()
        theirs = yield from keys_in(bare)
        bare.close()
        print(
            f"{pages:2} pages: text shown in {1000 * (opened - start):.0f} ms, papers in"
            f" {1000 * (listed - start):.0f} ms. A key takes {ours[0]:.1f} ms"
            f" ({ours[0] / theirs[0]:.1f} x the bare editor's {theirs[0]:.1f}), and at the 95th"
            f" percentile {ours[1]:.1f} ms (bare: {theirs[1]:.1f})"
        )


def main():
    for kind in (DraftEditor, BareEditor):
        note_paints(kind)
    note_paints(SourceList, lambda rows: rows.sources)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["READER_HOME"] = scratch
        make_library(folder := Path(scratch, "papers"))
        work(drafting, folder)


if __name__ == "__main__":
    main()
