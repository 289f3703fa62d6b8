"""The verbs that fit models. Each writes a recipe and hands it to the engine."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import replace
from typing import Any, Unpack

from ..core.base.errors import UserError
from ..core.base.reporter import announce, collecting_notes, note
from ..core.data.reading.read import read_bytes
from ..core.data.roles import ColumnRole, with_overrides
from ..core.data.table import Table
from ..core.data.target import OUTCOME, TREATMENT, Target
from ..core.data.target_choice import resolve_target
from ..core.engine.compare import compare as compare_recipe
from ..core.engine.pipeline import NO_SAMPLER, Pipeline
from ..core.engine.recipe import Recipe, with_roles
from ..core.engine.run import run as run_recipe
from ..core.engine.task import Task
from ..core.engine.waiting import long_wait
from ..core.store.recipe_file import open_recipe, typed_recipe
from ..core.tasks.uplift.task import CLASSIFIER_METHOD, UpliftTask
from ..core.tasks.uplift.treatments import by_threshold
from .arguments import (
    Data,
    FilePath,
    MethodName,
    Reading,
    as_path,
    check_outputs,
    choice,
    column_name,
    paths_among,
    plain_errors,
    texts,
)
from .cluster import cluster_pool
from .comparison import Comparison
from .question import Day, Horizon, risk_task
from .reading import open_table
from .result import Result, row_labels

RecipeSource = FilePath | Mapping[str, Any]


def train(
    data: Data,
    target: str | None = None,
    *,
    event: Any = None,
    non_event: Any = None,
    start: str | None = None,
    end: str | None = None,
    duration: str | None = None,
    id: str | None = None,
    period: str | None = None,
    open: Any = None,
    horizon: Horizon = None,
    as_of: Day = None,
    since: Day = None,
    ignore: Any = None,
    keep: Any = None,
    select: MethodName | None = None,
    balance: MethodName | None = None,
    model: MethodName | None = None,
    max_features: int | None = None,
    seed: int = 0,
    out: FilePath | None = None,
    save_recipe: FilePath | None = None,
    **reading: Unpack[Reading],
) -> Result:
    """Train a risk model, judge it on held-out rows, and refit it on all of them.

    Where rows were watched for unequal times, the risk is that of the event within a horizon,
    given the time already served. Start and end dates, or a row per period, are found unasked.

    Parameters
    ----------
    data : DataFrame or path
    target : str, optional
        The column to predict. With an `end` and no target, every exit is the event.
    event, non_event : value or list of values, optional
        Rows with any other value are left out. With neither, 3 to 20 values become classes.
        In a question about time, non-events ended another way.
    start, end : str, optional
        Columns of dates. A blank end is still open.
    duration : str, optional
        The time served, in place of dates.
    id : str, optional
        Rows that share it are one person or loan.
    period : str, optional
        The date of each row, in a table with several for each `id`.
    open : value or list of values, optional
        The target's values that are still running.
    horizon : float or "none", optional
        In months, 12 by default, or in the duration's unit. "none" ignores time.
    as_of, since : date or str, optional
        The day on which the file was exported, and that before which its exits are missing.
    ignore, keep : str or list of str, optional
        Columns to set aside, and columns to use though they would be set aside.
    select, balance, model : str or (str, dict), optional
        A selector, a sampler and a model by name, perhaps with options, such as
        ``("xgboost", {"depth": 3})``.
    max_features : int, optional
        The most columns that the selector may keep.
    seed : int, default 0
        For the folds and the models.
    out, save_recipe : path, optional
        Where to save the model and its recipe. Both are checked before the work starts.
    **reading
        How to read a file, as for `read`.

    Returns
    -------
    Result

    Examples
    --------
    >>> result = risklift.train(loans, "creditability", event="bad", model="logistic")
    >>> bool(result.metrics.loc["auc", "low"] > 0.7)
    True
    """
    with plain_errors(), collecting_notes() as notes:
        check_outputs([out, save_recipe], data)
        pipeline = _pipeline(Pipeline(), select, balance, model, max_features)
        table = open_table(data, reading)
        task = risk_task(
            table,
            pipeline,
            {"target": target, "start": start, "end": end, "duration": duration}
            | {"id": id, "period": period},
            {"events": event, "other_exits": non_event, "open": open},
            horizon,
            {"as_of": as_of, "since": since},
        )
        recipe = _recipe(task, table, ignore, keep, seed, id)
        return _run(recipe, table, notes, out, save_recipe, data)


def uplift(
    data: Data,
    outcome: str,
    *,
    good: Any,
    treatment: str,
    treated: Any,
    control: Any = None,
    randomised: bool = False,
    id: str | None = None,
    method: MethodName | None = None,
    ignore: Any = None,
    keep: Any = None,
    select: MethodName | None = None,
    balance: MethodName | None = None,
    model: MethodName | None = None,
    max_features: int | None = None,
    seed: int = 0,
    out: FilePath | None = None,
    save_recipe: FilePath | None = None,
    **reading: Unpack[Reading],
) -> Result:
    """Find whether an action works, and whom it helps.

    Parameters
    ----------
    data : DataFrame or path
    outcome : str
    good : value or list of values
        The outcome's good values.
    treatment : str
        The column that says who had the action.
    treated, control : value or list of values
        For a number, `treated` may be a threshold such as ``">=30"`` or ``"<30"``.
    randomised : bool, default False
        Whether a lottery decided who was treated.
    id : str, optional
        Rows that share it are one person or loan.
    method : str, optional
        "auto" or "lgwum". Naming a `model` or `balance` implies "lgwum".
    ignore, keep : str or list of str, optional
        Columns to set aside, and columns to use though they would be set aside.
    select, balance, model : str or (str, dict), optional
        A selector, a sampler and a model by name, perhaps with options, such as
        ``("xgboost", {"depth": 3})``.
    max_features : int, optional
        The most columns that the selector may keep.
    seed : int, default 0
        For the folds and the models.
    out, save_recipe : path, optional
        Where to save the model and its recipe. Both are checked before the work starts.
    **reading
        How to read a file, as for `read`.

    Returns
    -------
    Result
        If the arms are too unalike to compare, its adjusted metrics are NaN and it has no
        adjusted tables.

    Examples
    --------
    >>> result = risklift.uplift(
    ...     "sample_data/synthetic_retention_programme.csv",
    ...     "outcome", good="Stayed", treatment="coaching", treated="Yes", randomised=True,
    ... )
    >>> result.verdict
    'supported'
    """
    with plain_errors(), collecting_notes() as notes:
        check_outputs([out, save_recipe], data)
        table = open_table(data, reading)
        task = UpliftTask(
            outcome=resolve_target(table, column_name(outcome), texts(good), (), OUTCOME),
            treatment=_treatment(table, column_name(treatment), texts(treated), texts(control)),
            randomised=randomised,
        )
        pipeline = _pipeline(task.pipeline, select, balance, model, max_features)
        implied = CLASSIFIER_METHOD if model or pipeline.sampler != NO_SAMPLER else task.method
        task = task.but(method=choice(method) if method else implied, pipeline=pipeline)
        recipe = _recipe(task, table, ignore, keep, seed, id)
        return _run(recipe, table, notes, out, save_recipe, data)


def run(
    recipe: RecipeSource,
    data: Data,
    *,
    out: FilePath | None = None,
    save_recipe: FilePath | None = None,
    **reading: Unpack[Reading],
) -> Result:
    """Run a recipe, which can say more than `train` and `uplift` can.

    Parameters
    ----------
    recipe : path or dict
        A TOML file, or a dict with the same keys, such as a result's `recipe`.
    data : DataFrame or path
    out, save_recipe : path, optional
        Where to save the model and its recipe. Both are checked before the work starts.
    **reading
        How to read a file, as for `read`.

    Returns
    -------
    Result

    Examples
    --------
    >>> first = risklift.train(loans, "creditability", event="bad", model="logistic")
    >>> again = risklift.run(first.recipe | {"split": {"kind": "hold-out"}}, loans)
    >>> len(again.held_out)
    300
    """
    with plain_errors(), collecting_notes() as notes:
        check_outputs([out, save_recipe], recipe, data)
        opened, table = _recipe_and_table(recipe, data, reading)
        if opened.grid:
            note("The recipe's grid was not run, only its one model; use compare for the grid.")
        return _run(opened.but(grid=None), table, notes, out, save_recipe, data)


def compare(
    recipe: RecipeSource, data: Data, *, cluster: str | None = None, **reading: Unpack[Reading]
) -> Comparison:
    """Try every method in a recipe's grid on the same folds.

    Parameters
    ----------
    recipe : path or dict
        As for `run`, with a `grid`.
    data : DataFrame or path
    cluster : str, optional
        The address of a Dask scheduler. The rows are sent there.
    **reading
        How to read a file, as for `read`.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> target = {"column": "creditability", "events": ["bad"], "non_events": ["good"]}
    >>> grid = {"models": [{"name": "tree"}, {"name": "logistic"}]}
    >>> found = risklift.compare({"task": {"kind": "risk", "target": target}, "grid": grid}, loans)
    >>> list(found.leaderboard.index)
    ['Logistic regression', 'Decision tree']
    """
    with plain_errors(), collecting_notes() as notes:
        opened, table = _recipe_and_table(recipe, data, reading)
        if opened.grid is None:
            note("The recipe has no [grid], so there is only its one model to compare.")
        if cluster is None:
            _announce_wait(opened, table)
        with nullcontext() if cluster is None else cluster_pool(cluster) as pool:
            found = compare_recipe(opened, table, pool)
    found.log_faults()
    return Comparison(replace(found, notes=notes + found.notes), opened)


def _pipeline(
    default: Pipeline,
    select: MethodName | None,
    balance: MethodName | None,
    model: MethodName | None,
    max_features: int | None,
) -> Pipeline:
    named = {"selector": select, "sampler": balance, "model": model}
    chosen = {step: choice(one) for step, one in named.items() if one is not None}
    pipeline = default.but(**chosen, max_features=max_features)
    if max_features is not None and not pipeline.selects:
        raise UserError(
            "A limit set with --max-features needs a selector; choose one with --select."
        )
    return pipeline


def _treatment(table: Table, name: str, treated: list[str], control: list[str]) -> Target:
    column = table.column(name)
    threshold = _threshold(treated) if table.columns[column].kind == "number" else None
    if threshold is None:
        return resolve_target(table, column, treated, control, TREATMENT)
    cut, above = threshold
    other_cut, other_above = (_threshold(control) or threshold) if control else (cut, not above)
    if other_above == above or (other_cut > cut if above else other_cut < cut):
        raise UserError(
            "With a threshold for the treated, the control must be one on its other side, such as "
            "“>=30” with “<20”; mend --control or leave it out."
        )
    return by_threshold(column, cut, above, other_cut)


def _threshold(typed: list[str]) -> tuple[float, bool] | None:
    """The cut, and whether the rows meant are those from it upwards."""
    found = re.fullmatch(r"(>=|<) *(-?\d+(?:\.\d+)?)", " ".join(typed))
    return (float(found[2]), found[1] == ">=") if found else None


def _recipe(
    task: Task, table: Table, ignore: Any, keep: Any, seed: int, key: str | None = None
) -> Recipe:
    roles = with_overrides(table, task.suggested_roles(table), texts(ignore), texts(keep))
    if key is not None:
        if roles[key := table.column(column_name(key))].role in ("target", "treatment"):
            raise UserError(f"“{key}” is the {roles[key].role}, so it cannot be the ID too.")
        roles[key] = ColumnRole(role="id", reason="You named it as the ID.")
    return Recipe(task=task, seed=seed, read=table.settings, roles=roles)


def _recipe_and_table(source: RecipeSource, data: Data, reading: Reading) -> tuple[Recipe, Table]:
    if isinstance(source, Mapping):
        recipe = typed_recipe(deepcopy(dict(source)))
    else:
        recipe = open_recipe(read_bytes(as_path(source)))
    table = open_table(data, reading, recipe.read)
    return with_roles(recipe.but(read=table.settings), table), table


def _announce_wait(recipe: Recipe, table: Table) -> None:
    if sentence := long_wait(recipe, table):
        announce(sentence)


def _run(
    recipe: Recipe,
    table: Table,
    notes: list[str],
    out: FilePath | None,
    save_recipe: FilePath | None,
    data: Data,
) -> Result:
    _announce_wait(recipe, table)
    found = run_recipe(recipe, table)
    # How the question was read belongs with the result, in a saved model too.
    found = replace(found, summary=found.summary.but(notes=notes + found.summary.notes))
    result = Result(found, row_labels(table), paths_among(data))
    if out:
        result.save(out)
    if save_recipe:
        result.save_recipe(save_recipe)
    return result
