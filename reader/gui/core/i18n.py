"""The interface's language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from reader.system import Message, paths, translated

CONTEXT = "reader"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}


def _look_up(template: str) -> str:
    return QCoreApplication.translate(CONTEXT, template)


def localised(text: str) -> str:
    """A `Message` in the interface's language. Other text is returned as it is."""
    return translated(text, _look_up)


def tr(template: str, /, **values: object) -> str:
    return localised(Message(template, **values))


def is_chinese() -> bool:
    application = QCoreApplication.instance()
    translators = application.findChildren(QTranslator) if application else []
    return any(translator.language().startswith("zh") for translator in translators)


def use_language(application: QCoreApplication, language: str) -> None:
    """Set the language of new text. Anything but a key of LANGUAGES follows the system."""
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.setParent(None)
        translator.deleteLater()
    if language not in LANGUAGES:
        preferred = next(iter(QLocale.system().uiLanguages()), "")
        language = "zh_CN" if preferred.startswith("zh") else "en"
    if language == "en":
        return
    own = str(paths.RESOURCES / "translations")
    for name, folder in (
        (f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        (f"qtbase_{language}", own),  # corrections to those, as the later one wins
        (language, own),
    ):
        translator = QTranslator(application)
        if translator.load(name, folder):
            application.installTranslator(translator)
