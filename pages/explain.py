"""Why this score?"""

import streamlit as st

from risklift.core.base.errors import quoted
from risklift.core.data.target import labels_of
from risklift.core.data.text import cell_text, chance_text
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import explanations as figures
from risklift.core.project.view import Tabs
from risklift.core.use.waterfall import waterfall
from risklift.core.use.waterfall_figure import waterfall_figure
from risklift.pages.widgets import display
from risklift.pages.widgets.cases import case_picker, explained_sample, show_curves
from risklift.pages.widgets.in_use import risk_model
from risklift.pages.widgets.inputs import lazy_tabs, one_of, one_or_usual

st.title("Explain")
project = display.open_project()
run, view = risk_model(project), project.view
result, target = run.result, run.result.task.target
summary, sample = result.summary, explained_sample(run)
top = st.container()

label, unit = 1, result.score_unit
if target.classes:
    with st.columns(3)[0]:
        classes = dict(enumerate(target.names))
        label = view.explained_class = one_of("Class", "class", view.explained_class, classes)
contributions = sample.contributions[:, label if target.classes else 0]
weights = sample.importances(label if target.classes else 0)
event = result.event_name(label)
with top:
    display.answer(f"The chance of {event} depends most on {quoted(list(weights)[:3])}.")
    if surrogate := result.model.classifier.surrogate:
        st.caption(surrogate.describe())

overall, by_column, one_case = lazy_tabs(Tabs.EXPLAIN, ["All cases", "One column", "One case"])
sampled = f"SHAP values of {summary.method} on a sample of {len(sample.frame):,} rows."
cut = f" These are the top {figures.MOST_COLUMNS} of {len(weights)} columns." * (
    len(weights) > figures.MOST_COLUMNS
)

if overall.open:
    with overall:
        display.chart(
            figures.importance(weights, unit), "How much each column moves the score", sampled + cut
        )
        caption = f"Each dot is a case. Right of zero, the column raises the chance of {event}."
        display.chart(
            figures.beeswarm(sample.frame, contributions, unit), "Which way it moves it", caption
        )

if by_column.open:
    with by_column:
        with st.columns(3)[0]:
            column, view.explained_column = one_or_usual(
                "Column",
                "explained column",
                view.explained_column,
                next(iter(weights)),
                list(weights),
            )
        moves = contributions[:, sample.frame.columns.get_loc(column)]
        display.chart(figures.dependence(sample.frame[column], moves, unit), caption=sampled)

if one_case.open:
    with one_case:
        with st.columns(3)[0]:
            row = case_picker(project, run)
        case = project.cases(run).loc[[row]]
        found = waterfall(result.model, case, label)
        display.chart(
            waterfall_figure(found, unit),
            f"The chance of {event} for this case is {chance_text(found.probability)}",
            "The bars add up, exactly, from the average case's score to this one's. "
            "They describe the model, and not cause and effect.",
        )
        if result.evidence is None:
            st.write("A saved model may have been trained on this row, so this is not held out.")
        elif (unseen := result.evidence.held_out_probabilities(row)) is not None:
            known = cell_text(labels_of(run.table, target.column).iloc[row])
            st.write(
                for_markdown(
                    f"The model above has seen this row, where {target.column} is {known}. "
                    f"A model that had not gave it {chance_text(unseen[label])}."
                )
            )
        show_curves(result, {"This case": case})
