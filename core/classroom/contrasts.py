"""What the demonstrations say, and the shape of what they find."""

from dataclasses import dataclass

from ..base.values import Value
from ..evaluation.intervals import Estimate


class Contrast(Value):
    figure: str
    wrong: Estimate
    right: Estimate


@dataclass(frozen=True)
class Demonstration:
    title: str
    story: str
    wrong: str
    right: str


DEMONSTRATIONS = {
    "split": Demonstration(
        "Selecting or resampling before the split",
        "Any step that sees the test rows learns something of their answers. Selection "
        "finds the noise "
        "that happens to fit them, and SMOTE puts near copies of them among the training rows.",
        "Select or resample all rows, then split",
        "Split, then do it inside each training fold",
    ),
    "threshold": Demonstration(
        "Judging at a cut-off of 0.5",
        "In the loan book sample, events are rare. Few risks reach 0.5, so a plain model flags "
        "almost nobody. "
        "Rebalancing "
        "inflates every risk and seems to help, but all it has done is move the cut-off.",
        "Flag from 0.5",
        "Tune each cut-off on training rows",
    ),
    "confounding": Demonstration(
        "A fine Qini for an action that does nothing",
        "In these made-up staff, managers mentor the able, and the able stay anyway. "
        "Mentoring has no "
        "effect at all, but a formula that assumes a lottery takes the managers' choice for one.",
        "The published formula and raw rates",
        "Adjusted for who gets treated",
    ),
}
