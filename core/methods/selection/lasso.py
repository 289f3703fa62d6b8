"""Selection by a lasso that keeps or drops each column's inputs together."""

from collections.abc import Sequence

from .base import Problem, Selector
from .lasso_path import lasso_path
from .redundancy import near_copies
from .trace import Trace

# The path is left once this many sets of columns in a row have brought no clear gain.
PATIENCE = 6


class Lasso(Selector):
    def __init__(
        self,
        caution: float = 1.0,
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: int = 0,
    ) -> None:
        super().__init__("log-loss", max_features, forced_in, random_state)
        self.caution = caution

    def _select(self, problem: Problem) -> Trace:
        return problem.trace(*lasso_choice(problem, self.caution * problem.doubt, problem.most))


def lasso_choice(problem: Problem, doubt: float, most: int) -> tuple[list[int], dict[int, str]]:
    """The last columns on the path whose refit clearly gains, and why the others are out.

    Judging refits, and not the shrunken model, spares the noise that a lasso lets in while it
    eases the penalty on the columns that matter.
    """
    scorer, best, stale = problem.scorer, list(problem.forced), 0
    reasons = dict.fromkeys(problem.free, "The lasso shrank its weight to zero.")
    for active in lasso_path(scorer.inputs, scorer.truth, scorer.blocks, problem.forced):
        if not best or scorer.earns_place(active[:most], best, doubt):
            best, stale = active[:most], 0
            reasons |= dict.fromkeys(active[most:], problem.over_limit)
        else:
            stale += 1
        if stale == PATIENCE or len(best) == most:
            break
    # Where no column has any gradient, the path is empty.
    best = best or problem.free[:1]
    # A lasso is indifferent between near copies, and often shares their weight out.
    copies = near_copies(problem.dataset.features, problem.forced, best[len(problem.forced) :])
    return [column for column in best if column not in copies], reasons | copies
