"""Fuzzy c-means against scikit-fuzzy: the same start, and the same number of rounds.

pip install scikit-fuzzy; python -m benchmarks.fuzzy_speed [ROWS]
"""

import sys

import numpy as np
from skfuzzy.cluster import cmeans, cmeans_predict

from risklift.core.methods.balance.fuzzy import fuzzy_centres

from .common import heading, row, timed

COLUMNS, CLUSTERS, ROUNDS = 20, 8, 40


def main(rows):
    random = np.random.default_rng(0)
    middles = random.normal(0, 1.5, (CLUSTERS, COLUMNS))
    X = middles[random.integers(CLUSTERS, size=rows)] + random.normal(size=(rows, COLUMNS))
    start = random.normal(size=(CLUSTERS, COLUMNS))
    heading("Fuzzifier", "Ours (s)", "scikit-fuzzy (s)", "Times faster", "Largest gap in centres")
    for fuzzifier in (2.0, 1.5, 1.25, 1.1):
        # scikit-fuzzy starts from memberships: give it those of our starting centres.
        memberships = cmeans_predict(X.T, start, fuzzifier, 0, 1)[0]
        theirs, slow = timed(cmeans, X.T, CLUSTERS, fuzzifier, 0, ROUNDS, init=memberships)
        # No shift is below a negative tolerance, so every round is run.
        ours, quick = timed(fuzzy_centres, X, start, fuzzifier, ROUNDS, tolerance=-1)
        gap = np.abs(ours - theirs[0]).max()
        row(str(fuzzifier), quick, slow, f"{slow / quick:.1f}", f"{gap:.0e}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
