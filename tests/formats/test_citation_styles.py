"""References to paste: APA, IEEE and GB/T 7714, and what pandoc makes of CSL-JSON."""

import re
import shutil
import subprocess

import pytest

from reader.formats.export import export_bytes
from reader.formats.styles.clipping import clipping
from tests.formats.samples import only, paper, records

ENTRIES = r"""
@article{article, author={Tarsk, Ilo and van der Orm, Jr., Jean-Luc}, year=2020, month=mar,
  title={Why Tides in {Norway}? A {B}ayesian Study}, journal={Fen Letters}, volume=3, number=2,
  pages={1204--22}, doi={10.1000/a(1)}}
@inproceedings{talk, author={Dolvik, Ana and others}, title={MOOR: Sorting $\alpha$-Tides},
  booktitle={Symposium on Marshes}, year=2024, url={https://fen.example/moor}}
@book{edited, editor={Vell, Ona and Tarsk, Ilo}, title={Handbook of Marshes}, edition={Second},
  publisher={Fen Press}, address={Oslo}, year=2019}
@incollection{chapter, author={Dolvik, Ana}, title={Reed beds.}, booktitle={Marshes},
  editor={Vell, Ona}, publisher={Fen Press}, pages={3--9}, year=2019}
@mastersthesis{thesis, author={Tarsk, Ilo}, title={Counting reeds}, school={Fen University},
  year=2020}
@techreport{report, author={{The Tide Group}}, title={Tide tables}, institution={Fen Institute},
  number={TR-7}, year=2018}
@article{preprint, author={Vell, Ona}, title={Marsh models}, year=2024,
  journal={arXiv preprint arXiv:2402.04321}}
@article{chinese, author={林知远 and 张三 and 李四 and 王五}, title={潮汐排序}, journal={潮汐学报},
  year=2024, volume=5, number=1, pages={1-9}}
@misc{bare, title={Salt}}
"""
PAPERS = {each.citation_key: each for each in records(ENTRIES, "a.bib")}
APA = """\
Tarsk, I., & van der Orm, J.-L., Jr. (2020). Why tides in Norway? A Bayesian study. \
<i>Fen Letters</i>, <i>3</i>(2), 1204–1222. https://doi.org/10.1000/a(1)
Dolvik, A., et al. (2024). MOOR: Sorting α-tides. <i>Symposium on Marshes</i>. \
https://fen.example/moor
Vell, O., & Tarsk, I. (Eds.). (2019). <i>Handbook of marshes</i> (2nd ed.). Fen Press.
Dolvik, A. (2019). Reed beds. In O. Vell (Ed.), <i>Marshes</i> (pp. 3–9). Fen Press.
Tarsk, I. (2020). <i>Counting reeds</i> [Master’s thesis]. Fen University.
The Tide Group. (2018). <i>Tide tables</i> (TR-7). Fen Institute.
Vell, O. (2024). <i>Marsh models</i> (arXiv:2402.04321). arXiv. https://arxiv.org/abs/2402.04321
林知远, 张三, 李四, & 王五. (2024). 潮汐排序. <i>潮汐学报</i>, <i>5</i>(1), 1–9.
<i>Salt</i>. (n.d.).
"""
IEEE = """\
I. Tarsk and J.-L. van der Orm Jr., “Why tides in Norway? A Bayesian study,” <i>Fen Letters</i>, \
vol. 3, no. 2, pp. 1204–1222, Mar. 2020, doi: 10.1000/a(1).
A. Dolvik <i>et al.</i>, “MOOR: Sorting α-tides,” in <i>Symposium on Marshes</i>, 2024. \
[Online]. Available: https://fen.example/moor
O. Vell and I. Tarsk, Eds., <i>Handbook of Marshes</i>, 2nd ed. Oslo: Fen Press, 2019.
A. Dolvik, “Reed beds,” in <i>Marshes</i>, O. Vell, Ed., Fen Press, 2019, pp. 3–9.
I. Tarsk, “Counting reeds,” M.S. thesis, Fen University, 2020.
The Tide Group, “Tide tables,” Fen Institute, Rep. TR-7, 2018.
O. Vell, “Marsh models,” 2024, <i>arXiv:2402.04321</i>. [Online]. Available: \
https://arxiv.org/abs/2402.04321
林知远, 张三, 李四, and 王五, “潮汐排序,” <i>潮汐学报</i>, vol. 5, no. 1, pp. 1–9, 2024.
“Salt.”
"""
GBT = """\
TARSK I, VAN DER ORM J L Jr. Why tides in Norway? A Bayesian study[J]. Fen Letters, 2020, 3(2): \
1204-1222. DOI:10.1000/a(1).
DOLVIK A, et al. MOOR: Sorting α-tides[C/OL]//Symposium on Marshes. 2024[today]. \
https://fen.example/moor.
VELL O, TARSK I. Handbook of marshes[M]. 2nd ed. Oslo: Fen Press, 2019.
DOLVIK A. Reed beds[M]//VELL O. Marshes. Fen Press, 2019: 3-9.
TARSK I. Counting reeds[D]. Fen University, 2020.
The Tide Group. Tide tables: TR-7[R]. Fen Institute, 2018.
VELL O. Marsh models[A/OL]. arXiv, 2024[today]. https://arxiv.org/abs/2402.04321.
林知远, 张三, 李四, 等. 潮汐排序[J]. 潮汐学报, 2024, 5(1): 1-9.
Salt[Z].
"""


