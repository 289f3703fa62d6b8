"""Choosing one case to look at."""

from collections.abc import Mapping

import pandas as pd

from risklift.core.data.identifiers import case_name, find_case, key_column
from risklift.core.engine.result import Explanation
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.runs import Run
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.survival.figures import case_curves
from risklift.core.tasks.survival.result import TimeResult
from risklift.core.use.cases import risky_row

from . import display
from .inputs import redraw, text


def explained_sample(run: Run[RiskResult]) -> Explanation:
    sample = run.result.evidence.explanation if run.result.evidence else run.sample
    assert sample is not None
    return sample


def case_picker(project: Project, run: Run[RiskResult]) -> int:
    """The row's position in the table. Every page that asks shows the same case."""
    view, cases = project.view, project.cases(run)
    among = cases.index.to_numpy()
    identifier = project.remembered(
        ("key", run.number), lambda: key_column(run.table, run.recipe.roles, among)
    )
    if not (typed := view.cases.get(identifier)):
        typed = case_name(
            run.table, identifier, risky_row(explained_sample(run), cases, identifier)
        )
    label, about = for_markdown(identifier or "Row number"), "Type a case's ID or row number."
    view.cases[identifier] = text(label, f"case {identifier}", typed, help=about)
    if not view.cases[identifier]:
        redraw()  # an emptied box is filled in again, so that it names the case that is shown
    return find_case(run.table, identifier, view.cases[identifier], among)


def show_curves(result: RiskResult, cases: Mapping[str, pd.DataFrame]) -> None:
    """Each one-row frame's risk over time, if the model has a horizon."""
    if isinstance(result, TimeResult):
        curves = {name: result.model.curves(case)[0] for name, case in cases.items()}
        figure = case_curves(result.model.marks, curves, result.summary.unit)
        display.chart(figure, "The risk over time", result.timing_caveat)
