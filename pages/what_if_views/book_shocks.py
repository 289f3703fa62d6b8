"""What-if for the whole book."""

import streamlit as st

from risklift.core.data.preparation import CategoryPlan, Plan
from risklift.core.data.profiles import groupable
from risklift.core.jobs.calls import run_scenarios
from risklift.core.present.escaping import for_markdown
from risklift.core.present.wording import words_for
from risklift.core.project.draft import Draft
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use import what_if_tables
from risklift.core.use.editing import most_influential_first
from risklift.core.use.scenarios import Exposure, Scenario, Shock, segment_names
from risklift.pages.server.visitors import current_workspace
from risklift.pages.server.workspace import Work
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import kept, number, one_of, some_of, text
from risklift.pages.widgets.work import start, watch

_KINDS = {"percent": "Change by a percentage", "add": "Add an amount", "set": "Set to"}


def whole_book(draft: Draft, work: Work[RiskResult]) -> None:
    model, table = work.result.model, work.table
    if model.threshold is None:
        st.write("This needs a model with two classes.")
        return
    top = st.container()
    plans = {
        p.name: p
        for p in most_influential_first(model, work.result.summary.importances)
        if p.kind != "date"
    }
    scenarios: dict[str, Scenario] = draft.entries_for(table, "scenarios")
    left, right = st.columns([3, 1])
    with left:
        chosen = kept(
            draft,
            some_of,
            "Columns to shock",
            "shocked",
            tuple(name for name, plan in plans.items() if plan.kind == "number")[:1],
            list(plans),
        )
    with right:
        name = kept(
            draft, text, "Name", "scenario name", "", placeholder=f"Scenario {len(scenarios) + 1}"
        )
    shocks = tuple(_shock(draft, plans[column]) for column in chosen)
    segment, exposure = _scope(draft, work)
    with st.container(horizontal=True):
        if st.button("Add scenario", type="primary", disabled=not shocks):
            twins = [
                one.name
                for one in scenarios.values()
                if (one.shocks, one.segment) == (shocks, segment)
            ]
            name = name.strip() or next(iter(twins), f"Scenario {len(scenarios) + 1}")
            for replaced in (name, *twins):
                scenarios.pop(replaced, None)
            scenarios[name] = Scenario(name=name, shocks=shocks, segment=segment)
        st.button("Clear scenarios", on_click=scenarios.clear, disabled=not scenarios)
    if not scenarios:
        with top:
            display.answer("Change a column for every row, and see how the overall risk responds.")
        return
    workspace, listed = current_workspace(), tuple(scenarios.values())
    asked = (table.digest, work.recipe, listed, exposure)
    # Popped, so that work which the queue turns away is asked for again.
    if workspace.choices.pop("scenarios asked", None) != asked:
        workspace.forget("scenarios")
        start("scenarios", run_scenarios, work.recipe, table, model, listed, exposure)
    workspace.choices["scenarios asked"] = asked
    watch("scenarios")
    if done := workspace.done("scenarios"):
        words = words_for(work.result.recipe.roles)
        with top:
            display.answer(what_if_tables.scenario_finding(done.result, words))
        display.grid(what_if_tables.scenario_rows(done.result, words))
        st.caption(
            "Totals are over every row of the file, finished or not; “Only where” can narrow them "
            "to the live ones. Rows out of range hold values that training never saw."
        )


def _shock(draft: Draft, plan: Plan) -> Shock:
    first, second, *_ = st.columns(4, vertical_alignment="bottom")
    label, key = for_markdown(plan.name), f"shock {plan.name}"
    if isinstance(plan, CategoryPlan):
        with first:
            levels = plan.levels or ("",)
            return Shock(
                column=plan.name,
                kind="set",
                amount=kept(draft, one_of, f"Set {label} to", key, levels[0], levels),
            )
    with first:
        kind = kept(draft, one_of, label, f"{key} kind", "percent", _KINDS)
    with second:
        amount = kept(
            draft,
            number,
            "Percent" if kind == "percent" else "Amount",
            f"{key} amount",
            10.0,
            step=1.0,
            format="%g",
        )
    return Shock.model_validate({"column": plan.name, "kind": kind, "amount": amount})


def _scope(draft: Draft, work: Work[RiskResult]) -> tuple[tuple[str, str] | None, Exposure | None]:
    table, segment, exposure = work.table, None, None
    first, second, third, fourth = st.columns(4)
    with first:
        column = kept(
            draft, one_of, "Only where", "segment", None, groupable(table), placeholder="All rows"
        )
    if column:
        with second:
            names = draft.remembered(
                ("segments", table, column), lambda: segment_names(table.frame[column])
            )
            segment = (column, kept(draft, one_of, "is", "segment band", names[0], names))
    with third:
        about = "What is at stake in each row, such as the loan or the salary. Blanks count as 0."
        amount = kept(
            draft,
            one_of,
            "Exposure",
            "exposure",
            None,
            table.named("number"),
            placeholder="None",
            help=about,
        )
    if amount:
        with fourth:
            about = "The share of the exposure that an event costs."
            exposure = Exposure(
                column=amount,
                loss_rate=kept(
                    draft, number, "Loss rate", "loss rate", 0.45, 0.0, 10.0, help=about
                ),
            )
    return segment, exposure
