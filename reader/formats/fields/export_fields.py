r"""The fields by which an export keeps the wording that it changed for LaTeX or for evenness.

Styles print none of them. `sourcetitle` and `sourcevenue` have the library's own text.
"""

from collections.abc import Mapping

from reader.formats.fields import tex
from reader.formats.fields.preprints import archive_in
from reader.formats.fields.tex_lines import written_title
from reader.formats.fields.venue_titles import venue_called

NO_EPRINT = "eprint=false"  # for biblatex, where another field prints the id
VENUE_FIELDS = ("booktitle", "journal", "journaltitle")


def restored(fields: Mapping[str, str]) -> dict[str, str]:
    """An entry's fields without an export's own wording, unless that was edited since."""
    found = dict(fields)
    if found.get("options") == NO_EPRINT:
        del found["options"]
    if original := found.pop("sourcetitle", ""):
        written = written_title(tex.read_line(original))
        if _letters(written) == _letters(found.get("title", "")):
            found["title"], found["sourcetitle"] = original, original
    if original := tex.read_line(found.get("sourcevenue", "")):
        stated = next((found[name] for name in VENUE_FIELDS if name in found), "")
        if _venue(original) != _venue(tex.read_line(stated)):
            del found["sourcevenue"]
        elif original == "CoRR" and "eprint" in found:
            found.setdefault("volume", f"abs/{found['eprint']}")
    return found


def _letters(source: str) -> list[str]:
    return list(filter(str.isalnum, tex.read_line(source)))


def _venue(name: str) -> str:
    return archive_in(name) or venue_called(name)
