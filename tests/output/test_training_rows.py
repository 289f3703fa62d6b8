"""What is shown of the rows that a model learnt from."""

import re

from risklift.core.data.splits import Split
from risklift.core.data.target import Target
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.run import run
from risklift.core.present.figures.balance import balance_picture
from risklift.core.present.report import report
from tests.examples import loans, risk_recipe, table_of

HOLD_OUT = Split(kind="hold-out")


def table_row(html, *cells):
    return re.search(r"</t[dh]>\s*<t[dh][^>]*>".join(map(re.escape, cells)), html)


def test_the_rare_class_is_drawn_last_and_the_report_has_the_counts():
    repaid = Target(column="bad", events=("0",), non_events=("1",))
    result = run(risk_recipe(target=repaid, sampler="smote", split=HOLD_OUT), table_of(loans()))
    traces = balance_picture(result.evidence.balance, ["rare", "common"]).data
    assert [trace.name for trace in traces] == ["common: kept", "rare: made", "rare: kept"]
    (rare, common), html = result.summary.balance.before, report(result)
    assert table_row(html, "1", str(rare), str(common))
    assert "Rows are refused" in html


def test_the_report_has_the_genetic_networks_clusters():
    model = Choice(name="ga-ann", options={"generations": 2, "population": 2})
    result = run(risk_recipe(model, split=HOLD_OUT), table_of(loans()))
    kept = [str(cluster.kept) for cluster in result.summary.clusters]
    assert len(kept) > 1
    assert table_row(report(result), "Rows kept", *kept)
