"""Where do I draw the line, what does it earn, and who bears it?"""

import streamlit as st

from risklift.core.data.profiles import groupable
from risklift.core.evaluation.fairness import SMALL_GROUP
from risklift.core.evaluation.thresholds import RULES
from risklift.core.present import desk_tables as tables
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import desk as figures
from risklift.core.present.wording import words_for
from risklift.core.project.decisions import Sums
from risklift.core.project.view import Tabs
from risklift.core.tasks.risk import decisions
from risklift.core.tasks.survival.tables import WINDOWS
from risklift.pages.cut_off_views.vintages import show_vintages
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.in_use import risk_model
from risklift.pages.widgets.inputs import lazy_tabs, number, one_of, redraw

st.title("Cut-off")
project = display.open_project()
run, view = risk_model(project), project.view
result, table = run.result, run.table
if result.model.threshold is None:
    display.needs("A cut-off needs two classes; say which values are the event.", "data", "Data")
if result.evidence is None:
    display.needs(
        f"This model flags a risk of {result.model.threshold:.1%} or more. A cut-off is chosen on "
        "held-out predictions, which a saved model does not hold; to draw another, restore its "
        "settings under Runs and train it.",
        "models",
        "Models",
    )
evidence, words = result.evidence, words_for(result.recipe.roles)

top, now = st.container(), project.cut_off
first, second, third, fourth = st.columns(4, vertical_alignment="bottom")
with third:
    about = "With a column, the loss and the gain are shares of it."
    amounts, flat = table.named("number"), "Nothing: flat sums"
    now = now.but(
        amount=one_of("Scaled by", "amount", now.amount, amounts, placeholder=flat, help=about)
    )
loss_step, gain_step = (0.06, 0.012) if now.amount else (500.0, 100.0)
with first:
    key = f"loss {bool(now.amount)}"
    loss = number(words.loss, key, now.sums.loss, 0.0, step=loss_step, format="%.10g")
with second:
    key = f"gain {bool(now.amount)}"
    gain = number(words.gain, key, now.sums.gain, 0.0, step=gain_step, format="%.10g")
project.cut_off = now.with_sums(Sums(loss=loss, gain=gain))
rule = project.cut_off.rule()
with fourth:
    if button("Use this cut-off", type="primary", width="stretch"):
        project.save_cut_off(run, rule)
        redraw()

threshold = decisions.final_threshold(evidence, table, rule) or 0
profit = project.remembered(
    ("profit", run.number, rule),
    lambda: decisions.profit_of(evidence, table, rule, result.recipe.seed),
)
with top:
    display.answer(tables.profit_finding(profit, threshold, words, result.within))
if rule == result.task.threshold:
    st.caption(":material/check: Saved with the model.")
else:
    st.caption(
        f"Set your own sums above. The model still flags from {result.model.threshold:.1%}: "
        f"{RULES[result.task.threshold.kind]}."
    )

if result.task.scope:
    st.caption(WINDOWS)

earnings, bands, fairness, ages = lazy_tabs(
    Tabs.CUT_OFF, ["What it earns", "Risk bands", "Who bears it", "Vintages"]
)
if earnings.open:
    with earnings:
        left, right = st.columns(2)
        with left:
            caption = (
                "The cut-off is the break-even risk, unless training rows clearly favour another; "
                "the curve's own peak is partly luck."
            )
            display.chart(
                figures.profit_curve(profit, words),
                f"Profit on {result.summary.held_out_rows:,} held-out rows",
                caption,
            )
        with right:
            caption = f"At the cut-off, the event rate is {profit.event_rate.text('.1%')}."
            display.chart(
                figures.event_rate_curve(profit, words),
                f"How many are {words.passed}, and at what event rate",
                caption,
            )
if bands.open:
    with bands:
        display.grid(tables.band_rows(result.summary.bands))
if fairness.open:
    with fairness:
        suggested = decisions.audited(result.recipe, table)
        others = [
            name for name in groupable(table) if name not in (*suggested, result.task.target.column)
        ]
        picker, beside, _ = st.columns(3, vertical_alignment="bottom")
        with picker:
            labels = {name: f"{name} (suggested)" for name in suggested} | {
                name: name for name in others
            }
            about = (
                "Audit-only columns are suggested, and so is geography, which often stands "
                "in for them."
            )
            column = view.audit_column = one_of(
                "Group by",
                "audit column",
                view.audit_column or next(iter(labels)),
                labels,
                help=about,
            )
        with beside:
            label = "In the report" if column in suggested else "Add to the report"
            if button(label, "audit", disabled=column in suggested):
                project.add_audit(run, column)
                redraw()
        audit = decisions.audit_of(
            evidence, table, column, decisions.redrawn(evidence, table, rule)
        )
        st.write(for_markdown(tables.audit_finding(audit, words)))
        caption = f"Held-out rows, at the cut-off above. Grey groups have under {SMALL_GROUP} rows."
        display.chart(figures.pass_rates(audit, words), caption=caption)
        display.grid(tables.audit_rows(audit, words))
if ages.open:
    with ages:
        show_vintages(project)
st.caption(words.caveat)
