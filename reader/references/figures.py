"""Writing a PDF's figures and tables as pictures."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.pdf.structure import Part
from reader.system.destination import Destination, NotOursError

_LONGEST_KEY = 60


def write_pictures(
    process: PdfProcess,
    source: Source,
    parts: Iterable[Part],
    folder: Path,
    key: str,
    destination: Destination,
) -> None:
    """Write "KEY-figure-2.png" and so on. Files that are not the app's own are left, and named."""
    seen: Counter[str] = Counter()
    refusals = []
    for part in parts:
        name = re.sub(r"[^\w]+", "-", f"{key[:_LONGEST_KEY]} {part.label.lower()}").strip("-")
        seen[name] += 1  # a supplement may begin its numbers anew
        path = folder / (f"{name}_{seen[name]}.png" if seen[name] > 1 else f"{name}.png")
        try:
            with destination.at(path):
                folder.mkdir(exist_ok=True)
                destination.write(path, [process.call(work.picture, source, part.rect)])
        except NotOursError as refusal:
            refusals.append(refusal.message)
    if refusals:
        raise NotOursError("\n".join(refusals))
