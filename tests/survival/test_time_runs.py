"""Time models against a known truth."""

import numpy as np
import pandas as pd
import pytest

import risklift
from risklift.core.data.time.drift import find_drifts
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.project.project import Project
from tests.examples import table_of
from tests.exports import AS_OF, YEAR, renamed, staff

STAFF = staff(6000, other_rate=0.08, early=2.5)
DATES = {"target": "why", "event": "quit", "start": "hired", "end": "left"}


@pytest.fixture(scope="module")
def result():
    return risklift.train(STAFF.frame, **DATES)


def assert_near_the_truth(risks, truth, result):
    assert risks.notna().tolist() == truth.notna().tolist()
    assert risks.sum() == pytest.approx(truth.sum(), rel=0.1)
    assert risks.corr(truth, method="spearman") > 0.95
    forecast = result.metrics.loc["forecast"]
    assert forecast["low"] < truth.sum() < forecast["high"] < 1.3 * truth.sum()


def test_risks_from_dates_follow_the_time_served_and_allow_for_other_exits(result):
    scores = result.score(STAFF.frame, reasons="none")
    assert_near_the_truth(scores["risk"], STAFF.truth, result)
    assert set(scores["horizon"].dropna()) == {"12 months"}


def test_risks_from_a_duration():
    frame = STAFF.as_durations()
    result = risklift.train(frame, "why", event="quit", duration="months")
    assert_near_the_truth(result.score(frame, reasons="none")["risk"], STAFF.truth, result)
    assert "backtest_auc" not in result.metrics.index


def test_risks_from_a_row_per_period():
    frame = STAFF.as_periods(years=8)
    result = risklift.train(frame, "why", event="quit")
    scores = result.score(frame, reasons="none")
    assert scores["risk"].isna().tolist() == (frame["why"] != "active").tolist()
    latest = scores[frame["period"] == AS_OF].set_index("staff_id")["risk"]
    assert_near_the_truth(STAFF.frame["staff_id"].map(latest), STAFF.truth, result)
    alone = result.score(frame[frame["period"] == AS_OF].drop(columns="why"), reasons="none")
    assert alone.set_index("staff_id")["risk"][latest.dropna().index].tolist() == pytest.approx(
        latest.dropna().tolist()
    )


def test_periods_that_count_each_persons_own_months_are_the_time_served():
    people = staff(2500, seed=3, years=4)
    months = np.ceil(people.as_durations()["months"]).astype(int)
    frame = people.as_durations().loc[months.index.repeat(months)]
    frame = frame.assign(months=frame.groupby(level=0).cumcount() + 1)
    frame["why"] = frame["why"].where(~frame.index.duplicated(keep="last"), "active")
    result = risklift.train(frame.reset_index(drop=True), "why", event="quit")
    assert result.to_dict()["open_rows"] == people.truth.count()
    assert result.metrics.loc["forecast", "value"] == pytest.approx(people.truth.sum(), rel=0.12)


@pytest.mark.parametrize("stragglers", [0, 4])
def test_purged_leavers_are_noticed(stragglers):
    purged = STAFF.frame["left"] < "2021-01-01"
    kept = ~purged | (purged.cumsum() <= stragglers)
    result = risklift.train(STAFF.frame[kept], **DATES)
    assert result.to_dict()["since"] == "2021-01-01"
    risks = result.score(STAFF.frame[kept], reasons="none")["risk"]
    assert_near_the_truth(risks, STAFF.truth[kept], result)


def test_a_whole_file_is_not_called_purged(result):
    assert result.to_dict()["since"] is None


def test_the_back_test_uses_only_what_had_happened_by_then(result):
    frame, cut = STAFF.frame, pd.Timestamp(result.to_dict()["as_of"]) - pd.DateOffset(years=1)
    quit_since = (frame["hired"] <= cut) & (frame["left"] > cut) & (frame["why"] == "quit")
    assert result.metrics.loc["backtest_events", "value"] == quit_since.sum()
    # Had half of them stayed, the model of a year ago would have foreseen just the same.
    stayed = quit_since & (frame.index % 2 == 0)
    other = risklift.train(
        frame.assign(left=frame["left"].mask(stayed), why=frame["why"].mask(stayed)), **DATES
    )
    foreseen = result.metrics.loc["backtest_foreseen"]
    assert other.metrics.loc["backtest_foreseen", "value"] == pytest.approx(
        foreseen["value"], rel=0.01
    )
    assert foreseen["low"] < quit_since.sum() < foreseen["high"]
    assert "poor guide" in other.finding


