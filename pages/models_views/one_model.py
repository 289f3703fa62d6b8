"""Training one risk model, which is then the model in use."""

import streamlit as st

from risklift.core.base.errors import quoted
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.pages.widgets import checklist, display, settings
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.downloads import model_downloads
from risklift.pages.widgets.in_use import introduce
from risklift.pages.widgets.inputs import redraw
from risklift.pages.widgets.learning import show_live_learning
from risklift.pages.widgets.risk_results import show_risk_result
from risklift.pages.widgets.runs import other_questions
from risklift.pages.widgets.two_stage import first_stage_options
from risklift.pages.widgets.work import start, warn_of_wait, watch_runs


def one_model(project: Project) -> None:
    display.need_target(project)
    pipeline = settings.pipeline_steps("risk", project.risk.pipeline, "risk")
    with st.expander("Options"):
        settings.split_options(project)
        settings.threshold_options(project)
        project.risk = project.risk.but(
            pipeline=settings.pipeline_options("risk", pipeline, "risk")
        )
        if not project.risk.time.shape:
            st.divider()
            first_stage_options(project)
    runs = project.risk_models
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = button("Train", type="primary")
        _what_else_applies(project)
    warn_of_wait(runs)
    suspects = checklist.asked_for(runs)
    if pressed or (suspects and checklist.required_checklist(project, suspects)):
        with display.refusals():
            start(runs)
            redraw()
    if not suspects:
        watch_runs(runs, show_live_learning)
    if run := runs.in_use:
        introduce(runs, run)
        show_risk_result(run.result)
        model_downloads(run)
        label = "See the forecast by month and by group"
        st.page_link("pages/forecast.py", label=label, icon=":material/arrow_forward:")
        label = "See why the model scores as it does"
        st.page_link("pages/explain.py", label=label, icon=":material/arrow_forward:")
    else:
        other_questions(project, runs)


def _what_else_applies(project: Project) -> None:
    """Settings that are folded away or made elsewhere, and change what is trained."""
    risk = project.risk
    if risk.bucket.wanted and not risk.time.shape:
        st.caption("Two stages: a credit bucket is predicted first. See Options.", width="content")
    if risk.pipeline.forced_out:
        names = quoted(risk.pipeline.forced_out)
        st.caption(for_markdown(f"Forced out on Features: {names}."), width="content")
    if (matured := risk.matured) and not risk.time.shape:
        only = f"Only rows where “{matured.column}” is before {matured.before}."
        st.caption(for_markdown(only), width="content")
        if button("Use all rows", type="tertiary"):
            project.risk = risk.but(matured=None)
            redraw()
