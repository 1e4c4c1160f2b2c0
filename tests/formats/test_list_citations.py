"""Entries of a list that are written as a bibliography writes them."""

import pytest

from tests.formats.samples import only

TITLE = "Slow bandits with patient critics"
SHORT, WHOLE = ["I. Tarsk", "O. Vell"], ["Ilo Tarsk", "Oda Vell"]
LETTERS = "Moss Letters"
LINK = "https://arxiv.org/abs/2501.01234"

STYLES = {
    "APA": (f"Tarsk, I., & Vell, O. (2025). {TITLE}. *{LETTERS}*, *12*(3), 1–9.", SHORT, LETTERS),
    "APA, linked": (f"**Tarsk, I.**, & Vell, O. (2025). [{TITLE}]({LINK}). ICML.", SHORT, "ICML"),
    "Harvard": (
        f"Tarsk, I. and Vell, O., 2025, July. {TITLE}. In International conference on machine "
        "learning (pp. 1-9). PMLR.",
        SHORT,
        "ICML",
    ),
    "GB/T": (
        f"TARSK I, VELL O, et al. {TITLE}[J]. {LETTERS}, 2025, 12(3): 1-9.",
        [*SHORT, "et al."],
        LETTERS,
    ),
    "Vancouver": (f"Tarsk I, Vell O. {TITLE}. {LETTERS}. 2025 Mar;12(3):1-9.", SHORT, LETTERS),
    "Nature": (f"Tarsk, I. & Vell, O. {TITLE}. {LETTERS} 12, 1–9 (2025).", SHORT, LETTERS),
    "Springer": (f"Tarsk, I., Vell, O.: {TITLE}. In: ICML, pp. 1–9 (2025)", SHORT, "ICML"),
    "IEEE": (f'I. Tarsk and O. Vell, "{TITLE}," in Proc. ICML, 2025, pp. 1-9.', SHORT, "ICML"),
    "Elsevier": (f"I. Tarsk, O. Vell, {TITLE}, {LETTERS} 12 (2025) 1–9.", SHORT, LETTERS),
    "MLA": (f'Tarsk, Ilo, and Oda Vell. "{TITLE}." {LETTERS} 12.3 (2025): 1-9.', WHOLE, LETTERS),
    "ACM": (f"Ilo Tarsk and Oda Vell. 2025. {TITLE}. {LETTERS} 12, 3 (2025).", WHOLE, LETTERS),
    "dblp": (f"Ilo Tarsk, Oda Vell: {TITLE}. ICML 2025: 1-9", WHOLE, "ICML"),
    "own name in bold": (f"**Ilo Tarsk**\\*, Oda Vell†. {TITLE}. *ICML 2025*.", WHOLE, "ICML"),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_citation_in_each_style(style):
    line, authors, venue = STYLES[style]
    record = only(f"1. {line}")
    assert (record.title, record.authors, record.venue, record.year) == (
        TITLE,
        authors,
        venue,
        2025,
    )


def test_a_chinese_citation_has_no_spaces():
    record = only(
        "[1]林知远,贺兰青,等.稀疏图上的路由方法[J].苔藓学报,2024,47(03):1-9.DOI:10.5555/j.moss.12."
    )
    assert (record.title, record.authors) == ("稀疏图上的路由方法", ["林知远", "贺兰青", "et al."])
    assert (record.published, record.doi) == ("苔藓学报 2024", "10.5555/j.moss.12")


@pytest.mark.parametrize(
    "title",
    [
        "M.O. Bench: Slow Bandits with Patient Critics",
        "Wait Longer, Rest Later: Slow Bandits with Patient Critics",
    ],
)
def test_a_title_may_begin_like_names(title):
    record = only(f"- **{title}**. Ilo J. Tarsk, Oda Vell. ICML 2025. [[paper]({LINK})]")
    assert (record.title, record.authors) == (title, ["Ilo J. Tarsk", "Oda Vell"])
