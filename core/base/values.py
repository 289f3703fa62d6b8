"""The base of every setting and summary that is stored."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from .errors import UserError


class Value(BaseModel):
    """Frozen and validated; a misspelt field is an error rather than a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            # pydantic wraps any ValueError from a validator, which would bury the user's sentence.
            for problem in error.errors():
                if isinstance(cause := problem.get("ctx", {}).get("error"), UserError):
                    raise cause from None
            raise

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return type(self)(**{**dict(self), **changes})
