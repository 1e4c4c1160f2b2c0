import json

import pytest

from reader.formats.export import export_bytes
from reader.formats.fields.citation_keys import base_citation_key
from reader.formats.fields.misreadings import is_misreading
from reader.formats.fields.names import authors_of, byline_in, parts_of_authors, people
from reader.formats.input_files import read_bytes
from reader.records.paper import Paper
from tests.formats.samples import only

TWO = ["林知远", "贺兰青"]
FOUR = ["I. Tarsk", "O. Vell", "A. Fen", "D. Orm"]


def from_bibtex(authors):
    return only(f"@article{{a, title={{Slow Maps}}, year=2024, author={{{authors}}}}}")


def exported(record, format):
    return export_bytes([Paper(id=1, **vars(record))], format)


@pytest.mark.parametrize("read", [authors_of, people, lambda text: from_bibtex(text).authors])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("林, 知远", ["林知远"]),
        ("林,知远", ["林知远"]),
        ("欧阳, 竹", ["欧阳竹"]),
        ("欧阳, 知远", ["欧阳知远"]),
        ("林 知远", ["林知远"]),
        ("知远 林", ["林知远"]),
        ("林\u3000竹", ["林竹"]),
        ("山田, 太郎", ["山田太郎"]),
        ("佐々木 さくら", ["佐々木さくら"]),
        ("김, 민수", ["김민수"]),
        ("タルスク, イロ", ["イロ タルスク"]),
        ("伊洛·塔斯克", ["伊洛·塔斯克"]),
        ("林知远;贺兰青;", TWO),
        ("林知远；贺兰青", TWO),
        ("林知远,贺兰青", TWO),
        ("林知远,贺兰青,", TWO),
        ("林知远 贺兰青", TWO),
        ("林知远1,2 贺兰青2*", TWO),
        ("林知远[1,2];贺兰青[2]", TWO),
        ("林知远(潮汐大学);贺兰青①", TWO),
        ("张三, 李四", ["张三", "李四"]),
        ("张三 李 四 王五", ["张三", "李四", "王五"]),
        ("김민수, 이영희", ["김민수", "이영희"]),
        ("林知远, Ilo Tarsk, 贺兰青", ["林知远", "Ilo Tarsk", "贺兰青"]),
        ("林知远;潮汐研究课题组", ["林知远", "潮汐研究课题组"]),
        ("潮汐大学(北京)研究中心", ["潮汐大学(北京)研究中心"]),
        ("Tarsk I., Vell O., Fen A. and Orm D.", FOUR),
        ("Tarsk, I., Vell, O., Fen, A., Orm, D.", FOUR),
        ("Tarsk I., Vell O.", FOUR[:2]),
        ("I. Tarsk, O. Vell", FOUR[:2]),
        ("Tarsk, Ilo; Vell, Oda", ["Ilo Tarsk", "Oda Vell"]),
        ("Ilo Tarsk1,2, Oda Vell2*, Ana Fen†", ["Ilo Tarsk", "Oda Vell", "Ana Fen"]),
        ("Tarsk, Ilo, Jr.", ["Ilo Tarsk Jr."]),
        ("Tarsk, Jr., Ilo", ["Ilo Tarsk Jr."]),
        ("Tarsk Jr., Ilo", ["Ilo Tarsk Jr."]),
        ("Tarsk, Ilo, III", ["Ilo Tarsk III"]),
        ("Ilo Tarsk, III", ["Ilo Tarsk III"]),
        ("Tarsk, IV", ["IV Tarsk"]),
        ("M&uuml;ller, Oda", ["Oda Müller"]),
        ("Tidal Systems, Inc.", ["Tidal Systems, Inc."]),
    ],
)
def test_any_field_of_authors(read, text, names):
    assert read(text) == names


@pytest.mark.parametrize("read", [authors_of, byline_in])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("林知远, 贺兰青, 等", TWO),
        ("林知远、贺兰青等", TWO),
        ("Tarsk I. B., Vell O., et al.", ["I. B. Tarsk", "O. Vell"]),
        ("Tarsk, Ilo et al.", ["Ilo Tarsk"]),
        ("Tarsk, Ilo; Vell, Oda; others", ["Ilo Tarsk", "Oda Vell"]),
    ],
)
def test_a_list_that_is_cut_short_says_so(read, text, names):
    assert read(text) == [*names, "et al."]


