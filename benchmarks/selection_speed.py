"""Forward selection against scikit-learn and mlxtend, and every selector on large tables.

python -m benchmarks.selection_speed [--small]
"""

import resource
import sys

import numpy as np
import pandas as pd
from mlxtend.feature_selection import SequentialFeatureSelector as MlxtendSelector
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from threadpoolctl import threadpool_limits

from benchmarks.common import heading, public_table, row, table_of, timed
from risklift.core.data.dataset import Classes, Dataset
from risklift.core.data.preparation import Preparation
from risklift.core.data.target import Target
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.run import run
from risklift.core.methods.selection.base import selection_folds
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.tasks.risk.task import RiskTask

SMALL = "--small" in sys.argv
CHOSEN = 4 if SMALL else 10
OURS = ("filter", "lasso", "forest", "forward", "backward", "hybrid")


def made(rows, columns, real):
    """Correlated columns, of which the first `real` matter, less and less."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    weights = np.linspace(1, 0.2, real) * random.choice([-1, 1], real) * min(1, 4 / real**0.5)
    y = X[:, :real] @ weights + random.logistic(size=rows) > 1
    return pd.DataFrame(X).add_prefix("x"), y.astype(int)


def taiwan_cards():
    """With the coded columns as the categories that they are."""
    frame = public_table("Taiwan cards").frame.drop(columns="ID")
    y = (frame.pop("default.payment.next.month").astype(int) == 1).to_numpy(dtype=int)
    coded = ["SEX", "EDUCATION", "MARRIAGE", *frame.filter(regex=r"^PAY_\d")]
    return frame.astype(dict.fromkeys(coded, str)).astype(dict.fromkeys(coded, "category")), y


def whole_columns(preparation, X):
    """scikit-learn's selector cannot group inputs. It is given stand-ins that hold each cell's
    row and column, and a model that swaps them for the inputs, which are encoded beforehand.
    """
    rows, width = len(X), len(preparation.plans)
    if width == X.shape[1]:
        return LogisticRegression(), X
    blocks = [np.ascontiguousarray(X[:, block]) for block in preparation.blocks]
    swap = FunctionTransformer(swapped, kw_args={"blocks": blocks})
    return make_pipeline(swap, LogisticRegression()), np.arange(rows * width).reshape(rows, width)


def swapped(cells, blocks):
    return np.hstack(
        [blocks[column][cells[:, 0] // len(blocks)] for column in cells[0] % len(blocks)]
    )


def race(name, frame, y, training_rows):
    order = np.random.default_rng(0).permutation(len(y))
    train, fresh = order[: 2000 if SMALL else training_rows], order[training_rows:]
    seen, rows = frame.take(train), np.arange(len(train))
    preparation = Preparation.learn(seen)
    X, X_fresh = preparation.encode(seen), preparation.encode(frame.take(fresh))
    folds = [
        (f.train, f.test)
        for f in selection_folds(Dataset(seen, Classes(y[train], 2), rows, rows), 0)
    ]
    shared = {"scoring": "neg_log_loss", "cv": folds, "n_jobs": 2}
    groups = [list(range(block.start, block.stop)) for block in preparation.blocks]
    # Starts the peers' worker processes before the clock does.
    cross_val_score(LogisticRegression(), X[:, :1], y[train], **shared)

    def risklift():
        selector = SELECTORS.build("forward", {"caution": 0.0}, 0, max_features=CHOSEN)
        with threadpool_limits(1, user_api="blas"):  # as in a run
            return selector.fit(seen, y[train]).get_support(indices=True)

    def scikit_learn():
        model, cells = whole_columns(preparation, X)
        selector = SequentialFeatureSelector(model, n_features_to_select=CHOSEN, **shared)
        return selector.fit(cells, y[train]).get_support(indices=True)

    def mlxtend():
        selector = MlxtendSelector(LogisticRegression(), CHOSEN, feature_groups=groups, **shared)
        inputs = selector.fit(X, y[train]).k_feature_idx_
        return [column for column, group in enumerate(groups) if group[0] in inputs]

    results = {
        "Risklift": timed(risklift),
        "scikit-learn": timed(scikit_learn),
        "mlxtend": timed(mlxtend),
    }
    ours, our_seconds = results["Risklift"]
    for tool, (kept, seconds) in results.items():
        inputs = [place for column in kept for place in groups[column]]
        model = LogisticRegression().fit(X[:, inputs], y[train])
        loss = log_loss(y[fresh], model.predict_proba(X_fresh[:, inputs]))
        same = f"{len(set(kept) & set(ours))} of {CHOSEN}"
        size = f"{name}, {len(train):,} × {frame.shape[1]}"
        row(size, tool, seconds, f"{seconds / our_seconds:.0f}×", same, f"{loss:.4f}")


def large(rows, columns, real, names):
    frame, y = made(rows // 10 if SMALL else rows, columns, real)
    for name in names:
        with threadpool_limits(1, user_api="blas"):
            selector, seconds = timed(SELECTORS.build(name, {}, 0).fit, frame, y)
        found = selector.get_support()
        size = f"{len(y):,} × {columns}"
        row(size, name, seconds, f"{found[:real].sum()} of {real}", found[real:].sum())


def whole_hybrid_run():
    frame, y = made(15_000 if SMALL else 153_588, 66, 15)
    table = table_of(frame.round(3).assign(bad=y))
    task = RiskTask(
        target=Target(column="bad", events=("1",), non_events=("0",)),
        pipeline=Pipeline(selector=Choice(name="hybrid"), model=Choice(name="logistic")),
    )
    _, seconds = timed(run, Recipe(task=task), table)
    # The peak of this whole process so far, which Linux gives in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    heading("Whole run, hybrid and logistic", "Seconds", "Peak GB")
    row(f"{len(y):,} × 66", seconds, f"{peak:.2f}")


if __name__ == "__main__":
    whole_hybrid_run()
    heading("Table", "Tool", "Seconds", "Times ours", "Same columns", "Log loss on fresh rows")
    race("Made up", *made(60_000, 40, 15), 30_000)
    race("Taiwan cards", *taiwan_cards(), 15_000)
    heading("Table", "Selector", "Seconds", "Real columns kept", "Noise kept")
    large(5_000, 510, 10, OURS)
    large(10_000, 150, 150, OURS)
