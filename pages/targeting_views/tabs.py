"""The tabs of the Targeting page."""

from pathlib import PurePath

import numpy as np
import pandas as pd
import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.identifiers import id_column
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import explanations
from risklift.core.project.project import Project
from risklift.core.project.runs import Run
from risklift.core.tasks.uplift.result import UpliftResult
from risklift.core.tasks.uplift.tables import segment_rows
from risklift.core.tasks.uplift.targeting import figures, lists
from risklift.core.tasks.uplift.targeting.pilot import POWER, draw_pilot, plan_pilot, usual_gain
from risklift.core.tasks.uplift.targeting.plan import Roster, TreatmentPlan, segments_of
from risklift.core.tasks.uplift.targeting.valuation import EVEN_CHANCE, LEAST_CHANGE
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import table_download
from risklift.pages.widgets.inputs import number

ROWS_SHOWN = 100
UNIT = "change in probability"


def show_gain(plan: TreatmentPlan, proven: bool) -> None:
    display.chart(figures.net_gain(plan), "Net gain")
    display.grid(lists.comparison_rows(plan, proven))
    if plan.basis == "uplift":
        share = plan.worth_treating / len(plan.eligible)
        choice = (
            f"With no limit, the best share to treat is {share:.0%} ({plan.worth_treating:,}): "
            "those whose predicted gain exceeds the cost. It is not read off the curve, whose "
            "peak is partly luck."
        )
    else:
        choice = "Risk cannot tell who repays the cost, so the list fills the limit."
    st.caption(
        f"{choice} Each person is credited with the effect among held-out rows of the same rank, "
        "which assumes that the action will work as it did before."
    )


def show_list(run: Run[UpliftResult], roster: Roster, plan: TreatmentPlan) -> None:
    if not plan.count:
        st.info("Nobody is on the list.")
        return
    listed = lists.ranked_list(roster, plan)
    _offer(run, listed, f"List by {plan.basis}", f"list-by-{plan.basis}")
    if not roster.held_out:
        st.caption("The saved model scores everyone, and flatters any rows that it was trained on.")
        return
    said = ["Everyone is scored by models that did not train on them."]
    if lists.LISTED in listed:
        said.append(
            f"Uplift is the mean of {len(roster.repeats)} cross-fits; someone who makes the list "
            "in few of them is a close call."
        )
    if left_out := int((~roster.in_run[plan.chosen]).sum()):
        said.append(
            f"The run left out {counted(left_out, 'row')} on this list, for lack of an outcome or "
            "an arm: the final model gives their uplift and their risk."
        )
    st.caption(" ".join(said))


def show_groups(
    project: Project, run: Run[UpliftResult], roster: Roster, plan: TreatmentPlan
) -> None:
    rows, result = np.sort(plan.eligible), run.result
    shown = f"a random {figures.MOST_DOTS:,} of " if len(rows) > figures.MOST_DOTS else ""
    display.chart(
        figures.kinds_map(roster.uplift[rows], roster.risk[rows], result.recipe.seed),
        "Four kinds of people",
        f"The dots are {shown}the {len(rows):,} eligible, who are all counted above. The action is "
        f"predicted to help persuadables, and to harm those not to be disturbed, by at least "
        f"{LEAST_CHANGE * 100:g} points. The rest are sure things, or lost causes if their risk "
        f"is over {EVEN_CHANCE:.0%}.",
    )
    if not roster.held_out:
        st.caption(
            "Segments and their effects need held-out predictions, which a saved model lacks."
        )
        return
    segments = project.remembered(
        ("uplift segments", run.number), lambda: segments_of(result, run.table)
    )
    st.markdown("**Segments**")
    display.grid(segment_rows(segments))
    st.caption(
        "Segments cover all of the run's rows. Their borders come from the same table, so the "
        "gaps between them may be overstated."
    )


def show_drivers(result: UpliftResult) -> None:
    summary = result.summary
    if not any(summary.importances.values()):
        st.info("The model gives everyone the same uplift, so no column drives it.")
        return
    display.chart(
        explanations.importance(summary.importances, UNIT),
        "What drives uplift",
        f"SHAP values, on {summary.explained_rows:,} training rows, of boosted trees that imitate "
        f"the uplift model. On unseen rows, they match {summary.fidelity:.0%} of its "
        "variation.",
    )
    if result.evidence is None:
        return
    sample = result.evidence.explanation
    display.chart(
        explanations.beeswarm(sample.frame, sample.contributions[:, 0], UNIT),
        "Which way it moves it",
        "Each dot is a person. Right of zero, the column makes the action help them more.",
    )


def show_pilot(
    project: Project, run: Run[UpliftResult], roster: Roster, plan: TreatmentPlan
) -> None:
    rows, (first, second, *_) = np.sort(plan.eligible), st.columns(3)
    chance = 1 - float(roster.risk[rows].mean())
    now = project.targeting
    with first:
        label, points = "Smallest gain worth finding (points)", now.pilot_gain or usual_gain(chance)
        about = "Half the gain takes four times as many."
        points = number(label, "pilot gain", points, 0.1, 50.0, step=0.5, help=about)
    with second:
        about = "The same seed draws the same list."
        seed = number("Seed of the draw", "pilot seed", now.pilot_seed, 0, 10**9, help=about)
    project.targeting, gain = now.but(pilot_gain=points, pilot_seed=seed), points / 100
    size = plan_pilot(chance, gain, len(rows))
    needed, per_arm, least = size.needed, size.per_arm, size.least_gain
    st.write(
        f"A pilot needs **{2 * needed:,} people**, half of them treated, for an {POWER:.0%} chance "
        f"of finding a gain of {gain * 100:g} points where {chance:.0%} do well untreated."
    )
    if not size.gain_is_possible:
        st.warning("So many do well already that this gain is impossible; choose a smaller one.")
    if per_arm < needed:
        reach = (
            f"enough for a gain of {least * 100:.1f} points" if least else "too few for any gain"
        )
        st.warning(f"Only {len(rows):,} are eligible, which is {reach}.")
    if per_arm:
        pilot = draw_pilot(rows, roster.risk, per_arm, seed)
        _offer(run, lists.pilot_list(pilot), "Pilot list", f"pilot-seed-{seed}")
        st.caption(
            f"Treating {per_arm:,} costs {per_arm * plan.stakes.cost:,.0f}. People are drawn by "
            "lot and paired by risk, and a coin picks one of each pair. When the outcomes are in, "
            "train on them with “Treatment was randomised” ticked. Showing that two halves differ "
            "in their response by the same gain takes about four times as many people."
        )


def _offer(run: Run[UpliftResult], listed: pd.DataFrame, label: str, suffix: str) -> None:
    table, identifier = run.table, id_column(run.table, run.result.recipe.roles)
    with st.container(horizontal=True, vertical_alignment="center"):
        name = f"{PurePath(table.name).stem}-{suffix}"
        table_download(label, name, lambda: lists.with_typed(listed, table), primary=True)
        shown = f"The first {ROWS_SHOWN} are shown. " if len(listed) > ROWS_SHOWN else ""
        st.caption(for_markdown(f"{shown}The file has all {len(listed):,}, with every column."))
    percent = st.column_config.NumberColumn(format="percent", step=0.001)
    display.grid(
        lists.with_names(listed.head(ROWS_SHOWN).round(3), table, identifier),
        column_config=dict.fromkeys((lists.UPLIFT, lists.RISK, lists.LISTED), percent),
    )