def copied(style, *papers):
    return clipping(papers, style, "full")


@pytest.mark.parametrize(("style", "wanted"), [("apa", APA), ("ieee", IEEE), ("gbt", GBT)])
def test_each_type_of_entry(style, wanted):
    for record, line in zip(PAPERS.values(), wanted.splitlines(), strict=True):
        text, html = (re.sub(r"\d{4}-\d\d-\d\d", "today", each) for each in copied(style, record))
        assert html.replace("&amp;", "&") == line
        assert text == re.sub("</?i>", "", line)


def test_a_list_is_in_its_styles_order():
    late, early = (paper(title=title, authors=["Zoë Édge"]) for title in ("The zoo", "A yard"))
    papers = (PAPERS["article"], late, PAPERS["chapter"], early)
    lines = copied("apa", *papers).text.splitlines()
    starts = ["Dolvik, A. (2019).", "Édge, Z. (2025a). A", "Édge, Z. (2025b). The", "Tarsk"]
    assert all(map(str.startswith, lines, starts))
    assert re.findall(r"(?m)^\[\d\] \w", copied("ieee", *papers[:2]).text) == ["[1] I", "[2] Z"]
    assert copied("gbt", *papers).html.count("<p>") == 4
    assert copied("cite", *papers[::2]) == (r"\cite{article,chapter}", "")
    assert copied("pandoc", *papers[::2]) == ("[@article; @chapter]", "")


def test_many_authors_are_cut_short():
    crowded = paper(authors=[f"Al {letter}x" for letter in "ABCDEFGHIJKLMNOPQRSTU"])
    assert "Rx, A., Sx, A., … Ux, A. (2025)" in copied("apa", crowded).text
    assert copied("ieee", crowded).text.startswith("A. Ax et al., ")
    assert copied("gbt", crowded).text.startswith("AX A, BX A, CX A, et al. Slow")


def test_a_title_stays_text():
    text, html = copied("apa", paper(title="When <think> & CO<sub>2</sub> Meet <i>Mus Major</i>"))
    assert "When <think> & CO₂ meet Mus Major." in text
    assert "When &lt;think&gt; &amp; CO<sub>2</sub> meet <i>Mus Major</i>." in html


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("{Reed Net}: On Reed-Level Tides vs. Waves", "Reed Net: On reed-level tides vs. waves"),
        (r"Tides of {\'E}lan and {{\"U}ber} in {New Fen}", "in New Fen"),
        ("Tides of Vitamin A in A Marsh", "Tides of vitamin A in a marsh"),
    ],
)
def test_sentence_case_keeps_names(source, wanted):
    record = only(f"@article{{a, title={{{source}}}, journal={{Fen}}}}", "a.bib")
    assert wanted in copied("apa", record).text


def test_the_venue_is_named_as_chosen():
    assert "Conference on Machine Learning" in copied("apa", paper()).text
    assert clipping([paper()], "apa", "short").text.endswith("Slow bandits. ICML.")


@pytest.mark.parametrize("key", ["talk", "thesis", "report", "preprint"])
def test_csl_json_comes_back_as_it_was(key):
    back = only(export_bytes([paper(**vars(PAPERS[key]))], "csl-json").decode(), "a.json")
    for name in ("title", "kind", "container", "issue", "publisher", "url"):
        assert getattr(back, name) == getattr(PAPERS[key], name)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_prints_right_references_from_csl_json(tmp_path):
    papers = [paper(**vars(each)) for each in PAPERS.values()]
    (tmp_path / "a.json").write_bytes(export_bytes(papers, "csl-json"))
    command = ["pandoc", "--citeproc", "--bibliography=a.json", "-t", "plain", "--wrap=none"]
    source = "---\nnocite: '@*'\n---\n"
    done = subprocess.run(
        command, input=source, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    for words in (
        "Sorting α-Tides",
        "Master’s thesis, Fen University",
        "TR-7. Fen Institute",
        "arXiv. https://arxiv.org/abs/2402.04321",
        "eds. 2019. Handbook of Marshes. 2nd ed. Oslo: Fen Press",
    ):
        assert words in done.stdout
