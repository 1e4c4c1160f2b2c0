"""What an exported entry says. test_bibtex_compiles.py has what LaTeX makes of it."""

import json
import re
import shutil
import subprocess

import pytest

from reader.formats.context import Context
from reader.formats.export import export_bytes
from reader.formats.fields.venue_names import CONFERENCES, JOURNALS
from reader.formats.fields.venue_titles import FULL_NAMES, venue_called
from reader.formats.fields.venues import well_known_venue
from reader.formats.files.bibtex_export import entry_of
from tests.formats.samples import only, paper

NAMED = (
    "We bound the error of the Dolvik estimator. Large Marsh Models (LMMs) learn, and Tide Forge "
    "helps. Reeds sway."
)


def fields_of(source, venue_names="full"):
    return entry_of(only(source, "a.bib"), venue_names).fields


def bibtex(*papers, **context):
    return export_bytes(papers, "bibtex", Context(**context)).decode()


@pytest.mark.parametrize(
    ("expected", "abstract"),
    [
        ("Sorting Tides with {Bayesian} Priors by {Monte} {Carlo} in {Chinese}", ""),
        ("Sorting tides with {Bayesian} priors and {Q}-learning in {Norway}", ""),
        ("Counting reeds near {Little} {Fen} in wet years", ""),
        ("A Non-{Euclidean} {Frank}-{Wolfe} Method for {3D} {ResNets}", ""),
        ("{Lie} Groups and Why Models Lie", ""),
        ("Reeds of {New} {Zealand}: A New Count", ""),
        ("{A}* Search for Vitamin {A} in A Marsh", ""),
        ("{Tide}-{Refine}: Counting Reeds", ""),
        ("Meta-Learning: A Survey", ""),
        ("Are Tides Enough? {Reeds} Say No", ""),
        ("“{Slow}” Tides", ""),
        ("Marshes of {Tarskovo} and Their Phosphorylation", ""),
        ("On {Dolvik}'s Theorem and the Learner's Curse", "We count."),
        ("The {Dolvik} Bound for Large Marsh Models of Reeds", NAMED),
        ("{Tide} {Forge}: Counting Reeds", NAMED),
        ("COUNTING REEDS WITH {BAYESIAN} {GPT4} MODELS", ""),
    ],
)
def test_capitals(expected, abstract):
    title = re.sub("[{}]", "", expected)
    assert entry_of(paper(title=title, abstract=abstract)).fields["title"] == expected


def test_an_export_without_abstracts_has_the_same_titles(library, tmp_path):
    (source := tmp_path / "a.json").write_text(
        json.dumps([{"title": "The Tide Forge of Dolvik", "abstract": NAMED, "year": 2025}])
    )
    library.import_file(source)
    library.export(tmp_path / "a.bib")
    library.export(tmp_path / "b.bib", abstracts=False)
    whole, short = ((tmp_path / name).read_text("utf-8") for name in ("a.bib", "b.bib"))
    assert short == re.sub(r"  abstract = .*\n", "", whole) != whole


def test_a_sources_braces_stay_and_its_broken_tex_is_text():
    fields = fields_of(
        r"@book{a, title={{B}ayesian {Fen} Tides in Norway}, year={{\noopsort{b}}1973}, month=jan,"
        r" author={Dolvik, Ana and {Fen Group} and others}, series={R&D \input{x} 100%}}"
    )
    assert fields["title"] == "{B}ayesian {Fen} Tides in {Norway}"
    assert fields["author"] == "Dolvik, Ana and {Fen Group} and others"
    assert fields["year"] == "1973"
    assert fields_of(r"@book{a, title={Moss}, year={\switchargs{--90}{1968}}}")["year"] == "1968"
    assert fields["series"] == (
        r"R\&D {\textbackslash}input{\textbraceleft}x{\textbraceright} 100\%"
    )


