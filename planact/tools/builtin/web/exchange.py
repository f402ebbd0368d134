"""One HTTP request and its reply, with deadlines, a size cap and polite retries.

This uses httpx's transport and not its client, which logs each URL, key and all. Nor is the text of an httpx error
ever passed on, since it can quote a header.
"""

import gzip
import io
import ssl
import time
import zlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

import httpx
from socksio import SOCKSError

from planact.deadline import Overdue, check_cancelled, pause, run_with_timeout
from planact.errors import ToolError
from planact.tools.base import ToolContext
from planact.tools.builtin.web.failures import Malformed, RateLimited, Unreachable
from planact.tools.builtin.web.proxies import checked

MEGABYTE = 1_000_000
CONNECT_SECONDS = 4
ANSWER_SECONDS = 10.0
BODY_SECONDS = 30.0
RETRY_SECONDS = 0.5
LONGEST_RETRY_AFTER = 5

PRODUCT = f"planact/{version('planact')}"
# Many sites turn away whatever does not start like a browser.
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; {PRODUCT})", "Accept": "*/*", "Accept-Encoding": "gzip"}
_PASSING = (429, 502, 503, 504)


@dataclass(frozen=True)
class Route:
    proxy: str | None = None
    addresses: Sequence[str] = ()
    """If given, only these are connected to, and the host's name is not looked up again."""


class Reply(NamedTuple):
    head: httpx.Response
    body: bytes


class _Dropped(Exception):
    """The other end broke the connection off."""


def exchange(service: str, request: httpx.Request, route: Route, context: ToolContext, limit: int) -> Reply:
    """The reply, whatever its status, except that a lasting rate limit is an error. Redirects are not followed."""
    for attempt in range(3):
        try:
            reply = _attempt(service, request, route, context, limit)
        except _Dropped:
            if attempt:
                raise Unreachable(service, "the connection broke off") from None
            pause(RETRY_SECONDS)
            continue
        asked = _retry_after(reply.head)
        # Unless the service says when to come back, it is asked again only once.
        again = attempt == 0 if asked is None else attempt < 2 and asked <= LONGEST_RETRY_AFTER
        if reply.head.status_code not in _PASSING or not again:
            break
        pause(RETRY_SECONDS if asked is None else asked)
    if reply.head.status_code == 429:
        raise RateLimited(service, asked)
    return reply


def answer_seconds(context: ToolContext) -> float:
    # Sooner than the tool node gives up, which could not tell what was unreachable.
    return min(ANSWER_SECONDS, context.settings.tool_timeout * 0.8)


def _attempt(service: str, request: httpx.Request, route: Route, context: ToolContext, limit: int) -> Reply:
    try:
        with httpx.HTTPTransport(verify=_certificates(), proxy=checked(route.proxy)) as transport:
            head = run_with_timeout(answer_seconds(context), lambda: _send(transport, request, route.addresses))
            head.request = request
            if head.has_redirect_location:
                return Reply(head, b"")
            seconds = min(BODY_SECONDS, context.settings.tool_timeout * 0.8)
            return Reply(head, run_with_timeout(seconds, lambda: _read(service, head, limit)))
    except (Overdue, httpx.TimeoutException):
        raise Unreachable(service, "it timed out") from None
    except (httpx.ConnectError, httpx.ProxyError, SOCKSError) as error:
        cause = "its certificate is not trusted" if "CERTIFICATE_VERIFY" in str(error) else "the connection failed"
        raise Unreachable(service, f"{cause} (through the proxy)" if route.proxy else cause) from None
    except (httpx.NetworkError, httpx.RemoteProtocolError):
        raise _Dropped from None
    except (httpx.HTTPError, UnicodeError):
        raise ToolError(f"The request to {service} cannot be sent. Check its address and key.") from None


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _send(transport: httpx.HTTPTransport, request: httpx.Request, addresses: Sequence[str]) -> httpx.Response:
    url, headers = request.url, httpx.Headers(_HEADERS)
    if url.userinfo:
        headers["Authorization"] = "Basic " + b64encode(f"{url.username}:{url.password}".encode()).decode()
    headers.update(request.headers)
    extensions: dict[str, object] = {"timeout": httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS).as_dict()}
    if addresses:
        extensions["sni_hostname"] = url.raw_host.decode().rstrip(".")

    def send(to: httpx.URL) -> httpx.Response:
        check_cancelled()
        sent = httpx.Request(request.method, to, headers=headers, stream=request.stream, extensions=extensions)
        return transport.handle_request(sent)

    *first, last = [url.copy_with(host=address) for address in addresses] or [url]
    for target in first:
        try:
            return send(target)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    return send(last)


def _read(service: str, head: httpx.Response, limit: int) -> bytes:
    too_large = ToolError(f"The reply from {service} is larger than the limit of {limit / MEGABYTE:g} MB.")
    if int(head.headers.get("Content-Length", 0)) > limit:
        raise too_large
    received = bytearray()
    for chunk in head.iter_raw():
        check_cancelled()
        received += chunk
        if len(received) > limit:
            raise too_large
    body = bytes(received)
    for coding in reversed(head.headers.get_list("Content-Encoding", split_commas=True)):
        try:
            body = _inflate(body, coding.lower(), limit + 1)
        except (OSError, EOFError, zlib.error):
            raise Malformed(service) from None
        if len(body) > limit:
            raise too_large
    return body


def _inflate(body: bytes, coding: str, most: int) -> bytes:
    """Done here, since httpx would unpack a small reply into any amount of memory."""
    if coding in ("gzip", "x-gzip"):
        return gzip.GzipFile(fileobj=io.BytesIO(body)).read(most)
    if coding == "deflate":
        try:
            return zlib.decompressobj().decompress(body, most)
        except zlib.error:
            return zlib.decompressobj(-zlib.MAX_WBITS).decompress(body, most)
    if coding in ("br", "zstd", "compress"):
        raise zlib.error("a coding that was not asked for")
    return body


def _retry_after(head: httpx.Response) -> float | None:
    value = head.headers.get("Retry-After", "").strip()
    try:
        return max(0.0, float(value) if value[:1].isdigit() else parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
