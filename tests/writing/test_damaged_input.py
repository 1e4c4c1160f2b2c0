"""What a writer pastes, types or checks is read or refused, in time that fits its size."""

import io
import random
import re
from contextlib import suppress

import pytest
from PIL import Image

from reader.formats import pictures
from reader.formats.context import BARE
from reader.formats.fields.cleaning import tidied
from reader.formats.fields.tex_formulas import written_formula
from reader.formats.fields.tex_lines import written_title
from reader.formats.fields.typed_formulas import typed_formula
from reader.formats.files import draft_latex, draft_pandoc
from reader.formats.input_files import read_text
from reader.formats.pasted import read_pasted
from reader.formats.styles.clipping import clipping
from reader.formats.zotero_folder.better_bibtex import keys_in
from reader.markup.draft import parse_draft
from reader.markup.inert import defused
from reader.records.paper import Record
from reader.system import ReaderError
from reader.writing.bib_file import read_bib
from reader.writing.repairs import repaired
from tests.writing.documents import latex, read, saved
from tests.writing.test_repairs import WRONG, report_of
from tests.zotero import ZoteroFolder

SIGNS = [*'{}[]()$%\\@#^_`"<,. \n²林', "\\text{", "\\cite", "\\iffalse", " and ", " et al."]
FORMULA = r"\frac{a}{b}^2 \left(\sqrt[3]{x}\right) \text{if $b$} \begin{cases}1&x\end{cases}"
BIBER = "\\entry{a}{article}{}\n\\name{author}{1}{}{{{}{%s}}}\n\\field{title}{Tides}\n\\endentry"


def pasted(text, folder):
    return read_pasted(text)


def imported(text, folder):
    return read_text(text, "a.bbl").records


def as_latex(text, folder):
    return read(folder, {"a.tex": text}, with_prose=True).wanted


def as_markdown(text, folder):
    return read(folder, {"a.md": text}, with_prose=True).wanted


def drafted(text, folder):
    draft = parse_draft(text, lambda key, kind: key if key.isalnum() else "")
    return [each.write(draft, "a.bib", BARE) for each in (draft_latex, draft_pandoc)]


def as_formula(text, folder):
    return written_formula(text) and (typed_formula(text) or text)


def as_title(text, folder):
    written = written_title(text, {0})
    assert written.count("{") == written.count("}")
    return written


def in_styles(text, folder):
    names, _, title = text.rpartition(";")
    paper = tidied(Record(title=title.strip() or "Tides", authors=names.split(";"), year=2024))
    return [clipping([paper], style, "full") for style in ("apa", "ieee", "gbt")]


def made_inert(text, folder):
    inert = defused(text)
    assert not re.search(r"!\[|<[a-z]|\]\(|\[\[", inert)
    return inert


def mended(text, folder):
    """Only the authors may change."""

    def others(bib):
        fields = (e.source[p.start : p.end] for e in bib.entries for p in e.places())
        return [each for each in fields if not each.startswith("author")]

    bib = read_bib(path := saved(folder, {"a.bib": text}))
    keys = [each.key for each in bib.entries if each.record]
    outcome = repaired(bib, report_of(bib, "authors", keys=keys), None)
    path.write_bytes(outcome.data)
    assert others(read_bib(path)) == others(bib)
    return outcome.mended


