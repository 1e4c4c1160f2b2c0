"""An invented paper, entries that cite it, and an edition of a conference that is whole."""

import json

from reader.sources.venues import venue_named

TITLE = "Sorting Pebbles by the Tide on Northern Shores"
AUTHORS = ["Ilo Tarsk", "Zoë Drábková", "Xiaoming Wang", "Katherine B. Vell"]
PAPER = {
    "title": TITLE,
    "authors": AUTHORS,
    "abstract": "We let the tide sort pebbles, and count what stays.",
    "venue": "ICML",
    "year": 2024,
    "pages": "1021-1029",
    "url": "https://proceedings.mlr.press/v235/tarsk24a.html",
}
RIGHT = {"title": TITLE, "author": " and ".join(AUTHORS), "booktitle": "ICML", "year": 2024}
PREPRINT = {"kind": "article", "booktitle": "", "journal": "arXiv preprint arXiv:2301.01234"}
INVENTED = {"title": "Weighing Clouds with Patient Cameras at Dawn", "author": "Noor Quill"}


def entry(key="cited", kind="inproceedings", **changes):
    fields = (f"  {name} = {{{value}}},\n" for name, value in (RIGHT | changes).items() if value)
    return f"@{kind}{{{key},\n{''.join(fields)}}}\n"


def saved(library, name, text):
    path = library._session.paths.folder.parent / name
    path.write_text(text, encoding="utf-8")
    return path


def hold(library, *papers):
    library.import_file(saved(library, "papers.jsonl", "\n".join(map(json.dumps, papers))))


def check(library, *entries, **options):
    return library.check_bib(saved(library, "refs.bib", "".join(entries)), **options)


def answer(library, **changes):
    """An entry's verdict, followed by the fields that differ."""
    (row,) = check(library, entry(**changes)).rows
    return " ".join([row.verdict, *(each.field or "entry" for each in row.differences)])


def edition(venue="ALT", year=2024):
    """As many papers as the edition has, ten pages each, in the order of their authors' names."""
    names = [f"{a}{b}sk" for a in "bcdfghklm" for b in "aeiouy"]
    return [
        PAPER
        | {"title": f"On the Shapes of {name} Stones", "authors": [f"Ari {name.capitalize()}"]}
        | {"venue": venue, "year": year, "pages": f"{10 * at + 1}-{10 * at + 10}"}
        | {
            "abstract": f"About {name}.",
            "url": f"https://proceedings.mlr.press/v237/{name}24a.html",
        }
        for at, name in enumerate(names[: venue_named(venue).sizes[year]])
    ]
