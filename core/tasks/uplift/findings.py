"""An uplift result in plain words. The sentences hold users' text as typed."""

from ...evaluation.intervals import Estimate
from .cell import UpliftComparison
from .summary import UpliftSummary
from .task import UpliftTask

NOT_COMPARABLE = (
    "The arms cannot be compared, so there is no adjusted curve. The unadjusted one assumes a "
    "lottery, and otherwise rewards finding who was treated."
)


def points(estimate: Estimate) -> str:
    """A difference in probability, in percentage points."""
    if estimate.value is None:
        return estimate.text()
    return estimate.text("+.1%").replace("%", " points", 1).replace("%", "")


def effect_finding(effect: Estimate) -> str:
    if effect.above_zero:
        return f"On average the action helps: {points(effect)}."
    if effect.below_zero:
        return f"On average the action does harm: {points(effect)}."
    return f"The action has no clear effect on average: {points(effect)}."


def arms(task: UpliftTask, summary: UpliftSummary) -> str:
    """Both arms in words."""
    counts = summary.class_counts
    good = f"{task.outcome.column} = {task.outcome.names[1]}"
    return " ".join(
        f"{title} are the {bad + well:,} rows with {task.treatment.column} = {name}; "
        f"{well / (bad + well):.1%} of them have {good}."
        for title, name, (bad, well) in (
            ("The treated", task.treatment.names[1], counts[2:]),
            ("The controls", task.treatment.names[0], counts[:2]),
        )
    )


def questions(summary: UpliftSummary) -> list[tuple[str, str, str]]:
    """The three questions, each with a short answer and its figures."""
    metrics, comparable = summary.metrics, summary.verdict.comparable
    effect, qini, lead = metrics["effect"], metrics["qini"], metrics["qini_over_risk"]
    unadjusted = metrics["unadjusted_qini"]
    promising = qini.value is not None and qini.low is not None and qini.value + 2 * qini.low > 0

    def reply(estimate: Estimate, below: str, unclear: str) -> str:
        if not comparable:
            return "Cannot tell"
        return "Yes" if estimate.above_zero else below if estimate.below_zero else unclear

    return [
        (
            "Does the action work on average?",
            reply(effect, "No, it does harm", "Not clearly"),
            f"Adjusted: {points(effect)}. Raw: {points(summary.metrics['raw_effect'])}.",
        ),
        (
            "Does this ranking beat random?",
            reply(qini, "No, it is worse", "Not clearly" if promising else "No better than random"),
            f"Adjusted Qini: {qini.text()}. Unadjusted: {unadjusted.text()}.",
        ),
        (
            "Does it beat treating the highest risk?",
            reply(lead, "No, it is worse", "Not clearly"),
            f"Its lead in Qini: {lead.text('+.3f')}.",
        ),
    ]


def assumption(summary: UpliftSummary) -> str:
    if summary.randomised:
        return (
            "Brackets hold 95% intervals. Treatment is taken to have been randomised, as you said."
        )
    return (
        "Brackets hold 95% intervals. Adjusted figures assume that whatever decided who "
        "was treated "
        "is among the features, and that no feature was itself changed by the treatment."
    )


def uplift_grid_finding(grid: UpliftComparison) -> str:
    if grid.caveat or not (rated := grid.ranked()):
        return grid.caveat or "No cell has finished."
    return (
        f"On {grid.held_out_rows:,} held-out rows, "
        f"{sum(cell.metrics['qini'].above_zero for cell in rated)} of {len(rated)} cells beat "
        f"random once adjusted. The highest is {rated[0].label} at "
        f"{rated[0].metrics['qini'].text()}, but the best of many is flattered by luck. All cells "
        "share the same rows, so they rise and fall together: for a verdict, train one model on "
        "the Uplift page."
    )


def finding(summary: UpliftSummary) -> str:
    verdict, qini = summary.verdict, summary.metrics["qini"]
    if not verdict.comparable:
        return (
            "The ranking is unproven, and the average effect cannot be trusted either: "
            f"{verdict.reason}."
        )
    if verdict.doubts:
        return f"The ranking is unproven: {verdict.reason}. " + effect_finding(
            summary.metrics["effect"]
        )
    return (
        f"The ranking is supported: it finds whom the action helps better than chance, with a Qini "
        f"of {qini.text()}. {effect_finding(summary.metrics['effect'])}"
    )
