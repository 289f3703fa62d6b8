"""A deep Q-network that learns to classify by trial and reward."""

import time
from dataclasses import replace
from typing import Self

import numpy as np
from sklearn.base import clone

from ...base.errors import UserError, counted
from ...base.reporter import checkpoint, note, publish
from ...data.splits import sample_rows
from ...evaluation.metrics import macro_auc
from ..balance.batches import Batch
from ..estimator import RandomState, is_whole
from .catalogue import MODELS
from .dqn_agent import Agent
from .dqn_environment import Environment
from .dqn_settings import STUDY, Settings, quick
from .forms import Form, to_probabilities
from .learning import AUC, LOSS, MEAN_Q, Learning
from .network import NetworkClassifier
from .smooth_forms import Network
from .whitening import Whitening

CHECKS = 50  # in a fit that is not stopped early
PATIENCE = 12  # checks without a better validation AUC
MOST_VALIDATION_ROWS = 10_000
SECONDS_BETWEEN_NEWS = 0.3
# For one update at the study's batch size on one core. Timing each run would make its notes vary.
SECONDS_PER_WEIGHT = 1e-8


class DeepQClassifier(NetworkClassifier):
    """A deep Q-network that learns to classify by reward (Do, Pham, Le and Tran, 2026).

    The state is a row and the action is a class. A right answer earns, and a wrong one loses, the
    rarest class's count over that of the row's class. Its raw scores are the Q values.

    Inputs are standardised inside, so no scaler is needed, but encode categories and fill blanks
    first. Every class counts alike in training, so `predict_proba` ranks rows but does not give
    their true chances; for those, wrap it in `CalibratedClassifierCV`.

    Parameters
    ----------
    preset : {"quick", "study"}, default="quick"
        "quick" takes seconds. "study" has the published settings, and takes minutes.
    steps : int, default=0
        The rows to answer, over which ε falls. Here and in the next four, 0 means the preset's.
    episodes : int, default=0
        Episodes stepped at once. The network is updated after each round, so fewer are slower.
    layers : int, default=0
        Hidden layers.
    width : int, default=0
        Units in each of them.
    learning_rate : float, default=0.0
        Adam's step size.
    stop : int, default=0
        The step at which to end; 0 is `steps`. Validation rows find the best, as
        ``tuned_["stop"]``. ε falls over `steps` either way, so a refit explores as that trial did.
    random_state : int, RandomState or None, default=0
        Seeds the weights, the order of rows and the exploration.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted.
    learning_ : Learning
        Loss and mean Q by step.

    Examples
    --------
    >>> from risklift.estimators import DeepQClassifier
    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> DeepQClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.9
    True
    """

    _options = MODELS["dqn"].options

    def __init__(
        self,
        preset: str = "quick",
        steps: int = 0,
        episodes: int = 0,
        layers: int = 0,
        width: int = 0,
        learning_rate: float = 0.0,
        stop: int = 0,
        random_state: RandomState = 0,
    ) -> None:
        self.preset = preset
        self.steps = steps
        self.episodes = episodes
        self.layers = layers
        self.width = width
        self.learning_rate = learning_rate
        self.stop = stop
        self.random_state = random_state

    def _start(self) -> None:
        super()._start()
        if not is_whole(self.stop) or self.stop < 0:
            raise UserError(f"“stop” cannot be {self.stop!r}; make it a whole number, 0 or more.")

    def settings(self, rows: int) -> Settings:
        preset = STUDY if self.preset == "study" else quick(rows)
        chosen = self.get_params().items()
        return replace(
            preset, **{name: one for name, one in chosen if one and name in vars(preset)}
        )

    def for_rows(self, rows: int) -> Self:
        settings = self.settings(rows)
        if self.preset == "study":
            weights = max(settings.layers - 1, 1) * settings.width**2
            minutes = max(round(settings.updates * weights * SECONDS_PER_WEIGHT / 60), 1)
            note(
                f"With the study's settings, expect each fit of the deep Q-network to take up to "
                f"about {counted(minutes, 'minute')} on one core. Each fold, and the final model, "
                "needs two to four fits."
            )
        copy: Self = clone(self).set_params(steps=settings.steps)
        return copy

    def _train(self, batch: Batch) -> Network:
        settings = self.settings(len(batch.y))
        random = np.random.default_rng(self._seed)
        environment = Environment(batch.y, settings.episodes, random, batch.weights)
        whitening = Whitening.learn(batch.X) if settings.whiten else None
        states = whitening.apply(batch.X) if whitening else batch.X
        agent = Agent(states, len(self.classes_), settings, random)
        last_step = self.stop or settings.steps
        updates_per_check = max(settings.updates // CHECKS, 1)
        curves = _Curves()
        while agent.steps < last_step and curves.checks_since_best <= PATIENCE:
            remaining = -(-(last_step - agent.steps) // settings.episodes)
            for _ in range(min(updates_per_check, remaining)):
                checkpoint()
                curves.add_update(*agent.play(environment), agent.steps)
            form = agent.averaged.form()
            if whitening:
                form = whitening.folded_into(form)
            curves.add_check(_validation_auc(form, batch))
            if not curves.checks_since_best:
                best, kept = form, agent.steps
        if batch.validation is not None:
            self.tuned_["stop"] = kept
        self.learning_ = curves.learning(kept)
        publish("learning", self.learning_)
        return best


def _validation_auc(form: Form, batch: Batch) -> float | None:
    if batch.validation is None:
        return None
    X, y = batch.validation
    rows = sample_rows(len(y), MOST_VALIDATION_ROWS)
    return macro_auc(to_probabilities(form.raw(X[rows])), y[rows])


class _Curves:
    """Loss and mean Q, averaged between checks. The last point moves until its check is made."""

    def __init__(self) -> None:
        self._steps: list[float] = []
        self._means: list[tuple[float, float]] = []
        self._areas: list[float] = []
        self._updates = 0
        self._published = time.monotonic()

    def add_update(self, loss: float, mean_q: float, step: int) -> None:
        if self._updates:
            self._steps.pop()
            losses, values = self._means.pop()
            loss = losses + (loss - losses) / (self._updates + 1)
            mean_q = values + (mean_q - values) / (self._updates + 1)
        self._updates += 1
        self._steps.append(step)
        self._means.append((loss, mean_q))
        if time.monotonic() - self._published > SECONDS_BETWEEN_NEWS:
            self._published = time.monotonic()
            publish("learning", self.learning())

    def add_check(self, area: float | None) -> None:
        self._updates = 0
        if area is not None:
            self._areas.append(area)

    @property
    def checks_since_best(self) -> int:
        """0 without validation rows. The later of two equal checks counts as the better."""
        return int(np.argmax(self._areas[::-1])) if self._areas else 0

    def learning(self, kept: int | None = None) -> Learning:
        losses, values = map(list, zip(*self._means, strict=True))
        charts = {LOSS: {"Replayed rows": losses}, MEAN_Q: {"Replayed rows": values}}
        if self._areas:
            charts[AUC] = {"Validation rows": list(self._areas)}
        return Learning(axis="Steps", steps=list(self._steps), charts=charts, kept=kept)
