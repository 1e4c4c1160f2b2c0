import json

import pytest

from reader.formats.export import export_bytes
from reader.formats.fields.names import parts_of_authors
from reader.formats.input_files import read_bytes, read_file
from tests.formats.samples import only, paper, parsed, workbook

FACTS = [
    "Slow Maps",
    "Ilo Tarsk|Oda Vell",
    "2020",
    "Moss Letters",
    "10.5555/a",
    "4",
    "2",
    "3",
    "20",
]


@pytest.mark.parametrize(
    "header",
    [
        "display_name,authorships.raw_author_name,publication_year,"
        "primary_location.source.display_name,ids.doi,biblio.volume,biblio.issue,"
        "biblio.first_page,biblio.last_page",
        "display_name,author_names,publication_date,primary_location_display_name,doi,"
        "biblio_volume,biblio_issue,biblio_first_page,biblio_last_page",
        "Title,Author,Year,Source,DOI,Volume,Issue,First page,Last page",
        "Title,Author(s),Published Year,Journal Title,Item DOI,Journal Volume,Journal Issue,"
        "Start Page,End Page",
        "title,contributors,coverDate,source,doi,volume,issue,pageStart,pageEnd,plink",
        "primary_title,first_authors,year,alternate_title3,doi,volume,number,start_page,end_page",
        "Title-题名,Author-作者,PubTime-发表时间,Source-文献来源,DOI-DOI,Volume-卷,Period-期,起始页,结束页",
        "题名,作者,出版年,刊名,DOI,卷,期,起始页,结束页",
    ],
    ids=range(8),
)
def test_every_value_arrives(header):
    record = only(f"{header}\n{','.join(FACTS)}\n")
    assert (record.title, record.authors) == ("Slow Maps", ["Ilo Tarsk", "Oda Vell"])
    assert (record.published, record.doi) == ("Moss Letters 2020", "10.5555/a")
    assert (record.volume, record.issue, record.pages) == ("4", "2", "3-20")
    assert read_bytes(workbook([header.split(","), FACTS]), "a.xlsx").records == [record]


def test_the_report_names_ignored_columns_where_a_fact_is_missing():
    result = parsed("Title,Writers,Year,Outlet,Blank,Abstract\nT,Ilo,2020,Moss,,We map.", "a.csv")
    assert result.notices == [
        "a.csv has no authors or venue. These columns were ignored: Writers, Outlet"
    ]
    assert parsed("Title,Year\nT,2020").notices == []
    assert (
        parsed("Title,Author,Year,Journal,Abstract,ISSN\nT,Ilo,2020,Moss,We map.,1").notices == []
    )


def test_a_database_is_no_venue():
    assert only("Title,Source\nT,Scopus").venue == ""
    assert only('{"title": "T", "source": "my crawler"}').venue == ""


@pytest.mark.parametrize(
    "names",
    [
        ["Ilo Tarsk", "Oda McVell", "Ana Garcia Fen"],
        ["Ilo LeTarsk", "Bo Le", "Émile Orm", "Oda DeVell"],
        ["XiaoLan Fen", "Ilo J. K. Tarsk", "Bo LI", "Zoë O'Orm-Vell"],
        ["Tidal Research Group"],
    ],
)
def test_springer_runs_its_authors_together(names):
    record = only(f"Item Title,Item DOI,Authors,Content Type\nT,,{''.join(names)},Conference paper")
    assert (record.authors, record.kind) == (names, "inproceedings")


def test_springers_honorifics_are_no_part_of_a_name():
    record = only("Item Title,Item DOI,Authors\nT,,Prof. Dr. Ilo TarskDrew VellDr Ana FenBo Le")
    assert record.authors == ["Ilo Tarsk", "Drew Vell", "Ana Fen", "Bo Le"]


def test_embase_cites_in_its_source():
    record = only("Title,Source\nT,Moss (Fen) (2020) 4:2 (3-20). Date of Publication: 1 May 2020")
    assert record.published == "Moss (Fen) 2020"
    assert (record.volume, record.issue, record.pages) == ("4", "2", "3-20")


