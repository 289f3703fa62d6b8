"""From a recipe and a table to the cases that a run works on."""

import numpy as np

from ..base.arrays import Integers
from ..base.errors import UserError, quoted
from ..base.reporter import note
from ..data.cases import Cases, gather_cases
from ..data.roles import features, id_columns, role_notes, suggest_roles
from ..data.table import Table
from ..data.target import MIN_CLASS_ROWS, OUTCOME, TREATMENT, label_rows
from ..methods.uplift.classes import CLASSES, MEANINGS, four_classes
from .recipe import Recipe, RiskTask, UpliftTask


def with_roles(recipe: Recipe, table: Table) -> Recipe:
    """The recipe with the suggested roles frozen into it, if it names none."""
    if recipe.roles:
        return recipe
    task = recipe.task
    if isinstance(task, UpliftTask):
        return recipe.but(roles=suggest_roles(table, task.outcome, task.treatment))
    return recipe.but(roles=suggest_roles(table, task.target))


def risk_labels(task: RiskTask, table: Table) -> Integers:
    labels = label_rows(table, task.target)
    return task.matured.applied_to(table, labels) if task.matured else labels


def uplift_cases(recipe: Recipe, task: UpliftTask, table: Table) -> Cases:
    good = label_rows(table, task.outcome, OUTCOME)
    treated = label_rows(table, task.treatment, TREATMENT)
    cases = cases_for(recipe, table, four_classes(treated, good), len(CLASSES))
    distinct = [
        len(np.unique(cases.groups[cases.labels == label])) for label in range(len(CLASSES))
    ]
    count, meaning = min(zip(distinct, MEANINGS, strict=True))
    if count < MIN_CLASS_ROWS:
        raise UserError(
            f"Uplift needs at least {MIN_CLASS_ROWS} distinct rows that are “{meaning}”, and the "
            f"file has {count}; add rows, or define the treatment differently."
        )
    return cases


def cases_for(recipe: Recipe, table: Table, labels: Integers, class_count: int) -> Cases:
    task, split = recipe.task, recipe.split
    targets = [task.outcome, task.treatment] if isinstance(task, UpliftTask) else [task.target]
    if isinstance(task, RiskTask) and task.first:
        targets.append(task.first.target)
    answers = {table.column(target.column) for target in targets}
    date_column = None
    if split.kind == "date" and split.date_column:
        date_column = table.column(split.date_column)
        note(f"“{date_column}” orders the split, so it is not a feature.")
    names = [name for name in features(recipe.roles) if name not in {*answers, date_column}]
    if absent := [name for name in names if name not in table.columns]:
        raise UserError(f"The file lacks {quoted(absent)}; add them, or change the recipe's roles.")
    _check_forced(task, table)
    if unknown := [name for name in table.columns if name not in {*recipe.roles, *answers}]:
        note(f"Not used, having no role in the recipe: {quoted(unknown)}.")
    for text in (*table.notes, *role_notes(recipe.roles)):
        note(text)
    ids = id_columns(table, recipe.roles)
    return gather_cases(table, names, labels, class_count, date_column, ids)


def _check_forced(task: RiskTask | UpliftTask, table: Table) -> None:
    forced, known = [*task.stage.forced_in, *task.stage.forced_out], set(table.columns)
    if isinstance(task, UpliftTask) and forced:
        raise UserError(
            "Only risk models can force columns in or out; to leave one out of an uplift model, "
            "give it the role “ignored”."
        )
    if isinstance(task, RiskTask) and task.first:
        forced += [*task.first.stage.forced_in, *task.first.stage.forced_out]
        known.add(task.first.column)
    if unknown := [name for name in forced if name not in known]:
        raise UserError(f"There is no column {quoted(unknown)} to force in or out; check the name.")
