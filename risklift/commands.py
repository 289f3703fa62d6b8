"""What each command does: a thin layer over the same recipes that the app runs."""

import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from . import printing
from .cluster import cluster_pool
from .core.base.errors import UserError
from .core.base.reporter import announce, collecting_notes, note, reporting
from .core.data.reading.read import read_bytes, read_path
from .core.data.roles import with_overrides
from .core.data.settings import ReadSettings, SettingNeededError, merged_codes
from .core.data.table import Table
from .core.data.target import OUTCOME, TREATMENT, Target
from .core.data.target_choice import resolve_target
from .core.engine.recipe import Recipe, with_roles
from .core.engine.stage import Choice, Stage
from .core.engine.waiting import long_wait
from .core.present.exports import csv_pieces
from .core.store.recipe_file import open_recipe, recipe_text, wrong_setting
from .core.tasks.risk.task import RiskTask
from .core.tasks.uplift.task import CLASSIFIER_METHOD, UpliftTask
from .core.tasks.uplift.treatments import by_threshold
from .files import check_writable, write_whole

_FLAGS = {
    "decimal": "--decimal . or --decimal ,",
    "day_first": "--day-first or --month-first",
    "ragged": "--ragged pad or --ragged skip",
    "kinds": "--kind",
}


def perform(options: Namespace) -> None:
    given = vars(options)
    inputs = [
        path for name in ("file", "recipe", "model") if isinstance(path := given.get(name), Path)
    ]
    for path in filter(None, (given.get("out"), given.get("save_recipe"))):
        check_writable(path, *inputs)
        inputs.append(path)
    commands = {
        "inspect": _inspect,
        "train": _train,
        "uplift": _uplift,
        "run": _run,
        "compare": _compare,
        "score": _score,
        "report": _report,
    }
    try:
        with reporting(printing.reporter()), collecting_notes() as notes:
            answer = commands[options.command](options)
    except ValidationError as error:
        first = error.errors()[0]
        raise wrong_setting(first["msg"].lower(), first["loc"]) from None
    except SettingNeededError as error:
        flag = _FLAGS.get(error.setting, f"--{error.setting.replace('_', '-')}")
        raise UserError(f"{str(error).removesuffix('.')} ({flag}).") from None
    answer["notes"] = [*notes, *answer.get("notes", [])]
    printing.show(answer, as_json=options.json)


def _inspect(options: Namespace) -> dict[str, Any]:
    return printing.table_answer(read_path(options.file, _read_settings(options)))


def _train(options: Namespace) -> dict[str, Any]:
    table = read_path(options.file, _read_settings(options))
    target = resolve_target(table, options.target, options.event, options.non_event)
    return _run_task(RiskTask(target=target, stage=_stage(options, Stage())), table, options)


def _uplift(options: Namespace) -> dict[str, Any]:
    table = read_path(options.file, _read_settings(options))
    task = UpliftTask(
        outcome=resolve_target(table, options.outcome, options.good, (), OUTCOME),
        treatment=_treatment(table, options),
        randomised=options.randomised,
    )
    # A classifier or a sampler can only be meant for LGWUM.
    implied = (
        CLASSIFIER_METHOD if options.model or options.balance not in (None, "none") else task.method
    )
    method = Choice(name=options.method) if options.method else implied
    return _run_task(task.but(method=method, stage=_stage(options, task.stage)), table, options)


def _treatment(table: Table, options: Namespace) -> Target:
    column = table.column(options.treatment)
    threshold = re.fullmatch(r"(>=|<) *(-?\d+(?:\.\d+)?)", " ".join(options.treated))
    if threshold and table.columns[column].kind == "number":
        return by_threshold(column, float(threshold[2]), above=threshold[1] == ">=")
    return resolve_target(table, column, options.treated, options.control, TREATMENT)


def _run(options: Namespace) -> dict[str, Any]:
    recipe, table = _recipe_and_table(options)
    if recipe.grid:
        note(
            "The recipe's grid was not run, only its one model; use risklift compare for the grid."
        )
    return _run_recipe(recipe.but(grid=None), table, options)