@pytest.mark.parametrize(
    "name",
    [
        "Tide and Harbour Administration",
        "Centre for Tides and Harbour Safety",
        "Department of Moss, University of Fen, Oslo",
        "Bo LI",
    ],
)
def test_a_field_for_one_name_is_not_cut(name):
    assert authors_of(name) == [name]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (r"H\o{}gsk\aa{}r, Ilo", "Ilo Høgskår"),
        (r"Tar\ifmmode \check{s}\else \v{s}\fi{}k, Lu\'{\i{}}s", "Luís Taršk"),
        (r"Nguy\~{\^e}n, {\DJ}\d{u}c", "Đục Nguyễn"),
        (r"\textcommabelow{S}erb, {\relax Th}ea", "Thea Șerb"),
        (r"O\textquotesingle Vell, Fran\ccois", "François O'Vell"),
        (r"Ilo \textsc{Tarsk}$^{1,2}$\thanks{Equal work}", "Ilo Tarsk"),
        (r"M$\ddot{u}$ller, Oda\,B.", "Oda B. Müller"),
        (r"{\TH}\'ora Gu{\dh}\-vell", "Þóra Guðvell"),
        (r"Tarsk, Lu\’{i}s", "Luís Tarsk"),
        (r"{\noopsort{Orm}}van Orm, Ilo", "Ilo van Orm"),
    ],
)
def test_tex_in_names(source, name):
    assert from_bibtex(source).authors == [name]
    assert only(json.dumps([{"title": "Moss", "authors": [source]}])).authors == [name]


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json", "jsonl"])
def test_the_stated_split_survives_a_round_trip(format):
    record = from_bibtex(
        "Garcia Fen, Ana and {Tidal Research Group} and {Open Moss} and 林, 知远 and Oda {Vell Orm}"
        " and van Orm, Jr., Ilo and {Fen O.}, Ana M. and {Tide and Dough, Inc.} and S., Karvik"
    )
    assert parts_of_authors(record) == [
        ("Ana", "Garcia Fen", ""),
        ("", "Tidal Research Group", ""),
        ("", "Open Moss", ""),
        ("知远", "林", ""),
        ("Oda", "Vell Orm", ""),
        ("Ilo", "van Orm", "Jr."),
        ("Ana M.", "Fen O.", ""),
        ("", "Tide and Dough, Inc.", ""),
        ("Karvik", "S.", ""),
    ]
    (back,) = read_bytes(exported(record, format), "export").records
    if format == "bibtex":
        del record.name_parts["林知远"]
    assert (back.authors, back.name_parts) == (record.authors, record.name_parts)


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ("林, 知远", "{林知远}"),
        ("{林}, {知远} and Tarsk, Ilo", r"{\empty{}林知远} and Tarsk, Ilo"),
    ],
)
def test_bibtex_gets_a_chinese_name_whole(names, written):
    assert f"author = {{{written}}}" in exported(from_bibtex(names), "bibtex").decode()


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("family=Orm, given=Ilo, prefix=van, useprefix=true", [("Ilo", "van Orm", "")]),
        ("given=Ana, family={Garcia Fen}, suffix=Jr.", [("Ana", "Garcia Fen", "Jr.")]),
        ("family=Orm, given=Ilo, prefix=d'", [("Ilo", "d'Orm", "")]),
        ("Ilo ten Orm and et al.", [("Ilo", "ten Orm", ""), ("", "et al.", "")]),
        ("Tarsk, I.and Vell, O.", [("I.", "Tarsk", ""), ("O.", "Vell", "")]),
        ("林知远and贺兰青", [("", name, "") for name in TWO]),
    ],
)
def test_rarer_forms_in_bibtex(source, parts):
    assert parts_of_authors(from_bibtex(source)) == parts


