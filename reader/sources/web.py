"""The one HTTP helper: a whole body, or a DownloadError that says why not."""

import re
import ssl
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import sleep
from urllib.parse import urljoin

import httpx
from tenacity import RetryCallState, retry, retry_if_exception_type, stop_after_attempt

from reader.sources.addresses import host, shown, web_address
from reader.sources.transfer import BROKEN, Transfer, http_client
from reader.system import DownloadError, Message, Progress, limits, no_progress

TIMEOUT_SECONDS = 30.0
_LEAST_BYTES_PER_TIMEOUT = 10_000
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 60
_REDIRECTS = 10
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)


class NotFoundError(DownloadError):
    """The server has no such file."""


class ClosedError(DownloadError):
    """A failure that holds for the whole server, so a batch should ask it nothing more."""


class ForbiddenError(ClosedError):
    """The server refuses this request, and may refuse all."""


class ThrottledError(ClosedError):
    """The server asks for fewer requests."""

    seconds: float = 0  # the wait that it asks for, if it names one


class OfflineError(ClosedError):
    """The request did not reach the server."""


@dataclass(eq=False)
class _TransientError(Exception):
    """A failure that another attempt may not meet."""

    message: str
    retry_after: float = 0
    kind: type[DownloadError] = DownloadError  # of the error once the attempts are used up


@dataclass(frozen=True)
class Reply:
    body: bytes  # still compressed, if it was sent so
    url: httpx.URL  # after redirects
    status: int
    is_delimited: bool  # by a length, chunks or gzip; if not, a cut looks like the body's end
    sent_at: datetime | None = None  # by the server's clock
    modified_at: datetime | None = None


def fetch(
    url: httpx.URL,
    progress: Progress = no_progress,
    *,
    turn: Callable[[], AbstractContextManager[None]] = nullcontext,
    statuses: tuple[int, ...] = (200,),
    most_bytes: int | None = None,
    headers: Mapping[str, str] | None = None,
    is_patient: bool = True,
    watch: Callable[[httpx.Response], None] = lambda response: None,
) -> Reply:
    """Get a reply with one of `statuses`. Each attempt runs inside `turn()`, which paces it.

    Of `headers`, only Accept follows a redirect to another server, as any other may hold a key.
    `watch` sees each response before it is read, redirects too, and may raise a DownloadError.
    """
    for name, value in (headers or {}).items():
        if not (value.isascii() and value.isprintable() and value == value.strip()):
            raise DownloadError(  # the value is not shown, as it may be a key
                "The {name} for {host} has characters that cannot be sent.",
                name=name,
                host=host(url),
            )

    @retry(
        retry=retry_if_exception_type(_TransientError),
        stop=stop_after_attempt(_ATTEMPTS if is_patient else 1),
        wait=_back_off,
        sleep=sleep,
        reraise=True,
    )
    def get() -> Reply:
        with turn():
            limit = most_bytes or limits.FILE_BYTES
            return _attempt(url, headers or {}, progress, statuses, limit, watch)

    try:
        return get()
    except _TransientError as error:
        raise error.kind(error.message) from error


def _back_off(state: RetryCallState) -> float:
    """A second for each attempt so far, or longer if the server asks."""
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, _TransientError)
    return max(state.attempt_number, error.retry_after)


def status_message(url: httpx.URL, status: int) -> Message:
    if status in (404, 410):
        return Message("{address} was not found (HTTP {code}).", address=shown(url), code=status)
    if status in (401, 403):
        return Message("{host} refused access (HTTP {code}).", host=host(url), code=status)
    if status == 407:
        return Message("The proxy asks for a user name and password (HTTP 407).")
    if status == 511:
        return Message("The network asks you to log in first (HTTP 511).")
    if status in _TRANSIENT_STATUSES:
        return Message(
            "{host} is busy or out of order (HTTP {code}). Try again later.",
            host=host(url),
            code=status,
        )
    return Message("{host} answered with HTTP {code}.", host=host(url), code=status)


def cut_off(url: httpx.URL) -> Message:
    return Message("The reply from {host} was cut off before its end.", host=host(url))


def _attempt(
    url: httpx.URL,
    headers: Mapping[str, str],
    progress: Progress,
    statuses: tuple[int, ...],
    most_bytes: int,
    watch: Callable[[httpx.Response], None],
) -> Reply:
    transfer, has_answered = Transfer(url, headers, TIMEOUT_SECONDS), False
    hooks = {"request": [transfer.follow], "response": [_check_redirect, watch]}
    try:
        with (
            http_client(
                timeout=TIMEOUT_SECONDS,
                follow_redirects=True,
                max_redirects=_REDIRECTS,
                event_hooks=hooks,
            ) as client,
            client.stream(
                "GET", url, headers=headers, extensions={"trace": transfer.trace}
            ) as response,
        ):
            has_answered = True
            if response.status_code not in statuses:
                raise _refusal(response)
            return _read(response, progress, transfer, most_bytes)
    except httpx.TooManyRedirects as error:
        raise DownloadError("{address} redirects too many times.", address=shown(url)) from error
    except httpx.TimeoutException as error:
        kind = OfflineError if isinstance(error, httpx.ConnectTimeout) else DownloadError
        raise kind(
            Message(
                "The connection to {host} timed out: next to nothing came in {seconds:g} seconds.",
                host=host(transfer.url),
                seconds=TIMEOUT_SECONDS,
            )
        ) from error
    except BROKEN as error:
        if has_answered:
            raise _TransientError(cut_off(transfer.url)) from error
        raise _connection_failure(error, transfer.url, transfer.proxy) from error