def test_an_earlier_as_of_date_is_the_file_as_it_then_was():
    frame, cut = staff(1500).frame, pd.Timestamp("2022-06-30")
    then = frame[frame["hired"] <= cut]
    then = then.assign(
        left=then["left"].where(then["left"] <= cut), why=then["why"].where(then["left"] <= cut)
    )
    first, second = (
        risklift.train(one, **DATES, as_of=cut, model="logistic") for one in (frame, then)
    )
    assert first.metrics.loc["forecast", "value"] == pytest.approx(
        second.metrics.loc["forecast", "value"], rel=0.02
    )
    assert first.score(frame)["risk"][then.index].notna().equals(then["left"].isna())


def with_what_stops_at_the_exit(people, seed):
    frame, random = people.frame, np.random.default_rng(seed)
    last = frame["left"].fillna(AS_OF)
    years = (last - frame["hired"]).dt.days / YEAR
    return frame.assign(
        tenure=years.round(1),
        age=(random.uniform(20, 50, len(frame)) + years).round(),
        courses=random.poisson(years),
        grade=np.where(years + random.normal(0, 2, len(frame)) > 4, "senior", "junior"),
        reviewed=last - pd.to_timedelta(random.integers(0, 200, len(frame)), "D"),
    ), years


@pytest.mark.parametrize("shape", ["dates", "duration", "periods"])
def test_leaving_by_a_coin_toss_gives_an_auc_near_a_half(shape):
    people = staff(4000, seed=5, effect=0)
    people.frame, _ = with_what_stops_at_the_exit(people, 5)
    if shape == "periods":  # each row has its own values, but the exit date is on all of them
        frame = (
            staff(4000, seed=5, effect=0).as_periods(12).merge(people.frame[["staff_id", "left"]])
        )
    else:
        frame = people.frame if shape == "dates" else people.as_durations()
    frame, names = renamed(frame)
    duration = {"duration": names["months"]} if shape == "duration" else {}
    result = risklift.train(frame, names["why"], event="quit", **duration)
    assert result.recipe["task"]["kind"] == "time"
    assert result.metrics.loc["auc", "value"] == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("rise", ["with service", "with the calendar"])
@pytest.mark.parametrize("effect", [0, 1])
def test_pay_rises_are_no_cause_of_staying_but_pay_itself_may_be(rise, effect):
    people = staff(5000, seed=6, effect=effect)
    frame, last = people.frame, people.frame["left"].fillna(AS_OF)
    years = (last - (frame["hired"] if rise == "with service" else AS_OF)).dt.days / YEAR
    frame = frame.assign(pay=(frame["pay"] * 1.04**years).round(-1))
    result = risklift.train(frame, **DATES)
    assert any("“pay” drifted" in text and "row per period" in text for text in result.notes)
    risks = result.score(frame, reasons="none")["risk"]
    assert risks.sum() == pytest.approx(people.truth.sum(), rel=0.1)
    if effect:
        assert risks.corr(people.truth) > 0.97
    else:
        assert result.metrics.loc["auc", "value"] < 0.53
        naive = risklift.train(frame, **DATES, keep="pay")
        assert naive.metrics.loc["auc", "value"] > 0.6
        assert result.importances["pay"] < naive.importances["pay"] / 4


def test_columns_that_stand_still_are_seldom_taken_for_drifting():
    alarms = 0
    for seed in range(60):
        people = staff(800, seed, effect=1.5, other_rate=0.05, early=3)
        project = Project.suggested(table_of(people.frame))
        timeline = project.timeline()[0]
        alarms += bool(find_drifts(project.table.frame[["mood", "pay", "team"]], timeline))
        assert timeline.since is None
    assert alarms <= 6


def test_age_is_worked_out_for_each_moment():
    random, rows = np.random.default_rng(0), 4000
    hired = AS_OF - pd.to_timedelta(random.integers(1, 4000, rows), "D")
    born = hired - pd.to_timedelta(random.uniform(40, 59, rows) * YEAR, "D").floor("D")
    left = born + pd.to_timedelta((60 + random.exponential(1, rows)) * YEAR, "D").floor("D")
    frame = pd.DataFrame({"born": born, "hired": hired, "left": left.where(left <= AS_OF)})
    result = risklift.train(frame.assign(x=random.random(rows)), start="hired", end="left")
    risks, ages = result.score(frame.assign(x=0.5))["risk"], (AS_OF - born).days / YEAR
    assert risks[ages < 58.5].max() < 0.03
    assert risks[ages > 60.2].mean() == pytest.approx(1 - np.exp(-1), abs=0.06)
    assert result.features == ["x", "born"]


