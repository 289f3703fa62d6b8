import pytest

from risklift.core.base.errors import UserError
from risklift.core.data.buckets import parse_cuts
from risklift.core.data.samples import sample_named
from risklift.core.data.splits import Split
from risklift.core.data.target import Target
from risklift.core.engine.grid import Grid, Variant
from risklift.core.engine.run import run
from risklift.core.evaluation.thresholds import ThresholdRule
from risklift.core.project.decisions import Scenarios
from risklift.core.project.opening import open_recipe_into
from risklift.core.project.project import Project
from risklift.core.project.runs import MOST_RUNS
from risklift.core.project.workspace import EARLIER_PROJECTS, Workspace
from risklift.core.use.scenarios import Scenario, Shock
from tests.examples import BAD, loans, pipeline, risk_recipe, table_of
from tests.project.stand_ins import begin, file_of, made_up_result


@pytest.fixture
def project():
    return Project.suggested(table_of(loans(300)))


def finish(project, seed):
    project.shared = project.shared.but(seed=seed)
    begin(project.risk_models).end(made_up_result())
    return project.risk_models.in_use


def names(runs):
    return [one.name for one in runs.listed]


def test_runs_get_names_of_their_own_and_a_rerun_keeps_its_name(project):
    first, second = finish(project, 0), finish(project, 1)
    assert (first.name, second.name) == ("Made up", "Made up (2)")
    history = project.risk_models.history
    assert history.rename(first, "  Champion ").name == "Champion"
    assert history.rename(second, "Champion").name == "Champion (2)"
    assert finish(project, 0).name == "Champion"
    assert names(project.risk_models) == ["Champion (2)", "Champion"]


def test_the_run_used_longest_ago_makes_room_and_is_named(project):
    first, second, *_ = [finish(project, seed) for seed in range(MOST_RUNS)]
    history = project.risk_models.history
    history.choose(first)
    assert history.dropped is None
    finish(project, MOST_RUNS)
    assert history.dropped == second.name
    assert len(project.risk_models.listed) == MOST_RUNS
    assert project.risk_models.holds(first)


def test_runs_that_were_cut_short_never_push_out_a_finished_one(project):
    begin(project.model_grids).end(whole := made_up_result())
    for _ in range(MOST_RUNS + 2):
        work = begin(project.model_grids)
        work.published = {"comparison": made_up_result()}
        work.cancel()
    assert project.model_grids.in_use.result is whole


def test_work_that_the_queue_refuses_leaves_the_running_one_alone(project):
    def full(*_):
        raise UserError("The queue is full.")

    work = begin(project.risk_models)
    with pytest.raises(UserError):
        project.risk_models.start(full)
    assert not work.finished


def test_the_order_of_an_events_values_is_no_other_question(project):
    jobs = ("clerk", "nurse")
    target = Target(column="job", events=jobs, non_events=("self [own] <employed>",))
    project.set_target(target)
    trained = finish(project, 0)
    project.set_target(target.but(events=jobs[::-1]))
    assert project.risk_models.in_use is trained


def test_a_file_that_is_closed_with_its_runs_is_named_and_its_work_stops():
    workspace, works = Workspace("ann"), []
    for number in range(EARLIER_PROJECTS + 2):
        assert not workspace.notices
        project = workspace.open_file(file_of(loans(300), f"{number}.csv"))
        works.append(begin(project.risk_models))
    assert "“0.csv” was closed" in workspace.notices[0]
    assert [work.finished for work in works] == [True] + [False] * (EARLIER_PROJECTS + 1)


def test_another_projects_run_cannot_be_saved_into_this_one(project):
    project.risk = project.risk.but(pipeline=pipeline())
    begin(project.risk_models).end(run(project.risk_recipe(), project.table))
    other = Project.suggested(table_of(loans(300, seed=1)))
    with pytest.raises(UserError, match="does not answer"):
        other.save_cut_off(project.risk_models.in_use, ThresholdRule(kind="money"))
    assert other.risk.threshold == ThresholdRule()


@pytest.mark.parametrize(
    ("sample", "recipe_of"),
    [
        ("credit-buckets", Project.risk_recipe),
        ("credit-buckets", Project.grid_recipe),
        ("ibm-attrition", Project.uplift_recipe),
        ("ibm-attrition", Project.uplift_grid_recipe),
    ],
)
def test_an_opened_recipe_is_the_one_that_would_run(sample, recipe_of):
    made = Project.of_sample(sample_named(sample))
    first, second, *_ = made.table.named("number")
    Workspace("ann").read_again(made, made.table.settings.but(missing_codes={first: ("30",)}))
    made.set_role(second, "ignored")
    made.shared = made.shared.but(seed=7, split=Split(kind="hold-out"))
    made.risk = made.risk.but(pipeline=pipeline("tree", "lasso", forced_out=(first,)))
    fresh = Project(sample_named(sample).read())
    open_recipe_into(fresh, recipe_of(made))
    assert recipe_of(fresh) == recipe_of(made)
    assert fresh.reading == made.reading


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (risk_recipe(grid=Grid(variants=(Variant(),)), seed=3), "run it with “risklift compare”"),
        (risk_recipe(target=BAD.but(column="late"), seed=3), "lacks “late”, which the recipe"),
        (
            risk_recipe(target=BAD.but(events=("yes",)), seed=3),
            "does not have the recipe's classes",
        ),
    ],
)
def test_a_recipe_that_does_not_fit_changes_nothing(project, recipe, cause):
    before = project.risk_recipe()
    with pytest.raises(UserError, match=cause):
        open_recipe_into(project, recipe)
    assert project.risk_recipe() == before


def test_a_new_scenario_never_takes_the_place_of_another():
    def scenario(name, amount):
        return Scenario(name=name, shocks=(Shock(column="debt", kind="add", amount=amount),))

    held = Scenarios()
    for name, amount in (("Scenario 2", 1), ("", 2), ("Scenario 2", 3), ("Again", 1)):
        held = held.with_added(scenario(name, amount))
    assert [(one.name, one.shocks[0].amount) for one in held.listed] == [
        ("Scenario 2", 1),
        ("Scenario 3", 2),
        ("Scenario 2 (2)", 3),
        ("Again", 1),
    ]
    with pytest.raises(UserError, match="“Scenario 3” already"):
        held.with_added(scenario("", 2))


@pytest.mark.parametrize(
    "typed",
    [
        "10,000; 20,000",
        "10,000, 20,000",
        "10 000; 20 000",
        "10000,20000",
        "10k 20K",
        "20000;10000;",
    ],
)
def test_cuts_are_read_as_people_write_them(typed):
    assert parse_cuts("limit", typed).cuts == (10_000, 20_000)


def test_a_decimal_comma_is_read_and_a_doubtful_cut_is_named():
    assert parse_cuts("limit", "0,125; 2,5").cuts == (0.125, 2.5)
    for typed in ("10,000,20,000", "10 000 20 000"):
        with pytest.raises(UserError, match="“000” cannot be read"):
            parse_cuts("limit", typed)
