"""What every request passes through before it reaches Streamlit."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

VISITOR_COOKIE = "risklift_visitor"
LOOPBACK = ("localhost", "127.0.0.1", "::1")

# The browser may load from, and send to, nothing but the app. Streamlit's own page has inline
# script and styles, and Plotly's WebGL charts compile code.
_POLICY = (
    "default-src 'self' data: blob:; "
    "script-src 'self' blob: 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def visitor_in(cookies: Mapping[str, str]) -> str | None:
    """The visitor's key, if they have one of the form that the server gives out."""
    key = str(cookies.get(VISITOR_COOKIE))
    return key if re.fullmatch(r"[0-9a-f]{64}", key) else None


def cookie_header(name: str, value: str, scope: Scope) -> str:
    """A cookie that scripts cannot read, and that goes when the browser is closed."""
    # Not Strict: a link from another site would arrive without it, and so replace it.
    secure = "; Secure" if scope["scheme"] == "https" else ""
    return f"{name}={value}; Path=/; HttpOnly; SameSite=Lax{secure}"


async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
    refusal = PlainTextResponse("Forbidden", 403) if scope["type"] == "http" else WebSocketClose()
    await refusal(scope, receive, send)


class PrivateResponses:
    """Adds the security headers, keeps data out of caches and gives newcomers their cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Streamlit's scripts and fonts are the same for all, and are left cacheable.
                if "immutable" not in headers.get("Cache-Control", ""):
                    headers["Cache-Control"] = "no-store"
                    if visitor_in(HTTPConnection(scope).cookies) is None:
                        cookie = cookie_header(VISITOR_COOKIE, secrets.token_hex(32), scope)
                        headers.append("Set-Cookie", cookie)
            await send(message)

        await self._app(scope, receive, send_privately)


class SameOriginOnly:
    """Refuses requests made by other sites' pages.

    Streamlit would accept a page on any other port of this computer, to which the browser would
    add the visitor's cookie. For other origins it would look up the computer's public address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            headers = HTTPConnection(scope).headers
            if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
                return await refuse(scope, receive, send)
        return await self._app(scope, receive, send)


class ThisComputerOnly:
    """For a server with no guard: refuses what came by another interface or under another name.

    A site could otherwise point its own name at this computer, and then read the app as its own.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            name = re.sub(r":\d+$", "", HTTPConnection(scope).headers.get("host", "")).strip("[]")
            interface, _ = scope.get("server") or (None, None)
            if name.lower() not in LOOPBACK or interface not in LOOPBACK:
                return await refuse(scope, receive, send)
        return await self._app(scope, receive, send)
