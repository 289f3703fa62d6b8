"""Choosing one case to look at."""

from risklift.core.data.identifiers import case_name, find_case, key_column
from risklift.core.engine.result import Explanation
from risklift.core.present.escaping import for_markdown
from risklift.core.project.runs import Run
from risklift.core.project.view import View
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use.cases import risky_row

from .inputs import redraw, text


def explained_sample(run: Run[RiskResult]) -> Explanation:
    sample = run.result.evidence.explanation if run.result.evidence else run.sample
    assert sample is not None
    return sample


def case_picker(view: View, run: Run[RiskResult]) -> int:
    """The row's position in the table. Every page that asks shows the same case."""
    identifier = key_column(run.table, run.recipe.roles)
    if not (typed := view.cases.get(identifier)):
        row = risky_row(explained_sample(run), run.table, identifier)
        typed = case_name(run.table, identifier, row)
    label, about = for_markdown(identifier or "Row number"), "Type a case's ID or row number."
    view.cases[identifier] = text(label, f"case {identifier}", typed, help=about)
    if not view.cases[identifier]:
        redraw()  # an emptied box is filled in again, so that it names the case that is shown
    return find_case(run.table, identifier, view.cases[identifier])
