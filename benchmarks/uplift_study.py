"""The turnover study's grid on its three files."""

from risklift.core.data.target import OUTCOME, TREATMENT
from risklift.core.data.target_choice import resolve_target
from risklift.core.engine.compare import compare
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import Recipe
from risklift.core.tasks.uplift.study_grid import study_grid
from risklift.core.tasks.uplift.task import UpliftTask

from .common import heading, public_table, row, timed

# The outcome and its good value; the treatment, treated and control; the study's best Qini.
FILES = {
    "HR analytics": ("left", "0", "promotion_last_5years", "1", "0", 0.1855),
    "IBM attrition": ("Attrition", "No", "OverTime", "No", "Yes", 0.0755),
    "Turnover": ("event", "0", "coach", "no", "yes", 0.0870),
}


def span(estimates):
    values = [one.value for one in estimates if one.value is not None]
    return f"{min(values):.3f} to {max(values):.3f}" if values else "not estimable"


def main():
    heading(
        "Table", "The study's best", "Ours, unadjusted", "Ours, adjusted", "Failed cells", "Seconds"
    )
    for name, (outcome, good, treatment, treated, control, reported) in FILES.items():
        table = public_table(name)
        task = UpliftTask(
            outcome=resolve_target(table, outcome, [good], [], OUTCOME),
            treatment=resolve_target(table, treatment, [treated], [control], TREATMENT),
            method=Choice(name="lgwum"),
        )
        grid, seconds = timed(compare, study_grid(Recipe(task=task)), table)
        unadjusted, adjusted = (
            span(c.metrics["unadjusted_qini"] for c in grid.ranked()),
            span(c.metrics["qini"] for c in grid.ranked()),
        )
        failed = sum(bool(cell.error) for cell in grid.cells)
        row(name, f"{reported:.4f}", unadjusted, adjusted, failed, f"{seconds:.1f}")


if __name__ == "__main__":
    main()
