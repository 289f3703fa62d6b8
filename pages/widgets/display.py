"""The pieces that pages are made of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

import pandas as pd
import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.target import Target
from risklift.core.evaluation.intervals import Estimate
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.pages.server.visitors import current_project

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def answer(sentence: str) -> None:
    """The page's answer, in one plain sentence."""
    st.container(key="answer").markdown(for_markdown(sentence))


def chart(figure: Figure, title: str = "", caption: str = "", owner: str = "") -> None:
    """Two charts on one page must differ in title, caption or `owner`, which make up the key."""
    from risklift.core.present.figures.style import CONFIG

    if title:
        st.markdown(f"**{for_markdown(title)}**")
    st.plotly_chart(
        figure,
        config=CONFIG,
        key=f"chart {title} {caption} {owner}",
        alt=title or caption or "Chart",
    )
    if caption:
        st.caption(for_markdown(caption))


def figures(items: Sequence[tuple[str, Estimate, str, str]]) -> None:
    """Headline figures side by side: a label, its estimate, a number format and help for each."""
    for place, (label, estimate, pattern, about) in zip(st.columns(len(items)), items, strict=True):
        value, _, interval = estimate.text(pattern).partition(" (")
        with place.container(border=True, gap=None):
            st.metric(label, value, help=about)
            st.caption(f"95%: {interval[:-1]}" if interval else "No interval")


def grid(rows: pd.DataFrame | Sequence[Mapping[str, Any]], **options: Any) -> None:
    """A table. Its cells and headings are plain text."""
    frame = pd.DataFrame(rows)
    options.setdefault("height", "content" if len(frame) <= 16 else 460)
    st.dataframe(frame, hide_index=True, placeholder="", **options)


def notes(texts: Iterable[str], title: str = "Notes", expanded: bool = False) -> None:
    if listed := list(texts):
        with st.expander(f"{title} ({len(listed)})", expanded):
            st.markdown("\n".join(f"- {for_markdown(text)}" for text in listed))


def needs(sentence: str, page: str, title: str) -> NoReturn:
    """Say which earlier step is missing, link to it and end the page."""
    st.info(for_markdown(sentence))
    st.page_link(f"pages/{page}.py", label=f"Go to {title}", icon=":material/arrow_forward:")
    st.stop()


def open_project() -> Project:
    if (project := current_project()) is None:
        needs("Load a file or pick a sample first.", "data", "Data")
    return project


def need_target(project: Project) -> Target:
    if project.risk.target is None:
        needs("Choose the column to predict first.", "data", "Data")
    return project.risk.target


@contextmanager
def refusals() -> Iterator[None]:
    """A mistake is shown in place, and the page goes on after the block."""
    try:
        yield
    except UserError as error:
        st.error(for_markdown(error))
