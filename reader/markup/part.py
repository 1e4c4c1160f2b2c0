"""The plain text of a short stretch of an abstract, without parsing the formulas of the rest."""

from reader.markup.abstract import plain_text

_REACH_FAR = ("</", "/>", "&lt;", "\\begin")  # HTML and environments
_PAIRS = (("{", "}"), ("[", "]"), ("\\(", "\\)"))
_TWINS = ("$", "$$", "*", "**", "`", '"')
_SIGNS = '{[\\$*`"'
_MOST_WORDS_ADDED = 12  # at each end. Past them, a sign has probably no partner


def plain_part(source: str, start: int, length: int) -> str:
    """Up to `length` characters of text, from a place in the source or a little before it.

    It is "" for a source that can only be parsed whole, and begins with "…" if it is cut there.
    """
    if any(map(source.__contains__, _REACH_FAR)):
        return ""
    for _ in range(_MOST_WORDS_ADDED):
        if _is_closed(source[:start]):
            break
        start = source.rfind(" ", 0, start - 1) + 1
    else:
        return ""
    end = start + length
    for _ in range(_MOST_WORDS_ADDED):
        end = source.find(" ", end) % (len(source) + 1)
        if end == len(source) or _is_closed(source[start:end]):
            text = "…" * (start > 0) + plain_text(source[start:end])
            if len(text) >= length or end == len(source):
                return text[:length]
            end += 2 * (length - len(text))  # formulas are shorter than their source
        end += 1
    return ""


def _is_closed(source: str) -> bool:
    """Whether it ends outside every formula, group and emphasis."""
    if not any(map(source.__contains__, _SIGNS)):
        return True
    count = source.count
    is_even = not any(count(sign) % 2 for sign in _TWINS)
    return is_even and all(count(opener) == count(closer) for opener, closer in _PAIRS)