SOUND = {
    "references": (
        pasted,
        "[1] I. Tarsk and O. Vell, “Slow maps,” in Proc. ICML, 2024.\n[2] Vell, O. (2020). Tidal\n"
        "rivers. Moss Letters, 4(2), 1-9. https://doi.org/10.5555/moss\narXiv:2401.01234",
    ),
    "bbl": (
        imported,
        "\\bibitem[Tarsk(2025)]{a} I.~Tarsk.\n\\newblock \\emph{Slow maps}, 2025. \\doi{10.5555/a}",
    ),
    "biber": (imported, BIBER % "family={Tarsk},given={Ilo}"),
    "latex": (
        as_latex,
        latex(r"\ifx\a\b \see{a}\else\cites[p]{b}{c}\fi \verb|x|", r"\def\see#1{\cite{#1}}"),
    ),
    "markdown": (as_markdown, "---\nnocite: '@a'\n---\n\n[see @b, p. 3] `@c` $x$ \\citep[a]{d}"),
    "draft": (
        drafted,
        f"# A\n\n- [[a|b]] \\citep[see][p. 2]{{c}} [@d, p. 1] ${FORMULA}$\n\n|a|\n|-|\n|*b*|",
    ),
    "formula": (as_formula, FORMULA),
    "title": (as_title, r"A {B}ayes $\mathbb{R}^d$ \emph{in} \"{o} \url{http://a_b} 5% α"),
    "styles": (in_styles, "Ilo (Jo) van der Tarsk;林知远;Slow MOSS: $x^2$ <i>Maps</i>? A Study"),
    "inert": (made_inert, "![a](b) <img> [x](pdf:1) [[a]]\n```js\n`= x` [a]: b"),
    "mending": (mended, WRONG.replace("Orm, Wen},", "Orn, W.}, % sure?") + "@misc{b, title={B}}"),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_text_with_random_damage_is_read_or_refused(name, tmp_path):
    step, sound = SOUND[name]
    assert step(sound, tmp_path)
    chance = random.Random(name)
    for _ in range(100):
        text = sound
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(SIGNS) + text[at + chance.choice([0, 1, 3, 99]) :]
        with suppress(ReaderError):
            step(text, tmp_path)


def test_a_formula_that_ends_within_its_words_is_ill_formed():
    assert typed_formula(r"x \text{if") is None


# Each takes a second or two, and runs into the time-out if its time is quadratic.
REPETITIVE = {
    "link": (pasted, f"https://tides.example/10.5555/a{'/full.html' * 50}x"),
    "name's parts": (imported, BIBER % ("family={" * 30_000 + "}" * 30_000)),
    "capitals": (in_styles, "Ilo Tarsk;" + "A Tide: " * 20_000),
    "unsound title": (as_title, r"$a$\a" * 20_000),
    "links": (made_inert, "](" * 100_000),
    "remarks": (mended, f"@misc{{k, title={{T}}, author={{A B}}, mine={{{'%1' * 300_000}}}}}"),
    "blanks": (mended, f"@misc{{k, title={{T}},{' ' * 300_000}author={{A{' ' * 300_000}B}}}}"),
}


@pytest.mark.slow
@pytest.mark.timeout(60)
@pytest.mark.parametrize("name", REPETITIVE)
def test_a_repetitive_text_does_not_hang(name, tmp_path):
    step, text = REPETITIVE[name]
    assert step(text, tmp_path)


def damaged(data, chance):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        changed[chance.choice([at for at, byte in enumerate(data) if byte])] = chance.randrange(256)
    return bytes(changed)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
def test_a_damaged_picture_is_cleaned_or_refused(kind):
    Image.new("RGB", (9, 7), "teal").save(file := io.BytesIO(), kind, dpi=(96, 96))
    chance = random.Random(kind)
    for _ in range(40):
        with suppress(ReaderError):
            data, _ = pictures.cleaned(damaged(file.getvalue(), chance))
            assert Image.open(io.BytesIO(data)).format in ("PNG", "JPEG")


@pytest.mark.parametrize("as_json", [False, True])
def test_a_damaged_file_of_better_bibtex_gives_keys_or_a_problem(as_json, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    zotero.better_bibtex({zotero.item("Tides"): "tarskTides2025"}, as_json=as_json)
    file, chance = zotero.path / "better-bibtex.sqlite", random.Random(as_json)
    sound = file.read_bytes()
    assert list(keys_in(zotero.path, []).values()) == ["tarskTides2025"]
    for _ in range(50):
        file.write_bytes(damaged(sound, chance))
        assert all(isinstance(key, str) for key in keys_in(zotero.path, []).values())
