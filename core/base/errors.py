"""Errors that are meant for the user's eyes, and what the log may be told of the others."""

import traceback
from collections.abc import Iterable


class UserError(ValueError):
    """A mistake in the user's file or choices: one sentence with the cause and the remedy."""


class CancelledError(Exception):
    """The user stopped the work."""


def traceback_without_message(error: BaseException) -> str:
    """Where an error arose and its type. Its message is left out, as that may quote the data."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "\n".join(
        "Traceback (most recent call last):\n"
        f"{''.join(traceback.format_tb(link.__traceback__))}{type(link).__qualname__}"
        for link in reversed(chain)
    )


def quoted(names: Iterable[object], limit: int = 8, last: str = "and") -> str:
    """List names for a sentence: “a”, “b” and “c”, or “a”, “b” and 5 more."""
    items = [f"“{name}”" for name in names]
    if len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: 1 row, 1,200 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    """A rough wait: about 20 seconds, about 3 minutes."""
    size, unit = (
        (1, "second") if seconds < 90 else (60, "minute") if seconds < 5400 else (3600, "hour")
    )
    return f"about {counted(max(round(seconds / size), 1), unit)}"
