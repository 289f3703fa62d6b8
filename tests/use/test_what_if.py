import numpy as np
import pytest

from risklift.core.data.identifiers import case_name, find_case
from risklift.core.data.reading.read import read_table
from risklift.core.data.settings import ReadSettings
from risklift.core.engine.result import Explanation
from risklift.core.engine.run import run
from risklift.core.tasks.risk.outlook import Outlook
from risklift.core.tasks.risk.reasons import reasons
from risklift.core.use import editing
from risklift.core.use.cases import risky_row
from risklift.core.use.changes import find_changes, locked_at_first
from risklift.core.use.scenarios import Exposure, Scenario, Shock, responses
from tests.examples import loans, risk_recipe, table_of

TABLE = table_of(loans(2000).rename(columns={"noise": "age"}))
FRAME = TABLE.frame


@pytest.fixture(scope="module", params=["logistic", "lightgbm"])
def model(request):
    return run(risk_recipe(request.param), TABLE).model


def risk_of(model, values, changes=None):
    return model.probabilities(editing.variants(model, values, [changes or {}]))[0, 1]


def test_advice_crosses_the_cut_off_within_its_limits_and_never_touches_blanks(model):
    assert locked_at_first(model) == ["age"]
    advised = 0
    for row in range(40):
        values = editing.values_of(model, FRAME, row)
        flagged = risk_of(model, values) >= model.threshold
        found = find_changes(model, values, FRAME, {"age": "locked", "income": "up"})
        assert len({frozenset(one.changes) for one in found}) == len(found) <= 3
        advised += bool(found)
        for one in found:
            assert one.risk == pytest.approx(risk_of(model, values, one.changes))
            assert (one.risk >= model.threshold) != flagged
            assert "age" not in one.changes
            assert all(
                values[name] is not None and new is not None for name, new in one.changes.items()
            )
            assert "income" not in one.changes or one.changes["income"] > values["income"]
    assert advised == 40


def test_advice_is_small_and_there_may_be_none(model):
    values = editing.typical_values(model) | {"debt": 60.0, "job": "clerk"}
    locked = dict.fromkeys(["age", "income", "job"], "locked")
    (advice,) = find_changes(model, values, FRAME, locked)
    assert risk_of(model, values, {"debt": advice.changes["debt"] + 2.5}) >= model.threshold
    assert find_changes(model, values, FRAME, locked | {"debt": "up"}) == []


def test_values_beyond_the_training_range_are_flagged(model):
    values = editing.typical_values(model)
    assert editing.out_of_range(model, values) == []
    assert "“debt” is outside" in editing.out_of_range(model, values | {"debt": 500.0})[0]


def test_a_shock_is_the_same_as_scoring_the_changed_file(model):
    shocks = (
        Shock(column="debt", kind="add", amount=5),
        Shock(column="income", kind="percent", amount=-10),
    )
    exposure = Exposure(column="income", loss_rate=0.5)
    scenarios = [
        Scenario(name="squeeze", shocks=shocks, segment=("job", "nurse"), exposure=exposure),
        Scenario(name="clerks", shocks=(Shock(column="job", kind="set", amount="clerk"),)),
    ]
    outlook = Outlook(FRAME, model.probabilities(FRAME)[:, 1:], 0, 1, None, False)
    books = responses(model, outlook, scenarios)
    (base, squeeze), (_, clerks) = (books[one.book] for one in scenarios)
    assert clerks.loss is None
    nurses = FRAME[FRAME["job"] == "nurse"]
    changed = nurses.assign(debt=nurses["debt"] + 5, income=nurses["income"] * 0.9)
    risk = model.probabilities(changed)[:, 1]
    assert (squeeze.events, squeeze.loss) == pytest.approx(
        (risk.sum(), (risk * changed["income"]).sum() / 2)
    )
    assert base.events == pytest.approx(model.probabilities(nurses)[:, 1].sum())
    assert squeeze.flagged == base.flagged + squeeze.newly_flagged - squeeze.newly_passed
    assert clerks.events == pytest.approx(
        model.probabilities(FRAME.assign(job="clerk"))[:, 1].sum()
    )


def test_reasons_name_what_raises_the_risk_in_order(model):
    case = editing.variants(model, {"debt": 70.0, "income": None, "job": "clerk", "age": 0.0})
    found = reasons(model, case, "").iloc[0].tolist()
    assert found[:2] == ["debt is 70", "income is blank"]
    assert not np.isin(found, "job is clerk").any()


def test_the_first_case_can_be_found_among_ids_that_end_in_point_zero_or_are_blank():
    ids = [f"{1000 + row}.0" if row % 10 != 5 else None for row in range(100)]
    table = read_table(
        loans(100).assign(loan_id=ids).to_csv(index=False).encode(),
        "made.csv",
        ReadSettings(kinds={"loan_id": "id"}),
    )
    # Risk rises with the row, so the 85th percentile of all rows has no ID.
    sample = Explanation(table.frame, np.arange(100.0).reshape(-1, 1, 1))
    assert risky_row(sample, table.frame, None) == 85
    row = risky_row(sample, table.frame, "loan_id")
    assert case_name(table, "loan_id", row) == "1084.0"
    assert find_case(table, "loan_id", "1084.0") == row