def test_whole_numbers_as_pandas_writes_them():
    record = only("title,volume,number,start_page,end_page\nT,4.0,2.0,3.0,20.0")
    assert (record.volume, record.issue, record.pages) == ("4", "2", "3-20")


@pytest.mark.parametrize("column", ["open_access.oa_url", "Open Access Oa Url"])
def test_openalexs_open_copy(column):
    record = only(f"title,authorships.raw_author_name,{column}\nT,Ilo Tarsk,https://a.org/a.pdf")
    assert record.pdf_url == "https://a.org/a.pdf"


def test_ebsco():
    record = only(
        "Article Title,Publication Date,Volume,First Page,Page Count,Subjects,PLink\n"
        'T,="4/3/2024",="04",3,18,Moss ; Maps,https://example.org/a'
    )
    assert (record.year, record.volume, record.pages) == (2024, "04", "3-20")
    assert (record.keywords, record.url) == (["Moss", "Maps"], "https://example.org/a")


def test_cochrane():
    record = only(
        "Title,Source,Keywords,PubMed ID,Cochrane Review Group Code\nT,Moss,*moss; maps,PUBMED 12,A"
    )
    assert (record.venue, record.keywords) == ("Moss", ["moss", "maps"])
    assert record.url == "https://pubmed.ncbi.nlm.nih.gov/12/"


def test_covidence():
    record = only(
        "Title,Issue,Covidence #,Notes,Tags\n"
        'T,"(Tarsk I.) Moss Institute, Fen Town, Farther Marshlands",#1,Wrong moss,Ask; Later'
    )
    assert (record.note, record.tags, record.issue) == ("Wrong moss", ["Ask", "Later"], "")


def test_asreviews_labels_are_tags():
    new = parsed(
        "title,asreview_label,asreview_note,asreview_tag_site_fen\nA,1.0,Good,1\nB,0,,0\nC,,,\n"
    )
    assert [(each.tags, each.note) for each in new.records] == [
        (["ASReview_relevant", "site_fen"], "Good"),
        (["ASReview_irrelevant"], ""),
        ([], ""),
    ]
    old = only("title,included,asreview_ranking,exported_notes_1,notes\nA,1,1,Good,['Mine']")
    assert (old.tags, old.note) == (["ASReview_relevant"], "Mine\n\nGood")
    assert only("title,label_included\nA,1").tags == []


@pytest.mark.parametrize(
    ("cell", "keywords"), [("Moss, wet|Maps", ["Moss, wet", "Maps"]), ("p(y|x)", ["p(y|x)"])]
)
def test_bars_between_keywords(cell, keywords):
    assert only(f'Title,Keyword\nT,"{cell}"').keywords == keywords


@pytest.mark.parametrize(
    "parts",
    [
        [("Ana", "Garcia Fen", ""), ("Ilo", "Tarsk", ""), ("", "Tidal Research Group", "")],
        [("Ana", "Garcia Fen", "Jr.")],
        [("", "Moss; Fen and Sons", ""), ("Oda", "Vell", "")],
    ],
)
def test_csv_keeps_a_stated_split(parts):
    names = [dict(zip(("given", "family", "suffix"), each, strict=True)) for each in parts]
    record = only(json.dumps({"title": "T", "author": names}))
    exported = export_bytes([paper(authors=record.authors, name_parts=record.name_parts)], "csv")
    (again,) = read_bytes(exported, "a.csv").records
    assert (again.authors, parts_of_authors(again)) == (record.authors, parts)


@pytest.mark.parametrize("name", ["openalex.csv", "covidence.csv"])
def test_real_tables(real_data, name):
    facts = json.loads((real_data / "imports/expected.json").read_text(encoding="utf-8"))[name]
    result = read_file(real_data / "imports" / name)
    assert (len(result.records), result.records[0].title) == (facts["papers"], facts["first_title"])
    assert result.problems + result.notices == []
    assert all(each.authors and each.year and each.venue and each.doi for each in result.records)