def _compare(options: Namespace) -> dict[str, Any]:
    from .core.engine.compare import compare

    recipe, table = _recipe_and_table(options)
    if recipe.grid is None:
        note("The recipe has no [grid], so there is only its one model to compare.")
    if options.cluster is None:
        _announce_wait(recipe, table)
        return printing.comparison_answer(compare(recipe, table))
    with cluster_pool(options.cluster) as pool:
        return printing.comparison_answer(compare(recipe, table, pool))


def _recipe_and_table(options: Namespace) -> tuple[Recipe, Table]:
    recipe = open_recipe(read_bytes(options.recipe))
    table = read_path(options.file, _read_settings(options, recipe.read))
    return with_roles(recipe.but(read=table.settings), table), table


def _announce_wait(recipe: Recipe, table: Table) -> None:
    if sentence := long_wait(recipe, table):
        announce(sentence)


def _score(options: Namespace) -> dict[str, Any]:
    from .core.present.exports import beside_typed
    from .core.store.model_file import open_model
    from .core.use.scoring.scored_file import score_file, workbook_of

    result = open_model(read_bytes(options.model))
    source, settings = read_bytes(options.file), _read_settings(options)
    table, added, checks = score_file(result, source, options.file.name, settings, options.reasons)
    is_excel = options.out.suffix.lower() == ".xlsx"
    write_whole(
        options.out,
        [workbook_of(table, added)] if is_excel else csv_pieces(beside_typed(table, added)),
    )
    metrics = {name: estimate.model_dump() for name, estimate in checks.metrics.items()}
    return {"rows": len(table), "out": str(options.out), "drift": checks.drift, "metrics": metrics}


def _report(options: Namespace) -> dict[str, Any]:
    from .core.present.report import report
    from .core.store.model_file import open_model

    write_whole(options.out, [report(open_model(read_bytes(options.model))).encode()])
    return {"out": str(options.out)}


def _run_task(task: RiskTask | UpliftTask, table: Table, options: Namespace) -> dict[str, Any]:
    recipe = with_roles(Recipe(task=task, seed=options.seed, read=table.settings), table)
    roles = with_overrides(table, recipe.roles, options.ignore, options.keep)
    return _run_recipe(recipe.but(roles=roles), table, options)


def _run_recipe(recipe: Recipe, table: Table, options: Namespace) -> dict[str, Any]:
    # Imported here so that a mistake in the options is reported before the libraries load.
    from .core.engine.run import run
    from .core.store.model_file import model_bytes

    _announce_wait(recipe, table)
    result = run(recipe, table)
    if options.out:
        write_whole(options.out, [model_bytes(result)])
    if options.save_recipe:
        write_whole(options.save_recipe, [recipe_text(result.recipe).encode()])
    return printing.result_answer(result)


def _stage(options: Namespace, default: Stage) -> Stage:
    if options.max_features is not None and options.select in (None, "none"):
        raise UserError("--max-features needs a selector; choose one with --select.")
    names = {"selector": options.select, "sampler": options.balance, "model": options.model}
    chosen = {step: Choice(name=name) for step, name in names.items() if name}
    return default.but(**chosen, max_features=options.max_features)


def _read_settings(options: Namespace, base: ReadSettings | None = None) -> ReadSettings:
    base, given = base or ReadSettings(), vars(options)
    changes = {name: given[name] for name in ReadSettings.model_fields if name in given}
    if changes.get("separator") in ("tab", r"\t"):
        changes["separator"] = "\t"
    added = ({column: (code,)} for column, code in _pairs(options, "missing"))
    codes = merged_codes(base.missing_codes, *added)
    return base.but(
        **changes, kinds=base.kinds | dict(_pairs(options, "kind")), missing_codes=codes
    )


def _pairs(options: Namespace, flag: str) -> list[tuple[str, Any]]:
    pairs = [text.rpartition("=") for text in vars(options).get(flag, [])]
    if not all(column for column, _, _ in pairs):
        raise UserError(f"--{flag} needs a column and a value; write it as COLUMN=VALUE.")
    return [(column, value) for column, _, value in pairs]
