import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from risklift.cli import main
from risklift.core.data.settings import ReadSettings, SettingNeededError
from risklift.core.data.splits import Split
from risklift.core.engine.run import run
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.present.report import report
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.use import editing
from risklift.core.use.scoring.scored_file import SCORE, ScoredFile
from risklift.core.use.waterfall import waterfall
from tests.examples import loans, risk_recipe, staff, table_of, uplift_recipe

PLANTED = {"loan_id": "ZQX-77123", "debt": 987.654321, "income": 7654321.25, "job": "astronaut"}
FORMAT_1 = Path(__file__).parents[1] / "store" / "format-1"


def scored(result, frame, reasons="none", suffix=".csv"):
    return ScoredFile.of(
        result, frame.to_csv(index=False).encode(), "new.csv", ReadSettings(), reasons, suffix
    )


@pytest.mark.parametrize("model", MODELS.names("risk"))
def test_every_way_of_scoring_agrees_and_no_planted_value_is_handed_over(model, tmp_path):
    frame = loans()
    frame.loc[7, list(PLANTED)] = list(PLANTED.values())
    table = table_of(frame)
    result = run(risk_recipe(model, split=Split(kind="hold-out")), table)
    in_app = pd.read_csv(io.BytesIO(scored(result, frame).content))["risk"]
    (tmp_path / "m").write_bytes(model_bytes(result))
    frame.to_csv(tmp_path / "f.csv", index=False)
    assert (
        main(
            [
                "score",
                *(str(tmp_path / name) for name in ("m", "f.csv")),
                "--out",
                str(tmp_path / "s.csv"),
            ]
        )
        == 0
    )
    assert pd.read_csv(tmp_path / "s.csv")["risk"].equals(in_app)
    for row in (0, 7, frame["income"].isna().idxmax()):
        case = editing.variants(result.model, editing.values_of(result.model, table.frame, row))
        assert waterfall(result.model, case).probability == pytest.approx(in_app[row], abs=1e-9)

    with zipfile.ZipFile(tmp_path / "m") as archive:
        text = archive.read("manifest.json").decode() + report(result)
        arrays = [np.load(archive.open(name)).ravel() for name in archive.namelist()[1:]]
    assert not [value for value in PLANTED.values() if str(value)[:8] in text]
    scaled = result.model.classifier.preparation.encode(table.frame.iloc[[7]])[0, :2]
    numbers = np.concatenate(arrays)[:, None]
    found = np.isclose(numbers, [*scaled, PLANTED["debt"], PLANTED["income"]], rtol=1e-7, atol=0)
    assert result.model.holds_rows == (model == "svm")
    assert result.model.holds_rows or not found.any()


@pytest.fixture(scope="module")
def result():
    return run(risk_recipe(), table_of(loans(2000)))


def test_drift_and_performance_on_a_new_file(result):
    new = loans(2000, seed=1)
    steady = scored(result, new).checks
    assert max(steady.drift.values()) < 0.05
    assert steady.metrics["auc"].value == pytest.approx(
        result.summary.metrics["auc"].value, abs=0.04
    )
    shifted = scored(result, new.assign(debt=new["debt"] + 10).drop(columns="bad")).checks
    assert [name for name, index in shifted.drift.items() if index > 0.25] == [SCORE, "debt"]
    assert not shifted.metrics


RATES = {
    "signed": lambda debt: debt.map("{}%".format),
    "plain": lambda debt: debt,
    "fraction": lambda debt: debt / 100,
}


@pytest.mark.parametrize(
    ("trained", "new"),
    [("signed", "fraction"), ("fraction", "signed"), ("signed", "plain"), ("plain", "signed")],
)
@pytest.mark.parametrize("rows", [1, 50])
def test_percentages_are_scored_on_the_training_scale(trained, new, rows):
    def written(frame, way):
        return frame.assign(debt=RATES[way](frame["debt"]))

    model = open_model(model_bytes(run(risk_recipe(), table_of(written(loans(), trained)))))
    alike, unlike = (
        pd.read_excel(
            io.BytesIO(scored(model, written(loans(rows, 1), way), suffix=".xlsx").content),
            engine="openpyxl",
        )
        for way in (trained, new)
    )
    assert unlike["risk"].tolist() == pytest.approx(alike["risk"].tolist())
    assert unlike["debt"].tolist() == pytest.approx(RATES[new](loans(rows, 1)["debt"]).tolist())


