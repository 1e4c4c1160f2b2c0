import json
import textwrap

import pytest

from reader.formats.fields.titles import provisional_title
from reader.formats.input_files import read_bytes, read_file, read_text
from reader.system.errors import FormatError
from tests.formats.samples import ABSTRACTS, only, parsed, records

HEADING = "ICML 2025 论文列表"
PAGE = "\n\n".join([HEADING, *ABSTRACTS]) + "\n"


def wrapped(width):
    return [textwrap.fill(abstract, width) for abstract in ABSTRACTS]


@pytest.mark.parametrize(
    "page",
    [
        PAGE,
        PAGE.replace("\n", "\r\n"),
        PAGE.replace("\n", "\r"),
        PAGE.replace("\n\n", "\n"),
        PAGE.replace("\n\n", "\n \t\n\n"),
        PAGE.replace("\n\n", "\n", 1),
        PAGE.replace(".\n\n", ".\n\n-----\n\n"),
        f"# {PAGE}",
        PAGE.replace(" ", "\xa0"),
        f"```text\n{PAGE}```\n",
        "\n\n".join([HEADING, *wrapped(40)]),
        "\n\n".join([HEADING, *wrapped(72)]),
        "\n\n".join([HEADING, *wrapped(120)]).replace("\n\n", "\n", 1),
        "\n\n".join([HEADING, *(f"{n}. {text}" for n, text in enumerate(ABSTRACTS, 1))]),
    ],
)
def test_layouts_give_the_same_papers(page):
    found = records(page)
    assert [record.abstract for record in found] == ABSTRACTS
    assert {(each.venue, each.year, each.provisional_title) for each in found} == {
        ("ICML", 2025, True)
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030"])
def test_encodings(encoding):
    named = encoding if encoding == "utf-16-be" else ""  # which has no byte order mark
    assert read_bytes(PAGE.encode(encoding), "page.txt", named).records == records(PAGE)


def test_without_a_heading_every_abstract_is_kept():
    found = read_text("\n\n".join(ABSTRACTS), "Clipboard").records
    assert [(each.abstract, each.venue, each.year) for each in found] == [
        (abstract, "", None) for abstract in ABSTRACTS
    ]


def test_each_heading_applies_to_what_follows():
    found = records(f"{PAGE}\nAccepted at NeurIPS 2024\n\n{ABSTRACTS[0]}")
    assert [(each.venue, each.year) for each in found[2:]] == [("ICML", 2025), ("NeurIPS", 2024)]


def test_a_line_above_each_abstract_is_its_title():
    found = records(
        f"Tides for Small Harbours\n{ABSTRACTS[0]}\n\nThe Sound of Dough\n{ABSTRACTS[1]}"
    )
    assert [each.title for each in found] == ["Tides for Small Harbours", "The Sound of Dough"]
    assert not found[0].provisional_title


def test_a_pasted_abstract_may_start_with_the_word():
    assert only(f"Abstract\n\n{ABSTRACTS[0]}").abstract == ABSTRACTS[0]
    assert only(f"Abstract: {ABSTRACTS[0]}").abstract == ABSTRACTS[0]


def test_chinese_abstracts():
    abstract = "潮汐表的计算成本很高，小港口往往没有。"
    abstract += "本文提出一种根据一周读数预测潮汐的核方法，误差低于印刷的潮汐表。"
    record = only(f"{HEADING}\n\n{abstract}")
    assert record.abstract == abstract
    assert record.title.startswith("根据一周读数预测潮汐")


def test_a_stray_line_is_reported():
    assert parsed(f"{PAGE}\nNext page\n").problems == [
        "papers.txt, line 9: “Next page” is not an abstract."
    ]


@pytest.mark.parametrize(
    "text",
    [
        HEADING,
        "hello",
        "** We return the result of the method to the caller, who has to free it again later.\n"
        * 9,
        "Copyright: 2001 ACME 2008\n\n"
        + "No holder is liable under any theory of law for any use of it.\n\n" * 9,
        '__all__ = [\n"__title__",\n"__version__",\n"get",\n]',
        'def mean(values):\n    """We add the values and divide by their number."""\n'
        "    return sum(values) / len(values)\n" * 9,
        "2025-01-02 10:00:01 INFO we loaded the model and the results are in the usual place.\n"
        * 9,
        "# We keep the results of our method in a table so that the next run can use them.\n" * 9,
        "id,body\n" + "".join(f'{n},"{text}"\n' for n, text in enumerate(ABSTRACTS)),
        "".join(f'{n},"{text}"\n' for n, text in enumerate(ABSTRACTS)),
        "The ferry left at noon and the gulls followed it far out to sea. Nobody spoke.\n\n" * 9,
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(FormatError, match=r"papers\.txt"):
        parsed(text)


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        (ABSTRACTS[0], "MOOR: A kernel method that predicts tides from a week of readings"),
        (ABSTRACTS[1], "A benchmark of 4,000 kneading videos with ratings by experts"),
        (ABSTRACTS[2], "A microphone and a linear model give two days of warning before a swarm"),
        (
            "Sparse tide tables (STT) are rare. We present a novel exact solver for STT on cheap "
            "phones, called EbbNet.",
            "EbbNet: An exact solver for sparse tide tables on cheap phones",
        ),
        ("We revisit the design of small harbour walls.", "The design of small harbour walls"),
        ("Gulls follow ferries. Nobody knows why.", "Gulls follow ferries"),
    ],
)
def test_provisional_titles(abstract, title):
    assert provisional_title(abstract) == title


def test_the_real_pages(real_data):
    pages = sorted((real_data / "corpus/listing-pages").glob("page-*.txt"))
    results = [read_file(page) for page in pages]
    assert [(len(each.records), each.problems) for each in results] == [(19, []), (19, [])]
    found = [record for each in results for record in each.records]
    assert {(record.venue, record.year) for record in found} == {("ICML", 2025)}
    assert len({record.title[:30] for record in found}) == 38
    assert found[3].title.startswith("MARS: ")


def test_a_whole_conference_as_a_page(real_data):
    with (real_data / "corpus/icml2025.jsonl").open(encoding="utf-8") as lines:
        abstracts = [" ".join(json.loads(line)["abstract"].split()) for line in lines]
    found = records("\n\n".join([HEADING, *abstracts]))
    assert [record.abstract for record in found] == abstracts
    assert len({record.title for record in found}) == len(abstracts)
    assert max(len(record.title) for record in found) < 150
