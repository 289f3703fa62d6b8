"""How often an action that does nothing is called supported, and whether the interval holds."""

import sys

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from risklift.core.base.threads import using_threads
from risklift.core.data.dataset import Classes, gather_dataset
from risklift.core.data.preparation import Preparation
from risklift.core.data.roles import features
from risklift.core.data.splits import k_folds
from risklift.core.data.target import label_rows
from risklift.core.engine.folds import Trial
from risklift.core.engine.pipeline import Choice
from risklift.core.evaluation.qini import Ranking, mean_of
from risklift.core.methods.uplift.nuisance import Nuisance
from risklift.core.methods.uplift.nuisance_models import fit_nuisance
from risklift.core.tasks.uplift.experiment import in_sequence
from risklift.core.tasks.uplift.fit import fitting_steps, scoring
from risklift.core.tasks.uplift.task import UpliftTask
from risklift.core.tasks.uplift.verdict import judge

from .common import heading, public_recipe, row
from .uplift_simulations import simulate

UNUSED = {"column": "unused"}
TASKS = [
    UpliftTask(outcome=UNUSED, treatment=UNUSED, method=Choice(name=name))
    for name in ("auto", "lgwum")
]


def held_out_uplift(cases, trial, task):
    fitted = None
    for step in fitting_steps(task):
        fitted = step.function(cases, trial, fitted, *step.settings)
    return scoring(cases, trial, fitted).uplift


def trial(cases, seed):
    """The steps of a run that decide its verdict: supported by each method, and whether 0 is
    covered.
    """
    crossed = k_folds(cases, 5, seed)
    judged = in_sequence(crossed)
    fitted = np.empty((len(cases), 3))
    for fold in crossed:
        fitted[fold.test] = fit_nuisance(cases, fold, seed)
    nuisance = Nuisance(cases.treated, cases.outcome.labels, *fitted.T)
    rows = np.concatenate([fold.test for fold in judged])
    supported = []
    for task in TASKS:
        ranking = Ranking.of(
            *(held_out_uplift(cases, Trial(fold, seed, 1), task) for fold in judged)
        )
        supported.append(not judge(nuisance.take(rows), ranking, cases.groups[rows], False).doubts)
    effect = mean_of(nuisance.doubly_robust_scores(), cases.groups)
    return [*supported, effect.low < 0 < effect.high]


def simulated(seed):
    return simulate(1_000, lambda x, base: 0 * base, "steered", seed).cases()


def made_up_on(name):
    """Real staff and outcomes. Three random columns steer a treatment; duplicates share theirs."""
    table, recipe = public_recipe(name)
    good = Classes(1 - label_rows(table, recipe.task.target), 2)
    real = gather_dataset(table, features(recipe.roles), good)
    numbers = real.features.select_dtypes("number")
    X = Preparation.learn(numbers).encode(numbers)

    def make(seed):
        random = np.random.default_rng(seed)
        steer = X[:, random.choice(X.shape[1], 3, replace=False)] @ random.normal(size=3)
        chance = expit(0.8 * (steer - steer.mean()) / steer.std() + random.uniform(-1.5, 0))
        treated = (random.random(len(real))[real.groups] < chance).astype(int)
        return gather_dataset(table, list(real.features), real.outcome, arm=Classes(treated, 2))

    return make


def main(names):
    runs = {"Simulated": 400, "IBM attrition": 160, "Turnover": 80, "HR analytics": 30}
    heading("Table", "Runs", "`auto` supported", "`lgwum` supported", "Interval covers the truth")
    with threadpool_limits(1), using_threads(1):
        for name in names or runs:
            make = simulated if name == "Simulated" else made_up_on(name)
            shares = np.mean([trial(make(seed), seed) for seed in range(runs[name])], axis=0)
            row(name, runs[name], *(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    main(sys.argv[1:])
