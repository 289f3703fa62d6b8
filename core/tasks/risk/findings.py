"""A risk result in plain words. The sentences hold users' text as typed."""

from ...base.errors import quoted
from ...data.target import Target
from .summary import BucketSummary, RiskSummary
from .task import RiskTask

CLUSTERS = (
    "The fittest network learnt only from rows within their cluster's cut-off, a distance from "
    "its centre in scaled units. The table gives each centre in the columns' own units."
)


def event_name(target: Target) -> str:
    return f"{target.column} = {target.names[1]}"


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


def finding(task: RiskTask, summary: RiskSummary) -> str:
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
        f"On held-out rows, the model ranks a case with {event_name(task.target)} above one "
        f"without {auc.value:.0%} of the time, where a coin toss gives 50%; it leans most on "
        f"{drivers}."
    )
