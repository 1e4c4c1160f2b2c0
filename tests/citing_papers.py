"""Made-up papers that have a figure and an equation, and that cite each other."""

import textwrap

from reader.records.paper import Record, Rect
from tests import pdfs

ESTUARIES = Record(
    title="Sounding Shallow Estuaries with Patient Critics", authors=["Ada Quill", "Ben Marsh"]
)
LANTERNS = Record(title="Keeping Harbour Lanterns Lit with Sparse Oil", authors=["Eli Fen"])
DREDGING = Record(title="Dredging Narrow Channels by Lottery and Rote", authors=["Uma Holt"])
ENTRIES = {
    "estuaries": f"Ada Quill and Ben Marsh. {ESTUARIES.title}. In Moss Letters, 2019.",
    "lanterns": f"Eli Fen. {LANTERNS.title}. In Moss Letters, 2020.",
    "ledger": "Cy Reed. A ledger for every berth. In Proceedings of the Harbour Workshop, 2021.",
    "buoys": "Ona Wick. Counting buoys in thick fog. In Journal of Coastal Habits, 2018.",
}
SENTENCES = {
    "estuaries": "Patient critics were first used to sound the depth",
    "lanterns": "The lanterns are then kept lit with little oil",
    "ledger": "Every berth must keep a ledger of its own",
    "buoys": "In fog the buoys are counted twice over",
}
FIGURE = Rect(2, 150, 480, 450, 600)
EQUATION = "d = t + 2 s - 3 w"
_PROSE = (
    "A pilot waits for the flood and then sends each barge to the deepest channel that is free,"
    " while the harbour master keeps a count of the berths and of the hours that were lost to the"
    " ebb. Nothing else is needed to keep the traffic moving on a calm day in the early autumn."
)


def pages(record=None, cited=("estuaries", "ledger")):
    record, prose = record or pdfs.record(), textwrap.wrap(_PROSE, 80)
    body = pdfs.Page().column(prose, top=680)
    _, left, bottom, right, top = FIGURE
    body.draw(f"{left} {bottom} {right - left} {top - bottom} re S")
    body.draw(f"1 0 0 RG 4 w {left + 9} {bottom + 9} m {right - 9} {top - 9} l S")
    body.text(270, 530, "high water", 8).text(150, 460, "Figure 1: The depth over one whole tide.")
    body.column(
        [*prose, "So the depth at any hour of the day follows from the tide alone:"], top=430
    )
    body.text(240, 358, EQUATION).text(522, 358, "(1)").column(prose, top=334)
    said = " ".join(f"{SENTENCES[name]} [{number}]." for number, name in enumerate(cited, 1))
    text = f"The curve in Figure 1 agrees well with Eq. (1) on most days. {said} {_PROSE}"
    last = pdfs.Page().column(textwrap.wrap(text, 80)).text(pdfs.LEFT, 560, "References", 12)
    entries = [
        line
        for number, name in enumerate(cited, 1)
        for line in textwrap.wrap(f"[{number}] {ENTRIES[name]}", 80, subsequent_indent="    ")
    ]
    abstract = f"We study {record.title.lower()}, and find that it works on three coasts."
    return [pdfs.front(record.title, record.authors, abstract), body, last.column(entries, top=540)]


def write(path, record=None, cited=("estuaries", "ledger"), password=""):
    return pdfs.write(path, pages(record, cited), password=password)
