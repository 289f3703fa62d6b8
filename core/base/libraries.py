"""Importing a compiled library late, with a sentence for when it will not load."""

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import UserError


@contextmanager
def loading(library: str) -> Iterator[None]:
    # A missing system library surfaces as OSError, ValueError or ImportError, by package.
    try:
        yield
    except Exception as error:
        raise UserError(
            f"The library {library} cannot be loaded on this computer ({type(error).__name__}); "
            "reinstall it, and on macOS run brew install libomp."
        ) from error
