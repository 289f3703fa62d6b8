"""A genetic search for a network and its training rows (Guha and Veeranjaneyulu, 2019)."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.reporter import collecting_notes, note, publish
from ...data.dataset import Classes, Dataset
from ...data.groups import duplicate_groups
from ...data.splits import k_folds
from ..balance.batches import Batch
from ..balance.fuzzy import cluster
from ..estimator import RandomState
from .catalogue import MODELS
from .clusters import FoundCluster
from .learning import FITNESS, Learning
from .network import NetworkClassifier
from .population import Adam, Population
from .smooth_forms import Network

ONE_ROW_VALIDATES_IN = 5
# A step sees this share of the rows, within these bounds.
SHARE_PER_STEP, ROWS_PER_STEP = 0.04, (128, 768)
FIRST_RATE, LAST_RATE = 0.03, 0.003
# The ridge penalty is this over the rows of the rarest class, which limit what can be learnt.
PENALTY_ROWS = 0.1
LEAST_REACH = 0.5
REACH_MUTATION, WEIGHT_MUTATION = 0.1, 0.01
# Under a half, so that a child is most like the parent that it competes with.
UNITS_FROM_MATE, CUT_OFFS_FROM_MATE = 0.1, 0.3
SHARE_AVERAGED = 0.5


class GeneticNetworkClassifier(NetworkClassifier):
    """A genetic search for a network and its training rows (Guha and Veeranjaneyulu, 2019).

    The larger classes are clustered by fuzzy c-means. Each member of the population is a network
    with a cut-off for each cluster, beyond which it ignores rows. Fitness is the G-mean on rows set
    aside, gradient steps refine each generation, and the fitter half are averaged at the end.

    Inputs are standardised inside, so no scaler is needed, but encode categories and fill blanks
    first. Every class counts alike in training, so `predict_proba` ranks rows but does not give
    their true chances; for those, wrap it in `CalibratedClassifierCV`.

    Parameters
    ----------
    clusters : int, default=6
        The most clusters in each larger class.
    population : int, default=12
        How many networks compete.
    generations : int, default=20
        How many times they breed.
    steps : int, default=40
        Gradient steps in each generation; 0 only breeds.
    hidden : int, default=16
        Hidden units in each network.
    random_state : int, RandomState or None, default=0
        Seeds the clusters, the split and the search.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted.
    learning_ : Learning
        The best and the mean fitness by generation.
    clusters_ : list of FoundCluster
        Each cluster's size, centre and cut-off for the fittest member, in standardised inputs.

    Examples
    --------
    >>> from risklift.estimators import GeneticNetworkClassifier
    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> GeneticNetworkClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.9
    True
    """

    _options = MODELS["ga-ann"].options

    def __init__(
        self,
        clusters: int = 6,
        population: int = 12,
        generations: int = 20,
        steps: int = 40,
        hidden: int = 16,
        random_state: RandomState = 0,
    ) -> None:
        self.clusters = clusters
        self.population = population
        self.generations = generations
        self.steps = steps
        self.hidden = hidden
        self.random_state = random_state

    def _train(self, batch: Batch) -> Network:
        random = np.random.default_rng(self._seed)
        train, check = split_for_fitness(batch.X, batch.y, self._seed)
        weights = np.ones(len(train)) if batch.weights is None else batch.weights[train]
        rows = _Rows(batch.X[train], batch.y[train], weights, self.clusters, self._seed)
        validation = batch.X[check], batch.y[check]
        reaches = random.uniform(LEAST_REACH, 1, (self.population, rows.cluster_count))
        # From members that keep every row to members that keep few.
        reaches = 1 - (1 - reaches) * np.linspace(0, 1, self.population)[:, None]
        members = Population.drawn(reaches, batch.X.shape[1], self.hidden, self._outputs, random)
        fitness = np.full(self.population, -1.0)
        history: list[Floats] = []
        for rate in np.geomspace(FIRST_RATE, LAST_RATE, self.generations).tolist():
            children = breed(members, fitness, random) if history else members
            descent = Adam(children, rate, PENALTY_ROWS / rows.rarest)
            for _ in range(self.steps):
                descent.step(*rows.draw(children.reaches, random))
            # Crowding: a child can displace only its own parent, so no one line takes over.
            scores = children.g_means(*validation)
            members = members.replaced(scores >= fitness, children)
            fitness = np.maximum(scores, fitness)
            history.append(fitness)
            self.learning_ = _learning(history)
            publish("learning", self.learning_)
        fittest = np.argsort(-fitness, kind="stable")[
            : max(round(SHARE_AVERAGED * len(members)), 1)
        ]
        self.clusters_ = rows.clusters_within(members.reaches[fittest[0]])
        return members.network(fittest)


def split_for_fitness(X: Floats, y: Integers, seed: int) -> tuple[Integers, Integers]:
    """Rows to train on and rows to judge by, at one balance and with duplicates together."""
    frame, classes = pd.DataFrame(X), int(y.max()) + 1
    with collecting_notes():  # the run has already told of its duplicates
        groups = duplicate_groups(frame)
    dataset = Dataset(frame, Classes(y, classes), np.arange(len(y)), groups)
    for fold in k_folds(dataset, ONE_ROW_VALIDATES_IN, seed):
        if len(np.unique(y[fold.train])) == len(np.unique(y[fold.test])) == classes:
            return fold.train, fold.test
    note(
        "A class had too few distinct rows to set some aside, so the genetic search judged "
        "fitness on its training rows."
    )
    return np.arange(len(y)), np.arange(len(y))


def breed(parents: Population, fitness: Floats, random: np.random.Generator) -> Population:
    """One child for each parent, with a mate that is the fitter of two other members."""
    count = len(parents)
    first, second = (np.arange(count) + random.integers(1, count, (2, count))) % count
    mates = np.where(fitness[first] >= fitness[second], first, second)
    crossed = random.random((*parents.units.shape[:2], 1)) < UNITS_FROM_MATE
    units = np.where(crossed, parents.units[mates], parents.units)
    units += WEIGHT_MUTATION * random.standard_normal(units.shape, dtype=np.float32)
    crossed = random.random(parents.reaches.shape) < CUT_OFFS_FROM_MATE
    reaches = np.where(crossed, parents.reaches[mates], parents.reaches)
    reaches += random.normal(0, REACH_MUTATION, reaches.shape)
    return Population(units, parents.biases.copy(), reaches.clip(LEAST_REACH, 1))


class _Rows:
    """The training rows, with every class but the rarest in clusters."""

    def __init__(self, X: Floats, y: Integers, weights: Floats, clusters: int, seed: int) -> None:
        self.X, self.y = X, y
        counts = np.bincount(y)
        self.rarest = int(counts.min())
        self.by_class = [np.flatnonzero(y == label) for label in range(len(counts))]
        self.weights = weights.astype(np.float32)
        self.clusterings = {
            label: cluster(X[rows], clusters, seed)
            for label, rows in enumerate(self.by_class)
            if label != counts.argmin()
        }
        # At depth 0, rows of the rarest class are within any cut-off.
        self.homes, self.depths = np.zeros(len(y), dtype=int), np.zeros(len(y))
        self.cluster_count = 0
        for label, found in self.clusterings.items():
            self.homes[self.by_class[label]] = self.cluster_count + found.homes
            self.depths[self.by_class[label]] = found.depths()
            self.cluster_count += len(found.centres)

    def draw(self, reaches: Floats, random: np.random.Generator) -> tuple[Floats, Integers, Floats]:
        """Rows for one step, and each member's weights: classes even, and 0 beyond a cut-off."""
        each = int(np.clip(SHARE_PER_STEP * len(self.y), *ROWS_PER_STEP)) // len(self.by_class) + 1
        rows = np.array([own[random.integers(len(own), size=each)] for own in self.by_class])
        weights = (self.depths[rows] < reaches[:, self.homes[rows]]) * self.weights[rows]
        weights /= np.maximum(weights.sum(axis=2, keepdims=True), 1e-12) * len(rows)
        return self.X[rows.ravel()], self.y[rows.ravel()], weights.reshape(len(reaches), -1)

    def clusters_within(self, reaches: Floats) -> list[FoundCluster]:
        kept, clusters = self.depths < reaches[self.homes], []
        for label, found in self.clusterings.items():
            for home, centre in enumerate(found.centres):
                within = found.distances[(found.homes == home) & kept[self.by_class[label]]]
                size, cut_off = int(found.sizes[home]), float(within.max())
                clusters.append(
                    FoundCluster(label, found.fuzzifier, size, len(within), cut_off, centre)
                )
        return clusters


def _learning(history: list[Floats]) -> Learning:
    lines = {"Best": np.max(history, axis=1).tolist(), "Mean": np.mean(history, axis=1).tolist()}
    return Learning(
        axis="Generation",
        steps=list(range(1, len(history) + 1)),
        charts={FITNESS: lines},
    )
