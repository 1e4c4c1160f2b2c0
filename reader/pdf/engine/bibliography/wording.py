"""Clean text from a file's lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from reader.formats.references.line_ends import breaks_address
from reader.pdf import typography
from reader.pdf.engine.bibliography.characters import FILLER, LINE_END_HYPHEN
from reader.pdf.engine.bibliography.lines import Line
from reader.pdf.entry_index import LABEL
from reader.records.paper import CHINESE
from reader.system import limits

_ADDRESS = re.compile(r"http|www\.|10\.\d|doi|arXiv:|abs/")
# biblatex stretches an address to fill its line, as in "https : / / moss . org / maps".
_STRETCHED = re.compile(
    r"(?:https? ?: ?/ / ?|\b10 \. (?=\d{4}))(?:[\w~%]++(?: [./_?=-] ?|[./_?=-]))++"
)
# Within Chinese, and after a stroked letter, which TeX builds from two characters.
_STRAY_SPACE = re.compile(
    r" (?:(?<=[\u3000-\u9fff，：；].)(?=[\u3000-\u9fff，：；])"
    r"|(?<=[Łł].)(?<![a-z]{2}..)(?=[a-z]{3}))"
)
_SAME_AUTHORS = re.compile(
    rf"(?P<label>(?:{LABEL.pattern}) ?)?(?:[—–_-]{{2,}} ?|— ?|and )?(?=[.,:] |\(\d{{4}})"
)
_UNNAMED = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1a\x7f-\x9f\ue000-\uf8ff↵]")
# Parts of common words, by which the code of a ligature shows what it stands for.
_LIGATURES = {
    "fi": "_rst _nd _nal _eld _lt de_n ci_c ni_c si_c ti_c ti_e ne_t on_d",
    "ff": "di_er e_ect e_ort o_er o_set a_ect su_er",
    "ffi": "e_cie e_cac di_cu su_ci ra_c",
    "fl": "in_ue _ow _ex re_ec on_ic",
    "ft": "a_er o_en so_wa so_ma",
    "tt": "a_en be_er se_in pa_er a_rib h_p",
    "ti": "ma_on ta_on ca_on ra_on ec_on ec_ve",
    "Th": "_is _ese _ere _us _eor",
    "Qu": "_est _ery _ali _ant",
}
_PARTS = [(ligature, part) for ligature, parts in _LIGATURES.items() for part in parts.split()]
_MOST_SAMPLES = 5000


def _ligatures_in(text: str) -> dict[int, str]:
    """What the codes stand for that a file's fonts do not name."""
    seen = Counter(
        (found[0], text[max(at - 2, 0) : at].lower() + "_" + text[at + 1 : at + 4])
        for found in islice(_UNNAMED.finditer(text), _MOST_SAMPLES)
        if text[(at := found.start()) + 1 : at + 2].islower()
    )
    votes: Counter[tuple[str, str]] = Counter()
    for (code, around), count in seen.items():
        votes.update({(code, ligature): count for ligature, part in _PARTS if part in around})
    return {ord(code): ligature for (code, ligature), _ in reversed(votes.most_common())}


class Speller:
    """Mends hyphens and ligatures by the rest of a file's text."""

    def __init__(self, whole: str) -> None:
        self._ligatures = _ligatures_in(whole)
        self._hyphens = typography.Hyphens(self._plain(whole))

    def _plain(self, text: str) -> str:
        text = text.replace(FILLER, "").replace(LINE_END_HYPHEN, typography.SOFT_HYPHEN)
        return _UNNAMED.sub(lambda found: self._ligatures.get(ord(found[0]), ""), text)

    def clean(self, text: str) -> str:
        text = self._hyphens.mended(typography.with_ligatures(self._plain(text)))
        text = " ".join(typography.clean(text.replace("\t", " ")).split())
        if text.isascii():
            return text
        return _STRAY_SPACE.sub("", text.replace("‘‘", "“").replace("’’", "”"))

    def entry(self, lines: list[Line]) -> str:
        text = ""
        for line in lines:
            text = _joined(text, line.text) if text else line.text
            if len(text) > limits.REFERENCE_CHARACTERS:
                break
        text = _STRETCHED.sub(lambda found: found[0].replace(" ", ""), text)
        return self.clean(text[: limits.REFERENCE_CHARACTERS])


def with_repeated_authors(entries: Iterable[str]) -> Iterator[str]:
    """Put the names of the entry before for the rule by which some styles repeat them."""
    before = ""
    for entry in entries:
        if rule := _SAME_AUTHORS.match(entry):
            from reader.formats.lists.bylines import byline_of  # which few files need

            label = LABEL.match(before)
            names = before[label.end() if label else 0 :].lstrip()
            if byline := byline_of(names, is_reference=True):
                rest = entry[rule.end() :]
                names = names[: byline.end].rstrip(" ,:")
                names = names.removesuffix(".") if rest.startswith(".") else names
                entry = (rule["label"] or "") + names + " " * rest.startswith("(") + rest
        yield (before := entry)


def ends_in_address(line: str, following: str) -> bool:
    return bool(_ADDRESS.search(line, line.rfind(" ") + 1)) and breaks_address(line, following)


def _joined(text: str, following: str) -> str:
    last_word = text[text.rfind(" ") + 1 :]
    if text.endswith(LINE_END_HYPHEN):
        return (text[:-1] + "-" if _ADDRESS.search(last_word) else text) + following
    is_dashed = text.endswith(("-", "–", "—")) and len(last_word) > 1
    is_chinese = CHINESE.match(following) and not text[-1].isascii()
    is_unbroken = is_dashed or is_chinese or ends_in_address(text, following)
    return text + following if is_unbroken else f"{text} {following}"
