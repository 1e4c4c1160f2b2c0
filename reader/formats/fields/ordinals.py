"""The number of a conference's edition, which its name may spell out."""

import re

ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()  # noqa: SIM905
_TENS = ("twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet")


def in_figures(number: int, text: str) -> str:
    """The text with "39th" for "Thirty Ninth", if that is the number."""
    if not 0 < number < 100:
        return text
    tens, units = divmod(number, 10)
    if tens < 2:
        spelt = ORDINALS[number - 1]
    else:
        spelt = _TENS[tens - 2] + (rf"y\W*{ORDINALS[units - 1]}" if units else "ieth")
    return re.sub(rf"\b{spelt}\b", f"{number}th", text, flags=re.IGNORECASE)
