"""The Chinese catalogue is complete and sound, and no English finds a way around it."""

import ast
import pickle
import re
from collections import defaultdict
from string import Formatter

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from reader import ReaderError
from reader.gui.actions.menu_bar import key_text
from reader.gui.core.i18n import CONTEXT, localised, tr, use_language
from reader.session import Session, perform
from reader.system.errors import DownloadError, FormatError
from reader.system.processes import Child
from tests.server import serving
from tools import translations
from tools.translations import CATALOGUE, ROOT, SOURCE, called_name, modules, template_calls

REMEDY = "run `python -m tools.translations`, and translate what it prints"
# The same in every language. Chinese researchers say "Oral" and "Spotlight" too.
NAMES = re.compile(
    r"\b(?:Abstract Reader|arXiv|BibTeX|CSL-JSON|DOI|English|OpenReview|Oral|PDF|RIS|Spotlight)\b"
)
QT_SINKS = re.compile(
    r"set(?:\w*Text|ToolTip|StatusTip|WhatsThis|Accessible\w+|(?:Window)?Title|Html|Markdown"
    r"|Prefix|Suffix|\w*HeaderLabels?|NameFilters?)"
    r"|(?:add|insert)(?:Action|Menu|Section|Items?|Tab|Row|Button)|insertPlainText"
    r"|drawText|showText|showMessage|get(?:Open|Save)FileNames?|getExistingDirectory"
    r"|Q(?:Action|CheckBox|FileDialog|GroupBox|Label|LineEdit|Menu|MessageBox|\w*Button"
    r"|\w*TextEdit|\w+WidgetItem|StandardItem)"
)
# A parameter or Qt property with one of these names is shown to the user.
TEXT_PARAMETERS = {
    *("activity", "caption", "confirm", "dismiss", "hint", "label", "offer", "step", "text"),
    *("title", "accessibleName", "placeholderText", "toolTip", "windowTitle"),
}
# Elsewhere, `name` is an identifier.
HELPERS_THAT_SHOW_A_NAME = {"IconButton", "_bar", "control", "text_box", "tool"}


def has_english(text):
    return bool(re.search(r"[A-Za-z]{2}", NAMES.sub("", re.sub(r"<[^>]*>|{[^}]*}", "", text))))


def fields(template):
    """Every replacement field apart from those that pick a plural."""
    parts = Formatter().parse(template)
    return {part[1:] for part in parts if part[1] is not None and "|" not in part[2]}


def formats_like(template, translation):
    try:
        plural = any("|" in (spec or "") for _, _, spec, _ in Formatter().parse(translation))
        return not plural and fields(translation) == fields(template)
    except ValueError:
        return False


