"""Scoring a new file with a trained model, in the background."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.reading.workbook import sheet_names
from risklift.core.data.settings import ReadSettings, SettingNeededError
from risklift.core.engine.result import Result
from risklift.core.evaluation.drift import MOVED, SHIFTED
from risklift.core.evaluation.metrics import METRICS
from risklift.core.present.desk_tables import drift_rows
from risklift.core.present.escaping import for_markdown
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use.scoring.scored_file import ScoredFile
from risklift.pages.server.visitors import current_workspace

from . import display
from .downloads import download
from .inputs import one_of
from .read_settings import read_settings_form
from .uploads import upload
from .work import submit, watch

_REASONS = {
    "quick": "For flagged rows, if quick",
    "flagged": "For flagged rows",
    "all": "For all rows",
    "none": "None",
}
_FORMATS = {".csv": "CSV", ".xlsx": "Excel"}


def score_new_file(result: Result) -> None:
    workspace = current_workspace()
    asked = workspace.scoring
    left, middle, right = st.columns([2, 1, 1])
    with left:
        if file := upload(
            "A file to score. It needs only the columns that the model uses", "to score"
        ):
            asked |= {"file": file, "settings": ReadSettings(), "sheets": sheet_names(file[1])}
    with middle:
        asked["format"] = one_of("Format", "scores format", asked.get("format", ".csv"), _FORMATS)
    asked.setdefault("reasons", "quick")
    if isinstance(result, RiskResult):
        with right:
            about = (
                "The three columns that raise each risk most. The time is stated before they start."
            )
            asked["reasons"] = one_of(
                "Reasons", "scores reasons", asked["reasons"], _REASONS, help=about
            )
    if "file" not in asked:
        return
    request = (asked["file"], asked["settings"], asked["reasons"], asked["format"], result)
    if request != asked.get("started"):
        name, source = asked["file"]
        workspace.forget("scores")
        submit("scores", ScoredFile.of, replace(result, evidence=None), source, name, *request[1:4])
        asked["started"] = request
    watch("scores")
    error = workspace.latest["scores"].job.error
    needed = error.setting if isinstance(error, SettingNeededError) else None
    with st.expander(for_markdown(f"Read “{asked['file'][0]}” differently"), expanded=bool(needed)):
        if settings := read_settings_form(
            "to score", needed=needed, given=asked["settings"], sheets=asked["sheets"]
        ):
            asked["settings"] = settings
            st.rerun()
    if work := workspace.done("scores"):
        _show(work.result, result)


def _show(scored: ScoredFile, result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download(
            "Scores",
            f"{PurePath(scored.name).stem}-scores{scored.suffix}",
            lambda: scored.content,
            primary=True,
        )
        st.write(for_markdown(f"Scored {counted(scored.rows, 'row')} of “{scored.name}”."))
    display.grid(
        scored.first_rows, column_config={f"reason {k}": {"width": 190} for k in (1, 2, 3)}
    )
    display.notes(scored.notes, "Notes on the scores", expanded=True)
    left, right = st.columns(2)
    if scored.checks.drift:
        with left:
            st.markdown("**Drift against the training rows**")
            display.grid(drift_rows(scored.checks.drift))
            st.caption(
                f"The population stability index: under {MOVED} is stable, and over {SHIFTED} "
                "a large shift."
            )
    if scored.checks.metrics:
        with right:
            st.markdown("**Performance on this file**")
            display.grid(
                [
                    {
                        "Metric": METRICS[name].label,
                        "This file": now.text(),
                        "Held out in training": result.summary.metrics[name].text(),
                    }
                    for name, now in scored.checks.metrics.items()
                ]
            )
