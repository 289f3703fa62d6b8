"""A result in plain words. The sentences hold users' text as typed; escape them to show them."""

from ..base.errors import quoted
from ..evaluation.intervals import Estimate
from ..study.result import Result, RiskResult, UpliftResult


def finding(result: Result) -> str:
    return _risk_finding(result) if isinstance(result, RiskResult) else _uplift_finding(result)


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


def _risk_finding(result: RiskResult) -> str:
    summary = result.summary
    auc, accuracy = summary.metrics["auc"], summary.metrics["accuracy"]
    if auc.value is None or auc.low is None or auc.low <= 0.5:
        return f"The model cannot be told from a coin toss: its held-out AUC is {auc.text()}."
    drivers = quoted(list(summary.importances)[:3])
    if len(summary.classes) > 2:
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
    if verdict.doubts:
        return f"The ranking is unproven: {verdict.reason}. " + effect_finding(
            summary.metrics["effect"]
        )
    return (
        f"The ranking is supported: it finds whom the action helps better than chance, with a Qini "
        f"of {qini.text()}. {effect_finding(summary.metrics['effect'])}"
    )
