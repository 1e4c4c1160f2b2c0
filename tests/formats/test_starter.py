import re

from reader.formats.identifiers import fingerprint
from reader.formats.input_files import read_file, starter


def test_every_paper_has_facts_and_a_labelled_summary():
    papers = starter()
    assert (len(papers.records), papers.problems) == (38, [])
    for record in papers.records:
        assert (record.venue, record.year) == ("ICML", 2025)
        assert record.authors and record.url and record.openreview_id
        assert record.provisional_abstract and not record.provisional_title
        assert len(re.findall(r"\.(?: |$)", record.abstract)) in (3, 4)


def word_runs(text, length):
    words = re.findall(r"[\w-]+", text.lower())
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def test_summaries_point_to_the_abstracts_and_do_not_copy_them(real_data):
    pages = sorted((real_data / "corpus/listing-pages").glob("page-*.txt"))
    originals = [record.abstract for page in pages for record in read_file(page).records]
    for record, original in zip(starter().records, originals, strict=True):
        assert record.identifiers == [fingerprint(original)]
        assert not word_runs(record.abstract, 6) & word_runs(original, 6)
