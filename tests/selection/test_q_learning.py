from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from streamlit.testing.v1 import AppTest

from risklift.core.base.errors import CancelledError
from risklift.core.base.reporter import Reporter, reporting
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.methods.selection.q_learning import QLearningSelector
from risklift.core.methods.selection.q_learning_agent import Agent, Rules
from risklift.core.methods.selection.trace import Trace
from risklift.core.present.figures.q_learning import path_to_best, q_table, reward_by_episode


def noise(rows, columns, random):
    return pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("noise ")


@pytest.fixture(scope="module")
def planted():
    random = np.random.default_rng(0)
    X = noise(3000, 8, random).assign(
        income=random.normal(size=3000), housing=random.choice(["own", "rent", "family"], 3000)
    )
    return X, random.random(3000) < expit(1.5 * X["income"] + 1.5 * (X["housing"] == "rent"))


@pytest.fixture(scope="module")
def trace(planted):
    return QLearningSelector().fit(*planted).trace_


def test_a_hand_worked_update():
    scores = {(): 0.5, (0,): 0.6, (0, 1): 0.9}
    rules = Rules(alpha=0.5, gamma=0.9, cost=0.02, most=2)
    agent = Agent(lambda state: scores[tuple(sorted(state))], [0, 1], rules, seed=0)
    # The rewards are 0.6 − 0.5 − 0.02 = 0.08, then 0.9 − 0.6 − 0.02 = 0.28.
    agent.learn((0, 1))
    assert agent.q[frozenset({0})] == {1: pytest.approx(0.14)}  # 0.5 × 0.28
    assert agent.q[frozenset()] == {0: pytest.approx(0.103)}  # 0.5 × (0.08 + 0.9 × 0.14)
    agent.learn((0, 1))
    assert agent.q[frozenset({0})][1] == pytest.approx(0.21)  # 0.14 + 0.5 × (0.28 − 0.14)
    assert agent.q[frozenset()][0] == pytest.approx(0.186)  # 0.103 + 0.5 × (0.269 − 0.103)


def test_q_converges_to_the_values_of_the_bellman_equation():
    random, rules = np.random.default_rng(0), Rules(alpha=0.5, gamma=0.9, cost=0.05, most=3)
    scores = random.random(8)

    def score(state):
        return scores[sum(2**column for column in state)]

    def optimal(state, column):
        after = state | {column}
        future = max([0, *(optimal(after, other) for other in {0, 1, 2} - after)])
        return score(after) - score(state) - 0.05 + 0.9 * future

    agent = Agent(score, [0, 1, 2], rules, seed=0)
    list(agent.train([1.0] * 1500, restart_share=0.2))
    entries = [(state, *entry) for state, row in agent.q.items() for entry in row.items()]
    assert len(entries) == 12
    for state, column, value in entries:
        assert value == pytest.approx(optimal(state, column), abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_no_subset_is_scored_twice_and_the_best_one_wins(seed):
    weights, asked = np.random.default_rng(seed).normal(size=9), Counter()

    def score(state):
        asked[state] += 1
        return np.sin(weights[sorted(state)].sum())

    agent = Agent(score, range(9), Rules(0.5, 0.9, cost=0.01, most=6), seed)
    list(agent.train(np.linspace(1, 0, 80), restart_share=0.5))
    best = frozenset(agent.finish())
    assert set(asked.values()) == {1}
    assert max(map(len, asked)) <= 6
    assert best == max(filter(None, asked), key=lambda s: agent.scores[s] - 0.01 * len(s))


def test_it_keeps_the_signal_and_records_how(trace):
    record = trace.q_learning
    assert set(trace.kept) == set(record.path) == {"income", "housing"}
    assert len(trace.dropped) == 8
    assert len(record.rewards) == 60
    assert record.path_scores[-1] == trace.scores[trace.sizes.index(2)]
    assert record.actions[:2] == record.path
    assert record.values[0][0] > 0
    assert record.values[1][0] is None  # a column cannot be added twice
    assert Trace.model_validate_json(trace.model_dump_json()) == trace


def test_a_seed_repeats_and_another_differs(planted, trace):
    assert SELECTORS.build("q-learning", {}, seed=0).fit(*planted).trace_ == trace
    assert QLearningSelector(random_state=1).fit(*planted).trace_.q_learning != trace.q_learning


@pytest.mark.parametrize(
    ("limits", "kept"),
    [
        ({"max_features": 1}, ["income"]),
        ({"max_features": 2, "forced_in": ["noise 0"]}, ["noise 0", "income"]),
        ({"max_features": 1, "forced_in": ["noise 0"]}, ["noise 0"]),
        ({"forced_in": ["income", "housing"]}, ["income", "housing"]),
        ({"cost": 1.0}, ["income"]),
    ],
)
def test_limits(planted, limits, kept):
    assert QLearningSelector(**limits).fit(*planted).trace_.kept == kept


def test_the_forest_reward_finds_a_pair_that_the_filter_misses():
    random = np.random.default_rng(0)
    X = noise(900, 6, random).assign(a=random.integers(2, size=900), b=random.integers(2, size=900))
    y = random.random(900) < expit(np.where(X["a"] == X["b"], 2, -2))
    filtered = SELECTORS.build("filter", {}, seed=0).fit(X, y).trace_.kept
    assert not {"a", "b"} <= set(filtered)
    assert set(QLearningSelector(reward_model="forest", episodes=30).fit(X, y).trace_.kept) == {
        "a",
        "b",
    }


def test_rewards_are_published_as_they_come_and_it_can_be_cancelled(planted, trace):
    seen = []
    listener = Reporter(
        on_publish=lambda *news: seen.append(news), is_cancelled=lambda: len(seen) == 2
    )
    with reporting(listener), pytest.raises(CancelledError):
        QLearningSelector().fit(*planted)
    assert seen == [("q-learning", trace.q_learning.rewards[:count]) for count in (3, 6)]


def test_the_figures(trace):
    record = trace.q_learning.but(path=["<b>a", "b"])
    _, mean, best = reward_by_episode([1, 3, 2]).data
    assert (mean.y, best.y) == ((1, 2, 2), (1, 3, 3))
    path = path_to_best(record, "AUC")
    assert path.layout.yaxis.ticktext == ("Start", "+ &lt;b&gt;a", "+ b")
    assert list(path.data[0].x) == record.path_scores
    assert [list(row) for row in q_table(record).data[0].z] == [[*r, 0] for r in record.values]


def test_the_views(trace):
    def page(trace):
        from risklift.pages.widgets.q_learning import show_live_rewards, show_q_learning

        show_live_rewards({})
        show_live_rewards({"q-learning": [0.1, 0.2]})
        show_q_learning(trace.but(q_learning=None))
        show_q_learning(trace)

    app = AppTest.from_function(page, args=(trace,), default_timeout=30).run()
    assert not app.exception
    assert len(app.get("plotly_chart")) == 4
