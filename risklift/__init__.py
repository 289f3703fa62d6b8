"""Who is likely to default or leave, why, and whom an action would help.

result = risklift.train(loans, target="BAD", event=1)
result.metrics
result.score(applicants)
"""

from importlib import import_module as _import_module
from pathlib import Path as _Path
from typing import TYPE_CHECKING, Any

# Installed, core/, pages/ and sample_data/ lie inside this folder; in a checkout, beside it.
if not (_Path(__file__).parent / "core").is_dir():
    __path__.append(str(_Path(__file__).parents[1]))

if TYPE_CHECKING:
    from .api.arguments import RiskliftWarning
    from .api.comparison import Comparison
    from .api.reading import inspect, load, read
    from .api.result import Result
    from .api.training import compare, run, train, uplift
    from .core.base.errors import UserError
    from .estimators import (
        LGWUM,
        DeepQClassifier,
        FFilter,
        FuzzyUnderSampler,
        GeneticNetworkClassifier,
        HybridSelector,
        LRFilter,
        QLearningSelector,
    )

__all__ = [
    "LGWUM",
    "Comparison",
    "DeepQClassifier",
    "FFilter",
    "FuzzyUnderSampler",
    "GeneticNetworkClassifier",
    "HybridSelector",
    "LRFilter",
    "QLearningSelector",
    "Result",
    "RiskliftWarning",
    "UserError",
    "compare",
    "inspect",
    "load",
    "read",
    "run",
    "train",
    "uplift",
]

# Searched in this order on first use of a name, so that importing the package loads no library.
_HOMES = ("core.base.errors", "api.arguments", "api.reading", "api.training", "estimators")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    homes = (_import_module(f".{home}", __name__) for home in _HOMES)
    return next(getattr(home, name) for home in homes if hasattr(home, name))


def __dir__() -> list[str]:
    return __all__
