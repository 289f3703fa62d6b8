"""Q-learning against the clock, random subset search, its forest reward and FSRLearning.

pip install FSRLearning; python -m benchmarks.q_learning
"""

import contextlib
import io
import time
from itertools import takewhile
from unittest.mock import patch

import numpy as np
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.common import heading, row, table_of, timed
from risklift.core.data.preparation import Preparation
from risklift.core.data.target import Target
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.recipe import Recipe, with_roles
from risklift.core.engine.run import run
from risklift.core.methods.selection.base import Selector
from risklift.core.methods.selection.q_learning import QLearningSelector
from risklift.core.tasks.risk.task import RiskTask
from risklift.sample_data.buckets import BUCKET_SHARES, credit_buckets

STUDY_ROWS, SMALL_ROWS, TEST_ROWS = 24_533, 2_000, 30_000
COST = QLearningSelector().cost


class BestOf(Selector):
    """The best of the subsets that `propose(problem)` yields, by Q-learning's own objective."""

    def __init__(self, propose, random_state=0):
        super().__init__(random_state=random_state)
        self.propose = propose

    def _select(self, problem):
        best = max(self.propose(problem), key=lambda s: problem.scorer.score(s) - COST * len(s))
        return problem.trace(best, dict.fromkeys(problem.free, ""))


def clients(rows, seed):
    table = credit_buckets(rows, seed)
    return table.drop(columns=["client_id", "credit_limit", "repayment"]), table["credit_limit"]


def held_out_loss(kept, X, y):
    """The log loss on fresh clients of scikit-learn's logistic regression on the kept columns."""
    X_test, y_test = clients(TEST_ROWS, seed=999)
    encode = Preparation.learn(X[kept]).encode
    model = LogisticRegression(solver="newton-cholesky").fit(encode(X).astype(float), y)
    return log_loss(y_test, model.predict_proba(encode(X_test).astype(float)))


def random_subsets(seconds, seed):
    """A size is drawn first, so that small and large subsets get their turn."""
    random, deadline = np.random.default_rng(seed), time.perf_counter() + seconds

    def propose(problem):
        while time.perf_counter() < deadline:
            size = random.integers(len(problem.names)) + 1
            yield random.permutation(len(problem.names))[:size].tolist()

    return propose


def fsr_subsets(seconds, seed):
    """FSRLearning only ranks columns, so it is given the best cut of its ranking for nothing."""
    from FSRLearning import FeatureSelectorRL

    def propose(problem):
        encoder = make_column_transformer(
            (
                make_pipeline(SimpleImputer(), StandardScaler()),
                make_column_selector(dtype_include="number"),
            ),
            remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        )
        # With its default forest it would not finish one episode in the time.
        model = make_pipeline(encoder, LogisticRegression(solver="newton-cholesky"))
        frame = problem.dataset.features.reset_index(drop=True)
        deadline = time.perf_counter() + seconds
        np.random.seed(seed)  # noqa: NPY002 (FSRLearning draws from the global generator)
        with (
            # It has no time limit, so its loop of episodes is ended through its progress bar.
            patch(
                "FSRLearning.feature_selector.tqdm",
                lambda episodes: takewhile(lambda _: time.perf_counter() < deadline, episodes),
            ),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            search = FeatureSelectorRL(frame.shape[1], nb_iter=10**6)
            (*_, weakest_first), _ = search.fit_predict(
                frame, problem.dataset.outcome.labels, model
            )
        return [weakest_first[cut:].tolist() for cut in range(frame.shape[1])]

    return propose


def whole_run():
    table = table_of(credit_buckets(STUDY_ROWS).drop(columns="repayment"))
    task = RiskTask(
        target=Target(column="credit_limit", classes=tuple(BUCKET_SHARES)),
        pipeline=Pipeline(selector=Choice(name="q-learning"), model=Choice(name="logistic")),
    )
    recipe = with_roles(Recipe(task=task), table)
    # The study uses all 17 columns, protected ones too.
    roles = {
        name: role.but(role="feature") if role.role == "audit" else role
        for name, role in recipe.roles.items()
    }
    result, seconds = timed(run, recipe.but(roles=roles), table)
    heading("Whole run, eight classes", "Seconds", "Columns kept", "Held-out accuracy")
    summary = result.summary
    row(f"{STUDY_ROWS:,} × 17", seconds, len(summary.features), summary.metrics["accuracy"].value)


def contest(rows, seeds, rivals):
    """Each rival is built from the seconds that default Q-learning took, and the seed."""
    heading(f"{rows:,} × 17", "Seed", "Seconds", "Columns kept", "Held-out log loss")
    for seed in seeds:
        X, y = clients(rows, seed)
        ours, budget = timed(QLearningSelector(random_state=seed).fit, X, y)
        entries = [("Q-learning", ours, budget)]
        entries += [(name, *timed(make(budget, seed).fit, X, y)) for name, make in rivals.items()]
        for name, selector, seconds in entries:
            kept = selector.trace_.kept
            row(name, seed, seconds, len(kept), f"{held_out_loss(kept, X, y):.4f}")


def random_search(seconds, seed):
    return BestOf(random_subsets(seconds, seed), seed)


def fsr_learning(seconds, seed):
    return BestOf(fsr_subsets(10 * seconds, seed), seed)


def forest_reward(_, seed):
    return QLearningSelector(reward_model="forest", random_state=seed)


if __name__ == "__main__":
    whole_run()
    with threadpool_limits(1):
        contest(STUDY_ROWS, range(2), {"Random search": random_search})
        rivals = {
            "Random search": random_search,
            "FSRLearning, ten times as long": fsr_learning,
            "Q-learning, forest reward": forest_reward,
        }
        contest(SMALL_ROWS, range(1), rivals)
