"""The language to translate into, which the user names in any words that a model would know."""

from reader.system import ReaderError, limits

SIMPLIFIED_CHINESE = "Simplified Chinese"
# Its own name comes first. Each other name would else have its own translations, and no glossary.
_OTHER_NAMES = {
    SIMPLIFIED_CHINESE: "简体中文, zh, zh-cn, zh-hans, cn, chinese, mandarin, 中文, 汉语, 简体",
    "Traditional Chinese": "繁體中文, zh-tw, zh-hk, zh-hant, 繁体, 繁體, 繁体中文",
    "English": "English, en, 英文, 英语",
    "Japanese": "日本語, ja, 日语, 日文",
    "Korean": "한국어, ko, 韩语, 韩文",
    "French": "Français, fr, 法语",
    "German": "Deutsch, de, 德语",
    "Spanish": "Español, es, 西班牙语",
    "Russian": "Русский, ru, 俄语",
}


def own_name(language: str) -> str:
    return _OTHER_NAMES[language].partition(",")[0] if language in _OTHER_NAMES else language


SUGGESTED = [own_name(each) for each in _OTHER_NAMES]


def language_called(typed: str) -> str:
    name = " ".join(typed.split())
    if not (0 < len(name) <= limits.LANGUAGE_CHARACTERS and name.isprintable()):
        raise ReaderError(
            "Name a language in up to {limit} characters, such as French.",
            limit=limits.LANGUAGE_CHARACTERS,
        )
    key = name.casefold().replace("_", "-")
    known = (
        language
        for language, others in _OTHER_NAMES.items()
        if key in f"{language}, {others}".casefold().split(", ")
    )
    return next(known, name[0].upper() + name[1:])