def _check_redirect(response: httpx.Response) -> None:
    if not response.has_redirect_location:
        return
    # Drop the redirect's body, which httpx would read with no limit on its size.
    assert isinstance(response.stream, httpx.SyncByteStream)
    response.stream.close()
    response.stream = httpx.ByteStream(b"")
    location = response.headers["Location"]
    with suppress(ValueError):  # a malformed target is refused below
        if web_address(urljoin(str(response.url), location)):
            return
    raise DownloadError(
        "{host} redirects to {target}, which is not a web address.",
        host=host(response.url),
        target=ascii(location[:100]),
    )


def _read(
    response: httpx.Response, progress: Progress, transfer: Transfer, most_bytes: int
) -> Reply:
    length = response.headers.get("Content-Length", "")
    total = int(length) if re.fullmatch("[0-9]{1,30}", length) else 0
    _check_size(total, most_bytes, response.url)
    progress(0, total)
    chunks, received, renewed_at = [], 0, 0
    for chunk in response.iter_raw():
        received += len(chunk)
        _check_size(received, most_bytes, response.url)
        chunks.append(chunk)
        progress(received, total)
        if received - renewed_at >= _LEAST_BYTES_PER_TIMEOUT:
            transfer.renew_deadline()
            renewed_at = received
    body = b"".join(chunks)
    is_delimited = bool(length) or "Transfer-Encoding" in response.headers
    is_delimited |= body[:2] == b"\x1f\x8b"
    times = (_http_date(response.headers.get(name, "")) for name in ("Date", "Last-Modified"))
    return Reply(body, response.url, response.status_code, is_delimited, *times)


def _check_size(size: int, most: int, url: httpx.URL) -> None:
    if size > most:
        raise DownloadError(
            "The reply from {host} is larger than {limit:,} MB, which is the limit.",
            host=host(url),
            limit=most // 1_000_000,
        )


def _refusal(response: httpx.Response) -> Exception:
    message = status_message(response.url, response.status_code)
    if response.status_code not in _TRANSIENT_STATUSES:
        kinds = {403: ForbiddenError, 404: NotFoundError, 407: OfflineError, 511: OfflineError}
        return kinds.get(response.status_code, DownloadError)(message)
    if (seconds := _retry_after(response.headers)) > _LONGEST_WAIT_SECONDS:
        error = ThrottledError(
            "{cause} It asks for a wait of {minutes:,} {minutes:minute|minutes}.",
            cause=message,
            minutes=round(seconds / 60),
        )
        error.seconds = seconds
        return error
    kind = ThrottledError if response.status_code == 429 else DownloadError
    return _TransientError(message, seconds, kind)


def _retry_after(headers: httpx.Headers) -> float:
    value = headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", value):
        return float(value)
    if then := _http_date(value):
        # By the server's own clock, since this computer's may be wrong.
        return (then - (_http_date(headers.get("Date", "")) or datetime.now(UTC))).total_seconds()
    return 0


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def unreachable(error: Exception, transfer: Transfer) -> DownloadError:
    """Why a request got no reply, for a caller that does not try again."""
    failure = _connection_failure(error, transfer.url, transfer.proxy)
    return failure.kind(failure.message) if isinstance(failure, _TransientError) else failure


def _connection_failure(
    error: Exception, url: httpx.URL, proxy: str
) -> DownloadError | _TransientError:
    cause = re.sub(r"\[\w+ -?\d+\] | \(_ssl\.c:\d+\)", "", str(error))[:200].rstrip(".")
    if ("[SSL" in cause and "EOF" not in cause) or _is_about_a_certificate(error):
        return OfflineError(
            "No secure connection to {host} could be made ({cause}). If your network"
            " has a login page, log in. If it has its own certificate, set SSL_CERT_FILE.",
            host=host(url),
            cause=cause,
        )
    if proxy:
        message = Message(
            "{host} could not be reached through the proxy {proxy} ({cause})."
            " Check your proxy settings.",
            host=host(url),
            proxy=proxy,
            cause=cause,
        )
    elif isinstance(error, httpx.ConnectError):
        message = Message(
            "{host} could not be reached ({cause}). Check your internet connection.",
            host=host(url),
            cause=cause,
        )
    else:
        message = Message("{host} ended the connection without a proper reply.", host=host(url))
        return _TransientError(message)
    return _TransientError(message, kind=OfflineError)


def _is_about_a_certificate(error: BaseException | None) -> bool:
    """macOS and Windows word a refusal in their own way, and in the user's language."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
