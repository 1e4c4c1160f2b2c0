"""The connection under a request: its certificates, its proxy and its deadline."""

import os
import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any
from urllib.request import getproxies

import certifi
import httpcore
import httpx
import truststore
from socksio import SOCKSError

from reader import __version__
from reader.system import DownloadError, cause_of

# The socket raises the last two for a proxy's impossible name or port.
BROKEN = (httpx.TransportError, SOCKSError, UnicodeError, OverflowError)
# Only gzip: its checksum shows a cut-off body, and it is unpacked within the size limit.
_HEADERS = {"User-Agent": f"AbstractReader/{__version__}", "Accept-Encoding": "gzip"}
_CHECKED_EVERY_SECONDS = 0.05


class Transfer:
    """Follows one attempt through httpx's hooks: where it has got to, and how long it has left.

    httpx's timeout starts again with every byte, so alone it would never end a reply that
    trickles. Each read from the connection is therefore given only the time until a deadline.
    """

    def __init__(
        self,
        url: httpx.URL,
        headers: Mapping[str, str],
        seconds: float,
        check: Callable[[], object] = lambda: None,
    ) -> None:
        """`check` is called while a read waits, and ends the attempt by raising."""
        self.url, self._seconds, self._check = url, seconds, check
        self._server = (url.scheme, url.netloc)
        self._private_headers = [name for name in headers if name.lower() != "accept"]
        self.proxy = ""
        self.renew_deadline()

    def renew_deadline(self) -> None:
        self._deadline = monotonic() + self._seconds

    def follow(self, request: httpx.Request) -> None:
        self.url, self.proxy = request.url, ""
        if (request.url.scheme, request.url.netloc) != self._server:
            for name in self._private_headers:
                request.headers.pop(name, None)

    def trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.started"):
            port = self.url.port or (443 if self.url.scheme == "https" else 80)
            is_elsewhere = (details["host"], details["port"]) != (self.url.raw_host.decode(), port)
            if is_elsewhere or event.startswith("socks."):
                self.proxy = f"{details['host']}:{details['port']}"
        elif event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            # Only this hook gives the connection before the headers, which may trickle too.
            connection = details["return_value"]
            connection.read = partial(self._read_in_time, connection.read)
            self.renew_deadline()

    def _read_in_time(
        self, read: Callable[[int, float], bytes], max_bytes: int, timeout: float | None = None
    ) -> bytes:
        while (seconds_left := self._deadline - monotonic()) > 0:
            self._check()
            with suppress(httpcore.ReadTimeout):
                return read(max_bytes, min(seconds_left, _CHECKED_EVERY_SECONDS))
        raise httpx.ReadTimeout("The deadline has passed.")


def http_client(**options: Any) -> httpx.Client:
    try:
        return httpx.Client(headers=_HEADERS, verify=_certificates(), **options)
    except OSError as error:
        raise DownloadError(
            "The certificates cannot be loaded ({cause}). Check SSL_CERT_FILE.",
            cause=cause_of(error),
        ) from error
    except (ValueError, httpx.InvalidURL) as error:  # not shown, as it may hold a password
        raise DownloadError(
            "The proxy settings cannot be used. Check {variables}: a proxy looks like"
            " http://host:port or socks5://host:port, and NO_PROXY lists hosts without"
            " brackets.",
            variables=", ".join(f"{kind.upper()}_PROXY" for kind in sorted(getproxies())),
        ) from error


def _certificates() -> ssl.SSLContext:
    """The system's, which include an employer's, unless the environment names others."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return httpx.create_ssl_context()
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where())  # for a system that has none
    return context
