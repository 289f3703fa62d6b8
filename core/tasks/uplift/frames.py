"""An uplift result as DataFrames of numbers. A withheld one is left out."""

import numpy as np
import pandas as pd

from ...present.frames import estimate_frame, records_frame
from .evidence import UpliftEvidence
from .summary import UpliftSummary


def tables(summary: UpliftSummary) -> dict[str, pd.DataFrame]:
    arms, balance = pd.Index(["control", "treated"], name="arm"), summary.overlap.balance
    found = {
        "arms": pd.DataFrame(np.reshape(summary.class_counts, (2, 2)), arms, ["bad", "good"]),
        "balance": pd.DataFrame.from_dict(balance, "index", columns=["raw", "weighted"]),
    }
    curves = {
        "qini": summary.curve,
        "qini_by_risk": summary.risk_curve,
        "unadjusted_qini": summary.unadjusted_curve,
    }
    found |= {name: estimate_frame(c.gains, c.shares, "share") for name, c in curves.items() if c}
    if summary.deciles:
        found["deciles"] = estimate_frame(summary.deciles, range(1, 11), "decile")
    if selection := summary.selection:
        tests = records_frame(selection.tests)
        found["filter"] = tests.assign(kept=tests["column"].isin(selection.kept))
    return found


def held_out(evidence: UpliftEvidence) -> pd.DataFrame:
    nuisance = evidence.nuisance
    columns = {
        "uplift": evidence.uplift,
        "risk if untreated": 1 - nuisance.if_untreated,
        "propensity": nuisance.propensity,
        "treated": nuisance.treated,
        "good": nuisance.good,
    }
    return pd.DataFrame(columns, evidence.rows)
