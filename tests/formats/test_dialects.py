"""Web of Science, RefWorks, the Chinese databases and EndNote XML."""

import json

import pytest

from reader.formats.input_files import read_bytes, read_file
from reader.system.errors import FormatError
from tests.formats.samples import only, parsed, records

CHINESE = {
    "E-Study": "DataType: 1\nTitle-题名: 稀疏图上的路由\nAuthor-作者: 林知远;贺兰青;\n"
    "Source-刊名: 苔藓学报\nYear-年: 2024\nKeyword-关键词: 路由;;稀疏图\n"
    "Summary-摘要: <正>本文提出一种\n路由方法。\nPeriod-期: 03\nRoll-卷: 19\nPageCount-页数: 3\n"
    "Page-页码: 7-9\nSrcDatabase-来源库: 期刊\nLink-链接: https://link.cnki.net/doi/10.5555/a",
    "custom": "SrcDatabase-来源库:  期刊\nTitle-题名:  稀疏图上的路由\n"
    "Author-作者:  林知远;贺兰青;\nSource-文献来源:  苔藓学报\nKeyword-关键词:  路由;;稀疏图\n"
    "Summary-摘要:  本文提出一种路由方法。\n"
    "PubTime-发表时间:  2024-03-01\nVolume-卷: 19\nPeriod-期: 03\nPageCount-页码: 7-9\n"
    "DOI-DOI:  10.5555/a",
    "RefWorks": "RT Journal Article\nSR 1\nA1林知远,贺兰青\nT1 稀疏图上的路由\nJF 苔藓学报\n"
    "YR 2024\nIS 03\nvo 19\nOP 7-9\nK1 路由;稀疏图\nAB 本文提出一种路由方法。\nDO 10.5555/a\n"
    "NO 作者个数:2; 第一作者:林知远\nDS CNKI",
    "NoteExpress": "{Reference Type}: Journal Article\n{Title}: 稀疏图上\n的路由\n"
    "{Author}: 林知远;贺兰青;\n{Journal}: 苔藓学报\n{Year}: 2024\n{Volume}: 19\n{Issue}: 03\n"
    "{Pages}: 7-9\n{Keywords}: 路由,稀疏图,\n{Abstract}: 本文提出一种路由方法。\n{DOI}: 10.5555/a\n"
    "{Notes}: 11-0000/TP\n{Database Provider}: CNKI",
    "Wanfang": "{Reference Type}: Journal Article\n{Title}: 稀疏图上的路由\n"
    "{Translated Title}: Routing\n{Author}: 林知远\n{Author}: 贺兰青\n{Translated Author}: LIN Z\n"
    "{Journal}: 苔藓学报\n{Year}: 2024\n{Volume}: 19\n{Issue}: 03\n{Pages}: 7-9\n{Keywords}: 路由\n"
    "{Keywords}: 稀疏图\n{Abstract}: 本文提出一种路由方法。\n{DOI}: 10.5555/a",
    "EndNote": "%0 Journal Article\n%A 林知远 %A 贺兰青\n%+: 苔藓大学\n%T 稀疏图上的路由\n"
    "%J 苔藓学报\n%J Moss Letters\n%D 2024\n%V 19\n%N 03\n%P 3\n%K 路由 稀疏图\n"
    "%X 本文提出一种路由方法。\n%P 7-9\n%R 10.5555/a\n%W CNKI",
    "RIS": "TY  - JOUR\nAU  - 林知远;贺兰青;\nTI  - 稀疏图上的路由\nT2  - 苔藓学报\nPY  - 2024\n"
    "VL  - 19\nIS  - 03\nSP  - 7-9\nKW  - 路由;稀疏图\nAB  - 本文提出一种路由方法。\n"
    "DO  - 10.5555/a\nER  - ",
}
WOS = (
    "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Tarsk, I\n   Garcia Fen, A\n"
    'AF Tarsk, Ilo\n   Garcia Fen, Ana\nTI "Slow" maps of\n   tidal moss\nSO MOSS LETTERS\n'
    "DT Article; Early Access\nDE moss; tidal\n   maps\nID GROWTH\nAB We map\n   moss.\n"
    "CR Orm D, 2001, FEN, V1, P2\nVL 4\nIS 2\nBP 5\nEP 21\nDI 10.5555/b\nEA MAR 2023\nPM 123\n"
    "ER\n\nEF"
)
WOS_TABLE = (
    "PT\tAU\tAF\tTI\tSO\tDT\tDE\tID\tAB\tPY\tVL\tIS\tBP\tEP\tDI\tEA\tPM\n"
    'J\tTarsk, I; Garcia Fen, A\tTarsk, Ilo; Garcia Fen, Ana\t"Slow" maps of tidal moss\t'
    "MOSS LETTERS\tArticle; Early Access\tmoss; tidal maps\tGROWTH\tWe map moss.\t\t4\t2\t5\t21\t"
    "10.5555/b\tMAR 2023\t123\t\n"
)
XML = '<?xml version="1.0" encoding="UTF-8"?><xml><records>{}</records></xml>'


