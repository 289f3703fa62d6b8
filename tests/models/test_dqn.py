from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from risklift.core.base.errors import CancelledError
from risklift.core.base.reporter import Reporter, collecting_notes, reporting
from risklift.core.methods.models.dqn import DeepQClassifier
from risklift.core.methods.models.dqn_agent import Agent
from risklift.core.methods.models.dqn_environment import Environment, Transitions
from risklift.core.methods.models.dqn_memory import ReplayMemory
from risklift.core.methods.models.dqn_network import Adam, QNetwork
from risklift.core.methods.models.dqn_settings import STUDY
from risklift.core.methods.models.whitening import Whitening

rng = np.random.default_rng
LABELS = np.array([0] * 8 + [1] * 2)
TINY = replace(STUDY, steps=1000, episodes=4, layers=1, width=2, memory=100, refresh_steps=10)


def outcomes(labels):
    """Each (class, action) of random first steps, with its reward and whether it ended."""
    classes = labels.max() + 1
    step = Environment(labels, 2000, rng(0)).step(rng(1).integers(classes, size=2000))
    rewards = step.rewards.astype(float).round(4)
    return set(zip(labels[step.rows], step.actions, rewards, step.ended, strict=True))


def rings(rows, seed):
    X = rng(seed).normal(size=(rows, 3)).astype(np.float32)
    return X, (np.hypot(X[:, 0], X[:, 1]) + 0.3 * rng(seed + 50).normal(size=rows) > 2).astype(int)


def test_rewards_are_one_on_the_minority_and_lambda_on_the_majority():
    table = {(1, 1, 1, False), (1, 0, -1, True), (0, 0, 0.25, False), (0, 1, -0.25, False)}
    assert outcomes(LABELS) == table
    assert outcomes(1 - LABELS) == {(1 - y, 1 - a, reward, end) for y, a, reward, end in table}


def test_with_several_classes_those_under_an_even_share_are_minorities():
    stakes = (0.1, 0.5, 1)
    assert outcomes(np.repeat([0, 1, 2], [20, 4, 2])) == {
        (y, action, stakes[y] if y == action else -stakes[y], y > 0 and y != action)
        for y in range(3)
        for action in range(3)
    }


@pytest.mark.parametrize("rows", [2, 9, 12, 31])
def test_a_faultless_episode_meets_every_row_once_and_ends_on_the_last(rows):
    labels = (np.arange(rows) % 4 == 0).astype(int)
    environment = Environment(labels, 20, rng(rows))
    steps = [environment.step(labels[environment.rows]) for _ in range(2 * rows)]
    seen, _, _, following, ended = map(np.array, zip(*steps, strict=True))
    assert ((np.arange(2 * rows) % rows == rows - 1) == ended.T).all()
    assert (following[:-1] == seen[1:]).all()
    for episode in (seen[:rows], seen[rows:]):
        assert (np.sort(episode.T) == np.arange(rows)).all()
    assert (seen[:rows] != seen[rows:]).any()


def test_a_bellman_target_comes_from_the_target_network():
    agent = Agent(np.array([[1.0], [2.0]], dtype=np.float32), 2, TINY, rng(0))
    agent.target.weights[0][:] = [[1, -1]]
    agent.target.weights[1][:] = [[0.5, 1.5], [9, 9]]
    # Row 1 gives hidden units (2, 0), so Q = (1, 3), and the target is 0.25 + 0.2 × 3.
    moves = Transitions(*map(np.array, ([0, 0], [0, 0], [0.25, -1], [1, 1], [False, True])))
    assert agent.bellman_targets(moves) == pytest.approx([0.85, -1])


def test_the_target_network_changes_only_when_it_is_refreshed():
    agent = Agent(rings(10, 0)[0], 2, TINY, rng(0))
    environment, refreshed = Environment(LABELS, 4, rng(0)), []
    for _ in range(10):
        agent.play(environment)
        if (agent.target.parameters == agent.online.parameters).all():
            refreshed.append(agent.steps)
    assert refreshed == [12, 20, 32, 40]


