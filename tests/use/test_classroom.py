import pytest

from risklift.core.classroom import demonstrations
from risklift.core.classroom.lessons import LESSONS
from risklift.core.data.preparation import Binning
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import with_roles
from risklift.core.engine.waiting import long_wait
from risklift.core.project.project import Project
from tests.examples import COACHED, STAYED, loans, pipeline, risk_recipe, staff, table_of


def test_selecting_or_resampling_first_flatters():
    selecting, resampling = demonstrations.before_the_split(0)
    assert selecting.right.low < 0.5 < selecting.right.high < selecting.wrong.low
    assert resampling.right.high < 0.87 < 0.95 < resampling.wrong.low


def test_rebalancing_helps_only_at_a_threshold_of_a_half():
    gain = demonstrations.threshold_of_a_half(0)[-1]
    assert gain.wrong.above_zero
    assert not gain.right.above_zero


def test_only_the_published_formula_rewards_an_action_that_does_nothing():
    for found in demonstrations.confounded_treatment(0):
        assert found.wrong.above_zero
        assert found.right.low < 0 < found.right.high


def test_only_a_slow_choice_is_announced():
    table = table_of(loans())
    assert long_wait(with_roles(risk_recipe("dqn"), table), table) is None
    study = Choice(name="dqn", options={"preset": "study"})
    assert "minutes" in long_wait(with_roles(risk_recipe(study), table), table)


@pytest.mark.parametrize("name", LESSONS)
def test_trying_a_lesson_leaves_the_models_in_use_as_they_are(name):
    own = {"forced_in": ("skill",), "forced_out": ("team",), "binning": Binning(kind="quantile")}
    project = Project(table_of(staff()[0]))
    project.risk = project.risk.but(pipeline=pipeline("tree", "lasso", **own))
    project.uplift = project.uplift.but(treatment=COACHED)
    project.set_target(STAYED)
    before = (project.risk_recipe(), project.uplift_recipe())
    LESSONS[name].set_up(project)
    assert (project.risk_recipe(), project.uplift_recipe()) == before
