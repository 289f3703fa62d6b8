"""Writing a command's output files."""

import os
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

from ..core.base.errors import UserError


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Write the file whole or not at all; an older one stays until the new one is complete."""
    target = path.resolve()
    partial = target.with_name(f".{token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise UserError(
            f"“{path}” cannot be written ({error.strerror}); choose another place."
        ) from None
    finally:
        if partial.exists():
            partial.unlink()


def check_writable(path: Path, *inputs: Path) -> None:
    """Refuse before the long work, rather than after it."""
    if any(path.resolve() == other.resolve() for other in inputs):
        raise UserError(f"Writing to “{path}” would replace an input; choose another name.")
    if path.exists() and not path.is_file():
        raise UserError(f"“{path}” is not a plain file; give the name of a file to write.")
    if not path.resolve().parent.is_dir():
        raise UserError(f"The folder of “{path}” does not exist; create it, or choose another.")
