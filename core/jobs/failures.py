"""What the user and the log are told when work fails."""

import traceback
from dataclasses import dataclass
from typing import Any, Self

from ..base.errors import UserError

OUT_OF_MEMORY = "This needed more memory than the computer has; try fewer rows or columns."
WORKER_DIED = (
    "The work stopped suddenly, most likely for lack of memory; "
    "try again, with fewer rows or columns if it happens twice."
)
UNEXPECTED = (
    "The work failed because of a fault in Risklift; "
    "try other settings, and report the lines that it printed where it was started."
)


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


@dataclass(frozen=True)
class Failure:
    """An error in parts, since pickle cannot rebuild one whose class has its own constructor."""

    kind: type[UserError]
    args: tuple[Any, ...]
    attributes: dict[str, Any]
    log: str = ""

    @classmethod
    def of(cls, error: BaseException) -> Self:
        if isinstance(error, UserError):
            return cls(type(error), error.args, vars(error))
        sentence = OUT_OF_MEMORY if isinstance(error, MemoryError) else UNEXPECTED
        return cls(UserError, (sentence,), {}, traceback_without_message(error))

    def as_error(self) -> UserError:
        error = self.kind.__new__(self.kind, *self.args)
        vars(error).update(self.attributes)
        return error
