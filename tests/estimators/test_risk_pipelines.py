"""The selectors, the sampler and the networks in other people's pipelines, against known truths."""

from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from scipy.special import expit
from sklearn import config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from risklift.estimators import (
    DeepQClassifier,
    FuzzyUnderSampler,
    GeneticNetworkClassifier,
    HybridSelector,
    QLearningSelector,
)

SELECTORS = [HybridSelector, QLearningSelector]
NETWORKS = [DeepQClassifier, GeneticNetworkClassifier]


def loans(rows, seed=0):
    """Only income and job matter. Gives the table, the labels and the true risk."""
    random = np.random.default_rng(seed)
    income, job = random.normal(size=rows), random.choice(["clerk", "cook", "nurse"], rows)
    frame = pd.DataFrame(
        {
            "account": 2**60 + random.permutation(rows),
            "income": 50_000 + 9_000 * income,
            "opened": pd.Timestamp("2020-01-01", tz="UTC")
            + pd.to_timedelta(random.integers(900, size=rows), "D"),
            "job": job,
            "region": pd.Categorical(random.choice(["north", "south", None], rows)),
            "children": pd.array(random.choice([0, 1, 2, None], rows), dtype="Int64"),
            "insured": random.random(rows) < 0.5,
        },
        index=[f"loan {number}" for number in random.permutation(rows)],
    )
    risk = expit(-2.5 - 1.5 * income + 2 * (job == "cook"))
    status = np.where(random.random(rows) < risk, "late", "paid")
    return frame, pd.Series(status, frame.index, "category", "status"), risk


def encoder():
    return make_column_transformer(
        (OneHotEncoder(), make_column_selector(dtype_exclude="number")), remainder="passthrough"
    )


@pytest.mark.parametrize(("selector", "network"), list(zip(SELECTORS, NETWORKS, strict=True)))
def test_selector_sampler_and_network_come_close_to_the_true_ranking(selector, network):
    (X, y, _), (new, truth, risk) = loans(3000), loans(5000, seed=1)
    model = make_pipeline(selector(), FuzzyUnderSampler(ratio=0.5), encoder(), network()).fit(X, y)
    assert model[0].get_feature_names_out().tolist() == ["income", "job"]
    area = roc_auc_score(truth == "late", model.predict_proba(new)[:, 0])
    assert area > roc_auc_score(truth == "late", risk) - 0.02
    assert set(model.predict(new)) == {"late", "paid"}


def test_a_grid_search_with_routed_groups_finds_that_two_columns_beat_one():
    X, y, _ = loans(1500)
    model = make_pipeline(HybridSelector(), encoder(), StandardScaler(), LogisticRegression())
    grid = {"hybridselector__max_features": np.arange(1, 3)}
    with config_context(enable_metadata_routing=True):
        model[0].set_fit_request(groups=True)
        search = GridSearchCV(model, grid, cv=GroupKFold(3), scoring="roc_auc", error_score="raise")
        search.fit(X, y, groups=np.arange(1500) // 3)
    assert search.best_params_ == {"hybridselector__max_features": 2}


@pytest.mark.parametrize("selector", SELECTORS)
def test_a_table_an_array_and_a_list_give_the_same_columns(selector):
    X, y, _ = loans(2000)
    kept = X[["income", "job"]]
    fitted = selector(max_features=2).set_output(transform="pandas").fit(X, y)
    pd.testing.assert_frame_equal(fitted.transform(X), kept)
    for rows in (X.to_numpy(), X.to_numpy().tolist(), X.set_axis(range(7), axis=1)):
        fitted = selector(max_features=2).fit(rows, y.tolist())
        assert fitted.get_feature_names_out().tolist() == ["x1", "x3"]
        assert np.array_equal(fitted.transform(rows), kept)


@pytest.mark.parametrize(
    "written",
    [
        lambda days: date(2020, 1, 1) + timedelta(days),
        lambda days: pd.Period("2020-01-01", "D") + days,
        timedelta,
        Decimal,
    ],
)
def test_an_ordered_column_is_not_taken_for_text(written):
    """No value repeats, so as text it would say nothing."""
    days = np.random.default_rng(0).permutation(300)
    column = [written(int(one)) if one % 50 else None for one in days]
    X = pd.DataFrame({"noise": np.arange(300) % 7, "age": column})
    assert HybridSelector(max_features=1).fit(X, days > 200).trace_.kept == ["age"]


def test_the_sampler_gives_back_rows_exactly_as_they_came():
    X, y, _ = loans(600)
    sampler = FuzzyUnderSampler()
    X_kept, y_kept = sampler.fit_resample(X, y)
    pd.testing.assert_frame_equal(X_kept, X.iloc[sampler.sample_indices_], check_exact=True)
    pd.testing.assert_series_equal(y_kept, y.iloc[sampler.sample_indices_])
    late = int((y == "late").sum())
    assert y_kept.value_counts().to_dict() == {"late": late, "paid": late}
    assert sampler.sampling_strategy_ == {"late": late, "paid": late}


def test_the_sampler_keeps_the_same_rows_in_any_units():
    X, y = np.random.default_rng(0).normal(size=(400, 2)), np.arange(400) % 5 == 0
    plain, stretched = (FuzzyUnderSampler().fit(X * [1, size], y) for size in (1, 2**20))
    assert np.array_equal(plain.sample_indices_, stretched.sample_indices_)


@pytest.mark.parametrize("network", NETWORKS)
def test_a_network_needs_no_scaler(network):
    X = np.random.default_rng(0).normal(size=(900, 3))
    y, raw = X[:, 0] + X[:, 1] > 1, X * [1e-4, 1e4, 0] + [0, 1e6, 0.1]
    assert cross_val_score(network(), raw, y, cv=2, scoring="roc_auc").min() > 0.98


@pytest.mark.parametrize("network", NETWORKS)
def test_a_calibrated_network_gives_true_chances(network):
    (X, y, _), (new, _, risk) = loans(3000), loans(2000, seed=1)
    model = make_pipeline(encoder(), CalibratedClassifierCV(network(), cv=2))
    found = model.fit(X[["income", "job"]], y).predict_proba(new[["income", "job"]])[:, 0]
    assert np.abs(found - risk).mean() < 0.04
