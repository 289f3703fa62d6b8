"""The one place where a kind of task is looked up."""

from dataclasses import dataclass
from typing import Any

from ..base.catalogue import resolved
from ..base.errors import UserError, quoted


@dataclass(frozen=True)
class Entry:
    """Each part is the thing itself or, to load it only when needed, its "module:name"."""

    experiment: Any  # a subclass of Experiment
    schema: Any  # the store's TaskSchema


_TASKS = {
    "risk": Entry(".tasks.risk.experiment:RiskExperiment", ".tasks.risk.schema:SCHEMA"),
    "time": Entry(".tasks.survival.experiment:TimeExperiment", ".tasks.survival.schema:SCHEMA"),
    "uplift": Entry(".tasks.uplift.experiment:UpliftExperiment", ".tasks.uplift.schema:SCHEMA"),
}


def register_task(kind: str, entry: Entry) -> None:
    if _TASKS.setdefault(kind, entry) is not entry:
        raise ValueError(f"There is a task “{kind}” already.")


def experiment_for(kind: str) -> Any:
    return resolved(_entry(kind).experiment, __package__)


def schema_for(kind: str) -> Any:
    return resolved(_entry(kind).schema, __package__)


def _entry(kind: str) -> Entry:
    if kind not in _TASKS:
        raise UserError(f"There is no kind of task “{kind}”; the choices are {quoted(_TASKS)}.")
    return _TASKS[kind]
