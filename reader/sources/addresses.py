"""Web addresses: those of sources and their mirrors, and how messages show them."""

import httpx

from reader.sources.registry import Source
from reader.system import DownloadError


def base_address(source: Source) -> httpx.URL:
    url = web_address(source.mirror or source.public_address)
    if url is None:
        raise DownloadError(
            "{variable} is not a web address. It should look like {example}",
            variable=source.variable,
            example=source.public_address,
        )
    return url


def below(base: httpx.URL, path: str, *, instead_of: str = "") -> httpx.URL:
    """Append a path to `base`, keeping its query. An ending `instead_of` is dropped first."""
    folder, mark, query = base.raw_path.decode().partition("?")
    folder = folder.rstrip("/").removesuffix(instead_of)
    return base.copy_with(raw_path=f"{folder}/{path}{mark}{query}".encode())


def web_address(text: str) -> httpx.URL | None:
    """None unless the text is an http or https address that a socket could connect to."""
    try:
        url = httpx.URL(text)
        url.host.encode("idna")  # as the socket will, which refuses an empty or overlong label
    except (httpx.InvalidURL, UnicodeError):
        return None
    has_host = url.host and "%" not in url.host
    is_web = url.scheme in ("http", "https") and 0 <= (url.port or 0) < 1 << 16
    return url if is_web and has_host else None


def host(url: httpx.URL) -> str:
    return url.netloc.decode()


def shown(url: httpx.URL) -> str:
    """An address for a message: without a password, or a query that may hold a token."""
    return f"{url.scheme}://{host(url)}{url.path}"[:300]