def test_padding_does_not_lose_the_stated_split():
    authors = [{"family": "Garcia Fen\0", "given": "Ana"}]
    record = only(json.dumps([{"type": "book", "title": "Moss", "author": authors}]))
    assert parts_of_authors(record) == [("Ana", "Garcia Fen", "")]


def test_exports_and_keys_have_the_stated_family_name():
    record = from_bibtex("Garcia Fen, Ana and {Open Moss}")
    assert b"author = {Garcia Fen, Ana and {Open Moss}}" in exported(record, "bibtex")
    assert b"AU  - Garcia Fen, Ana\r\nAU  - Open Moss,\r\n" in exported(record, "ris")
    assert json.loads(exported(record, "csl-json"))[0]["author"] == [
        {"family": "Garcia Fen", "given": "Ana"},
        {"literal": "Open Moss"},
    ]
    record.citation_key = ""
    assert base_citation_key(record) == "garciafen2024slow"


@pytest.mark.parametrize(
    "authors",
    [
        [{"family": "林", "given": "知远"}, {"family": "贺", "given": "兰青"}],
        [{"literal": "林知远;贺兰青"}],
        ["知远 林", "贺 兰青"],
    ],
)
def test_chinese_names_in_json(authors):
    assert only(json.dumps([{"type": "book", "title": "路由", "author": authors}])).authors == TWO


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        (["知远 林", "竹 欧阳"], ["林知远", "欧阳竹"]),
        (["太郎 山田"], ["山田太郎"]),
        (["林知远;贺兰青;"], TWO),
        (["贺兰青 林知远"], TWO),
        (["林知远1", "贺兰青2*", "等"], [*TWO, "et al."]),
        (["欧阳", "竹"], ["欧阳竹"]),
        (["Tarsk I., Vell O., Fen A.", "Orm D."], FOUR),
        (["Vell O. Tarsk I."], FOUR[:2]),
        (["Tarsk I."], FOUR[:1]),
        (["Tarsk IV"], ["IV Tarsk"]),
        (["Ilo Jr. Tarsk"], ["Ilo Tarsk Jr."]),
        (["Oda M&uuml", "ller", "Ilo Tarsk"], ["Oda Müller", "Ilo Tarsk"]),
        (["Oda M&uuml;ller"], ["Oda Müller"]),
        ([r"Thea \textcommabelow{S}erb"], ["Thea Șerb"]),
    ],
)
def test_a_misreading_is_known(stored, read):
    assert is_misreading(stored, read)
    assert not is_misreading(read, stored)


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        (TWO, TWO),
        (TWO, TWO[::-1]),
        (["知远 林"], TWO),
        (["Oda Muller"], ["Oda Müller"]),
        (["I. Tarsk"], ["Ilo Tarsk"]),
        (["Wang Bo"], ["Bo Wang"]),
    ],
)
def test_other_differences_are_no_misreading(stored, read):
    assert not is_misreading(stored, read)


@pytest.mark.parametrize(
    "cell",
    [
        "Tarsk, Ilo; Vell, Oda and Fen, Ari",
        "Tarsk, Ilo & Vell, Oda; Fen, Ari",
        "Tarsk, Ilo; Vell, Oda; & Fen, Ari",
        "Tarsk, Ilo, Vell, Oda and Fen, Ari",
        "Ilo Tarsk; Oda Vell and Ari Fen",
        "Ilo Tarsk, Oda Vell; Ari Fen",
        "Ilo Tarsk | Oda Vell, and Ari Fen",
    ],
)
def test_a_cell_may_mix_its_separators(cell):
    assert only(f'title,authors\nTides,"{cell}"').authors == ["Ilo Tarsk", "Oda Vell", "Ari Fen"]


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Tarsk, Ilo; Food and Drug Agency", ["Ilo Tarsk", "Food and Drug Agency"]),
        ("Tarsk, Ilo; Garcia Fen, Ana Maria", ["Ilo Tarsk", "Ana Maria Garcia Fen"]),
        ("林知远、贺兰青和王和平", ["林知远", "贺兰青", "王和平"]),
    ],
)
def test_mixed_separators_cut_no_name_in_two(cell, authors):
    assert only(f'title,authors\nTides,"{cell}"').authors == authors
