"""A paper's PDFs as this program's JSON Lines export names them."""

import re

from reader.records.paper import Pdf
from reader.system import limits

_LONGEST_NAME = 255
_UNSTORABLE = re.compile("[\0-\x1f\ud800-\udfff]")


def pdfs_in(value: object) -> list[Pdf]:
    """The valid PDFs in a JSON value. Hashes become file names, so they are checked strictly."""
    found = []
    for each in value if isinstance(value, list) else ():
        match each:
            case {"sha256": str(sha256), "name": str(name), "size": int(size), "pages": int(pages)}:
                is_sound = 0 < size <= limits.PDF_BYTES and 0 <= pages <= limits.PDF_PAGES
                if is_sound and re.fullmatch("[0-9a-f]{64}", sha256):
                    bare = _UNSTORABLE.sub("", re.split(r"[/\\]", name)[-1])
                    found.append(Pdf(sha256, bare[:_LONGEST_NAME] or "paper.pdf", size, pages))
    return found
