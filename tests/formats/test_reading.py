"""Recognising formats, refusing others, and the limits."""

import contextlib
import gzip
import io
import json
import subprocess
import sys
import tracemalloc
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reader.formats.export import export_bytes
from reader.formats.fields.venues import well_known_venue
from reader.formats.input_files import read_bytes, read_file
from reader.system import limits
from reader.system.errors import FormatError
from tests.formats.samples import ABSTRACTS, only, paper, parsed


def archive(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


REFUSED = {
    "is empty": b" \n",
    "PDF": b"%PDF-1.7\n",
    "HTML": f"<!DOCTYPE html>\n<p>{ABSTRACTS[0]}".encode(),
    "SQLite": b"SQLite format 3\0",
    "xls": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "docx": archive(**{"word/document.xml": ""}),
    "ZIP": archive(a=""),
    "archive that is cut off": archive(a="")[:-9],
    "damaged Excel": archive(**{"xl/workbook.xml": "<"}),
    "XML is cut off": b'<?xml version="1.0"?><xml><records>',
    "in XML format": b'<?xml version="1.0"?><PubmedArticleSet/>',
    "gzip file that is cut off": gzip.compress(b'{"title": "A"}\n' * 99)[:-9],
    "not a text file": bytes(range(256)) * 9,
    "holds no papers": b"Title,Year\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(FormatError, match=rf"refs\.bib.*{cause}"):
        read_bytes(REFUSED[cause], "refs.bib")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FormatError, match=r"gone\.bib cannot be read"):
        read_file(tmp_path / "gone.bib")
    with pytest.raises(FormatError, match="is a folder"):
        read_file(tmp_path)


@pytest.mark.parametrize(
    ("container", "venue"),
    [
        ("Proceedings of the 42nd International Conference on Machine Learning", "ICML"),
        ("Advances in Neural Information Processing Systems 36", "NeurIPS"),
        ("2023 IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)", "CVPR"),
        ("Computer Vision – ECCV 2022", "ECCV"),
        ("arXiv preprint arXiv:2101.00001", "arXiv"),
        ("International Conference on Machine Learning and Applications", ""),
        ("ICML 2024 Workshop on Tides", ""),
        ("Submitted to ICLR 2025", ""),
    ],
)
def test_short_venues(container, venue):
    assert well_known_venue(container) == venue


def test_importing_the_package_loads_no_parser():
    script = "import sys, reader.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "reader.formats" in loaded
    parsers = {"bibtexparser", "openpyxl", "yaml", "charset_normalizer", "defusedxml", "pylatexenc"}
    assert parsers.isdisjoint(loaded)


def peak_bytes_while_refused(data, cause):
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=cause):
            read_bytes(data, "bomb")
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("pack_again", [bytes, gzip.compress])
def test_a_gzip_bomb_is_not_unpacked_whole(pack_again):
    bomb = pack_again(gzip.compress(b" " * 1_000_000) * 300)
    assert peak_bytes_while_refused(bomb, "unpacks to far more") < 60_000_000


def test_the_size_limit_holds_for_what_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    table = b"Title\nSlow Bandits".ljust(1000)
    assert read_bytes(gzip.compress(table), "a").records[0].title == "Slow Bandits"
    with pytest.raises(FormatError, match="Split it"):
        read_bytes(gzip.compress(table + b" "), "a")


def test_a_workbook_bomb_is_not_unpacked():
    bomb = archive(**{"xl/workbook.xml": "", "xl/sharedStrings.xml": b" " * 30_000_000})
    assert peak_bytes_while_refused(bomb, "unpacks to far more") < 10_000_000


def test_a_huge_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "a.csv").write_text("Title\nSlow Bandits")
    with pytest.raises(FormatError, match="Split it"):
        read_file(tmp_path / "a.csv")


@pytest.mark.parametrize("depth", [limits.NESTING_DEPTH + 5, 100_000])
@pytest.mark.parametrize(
    ("before", "opening", "closing", "after"),
    [
        ('[{"title": "A", "x": ', "[", "]", "}]"),
        ('{"title": "A", "x": ', "[", "]", '}\n{"year": 1}'),
        ("@misc{k, title=", "{", "}", "}"),
        ('<feed xmlns="http://www.w3.org/2005/Atom">', "<a>", "</a>", "</feed>"),
    ],
)
def test_deep_nesting(depth, before, opening, closing, after):
    with pytest.raises(FormatError, match="nested more than"):
        parsed(before + opening * depth + closing * depth + after)


def test_strings_that_multiply():
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(18))
    with pytest.raises(FormatError, match="expand too far"):
        parsed('@string{s0 = "ha"}\n' + strings + "@misc{k, title=s18}\n" * 9999)


@pytest.mark.parametrize("field", ["abstract", "note", "authors", "tags"])
def test_an_overlong_field_skips_its_record(field):
    long = json.dumps({"title": "A", field: "x" * (limits.FIELD_CHARACTERS + 1)})
    result = parsed(f'{long}\n{{"title": "B"}}')
    assert [record.title for record in result.records] == ["B"]
    assert f"line 1: The field “{field}” is longer than" in result.problems[0]


@pytest.mark.slow
def test_problems_beyond_the_named_ones_are_counted():
    result = parsed('{"title": "A"}\n' + '{"year": 1}\n' * 10_003)
    assert result.problems[-1] == "papers.txt: 3 more records were skipped."


def test_a_note_that_quotes_another_format():
    assert only('Title,Note\nA,"x\n@misc{k, title={B}}\nTY  - JOUR"').title == "A"
    assert only("TY  - JOUR\nTI  - A\nN1  - x\n@misc{k, title={B}}\nER  - ").title == "A"


SEEDS = [
    "\n\n".join(["ICML 2025", *ABSTRACTS]).encode(),
    *(
        export_bytes([paper(abstract=ABSTRACTS[0], tags=["a"], note="b\nc")] * 2, name)
        for name in ("bibtex", "ris", "csl-json", "csv", "jsonl")
    ),
]
PIECES = [
    *'{}[]()"\\$@#%,;:.=-\n\r\t\0 ',
    "\n\n",
    "we propose ",
    "called A",
    "null",
    "9" * 5000,
    "é",
    "中",
]


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3))
        data = data[:start] + piece + data[start + draw(st.sampled_from([0, 1, 9, 999])) :]
    return data


@pytest.mark.slow
@settings(max_examples=300)
@given(damaged_files() | st.binary())
@example(b'{"abstract": "We propose ."}')
def test_any_bytes_give_clean_records_or_a_refusal(data):
    with contextlib.suppress(FormatError):
        found = read_bytes(data, "fuzz").records
        assert found
        for record in found:
            assert record.title.strip()
            assert record.year is None or 0 <= record.year <= 9999
            assert "\\u0000" not in json.dumps(vars(record), default=vars)
            json.dumps(vars(record), default=vars, ensure_ascii=False).encode()
