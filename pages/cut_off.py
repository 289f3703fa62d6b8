"""Where do I draw the line, what does it earn, and who bears it?"""

import streamlit as st

from risklift.core.data.profiles import groupable
from risklift.core.evaluation.fairness import SMALL_GROUP
from risklift.core.evaluation.thresholds import RULES, ThresholdRule
from risklift.core.present import desk_tables as tables
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import desk as figures
from risklift.core.present.wording import words_for
from risklift.core.tasks.risk import decisions
from risklift.pages.cut_off_views.vintages import show_vintages
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import kept, lazy_tabs, number, one_of
from risklift.pages.widgets.work import trained

st.title("Cut-off")
draft = display.open_draft()
work = trained("risk")
result, table, evidence = work.result, work.table, work.result.evidence
if result.model.threshold is None:
    display.needs("A cut-off needs two classes; say which values are the event.", "data", "Data")
words = words_for(result.recipe.roles)


def save(**changes: object) -> None:
    """Redraw the line or add an audit in the model in use, as if it had been trained so."""
    task = result.task.but(**changes)
    draft.threshold, draft.audited = task.threshold, task.audited
    current_workspace().revise("risk", decisions.with_decisions(result, table, task))


top = st.container()
first, second, third, fourth = st.columns(4, vertical_alignment="bottom")
with third:
    about = "With a column, the loss and the gain are shares of it."
    amount = kept(
        draft,
        one_of,
        "Scaled by",
        "cut-off amount",
        None,
        table.named("number"),
        placeholder="Nothing: flat sums",
        help=about,
    )
loss, gain = (0.6, 0.12) if amount else (5000.0, 1000.0)
with first:
    loss = kept(
        draft, number, words.loss, f"loss {bool(amount)}", loss, 0.0, step=loss / 10, format="%.10g"
    )
with second:
    gain = kept(
        draft, number, words.gain, f"gain {bool(amount)}", gain, 0.0, step=gain / 10, format="%.10g"
    )
rule = ThresholdRule(kind="money", loss=loss, gain=gain, amount=amount)
in_use = rule == result.task.threshold
fourth.button(
    "Saved with the model" if in_use else "Use this cut-off",
    type="primary",
    disabled=in_use,
    on_click=save,
    kwargs={"threshold": rule},
    width="stretch",
)

threshold = decisions.final_threshold(evidence, table, rule) or 0
profit = draft.remembered(
    ("profit", result, rule), lambda: decisions.profit_of(evidence, table, rule, result.recipe.seed)
)
with top:
    display.answer(tables.profit_finding(profit, threshold, words))
if not in_use:
    st.caption(
        f"Set your own sums above. The model still flags from {result.model.threshold:.1%}: "
        f"{RULES[result.task.threshold.kind]}."
    )

earnings, bands, fairness, ages = lazy_tabs(
    "cut-off", ["What it earns", "Risk bands", "Who bears it", "Vintages"]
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
        picker, button, _ = st.columns(3, vertical_alignment="bottom")
        with picker:
            labels = {name: f"{name} (suggested)" for name in suggested} | {
                name: name for name in others
            }
            about = (
                "Audit-only columns are suggested, and so is geography, which often stands "
                "in for them."
            )
            column = kept(
                draft, one_of, "Group by", "audit column", next(iter(labels)), labels, help=about
            )
        button.button(
            "In the report" if column in suggested else "Add to the report",
            disabled=column in suggested,
            on_click=save,
            kwargs={"audited": (*result.task.audited, column)},
        )
        audit = decisions.audit_of(
            evidence, table, column, decisions.redrawn(evidence, table, rule)
        )
        st.write(for_markdown(tables.audit_finding(audit, words)))
        caption = f"Held-out rows, at the cut-off above. Grey groups have under {SMALL_GROUP} rows."
        display.chart(figures.pass_rates(audit, words), caption=caption)
        display.grid(tables.audit_rows(audit, words))
if ages.open:
    with ages:
        show_vintages(draft)
st.caption(words.caveat)
