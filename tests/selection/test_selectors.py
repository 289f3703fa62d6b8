"""What every risk selector in the catalogue must do, and what each does with a known truth."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from risklift.core.base.errors import CancelledError, UserError
from risklift.core.base.reporter import Reporter, collecting_notes, reporting
from risklift.core.data.dataset import Classes, Dataset
from risklift.core.data.preparation import Preparation
from risklift.core.methods.selection import base
from risklift.core.methods.selection.catalogue import SELECTORS

NAMES = [method.name for method in SELECTORS if method.constructor and method.serves("risk")]
SIGNAL = {"debt", "job", "income", "opened"}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def build(name, options=(), seed=0, **limits):
    quick = {"forest": {"trees": 40}, "q-learning": {"episodes": 30}}.get(name, {})
    return SELECTORS.build(name, quick | dict(options), seed, **limits)


def planted(rows=900, classes=2, noise=3, seed=0):
    random = np.random.default_rng(seed)
    debt, age = random.normal(size=(2, rows))
    job, blank = random.choice(["clerk", "nurse", "cook", None], rows), random.random(rows) < 0.3
    frame = pd.DataFrame(
        {
            "debt": debt,
            "job": pd.Categorical(job),
            "income": np.where(blank, np.nan, random.lognormal(10, 1, rows)),
            "opened": pd.Timestamp("2020-01-01") + pd.to_timedelta((age * 300).round(), "D"),
            "branch": pd.Categorical(random.choice(list("abcdef"), rows)),
            "same": 1.0,
            "empty": np.nan,
            "debt again": debt,
        }
        | {f"noise {number}": random.normal(size=rows) for number in range(noise)}
    )
    latent = 1.5 * debt + 2 * (job == "nurse") + 2 * blank + age + random.logistic(size=rows)
    return frame, np.digitize(latent, np.quantile(latent, np.arange(1, classes) / classes))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("name", NAMES)
def test_every_column_is_kept_as_it_came_or_dropped_with_a_reason(name, classes):
    frame, y = planted(classes=classes)
    selector = build(name).fit(frame, y)
    trace = selector.trace_
    assert sorted([*trace.kept, *trace.dropped]) == sorted(frame.columns)
    assert set(trace.kept) >= SIGNAL
    assert all(reason.endswith(".") for reason in trace.dropped.values())
    assert "same value" in trace.dropped["same"]
    assert "same value" in trace.dropped["empty"]
    assert "duplicate of “debt”" in trace.dropped["debt again"]
    assert len(trace.kept) in trace.sizes
    assert len(trace.sizes) == len(trace.scores)
    assert np.isfinite(trace.scores).all()
    narrowed = selector.set_output(transform="pandas").transform(frame)
    pd.testing.assert_frame_equal(narrowed, frame.loc[:, selector.get_support()])
    assert clone(selector).fit(frame, y).trace_.kept == trace.kept


@pytest.mark.parametrize("name", NAMES)
def test_forced_columns_count_towards_the_ceiling(name):
    frame, y = planted()
    for forced, most in [(("noise 0", "same"), 3), (("branch",), 1), ((), 2)]:
        kept = build(name, max_features=most, forced_in=forced).fit(frame, y).trace_.kept
        assert set(kept) >= set(forced)
        assert len(kept) == most
        assert set(kept) - set(forced) <= SIGNAL


@pytest.mark.parametrize("name", NAMES)
def test_works_in_a_pipeline_with_named_classes(name):
    frame, y = planted(400)
    X, y = frame[["noise 0", "debt", "noise 1"]], np.array(["good", "bad"])[y]
    assert make_pipeline(build(name), LogisticRegression()).fit(X, y).score(X, y) > 0.65


@pytest.mark.parametrize("name", NAMES)
def test_awkward_tables_keep_a_column(name):
    y = np.arange(24) % 2
    unrelated = pd.DataFrame({"a": np.arange(24) // 2 % 2 * 1.0})
    assert build(name).fit(unrelated, y).trace_.kept == ["a"]
    assert build(name).fit(unrelated, y, dates=np.arange(24.0)).trace_.kept == ["a"]
    assert build(name).fit(unrelated.assign(leak=y * 1.0), y).trace_.kept == ["leak"]
    assert build(name, forced_in=("a",)).fit(unrelated, y).trace_.kept == ["a"]


@pytest.mark.parametrize("name", NAMES)
def test_can_be_cancelled_midway(name):
    answers = iter([False, False])
    stopping = Reporter(is_cancelled=lambda: next(answers, True))
    with reporting(stopping), pytest.raises(CancelledError):
        build(name).fit(*planted(200))


def test_mistakes_are_named():
    frame, y = planted(100)
    with pytest.raises(UserError, match="no feature “wage”"):
        build("forward", forced_in=("wage",)).fit(frame, y)
    with pytest.raises(UserError, match="limit is 1"):
        build("forward", forced_in=("debt", "job"), max_features=1).fit(frame, y)
    with pytest.raises(UserError, match="two or more classes"):
        build("forward").fit(frame, y * 0)
    with pytest.raises(UserError, match="single value"):
        build("forward").fit(frame[["same"]], y)


def test_folds_respect_groups_and_dates_and_large_tables_are_sampled(monkeypatch):
    problems = []

    class Spy(base.Selector):
        def _select(self, problem):
            problems.append(problem)
            return problem.trace([0], {})

    rows = np.arange(3000)
    frame, y = pd.DataFrame({"row": rows * 1.0}), rows // 2 % 30 == 0
    Spy().fit(frame, y, groups=rows // 2).fit(frame, y, dates=rows)
    monkeypatch.setattr(base, "MOST_ROWS_TIMES_CLASSES", 0)
    monkeypatch.setattr(base, "LEAST_ROW_LIMIT", 1500)
    with collecting_notes() as notes:
        Spy().fit(frame, y)
    grouped, dated, sampled = problems
    assert all(set(fold.train // 2).isdisjoint(fold.test // 2) for fold in grouped.folds)
    assert all(fold.train.max() < fold.test.min() for fold in dated.folds)
    assert sampled.dataset.strata.sizes().tolist() == [1450, 100]
    assert "stratified sample of about 1,500" in notes[0]


OWN = [name for name in NAMES if name != "q-learning"]
VARIANTS = [(name, {}) for name in OWN] + [
    ("filter", {"ranking": "mutual-information"}),
    ("filter", {"ranking": "f-test"}),
    *[("forward", {"metric": metric}) for metric in ("auc", "f1", "accuracy")],
    ("backward", {"metric": "auc"}),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_signal_is_kept_and_most_noise_and_copies_are_dropped(name, options):
    frame, y = planted(4000, noise=30)
    frame["debt in cents"] = 100 * (frame["debt"] + 0.03 * frame.pop("noise 0"))
    kept = set(build(name, options).fit(frame, y).trace_.kept)
    assert len(kept & {"debt", "debt in cents"}) == 1
    assert kept >= SIGNAL - {"debt"}
    assert len(kept) <= len(SIGNAL) + 3


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_wrappers_pick_what_scikit_learn_picks(direction):
    random = np.random.default_rng(1)
    X = random.normal(size=(1500, 8)) + 0.6 * random.normal(size=(1500, 1))
    y = (X @ [1, -0.8, 0.6, 0, 0.4, 0, -0.3, 0] + random.logistic(size=1500) > 0).astype(int)
    frame, rows = pd.DataFrame(X).add_prefix("x"), np.arange(1500)
    folds = [
        (f.train, f.test)
        for f in base.selection_folds(Dataset(frame, Classes(y, 2), rows, rows), 0)
    ]
    peer = SequentialFeatureSelector(
        LogisticRegression(),
        n_features_to_select=4,
        direction=direction,
        scoring="neg_log_loss",
        cv=folds,
    ).fit(Preparation.learn(frame).encode(frame), y)
    ours = build(direction, {"caution": 0.0}, max_features=4).fit(frame, y)
    assert ours.get_support().tolist() == peer.get_support().tolist()
    assert build(direction, {"caution": 0.0}, max_features=7).fit(frame, y).get_support().sum() == 7


@pytest.mark.parametrize("name", NAMES)
def test_noise_columns_and_random_labels_give_a_held_out_auc_of_a_half(name):
    areas = []
    for seed in range(3):
        random = np.random.default_rng(seed)
        X = pd.DataFrame(random.normal(size=(3300, 500))).add_prefix("x")
        y = random.random(3300) < 0.3
        model = make_pipeline(build(name, seed=seed), LogisticRegression()).fit(X[:300], y[:300])
        areas.append(roc_auc_score(y[300:], model.decision_function(X[300:])))
        assert len(model[0].trace_.kept) <= 50
    # The mean's standard error is 0.007.
    assert np.mean(areas) == pytest.approx(0.5, abs=0.02)
