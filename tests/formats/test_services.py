import json

import pytest

from reader.formats.fields.names import parts_of_authors
from reader.system.errors import FormatError
from tests.formats.samples import only, parsed, records

CROSSREF = {
    "DOI": "10.5555/a",
    "member": "7",
    "type": "book-chapter",
    "source": "Crossref",
    "title": ["Slow Maps", "Cartes lentes"],
    "subtitle": ["A Survey"],
    "author": [{"given": "Ana", "family": "Garcia Fen"}, {"name": "Tidal Research Group"}],
    "container-title": ["Lecture Notes in Moss", "Fast Rivers"],
    "issued": {"date-parts": [[None]]},
    "published-print": {"date-parts": [[2020, 4]]},
    "page": "3-20",
    "subject": ["Moss, wet"],
    "link": [{"URL": "https://example.org/a.xml"}, {"URL": "https://example.org/a.pdf"}],
    "reference": [{"article-title": "Another"}],
}
OPENALEX = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.5555/a",
    "display_name": "Slow Maps",
    "publication_year": 2020,
    "type": "article",
    "authorships": [
        {"author": {"display_name": "Ivo Tarsk"}, "raw_author_name": "Tarsk, Ilo"},
        {"author": {"display_name": "Oda Vell"}},
    ],
    "abstract_inverted_index": {"moss": [2, 4], "We": [0], "grow": [1], "on": [3]},
    "primary_location": {
        "landing_page_url": "https://example.org/a",
        "pdf_url": None,
        "source": {"display_name": "Moss Days", "type": "conference"},
    },
    "locations": [{"pdf_url": "https://arxiv.org/pdf/2001.01234", "source": None}],
    "biblio": {"volume": "4", "issue": None, "first_page": "3", "last_page": "20"},
    "keywords": [{"display_name": "Moss"}],
}
SCHOLAR = {
    "paperId": "a1",
    "title": "Slow Maps",
    "abstract": None,
    "year": 2019,
    "venue": "International Conference on Machine Learning",
    "journal": {"name": "ArXiv", "volume": "abs/1910.01234"},
    "externalIds": {"ArXiv": "1910.01234", "DOI": "10.5555/a", "DBLP": "conf/icml/Tarsk20a"},
    "openAccessPdf": {"url": "https://example.org/a.pdf"},
    "authors": [{"authorId": None, "name": "Ilo Tarsk"}],
    "publicationTypes": ["JournalArticle"],
    "tldr": {"text": "Maps are slow."},
    "references": [{"paperId": "b2", "title": "Another"}],
}


def envelope(kind, message):
    return {"status": "ok", "message-type": kind, "message": message}


def test_crossref():
    record = only(json.dumps(CROSSREF))
    assert (record.title, record.venue, record.year) == ("Slow Maps: A Survey", "Fast Rivers", 2020)
    assert (record.kind, record.pages, record.doi) == ("incollection", "3-20", "10.5555/a")
    assert (record.pdf_url, record.keywords) == ("https://example.org/a.pdf", ["Moss, wet"])
    assert parts_of_authors(record) == [("Ana", "Garcia Fen", ""), ("", "Tidal Research Group", "")]


def test_crossrefs_journals_are_not_papers():
    with pytest.raises(FormatError, match="journal-list"):
        parsed(json.dumps(envelope("journal-list", {"items": [{"title": "Moss Letters"}]})))


def test_openalex():
    record = only(json.dumps(OPENALEX))
    assert (record.title, record.abstract) == ("Slow Maps", "We grow moss on moss")
    assert (record.authors, record.keywords) == (["Ilo Tarsk", "Oda Vell"], ["Moss"])
    assert (record.venue, record.year, record.kind) == ("Moss Days", 2020, "inproceedings")
    assert (record.volume, record.pages, record.doi) == ("4", "3-20", "10.5555/a")
    assert (record.url, record.arxiv_id) == ("https://example.org/a", "2001.01234")


@pytest.mark.parametrize(
    "index",
    [{"a": [10**12]}, {"a": [-1]}, {"a": ["1"]}, {"a": 1}, "a", {"a" * 9999: list(range(9999))}],
    ids=range(6),
)
def test_an_absurd_inverted_abstract_skips_its_record(index):
    result = parsed(json.dumps([OPENALEX, OPENALEX | {"abstract_inverted_index": index}]))
    assert len(result.records) == 1
    assert "abstract" in result.problems[0]


def test_semantic_scholar():
    record = only(json.dumps(SCHOLAR))
    assert (record.venue, record.year, record.kind) == ("ICML", 2020, "inproceedings")
    assert (record.arxiv_id, record.doi, record.volume) == ("1910.01234", "10.5555/a", "")
    assert (record.authors, record.pdf_url) == (["Ilo Tarsk"], "https://example.org/a.pdf")


def test_a_tldr_is_a_summary_until_the_abstract_comes():
    summed, whole = records(json.dumps([SCHOLAR, SCHOLAR | {"abstract": "We map."}]))
    assert (summed.abstract, summed.provisional_abstract) == ("Maps are slow.", True)
    assert (whole.abstract, whole.provisional_abstract) == ("We map.", False)