def test_contributions_add_up_to_the_mean_log_hazard(result):
    rows = STAFF.frame.head(300)
    shares = result.shap(rows)
    assert len(shares.values) == rows["left"].isna().sum()
    assert np.ptp(shares.base_values) < 1e-5
    # For those past their first year the hazards are level, and the risk is close to its formula.
    rate = 12 * np.exp(shares.base_values + shares.values.sum(axis=1))
    risks = result.score(rows)["risk"].dropna()
    assert (rate / (rate + 0.08) * -np.expm1(-rate - 0.08)).tolist() == pytest.approx(
        risks.tolist(), rel=0.12
    )


def test_a_row_with_no_start_is_a_new_case(result):
    rows = STAFF.frame[STAFF.frame["left"].isna()].head(50)
    today = result.score(rows.assign(hired=AS_OF), as_of=AS_OF)["risk"]
    for new in (rows.assign(hired=pd.NaT), rows[["mood", "pay", "team"]]):
        assert result.score(new)["risk"].tolist() == pytest.approx(today.tolist(), rel=1e-3)
    assert today.mean() > 1.5 * result.score(rows.assign(hired=pd.Timestamp("2018")))["risk"].mean()
    assert result.score(STAFF.frame.dropna().head(5))["risk"].isna().all()


def test_a_saved_model_and_its_recipe_give_the_same(result, tmp_path):
    result.save(tmp_path / "model")
    result.save_recipe(tmp_path / "recipe.toml")
    opened = risklift.load(tmp_path / "model")
    assert opened.to_dict() == result.to_dict()
    pd.testing.assert_frame_equal(opened.score(STAFF.frame[:400]), result.score(STAFF.frame[:400]))
    pd.testing.assert_frame_equal(
        risklift.run(tmp_path / "recipe.toml", STAFF.frame).metrics, result.metrics
    )
    opened.report(tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Back-test" in text
    assert "within 12 months" in text


SMALL = staff(700, seed=2, other_rate=0.05)
METHODS = [
    *({"model": name} for name in MODELS.names("risk")[1:]),
    *({"select": name, "model": "logistic"} for name in SELECTORS.names("risk")[1:]),
    *({"balance": name, "model": "logistic"} for name in SAMPLERS.names("risk")[1:]),
    {"select": "lasso"},
    {"balance": "undersample"},
]


@pytest.mark.parametrize("methods", METHODS, ids=lambda one: "-".join(one.values()))
def test_every_method_works_on_fully_observed_windows(methods, tmp_path):
    quick = {"dqn": ("dqn", {"steps": 60_000}), "ga-ann": ("ga-ann", {"generations": 4})}
    methods = methods | {"model": quick.get(methods.get("model"), methods.get("model"))}
    found = risklift.train(SMALL.frame, **DATES, **methods, out=tmp_path / "model")
    risks = risklift.load(tmp_path / "model").score(SMALL.frame)["risk"]
    assert risks.sum() == pytest.approx(SMALL.truth.sum(), rel=0.3)
    assert found.metrics.loc["forecast", "value"] == pytest.approx(SMALL.truth.sum(), rel=0.3)
    assert "backtest_auc" in found.metrics.index


def test_a_comparison_sets_hazards_beside_fixed_windows():
    alone = risklift.train(SMALL.frame, **DATES)
    grid = {"models": [{"name": "auto"}, {"name": "logistic"}]}
    board = risklift.compare(alone.recipe | {"grid": grid}, SMALL.frame).leaderboard
    assert board.loc["Auto", "value"] == pytest.approx(alone.metrics.loc["auc", "value"])
    assert board.loc["Logistic regression", "value"] > 0.6


def test_people_who_are_held_out_together_still_count_as_so_many_exits(result):
    managers = [f"M{number}" for number in np.random.default_rng(0).integers(150, size=6000)]
    grouped = risklift.train(STAFF.frame.assign(manager_id=managers), **DATES)
    assert grouped.importances["mood"] == pytest.approx(result.importances["mood"], rel=0.02)
