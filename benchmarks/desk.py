"""The scorecard against optbinning's, and the search for changes against DiCE."""

import contextlib
import io
import sys
import warnings

import dice_ml
import numpy as np
from optbinning import BinningProcess, Scorecard
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from risklift.core.data.splits import Split, outer_folds
from risklift.core.engine.fitting import fit_pipeline
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.run import experiment_on, run
from risklift.core.use import editing
from risklift.core.use.changes import find_changes

from .common import heading, public_recipe, row, timed


def our_card(training, frame):
    return fit_pipeline(
        training, Pipeline(model=Choice(name="scorecard")), 0
    ).classifier.probabilities(frame)


def their_card(training, frame):
    categories = list(frame.select_dtypes("category"))
    plain = dict.fromkeys(categories, object)
    binning = BinningProcess(list(frame), categorical_variables=categories)
    card = Scorecard(binning, LogisticRegression(max_iter=1000))
    card.fit(training.features.astype(plain), training.outcome.labels, metric_missing="empirical")
    return card.predict_proba(frame.astype(plain))


def scorecards():
    heading("Five folds", "Our AUC", "optbinning's", "Our seconds", "optbinning's", "Faster")
    for name in ("German", "HMEQ", "Taiwan cards"):
        table, recipe = public_recipe(name)
        cases = experiment_on(recipe, table).dataset
        found = []
        for fold in outer_folds(cases, Split(kind="k-fold"), 0):
            training, test = cases.take(fold.train), cases.take(fold.test)
            fits = [timed(card, training, test.features) for card in (our_card, their_card)]
            found.append(
                [roc_auc_score(test.outcome.labels, risks[:, 1]) for risks, _ in fits]
                + [s for _, s in fits]
            )
        (ours, theirs), seconds = np.mean(found, axis=0)[:2], np.median(found, axis=0)[2:]
        row(
            name,
            ours,
            theirs,
            *(f"{each:.2f}" for each in seconds),
            f"{seconds[1] / seconds[0]:.1f}×",
        )


class AtOurCutOff:
    """DiCE draws its line at one half, so the odds are shifted to put the model's cut-off there."""

    def __init__(self, model):
        self.model = model

    def predict_proba(self, frame):
        numbers = {plan.name: float for plan in self.model.plans if plan.kind == "number"}
        odds = self.model.probabilities(frame.astype(numbers)) / [
            1 - self.model.threshold,
            self.model.threshold,
        ]
        return odds / odds.sum(axis=1, keepdims=True)

    def predict(self, frame):
        return self.predict_proba(frame).argmax(axis=1)


def changes(count=12):
    """On refused HMEQ loans with no blanks, since DiCE takes none."""
    table, recipe = public_recipe("HMEQ")
    model = run(recipe, table).model
    names, numbers = (
        [p.name for p in model.plans],
        [p.name for p in model.plans if p.kind == "number"],
    )
    complete = table.frame.dropna()[[*names, "BAD"]].astype(
        {n: object for n in names if n not in numbers}
    )
    refused = complete[model.probabilities(complete)[:, 1] >= model.threshold].sample(
        count, random_state=0
    )
    data = dice_ml.Data(dataframe=complete, continuous_features=numbers, outcome_name="BAD")
    dice = dice_ml.Dice(data, dice_ml.Model(AtOurCutOff(model), backend="sklearn"), method="random")

    def ours(position):
        found = find_changes(
            model, editing.values_of(model, table.frame, position), table.frame, {}
        )
        return [len(advice.changes) for advice in found]

    def theirs(position):
        case = complete.loc[[position], names]
        with contextlib.redirect_stderr(io.StringIO()), contextlib.redirect_stdout(io.StringIO()):
            try:
                (found,) = dice.generate_counterfactuals(
                    case, 3, desired_class=0, random_seed=0
                ).cf_examples_list
            except Exception:  # its way of saying that it found none
                return []
        advice = (
            found.final_cfs_df if found.final_cfs_df_sparse is None else found.final_cfs_df_sparse
        )[names]
        moved = ~np.isclose(advice[numbers].astype(float), case[numbers], atol=0.051)
        return list(
            moved.sum(axis=1)
            + (advice.drop(columns=numbers) != case.drop(columns=numbers).to_numpy()).sum(axis=1)
        )

    heading("Search", "Labelled answered", "Columns changed", "Mean seconds", "Slowest")
    for name, search in {"Risklift": ours, "DiCE (random)": theirs}.items():
        sizes, seconds = zip(*(timed(search, position) for position in refused.index), strict=True)
        row(
            name,
            f"{sum(map(bool, sizes))} of {count}",
            f"{np.mean(np.concatenate(sizes)):.2f}",
            np.mean(seconds),
            max(seconds),
        )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for part in (scorecards, changes):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
