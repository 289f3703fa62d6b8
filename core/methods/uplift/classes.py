"""The four classes: control or treated, by bad or good outcome."""

import numpy as np

from ...base.arrays import Floats, Integers

CLASSES = ("CN", "CR", "TN", "TR")
MEANINGS = (
    "control, bad outcome",
    "control, good outcome",
    "treated, bad outcome",
    "treated, good outcome",
)


def four_classes(treated: Integers, good: Integers) -> Integers:
    """Each row's place in CLASSES, or -1 where either is unknown."""
    return np.where((treated < 0) | (good < 0), -1, 2 * treated + good)


def arm_and_outcome(classes: Integers) -> tuple[Integers, Integers]:
    return classes // 2, classes % 2


def chances(probabilities: Floats) -> tuple[Floats, Floats]:
    """The chance of a good outcome without the action and with it, from the four classes'."""
    control_bad, control_good, treated_bad, treated_good = np.maximum(probabilities, 1e-12).T
    return control_good / (control_good + control_bad), treated_good / (treated_good + treated_bad)
