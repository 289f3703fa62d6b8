"""Forward, backward and hybrid selection, which judge columns by the model that they make."""

from collections.abc import Iterator, Sequence

from ...base.errors import counted
from ..estimator import RandomState
from .base import Problem, Selector
from .catalogue import SELECTORS
from .lasso import lasso_choice
from .trace import Trace

# Screening goes by log-likelihood, so it is a looser guide to the other scores.
SHORT_LIST = {"log-loss": 3, "auc": 5, "f1": 8, "accuracy": 8}
# Up to this many columns, every step refits the whole short list and moves one column.
FEW_COLUMNS = 20
# The hybrid's lasso only has to thin the field, so it asks for less.
LASSO_LENIENCE = 0.5


class Wrapper(Selector):
    """`caution` scales the gain that a column must bring. At 0, `max_features` are kept exactly."""

    def __init__(
        self,
        metric: str = "log-loss",
        caution: float = 1.0,
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: RandomState = 0,
    ) -> None:
        super().__init__(metric, max_features, forced_in, random_state)
        self.caution = caution

    def _earns_place(self, problem: Problem, larger: list[int], smaller: list[int]) -> bool:
        if not smaller or (not self.caution and self.max_features):
            return True
        return problem.scorer.earns_place(larger, smaller, self.caution * problem.doubt)


class Forward(Wrapper):
    def _select(self, problem: Problem) -> Trace:
        return problem.trace(*self._grow(problem, problem.free))

    def _grow(self, problem: Problem, candidates: list[int]) -> tuple[list[int], dict[int, str]]:
        scorer, kept, waiting = problem.scorer, list(problem.forced), list(candidates)
        while waiting and len(kept) < problem.most:
            listed = scorer.promising(kept, waiting)[: SHORT_LIST[self.metric]]
            if len(kept) >= FEW_COLUMNS and self._earns_place(problem, [*kept, listed[0]], kept):
                listed = listed[:1]
            earning = [c for c in listed if self._earns_place(problem, [*kept, c], kept)]
            if not earning:
                beside = counted(len(kept), "column")
                return kept, dict.fromkeys(waiting, f"It adds no clear gain to the {beside} kept.")
            kept.append(max(earning, key=lambda column: scorer.score([*kept, column])))
            waiting.remove(kept[-1])
        return kept, dict.fromkeys(waiting, problem.over_limit)


class HybridSelector(Forward):
    """A lasso, then forward selection among its survivors (Permadhi and Fitrianah, 2026).

    Both steps use logistic regression. Columns may be of any kind and have blanks; each is kept or
    dropped whole.

    Parameters
    ----------
    metric : {"log-loss", "auc", "f1", "accuracy"}, default="log-loss"
        What a subset is judged by, on inner folds. Log loss is the steadiest.
    caution : float, default=1.0
        Scales the gain that a column must bring. At 0, the lasso's survivors fill `max_features`.
    max_features : int or None, default=None
        The most columns to keep, forced ones included.
    forced_in : sequence of str, default=()
        Columns that are always kept. Those of an array are named x0, x1 and so on.
    random_state : int, RandomState or None, default=0
        Seeds the inner folds.

    Attributes
    ----------
    trace_ : Trace
        `trace_.kept` names the columns in the order of choosing, and `trace_.dropped` gives the
        reason for each of the others.

    Examples
    --------
    Only the first two columns matter.

    >>> import numpy as np
    >>> from risklift.estimators import HybridSelector
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(2000, 6))
    >>> y = 2 * X[:, 0] - X[:, 1] + random.logistic(size=2000) > 0
    >>> HybridSelector(max_features=2).fit(X, y).get_feature_names_out().tolist()
    ['x0', 'x1']
    """

    _options = SELECTORS["hybrid"].options

    def _select(self, problem: Problem) -> Trace:
        doubt = LASSO_LENIENCE * self.caution * problem.doubt
        survivors, cut = lasso_choice(problem, doubt, len(problem.names))
        kept, reasons = self._grow(problem, [c for c in survivors if c not in problem.forced])
        return problem.trace(kept, cut | reasons)


class Backward(Wrapper):
    def _select(self, problem: Problem) -> Trace:
        scorer, forced, free = problem.scorer, problem.forced, problem.free
        reasons: dict[int, str] = {}
        while free and len(kept := forced + free) > 1:
            for going in self._removals(problem, free):
                rest = [column for column in kept if column not in going]
                missed = self._earns_place(problem, kept, rest)
                if not missed or len(rest) >= problem.most:
                    break
            else:
                break
            unmissed = "The score is not clearly worse without it."
            reasons |= dict.fromkeys(going, problem.over_limit if missed else unmissed)
            free = [column for column in free if column not in going]
        weakest = scorer.dispensable(forced + free, free, len(free), together=False)
        return problem.trace(forced + list(weakest)[::-1], reasons)

    def _removals(self, problem: Problem, free: list[int]) -> Iterator[list[int]]:
        """What to try without: a batch while there are many columns, then single ones."""
        scorer, kept = problem.scorer, problem.forced + free
        if len(free) > FEW_COLUMNS:
            stakes = scorer.dispensable(kept, free, len(free) // 4, together=True)
            excess = (len(kept) - problem.most) // 2
            batch = [c for at, (c, stake) in enumerate(stakes.items()) if stake < 1 or at < excess]
            if len(batch) > 1:
                yield batch
        listed = scorer.dispensable(kept, free, SHORT_LIST[self.metric], together=False)
        for column in sorted(listed, key=lambda column: -scorer.score(set(kept) - {column})):
            yield [column]
