"""Fitting the trees that explain a model with no exact SHAP values."""

from sklearn.metrics import r2_score

from ...base.arrays import Floats, Integers
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import k_folds, sample_rows
from ..balance.batches import Batch
from .forms import Predictor, Surrogate
from .growing import grow_xgboost

MOST_ROWS = 20_000
ROUNDS = 200
# Five rows to a leaf, or a cut point would give an outlier's own value away.
SETTINGS = {
    "objective": "reg:squarederror",
    "eta": 0.12,
    "min_child_weight": 5,
    "max_depth": 5,
    "max_bin": 64,
}


def fit_surrogate(
    predictor: Predictor, preparation: Preparation, dataset: Labelled, seed: int
) -> Surrogate:
    """Trained on four fifths of the rows and judged on the rest; duplicates stay together."""

    def scored(rows: Integers) -> tuple[Floats, Floats]:
        X = preparation.encode(dataset.features.take(rows[sample_rows(len(rows), MOST_ROWS, seed)]))
        return X, predictor.raw(X)

    fold = k_folds(dataset, 5, seed)[0]
    X, scores = scored(fold.train)
    trees, _ = grow_xgboost(SETTINGS, Batch(X, scores), ROUNDS, seed)  # type: ignore[arg-type]
    X, scores = scored(fold.test)
    fidelity = r2_score(scores, trees.raw(X), multioutput="variance_weighted")
    return Surrogate(trees, float(fidelity))
