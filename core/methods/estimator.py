"""What the estimators share: their parameters are checked against the catalogue's options."""

from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state

from ..base.catalogue import Option
from ..base.errors import UserError

RandomState = int | np.random.RandomState | None

SEEDS = 2**32
_ACCEPTED: dict[type, tuple[tuple[type, ...], str]] = {
    bool: ((bool,), "True or False"),
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "a string"),
}


class Estimator(BaseEstimator):
    """A subclass names its catalogue entry's options, and calls `_start` before it fits."""

    _options: ClassVar[tuple[Option, ...]] = ()
    random_state: RandomState

    def _start(self) -> None:
        """Check the parameters, and draw `_seed`, from which all of this fit's randomness comes."""
        for option in self._options:
            value = getattr(self, option.name)
            # Grids made with NumPy hold its own scalars.
            value = value.item() if isinstance(value, np.generic) else value
            kinds, wanted = _ACCEPTED[type(option.default)]
            if type(value) not in kinds:
                raise TypeError(f"The option “{option.name}” must be {wanted}, not {value!r}.")
            option.checked(value)
        self._seed = _seed_of(self.random_state)


def is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _seed_of(state: Any) -> int:
    if state is None or isinstance(state, np.random.RandomState):
        return int(check_random_state(state).randint(SEEDS // 2 - 1))
    if not is_whole(state) or not 0 <= state < SEEDS:
        raise UserError(
            f"“random_state” cannot be {state!r}; make it None, a RandomState or a whole number "
            f"from 0 to {SEEDS - 1}."
        )
    return int(state)
