import json

import pytest

from reader.formats.files import arxiv
from reader.formats.input_files import read_file
from reader.system.errors import FormatError


def test_exports_of_other_tools(real_data):
    expected = json.loads((real_data / "formats/expected.json").read_text(encoding="utf-8"))
    assert expected
    for name, facts in expected.items():
        result = read_file(real_data / "formats" / name)
        found = (name, len(result.records), result.records[0].title, result.problems)
        assert found == (name, facts["count"], facts["first_title"], [])
        assert not [each for record in result.records for each in record.authors if "\\" in each]


@pytest.mark.parametrize(
    "name", ["pmlr/v267-rebuilt-bibliography.bib.gz", "ml-anthology/icml-2025.json.gz"]
)
def test_download_sources_agree_with_the_corpus(real_data, name):
    def facts(path):
        result = read_file(path)
        assert result.problems == []
        return {
            each.url: (each.venue, each.year, each.pages, each.pdf_url, each.authors)
            for each in result.records
        }

    corpus = facts(real_data / "corpus/icml2025.jsonl")
    assert len(corpus) == 3330
    assert facts(real_data / "services" / name) == corpus


def test_orals_are_marked(real_data):
    found = read_file(real_data / "corpus/icml2025.jsonl").records
    assert sum(record.presentation == "oral" for record in found) == 120


def test_an_editors_volume_takes_its_venue_from_the_first_entry(real_data):
    found = read_file(real_data / "services/pmlr/v244-editors.bib").records
    assert [(record.venue, record.year) for record in found] == [("UAI", 2024)] * 201
    assert any("Bernhard Schölkopf" in record.authors for record in found)


def test_arxiv_replies(real_data):
    def page(name):
        return arxiv.read_page((real_data / f"services/arxiv/{name}.atom.xml").read_bytes(), name)

    assert page("empty") == ([], [], 0, {})
    assert page("old-style-id").records[0].arxiv_id == "astro-ph/0601001"
    assert len(page("page1").records) == 10 < page("page1").total
    with pytest.raises(FormatError, match="incorrect id format for abc"):
        page("error-400")


def test_an_openreview_reply(real_data):
    found = read_file(real_data / "services/openreview/v2-notes-search.json").records
    assert [record.year for record in found] == [2024, 2024, 2020, 2023, 2027]
    assert found[2].authors == ["Cynthia M. Henderson", "James L. McClelland"]
