import codecs
import gzip
import random
import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reader.formats.decoding import ENCODINGS, detected
from reader.formats.input_files import read_bytes, read_file
from reader.system.errors import FormatError
from tests.formats.samples import ABSTRACTS, workbook


def entry(title):
    return f"@misc{{k,\ntitle={{{title}}},\nabstract={{{ABSTRACTS[0]}}}}}\n"


def titles(parsed):
    return [record.title for record in parsed.records]


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "Zoë’s Café – Größe"),
        ("cp1252", "The 1990–1999 “boom”"),
        ("cp1252", "Les marées à Genève"),
        ("cp1252", "Müller’s Tides"),  # valid GB18030 too
        ("cp1252", "Conceição e as ações do mar são úteis"),
        ("utf-16-le", "Zoë 潮汐"),
        ("gb18030", "潮汐——小港·大海"),
        ("gb18030", "Größe der Gezeiten"),
    ],
)
def test_a_guess_is_named_in_a_form_that_can_be_given_back(encoding, title):
    data = gzip.compress(entry(title).encode(encoding))
    guessed = read_bytes(data, "refs.bib")
    assert (titles(guessed), guessed.guessed_encoding) == ([title], encoding)
    [notice] = guessed.notices
    assert "refs.bib" in notice
    named = read_bytes(data, "refs.bib", re.search(r"\((.+)\)", notice)[1])
    assert (named.records, named.notices, named.guessed_encoding) == (guessed.records, [], "")


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("gb18030", "潮汐"),  # too little to go by
        ("big5", "深度學習於潮汐預測的應用與研究"),
        ("cp932", "ロボットのための強化学習について"),
        ("cp949", "로봇을 위한 강화 학습에 대한 연구"),
        ("cp1251", "Обучение с подкреплением для роботов"),
        ("cp1250", "Dvořák a Łódź: příliš žluťoučký"),
        ("mac-roman", "Les marées à Genève"),
        *((f"utf-{bits}-{end}", "Zoë 潮汐") for bits in (16, 32) for end in ("le", "be")),
    ],
)
def test_what_is_not_guessed_is_never_misread_silently_and_can_be_named(encoding, title):
    data = gzip.compress(entry(title).encode(encoding))
    with suppress(FormatError):
        guessed = read_bytes(data, "refs.bib")
        assert ENCODINGS[guessed.guessed_encoding] in guessed.notices[-1]
    named = read_bytes(data, "refs.bib", re.search(r"\((.+)\)", ENCODINGS[encoding])[1])
    assert (titles(named), named.notices, named.guessed_encoding) == ([title], [], "")


def test_the_only_evidence_may_be_far_in():
    text = entry("Slow Bandits") * 1000 + entry("Müller’s Tides")
    assert titles(read_bytes(text.encode("cp1252"), "a"))[-1] == "Müller’s Tides"


def test_two_chinese_characters_far_in_make_a_guess_that_can_be_overruled():
    data = (entry("Slow Bandits") * 1000 + entry("必读")).encode("gb18030")
    guessed = read_bytes(data, "a")
    assert ENCODINGS[guessed.guessed_encoding] in guessed.notices[-1]
    assert titles(read_bytes(data, "a", "gb18030"))[-1] == "必读"


@pytest.mark.parametrize("title", ["A", "é", "潮汐", "λOBD", "$σ$-Graphs", "On coding: cp1251 é"])
def test_utf8_is_never_a_guess(title):
    result = read_bytes(f"Title\n{title}\n".encode(), "a")
    assert (titles(result), result.notices, result.guessed_encoding) == ([title], [], "")


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name.startswith(("utf", "gb"))])
def test_a_byte_order_mark_is_no_guess_and_no_text(encoding, is_named):
    result = read_bytes("\ufeffTitle\nZoë\n".encode(encoding), "a", encoding * is_named)
    assert (titles(result), result.notices, result.guessed_encoding) == (["Zoë"], [], "")


def test_a_named_encoding_overrules_the_file(tmp_path):
    (tmp_path / "a").write_bytes("Title\nRok 1989: město".encode("iso8859-2"))
    assert titles(read_file(tmp_path / "a", "Latin2")) == ["Rok 1989: město"]
    assert titles(read_bytes("Title\né".encode(), "a", "cp1252")) == ["Ã©"]


