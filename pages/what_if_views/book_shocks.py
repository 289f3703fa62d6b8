"""What-if for the whole book."""

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.preparation import CategoryPlan, Plan
from risklift.core.data.profiles import groupable
from risklift.core.present.escaping import for_markdown
from risklift.core.present.wording import words_for
from risklift.core.project.decisions import Scenarios
from risklift.core.project.project import Project
from risklift.core.project.runs import LONGEST_NAME, Run
from risklift.core.project.view import ScenarioForm
from risklift.core.tasks.risk.outlook import Outlook
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use import what_if_tables
from risklift.core.use.editing import most_influential_first
from risklift.core.use.scenarios import Exposure, Scenario, Shock, responses, segment_names
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.inputs import number, one_of, redraw, some_of, text
from risklift.pages.widgets.open_rows import open_rows
from risklift.pages.widgets.work import submit, watch

_KINDS = {"percent": "Change by a percentage", "add": "Add an amount", "set": "Set to"}


def whole_book(project: Project, run: Run[RiskResult]) -> None:
    model, table = run.result.model, run.table
    if model.threshold is None:
        st.write("This needs a model with two classes.")
        return
    top = st.container()
    if (outlook := open_rows(project, run)) is None:
        return
    _add_or_clear(project, _form(project, run, outlook))
    listed = project.scenarios.listed
    usable = project.remembered(
        ("usable", outlook, listed),
        lambda: tuple(one for one in listed if one.fits(model, table, outlook.cases)),
    )
    sentence = "Change a column for every open row, and see how the overall risk responds."
    if usable:
        request, errand = (outlook, usable), project.shocked_books
        errand.ensure(request, lambda: submit(responses, model, outlook, usable))
        watch(errand.work(request))
        words, within = words_for(run.recipe.roles), run.result.within
        if books := errand.answer(request):
            sentence = what_if_tables.scenario_finding(books[usable[-1].book], words, within)
            for book, found in books.items():
                st.markdown(f"**{for_markdown(book.describe())}**")
                display.grid(what_if_tables.scenario_rows(found, words))
            st.caption(
                "The rows and their risks are the Forecast page's. Rows out of range hold values "
                "that training never saw."
            )
    with top:
        display.answer(sentence)
    for one in listed:
        unused = " Left out: this model, or its open rows, lack one of its columns or values."
        with st.container(horizontal=True, vertical_alignment="center"):
            if button("Remove", f"remove {one.name}", type="tertiary", icon=":material/close:"):
                project.scenarios = project.scenarios.without(one)
                redraw()
            st.write(for_markdown(f"“{one.name}”: {one.describe()}.{unused * (one not in usable)}"))


def _add_or_clear(project: Project, scenario: Scenario) -> None:
    with st.container(horizontal=True):
        add = button("Add scenario", type="primary", disabled=not scenario.shocks)
        clear = button("Clear scenarios", disabled=not project.scenarios.listed)
    try:
        if add:
            project.scenarios = project.scenarios.with_added(scenario)
            project.view.scenario.name = ""
    except UserError as error:
        st.info(for_markdown(error))
        return
    if clear:
        project.scenarios = Scenarios()
    if add or clear:
        redraw()


def _form(project: Project, run: Run[RiskResult], outlook: Outlook) -> Scenario:
    form = project.view.scenario
    ordered = most_influential_first(run.result.model, run.result.summary.importances)
    plans = {
        plan.name: plan
        for plan in ordered
        if plan.kind != "date" and plan.name not in run.result.model.clock_names
    }
    if form.columns is None:
        form.columns = tuple(name for name, plan in plans.items() if plan.kind == "number")[:1]
    left, right = st.columns([3, 1])
    with left:
        form.columns = some_of("Columns to shock", "shocked", form.columns, list(plans))
    with right:
        hint = project.scenarios.free_name()
        form.name = text("Name", "scenario", form.name, placeholder=hint, max_chars=LONGEST_NAME)
    for column in form.columns:
        form.shocks[column] = _shock(plans[column], form.shocks.get(column))
    _scope(project, run, outlook, form)
    return Scenario(
        name=form.name,
        shocks=tuple(form.shocks[column] for column in form.columns),
        segment=(form.segment_column, form.segment or "") if form.segment_column else None,
        exposure=Exposure(column=form.exposure, loss_rate=form.loss_rate)
        if form.exposure
        else None,
    )


def _shock(plan: Plan, now: Shock | None) -> Shock:
    first, second, *_ = st.columns(4, vertical_alignment="bottom")
    label, key = for_markdown(plan.name), f"shock {plan.name}"
    if isinstance(plan, CategoryPlan):
        with first:
            level = one_of(f"Set {label} to", key, now.amount if now else "", plan.levels or ("",))
        return Shock(column=plan.name, kind="set", amount=level)
    if now is None or isinstance(now.amount, str):
        now = Shock(column=plan.name, kind="percent", amount=10.0)
    with first:
        kind = one_of(label, f"{key} kind", now.kind, _KINDS)
    with second:
        unit = "Percent" if kind == "percent" else "Amount"
        amount = number(unit, f"{key} amount", now.amount, step=1.0, format="%g")
    return now.but(kind=kind, amount=amount)


def _scope(project: Project, run: Run[RiskResult], outlook: Outlook, form: ScenarioForm) -> None:
    table = run.table
    first, second, third, fourth = st.columns(4)
    with first:
        column = form.segment_column = one_of(
            "Only where",
            "segment",
            form.segment_column,
            groupable(table),
            placeholder="All open rows",
        )
    if column:
        with second:
            names = project.remembered(
                ("segments", outlook, column), lambda: segment_names(outlook.cases[column])
            )
            form.segment = one_of("is", "segment band", form.segment, names)
    with third:
        about = "What is at stake in each row, such as the loan or the salary. Blanks count as 0."
        form.exposure = one_of(
            "Exposure",
            "exposure",
            form.exposure,
            table.named("number"),
            placeholder="None",
            help=about,
        )
    if form.exposure:
        with fourth:
            about = "The share of the exposure that an event costs, in this scenario."
            form.loss_rate = number("Loss rate", "loss rate", form.loss_rate, 0.0, 10.0, help=about)
