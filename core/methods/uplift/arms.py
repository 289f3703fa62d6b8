"""The treatment, as it is passed to a scikit-learn estimator."""

from typing import Any

from numpy.typing import NDArray

from ...base.errors import UserError
from ...data.dataset import Classes, Labelled
from ..inputs import as_two_classes


def as_arms(treatment: Any, rows: int) -> tuple[Classes, NDArray[Any]]:
    if treatment is None:
        raise UserError(
            "“treatment” is missing; pass treatment=, or step__treatment= to fit a pipeline, and "
            "for cross-validation first call sklearn.set_config(enable_metadata_routing=True)."
        )
    return as_two_classes(treatment, "treatment", rows)


def check_arms(dataset: Labelled) -> None:
    if not dataset.strata.sizes().all():
        raise UserError("“y” has only one class in an arm of “treatment”; each arm needs both.")
