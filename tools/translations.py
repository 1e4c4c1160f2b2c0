"""Bring the Chinese catalogue in line with the source: `python -m tools.translations`.

Translate the texts that it prints in resources/translations/zh_CN.ts, then run it again.
"""

import ast
import builtins
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

import PySide6

from reader.gui.core.i18n import CONTEXT

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "reader"
CATALOGUE = ROOT / "resources" / "translations" / "zh_CN.ts"

_FOREIGN_ERRORS = {*vars(builtins), "ArgumentTypeError", "DamagedIndexError"}

_HEADER = """\
<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- This translation is model-written. After editing it, run: python -m tools.translations -->
"""


def modules(folder: Path) -> Iterator[tuple[Path, ast.Module]]:
    for path in sorted(folder.rglob("*.py")):
        yield path, ast.parse(path.read_bytes(), path)


def called_name(call: ast.Call) -> str:
    """The last part of what is called: "tr" for both `tr()` and `i18n.tr()`."""
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    return call.func.id if isinstance(call.func, ast.Name) else ""


def template_calls(tree: ast.AST) -> Iterator[tuple[int, str | None]]:
    """The line and template of each text for people, with None where a literal is missing."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = called_name(node)
            is_own_error = (
                bool(re.fullmatch(r"[A-Z]\w*Error", name)) and name not in _FOREIGN_ERRORS
            )
            match node.args[1:] if name == "Action" else node.args:
                case [ast.Constant(value=str(template)), *_]:
                    if is_own_error or name in ("Message", "tr", "Action"):
                        yield node.lineno, template
                case _ if name in ("Message", "tr") or (is_own_error and node.keywords):
                    yield node.lineno, None


def templates(folder: Path) -> set[str]:
    return {text for _, tree in modules(folder) for _, text in template_calls(tree) if text}


def read(catalogue: Path) -> dict[str, str]:
    """Each template's translation, which is "" while there is none."""
    return {
        message.findtext("source", ""): message.findtext("translation", "")
        for message in ElementTree.parse(catalogue).iter("message")
    }


def write(catalogue: Path, translations: Mapping[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=catalogue.stem, sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for template, translation in sorted(translations.items()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = template
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode", short_empty_elements=False)
    catalogue.write_text(f"{_HEADER}{body}\n", encoding="utf-8", newline="\n")


def release(catalogue: Path) -> None:
    """Compile the catalogue to the .qm file beside it, which is what the app loads."""
    lrelease = shutil.which("lrelease", path=Path(PySide6.__file__).parent) or "pyside6-lrelease"
    subprocess.run(
        [lrelease, "-silent", catalogue, "-qm", catalogue.with_suffix(".qm")], check=True
    )


def update(catalogue: Path, source: Path) -> list[str]:
    """Rewrite and compile the catalogue. Returns the templates that lack a translation."""
    known = read(catalogue)
    translations = {template: known.get(template, "") for template in templates(source)}
    write(catalogue, translations)
    release(catalogue)
    return sorted(template for template, translation in translations.items() if not translation)


def main() -> int:
    try:
        untranslated = update(CATALOGUE, SOURCE)
    except ElementTree.ParseError as error:
        sys.exit(f"{CATALOGUE} is not valid XML, and was left as it is: {error}")
    release(CATALOGUE.with_name("qtbase_zh_CN.ts"))  # our corrections to Qt's own words
    for template in untranslated:
        print(f"Untranslated: {template}")
    return 1 if untranslated else 0


if __name__ == "__main__":
    sys.exit(main())