@pytest.mark.parametrize(
    "title",
    [
        "🦙 β-Moss at ≤ 3× and ℓ₁",
        'Nai\u0308ve "Tides" of Łąka, Съешь and a<b',
        r"$\mathbb{R}^n$ and $\text{Fen}^2$",
        r"$\widetilde\mathcalO(\sqrtT)$ by \ours{}",
    ],
)
def test_what_was_reworded_for_latex_comes_back(title):
    authors = ["Đức Nguyễn", "Ștefan Dąbrowski", "Юрий Жуков", "林知远", "Équipe Research Group"]
    back = only(bibtex(paper(title=title, authors=authors)), "a.bib")
    assert (back.title, back.authors, back.venue, back.container) == (title, authors, "ICML", "")


def test_an_edit_of_the_file_outranks_the_original_wording():
    text = bibtex(paper(title="β-Moss")).replace("}-Moss", "}-Reeds")
    back = only(text.replace(FULL_NAMES["ICML"], "Harbour Meeting"), "a.bib")
    assert (back.title, back.venue) == (r"$\beta$-Reeds", "Harbour Meeting")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_reads_the_letters():
    authors = ["Đức Nguyễn", "Ștefan Dąbrowski", "Юрий Жуков", "Émile Øberg"]
    command = ["pandoc", "--from=bibtex", "--to=csljson"]
    text = bibtex(paper(title="Łąka «Þór»", authors=authors, url="http://a.org/b_c"))
    (item,) = json.loads(subprocess.check_output(command, input=text.encode()))
    assert [f"{each['given']} {each['family']}" for each in item["author"]] == authors
    assert re.sub("<.*?>", "", item["title"]) == "Łąka «Þór»"


@pytest.mark.parametrize(
    ("facts", "field", "expected"),
    [
        ({"arxiv_id": "2401.01234"}, "howpublished", "arXiv preprint arXiv:2401.01234"),
        (
            {"arxiv_id": "2401.01234", "venue": "arXiv", "kind": "article"},
            "journal",
            "arXiv preprint arXiv:2401.01234",
        ),
        (
            {"doi": "10.1101/2024.01.02.573000"},
            "howpublished",
            "bioRxiv preprint 2024.01.02.573000",
        ),
        (
            {"doi": "10.1101/2024.01.02.24300123"},
            "howpublished",
            "medRxiv preprint 2024.01.02.24300123",
        ),
        (
            {"url": "https://papers.ssrn.com/a.cfm?abstract_id=42"},
            "howpublished",
            "SSRN preprint 42",
        ),
        ({"doi": "10.1101/gr.1234"}, "howpublished", None),
        ({"arxiv_id": "2401.01234", "venue": "ICML"}, "howpublished", None),
    ],
)
def test_a_preprint_says_its_archive_and_id(facts, field, expected):
    assert entry_of(paper(**{"venue": ""} | facts)).fields.get(field) == expected


def test_an_imported_preprint_says_them_once():
    dblp = "@article{a, title={Moss}, journal={CoRR}, volume={abs/2401.01234}, year=2024}"
    fields = fields_of(dblp)
    assert (fields["journal"], fields.get("volume")) == ("arXiv preprint arXiv:2401.01234", None)
    assert only(bibtex(paper(**vars(only(dblp, "a.bib")))), "a.bib") == only(dblp, "a.bib")
    assert fields_of(dblp, "original")["journal"] == "CoRR"
    assert "note" not in fields_of("@misc{a, title={Moss}, howpublished={Ar{X}iv:2401.01234}}")
    named = fields_of("@misc{a, title={Moss}, howpublished={bioRxiv}, doi={10.1101/573000}}")
    assert (named["howpublished"], named["note"]) == ("bioRxiv", "Preprint 573000")


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ({"journal": "Marsh Ecology"}, "article"),
        ({"venue": "Marsh & Fen Letters"}, "article"),
        ({"venue": "潮汐学报"}, "article"),
        ({"journal": "Proceedings of the Harbour Meeting"}, "inproceedings"),
        ({"journal": "NeurIPS"}, "inproceedings"),
        ({"venue": "bioRxiv"}, "misc"),
    ],
)
def test_a_journals_paper_is_an_article(row, kind):
    assert entry_of(only(json.dumps([{"title": "Moss"} | row]), "a.json")).kind == kind


