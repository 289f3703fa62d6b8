"""What holds for every sampler in the catalogue, whichever model or selector it meets."""

import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from risklift.core.base.errors import CancelledError
from risklift.core.base.reporter import Reporter, reporting
from risklift.core.base.threads import using_threads
from risklift.core.data.preparation import Preparation
from risklift.core.engine.fitting import fit, fit_pipeline, resample, select
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import with_roles
from risklift.core.engine.run import experiment_on
from risklift.core.methods.balance.batches import Batch
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from tests.examples import loans, pipeline, risk_recipe, table_of

NAMES = [method.name for method in SAMPLERS if method.constructor]
SMALL = {"trees": 10, "rounds": 10, "episodes": 5}
every_sampler = pytest.mark.parametrize("name", NAMES)


@pytest.fixture(autouse=True)
def one_thread():
    """On tables this small, a second thread only waits for the first."""
    with using_threads(1):
        yield


def small(method):
    known = {option.name for option in method.options}
    return Choice(name=method.name, options={key: SMALL[key] for key in known & SMALL.keys()})


def cases_of(frame):
    table = table_of(frame)
    recipe = with_roles(risk_recipe(), table)
    return experiment_on(recipe, table).dataset


@cache
def loan_cases(rows):
    return cases_of(loans(rows))


@cache
def new_loans():
    return loans(20_000, seed=1)


@cache
def random_cases(seed):
    random, rows = np.random.default_rng(seed), 1300
    columns = {
        "region": random.choice([f"region {number}" for number in range(31)], rows),
        "age": random.normal(size=rows),
        "pay": random.normal(size=rows),
        "bad": (random.random(rows) < 0.2).astype(int),
    }
    cases = cases_of(pd.DataFrame(columns))
    assert cases.features["region"].nunique() == 31
    return cases.take(np.arange(300)), cases.take(np.arange(300, rows))


@every_sampler
@pytest.mark.parametrize("counts", [(170, 30), (20, 140, 40)])
def test_the_contract(name, counts):
    columns = loans(200)[["income", "job", "debt"]]
    preparation = Preparation.learn(columns)
    X, y = preparation.encode(columns), np.repeat(np.arange(len(counts)), counts)
    X.flags.writeable = y.flags.writeable = False
    sampler = SAMPLERS.build(name, {}, 0, preparation=preparation)
    batch, again = Batch(*sampler.fit_resample(X, y)), Batch(*clone(sampler).fit_resample(X, y))

    assert np.array_equal(batch.X, again.X)
    assert (batch.X.shape, batch.X.dtype) == ((len(batch.y), X.shape[1]), np.float32)
    assert np.isfinite(batch.X).all()
    totals = np.bincount(batch.y, batch.weights)
    assert len(totals) == len(counts)
    assert totals.min() / totals.max() > 0.6
    # The blank marker and the job are as in a real row, and a blank holds no value.
    assert set(map(tuple, batch.X[:, 1:5])) <= set(map(tuple, X[:, 1:5]))
    assert not batch.X[batch.X[:, 1] == 1, 0].any()
    assert len(pickle.dumps(sampler)) < X.nbytes / 2, "it must not keep the rows"


@every_sampler
def test_it_can_be_cancelled(name):
    sampler = SAMPLERS.build(name, {}, 0)
    with reporting(Reporter(is_cancelled=lambda: True)), pytest.raises(CancelledError):
        sampler.fit_resample(np.eye(20), np.arange(20) // 15)


@every_sampler
def test_it_works_with_every_model_that_does_not_balance_itself(name):
    cases, chosen = loan_cases(200), pipeline(sampler=name)
    resampled, new = (
        resample(cases, select(cases, chosen, 0), chosen.sampler_in_use, 0),
        new_loans()[:2000],
    )
    for method in MODELS:
        if not method.skips_sampler:
            risk = fit(resampled, pipeline(small(method)), 0).classifier.probabilities(new)[:, 1]
            assert roc_auc_score(new["bad"], risk) > 0.55, method.name


@every_sampler
def test_a_model_that_takes_no_sampler_skips_it(name):
    cases = loan_cases(200)
    for model in [method.name for method in MODELS if method.skips_sampler]:
        chosen = pipeline(model, sampler=name)
        resampled = resample(cases, select(cases, chosen, 0), chosen.sampler_in_use, 0)
        assert np.array_equal(resampled.batches.whole.y, cases.outcome.labels)
        assert resampled.batches.whole.weights is None
        fitted = fit(resampled, chosen.but(model=small(MODELS[model])), 0)
        assert any("was skipped" in text for text in fitted.notes)


@every_sampler
@pytest.mark.parametrize("model", ["logistic", "xgboost", "forest", "svm"])
def test_risk_stays_calibrated(name, model):
    quick = {"forest": {"trees": 30}, "svm": {"approximate": True, "features": 100}}
    chosen = pipeline(Choice(name=model, options=quick.get(model, {})), sampler=name)
    new = new_loans()
    risk = fit_pipeline(loan_cases(2000), chosen, 0).classifier.probabilities(new)[:, 1]
    assert risk.mean() == pytest.approx(new["bad"].mean(), rel=0.1)
    assert ((risk - new["bad"]) ** 2).mean() < new["bad"].var(ddof=0)


@pytest.mark.parametrize(
    ("selector", "sampler"),
    [("none", name) for name in NAMES] + [(name, "smote") for name in SELECTORS.names("risk")[1:]],
)
def test_random_labels_give_an_auc_of_one_half(selector, sampler):
    """Both on new rows and on the inner folds, where a made row could leak its parent's label."""
    chosen, held_out, inner = pipeline("tree", small(SELECTORS[selector]), sampler), [], []
    for seed in range(8):
        training, test = random_cases(seed)
        fitted = fit_pipeline(training, chosen, seed)
        risk = fitted.classifier.probabilities(test.features)[:, 1]
        held_out.append(roc_auc_score(test.outcome.labels, risk))
        inner.append(
            roc_auc_score(
                training.outcome.labels[fitted.validation_rows],
                fitted.validation_probabilities[:, 1],
            )
        )
    # Three standard errors of a mean of eight null AUCs, on 1,000 rows and on 300.
    assert np.mean(held_out) == pytest.approx(0.5, abs=0.025)
    if selector == "none":  # a selector has seen the inner folds' labels
        assert np.mean(inner) == pytest.approx(0.5, abs=0.05)
