"""Which files of a Downloads folder are new, and which of those are an awaited paper."""

import json
import os

import pytest

from reader.attachments.proof import is_paper
from reader.pdf import work
from reader.pdf.facts import Source
from reader.records.paper import Record
from reader.system.new_files import NewFiles, finished_pdfs
from tests import pdfs
from tests.pdfs import ABSTRACT, AUTHORS, TITLE, front

OTHER_ABSTRACT = (
    "Lamps on cliffs save ships, but nobody has counted them. We walk the whole coast at dusk with"
    " a notebook, and find that one lamp in five is dark by midnight."
)


def test_only_new_and_finished_files_are_given(tmp_path):
    def settled():
        looks = [files.settled(finished_pdfs(tmp_path)) for _ in range(2)]
        assert not looks[0]  # it may still be growing
        return sorted(each.name for each in looks[1])

    for name in ("touched.pdf", "renamed.pdf", "replaced.pdf", "slow.pdf.crdownload"):
        (tmp_path / name).write_text(name)
    files = NewFiles(finished_pdfs(tmp_path))
    os.utime(tmp_path / "touched.pdf", (1, 1))
    (tmp_path / "renamed.pdf").rename(tmp_path / "other name.pdf")
    for name in ("half.pdf", "half.pdf.part", "._hidden.pdf", "tax.xlsx"):
        (tmp_path / name).write_text("half")
    (tmp_path / "placeholder.pdf").touch()
    (tmp_path / "folder.pdf").mkdir()
    assert settled() == []
    (tmp_path / "slow.pdf.crdownload").rename(tmp_path / "slow.PDF")
    (tmp_path / "half.pdf.part").replace(tmp_path / "half.pdf")
    (tmp_path / "replaced.pdf").write_text("saved over the old one")
    assert settled() == ["half.pdf", "replaced.pdf", "slow.PDF"]
    assert settled() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "fits"),
    [
        (front(), True),
        (front(TITLE.upper(), ["Anonymous authors"]), True),
        (front(abstract=OTHER_ABSTRACT), True),  # rewritten for the final version
        (front(TITLE.replace("Harbours", "Harbors")), True),
        (front(heading=""), True),
        (front(authors=["Cy Reed"], abstract=OTHER_ABSTRACT), False),
        (front(TITLE.replace("Slow", "Fast"), abstract=OTHER_ABSTRACT), False),
        (front(TITLE.replace("Slow", "Fast")), False),
        (front("Counting Lamps", abstract=f"{OTHER_ABSTRACT} See {TITLE}, by Ilo Tarsk."), False),
        (front(abstract="Talk at the harbour club", heading=""), False),  # slides
        (
            front(
                authors=["reviewer 2"], abstract=f"{ABSTRACT[:90]} I doubt it.", heading="Summary"
            ),
            False,
        ),
        (front(authors=["my notes"]), False),
        (front(f"Review of {TITLE}"), False),
        (front("Confidential Referee Report").text(60, 650, TITLE, 13), False),
        (pdfs.Page().column([AUTHORS[0], "Publications", TITLE, ", ".join(AUTHORS)]), False),
        (pdfs.Page(), False),
    ],
    ids=range(16),
)
def test_only_the_paper_itself_is_proved(process, source, page, fits):
    paper = Record(title=TITLE, authors=AUTHORS, abstract=ABSTRACT)
    assert is_paper(process.call(work.survey, source([page])).front, paper) == fits


def test_each_real_pdf_is_its_own_paper_alone(process, real_data, tmp_path):
    facts = json.loads((real_data / "pdfs/expected.json").read_text("utf-8"))
    papers = {
        name: Record(title=each["title"], authors=each["authors"])
        for name, each in facts.items()
        if "corpus_url" in each
    }
    for name, own in papers.items():
        source = Source(real_data / "pdfs" / name, name, tmp_path / "no text")
        page = process.call(work.survey, source).front
        assert {each.title for each in papers.values() if is_paper(page, each)} == {own.title}
