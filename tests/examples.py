"""Small made-up tables and recipes that many tests share."""

import numpy as np
import pandas as pd

from risklift.core.data.reading.read import read_table
from risklift.core.data.target import Target
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.recipe import Recipe
from risklift.core.tasks.risk.task import RiskTask
from risklift.core.tasks.uplift.task import UpliftTask

BAD = Target(column="bad", events=("1",), non_events=("0",))
STAYED = Target(column="stayed", events=("1",), non_events=("0",))
COACHED = Target(column="coached", events=("1",), non_events=("0",))


def table_of(frame, name="made.csv"):
    return read_table(frame.to_csv(index=False).encode(), name)


def loans(rows=600, seed=0, base=-1.6):
    """`debt`, `job` and a blank `income` carry the signal; `noise` carries none."""
    random = np.random.default_rng(seed)
    job = random.choice(["clerk", "self [own] <employed>", "nurse"], rows)
    debt, income = random.normal(size=rows), random.lognormal(10, 0.5, rows).round(2)
    blank = random.random(rows) < 0.15
    log_odds = base + 1.3 * debt + 1.2 * (job == "nurse") + 1.0 * blank
    return pd.DataFrame(
        {
            "loan_id": [f"{number:05}" for number in range(rows)],
            "debt": (40 + 10 * debt).round(4),
            "income": np.where(blank, np.nan, income),
            "job": job,
            "noise": random.normal(size=rows).round(4),
            "bad": (random.random(rows) < 1 / (1 + np.exp(-log_odds))).astype(int),
        }
    )


def staff(rows=2000, seed=0, effect=lambda x: 0.25 * np.sign(x), steering=0.0, treated_share=0.5):
    """The table and each row's true effect, which depends on `skill`. `pay` steers treatment."""
    random = np.random.default_rng(seed)
    skill, pay = random.normal(size=(2, rows))
    log_odds = np.log(treated_share / (1 - treated_share)) + steering * pay
    coached = random.random(rows) < 1 / (1 + np.exp(-log_odds))
    truth = effect(skill) + np.zeros(rows)
    stayed = random.random(rows) < 0.5 + 0.2 * np.tanh(pay) + coached * truth
    frame = pd.DataFrame(
        {
            "staff_id": [f"E{number}" for number in range(rows)],
            "skill": skill.round(4),
            "pay": pay.round(4),
            "team": random.choice(["a", "b", "c"], rows),
            "coached": coached.astype(int),
            "stayed": stayed.astype(int),
        }
    )
    return frame, truth


def pipeline(model="logistic", selector="none", sampler="none", **more):
    steps = {"model": model, "selector": selector, "sampler": sampler}
    chosen = {
        step: Choice(name=one) if isinstance(one, str) else one for step, one in steps.items()
    }
    return Pipeline(**chosen, **more)


def risk_recipe(model="logistic", target=BAD, selector="none", sampler="none", **more):
    return Recipe(task=RiskTask(target=target, pipeline=pipeline(model, selector, sampler)), **more)


def uplift_recipe(
    method="lgwum", model="logistic", randomised=False, selector="none", sampler="none", **more
):
    task = UpliftTask(
        outcome=STAYED,
        treatment=COACHED,
        randomised=randomised,
        method=Choice(name=method),
        pipeline=pipeline(model, selector, sampler),
    )
    return Recipe(task=task, **more)
