"""Choosing columns for uplift: rank by a filter, then drop them five at a time watching Qini."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.errors import counted, quoted
from ...base.reporter import note
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import Fold, inner_folds, sample_rows
from ...evaluation.qini import Ranking, qini
from ..balance.batches import Batch
from ..models.forms import to_probabilities
from ..models.growing import grow_xgboost
from .column_tests import ColumnTest, Selection
from .filters import f_filter, lr_filter
from .lgwum import uplift_of
from .nuisance import Nuisance
from .nuisance_models import fit_nuisance

STEP = 5
MOST_STEPS = 12
MOST_ROWS = 20_000
ROUNDS = 25
_LGWUM = {"objective": "multi:softprob", "num_class": 4, "max_depth": 3, "eta": 0.2, "max_bin": 32}


@dataclass(frozen=True)
class Sweep:
    test: Callable[[pd.DataFrame, Integers, Integers, int], list[ColumnTest]]
    order: int = 1
    max_features: int | None = None  # given, it takes the sweep's place
    random_state: int = 0

    def choose(self, training: Labelled) -> Selection:
        tests = self._tests(training)
        names = [one.column for one in tests]
        if skipped := [one.column for one in tests if one.skipped]:
            note(f"The filter could not test {quoted(skipped)}, so ranked them last.")
        if self.max_features:
            found = Selection(tests=tests, kept=names[: self.max_features])
        else:
            found = self._sweep(training.take(sample_rows(len(training), MOST_ROWS)), tests)
        note(f"The filter kept {len(found.kept)} of {counted(len(names), 'column')}.")
        return found

    def _tests(self, cases: Labelled) -> list[ColumnTest]:
        return self.test(cases.features, cases.treated, cases.outcome.labels, self.order)

    def _sweep(self, cases: Labelled, tests: list[ColumnTest]) -> Selection:
        step = STEP * -(-len(tests) // (STEP * MOST_STEPS))
        if step > STEP:
            note(f"With so many columns, the sweep dropped {step} at a time.")
        sizes = list(range(len(tests), 0, -step))
        folds = inner_folds(cases, self.random_state)
        rows = np.concatenate([fold.test for fold in folds])
        fitted = np.vstack([fit_nuisance(cases, fold, self.random_state) for fold in folds])
        dr_scores = Nuisance.of(cases, rows, fitted).effects()
        by_size = zip(*(self._scores(cases, fold, sizes) for fold in folds), strict=True)
        qinis = [qini(dr_scores, Ranking.of(*scores), cases.groups[rows]) for scores in by_size]
        _, best = max(zip([one.value or 0 for one in qinis], sizes, strict=True))
        kept = [one.column for one in tests[:best]]
        return Selection(tests=tests, kept=kept, sizes=sizes, qinis=qinis)

    def _scores(self, cases: Labelled, fold: Fold, sizes: list[int]) -> list[Floats]:
        """A quick LGWUM's held-out uplift at each size. The fold ranks the columns for itself."""
        training = cases.take(fold.train)
        preparation = Preparation.learn(
            training.features[[one.column for one in self._tests(training)]]
        )
        X, X_test = (
            preparation.encode(training.features),
            preparation.encode(cases.features.take(fold.test)),
        )
        scores: list[Floats] = []
        for size in sizes:
            inputs = slice(preparation.blocks[size - 1].stop)
            trees, _ = grow_xgboost(
                _LGWUM, Batch(X[:, inputs], training.strata.labels), ROUNDS, self.random_state
            )
            scores.append(uplift_of(to_probabilities(trees.raw(X_test[:, inputs]))))
        return scores


f_sweep = partial(Sweep, f_filter)
lr_sweep = partial(Sweep, lr_filter)
