"""A table and the choices made about it so far, from which recipes are drawn."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ..base.arrays import Integers
from ..base.errors import UserError, counted
from ..data.reading.cells import Source
from ..data.reading.read import read_table
from ..data.roles import ColumnRole, Role, suggest_roles, with_overrides
from ..data.samples import Sample
from ..data.settings import ReadSettings
from ..data.splits import Split
from ..data.table import Table
from ..data.target import MIN_ROWS, OUTCOME, TREATMENT, Target, label_rows
from ..data.target_choice import suggest_target, suggest_treatment, suggest_values
from ..data.vintages import Matured
from ..engine.grid import Grid
from ..engine.recipe import Recipe
from ..engine.stage import Choice, Stage
from ..evaluation.thresholds import ThresholdRule
from ..tasks.risk.task import FirstStage, RiskTask
from ..tasks.uplift.study_grid import study_grid
from ..tasks.uplift.task import CLASSIFIER_METHOD, UpliftTask
from ..tasks.uplift.treatments import first_guess

T = TypeVar("T")
MOST_REMEMBERED = 40
MOST_LOST = 0.2  # the share of rows that a change of kind may turn blank
MODEL_GRID = Grid(
    selectors=(Choice(name="none"),),
    samplers=(Choice(name="none"), Choice(name="smote")),
    models=tuple(Choice(name=name) for name in ("logistic", "forest", "lightgbm")),
)
SELECTOR_GRID = Grid(
    selectors=tuple(
        Choice(name=name) for name in ("none", "filter", "lasso", "forward", "hybrid", "q-learning")
    ),
    models=(Choice(name="logistic"),),
    repeats=2,
)


def read_usable(source: Source, name: str, settings: ReadSettings) -> Table:
    table = read_table(source, name, settings)
    if len(table) < MIN_ROWS:
        raise UserError(
            f"The table has only {counted(len(table), 'row')}; use one with at least {MIN_ROWS}."
        )
    return table


@dataclass(eq=False)
class Draft:
    table: Table
    target: Target | None = None
    outcome: Target | None = None
    treatment: Target | None = None
    randomised: bool = False
    edits: dict[str, ColumnRole] = field(default_factory=dict)  # the user's own roles
    split: Split = field(default_factory=Split)
    seed: int = 0
    stage: Stage = field(default_factory=Stage)
    threshold: ThresholdRule = field(default_factory=ThresholdRule)
    audited: tuple[str, ...] = ()
    matured: Matured | None = None
    two_stages: bool = False
    first: FirstStage | None = None
    selector_grid: Grid = SELECTOR_GRID
    model_grid: Grid = MODEL_GRID
    most_columns: int = 0
    uplift_method: Choice = UpliftTask.model_fields["method"].default
    uplift_stage: Stage = UpliftTask.model_fields["stage"].default
    choices: dict[str, Any] = field(default_factory=dict)  # those that no recipe holds
    _worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @classmethod
    def suggested(cls, table: Table) -> "Draft":
        draft = cls(table)
        with suppress(UserError):
            if target := suggest_target(table):
                draft.set_target(target)
                draft.treatment = suggest_treatment(table, target.column)
        return draft

    @classmethod
    def of_sample(cls, sample: Sample) -> "Draft":
        draft = cls(sample.read(), treatment=sample.treatment, randomised=sample.randomised)
        draft.set_target(sample.target)
        if sample.bucket:
            draft.two_stages, draft.first = True, FirstStage(target=sample.bucket)
        return draft

    def read_again(self, settings: ReadSettings) -> "Draft":
        """The file read differently, with every choice kept if the columns are the same."""
        table = read_usable(self.table.source, self.table.name, settings)
        for name in settings.kinds.keys() & table.columns.keys() & self.table.columns.keys():
            before, after = self.table.columns[name], table.columns[name]
            lost = after.missing - before.missing
            if after.kind != before.kind and lost > MOST_LOST * len(table):
                raise UserError(
                    f"As a {after.kind}, “{name}” would lose {counted(lost, 'value')}; "
                    "choose another kind."
                )
        same_columns = list(table.columns) == list(self.table.columns)
        return replace(self, table=table) if same_columns else Draft.suggested(table)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gives, worked out once for this table."""
        found: T = self._worked_out.pop(key) if key in self._worked_out else work()
        self._worked_out[key] = found
        if len(self._worked_out) > MOST_REMEMBERED:
            del self._worked_out[next(iter(self._worked_out))]
        return found

    def entries_for(self, table: Table, name: str) -> dict[str, Any]:
        """A store for values typed in, which hold only while the columns keep their kinds."""
        kinds = [column.kind for column in table.columns.values()]
        entries: dict[str, Any] = self.choices.setdefault(f"{name} {table.digest} {kinds}", {})
        return entries

    def set_target(self, target: Target) -> None:
        """Uplift follows: the good outcome is whatever is not the event."""
        if target == self.target:
            return
        self.target = target
        if not target.classes:
            self.outcome = target.but(events=target.non_events, non_events=target.events)
        if self.treatment and self.treatment.column == target.column:
            self.treatment = None

    def set_role(self, column: str, role: Role) -> None:
        if role == "target":
            self.set_target(suggest_values(self.table, column))
        elif self.target and column == self.target.column:
            raise UserError(f"“{column}” is the target; choose another target first.")
        elif role == "treatment":
            self.treatment = first_guess(self.table, column)
            self.edits.pop(column, None)
        else:
            chosen = ColumnRole(role=role, reason="You chose this.")
            if role == "feature":
                chosen = with_overrides(self.table, {column: chosen}, [], [column])[column]
            elif self.roles()[column].giveaway:
                chosen = chosen.but(giveaway=True)
            self.edits[column] = chosen
            if self.treatment and column == self.treatment.column:
                self.treatment = None

    def roles(self) -> dict[str, ColumnRole]:
        """The roles for a risk model, to which a treatment is one more feature."""
        return self._roles(self.target, None)

    def shown_roles(self) -> dict[str, ColumnRole]:
        roles = self.roles()
        if self.treatment and roles[self.treatment.column].role == "feature":
            reason = "It may be an action, for Uplift. Risk models use it as a feature."
            roles[self.treatment.column] = ColumnRole(role="treatment", reason=reason)
        return roles

    def labels(self) -> Integers:
        target = self.chosen_target()
        return self.remembered(("labels", target), lambda: label_rows(self.table, target))

    def chosen_target(self) -> Target:
        if self.target is None:
            raise UserError("No target is chosen yet; say on the Data page what to predict.")
        return self.target

    def risk_recipe(self) -> Recipe:
        self.labels()
        task = RiskTask(
            target=self.chosen_target(),
            stage=self.stage,
            threshold=self.threshold,
            audited=self.audited,
            matured=self.matured,
        )
        return self._recipe(task.but(first=self.first if self.two_stages else None), self.roles())

    def selection_recipe(self) -> Recipe:
        forced = {"forced_in": self.stage.forced_in, "forced_out": self.stage.forced_out}
        return self._comparison_recipe(
            Stage(max_features=self.most_columns or None).but(**forced), self.selector_grid
        )

    def grid_recipe(self) -> Recipe:
        shared = {
            name: getattr(self.stage, name) for name in ("forced_in", "forced_out", "binning")
        }
        return self._comparison_recipe(Stage(**shared), self.model_grid)

    def _comparison_recipe(self, stage: Stage, grid: Grid) -> Recipe:
        recipe = self.risk_recipe()
        return recipe.but(task=recipe.task.but(stage=stage), grid=grid)

    def uplift_recipe(self) -> Recipe:
        return self._uplift_recipe(self.uplift_method, self.uplift_stage)

    def uplift_grid_recipe(self) -> Recipe:
        return study_grid(self._uplift_recipe(CLASSIFIER_METHOD, self.uplift_stage))

    def _uplift_recipe(self, method: Choice, stage: Stage) -> Recipe:
        outcome, treatment = self.outcome, self.treatment
        if outcome is None or treatment is None:
            raise UserError("Uplift needs an outcome and a treatment; choose a column for each.")
        self.remembered(("outcome", outcome), lambda: label_rows(self.table, outcome, OUTCOME))
        self.remembered(("arms", treatment), lambda: label_rows(self.table, treatment, TREATMENT))
        roles = self._roles(outcome, treatment)
        if self.target and roles[self.target.column].role == "feature":
            roles[self.target.column] = ColumnRole(role="ignored", reason="It is an outcome too.")
        task = UpliftTask(
            outcome=outcome, treatment=treatment, randomised=self.randomised
        ).with_methods(method, stage)
        return self._recipe(task, roles)

    def _roles(self, target: Target | None, treatment: Target | None) -> dict[str, ColumnRole]:
        suggested = self.remembered(
            ("roles", target, treatment), lambda: suggest_roles(self.table, target, treatment)
        )
        return {
            name: role if role.role in ("target", "treatment") else self.edits.get(name, role)
            for name, role in suggested.items()
        }

    def _recipe(self, task: RiskTask | UpliftTask, roles: dict[str, ColumnRole]) -> Recipe:
        settings = self.table.settings
        return Recipe(task=task, roles=roles, split=self.split, seed=self.seed, read=settings)
