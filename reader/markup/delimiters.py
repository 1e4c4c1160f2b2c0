"""Find where a formula starts and ends, and tell its dollar signs from money."""

import re

from reader.system import limits

_DOLLAR_OR_NESTING = re.compile(r"\\.|[{}$]", re.DOTALL)
_TEXT_ARGUMENT = re.compile(r"\\[a-zA-Z]+ ?\{[^{}]*\}|\\[a-zA-Z]+")
_TWO_WORDS = re.compile(r"\b[^\W\d_]{2,}[,.;:)]* \(?[^\W\d_]{2}")
_SENTENCE = re.compile(r"(?: [a-z]{2,20}){5}")
_TEX_SIGN = re.compile(r"\\[a-zA-Z]|[\^_{=<>]")
_BRACKET = re.compile(r"\\[()\[\]]")
_ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|eqnarray|gather|multline|displaymath|math)\*?)\}"
)
_BEGIN_OR_END = r"\\(begin|end)\{%s\}"


def formula_at(text: str, start: int, limit: int) -> tuple[str, int] | None:
    """The formula whose opening delimiter is at `start`, and the position after its end."""
    limit = min(limit, start + limits.FORMULA_CHARACTERS + len("$$$$"))
    if text.startswith("$$", start):
        end = text.find("$$", start + 2, limit)
        found = (text[start + 2 : end], end + 2) if end > 0 else None
    elif text[start] == "$":
        found = _between_dollars(text, start, limit)
    elif environment := _ENVIRONMENT.match(text, start, limit):
        following = re.compile(_BEGIN_OR_END % re.escape(environment[1]))
        ending = following.search(text, environment.end(), limit)
        found = (
            (text[start : ending.end()], ending.end()) if ending and ending[1] == "end" else None
        )
    else:
        found = _between_brackets(text, start, limit)
    if found and found[0].strip("$ ") and len(found[0]) <= limits.FORMULA_CHARACTERS:
        return found
    return None


def _between_brackets(text: str, start: int, limit: int) -> tuple[str, int] | None:
    closer = {r"\(": r"\)", r"\[": r"\]"}.get(text[start : start + 2])
    following = _BRACKET.search(text, start + 2, limit) if closer else None
    if not following or following[0] != closer:
        return None
    content = text[start + 2 : following.start()].removesuffix("\\")
    # "\[1\]" and "\[Smith et al.\]" are brackets that were escaped for Markdown.
    if closer == r"\]" and not _TEX_SIGN.search(content):
        return None
    return content, following.end()


def _between_dollars(text: str, start: int, limit: int) -> tuple[str, int] | None:
    end = _closing_dollar(text, start, limit)
    if end is None:
        return None
    content = text[start + 1 : end]
    if _is_money(text[start - 1 : start], content, text[end + 1 : end + 2]):
        return None
    return content, end + 1


def _closing_dollar(text: str, start: int, limit: int) -> int | None:
    r"""The next dollar sign, passing over one pair inside braces, as in `\text{if $x$}`."""
    first = None
    depth = passed = 0
    for match in _DOLLAR_OR_NESTING.finditer(text, start + 1, limit):
        if match[0] == "$":
            if depth <= 0:
                return match.start() if passed % 2 == 0 else first
            first = first or match.start()
            passed += 1
            if passed > 2:
                break
        else:
            depth += (match[0] == "{") - (match[0] == "}")
    return first


def _is_money(before: str, content: str, after: str) -> bool:
    """Whether what stands between two dollar signs is prose, so that they are no pair."""
    if not content:
        return True
    if content in ("-", "/") or (content.strip().isdigit() and not after.isalnum()):
        return False  # "2$-$3" and "$17 $-year"
    amount_follows = content[0].isdigit()
    amount_precedes = before.isdigit() and content[0] in " ,.;)/-"
    ragged = content[0].isspace() or content[-1] in " \n(" or after.isdigit()
    if not (ragged or amount_precedes or content.endswith("US")):
        return False
    prose = _TEXT_ARGUMENT.sub("#", content)
    if _SENTENCE.search(prose):
        return True
    if _TWO_WORDS.search(prose):
        return amount_follows or amount_precedes or not _TEX_SIGN.search(content)
    if _TEX_SIGN.search(content):
        return False
    return amount_follows or amount_precedes or (after.isdigit() and content[-1].isspace())
