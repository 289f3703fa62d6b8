"""Three classic mistakes, each beside the right way. The wrong ways exist only here."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split

from ..base.arrays import Floats, Integers
from ..base.reporter import progress
from ..data.preparation import Preparation
from ..data.reading.read import read_table
from ..data.roles import features, suggest_roles
from ..data.samples import sample_named
from ..data.target import Target, label_rows
from ..engine.pipeline import Choice
from ..engine.recipe import Recipe
from ..engine.run import run
from ..evaluation.intervals import Bootstrap, Estimate
from ..evaluation.metrics import Predictions, estimates, measure
from ..evaluation.qini import Ranking, qini
from ..evaluation.thresholds import ThresholdRule, choose_threshold, decide
from ..methods.models.boosters import XGBoost
from ..methods.models.forms import sigmoid
from ..methods.uplift.nuisance import Nuisance
from ..tasks.uplift.task import UpliftTask
from .contrasts import Contrast

STAFF_ROWS = 8_000


def before_the_split(seed: int) -> list[Contrast]:
    random = np.random.default_rng(seed)
    noise, coin = random.normal(size=(200, 2_000)), random.permutation(200) % 2
    select, logistic = SelectKBest(k=20), LogisticRegression()
    selecting = Contrast(
        figure="AUC, selecting 20 of 2,000 columns of pure noise",
        wrong=_auc(logistic, select.fit_transform(noise, coin), coin, seed),
        right=_auc(make_pipeline(select, logistic), noise, coin, seed),
    )
    progress(0.3, "Resampling the IBM table")
    X, y = _sample("ibm-attrition")
    smote, forest = (
        SMOTE(random_state=seed),
        RandomForestClassifier(60, random_state=seed, n_jobs=-1),
    )
    X_made, y_made = smote.fit_resample(X, y)
    resampling = Contrast(
        figure="AUC, SMOTE and a forest on the IBM table",
        wrong=_auc(forest, X_made, y_made, seed),
        right=_auc(make_pipeline(smote, forest), X, y, seed),
    )
    return [selecting, resampling]


def threshold_of_a_half(seed: int) -> list[Contrast]:
    X, y = _sample("loan-book")
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    plain = LogisticRegression(C=0.05, max_iter=300)
    found, bootstrap = [], Bootstrap(np.arange(len(y_test)), seed)
    for model in (plain, make_pipeline(RandomOverSampler(random_state=seed), plain)):
        inner = cross_val_predict(model, X_train, y_train, cv=3, method="predict_proba")
        tuned = choose_threshold(ThresholdRule(), inner, y_train)
        risks = model.fit(X_train, y_train).predict_proba(X_test)
        found.append(
            [
                measure(Predictions(y_test, risks, decide(risks, at)), bootstrap).overall["f1"]
                for at in (0.5, tuned)
            ]
        )
    as_it_is, rebalanced = np.array(found)
    figures = {
        "F1 of a plain model": as_it_is,
        "F1 after over-sampling": rebalanced,
        "What over-sampling gained": rebalanced - as_it_is,
    }
    return [
        Contrast(figure=name, wrong=Estimate.from_draws(at_half), right=Estimate.from_draws(tuned))
        for name, (at_half, tuned) in figures.items()
    ]


def confounded_treatment(seed: int) -> list[Contrast]:
    """Managers mentor the able, and the able stay anyway. Mentoring itself does nothing."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(STAFF_ROWS, 4)).round(3)
    mentored = (random.random(STAFF_ROWS) < sigmoid(1.1 * X[:, 0] - 0.7)).astype(int)
    stayed = (random.random(STAFF_ROWS) < sigmoid(1.2 + 0.8 * X[:, 0] + 0.5 * X[:, 1])).astype(int)
    train, test = np.split(np.arange(STAFF_ROWS), [STAFF_ROWS * 7 // 10])
    model = XGBoost(rounds=60, random_state=seed).fit(X[train], (2 * mentored + stayed)[train])
    control_left, control_stayed, treated_left, treated_stayed = model.predict_proba(X[test]).T
    share = mentored[train].mean()
    published = (treated_stayed - treated_left) / share + (control_left - control_stayed) / (
        1 - share
    )
    unused = np.zeros(len(test))
    raw = Nuisance(mentored[test], stayed[test], unused, unused, unused).raw_scores()

    frame = pd.DataFrame(X, columns=["ability", "pay", "tenure", "commute"]).assign(
        mentored=mentored, stayed=stayed
    )
    outcome, treatment = (
        Target(column=name, events=("1",), non_events=("0",)) for name in ("stayed", "mentored")
    )
    task = UpliftTask(outcome=outcome, treatment=treatment, method=Choice(name="lgwum"))
    ours = run(
        Recipe(task=task, seed=seed), read_table(frame.to_csv(index=False).encode(), "staff.csv")
    ).summary.metrics
    return [
        Contrast(
            figure="Qini; the truth is 0",
            wrong=qini(raw, Ranking.of(published), test),
            right=ours["qini"],
        ),
        Contrast(
            figure="Average effect; the truth is 0", wrong=ours["raw_effect"], right=ours["effect"]
        ),
    ]


def _sample(name: str) -> tuple[Floats, Integers]:
    sample = sample_named(name)
    table = sample.read()
    frame = table.frame[features(suggest_roles(table, sample.target))]
    return Preparation.learn(frame).encode(frame), label_rows(table, sample.target)


def _auc(model: Any, X: Floats, y: Integers, seed: int) -> Estimate:
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    risks = cross_val_predict(model, X, y, cv=folds, method="predict_proba")
    return estimates(measure(Predictions(y, risks, y), Bootstrap(np.arange(len(y)), seed)).overall)[
        "auc"
    ]


RUNS: dict[str, Callable[[int], list[Contrast]]] = {
    "split": before_the_split,
    "threshold": threshold_of_a_half,
    "confounding": confounded_treatment,
}
