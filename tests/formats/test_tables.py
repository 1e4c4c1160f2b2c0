import csv
import io
from datetime import date

import pytest

from reader.formats.fields.names import people
from reader.formats.input_files import read_bytes
from reader.system.errors import FormatError
from tests.formats.samples import only, parsed, records, workbook

ROWS = [
    ["Title", "Authors", "Year", "Abstract"],
    ["Slow Bandits", "Drábková, Zoë; Tarsk, Ilo", "2021", 'We wait, "then" act.\nIt works.'],
    ["Quiet Gradients", "Ilo Müller", "2022", "We damp noise — gently."],
]


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        table(ROWS, ";").encode("cp1252"),
        table(ROWS, "\t").encode("utf-16"),
        ("sep=;\n" + table(ROWS, ";")).encode("utf-8-sig"),
        table([["My papers"], [], ROWS[0], ["", "", "", ""], *ROWS[1:], []]).encode(),
        table([[f" {name.upper()} " for name in ROWS[0]], *ROWS[1:]]).encode(),
        table([["标题", "作者", "年份", "摘要"], *ROWS[1:]]).encode("gb18030"),
        table([*ROWS[:2], ROWS[0], ROWS[2]]).encode(),
        table([["", *row, ""] for row in ROWS]).encode(),
        workbook([["My papers"], [], ROWS[0], [*ROWS[1][:2], 2021.0, ROWS[1][3]], ROWS[2]]),
        workbook(ROWS[:2], [ROWS[0], [*ROWS[2][:2], date(2022, 3, 4), ROWS[2][3]]]),
    ],
    ids=range(10),
)
def test_a_table_as_people_save_it(data):
    clean = parsed(table(ROWS))
    assert clean.records[0].authors == ["Zoë Drábková", "Ilo Tarsk"]
    saved = read_bytes(data, "papers")
    assert (saved.records, saved.problems) == (clean.records, [])


def test_a_table_that_fits_two_encodings_is_read_as_the_user_says():
    data = table(ROWS).encode("mac_roman")
    assert "Windows-1252" in read_bytes(data, "papers").notices[0]
    assert read_bytes(data, "papers", "MacRoman") == parsed(table(ROWS))


@pytest.mark.parametrize(
    "row",
    [
        {
            "Title": "T",
            "Author": "Tarsk, Ilo",
            "Publication Year": "2021",
            "Publication Title": "Hive",
        },
        {
            "Author full names": "Tarsk, Ilo (57200000001)",
            "Title": "T",
            "Year": "2021",
            "Source title": "Hive",
        },
        {
            "Document Title": "T",
            "Authors": "Ilo Tarsk",
            "Publication Year": "2,021",
            "Journal": "Hive",
        },
        {"题名": "T", "作者": "Ilo Tarsk", "发表时间": "2021年3月", "期刊": "Hive"},
    ],
)
def test_column_names_of_other_tools(row):
    record = only(table([row, row.values()]))
    assert (record.title, record.authors, record.year, record.venue) == (
        "T",
        ["Ilo Tarsk"],
        2021,
        "Hive",
    )


def test_zoteros_tags_keywords_and_notes():
    record = only('Title,Manual Tags,Automatic Tags,Notes\nT,a; b,c; d,"<p>one</p>; <p>two</p>"')
    assert (record.tags, record.keywords, record.note) == (["a", "b"], ["c", "d"], "one\n\ntwo")


def test_a_conference_sites_table():
    result = parsed(
        "type,name,virtualsite_url,speakers/authors,abstract\n"
        'Poster,T,https://iclr.cc/virtual/2025/poster/1,"Ilo Tarsk, Zoë Orm",We try.\n'
        'Oral,T,https://iclr.cc/virtual/2025/oral/2,"Ilo Tarsk, Zoë Orm",We try.\n'
        "Invited Talk,Hello,https://iclr.cc/virtual/2025/talk/3,Ilo Tarsk,A talk.\n"
    )
    (record,) = result.records
    assert (record.venue, record.year, record.presentation) == ("ICLR", 2025, "oral")
    assert record.authors == ["Ilo Tarsk", "Zoë Orm"]
    assert result.problems == [
        "papers.txt, line 4: The event is of the type “Invited Talk”, not a paper."
    ]


def test_a_single_column_of_titles():
    assert [each.title for each in records("Title\nSlow, Patient Bandits\nTides\n")] == [
        "Slow, Patient Bandits",
        "Tides",
    ]


def test_quotes_in_unquoted_tab_separated_text():
    assert only('Title\tYear\n"Why" Matters\t2020\n').title == '"Why" Matters'


def test_bad_rows_are_named_by_their_line():
    result = parsed('Title,Year\n"A\nB",2020\n,2021\nSlow, Patient,2022\n')
    assert [record.title for record in result.records] == ["A B"]
    assert "line 4: The record has neither" in result.problems[0]
    assert "line 5: The row has 3 cells" in result.problems[1]


def test_an_open_quote_does_not_swallow_rows():
    with pytest.raises(FormatError, match="line 3: A quote is never closed"):
        parsed('Title,Year\nA,2020\n"B,2021\nC,2022\n')


@pytest.mark.parametrize(
    "data", [b"name,age\nIlo,40\n", workbook([["name", "age"], ["Ilo", 40]])], ids=["csv", "xlsx"]
)
def test_unknown_columns_are_named(data):
    with pytest.raises(FormatError, match=r"no column named Title or Abstract.*name, age"):
        read_bytes(data, "people")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Tarsk, Ilo", ["Ilo Tarsk"]),
        ("van der Orm, Ilo A.", ["Ilo A. van der Orm"]),
        ("Ilo Tarsk, Zoë Orm", ["Ilo Tarsk", "Zoë Orm"]),
        ("Ilo Tarsk, Jr., Zoë Orm, and Bo Li", ["Ilo Tarsk Jr.", "Zoë Orm", "Bo Li"]),
        ("Tarsk, Ilo and Orm, Zoë", ["Ilo Tarsk", "Zoë Orm"]),
        ("Tarsk, I., Orm, Z.B.", ["I. Tarsk", "Z.B. Orm"]),
        ("Tarsk I, de la Orm ZB.", ["I Tarsk", "ZB de la Orm"]),
        ("Tarsk I.; Orm Z.-B.", ["I. Tarsk", "Z.-B. Orm"]),
        ("I Tarsk, ZB Orm, ...", ["I Tarsk", "ZB Orm"]),
        ("张三，李四", ["张三", "李四"]),
        ("Bo LI, Ilo Tarsk, Zoë Orm", ["Bo LI", "Ilo Tarsk", "Zoë Orm"]),
    ],
)
def test_lists_of_names(text, names):
    assert people(text) == names
