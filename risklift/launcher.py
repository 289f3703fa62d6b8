"""Starting the web app."""

import socket
from pathlib import Path

from . import core
from .core.base.errors import UserError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8501
APP = Path(core.__file__).parents[1] / "app.py"
_EVERY_ADDRESS = ("0.0.0.0", "::")


def start_app(host: str = DEFAULT_HOST, port: int = DEFAULT_PORT) -> int:
    """Serve until stopped, and return the exit status."""
    import click
    from streamlit.web import cli

    if not 0 <= port <= 65535:
        raise UserError(f"There is no port {port}; choose one from 1024 to 65535.")
    options = {
        "server.address": host,
        "server.port": port,
        "browser.serverAddress": socket.gethostname() if host in _EVERY_ADDRESS else host,
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    try:
        cli.main_run.main([str(APP), *flags], "risklift", standalone_mode=False)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except click.Abort:  # Ctrl+C
        return 0
    except OSError as error:
        raise UserError(
            f"Risklift cannot listen on “{host}” ({error.strerror}); "
            "choose one of this computer’s own addresses."
        ) from error
    return 0