def test_codes_and_truths_in_another_spelling_score_the_same():
    def written(frame, grades, truths):
        jobs = dict(zip(sorted(set(frame["job"])), grades, strict=True))
        return frame.assign(job=frame["job"].map(jobs), debt=np.where(frame["debt"] > 40, *truths))

    trained, resaved = (["01", "02", "03"], ["Yes", "No"]), ([1, 2, 3], ["TRUE", "FALSE"])
    model = run(risk_recipe(), table_of(written(loans(), *trained)))
    alike, unlike = (scored(model, written(loans(30, 1), *way)) for way in (trained, resaved))
    assert unlike.first_rows["risk"].equals(alike.first_rows["risk"])


def test_a_guessed_decimal_mark_that_training_contradicts_is_asked_for(result):
    new = loans(3).assign(income=["21.622", "33.401", "19.005"])
    with pytest.raises(SettingNeededError, match="“income” reads as about 21"):
        scored(result, new)


def test_codes_for_blanks_given_at_scoring_are_heeded(result):
    new = loans(30, 1)
    source = new.fillna(-999).to_csv(index=False).encode()
    settings = ReadSettings(missing_codes={"income": ("-999",)})
    coded = ScoredFile.of(result, source, "new.csv", settings, "none", ".csv")
    assert coded.first_rows["risk"].equals(scored(result, new).first_rows["risk"])
    assert new["income"].head(10).isna().any()


def test_a_download_keeps_the_files_decimal_comma(result):
    new = loans(30, 1)
    source = new.to_csv(index=False, sep=";", decimal=",").encode()
    content = ScoredFile.of(result, source, "new.csv", ReadSettings(), "none", ".csv").content
    found = pd.read_csv(io.BytesIO(content), sep=";", decimal=",")
    assert found.equals(pd.read_csv(io.BytesIO(scored(result, new).content)))


def test_reasons_are_for_flagged_rows_unless_all_are_asked_for(result):
    flagged, everyone = (
        pd.read_csv(io.BytesIO(scored(result, loans(200, 1), which).content))
        for which in ("quick", "all")
    )
    assert flagged["reason 1"].notna().equals(flagged["decision"] == "flagged")
    assert everyone["reason 1"].count() > flagged["reason 1"].count()


def test_a_workbook_keeps_ids_and_numbers_and_runs_nothing(result):
    texts = ["=1+1", "{=SUM(A1)}", "http://a.test", "@x"]
    new = loans(4).assign(debt=-2.5, job=["new", None, "NURSE", "clerk"], **{"=remark": texts})
    sheet = openpyxl.load_workbook(io.BytesIO(scored(result, new, "all", ".xlsx").content)).active
    columns = {column[0]: list(column[1:]) for column in sheet.iter_cols(values_only=True)}
    assert (columns["loan_id"][1], columns["debt"][0], columns["=remark"]) == ("00001", -2.5, texts)
    assert not [cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]


def test_reports_have_every_section(result):
    risk, uplift = report(result), report(run(uplift_recipe(), table_of(staff()[0])))
    for title in (
        "Finding",
        "Data and exclusions",
        "Method",
        "Held-out results",
        "Drivers",
        "Limits",
    ):
        assert f"<h2>{title}</h2>" in risk
        assert f"<h2>{title}</h2>" in uplift
    assert result.summary.data_digest in risk
    assert "<h2>Fairness</h2>" in risk
    assert "The ranking is supported" in uplift


@pytest.mark.parametrize(
    "name", ["auto", "svm", "dqn", "scorecard", "two-stage", "uplift", "lgwum"]
)
def test_format_1_files_still_open_and_score_the_same(name):
    opened = open_model((FORMAT_1 / f"{name}.risklift").read_bytes())
    expected = pd.read_csv(FORMAT_1 / "scores.csv")
    found = pd.read_csv(io.BytesIO(scored(opened, pd.read_csv(FORMAT_1 / "rows.csv")).content))
    assert found["risk" if "risk" in found else "uplift"].tolist() == pytest.approx(
        expected[name].tolist(), abs=1e-6
    )
    assert "<h2>Finding</h2>" in report(opened)
