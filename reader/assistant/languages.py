"""The language to translate into, which the user names in any words that a model would know."""

from reader.system import ReaderError, limits

CHINESE = "Simplified Chinese"
# Other names of one language would each have their own kept translations, and no glossary.
_OTHER_NAMES = {
    CHINESE: "zh, zh-cn, zh-hans, cn, chinese, mandarin, 中文, 汉语, 简体, 简体中文",
    "Traditional Chinese": "zh-tw, zh-hk, zh-hant, 繁体, 繁體, 繁体中文, 繁體中文",
    "English": "en, 英文, 英语",
    "Japanese": "ja, 日本語, 日语, 日文",
    "Korean": "ko, 한국어, 韩语, 韩文",
    "French": "fr, français, 法语",
    "German": "de, deutsch, 德语",
    "Spanish": "es, español, 西班牙语",
    "Russian": "ru, русский, 俄语",
}
SUGGESTED = tuple(_OTHER_NAMES)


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
        if key in (language.casefold(), *others.split(", "))
    )
    return next(known, name[0].upper() + name[1:])