def facts(record, expected):
    return {name: getattr(record, name) for name in expected}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("dialect", CHINESE)
def test_chinese_databases(dialect, encoding):
    expected = {
        "title": "稀疏图上的路由",
        "authors": ["林知远", "贺兰青"],
        "abstract": "本文提出一种路由方法。",
        "keywords": ["路由", "稀疏图"],
        "venue": "苔藓学报",
        "year": 2024,
        "kind": "article",
        "volume": "19",
        "issue": "03",
        "pages": "7-9",
        "doi": "10.5555/a",
        "note": "",
    }
    result = read_bytes(CHINESE[dialect].replace("\n", "\r\n").encode(encoding), "a.txt")
    assert [facts(each, expected) for each in result.records] == [expected]


@pytest.mark.parametrize("between", ["", "\ufeff", "\n", "\n\ufeff", "\n\n\n"])
@pytest.mark.parametrize("text", [*CHINESE.values(), WOS, WOS_TABLE], ids=[*CHINESE, "WoS", "tab"])
def test_joined_files(text, between):
    assert records(text + between + text) == [only(text)] * 2


@pytest.mark.parametrize("text", [*CHINESE.values(), WOS], ids=[*CHINESE, "WoS"])
def test_an_indented_paste(text):
    assert only("    " + text.replace("\n", "\n    ")) == only(text)


@pytest.mark.parametrize(
    ("text", "kind", "venue"),
    [
        (
            "DataType: 2\nTitle-题名: 苔\nSource-学位授予单位: 甲\nDegree-学位: 硕士",
            "mastersthesis",
            "甲",
        ),
        ("DataType: 3\nTitle-题名: 苔\nMeeting-会议名称: 甲", "inproceedings", "甲"),
        ("SrcDatabase-来源库: 博士\nTitle-题名: 苔\nSource-文献来源: 甲", "phdthesis", "甲"),
        ("SrcDatabase-来源库: 中国会议\nTitle-题名: 苔", "inproceedings", ""),
        ("{Reference Type}: 学位论文\n{Title}: 苔\n{Publisher}: 甲", "phdthesis", "甲"),
        ("RT Dissertation/Thesis\nT1 苔\nPB 甲\nCL 硕士", "mastersthesis", "甲"),
        ("RT Book, Section\nT1 Moss\nT2 Fens", "incollection", "Fens"),
        ("%0 Thesis\n%T 苔\n%I 甲\n%9 碩士", "mastersthesis", "甲"),
        ("PT B\nTI Moss\nSO FENS\nDT Article; Book Chapter\nER", "incollection", "FENS"),
        ("PT S\nTI Moss\nCT Fen Days\nDT Proceedings Paper\nER", "inproceedings", "Fen Days"),
        ("PT J\nTI Moss\nSO FENS\nDT Article; Proceedings Paper\nER", "article", "FENS"),
    ],
)
def test_kinds(text, kind, venue):
    record = only(text)
    assert (record.kind, record.venue) == (kind, venue)