def test_semantic_scholars_datasets():
    journal = {"name": "Moss Letters", "volume": "4", "pages": "\n 3-20\n "}
    paper = {"corpusid": 1, "title": "T", "externalids": {"DOI": "10.5555/a"}, "journal": journal}
    result = parsed(f'{json.dumps(paper)}\n{{"corpusid": 1, "abstract": "We map."}}\n')
    (record,) = result.records
    assert (record.venue, record.pages, record.doi) == ("Moss Letters", "3-20", "10.5555/a")
    assert "line 2: The record has no title" in result.problems[0]


@pytest.mark.parametrize(
    ("paper", "reply"),
    [
        (CROSSREF, envelope("work", CROSSREF)),
        (CROSSREF, envelope("work-list", {"facets": {}, "items": [CROSSREF]})),
        (OPENALEX, {"meta": {"count": 1}, "results": [OPENALEX], "group_by": []}),
        (SCHOLAR, {"total": 1, "data": [SCHOLAR]}),
        (SCHOLAR, {"data": [{"isInfluential": True, "citingPaper": SCHOLAR}]}),
        (SCHOLAR, {"data": [{"citedPaper": SCHOLAR}]}),
        (SCHOLAR, {"recommendedPapers": [SCHOLAR]}),
        (SCHOLAR, {"data": [{"authorId": "1", "name": "Ilo Tarsk", "papers": [SCHOLAR]}]}),
    ],
    ids=range(8),
)
def test_replies_alone_in_a_list_and_by_the_line(paper, reply):
    record, line = only(json.dumps(paper)), json.dumps(reply)
    assert records(line) == records(json.dumps(reply, indent=1)) == [record]
    assert records(f"[{line}, {line}]") == records(f"{line}\n{line}\n") == [record, record]


def test_the_report_says_what_a_reply_lacks():
    batch = parsed(json.dumps([None, SCHOLAR, None]), "a.json")
    assert batch.problems == []
    assert batch.notices == ["a.json has 2 empty entries, where no paper was found."]
    page = parsed(json.dumps({"meta": {"count": 1200}, "results": [OPENALEX]}), "a.json")
    assert page.notices == ["a.json holds 1 of the search's 1,200 results."]


@pytest.mark.parametrize("paper", [CROSSREF, OPENALEX, SCHOLAR], ids=range(3))
@pytest.mark.parametrize("odd", [None, 7, "x", [], [7], [[None]], {}, {"name": [{}]}, [{"a": 1}]])
def test_any_field_of_the_wrong_kind_is_read_or_reported(paper, odd):
    result = parsed(json.dumps([paper, *(paper | {name: odd} for name in paper)]))
    assert len(result.records) + len(result.problems) == len(paper) + 1


def test_a_field_that_only_shares_a_databases_name_is_passed_over():
    assert only('{"Title": "T", "links": [{"a": 1}], "references": [{"title": "U"}]}').title == "T"


COPILOT = {"title": "T", "author": "Ana Garcia Fen", "track": "main", "status": "Poster"}
ENTRY = """@inproceedings{fen2024t, title={T}, author={Garcia Fen, Ana}, year={2025},
    booktitle={8th Annual Conference on Robot Learning}, pages={3--20}}"""


@pytest.mark.parametrize(
    ("name", "fields", "published"),
    [
        ("corl2025.json", {}, "CoRL 2025"),
        ("nips2018 (1).json", {"bibtex": "@inproceedings{cut, title={"}, "NeurIPS 2018"),
        ("corl2024.json", {"bibtex": ENTRY}, "CoRL 2024"),
        ("papers2024.json", {"bibtex": ENTRY}, "CoRL 2025"),
        ("papers2024.json", {}, ""),
        ("iclr2025.json", {"status": "Reject"}, "Submitted to ICLR 2025"),
        ("iclr2025.json", {"status": "Withdraw"}, "Submitted to ICLR 2025"),
        ("iclr2017.json", {"status": "Workshop"}, "ICLR Workshop 2017"),
        ("acl2022.json", {"status": "Findings"}, "Findings of ACL 2022"),
    ],
)
def test_paper_copilots_venue(name, fields, published):
    assert only(json.dumps([COPILOT | fields]), name).published == published


def test_paper_copilots_entry_cites_only_an_accepted_paper():
    rows = [COPILOT | {"bibtex": ENTRY, "status": status} for status in ("Oral", "Reject")]
    accepted, rejected = records(json.dumps(rows), "corl2025.json")
    assert (accepted.pages, accepted.citation_key) == ("3-20", "fen2024t")
    assert parts_of_authors(accepted) == [("Ana", "Garcia Fen", "")]
    assert (rejected.kind, rejected.container, rejected.keywords) == ("misc", "", ["Reject"])


def test_paper_copilots_id_is_openreviews_where_its_authors_are():
    row = COPILOT | {"id": "aB1cD2eF3g"}
    linked, other = records(json.dumps([row | {"authorids": "~Ana_Fen1"}, row]), "www2024.json")
    assert (linked.openreview_id, other.url) == ("aB1cD2eF3g", "")


def test_a_bare_reply_of_semantic_scholar_links_to_its_page():
    assert only('{"paperId": "a1", "title": "T"}').url == "https://www.semanticscholar.org/paper/a1"


@pytest.mark.parametrize("reply", [{"error": "Slow down"}, {"message": "Slow down", "code": "429"}])
def test_a_saved_error_is_quoted(reply):
    with pytest.raises(FormatError, match="error in place of papers: Slow down"):
        parsed(json.dumps(reply))
