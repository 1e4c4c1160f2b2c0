"""What real LaTeX makes of an exported .bib file."""

import os
import random
import re
import unicodedata
from dataclasses import replace

import pytest

from reader.formats.export import export_bytes
from reader.formats.fields.tex_characters import EAST_ASIAN
from tests.formats.samples import paper, parsed
from tests.latex import STYLES, errors, needs, printed

pytestmark = [pytest.mark.slow, needs("pdflatex", "bibtex")]
EVERY_STYLE = [pytest.param(s, marks=[needs("biber")] * (s == "biber")) for s in STYLES]
T1 = r"\usepackage[T1]{fontenc}"
TEX = [
    *"{}$$$\\%#&_^~\"'`<>|[]()-,.:?@=*/ ",
    *r"""x 2 A Moss BERT Bayesian and \\ \{ \} \% \# \( \) \[ \] \, \' \" \c \d \k \v{ \H{o} \k{a}
    \d{e} \b \t \O \L \th \DJ \i {\em {\bf \emph \emph{ \textbf{x} \textsc{ \LaTeX \ours
    \ours{} \par \fi \end \char37 \textless \textdollar \textpercent \url{a_b%c#d}
    \href{a#b}{c} \href \ensuremath{ \ensuremath{\alpha} \input{none} ^^M ^^7b $x^2$ $x_1_2$
    $x^a^b$ $x'^2$ $\mathbb{R}$ $\text{é}$ \frac \frac{1}{2} \sqrt \sqrt[3] \hat \widetilde
    \mathcal \mathcalO \mathbb \boldsymbol \text{ \left( \left\langle \right) \right. \alpha
    \log \rm \over \not \limits \lesssim \binom{n}{k} \operatorname{tr} \underline \overline{
    \mbox{ \begin{pmatrix} \end{pmatrix} \stackrel <i> </i> <sub>2</sub> &amp;
    {\ifdefined\Umathchar{}x\fi} \providecommand{\em}{\input} {\,} $x^{a^{b\,}}$
    """.split(),  # noqa: SIM905
]
# Latin, Greek, Cyrillic, other alphabets, symbols, styled letters, emoji, the rest.
BLOCKS = [(1, 0x250), (0x250, 0x370), (0x370, 0x530), (0x530, 0x1E00), (0x1E00, 0x2000)]
BLOCKS += [(0x2000, 0x2C00), (0x1D400, 0x1D800), (0x1F300, 0x1FB00), (0xE000, 0x11000)]


def bibtex(papers):
    keyed = [replace(each, citation_key=f"k{at}") for at, each in enumerate(papers)]
    return export_bytes(keyed, "bibtex").decode()


def awkward_papers(seed, count):
    chance = random.Random(seed)

    def piece():
        if chance.random() < 0.7:
            return chance.choice(TEX)
        character = chr(chance.randrange(*chance.choice(BLOCKS)))
        is_asian = re.search(
            f"[{EAST_ASIAN}]", unicodedata.normalize("NFKC", character) + character
        )
        return "é" if is_asian else character * chance.choice((1, 1, 3))

    def text(most=6):
        pieces = "".join(piece() for _ in range(chance.randint(1, most)))
        return " ".join((f"${pieces}$" if chance.random() < 0.25 else pieces).split()) or "x"

    def some(**makers):
        return {name: make() for name, make in makers.items() if chance.random() < 0.3}

    def people():
        return [f"{text(2)} {text(3)}" for _ in range(chance.randint(0, 3))]

    lines = ("container", "volume", "issue", "pages", "publisher", "url", "doi", "abstract")
    stated = (
        "note",
        "address",
        "series",
        "edition",
        "howpublished",
        "type",
        "organization",
        "month",
    )
    return [
        paper(
            title=text(9),
            year=chance.randrange(1900, 2000),  # as styles cannot tell over 26 equal labels apart
            authors=people(),
            kind=chance.choice(("article", "inproceedings", "book", "misc", "techreport")),
            **some(**dict.fromkeys(lines, text), editors=people, keywords=lambda: [text()]),
            bibtex=some(**dict.fromkeys(stated, text)) if chance.random() < 0.4 else {},
        )
        for _ in range(count)
    ]


