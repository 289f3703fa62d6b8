"""One table, with what is asked of it, its named runs and the decisions drawn from them."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any, Self

import pandas as pd

from ..base.arrays import Integers
from ..base.errors import UserError
from ..base.reporter import collecting_notes
from ..data.leakage.checklist import Suspect, apply_checklist
from ..data.preparation import Binning
from ..data.roles import ColumnRole, Role, suggest_roles, with_overrides
from ..data.samples import Sample
from ..data.table import Table
from ..data.target import OUTCOME, TREATMENT, Target, label_rows
from ..data.target_choice import suggest_target, suggest_treatment, suggest_values
from ..data.time.choice import suggest_time, time_for
from ..data.time.reading import check_horizon, read_timeline
from ..data.time.roles import time_roles
from ..data.time.timeline import Timeline
from ..engine.comparison import CHANNEL, AnyComparison, Cell
from ..engine.pipeline import Pipeline
from ..engine.recipe import Recipe
from ..engine.result import Result
from ..engine.task import Task
from ..evaluation.thresholds import ThresholdRule
from ..tasks.risk.cell import RiskComparison
from ..tasks.risk.decisions import with_decisions
from ..tasks.risk.outlook import Outlook
from ..tasks.risk.result import RiskResult
from ..tasks.risk.task import RiskTask
from ..tasks.uplift.cell import UpliftComparison
from ..tasks.uplift.result import UpliftResult
from ..tasks.uplift.study_grid import study_grid
from ..tasks.uplift.task import CLASSIFIER_METHOD
from ..tasks.uplift.treatments import first_guess
from ..use.scenarios import Books, Scenario
from .decisions import CutOffSums, Forecasting, Scenarios, Targeting, WhatIf
from .question import Question, Reading, settled
from .runs import History, Run, Runs, tick
from .settings import BucketSettings, GridSettings, RiskSettings, SharedSettings, UpliftSettings
from .time_settings import TimeSettings
from .view import View
from .work import Errand, Work

MOST_REMEMBERED = 40


class Project:
    def __init__(self, table: Table) -> None:
        self.number = tick()
        self._take(table)
        self.shared, self.risk, self.uplift = SharedSettings(), RiskSettings(), UpliftSettings()
        self.cut_off, self.scenarios = CutOffSums(), Scenarios()
        self.what_if, self.targeting, self.forecasting = WhatIf(), Targeting(), Forecasting()
        self.view = View()
        self.last_change: tuple[int, int] = (0, 0)  # which tab made it, and when
        self.checklist = Errand[tuple[Question, dict[str, ColumnRole]], list[Suspect]]()
        self.shocked_books = Errand[tuple[Outlook, tuple[Scenario, ...]], Books]()
        self._risk_models = History[RiskResult](_method)
        self._uplift_models = History[UpliftResult](_method)
        self._selector_grids = History[RiskComparison](_compared, _cells_so_far)
        self._model_grids = History[RiskComparison](_compared, _cells_so_far)
        self._uplift_grids = History[UpliftComparison](_compared, _cells_so_far)

    @classmethod
    def suggested(cls, table: Table) -> Self:
        project = cls(table)
        with suppress(UserError):
            target = suggest_target(table)
            if found := suggest_time(table, target):
                target, project.risk = found[0], project.risk.but(time=TimeSettings.of(found[1]))
            if target:
                project.set_target(target)
                treatment = suggest_treatment(table, target.column)
                project.uplift = project.uplift.but(treatment=treatment)
        return project

    @classmethod
    def of_sample(cls, sample: Sample) -> Self:
        project = cls(sample.read())
        project.uplift = UpliftSettings(treatment=sample.treatment, randomised=sample.randomised)
        project.set_target(sample.target)
        project.risk = project.risk.but(time=TimeSettings.of(sample.timing))
        if sample.bucket:
            project.risk = project.risk.but(
                bucket=BucketSettings(wanted=True, target=sample.bucket)
            )
        return project

    # The table

    @property
    def table(self) -> Table:
        return self._table

    @property
    def reading(self) -> Reading:
        return self._reading

    def set_table(self, table: Table) -> None:
        """The same file and columns, read differently. Every choice is kept."""
        assert (table.digest, *table.columns) == (self.table.digest, *self.table.columns)
        self._take(table)
        self.set_target(self.risk.target)

    def _take(self, table: Table) -> None:
        self._table, self._reading = table, Reading.of(table)
        self._worked_out: dict[Hashable, Any] = {}

    def remembered[T](self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gives, worked out once for this reading of the table."""
        known = self._worked_out
        found: T = known.pop(key) if key in known else work()
        known[key] = found
        if len(known) > MOST_REMEMBERED:
            known.pop(next(iter(known)), None)
        return found

    # The question

    def set_target(self, target: Target | None) -> None:
        """Uplift follows: the good outcome is whatever is not the event."""
        if target:
            chosen = target
            target = self.remembered(("settled", chosen), lambda: settled(self.table, chosen))
        if target == self.risk.target:
            return
        self.risk = self.risk.but(target=target)
        if target and not target.classes:
            outcome = target.but(events=target.non_events, non_events=target.events)
            self.uplift = self.uplift.but(outcome=outcome)
        if target:
            self._not_the_treatment(target.column)

    def ask_about(self, column: str) -> None:
        """A new target, with its likeliest event. Time follows it, unless the user has chosen."""
        time, dated = self.risk.time, None
        if not time.is_chosen:
            dated = time_for(self.table, column)
            time = TimeSettings.of(dated and dated[1])
        target: Target | None = dated[0] if dated else suggest_values(self.table, column)
        if time.is_chosen and time.shape:
            target, time = time.filled_in(self.table, target, keep_events=False)
        self._ask(target, time)

    def set_time(self, time: TimeSettings, fills_columns: bool = True) -> None:
        """Other columns for the time, or another shape. What depends on them is filled in anew."""
        target = self.risk.target
        if time.shape:
            # An end date that stood in for the target goes with its place.
            is_end = target and target.column == self.risk.time.end and time.end
            target, time = time.filled_in(
                self.table, None if is_end else target, True, fills_columns
            )
        elif target and not (target.classes or target.non_events):
            target = suggest_values(self.table, self.risk.time.end or target.column)
        self._ask(target, time)

    def _ask(self, target: Target | None, time: TimeSettings) -> None:
        self.set_target(target)
        self.risk = self.risk.but(time=time)

    def set_role(self, column: str, role: Role) -> None:
        own = dict(self.shared.roles)
        if role == "target":
            self.ask_about(column)
        elif self.risk.target and column == self.risk.target.column:
            raise UserError(f"“{column}” is the target; choose another target first.")
        elif role == "treatment":
            self.uplift = self.uplift.but(treatment=first_guess(self.table, column))
            own.pop(column, None)
        else:
            chosen = ColumnRole(role=role, reason="You chose this.")
            if role == "feature":
                chosen = with_overrides(self.table, {column: chosen}, [], [column])[column]
            elif self.roles()[column].leaks:
                chosen = chosen.but(leaks=True)
            own[column] = chosen
            self._not_the_treatment(column)
        self.shared = self.shared.but(roles=own)

    def _not_the_treatment(self, column: str) -> None:
        if self.uplift.treatment and self.uplift.treatment.column == column:
            self.uplift = self.uplift.but(treatment=None)

    def answer_checklist(self, suspects: Iterable[Suspect], set_aside: list[str]) -> None:
        suspects = list(suspects)
        answered = apply_checklist(self.roles(), suspects, set_aside)
        own = self.shared.roles | {one.column: answered[one.column] for one in suspects}
        self.shared, self.view.ticks = self.shared.but(roles=own), {}

    def timeline(self) -> tuple[Timeline, list[str]] | None:
        """With the notes on it, if the question is about time."""
        target, timing = self.risk.chosen_target(), self.risk.time.timing()

        def read() -> tuple[Timeline, list[str]]:
            assert timing is not None
            with collecting_notes() as notes:
                return read_timeline(self.table, target, timing), notes

        return self.remembered(("timeline", target, timing), read) if timing else None

    def labels(self) -> Integers:
        """Each row's class. With time, that is whether it has had the event so far."""
        if found := self.timeline():
            return found[0].spells.strata.labels
        target = self.risk.chosen_target()
        return self.remembered(("labels", target), lambda: label_rows(self.table, target))

    def class_names(self) -> tuple[str, ...]:
        return ("no event so far", "event") if self.timeline() else self.risk.chosen_target().names

    def roles(self) -> dict[str, ColumnRole]:
        """The roles for a risk model, to which a treatment is one more feature."""
        target = self.risk.target
        if target and self.risk.time.shape:
            with suppress(UserError):  # the question is not yet whole
                found, timing = self.timeline(), self.risk.time.timing()
                assert found is not None
                assert timing is not None
                key = ("time roles", target, timing.but(horizon=1))
                suggested = self.remembered(
                    key, lambda: time_roles(self.table, target, timing, found[0])
                )
                return self._with_own(suggested)
        return self._roles(target, None)

    def uplift_roles(self) -> dict[str, ColumnRole]:
        roles, target = self._roles(self.uplift.outcome, self.uplift.treatment), self.risk.target
        if target and roles[target.column].role == "feature":
            roles[target.column] = ColumnRole(role="ignored", reason="It is an outcome too.")
        return roles

    def shown_roles(self) -> dict[str, ColumnRole]:
        roles, treatment = self.roles(), self.uplift.treatment
        if treatment and roles[treatment.column].role == "feature":
            reason = "It may be an action, for Uplift. Risk models use it as a feature."
            roles[treatment.column] = ColumnRole(role="treatment", reason=reason)
        return roles

    def _roles(self, target: Target | None, treatment: Target | None) -> dict[str, ColumnRole]:
        suggested = self.remembered(
            ("roles", target, treatment), lambda: suggest_roles(self.table, target, treatment)
        )
        return self._with_own(suggested)

    def _with_own(self, suggested: dict[str, ColumnRole]) -> dict[str, ColumnRole]:
        own = self.shared.roles
        return {
            name: role if role.role in ("target", "treatment") else own.get(name, role)
            for name, role in suggested.items()
        }

    # Recipes

    def risk_recipe(self) -> Recipe:
        self.labels()
        if found := self.timeline():
            timeline, horizon = found[0], self.risk.time.horizon
            self.remembered(
                ("horizon", timeline, horizon), lambda: check_horizon(timeline, horizon)
            )
        return self._recipe(self.risk.task(), self.roles())

    def selection_recipe(self) -> Recipe:
        return self._comparison_recipe(self.risk.selectors, Binning())

    def grid_recipe(self) -> Recipe:
        return self._comparison_recipe(self.risk.models, self.risk.pipeline.binning)

    def _comparison_recipe(self, compared: GridSettings, binning: Binning) -> Recipe:
        recipe, own = self.risk_recipe(), self.risk.pipeline
        pipeline = Pipeline(
            max_features=compared.max_features,
            forced_in=own.forced_in,
            forced_out=own.forced_out,
            binning=binning,
        )
        return recipe.but(task=recipe.task.but(pipeline=pipeline), grid=compared.grid)

    def uplift_recipe(self) -> Recipe:
        return self._uplift_recipe(self.uplift)

    def uplift_grid_recipe(self) -> Recipe:
        return study_grid(self._uplift_recipe(self.uplift.but(method=CLASSIFIER_METHOD)))

    def _uplift_recipe(self, settings: UpliftSettings) -> Recipe:
        task = settings.task()
        outcome, treatment = task.outcome, task.treatment
        self.remembered(("outcome", outcome), lambda: label_rows(self.table, outcome, OUTCOME))
        self.remembered(("arms", treatment), lambda: label_rows(self.table, treatment, TREATMENT))
        return self._recipe(task, self.uplift_roles())

    def _recipe(self, task: Task, roles: dict[str, ColumnRole]) -> Recipe:
        split, seed = self.shared.split, self.shared.seed
        return Recipe(task=task, roles=roles, split=split, seed=seed, read=self.table.settings)

    # Runs, which are reached only through the question as it stands

    @property
    def risk_models(self) -> Runs[RiskResult]:
        return self._under_target(self._risk_models, self.risk_recipe)

    @property
    def selector_grids(self) -> Runs[RiskComparison]:
        return self._under_target(self._selector_grids, self.selection_recipe)

    @property
    def model_grids(self) -> Runs[RiskComparison]:
        return self._under_target(self._model_grids, self.grid_recipe)

    @property
    def uplift_models(self) -> Runs[UpliftResult]:
        return self._under_treatment(self._uplift_models, self.uplift_recipe)

    @property
    def uplift_grids(self) -> Runs[UpliftComparison]:
        return self._under_treatment(self._uplift_grids, self.uplift_grid_recipe)

    @property
    def models(self) -> tuple[Runs[Any], ...]:
        """The runs of every task that gives a model."""
        return (self.risk_models, self.uplift_models)

    @property
    def histories(self) -> list[History[Any]]:
        grids = (self.selector_grids, self.model_grids, self.uplift_grids)
        return [runs.history for runs in (*self.models, *grids)]

    def _under_target[T](self, history: History[T], recipe: Callable[[], Recipe]) -> Runs[T]:
        question = Question.of(self.reading, [self.risk.target], self.risk.time.scope)
        return Runs(history, question, self.table, recipe)

    def _under_treatment[T](self, history: History[T], recipe: Callable[[], Recipe]) -> Runs[T]:
        question = Question.of(self.reading, [self.uplift.outcome, self.uplift.treatment])
        return Runs(history, question, self.table, recipe)

    def cases(self, run: Run[RiskResult]) -> pd.DataFrame:
        """The rows that can be looked at with this model, under their positions."""
        return self.remembered(("cases", run.number), lambda: run.result.current_cases(run.table))

    def outlook(self, run: Run[RiskResult]) -> Outlook:
        """The open rows, which Forecast and the book's scenarios share."""
        values = self.forecasting.open_values(run.result.task.target)
        return self.remembered(
            ("outlook", run.number, values), lambda: run.result.outlook(run.table, values)
        )

    # Decisions that go into a model, as if it had been trained so

    def save_cut_off(self, run: Run[RiskResult], rule: ThresholdRule) -> None:
        self._revise(run, run.result.task.but(threshold=rule))
        self.risk = self.risk.but(threshold=rule)

    def add_audit(self, run: Run[RiskResult], column: str) -> None:
        self._revise(run, run.result.task.but(audited=(*run.result.task.audited, column)))
        self.risk = self.risk.but(audited=tuple(dict.fromkeys((*self.risk.audited, column))))

    def use_cell(self, run: Run[RiskComparison], cell: Cell) -> None:
        self._check_own(run, self.model_grids)
        self.risk = self.risk.with_cell(cell.pipeline, run.recipe.task.pipeline)

    def _revise(self, run: Run[RiskResult], task: RiskTask) -> None:
        self._check_own(run, self.risk_models)
        revised = with_decisions(run.result, run.table, task)
        self._risk_models.revise(run, revised, revised.recipe)

    def _check_own[T](self, run: Run[T], runs: Runs[T]) -> None:
        if not runs.holds(run):
            raise UserError(f"“{run.name}” does not answer this file's question; run it again.")

    def snapshot(self) -> tuple[object, ...]:
        """All that a click may act on, to be compared with a later one."""
        settings = (self.reading, self.shared, self.risk, self.uplift)
        decisions = (self.cut_off, self.scenarios, self.what_if, self.targeting, self.forecasting)
        return (*settings, *decisions, *(history.edits for history in self.histories))

    def close(self) -> None:
        for history in self.histories:
            history.clear()
        self.checklist.forget()
        self.shocked_books.forget()


def _method(result: Result) -> str:
    return result.summary.method


def _compared(_: AnyComparison) -> str:
    return "Comparison"


def _cells_so_far(work: Work[AnyComparison]) -> AnyComparison | None:
    found: AnyComparison | None = work.result or work.published.get(CHANNEL)
    if found is None or not (work.result or found.ranked()):
        return None
    found.log_faults()
    return found
