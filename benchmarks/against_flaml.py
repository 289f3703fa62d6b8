"""`auto` against 30 seconds of FLAML, on the same training rows."""

import numpy as np
from flaml import AutoML
from sklearn.metrics import roc_auc_score

from risklift.core.data.splits import Split, outer_folds
from risklift.core.engine.fitting import fit_pipeline
from risklift.core.engine.pipeline import Pipeline
from risklift.core.engine.run import experiment_on

from .common import PUBLIC, heading, public_recipe, row, timed


def main():
    heading("Table", "`auto`", "FLAML", "`auto`'s seconds")
    found = []
    for name in PUBLIC:
        table, recipe = public_recipe(name)
        cases = experiment_on(recipe, table).dataset
        (fold,) = outer_folds(cases, Split(kind="hold-out"), 0)
        training, test = cases.take(fold.train), cases.take(fold.test)
        fitted, seconds = timed(fit_pipeline, training, Pipeline(), 0)
        # FLAML's boosters refuse some characters in names.
        frames = [
            one.frame.set_axis(range(one.frame.shape[1]), axis=1)
            .add_prefix("x")
            .reset_index(drop=True)
            for one in (training, test)
        ]
        peer = AutoML()
        peer.fit(
            frames[0],
            training.outcome.labels,
            task="classification",
            metric="roc_auc",
            time_budget=30,
            seed=0,
            verbose=0,
        )
        risks = (fitted.classifier.probabilities(test.features), peer.predict_proba(frames[1]))
        found.append([*(roc_auc_score(test.outcome.labels, risk[:, 1]) for risk in risks), seconds])
        row(name, *found[-1][:2], f"{seconds:.1f}")
    ours, theirs, seconds = np.mean(found, axis=0)
    row("Mean", f"{ours:.4f}", f"{theirs:.4f}", f"{seconds:.1f}")


if __name__ == "__main__":
    main()
