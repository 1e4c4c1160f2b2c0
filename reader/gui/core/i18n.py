"""The interface's language."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from reader.records.paper import Term
from reader.search.glossary import glossary_with
from reader.system import Message, Subject, paths, translated

CONTEXT = "reader"
_CHINESE = "zh_CN"
LANGUAGES = {"en": "English", _CHINESE: "简体中文"}
_OWN = str(paths.RESOURCES / "translations")
_own_terms: list[Term] = []


def _look_up(template: str) -> str:
    return QCoreApplication.translate(CONTEXT, template)


def localised(text: str) -> str:
    """A `Message` or `Subject` in the interface's language. Other text is returned as it is."""
    if isinstance(text, Subject) and is_chinese():
        return glossary_with(tuple(_own_terms)).chinese_for(text) or text
    return translated(text, _look_up)


def tr(template: str, /, **values: object) -> str:
    return localised(Message(template, **values))


@cache
def _chinese() -> QTranslator:
    translator = QTranslator()
    translator.load(_CHINESE, _OWN)
    return translator


def in_both_languages(text: str) -> tuple[str, str]:
    """A `Message` in English and in Chinese, whatever the interface's language."""
    return text, translated(text, lambda it: _chinese().translate(CONTEXT, it) or it)


def is_chinese() -> bool:
    application = QCoreApplication.instance()
    translators = application.findChildren(QTranslator) if application else []
    return any(translator.language().startswith("zh") for translator in translators)


def use_terms(terms: tuple[Term, ...]) -> None:
    """Set the open library's additions to the glossary, for the subjects in new text."""
    _own_terms[:] = terms


def use_language(application: QCoreApplication, language: str) -> None:
    """Set the language of new text. Anything but a key of LANGUAGES follows the system."""
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.setParent(None)
        translator.deleteLater()
    if language not in LANGUAGES:
        preferred = next(iter(QLocale.system().uiLanguages()), "")
        language = _CHINESE if preferred.startswith("zh") else "en"
    if language == "en":
        return
    for name, folder in (
        (f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        (f"qtbase_{language}", _OWN),  # corrections to those, as the later one wins
        (language, _OWN),
    ):
        translator = QTranslator(application)
        if translator.load(name, folder):
            application.installTranslator(translator)