@pytest.mark.parametrize(
    "text",
    [
        "%A Tarsk, Ilo\n%T One\n\n%T Two\n%A Vell, Oda\n",
        "Title-题名: One\nAuthor-作者: Ilo Tarsk\nTitle-题名: Two\nAuthor-作者: Oda Vell\n",
        "OWN - ERIC\nTI  - One\nAU  - Tarsk, Ilo\nISBN - 1\nOWN - ERIC\nTI  - Two\nAU  - Vell, Oda",
    ],
)
def test_records_without_their_usual_first_tag(text):
    found = [(each.title, each.authors) for each in records(text)]
    assert found == [("One", ["Ilo Tarsk"]), ("Two", ["Oda Vell"])]


def test_refworks():
    record = only(
        "Refworks Export Tagged Format\n\nRT=Reference Type\nT1=Primary Title\n\n"
        "RT Journal Article\nSR Electronic(1)\nID 27\nA1 Tarsk,Ilo\nA1 Vell,Oda\nT1 Moss\nSP 5\n"
        "OP 9\nK1 Aged, 80 and over\nK1 Moss\nAB We grow it.\nAI helps.\nNO reread\n"
    )
    expected = {
        "authors": ["Ilo Tarsk", "Oda Vell"],
        "abstract": "We grow it.\nAI helps.",
        "keywords": ["Aged, 80 and over", "Moss"],
        "pages": "5-9",
        "citation_key": "",
        "note": "reread",
    }
    assert facts(record, expected) == expected


def test_web_of_science():
    expected = {
        "title": '"Slow" maps of tidal moss',
        "authors": ["Ilo Tarsk", "Ana Garcia Fen"],
        "name_parts": {"Ana Garcia Fen": ["Ana", "Garcia Fen", ""]},
        "abstract": "We map moss.",
        "keywords": ["moss", "tidal maps", "GROWTH"],
        "venue": "MOSS LETTERS",
        "year": 2023,
        "pages": "5-21",
        "doi": "10.5555/b",
        "url": "https://pubmed.ncbi.nlm.nih.gov/123/",
    }
    assert facts(only(WOS), expected) == expected
    for encoding in ("utf-8", "utf-16"):
        assert read_bytes(WOS_TABLE.encode(encoding), "a.txt").records == [only(WOS)]


@pytest.mark.parametrize(
    ("lines", "authors"),
    [
        ("AU Tarsk IA\n   VELL O", ["IA Tarsk", "O VELL"]),
        ("AF Tarsk, Ilo, V\n   Orm, D F 2nd", ["Ilo V Tarsk", "D F Orm 2nd"]),
        ("AU Tarsk, Ilo (ilo@example.org)", ["Ilo Tarsk"]),
        ("AU [Anonymous]\nCA Tide and Moss Group", ["Tide and Moss Group"]),
    ],
)
def test_web_of_sciences_names(lines, authors):
    assert only(f"PT J\n{lines}\nTI Moss\nER").authors == authors


@pytest.mark.parametrize(
    "start", ["TY  - JOUR\nID  - a\nTI  - Moss\nAU  - ", "%0 Book\n%T Moss\n%A "]
)
def test_authors_joined_in_one_field(start):
    record = only(f"{start}Tarsk I., Vell O., Fen A. and Orm D.")
    assert record.authors == ["I. Tarsk", "O. Vell", "A. Fen", "D. Orm"]


@pytest.mark.parametrize("dashes", ["-–--", "––––", "——-—"])
def test_ris_whose_hyphens_became_dashes(dashes):
    record = only("TY  {} JOUR\nTI  {} Tides – a survey\nPY  {} 2024\nER  {}\n".format(*dashes))
    assert (record.title, record.year) == ("Tides – a survey", 2024)


def test_ris_with_one_space_before_each_dash():
    record = only("TY - JOUR\nTI - Moss\nAU - Tarsk, Ilo\nAD - Fen College\nER - ")
    assert record.authors == ["Ilo Tarsk"]


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("header", ["PT|AU|DE|TI", "PT|AU|DE|TI|My mark", '"PT"|"AU"|"DE"|"TI"'])
def test_a_table_that_excel_saved_again(header, delimiter):
    record = only(f'{header}\nJ|"Tarsk, I"||"Slow, ""wet""\nmaps"\n'.replace("|", delimiter))
    assert (record.title, record.authors) == ('Slow, "wet" maps', ["I Tarsk"])