def parameters(node):
    """The positional parameters of a function, a constructor or a class of fields."""
    if isinstance(node, ast.FunctionDef):
        return [each.arg for each in node.args.posonlyargs + node.args.args if each.arg != "self"]
    for member in node.body:
        if isinstance(member, ast.FunctionDef) and member.name == "__init__":
            return parameters(member)
    return [ast.unparse(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]


def text_positions(trees):
    """For each of our own functions and classes, which arguments are shown to the user."""
    positions = defaultdict(set)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            shown = TEXT_PARAMETERS | ({"name"} if node.name in HELPERS_THAT_SHOW_A_NAME else set())
            positions[node.name] |= {n for n, name in enumerate(parameters(node)) if name in shown}
    return positions


def literals(node):
    """The string literals that can end up in an expression's value."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts):
            pass
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            pass
        case ast.IfExp(body=first, orelse=second) | ast.BinOp(left=first, right=second):
            parts = [first, second]
        case ast.FormattedValue(value=part) | ast.ListComp(elt=part):
            parts = [part]
        case ast.Call(func=ast.Attribute(value=part, attr="format" | "join")):
            parts = [part, *node.args]
        case _:
            parts = []
    return [text for part in parts for text in literals(part)]


def english_shown(tree, positions):
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        callee = ast.unparse(call.func)
        if callee == "icons.draw":  # a namesake of the method that draws text
            continue
        name = "Dialog" if callee == "super().__init__" else called_name(call)
        is_qt = QT_SINKS.fullmatch(name) or callee.startswith("QMessageBox.")
        shown = [each for n, each in enumerate(call.args) if is_qt or n in positions[name]]
        shown += [each.value for each in call.keywords if each.arg in TEXT_PARAMETERS]
        for text in (text for each in shown for text in literals(each)):
            if has_english(text):
                yield call.lineno, text


@pytest.fixture(scope="module")
def catalogue():
    return translations.read(CATALOGUE)


@pytest.fixture(scope="module")
def gui():
    return dict(modules(SOURCE / "gui"))


@pytest.fixture(scope="module")
def positions(gui):
    return text_positions(gui.values())


@pytest.fixture
def chinese(qapp):
    use_language(qapp, "zh_CN")
    yield
    use_language(qapp, "en")


@pytest.mark.slow
def test_the_catalogue_translates_exactly_the_texts_in_the_source(catalogue):
    used = translations.templates(SOURCE)
    untranslated = sorted(text for text in used if not catalogue.get(text, "").strip())
    obsolete = sorted(catalogue.keys() - used)
    assert (untranslated, obsolete) == ([], []), REMEDY


@pytest.mark.slow
def test_no_translation_is_left_in_english(catalogue):
    english = [text for text in catalogue.values() if has_english(text) and text.isascii()]
    assert english == []


def test_translations_have_the_fields_of_their_source(catalogue):
    assert [pair for pair in catalogue.items() if pair[1] and not formats_like(*pair)] == []


@pytest.mark.parametrize(
    "faulty",
    ["篇", "{total:,} 篇", "{count:,} {}", "{count:, 篇", "{count:q}", "{count:,}{count:a|b}"],
)
def test_a_faulty_field_is_noticed(faulty):
    template = "{count:,} {count:paper|papers}"
    assert formats_like(template, "{count:,} 篇论文")
    assert not formats_like(template, faulty)


def test_menus_keep_their_access_keys(catalogue):
    menus = {text: key for text in catalogue for key in re.findall(r"&(\w)", text)}
    assert menus
    assert [text for text, key in menus.items() if f"(&{key.upper()})" not in catalogue[text]] == []


def test_the_compiled_catalogue_is_current(qapp, catalogue):
    translator = QTranslator()
    assert translator.load(str(CATALOGUE.with_suffix(".qm")))
    assert {text: translator.translate(CONTEXT, text) for text in catalogue} == catalogue, REMEDY


@pytest.mark.slow
def test_every_template_is_a_literal():
    helpers = {SOURCE / "gui" / "core" / "i18n.py"}
    computed = [
        f"{path.relative_to(ROOT)}:{line}"
        for path, tree in modules(SOURCE)
        for line, template in template_calls(tree)
        if template is None and path not in helpers
    ]
    assert computed == []


@pytest.mark.parametrize(
    "code", ["tr(text)", "Message(f'{n} papers')", "i18n.tr('a' + b)", "FormatError(text, n=1)"]
)
def test_a_computed_template_is_noticed(code):
    assert list(template_calls(ast.parse(code))) == [(1, None)]


@pytest.mark.slow
def test_no_english_is_handed_to_a_widget(gui, positions):
    found = [
        f"{path.relative_to(ROOT)}:{line}: {text}"
        for path, tree in gui.items()
        for line, text in english_shown(tree, positions)
    ]
    assert not found, "\n".join(["Wrap these in tr():", *found])


@pytest.mark.parametrize(
    "code",
    [
        "box.setText('Saved' if saved else '')",
        "box.setToolTip(as_tooltip('Open the PDF'))",
        "box.setAccessibleName(name or 'Search')",
        "menu.addAction('Delete', delete)",
        "box.addItems(['Newest'])",
        "QLineEdit(placeholderText='Search')",
        "label(f'{count} papers', 'muted')",
        "button('Copy ' + name, copy, 'link')",
        "IconButton(theme, 'close', 'Close')",
        "parts.status.tell('{} left'.format(count))",
        "dialog.lay_out(field, confirm='Save')",
        "super().__init__(parent, 'Export')",
        "localised('Done')",
    ],
)
def test_english_handed_to_a_widget_is_noticed(code, positions):
    assert len(list(english_shown(ast.parse(code), positions))) == 1


def test_the_tool_keeps_adds_and_drops_translations(qapp, tmp_path):
    kept, translation = "<b> & “{name}”\n  end", "<b> & “{name}”\n  完"
    (tmp_path / "code.py").write_text(f"tr('New')\nMessage({kept!r}, name=1)", encoding="utf-8")
    catalogue = tmp_path / "zh_CN.ts"
    translations.write(catalogue, {"Gone": "旧", kept: translation})

    assert translations.update(catalogue, tmp_path) == ["New"]
    assert list(translations.read(catalogue).items()) == [(kept, translation), ("New", "")]
    written = catalogue.read_text(encoding="utf-8")
    assert written.count('type="unfinished"') == 1
    assert "model-written" in written
    translator = QTranslator()
    assert translator.load(str(tmp_path / "zh_CN.qm"))
    assert translator.translate(CONTEXT, kept) == translation


def test_the_language_can_be_changed_and_changed_back(qapp, chinese):
    assert tr("{count:,} {count:paper|papers}", count=3330) == "3,330 篇论文"
    use_language(qapp, "en")
    assert tr("{count:,} {count:paper|papers}", count=3330) == "3,330 papers"


@pytest.mark.slow
@pytest.mark.parametrize("text", ["a {name} | b", "caf\udce9.bib", "a\0b"])
def test_an_error_is_translated_unless_its_text_is_no_template(chinese, text):
    assert localised(ReaderError("There is nothing to undo.").message) == "没有可撤销的操作。"
    assert localised(pickle.loads(pickle.dumps(ReaderError(text))).message) == text


def test_an_import_error_arrives_in_chinese(chinese, store, tmp_path):
    file = tmp_path / "cut.bib"
    file.write_text("@article{key,\n  title = {Never closed", encoding="utf-8")
    with pytest.raises(FormatError) as raised:
        Child(perform, store.paths.folder, Session.import_file, file).result()
    assert localised(raised.value.message) == (
        "未能读取任何论文。cut.bib 第 1 行：该条目不完整，或缺少花括号、引号或逗号。"
    )


@pytest.mark.slow
def test_a_download_error_arrives_in_chinese(chinese, store, monkeypatch):
    with serving() as site, pytest.raises(DownloadError) as raised:
        site.use(monkeypatch)
        Child(perform, store.paths.folder, Session.download, "icml", 2025).result()
    text = localised(raised.value.message)
    assert text.startswith("无法下载 ICML 2025。PMLR：找不到 http://127.0.0.1")
    assert not has_english(re.sub(r"http://[!-~]+|ICML|PMLR|ML Anthology|HTTP", "", text))


def test_qts_own_texts_are_corrected(chinese):
    assert key_text(QKeySequence("Alt+Up")).endswith("↑")
    chooser = QFileDialog(options=QFileDialog.Option.DontUseNativeDialog)
    labels = (QFileDialog.DialogLabel.LookIn, QFileDialog.DialogLabel.FileType)
    assert [each for each in map(chooser.labelText, labels) if has_english(each)] == []
