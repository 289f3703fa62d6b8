"""Bringing a stored document up to today's version, one version at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..base.errors import UserError
from .schema import SchemaError

Document = dict[str, Any]


@dataclass(frozen=True)
class Format:
    noun: str
    # The first takes version 1 to 2, and so on. They work on stored keys, never on classes.
    migrations: Sequence[Callable[[Document], None]] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def migrate(self, document: Document) -> None:
        version = document.pop("version", 1)
        if type(version) is not int or version < 1:
            raise SchemaError("it must be a whole number from 1", "version")
        if version > self.version:
            raise UserError(f"The {self.noun} comes from a newer Risklift; upgrade to open it.")
        for migration in self.migrations[version - 1 :]:
            migration(document)


def _withhold_unsound_uplift(manifest: Document) -> None:
    """Format 1 stored adjusted figures even where the arms could not be compared."""
    summary = manifest["summary"]
    if manifest["recipe"]["task"]["kind"] != "uplift":
        return
    if set(summary["verdict"]["doubts"]) - {"no difference"}:
        summary["metrics"] |= {name: {} for name in ("effect", "qini", "qini_over_risk")}
        summary |= {"curve": None, "risk_curve": None, "deciles": []}


MODEL = Format("model", (_withhold_unsound_uplift,))
RECIPE = Format("recipe")
