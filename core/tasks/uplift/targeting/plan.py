"""Everyone in a table, scored by models that did not train on them, and plans for treating them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ....base.arrays import Flags, Floats, Integers
from ....base.errors import UserError, quoted
from ....data.table import Table
from ....data.target import Target, class_of_rows, count_values
from ....evaluation.intervals import Estimate
from ....evaluation.qini import Ranking
from ..result import UpliftResult
from .segments import Segment, find_segments
from .valuation import EffectByRank, Queue, Stakes, rescaled

Basis = Literal["uplift", "risk"]
STRATEGIES: dict[Basis, str] = {"uplift": "Highest uplift", "risk": "Highest risk"}
AT_RANDOM, EVERYONE = "At random", "Everyone eligible"
CURVE_STEPS = 40


@dataclass(frozen=True, eq=False)
class Roster:
    """One entry for each row of the table. It is slow to make, and quick to plan from."""

    repeats: Floats  # cross-fits × rows
    uplift: Floats
    risk: Floats  # the chance of a bad outcome if left alone
    in_run: Flags  # the rest were left out of the run, so the final model scores them
    treated: Flags  # had this action, or another that the treatment column names
    lost: Flags  # has had the bad outcome
    queues: dict[Basis, Queue]

    @classmethod
    def of(cls, result: UpliftResult, table: Table) -> Roster:
        evidence, task, seed = result.evidence, result.task, result.recipe.seed
        in_run = np.zeros(len(table), dtype=bool)
        treated, lost = _treated(table, task.treatment), _classes(table, task.outcome) == 0
        if evidence is None:
            uplift, risk = result.model.uplift(table.frame), result.model.risk(table.frame)
            unvalued: dict[Basis, Queue] = {
                "uplift": Queue.of(uplift, ~in_run, EffectByRank.unknown(), seed),
                "risk": Queue.of(risk, ~in_run, EffectByRank.unknown(), seed),
            }
            return cls(uplift[None], uplift, risk, in_run, treated, lost, unvalued)
        in_run[evidence.rows] = True
        repeats, risk = np.empty((len(evidence.repeats), len(table))), np.empty(len(table))
        repeats[:, evidence.rows] = evidence.repeats
        risk[evidence.rows] = 1 - evidence.nuisance.if_untreated
        if not in_run.all():
            repeats[:, ~in_run] = result.model.uplift(table.frame[~in_run])
            risk[~in_run] = result.model.risk(table.frame[~in_run])
        uplift = repeats.mean(axis=0)
        # With a tiny arm or thin overlap, an effect's interval is narrow and wrong; none is given.
        comparable = result.summary.verdict.comparable

        def queue(scores: Floats, ranking: Ranking) -> Queue:
            by_rank = EffectByRank.of(
                evidence.held_out, ranking, evidence.judged_groups, comparable
            )
            return Queue.of(scores, in_run, by_rank, seed)

        queues: dict[Basis, Queue] = {
            "uplift": queue(uplift, evidence.ranking),
            "risk": queue(risk, evidence.by_risk),
        }
        return cls(repeats, uplift, risk, in_run, treated, lost, queues)

    @property
    def held_out(self) -> bool:
        """False for a saved model, which has no held-out predictions to value a plan by."""
        return bool(self.in_run.any())

    def eligible(self, with_treated: bool = False, with_lost: bool = False) -> Flags:
        return (~self.treated | with_treated) & (~self.lost | with_lost)


def _classes(table: Table, target: Target) -> Integers:
    """A table for a saved model need not say what became of anyone."""
    if target.column not in table.columns:
        return np.full(len(table), -1)
    present = count_values(table, target.column, target.cuts)
    known = [value for values in target.groups for value in values]
    unknown = [value for value in present if value not in known]
    # Taken as "no outcome yet", another word for having left would put leavers on the list.
    if unknown and any(present.keys().isdisjoint(values) for values in target.groups):
        raise UserError(
            f"“{target.column}” holds {quoted(unknown)}, where the model was trained on "
            f"{quoted(known)}; write it as in training, or remove the column."
        )
    return class_of_rows(table, target)


def _treated(table: Table, treatment: Target) -> Flags:
    if treatment.column not in table.columns:
        return np.zeros(len(table), dtype=bool)
    return np.asarray(table.frame[treatment.column].notna() & (_classes(table, treatment) != 0))


@dataclass(frozen=True)
class Outcome:
    count: int
    extra: Estimate  # good outcomes
    net: Estimate


@dataclass(frozen=True, eq=False)
class TreatmentPlan:
    basis: Basis
    stakes: Stakes
    queues: dict[Basis, Queue]  # of the eligible
    worth_treating: int  # by predicted uplift, if there were no limit
    count: int
    held_out: bool = True

    @classmethod
    def of(
        cls, roster: Roster, eligible: Flags, basis: Basis, stakes: Stakes, most: int
    ) -> TreatmentPlan:
        """Risk says nothing about who repays the cost, so a list by risk fills the limit."""
        queues = {name: queue.only(eligible) for name, queue in roster.queues.items()}
        worth = stakes.worth_treating(roster.uplift[eligible])
        count = min(most, worth if basis == "uplift" else len(queues[basis]))
        return cls(basis, stakes, queues, worth, count, roster.held_out)

    @property
    def eligible(self) -> Integers:
        """Their positions in the table, first to be treated first."""
        return self.queues[self.basis].rows

    @property
    def chosen(self) -> Integers:
        return self.eligible[: self.count]

    def outcome(self, basis: Basis, count: int) -> Outcome:
        # Everyone is the same people in either order, and so gets one figure.
        queue = self.queues[self.basis if count == len(self.eligible) else basis]
        return self._valued(count, queue.extra(count))

    def comparison(self) -> dict[str, Outcome]:
        """The plan first, then its rivals."""
        everyone = self.outcome(self.basis, len(self.eligible))
        by_lot = rescaled(everyone.extra, self.count / everyone.count)
        bases = sorted(STRATEGIES, key=lambda basis: basis != self.basis)
        ranked = {STRATEGIES[basis]: self.outcome(basis, self.count) for basis in bases}
        return ranked | {AT_RANDOM: self._valued(self.count, by_lot), EVERYONE: everyone}

    def curve(self, basis: Basis) -> list[Outcome]:
        steps = np.linspace(0, len(self.eligible), CURVE_STEPS + 1).round().astype(int)
        return [self.outcome(basis, count) for count in sorted({*steps.tolist(), self.count})]

    def _valued(self, count: int, extra: Estimate) -> Outcome:
        return Outcome(count, extra, self.stakes.net(extra, count))


def segments_of(result: UpliftResult, table: Table) -> list[Segment]:
    """Their members are the run's rows, in its order."""
    evidence = result.evidence
    assert evidence is not None
    frame = table.frame[result.summary.features].take(evidence.rows)
    found = find_segments(frame, evidence.uplift, evidence.nuisance, evidence.groups)
    if result.summary.verdict.comparable:
        return found
    return [replace(one, effect=Estimate()) for one in found]
