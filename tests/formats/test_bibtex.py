import pytest

from tests.formats.samples import only, parsed, records


def test_a_percent_sign_is_not_a_comment():
    record = only(
        "@inproceedings{q1, title={Lean Nets},\n"
        "  abstract={Cuts cost by 40% on average.}, year={2025}}"
    )
    assert (record.abstract, record.year) == ("Cuts cost by 40% on average.", 2025)


def test_a_space_after_the_key():
    found = records("@article{Orm-24 , title={First Light}}\n@book{Orm-25, title={Second Light}}")
    assert [record.citation_key for record in found] == ["Orm-24", "Orm-25"]


def test_doubled_braces():
    record = only("@article{ ISI:0001,\nTitle = {{Tidal\n   Attention}},\nYear = {{2013}}}")
    assert (record.title, record.year) == ("Tidal Attention", 2013)


@pytest.mark.parametrize("separator", ["; ", ", "])
def test_keywords(separator):
    keywords = ["graphs", "pruning", "few-shot"]
    record = only(f"@article{{k, title={{Odd Graphs}}, keywords={{{separator.join(keywords)}}}}}")
    assert (record.keywords, record.tags) == (keywords, [])


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (r"{BERT} for {R\&D} in {{M}{\"u}nster}", "BERT for R&D in Münster"),
        (r"An {$O(\sqrt{T})$} Bound", r"An $O(\sqrt{T})$ Bound"),
        (r"On \emph{Slow} and {\em Fast} {N}ets", r"On \emph{Slow} and {\em Fast} Nets"),
        (r"From \$5 to 50\% Off", "From $5 to 50% Off"),
    ],
)
def test_titles(source, title):
    assert only(f"@misc{{k, title={{{source}}}}}").title == title


def test_names():
    names = (
        r"Dr{\'a}bkov\'{a}, Zo\"e and van der Orm, Jr., Ilo and Lu{\'\i}s Tar\v{s}k and "
        r"{Tide and Dough, Inc.} AND {\L}ucja Gro\ss and others"
    )
    assert only(f"@misc{{k, title={{T}}, author={{{names}}}}}").authors == [
        "Zoë Drábková",
        "Ilo van der Orm Jr.",
        "Luís Taršk",
        "Tide and Dough, Inc.",
        "Łucja Groß",
        "et al.",
    ]


def test_repeated_and_missing_keys_and_fields_lose_nothing():
    found = records(
        "@misc{k, title={A}}\n@misc{k, title={B}, note={one}, note={two}}\n"
        "@misc{\n title={C}}\n@misc{, title={D}}\n@misc{, title={E}}"
    )
    assert [record.title for record in found] == list("ABCDE")
    assert found[1].note == "one\n\ntwo"


def test_strings_crossref_and_biblatex():
    first, second = parsed(
        '@string{icml = "International Conference on Machine Learning"}\n'
        '@inproceedings{a, title = "Slow" # " Bandits", crossref = {v}}\n'
        "@online{b, title={Tides}, subtitle={A Survey}, date={2021-03-04},\n"
        "  eprint={2103.01234v2}, eprinttype={arxiv}, doi={https://doi.org/10.1234/a\\_b}}\n"
        '@proceedings{v, title = "Proceedings of the " # icml, year = 2020}'
    ).records
    assert (first.title, first.venue, first.year) == ("Slow Bandits", "ICML", 2020)
    assert (second.title, second.venue, second.year) == ("Tides: A Survey", "arXiv", 2021)
    assert (second.arxiv_id, second.doi) == ("2103.01234", "10.1234/a_b")


def test_a_pmlr_volume():
    record = only(
        "@Proceedings{V, booktitle={Conference on Robot Learning}, year={2024}}\n"
        "@InProceedings{a, title={Arms}, openreview={aB-1}, pdf={https://example.org/a.pdf},\n"
        "  software={https://example.org/code}}"
    )
    assert (record.venue, record.year, record.openreview_id) == ("CoRL", 2024, "aB-1")
    assert (record.pdf_url, record.code_url) == (
        "https://example.org/a.pdf",
        "https://example.org/code",
    )


def test_marks_of_jabref_and_remarks_of_databases():
    record = only(
        "@article{k, title={T}, groups={thesis, to cite}, comment={50\\% sure},\n"
        "  readstatus={read}, note={Cited by: 12}}"
    )
    assert (record.tags, record.note, record.status) == (["thesis", "to cite"], "50% sure", "read")


def test_a_broken_entry_is_named_and_the_rest_is_read(capfd):
    result = parsed(
        "@misc{a, title={A}, note={x\\\ny}}\n\n@misc{b, title={B\n"
        "@misc{c, title={C}}\n@misc{d, year=2020}",
        "refs.bib",
    )
    assert [record.title for record in result.records] == ["A", "C"]
    assert result.problems == [
        "refs.bib, line 4: The entry is cut off, or lacks a brace, a quote or a comma.",
        "refs.bib, line 6: The record has neither a title nor an abstract.",
    ]
    assert capfd.readouterr().err == ""


def test_a_missing_comma_does_not_swallow_a_field():
    result = parsed("@misc{a, title={A} year={2020}}\n@misc{b, title={x = y}}")
    assert [record.title for record in result.records] == ["x = y"]
    assert "line 1: The entry is cut off, or lacks" in result.problems[0]
