"""Bringing a recipe, a saved model or an earlier run's question into a project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..base.errors import UserError, quoted
from ..data.roles import ColumnRole, features
from ..data.table import Table
from ..data.target import Target
from ..engine.recipe import Recipe
from ..engine.task import Task
from ..tasks.risk.task import RiskTask
from ..tasks.uplift.study_grid import study_grid
from ..tasks.uplift.task import UpliftTask
from .project import Project
from .question import Question, Reading, can_ask, read_again
from .runs import Run, Runs, tick
from .saved import Opened
from .settings import SharedSettings
from .time_settings import TimeSettings

_NO_ROLE = ColumnRole(role="ignored", reason="It has no role in the recipe.")


def open_recipe_into(project: Project, recipe: Recipe) -> None:
    """The recipe's question and methods become the project's. If it is refused, nothing changes."""
    table, task = project.table, recipe.task
    if absent := [name for name in _columns_of(recipe) if name not in table.columns]:
        raise UserError(
            f"“{table.name}” lacks {quoted(absent, limit=20)}, which the recipe needs; "
            "open a file that has them, or change the recipe."
        )
    if not _has_a_page(recipe):
        raise UserError("No page can show this recipe's grid; run it with “risklift compare”.")
    # The dialect is the file's own affair, but kinds and codes are part of the recipe.
    settings = table.settings.but(
        kinds={name: kind for name, kind in recipe.read.kinds.items() if name in table.columns},
        missing_codes={
            name: codes
            for name, codes in recipe.read.missing_codes.items()
            if name in table.columns
        },
    )
    if settings != table.settings:
        table = read_again(table, settings)
    if unasked := [one for one in task.answers if not can_ask(table, one)]:
        raise UserError(
            f"In “{table.name}”, “{unasked[0].column}” does not have the recipe's classes, "
            f"{quoted(unasked[0].names)}; open a file that does, or change the recipe."
        )
    if table is not project.table:
        project.set_table(table)
    project.shared = SharedSettings(split=recipe.split, seed=recipe.seed)
    _ask(project, task, task.answers)
    if isinstance(task, RiskTask):
        project.risk = project.risk.with_task(task, recipe.grid)
        project.cut_off = project.cut_off.with_rule(task.threshold)
        suggested = project.roles()
    else:
        assert isinstance(task, UpliftTask)
        project.uplift = project.uplift.with_task(task)
        suggested = project.uplift_roles()
    if recipe.roles:
        # Only what differs is the user's own, so that another target still gets its suggestions.
        given = {name: recipe.roles.get(name, _NO_ROLE) for name in table.columns}
        own = {name: role for name, role in given.items() if role != suggested[name]}
        project.shared = project.shared.but(roles=own)


def add_saved_model(project: Project, name: str, read: Table, opened: Opened) -> str:
    """The model becomes the run in use, and its question the project's. Says what changed.

    `read` is the table as it stood when the model was opened. What the table cannot ask, such as
    the target of a file of applicants, is left open.
    """
    assert opened.table is not None
    recipe = opened.result.recipe
    has_time = set(TimeSettings.of(recipe.task.scope).columns.values()) <= {*read.columns, None}
    answers = [one if has_time and can_ask(read, one) else None for one in recipe.task.answers]
    run = Run(
        number=tick(),
        name=name,
        result=opened.result,
        chosen_at=tick(),
        question=Question.of(Reading.of(read), answers, _time_of(recipe.task, answers).scope),
        table=replace(opened.table, source=read.source),
        recipe=recipe,
        origin="saved",
        sample=opened.sample,
    )
    asked_already = run.question in [runs.question for runs in project.models]
    _ask(project, recipe.task, answers).history.add(run)
    said = f"“{name}” is now the model in use."
    if asked_already:
        return said
    if None in answers:
        return f"{said} The file lacks its outcome or some of its values, so no question is set."
    return f"{said} The question is now its own: {run.question.describe()}."


def go_back_to[T](project: Project, runs: Runs[T], run: Run[T]) -> None:
    """Ask the run's question again, of its own reading of the file, and put it in use."""
    if run.question.reading != project.reading:
        # A saved model's own table was read to suit it, and so is not the project's.
        is_saved, settings = run.origin == "saved", run.question.reading.settings
        project.set_table(read_again(project.table, settings) if is_saved else run.table)
    asked = zip(run.recipe.task.answers, run.question.answers, strict=True)
    _ask(project, run.recipe.task, [answer and own for own, answer in asked])
    runs.history.choose(run)


def _ask(project: Project, task: Task, answers: Sequence[Target | None]) -> Runs[Any]:
    """Put the task's question, and give the models that answer it."""
    if isinstance(task, RiskTask):
        project.set_target(*answers)
        project.risk = project.risk.but(time=_time_of(task, answers))
        return project.risk_models
    outcome, treatment = answers
    project.uplift = project.uplift.but(outcome=outcome, treatment=treatment)
    return project.uplift_models


def _time_of(task: Task, answers: Sequence[Target | None]) -> TimeSettings:
    return TimeSettings() if None in answers else TimeSettings.of(task.scope, is_chosen=True)


def _has_a_page(recipe: Recipe) -> bool:
    if (grid := recipe.grid) is None:
        return True
    if isinstance(recipe.task, RiskTask):
        return not (grid.variants or grid.methods)
    return recipe == study_grid(recipe)


def _columns_of(recipe: Recipe) -> list[str]:
    task = recipe.task
    named = [one.column for one in task.answers] + features(recipe.roles)
    named += filter(None, TimeSettings.of(task.scope).columns.values())
    made = None
    if isinstance(task, RiskTask):
        named += [*task.pipeline.forced_in, *task.pipeline.forced_out]
        if task.first:
            named, made = [*named, task.first.target.column], task.first.column
        if task.matured:
            named.append(task.matured.column)
        if task.threshold.kind == "money" and task.threshold.amount:
            named.append(task.threshold.amount)
    if recipe.split.kind == "date" and recipe.split.date_column:
        named.append(recipe.split.date_column)
    return [name for name in dict.fromkeys(named) if name != made]
