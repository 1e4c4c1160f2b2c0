"""The files whose highlights were made before highlights knew their printed page numbers."""

from collections.abc import Mapping

from reader.store.store import Store


def waiting(store: Store) -> list[str]:
    """Those that can be read now."""
    with store.reading():
        files = [] if store.is_read_only else store.db.execute("SELECT pdf FROM unlabelled_pdfs")
        return [pdf for (pdf,) in files if store.paths.pdf(pdf).is_file()]


def give(store: Store, pdf: str, labels: Mapping[int, str]) -> None:
    query = "SELECT paper_id, uid, page FROM highlights WHERE pdf = ? AND page_label = ''"
    with store.writing("") as transaction:
        for paper_id, uid, page in transaction.db.execute(query, [pdf]).fetchall():
            if page in labels:
                transaction.put("highlights", (paper_id, uid), {"page_label": labels[page]})
        transaction.db.execute("DELETE FROM unlabelled_pdfs WHERE pdf = ?", [pdf])