@pytest.mark.parametrize("style", EVERY_STYLE)
def test_any_text_compiles(style, tmp_path):
    """Set READER_TEST_SEED for other papers."""
    seed = os.environ.get("READER_TEST_SEED", "1")
    papers = awkward_papers(seed + style, 60 if style == "biber" else 300)
    # The same texts, as a .bib would have them.
    source = "".join(
        f"@misc{{a, title={{{p.title}}}, author={{{p.title} and B, C}}, year={p.year}}}\n"
        for p in papers[::2]
    )
    papers += (paper(**vars(each)) for each in parsed(source, "a.bib").records)
    assert errors(bibtex(papers), style, tmp_path, packages=("", T1)) == {}


def test_every_character_compiles(tmp_path):
    characters = [chr(code) for start, end in BLOCKS[:7] for code in range(start, end)]
    characters = re.sub(f"[{EAST_ASIAN}\u2329\u232a]", "", "".join(characters))
    rows = [" ".join(characters[at : at + 12]) for at in range(0, len(characters), 12)]
    papers = [paper(title=f"On {row}", authors=[f"Ilo {row}n"]) for row in rows]
    assert errors(bibtex(papers), "abbrv", tmp_path, packages=("", T1)) == {}


def letters(text):
    """Without accents and spaces, which a PDF has apart from their letters."""
    parts = unicodedata.normalize("NFKD", text.replace("ı", "i"))
    return "".join(c for c in parts if unicodedata.category(c) in ("Lu", "Ll", "Nd"))


@needs("pdftotext")
@pytest.mark.parametrize("style", EVERY_STYLE)
def test_letters_capitals_and_ids_are_printed(style, tmp_path):
    papers = [
        paper(
            title="β-Moss at ≤ 3 and ℓ₁", authors=["Émile Vornay", "Thắng Nguyễn", "Ștefan Bălțu"]
        ),
        paper(title="🦙 Nai\u0308ve Tides with Bayesian Priors", authors=["Zoe\u0308 Éa"]),
        paper(
            title=r"$\mathbb{R}^n$ and $\mathcalO(\sqrtT)$ by \ours{}", url="http://a.org/b_c%20#d"
        ),
        paper(title="Fen Models", venue="", arxiv_id="2401.01234"),
        paper(
            title="Many", authors=[f"Ilo Tarsk{'n' * (n % 9)}" for n in range(450)], doi="10.1/a_b"
        ),
    ]
    text = printed(bibtex(papers), style, tmp_path)
    for words in (
        "at 3 and l1",
        "Vornay",
        "Nguyen",
        "Baltu",
        "Naive",
        "Bayesian",
        "by ours",
    ):
        assert letters(words) in letters(text)
    assert "≤" in text
    assert "β" in text
    assert text.count("2401.01234") == text.count("arXiv preprint arXiv:") == 1
    if style in ("plainnat", "biber"):
        assert "a.org/b_c%20#d" in text.replace(" ", "")


@needs("pdftotext")
def test_the_preamble_yields_to_a_documents_own_packages(tmp_path):
    bib = bibtex([paper(doi="10.1/a_b", url="http://a.org/b_c")])
    text = printed(bib, "plainnat", tmp_path, packages=(r"\usepackage{url}\urlstyle{tt}",))
    assert "a.org/b_c" in text.replace(" ", "")
    assert "\\" not in text


@needs("xelatex")
@pytest.mark.parametrize("style", STYLES[:2])
def test_chinese_is_not_cut_by_the_byte(style, tmp_path):
    parted = {"林知远": ["知远", "林", ""]}
    people = (["林知远"], ["林知远", "贺兰青"], ["김 민준", "Đức Phạm"])
    papers = [paper(title="潮汐 β", authors=each) for each in people]
    papers.append(paper(authors=["林知远"], name_parts=parted))
    assert errors(bibtex(papers), style, tmp_path, engine="xelatex") == {}
