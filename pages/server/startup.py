"""What the server does as it starts, while it runs and as it stops."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from risklift.core.base.errors import UserError, traceback_without_message

from .access import AccessGate, Guard
from .middleware import PrivateResponses, SameOriginOnly, ThisComputerOnly
from .visitors import expire_idle_workspaces, idle_minutes, job_queue


def checked_guard() -> Guard:
    """However the app is started, it comes through here. Unsafe settings end the process."""
    try:
        guard = Guard.for_address(st.get_option("server.address"))
        idle_minutes()
    except UserError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None
    return guard


def middleware(guard: Guard) -> list[Middleware]:
    layers = [Middleware(PrivateResponses), Middleware(SameOriginOnly)]
    if guard.is_open:
        layers.append(Middleware(ThisComputerOnly))
    if guard.code:
        layers.append(Middleware(AccessGate, code=guard.code))
    return layers


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    # Starlette would move any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Arrow's own allocator keeps much of what a large file freed, long after it has expired.
    pa.set_memory_pool(pa.system_memory_pool())
    logging.setLogRecordFactory(_record_without_error_message)
    job_queue().warm()
    expiry = asyncio.create_task(_expire_workspaces())
    print(f"Risklift is running at {_url()} (press Ctrl+C to stop it).", flush=True)
    try:
        yield
    finally:
        expiry.cancel()
        job_queue().close()


async def _expire_workspaces() -> None:
    while True:
        await asyncio.sleep(min(30, idle_minutes() * 60 / 4))
        try:
            await asyncio.to_thread(expire_idle_workspaces)
        except Exception:
            # One bad workspace must not end expiry for all the others.
            logging.getLogger(__name__).exception("A workspace could not be closed.")


def _record_without_error_message(*args: Any, **kwargs: Any) -> logging.LogRecord:
    record = logging.LogRecord(*args, **kwargs)
    if record.exc_info and (error := record.exc_info[1]):
        record.exc_info, record.exc_text = None, traceback_without_message(error)
    return record


def _url() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = st.get_option("browser.serverAddress")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"
