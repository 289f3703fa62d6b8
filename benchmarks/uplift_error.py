"""`auto` uplift against causalml's X-learner and EconML's causal forest, on known effects."""

import sys
import warnings
from itertools import cycle

import numpy as np
from causalml.inference.meta import BaseXClassifier
from econml.dml import CausalForestDML
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from xgboost import XGBClassifier, XGBRegressor

from risklift.core.data.preparation import Preparation
from risklift.core.methods.uplift.blend import fit_blend

from .common import heading, row, timed
from .uplift_simulations import DESIGNS, DEVELOPED_ON, KEPT_ASIDE, simulate

# Rows, and how many tables of that size each figure averages.
SIZES = {1_000: 3, 10_000: 1, 100_000: 1}


def ours(staff):
    preparation = Preparation.learn(staff.frame)
    blend = fit_blend(preparation.encode(staff.frame), staff.cases(), False, 0)
    return lambda frame: blend.uplift(preparation.encode(frame))


class _Tuned:
    """Depth and rounds are chosen on validation rows, and the model is then fitted on all rows."""

    def fit(self, X, y, **_):
        X_fit, X_check, y_fit, y_check = train_test_split(X, y, random_state=0)
        tried = []
        for depth in (1, 2, 4):
            self.set_params(max_depth=depth, n_estimators=500, early_stopping_rounds=15)
            super().fit(X_fit, y_fit, eval_set=[(X_check, y_check)], verbose=False)
            tried.append((self.best_score, depth, self.best_iteration + 1))
        _, depth, rounds = min(tried)
        self.set_params(max_depth=depth, n_estimators=rounds, early_stopping_rounds=None)
        return super().fit(X, y)


class TunedClassifier(_Tuned, XGBClassifier):
    pass


class TunedRegressor(_Tuned, XGBRegressor):
    pass


def x_learner(staff):
    X = staff.frame.to_numpy()
    propensity = LogisticRegression().fit(X, staff.treated)
    chances = cross_val_predict(propensity, X, staff.treated, cv=3, method="predict_proba")[:, 1]
    learner = BaseXClassifier(
        outcome_learner=TunedClassifier(learning_rate=0.1),
        effect_learner=TunedRegressor(learning_rate=0.1),
    )
    learner.fit(X, staff.treated, staff.good, p=chances)
    return lambda frame: learner.predict(
        frame.to_numpy(), p=propensity.predict_proba(frame.to_numpy())[:, 1]
    ).ravel()


def causal_forest(staff):
    """Its leaves grow with the table, which has far less error than the default of five rows."""
    forest = CausalForestDML(
        model_y=XGBClassifier(max_depth=2, learning_rate=0.1),
        model_t=LogisticRegression(),
        discrete_outcome=True,
        discrete_treatment=True,
        min_samples_leaf=int(len(staff.good) ** 0.5),
        random_state=0,
    )
    forest.fit(staff.good, staff.treated, X=staff.frame.to_numpy())
    return lambda frame: forest.effect(frame.to_numpy()).ravel()


def main(effects, sizes):
    warnings.simplefilter("ignore")
    methods = (ours, x_learner, causal_forest)
    for method in methods:
        method(simulate(500, DEVELOPED_ON["linear"], "randomised", 0))  # loads its libraries
    heading(
        "Effect",
        "Treatment",
        "Rows",
        "`auto`",
        "X-learner",
        "Forest",
        "Ratio",
        "Faster than the forest",
    )
    ratios, speeds = [], []
    for number, (name, effect) in enumerate(effects.items()):
        # Each effect meets every design, and each design every size.
        designs = cycle(np.roll(list(DESIGNS), number))
        for rows, design in zip(sizes, designs, strict=False):
            new = simulate(20_000, effect, design, 999)
            errors, seconds = np.zeros((2, len(methods)))
            for seed in range(SIZES[rows]):
                staff = simulate(rows, effect, design, 100 * number + seed)
                for place, method in enumerate(methods):
                    predict, taken = timed(method, staff)
                    errors[place] += np.mean((predict(new.frame) - new.truth) ** 2) / SIZES[rows]
                    seconds[place] += taken
            errors = np.sqrt(errors)
            ratios.append(errors[0] / errors[1:].min())
            speeds.append(seconds[2] / seconds[0])
            row(name, design, f"{rows:,}", *errors, f"{ratios[-1]:.2f}", f"{speeds[-1]:.1f}×")
    ratio, speed = np.exp(np.log([ratios, speeds]).mean(axis=1))
    row("Geometric mean", *[""] * 5, f"{ratio:.2f}", f"{speed:.1f}×")


if __name__ == "__main__":
    if "--quick" in sys.argv:
        main(DEVELOPED_ON, [1_000, 10_000])
    else:
        main(DEVELOPED_ON | KEPT_ASIDE, SIZES)