@pytest.mark.parametrize(
    ("short", "name"),
    [
        ("ICML", "Proceedings of the 42nd International Conference on Machine Learning"),
        ("ICML", "International conference on machine learning"),
        ("ICML", "Forty-first International Conference on Machine Learning, {ICML} 2024, Vienna"),
        ("ICML", "Proc. Int. Conf. Mach. Learn."),
        ("NeurIPS", "NIPS"),
        (
            "NeurIPS",
            "Advances in Neural Information Processing Systems 30: Annual Conference on Neural"
            " Information Processing Systems 2017, December 4-9, 2017, Long Beach, CA, {USA}",
        ),
        ("CVPR", "2016 IEEE Conference on Computer Vision and Pattern Recognition (CVPR)"),
        ("ECCV", "Computer Vision--ECCV 2020: 16th European Conference, Glasgow, UK, Part I 16"),
        (
            "ACL",
            "Proceedings of the 59th Annual Meeting of the Association for Computational"
            " Linguistics and the 11th International Joint Conference on Natural Language"
            " Processing (Volume 1: Long Papers)",
        ),
        ("ICLR", "3rd Int. Conf. Learn. Represent., ICLR 2015, Conference Track Proceedings"),
        ("JMLR", "J. Mach. Learn. Res."),
        ("JMLR", "J Mach Learn Res"),
    ],
)
def test_one_venue_has_one_name(short, name):
    source = f"@inproceedings{{a, title={{Moss}}, booktitle={{{name}}}}}"
    assert fields_of(source)["booktitle"] == FULL_NAMES[short]
    assert fields_of(source, "short")["booktitle"] == short
    assert fields_of(source, "original")["booktitle"] == name
    record = only(source, "a.bib")
    back = only(bibtex(paper(**vars(record)), venue_names="short"), "a.bib")
    assert (back.venue, back.container) == (record.venue, record.container)


@pytest.mark.parametrize(
    "name",
    [
        "ICML 2024 Workshop on Tides",
        "Findings of the Association for Computational Linguistics: ACL 2024",
        "Conference on Neural Information Processing Systems Datasets and Benchmarks Track",
        "Annual Meeting of the Association for Computational Linguistics: System Demonstrations",
        "Conference on Empirical Methods in Natural Language Processing: Industry Track",
        "IEEE/CVF Conference on Computer Vision and Pattern Recognition Workshops",
        "International Conference on Machine Learning, Big Data and Business Intelligence",
        "Nordic International Conference on Machine Learning",
        "Tides for Language, ACL 2024",
        "ICML 2024 Tides for Science",
        "Machine Learning",
    ],
)
def test_what_is_beside_a_venue_keeps_its_name(name):
    source = f"@inproceedings{{a, title={{Moss}}, booktitle={{{name}}}}}"
    assert {fields_of(source, each)["booktitle"] for each in ("full", "short")} == {name}


def test_every_well_known_venue_has_a_full_name_that_is_recognised():
    assert {*CONFERENCES, *JOURNALS} - {"arXiv"} <= FULL_NAMES.keys()
    for short, full in FULL_NAMES.items():
        assert venue_called(full) == short
        assert well_known_venue(full) in (short, "")


def test_a_name_that_the_user_typed_stays():
    typed = paper(container="Proc. ICML", edited=["container"])
    assert entry_of(typed).fields["booktitle"] == "Proc. ICML"


def test_an_entry_needs_nothing_of_the_others():
    first, second = paper(title="On Dolvik", citation_key="a"), paper(abstract=NAMED)
    assert bibtex(first, second).startswith(bibtex(first))
    assert "@preamble" not in bibtex(first, second)


def test_a_journals_macro_gets_a_definition():
    text = bibtex(paper(kind="article", container=r"\mnras"))
    assert text.endswith("@preamble{{\\providecommand{\\mnras}{MNRAS}}}\n")


def test_an_edition_is_an_ordinal():
    editions = (entry_of(paper(identifiers=[f"edition:{n}"])).fields["edition"] for n in (2, 11))
    assert list(editions) == ["2nd", "11th"]
