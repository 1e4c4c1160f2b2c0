"""Two wordings of a field, each with the places where it differs from the other."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from reader.formats.identifiers import letters
from reader.records.bylines import ET_AL

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|[^\w\s]")
_MOST_CHARACTERS = 3000
_MOST_NAMES = 3000
_LONGEST_RUN = 12  # of names on which both agree, past which only its ends are shown


class Marked(NamedTuple):
    text: str
    marks: Sequence[tuple[int, int]] = ()


def marked_words(said: str, recorded: str) -> tuple[Marked, Marked]:
    """Case, accents and punctuation are marked only where nothing else differs."""
    texts = said[:_MOST_CHARACTERS], recorded[:_MOST_CHARACTERS]
    ours, theirs = _marked(texts, letters)
    return (ours, theirs) if ours.marks or theirs.marks else _marked(texts, str)


def _marked(texts: tuple[str, str], key: Callable[[str], str]) -> tuple[Marked, Marked]:
    ours, theirs = ([word for word in _WORD.finditer(text) if key(word[0])] for text in texts)
    keys = ([key(word[0]) for word in words] for words in (ours, theirs))
    changes = [each for each in _changes(*keys) if each[0] != "equal"]
    return (
        Marked(
            texts[0], [(ours[a].start(), ours[b - 1].end()) for _, a, b, _, _ in changes if a < b]
        ),
        Marked(
            texts[1], [(theirs[a].start(), theirs[b - 1].end()) for *_, a, b in changes if a < b]
        ),
    )


def _changes(ours: list[str], theirs: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()


def marked_names(said: list[str], recorded: list[str]) -> tuple[Marked, Marked]:
    """Whole names are marked, and an initial is no difference from the name that it stands for."""
    if said[-1:] == [ET_AL] and len(recorded) >= len(said):  # as it would be mended
        recorded = [*recorded[: len(said) - 1], ET_AL]
    said, recorded = said[:_MOST_NAMES], recorded[:_MOST_NAMES]
    for key in (_initial_and_family, str):
        changes = _changes([*map(key, said)], [*map(key, recorded)])
        if any(kind != "equal" for kind, *_ in changes):
            break
    else:  # the names agree, so it is the commas between them that are wrong
        return _parted_by(said, ", "), _parted_by(recorded, " and ")
    return (
        _joined([(said[a:b], kind != "equal") for kind, a, b, _, _ in changes]),
        _joined([(recorded[a:b], kind != "equal") for kind, _, _, a, b in changes]),
    )


def _initial_and_family(name: str) -> str:
    return f"{letters(name)[:1]} {letters(name.rpartition(' ')[2])}"


def _parted_by(names: list[str], joint: str) -> Marked:
    """The first few names, with what stands between them marked."""
    text, marks = "".join(names[:1]), []
    for name in names[1:_LONGEST_RUN]:
        marks.append((len(text) + joint.startswith(" "), len(text) + len(joint.rstrip())))
        text += joint + name
    return Marked(text + " …" * (len(names) > _LONGEST_RUN), marks)


def _joined(runs: list[tuple[list[str], bool]]) -> Marked:
    text, marks = "", []
    for names, differ in runs:
        is_cut = len(names) > _LONGEST_RUN and not differ
        for name in [*names[:3], "…", *names[-2:]] if is_cut else names:
            text += f", {name}" if text else name
            marks += [(len(text) - len(name), len(text))] * differ
    return Marked(text, marks)
