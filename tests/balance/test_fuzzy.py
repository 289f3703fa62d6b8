import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist

from risklift.core.data.preparation import Preparation
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.balance.fuzzy import cluster, fuzzy_centres


def textbook(X, centres, m, rounds):
    for _ in range(rounds):
        d = cdist(X, centres)
        memberships = 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)
        centres = np.array([np.average(X, axis=0, weights=u**m) for u in memberships.T])
    return centres


def blobs(sizes, seed=0):
    homes = np.repeat(np.arange(len(sizes)), sizes)
    return 20 * np.eye(3)[homes] + np.random.default_rng(seed).normal(size=(len(homes), 3)), homes


@pytest.mark.parametrize("fuzzifier", [1.1, 1.5, 2, 3])
def test_centres_are_those_of_the_textbook_iteration(fuzzifier):
    random = np.random.default_rng(0)
    X, start = 1000 + random.gamma(2, size=(4500, 5)), 1002 + random.normal(size=(4, 5))
    found = fuzzy_centres(X, start, fuzzifier, rounds=7, tolerance=0)
    np.testing.assert_allclose(found, textbook(X, start, fuzzifier, 7), rtol=0, atol=1e-8)


def test_clear_groups_are_found_with_the_customary_fuzzifier():
    X, homes = blobs([300, 200, 100])
    found = cluster(X, 3, seed=0)
    assert found.fuzzifier == 2
    np.testing.assert_allclose(found.centres[found.homes], 20 * np.eye(3)[homes], atol=0.3)


def test_centres_stay_apart_where_the_customary_fuzzifier_merges_them():
    X = np.random.default_rng(0).normal(size=(1500, 30))
    found = cluster(X, 5, seed=0)
    assert pdist(fuzzy_centres(X, found.centres, 2)).max() < 0.05
    assert pdist(found.centres).min() > 1


@pytest.mark.parametrize(("distinct", "copies"), [(1, 1), (1, 80), (2, 60)])
def test_there_are_no_more_clusters_than_distinct_rows(distinct, copies):
    found = cluster(np.repeat(np.eye(3)[:distinct], copies, axis=0), 8, seed=0)
    assert found.sizes.tolist() == [copies] * distinct
    assert found.distances.max() < 1e-6


def test_the_sampler_keeps_the_core_of_every_cluster_of_every_larger_class():
    parts = [blobs([300, 200, 100]), blobs([120, 60, 60], seed=1), blobs([60], seed=2)]
    X, homes = (np.concatenate(both) for both in zip(*parts, strict=True))
    X, y = X.astype(np.float32), np.repeat([0, 1, 2], [600, 240, 60])
    # With a preparation X counts as encoded, so distances are the ones measured below.
    preparation = Preparation.learn(pd.DataFrame(X))
    sampler = SAMPLERS.build("fcm", {"clusters": 3}, 0, preparation=preparation)
    kept_rows, kept_labels = sampler.fit_resample(X, y)
    kept = np.isin(X[:, 0], kept_rows[:, 0])
    assert np.bincount(kept_labels).tolist() == [60, 60, 60]
    for label, expected in enumerate([[30, 20, 10], [30, 15, 15]]):
        assert np.bincount(homes[kept & (y == label)]).tolist() == expected
        for home in range(3):
            own = (y == label) & (homes == home)
            distances = np.linalg.norm(X - X[own].mean(axis=0), axis=1)
            assert distances[own & kept].max() < distances[own & ~kept].min() + 0.1