def test_a_workbook_ignores_the_encoding():
    assert titles(read_bytes(workbook([["Title"], ["潮汐"]]), "a", "ascii")) == ["潮汐"]


@pytest.mark.parametrize(
    "encoding",
    ["klingon", "hex", "rot13", "zlib", "idna", "undefined", "unicode_escape", "\0", " "],
)
def test_only_text_encodings_can_be_named(encoding):
    with pytest.raises(FormatError, match=r"refs\.bib.*not a text encoding"):
        read_bytes(b"Title\nA\n", "refs.bib", encoding)


@pytest.mark.parametrize(
    ("data", "encoding", "byte"),
    [
        (b"Title\r\nA\r\ncaf\xe9\r\n", "UTF-8", "0xE9"),
        (b"\xef\xbb\xbfTitle\rA\r\xe9", "utf-8-sig", "0xE9"),
        (b"Title\nA\n\x81", "Windows-1252", "0x81"),
        ("Title\nA\nB".encode("utf-16")[:-1], "UTF-16", "0x42"),
    ],
)
def test_bytes_that_do_not_fit_are_located(data, encoding, byte):
    with pytest.raises(FormatError, match=rf"refs\.csv, line 3: The byte {byte} .* {encoding}"):
        read_bytes(data, "refs.csv", encoding)


@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("damage", [b"caf\xe9 noir\n", "潮".encode()[:-1]])
def test_damaged_utf8_is_not_misread_silently(start, damage):
    text = "Year,Title\n2020,The tides as Zoë saw them\n2021,"
    result = read_bytes(start + text.encode() + damage, "a")
    assert ENCODINGS[result.guessed_encoding] in result.notices[-1]


@pytest.mark.parametrize("title", ["Zoë Drábková’s tides", "潮汐地图"])
def test_a_stray_byte_in_utf8_costs_only_its_own_letter(title):
    result = read_bytes(f"Year,Title\n2020,{title}\n2021,".encode() + b"Caf\xe9 noir\n", "a")
    assert titles(result) == [title, "Caf\ufffd noir"]
    assert result.notices[0].startswith("a, line 3: A byte is not valid UTF-8")


@pytest.mark.parametrize("damage", [b"caf\xe9 noir", "海潮".encode()[:-1]])
def test_named_utf8_refuses_a_damaged_letter_and_gives_its_line(damage):
    with pytest.raises(FormatError, match=r"a, line 3: The byte .* cut off or damaged"):
        read_bytes("Title\n潮汐 by Zoë\n".encode() + damage, "a", "UTF-8")


@pytest.mark.parametrize("times", [1, 500])
def test_a_file_in_another_encoding_does_not_pass_as_damaged(times):
    with pytest.raises(FormatError, match="is in another encoding"):
        read_bytes(("Title\n" + "稀疏图上的路由\n" * times).encode("gb18030"), "a", "UTF-8")


def test_a_refusal_names_the_guess():
    with pytest.raises(FormatError, match=r"not a list of papers.*guessed.*Windows-1252"):
        read_bytes("Tea at the café.".encode("cp1252"), "a")


def test_what_fits_no_encoding_is_refused():
    with pytest.raises(FormatError, match=r"refs\.bib is not a text file.*or it is damaged"):
        read_bytes(random.Random(0).randbytes(5000), "refs.bib")


def test_utf16_that_is_cut_off_is_refused():
    with pytest.raises(FormatError, match=r"refs\.bib is not a text file.*or it is damaged"):
        read_bytes(entry("Zoë").encode("utf-16")[:-1], "refs.bib")


# Untidy as UTF-8, and so liable to score better in another encoding.
_UNTIDY = st.text("éα$_²→\x1b潮aA ±😀\\ßЖ\n")


@pytest.mark.slow
@settings(max_examples=1000)
@given(
    st.text(st.characters(codec="utf-8", min_codepoint=1)) | _UNTIDY, st.sampled_from([1, 2, 1000])
)
@example("# coding: cp1252\né", 1)
def test_any_valid_utf8_is_read_as_that(text, times):
    for whole in (text * times, f"Title\n{text * times}"):
        assert detected(whole.encode(), "a") == (whole.removeprefix("\ufeff"), "")
