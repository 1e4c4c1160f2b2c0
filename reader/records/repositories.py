"""Where a paper's code is, if only its abstract says so."""

import re

HOSTS = ("github", "gitlab", "bitbucket", "codeberg", "gitee", "4open")

# Text that came out of a PDF may have a space after the host's dot, and none before the address.
_ADDRESS = re.compile(
    r"""
    (?<![a-z]\.)(?:www\.)?
    (?P<host> git(?:hub|lab|ee)\.\ ?com | (?:bitbucket|codeberg)\.\ ?org
            | gitlab(?:\.[a-z0-9-]{1,40}){2,4} | anonymous\.4open\.science )
    (?P<path> /(?!https?:)(?:(?!https?:)[\w/.+%~-]){1,300} )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ESCAPED = re.compile(r"\\(?=[_%~])")
_CODE = re.compile(r"\b(?:code|implement)", re.IGNORECASE)


def repository_in(abstract: str) -> str:
    """A repository's address: the first after a word such as "code", else the first, else ""."""
    if not any(map(abstract.lower().__contains__, HOSTS)):  # far quicker than the pattern
        return ""
    text = _ESCAPED.sub("", abstract)
    first, after = "", 0
    for match in _ADDRESS.finditer(text):
        if path := match["path"].strip("/.~"):
            address = f"https://{match['host'].replace(' ', '').lower()}/{path}"
            if _CODE.search(text, max(after, match.start() - 120), match.start()):
                return address
            first, after = first or address, match.end()
    return first