def test_exploring_falls_in_a_straight_line():
    assert [STUDY.epsilon(step) for step in (0, 500_000, 10**6)] == pytest.approx([1, 0.5005, 1e-3])
    agent = Agent(np.zeros((1, 1), dtype=np.float32), 2, TINY, rng(0))
    agent.steps = 600
    # The greedy action is 0, and half of the random 40% are 1.
    assert agent.act(np.zeros(20_000, dtype=int)).mean() == pytest.approx(0.2, abs=0.01)


def test_the_memory_forgets_its_oldest_transitions():
    memory = ReplayMemory(5, rng(0))
    for rows, remembered in (([1, 2, 3], {1, 2, 3}), ([4, 5, 6, 7], {3, 4, 5, 6, 7})):
        memory.add(Transitions(*[np.array(rows)] * 5))
        drawn = memory.sample(200)
        assert set(drawn.rows) == remembered
        assert (drawn.rows == drawn.rewards).all()


def test_the_gradient_matches_finite_differences():
    network, gradients, unused = (QNetwork([3, 4, 4, 3]) for _ in range(3))
    network.parameters[:] = rng(0).normal(size=len(network.parameters))
    batch = rng(1).normal(size=(6, 3)), np.arange(6) % 3, rng(2).normal(size=6)
    loss, _ = network.backpropagate(*batch, gradients)
    for place, value in enumerate(network.parameters.copy()):
        network.parameters[place] += 1e-5
        rise = network.backpropagate(*batch, unused)[0] - loss
        slope = rise / (network.parameters[place] - value)
        assert gradients.parameters[place] == pytest.approx(slope, abs=1e-3, rel=1e-3)
        network.parameters[place] = value


def test_adam_matches_scikit_learns():
    ours, theirs = np.ones(5), np.ones(5)
    adam, peer = Adam(ours, 0.01, 0), AdamOptimizer([theirs], 0.01)
    for gradients in rng(0).normal(size=(30, 5)):
        adam.update(gradients)
        peer.update_params([theirs], [gradients])
    assert ours == pytest.approx(theirs)


def test_whitening_decorrelates_and_folds_into_the_first_layer():
    X = rng(0).normal(size=(500, 2)) @ np.array([[30, 20], [0, 10]]) + 7
    whitening, network = Whitening.learn(X), QNetwork([2, 4, 3])
    assert np.cov(whitening.apply(X).T) == pytest.approx(np.eye(2), abs=0.01)
    network.parameters[:] = rng(1).normal(size=len(network.parameters))
    folded = whitening.folded_into(network.form())
    assert folded.raw(X) == pytest.approx(network.values(whitening.apply(X)))


def test_it_learns_a_ring_and_the_final_fit_stops_where_validation_did_best():
    training, (X, y), news = rings(2000, 0), rings(2000, 1), {}
    with reporting(Reporter(on_publish=news.__setitem__)):
        trial = DeepQClassifier().fit(*training, validation=(X, y))
    learning = trial.learning_
    assert news["learning"] == learning
    assert list(learning.charts) == ["Loss", "Mean Q", "AUC"]
    areas = learning.charts["AUC"]["Validation rows"]
    assert roc_auc_score(y, trial.predict_proba(X)[:, 1]) == pytest.approx(max(areas))
    assert max(areas) > 0.93
    assert areas[learning.steps.index(learning.kept)] == max(areas)
    final = DeepQClassifier().settled([trial]).fit(*training)
    assert final.learning_.steps[-1] == learning.kept
    assert (final.predict_proba(X) == trial.predict_proba(X)).all()


def test_it_stops_early_when_validation_rows_get_no_better():
    X, y = rings(2000, 0)
    learning = DeepQClassifier(steps=200_000).fit(X, y, validation=(X, 1 - y)).learning_
    assert learning.kept < learning.steps[-1] < 100_000


def test_the_study_preset_builds_the_studys_network_and_states_its_time():
    with collecting_notes() as notes:
        DeepQClassifier(preset="study").for_rows(1000)
    assert "minutes" in notes[0]
    form = DeepQClassifier(preset="study", steps=64).fit(*rings(100, 0)).form_
    assert [len(biases) for biases in form.biases] == [526, 526, 526, 526, 1]


def test_cancelling_stops_a_fit_midway():
    answers = iter([False] * 20 + [True])
    with reporting(Reporter(is_cancelled=answers.__next__)), pytest.raises(CancelledError):
        DeepQClassifier().fit(*rings(200, 0))
