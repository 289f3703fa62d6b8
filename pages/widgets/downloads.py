"""Buttons that hand over files. Each file is made only when it is asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from risklift.core.engine.result import Result
from risklift.core.present.exports import csv_download
from risklift.core.store.model_file import SUFFIX, model_bytes
from risklift.core.store.recipe_file import recipe_text


def download(label: str, name: str, make: Callable[[], bytes | str], primary: bool = False) -> None:
    st.download_button(
        label,
        make,
        name,
        on_click="ignore",
        icon=":material/download:",
        type="primary" if primary else "secondary",
    )


def table_download(
    label: str, name: str, make: Callable[[], pd.DataFrame], primary: bool = False
) -> None:
    download(label, f"{name}.csv", lambda: csv_download(make()), primary)


def result_downloads(result: Result) -> None:
    name = f"{PurePath(result.summary.data_name).stem}-{result.task.kind}"
    with st.container(horizontal=True):
        download("Report", f"{name}.html", lambda: _report(result))
        download("Model", name + SUFFIX, lambda: model_bytes(result))
        download("Recipe", f"{name}.toml", partial(recipe_text, result.recipe))


def _report(result: Result) -> str:
    from risklift.core.present.report import report

    return report(result)
