"""Who may use the app: this computer, holders of the access code, or people who have signed in."""

import hmac
import os
import secrets
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qs

import streamlit as st
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.errors import StreamlitSecretNotFoundError

from risklift.core.base.errors import UserError

from .middleware import LOOPBACK, cookie_header, refuse

CODE_VARIABLE = "RISKLIFT_ACCESS_CODE"
ACCESS_COOKIE = "risklift_access"
SHORTEST_CODE = 8
# Per address. A whole class may share one, so it allows for their slips.
WRONG_CODES_A_MINUTE = 30
_LONGEST_FORM = 4096

_FORM = """<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Risklift</title>
<style>
  body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 22rem; margin: 20vh auto; }}
  input, button {{ font: inherit; box-sizing: border-box; width: 100%; padding: .5rem; }}
  button {{ margin-top: .75rem; border: 0; border-radius: .4rem; background: #0072B2; color: #fff }}
</style>
<h1>Risklift</h1>
<p role="status">{message}</p>
<form method="post">
  <label>Access code <input name="code" type="password" required autofocus></label>
  <button>Open Risklift</button>
</form>
</html>"""


@dataclass(frozen=True)
class Guard:
    """Read once, before the server listens, so that no later edit of a file can lift it."""

    code: str
    has_sign_in: bool

    @classmethod
    def for_address(cls, address: str | None) -> Self:
        """Refuses to listen where others could walk in."""
        # First, as loading the secrets is what copies their top-level keys to the environment.
        secrets_file = _secrets()
        guard = cls(os.environ.get(CODE_VARIABLE, "").strip(), "auth" in secrets_file)
        if not guard.code and _names_the_code(secrets_file):
            raise UserError(
                f"{CODE_VARIABLE} in Streamlit’s secrets.toml is blank or under a [heading]; give "
                "it a code in quotes at the top of the file, or remove it."
            )
        if 0 < len(guard.code) < SHORTEST_CODE:
            raise UserError(
                f"The access code is too easy to guess; give {CODE_VARIABLE} "
                f"at least {SHORTEST_CODE} characters."
            )
        if address not in LOOPBACK and guard.is_open:
            raise UserError(
                f"Serving on “{address}” would let other people in; set an access code in the "
                f"environment variable {CODE_VARIABLE}, or set up Streamlit’s sign-in."
            )
        return guard

    @property
    def is_open(self) -> bool:
        return not (self.code or self.has_sign_in)

    def require_sign_in(self) -> None:
        """Where sign-in is set up, show nothing else until the visitor has used it."""
        if self.has_sign_in and not st.user.get("is_logged_in"):
            st.title("Risklift")
            st.button("Sign in", type="primary", on_click=st.login)
            st.stop()


def _names_the_code(table: object) -> bool:
    return isinstance(table, Mapping) and (
        CODE_VARIABLE in table or any(map(_names_the_code, table.values()))
    )


def _secrets() -> Mapping[str, object]:
    try:
        return st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        if error.error_id == "no-secrets-found":
            return {}
        raise UserError(
            "Streamlit’s secrets.toml cannot be read, and it may hold the access code or the "
            "sign-in settings; mend it or remove it."
        ) from None


class AccessGate:
    """Lets nothing reach Streamlit, not even an upload, until the browser has given the code."""

    def __init__(self, app: ASGIApp, code: str) -> None:
        self._app = app
        self._code = code.encode()
        # Random rather than derived from the code, so the cookie tells nothing about it.
        self._ticket = secrets.token_hex(32)
        self._wrong_tries: deque[tuple[float, str]] = deque()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._admits(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope.get("method") == "GET":
            await _form("Enter the code that you were given.", 401)(scope, receive, send)
        elif scope.get("method") == "POST":
            response = await self._try_code(Request(scope, receive))
            await response(scope, receive, send)
        else:
            await refuse(scope, receive, send)

    def _admits(self, connection: HTTPConnection) -> bool:
        ticket = connection.cookies.get(ACCESS_COOKIE, "")
        is_health_check = connection.scope["path"] == "/_stcore/health"
        return is_health_check or hmac.compare_digest(ticket.encode(), self._ticket.encode())

    async def _try_code(self, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > _LONGEST_FORM:
                return _form("That is too long to be the code.", 413)
        address = request.client.host if request.client else ""
        if self._recent_wrong_tries(address) >= WRONG_CODES_A_MINUTE:
            return _form("There have been too many wrong codes; try again in a minute.", 429)
        code = parse_qs(body.decode("latin-1")).get("code", [""])[0].strip()
        if not hmac.compare_digest(code.encode(), self._code):
            self._wrong_tries.append((time.monotonic(), address))
            return _form("That is not the code; check it and try again.", 401)
        cookie = cookie_header(ACCESS_COOKIE, self._ticket, request.scope)
        return RedirectResponse("./", 303, {"Set-Cookie": cookie})

    def _recent_wrong_tries(self, address: str) -> int:
        while self._wrong_tries and self._wrong_tries[0][0] < time.monotonic() - 60:
            self._wrong_tries.popleft()
        return sum(source == address for _, source in self._wrong_tries)


def _form(message: str, status: int) -> Response:
    return HTMLResponse(_FORM.format(message=message), status)
