"""A result in plain words. The sentences hold users' text as typed; escape them to show them."""

from ..base.errors import quoted
from ..data.target import Target
from ..engine.result import BucketSummary, Result, RiskResult, Summary, UpliftResult, UpliftSummary
from ..evaluation.intervals import Estimate
from ..tasks.uplift.grid_result import UpliftGrid

NOT_COMPARABLE = (
    "The arms cannot be compared, so there is no adjusted curve. The unadjusted one assumes a "
    "lottery, and otherwise rewards finding who was treated."
)
CLUSTERS = (
    "The fittest network learnt only from rows within their cluster's cut-off, a distance from "
    "its centre in scaled units. The table gives each centre in the columns' own units."
)


def finding(result: Result) -> str:
    return _risk_finding(result) if isinstance(result, RiskResult) else _uplift_finding(result)


def tested_on(summary: Summary) -> str:
    return f"{summary.method}, tested on {summary.held_out_rows:,} rows: {summary.split}."


def balance_finding(target: Target, counts: list[int]) -> str:
    rows, ratio = sum(counts), max(counts) / min(counts)

    def share(label: int) -> str:
        held = f"{target.column} = {target.names[label]}"
        return f"{counts[label] / rows:.1%} of the {rows:,} rows have {held}"

    if ratio < 1.25:
        return f"The classes are about even: {share(-1)}."
    return (
        f"{share(counts.index(min(counts)))}, the rarest class: an imbalance of {ratio:.1f} to 1."
    )


def event_name(result: RiskResult) -> str:
    target = result.task.target
    return f"{target.column} = {target.names[1]}"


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


def arms(result: UpliftResult) -> str:
    """Both arms in words."""
    task, counts = result.task, result.summary.class_counts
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


def uplift_grid_finding(grid: UpliftGrid) -> str:
    rated = [cell for cell in grid.cells if cell.qini.value is not None]
    if not rated:
        return (
            "No adjusted Qini is estimable. The unadjusted ones assume a randomised treatment, and "
            "otherwise reward finding who was treated."
        )
    best = max(rated, key=lambda cell: cell.qini.value or 0)
    return (
        f"On {grid.held_out_rows:,} held-out rows, "
        f"{sum(cell.qini.above_zero for cell in rated)} of "
        f"{len(rated)} cells beat random once adjusted. The highest is {best.stage.describe()} at "
        f"{best.qini.text()}, but the best of many is flattered by luck. All cells share one "
        "small split, so they rise and fall together: for a verdict, train one model on the "
        "Uplift page."
    )


def bucket_finding(found: BucketSummary) -> str:
    gain = found.auc_gain
    verdict = (
        "helped"
        if gain.above_zero
        else "did harm"
        if gain.below_zero
        else "made no clear difference"
    )
    return (
        f"The bucket is right for {found.accuracy.text('.0%')} of held-out rows, against "
        f"{found.baseline_accuracy:.0%} for always naming the commonest. Feeding it to the risk "
        f"model {verdict}: without it the AUC is {found.auc_without.text()}."
    )


def _risk_finding(result: RiskResult) -> str:
    summary = result.summary
    auc, accuracy = summary.metrics["auc"], summary.metrics["accuracy"]
    if auc.value is None or auc.low is None or auc.low <= 0.5:
        return f"The model cannot be told from a coin toss: its held-out AUC is {auc.text()}."
    drivers = quoted(list(summary.importances)[:3])
    if len(summary.classes) > 2:
        if (accuracy.low or 0) <= (summary.baseline["accuracy"] or 0):
            return (
                f"The model's accuracy, {accuracy.text('.0%')}, cannot be told from always naming "
                f"the commonest class, though its AUC of {auc.text()} shows some signal."
            )
        return (
            f"The model puts {accuracy.text('.0%')} of held-out rows in the right class, against "
            f"{summary.baseline['accuracy']:.0%} for always naming the commonest; it leans most "
            f"on {drivers}."
        )
    return (
        f"On held-out rows, the model ranks a case with {event_name(result)} above one without "
        f"{auc.value:.0%} of the time, where a coin toss gives 50%; it leans most on {drivers}."
    )


def _uplift_finding(result: UpliftResult) -> str:
    summary = result.summary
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
