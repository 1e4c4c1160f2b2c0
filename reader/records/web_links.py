"""Where on the web a paper's page, PDF and reviews are."""

from urllib.parse import quote

from reader.records.paper import Record


def _at(site: str, identifier: str) -> str:
    return f"https://{site}{quote(identifier)}" if identifier else ""


def of_reviews(record: Record) -> str:
    return _at("openreview.net/forum?id=", record.openreview_id)


def of_doi(doi: str) -> str:
    return doi and f"https://doi.org/{quote(doi, safe='/():;')}"


def of_arxiv_pdf(arxiv_id: str) -> str:
    return _at("arxiv.org/pdf/", arxiv_id)


def of_page(record: Record) -> list[str]:
    """The addresses of a paper's page, the best first."""
    found = (record.url, of_doi(record.doi), _at("arxiv.org/abs/", record.arxiv_id))
    return list(filter(None, (*found, of_reviews(record))))


def of_pdf(record: Record) -> list[str]:
    """The addresses that may have a paper's PDF, the best first."""
    arxiv = "" if "arxiv.org/pdf/" in record.pdf_url else of_arxiv_pdf(record.arxiv_id)
    reviewed = _at("openreview.net/pdf?id=", record.openreview_id)
    page = record.url * record.url.lower().endswith(".pdf")
    found = dict.fromkeys((record.pdf_url, page, arxiv, reviewed))
    return [each for each in found if each.lower().startswith(("http://", "https://"))]
