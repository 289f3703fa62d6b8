"""What the benchmarks share: the public tables, a stopwatch and Markdown output."""

import tempfile
import time
from pathlib import Path

from risklift.core.data.reading.read import read_path, read_table
from risklift.core.data.target_choice import resolve_target
from risklift.core.engine.recipe import Recipe, with_roles
from risklift.core.tasks.risk.task import RiskTask
from tests.public_data import public_path

# Each table's file, target, event and, where there are more than two values, non-event.
PUBLIC = {
    "HR analytics": ("HR_comma_sep.csv", "left", "1"),
    "IBM attrition": ("WA_Fn-UseC_-HR-Employee-Attrition.csv", "Attrition", "Yes"),
    "Turnover": ("turnover.csv", "event", "1"),
    "Hillstrom": ("hillstrom.csv", "visit", "1"),
    "German": ("german.data", "Column 21", "2"),
    "German (Excel)": ("GermanCredit.xls", "RESPONSE", "0"),
    "HMEQ": ("hmeq.csv", "BAD", "1"),
    "Taiwan cards": ("UCI_Credit_Card.csv", "default.payment.next.month", "1"),
    "Thomas loans": ("thomas_loan_data.csv", "BAD", "1"),
    "Lending Club 2007-11": ("lending_club_2007_2011_16col.csv", "loan_status", "Charged Off"),
    "Lending Club sample": (
        "lending_club_sample_2000.csv",
        "loan_status",
        "Charged Off",
        "Fully Paid",
    ),
    "Polish firms": ("5year.csv", "class", "1"),
}


def public_table(name):
    with tempfile.TemporaryDirectory() as scratch:
        return read_path(public_path(PUBLIC[name][0], Path(scratch)))


def public_recipe(name):
    """The table and its default risk recipe, with the checklist accepted if it leaks."""
    from risklift.core.data.leakage.checklist import apply_checklist, checklist

    _, column, event, *non_events = PUBLIC[name]
    table = public_table(name)
    target = resolve_target(table, column, [event], non_events)
    recipe = with_roles(Recipe(task=RiskTask(target=target)), table)
    if any(role.leaks for role in recipe.roles.values()):
        suspects = checklist(table, target, recipe.roles)
        ticked = [suspect.column for suspect in suspects if suspect.ticked]
        recipe = recipe.but(roles=apply_checklist(recipe.roles, suspects, ticked))
    return table, recipe


def table_of(frame):
    return read_table(frame.to_csv(index=False).encode(), "made.csv")


def timed(function, *arguments, **options):
    """The function's result, and the seconds that it took."""
    started = time.perf_counter()
    result = function(*arguments, **options)
    return result, time.perf_counter() - started


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    texts = [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)
