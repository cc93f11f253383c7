"""Keeps other sites, acting through the user's browser, away from the application."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8_000_000
# A file comes in base 64, which is a third longer.
DOCUMENT_ROUTE, MAX_DOCUMENT_BYTES = "/view/document", 30_000_000
_BODY_LIMITS = {DOCUMENT_ROUTE: MAX_DOCUMENT_BYTES * 4 // 3 + 10_000}
_TOO_LARGE = "the request is too large: the limit is {:,} bytes"

_RESPONSE_HEADERS = {
    # The view positions its phrases with inline styles. Scripts are never inline.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Hosts:
    """The names that a request may use for this server.

    Any other name may be a stranger's, pointed at this address by DNS rebinding. An IP address
    cannot be rebound, so a server that is open to the network accepts them all.
    """

    def __init__(self, names: Iterable[str] = (), *, any_address: bool = False) -> None:
        self._names = {"localhost", *(name.lower() for name in names)}
        self._any_address = any_address

    def __contains__(self, host_header: str) -> bool:
        with suppress(ValueError):
            parts = urlsplit(f"//{host_header}")
            if parts.netloc != host_header or "@" in host_header:
                return False
            name = parts.hostname or ""
            return name in self._names or ip_address(name).is_loopback or self._any_address
        return False


class Guard:
    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received, limit = 0, _BODY_LIMITS.get(scope.get("path", ""), MAX_BODY_BYTES)

        # A body that is sent in chunks declares no length.
        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _TOO_LARGE.format(limit))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope, limit)):
            app = JSONResponse({"detail": refusal[1]}, refusal[0])
        await app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, scope: Scope, limit: int) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if host not in self._hosts:
            return 403, f"the Host {host!r} is not allowed: add its name with --allow-host"
        origin = headers.get("origin")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return 403, f"requests from the Origin {origin!r} are not allowed"
        # Another site may link to the page, but not embed or download anything.
        is_page = scope["method"] == "GET" and scope["path"] == "/"
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_page:
            return 403, "requests from another site are not allowed"
        if scope["method"] in ("POST", "PUT"):
            media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
            if int(headers.get("content-length", 0)) > limit:
                return 413, _TOO_LARGE.format(limit)
            if media_type != "application/json":
                return 415, "the body must be JSON, sent with Content-Type: application/json"
        return None
