"""The F-filter and LR-filter beside causalml's: python -m benchmarks.uplift_filters"""

import argparse

import numpy as np
import pandas as pd
from causalml.feature_selection.filters import FilterSelect

from benchmarks.common import heading, row, timed
from risklift.core.methods.uplift.filters import ORDERS, f_filter, lr_filter


def trial(rows, columns):
    """Every third column is skewed, and the first five change the effect."""
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, columns))
    treated = random.integers(2, size=rows)
    log_odds = 0.5 + 0.5 * values[:, -1] + treated * 0.2 * values[:, :5].sum(axis=1)
    good = (random.random(rows) < 1 / (1 + np.exp(-log_odds))).astype(int)
    values[:, ::3] = np.exp(values[:, ::3] / 2)
    return pd.DataFrame(values).add_prefix("x"), treated, good


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--columns", type=int, default=50)
    options = parser.parse_args()
    frame, treated, good = trial(options.rows, options.columns)
    joined = (frame.assign(treated=treated, good=good), "treated", list(frame), "good")
    peer = FilterSelect()
    pairs = [("F", f_filter, peer.filter_F, {}), ("LR", lr_filter, peer.filter_LR, {"disp": False})]
    heading("Filter", "Order", "Largest gap in score", "Risklift (s)", "causalml (s)", "Ratio")
    for name, ours, theirs, quiet in pairs:
        for order in ORDERS:
            tests, seconds = timed(ours, frame, treated, good, order)
            answer, peer_seconds = timed(theirs, *joined, order=order, **quiet)
            scores = answer.set_index("feature")["score"]
            gap = max(abs(test.score - scores[test.column]) for test in tests)
            row(name, order, f"{gap:.1e}", seconds, peer_seconds, f"{peer_seconds / seconds:.1f}x")


if __name__ == "__main__":
    main()
