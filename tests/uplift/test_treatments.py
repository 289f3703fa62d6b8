import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from risklift.core.base.errors import UserError
from risklift.core.base.reporter import collecting_notes
from risklift.core.data.roles import suggest_roles
from risklift.core.data.target import TREATMENT, Target, checked_counts, class_of_rows, label_rows
from risklift.core.data.thresholded import band_names, middle_cut
from risklift.core.engine.recipe import Recipe
from risklift.core.project.project import Project
from risklift.core.store.recipe_file import open_recipe, recipe_text
from risklift.core.tasks.uplift.task import UpliftTask
from risklift.core.tasks.uplift.treatments import by_threshold, treatment_candidates
from tests.examples import COACHED, STAYED, staff, table_of


@pytest.fixture(scope="module")
def table():
    frame, _ = staff(300)
    return table_of(frame.assign(hours=[0, 1, 2, 3, 5, None] * 50, sex=["f", "m"] * 150))


def test_a_number_is_cut_into_ordered_bands(table):
    bands = band_names([1, 2.5])
    assert bands == ("under 1", "1 to under 2.5", "2.5 or more")
    counts = checked_counts(table, "hours", cuts=(1, 2.5))
    assert list(counts.items()) == list(zip(bands, [50, 100, 100], strict=True))
    with collecting_notes() as notes:
        classes = label_rows(table, Target(column="hours", cuts=(1, 2.5), classes=bands))
    assert classes[:6].tolist() == [0, 1, 1, 2, 2, -1]
    assert notes == ["Left out 50 rows where the target “hours” is blank."]


@pytest.mark.parametrize("above", [True, False])
def test_a_threshold_survives_roles_and_toml(table, above):
    treatment = by_threshold("pay", 0.1 + 0.2, above)
    roles = suggest_roles(table, STAYED, treatment)
    recipe = Recipe(task=UpliftTask(outcome=STAYED, treatment=treatment), roles=roles)
    again = open_recipe(recipe_text(recipe).encode())
    assert again == recipe
    assert roles["pay"].role == "treatment"
    expected = (table.frame["pay"] >= 0.1 + 0.2) == above
    assert (label_rows(table, again.task.treatment, TREATMENT) == expected).all()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cuts": (2, 1)}, "smallest first"),
        ({"cuts": (np.nan,)}, "smallest first"),
        ({"cuts": (2,), "events": ("3 or more",)}, "no band “3 or more”"),
        ({"cuts": (99,)}, "move the threshold"),
        ({"cuts": (1,), "column": "team"}, "not read as a number"),
    ],
)
def test_bad_thresholds_are_refused(table, fields, message):
    with pytest.raises(UserError, match=message):
        label_rows(table, Target(**{"column": "hours", **fields}))


@pytest.mark.parametrize(
    ("values", "cut"), [([0] * 90 + [4, 7] * 5, 4), ([1, 2] * 5 + [9] * 90, 9), ([1, 2, 3, 4], 3)]
)
def test_the_suggested_cut_is_the_most_even(values, cut):
    assert middle_cut(table_of(pd.DataFrame({"hours": values * 9, "b": "x"})), "hours") == cut


def test_candidates_leave_out_ids_protected_columns_and_the_outcome(table):
    candidates = treatment_candidates(table, STAYED, suggest_roles(table, None))
    names = [candidate.treatment.column for candidate in candidates]
    assert names == ["coached", "team", "hours", "skill", "pay"]
    for candidate in candidates:
        arms = table.frame["stayed"].groupby(class_of_rows(table, candidate.treatment))
        assert (candidate.control, candidate.treated) == (arms.size()[0], arms.size()[1])
        assert candidate.difference.value == pytest.approx(arms.mean()[1] - arms.mean()[0])


def test_candidates_named_like_an_action_come_first():
    table = table_of(staff(300)[0].assign(training_hours=np.arange(300) % 40))
    found = treatment_candidates(table, STAYED, suggest_roles(table, None))
    assert [one.treatment.column for one in found[:3]] == ["coached", "training_hours", "team"]


def test_the_interval_is_newcombes():
    """56 of 70 against 48 of 80, and five rows with no outcome."""
    stayed = np.repeat([1, 0, 1, 0, np.nan], [56, 14, 48, 32, 5])
    table = table_of(pd.DataFrame({"coached": [1] * 70 + [0] * 85, "stayed": stayed}))
    (found,) = treatment_candidates(table, STAYED, suggest_roles(table, STAYED))
    assert (found.treatment, found.treated, found.control) == (COACHED, 70, 80)
    assert found.difference.text(".4f") == "0.2000 (0.0524 to 0.3339)"


def picker_page():
    import streamlit as st

    from risklift.pages.uplift_views.treatments import treatment_picker

    treatment_picker(st.session_state["project"])


def test_the_picker_takes_values_thresholds_and_candidates(table):
    project = Project(table)
    project.uplift = project.uplift.but(outcome=STAYED)
    app = AppTest.from_function(picker_page, default_timeout=30)
    app.session_state["project"] = project
    app.run()

    def choose(kind, label, value):
        next(one for one in getattr(app, kind) if one.label == label).set_value(value).run()
        assert not app.exception
        return project.uplift.treatment

    assert choose("selectbox", "Treatment", "coached") == COACHED
    assert choose("selectbox", "Treated", "0").events == ("0",)
    assert choose("selectbox", "Treatment", "pay").cuts == (middle_cut(table, "pay"),)
    assert choose("selectbox", "Treated", False).events[0].startswith("under")
    assert choose("number_input", "Threshold", 99.0) == by_threshold("pay", 99, above=False)
    assert choose("number_input", "Threshold", 0.5) == by_threshold("pay", 0.5, above=False)
    choose("selectbox", "Candidate", "hours")
    assert choose("button", "Use this column", True).column == "hours"
    assert app.selectbox[0].value == "hours"
    assert choose("checkbox", "Split at a threshold", False).non_events == ("0",)
    assert choose("multiselect", "Treated", ["3", "5"]).events == ("3", "5")
