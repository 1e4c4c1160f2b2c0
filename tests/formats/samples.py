"""Invented papers, and short ways to read them."""

import io

from openpyxl import Workbook

from reader.formats.input_files import read_bytes
from reader.records.paper import Paper

ABSTRACTS = [
    "Tide tables are costly to compute for small harbours, and pilots often do without them. "
    "We propose **MOOR**, a kernel method that predicts tides from a week of readings. "
    "Its error is $O(1/\\sqrt{n})$, and it beats the printed tables by 12\\% in nine harbours, "
    "while it needs no more than a pocket calculator to run.",
    "Bakers judge dough by touch, which is hard to teach and harder still to write down. "
    "In this paper, we introduce a benchmark of 4,000 kneading videos with ratings by experts. "
    "Models that hear the dough do better than those that only see it, and our analysis of "
    "their errors shows that the sound of the bowl matters most.",
    "Beekeepers lose swarms when nobody is watching the hive at the right hour of the day. "
    "We show that a microphone and a linear model give two days of warning before a swarm. "
    "The result holds for three breeds and two climates, and it survives the noise of rain, "
    "of traffic and of the mowers that pass a typical orchard.",
]


def parsed(text, name="papers.txt"):
    return read_bytes(text.encode(), name)


def records(text, name="papers.txt"):
    result = parsed(text, name)
    assert result.problems == []
    return result.records


def only(text, name="papers.txt"):
    (record,) = records(text, name)
    return record


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def paper(**fields):
    facts = {"title": "Slow Bandits", "authors": ["Zoë Drábková"], "venue": "ICML", "year": 2025}
    return Paper(**{"id": 1, **facts, **fields})
