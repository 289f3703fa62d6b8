"""Widgets whose values live in the project, so that they outlast page changes and reloads.

Each takes the value that is held now and gives back the one that the user wants.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NoReturn, cast

import streamlit as st

from risklift.core.base.catalogue import Catalogue, Option, Setting
from risklift.core.engine.pipeline import Choice
from risklift.core.project.project import Project
from risklift.core.project.view import Tabs
from risklift.pages.server.visitors import current_workspace

_SCOPE, _DRAWN = "_scope", "_drawn"
_UNKNOWN = "\0unknown"


def begin_page(title: str, project: Project | None) -> None:
    st.session_state[_SCOPE] = f"{title} of {project and project.number}"


def scoped(key: str) -> str:
    """A widget belongs to one page of one project, so no edit or click can reach another."""
    return f"{key} on {st.session_state.get(_SCOPE)}"


def held[T](widget: Callable[..., Any], label: str, key: str, value: T, **options: Any) -> T:
    """The widget keeps what the user gave it, unless the held value has since been changed."""
    state, key = st.session_state, scoped(key)
    drawn = state.setdefault(_DRAWN, {})
    # Judged by the held value, as a quick click can end a run before an edit has been stored.
    was_held, was_given = drawn.get(key, (value, value))
    if key not in state or (was_held != value and was_given == state[key] != value):
        state[key] = value
    chosen: T = widget(label, key=key, **options)
    drawn[key] = (value, chosen)
    return chosen


def redraw() -> NoReturn:
    """Draw the page again after an action, with its widgets showing what is held now."""
    drawn = st.session_state.get(_DRAWN, {})
    drawn |= {key: (_UNKNOWN, given) for key, (_, given) in drawn.items()}
    st.rerun()


def one_of[T](label: str, key: str, value: T, options: Collection[T], **more: Any) -> T:
    """A mapping's values are shown for its keys. Options are plain text, so need no escaping."""
    if isinstance(options, Mapping):
        more["format_func"] = options.__getitem__
    listed, key = list(options), _with_texts(key, options)
    if "placeholder" in more:  # then choosing nothing is a choice too
        chosen: Any = value if value in listed else None
        more["index"] = None
    else:
        chosen = value if value in listed else listed[0]
    return cast("T", held(st.selectbox, label, key, chosen, options=listed, **more))


def some_of[T](
    label: str, key: str, value: Iterable[T], options: Collection[T], **more: Any
) -> tuple[T, ...]:
    if isinstance(options, Mapping):
        more["format_func"] = options.__getitem__
    listed, key = list(options), _with_texts(key, options)
    present = [item for item in value if item in listed]
    return tuple(held(st.multiselect, label, key, present, options=listed, wrap=True, **more))


def _with_texts(key: str, options: Iterable[object]) -> str:
    """The browser knows an option by its text, and would send back one that no longer exists."""
    return f"{key} {hash(tuple(options.values() if isinstance(options, Mapping) else options))}"


def number[T](label: str, key: str, value: T, low: Any = None, high: Any = None, **more: Any) -> T:
    return held(st.number_input, label, key, value, min_value=low, max_value=high, **more)


def one_or_usual[T](
    label: str, key: str, value: T | None, usual: T, options: Collection[T], **more: Any
) -> tuple[T, T | None]:
    """The pick, and what to hold: None for the usual one, so that it can move with the results."""
    now = value if value is not None and value in options else usual
    chosen = one_of(label, key, now, options, **more)
    return chosen, None if chosen == usual else chosen


def lazy_tabs(tabs: Tabs, titles: list[str]) -> Sequence[Any]:
    """Tabs of which only the open one need be drawn. It is still open on coming back."""
    key, opened = f"{tabs} tab", current_workspace().tabs
    if st.session_state.get(key) not in titles:
        st.session_state[key] = opened[tabs] if opened.get(tabs) in titles else titles[0]
    opened[tabs] = st.session_state[key]
    return st.tabs(titles, key=key, on_change="rerun")


def open_tab(tabs: Tabs, title: str) -> None:
    """Have this tab open when the tabs are next drawn."""
    current_workspace().tabs[tabs] = title
    st.session_state.pop(f"{tabs} tab", None)


def text(label: str, key: str, value: str, **more: Any) -> str:
    return held(st.text_input, label, key, value, **more)


def day_field(label: str, key: str, value: date | None, **more: Any) -> date | None:
    """It can be emptied."""

    def widget(label: str, **options: Any) -> Any:
        return st.date_input(
            label, None, "1900-01-01", "2200-01-01", format="YYYY-MM-DD", **options
        )

    return held(widget, label, key, value, **more)


def toggle(label: str, key: str, value: bool, **more: Any) -> bool:
    return held(st.checkbox, label, key, value, **more)


def method_labels(catalogue: Catalogue, task: str) -> dict[str, str]:
    return {name: catalogue[name].label for name in catalogue.names(task)}


def method(label: str, key: str, choice: Choice, catalogue: Catalogue, task: str) -> Choice:
    name = one_of(
        label, key, choice.name, method_labels(catalogue, task), help=_about(catalogue, task)
    )
    return choice if name == choice.name else Choice(name=name)


def methods(
    label: str, key: str, choices: Sequence[Choice], catalogue: Catalogue, task: str
) -> tuple[Choice, ...]:
    now = {choice.name: choice for choice in choices}
    names = some_of(label, key, now, method_labels(catalogue, task), help=_about(catalogue, task))
    return tuple(now.get(name, Choice(name=name)) for name in names)


def methods_options(
    key: str, choices: Sequence[Choice], catalogue: Catalogue
) -> tuple[Choice, ...]:
    return tuple(method_options(key, choice, catalogue) for choice in choices)


def _about(catalogue: Catalogue, task: str) -> str:
    listed = [catalogue[name] for name in catalogue.names(task)]
    return "\n\n".join(f"**{one.label}.** {one.help}" for one in listed)


def method_options(key: str, choice: Choice, catalogue: Catalogue) -> Choice:
    known = catalogue[choice.name]
    if not known.options:
        return choice
    st.caption(known.label)
    values, changed = known.settings(choice.options), {}
    for option, place in zip(known.options, cells(len(known.options)), strict=True):
        with place:
            value = _option(option, f"{key} {choice.name} {option.name}", values[option.name])
        if value != option.default:
            changed[option.name] = value
    return choice.but(options=changed)


def cells(count: int, across: int = 4) -> Sequence[Any]:
    """Places for `count` widgets, in rows of equal columns."""
    return [cell for _ in range(0, count, across) for cell in st.columns(across)][:count]


def _option(option: Option, key: str, value: Setting) -> Setting:
    if option.choices:
        return one_of(option.label, key, value, option.choices, help=option.help)
    if isinstance(value, bool):
        return toggle(option.label, key, value, help=option.help)
    if isinstance(value, str):
        return held(st.text_input, option.label, key, value, help=option.help)
    low, high = (type(value)(limit or 0) for limit in (option.low, option.high))
    digits = "%g" if isinstance(value, float) else "%d"
    return number(option.label, key, value, low, high, help=option.help, format=digits)