def test_a_table_that_a_script_saved_again():
    assert only('PT\tAU\tTI\tSO\nJ\tTarsk, I\t"""Wet"" maps"\tFens').title == '"Wet" maps'


def test_a_row_with_a_stray_tab_is_named():
    result = parsed("PT\tAU\tTI\tSO\nJ\t\tA\tB\nJ\t\tC\tD\tE\n", "a.txt")
    assert result.problems == ["a.txt, line 3: The row has 5 cells, but the header has 4."]


def test_endnotes_own_xml():
    record = only(
        XML.format(
            '<record><ref-type name="Conference Proceedings">10</ref-type><contributors><authors>'
            "<author><style>Tarsk, Ilo</style></author><author><style>Moss Board,</style></author>"
            "</authors><secondary-authors><author>Orm, D</author></secondary-authors>"
            "</contributors><titles><title>\n  <style>Maps of </style><style>Sphagnum</style>"
            "<style> </style><style>mo</style>\n  <style>ss&#x1E;</style></title>"
            "<secondary-title>Fen Days</secondary-title></titles><dates><year>2020</year></dates>"
            "<urls><related-urls><url>&lt;Go to ISI&gt;://1</url><url>https://example.org/a</url>"
            "</related-urls><pdf-urls><url>internal-pdf://a.pdf</url></pdf-urls></urls>"
            "<notes><style>1234-5678&#xD;Tarsk, Ilo&#xD;Journal Article&#xD;"
            "Fen Res. 2020 Mar;4(2):5-9.</style></notes>"
            "<research-notes><style>one&#xD;two</style></research-notes></record>"
        )
    )
    expected = {
        "title": "Maps of Sphagnum moss",
        "authors": ["Ilo Tarsk", "Moss Board"],
        "kind": "inproceedings",
        "venue": "Fen Days",
        "year": 2020,
        "url": "https://example.org/a",
        "pdf_url": "",
        "note": "one\ntwo",
    }
    assert facts(record, expected) == expected


def test_mendeleys_and_zoteros_xml_joined():
    text = XML.format(
        '<record><ref-type name="Report">10</ref-type><titles><title>Moss</title></titles>'
        "<periodical><full-title>Fens</full-title></periodical><issue>3</issue><label>t20</label>"
        "<urls><web-urls><url>https://example.org/a</url></web-urls></urls><research-notes>"
        "&lt;p&gt;Comment: 9 pages&lt;/p&gt;&lt;p&gt;mine&lt;/p&gt;</research-notes></record>\n"
        "<record><titles/></record>"
    )
    expected = {"kind": "techreport", "venue": "Fens", "issue": "3", "citation_key": "t20"}
    expected |= {"url": "https://example.org/a", "note": "mine"}
    result = parsed(f"{text}\n{text}", "a.xml")
    assert [facts(each, expected) for each in result.records] == [expected] * 2
    assert [problem[:13] for problem in result.problems] == ["a.xml, line 2", "a.xml, line 4"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n<xml><records>\n<record>", "line 4: The XML is cut off"),
        ('<!DOCTYPE xml [<!ENTITY a "b">]><xml><records>&a;</records></xml>', "entities"),
        (XML.format("\n<record>" * 500), "line 100: The XML is nested more than 100 deep"),
        (XML.format(""), "holds no papers"),
    ],
)
def test_bad_xml(text, cause):
    with pytest.raises(FormatError, match=cause):
        parsed(text)


def test_real_exports(real_data):
    folder = real_data / "imports"
    expected = json.loads((folder / "expected.json").read_bytes())
    found = {}
    for name in ("wos-plain.txt", "wos-tab.txt", "cnki-noteexpress.net", "endnote.xml"):
        result = read_file(folder / name)
        found[name] = result.records
        assert (len(result.records), result.records[0].title, result.problems) == (
            expected[name]["papers"],
            expected[name]["first_title"],
            [],
        )
    assert found["wos-plain.txt"] == found["wos-tab.txt"]
    assert all(each.authors and each.year and each.venue for each in found["wos-tab.txt"])
    assert not any(each.note for each in found["cnki-noteexpress.net"])
