"""What the user and the log are told when work fails."""

from dataclasses import dataclass
from typing import Any, Self

from ..base.errors import UserError, traceback_without_message

OUT_OF_MEMORY = "This needed more memory than the computer has; try fewer rows or columns."
WORKER_DIED = (
    "The work stopped suddenly, most likely for lack of memory; "
    "try again, with fewer rows or columns if it happens twice."
)
UNEXPECTED = (
    "The work failed because of a fault in Risklift; "
    "try other settings, and report the lines that it printed where it was started."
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
