import pytest
from playwright.sync_api import expect

from risklift.core.store.model_file import open_model
from tests.browser.driving import (
    choose,
    download,
    go_to,
    open_tab,
    open_table,
    picture,
    press,
    see,
    upload,
)
from tests.examples import loans


def test_from_a_loan_file_to_a_waterfall(page, tmp_path):
    page.goto("/")
    see(page, "Or try a sample")
    picture(page, "start", 720)
    open_table(page, "hmeq.csv", "German credit")
    picture(page, "data")
    press(page, "Train a risk model")
    see(page, "Cancel")

    go_to(page, "Explore")
    see(page, "an imbalance of")
    picture(page, "explore", 1000)
    open_tab(page, "What goes with what")
    see(page, "Spearman")
    picture(page, "explore-heatmap")

    go_to(page, "Models")
    see(page, "On held-out rows")
    see(page, "Confusion matrix")
    picture(page, "models", 1900)
    auc = open_model(download(page, "Model", tmp_path).read_bytes()).summary.metrics["auc"]
    assert auc.value > 0.75
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(f"{auc.value:.3f}")

    go_to(page, "Explain")
    see(page, "Which way it moves it")
    picture(page, "explain")
    open_tab(page, "One column")
    picture(page, "explain-column", 800)
    open_tab(page, "One case")
    see(page, "The average case")
    picture(page, "explain-case", 900)

    # Neither a file that will not read nor a reload costs anything.
    go_to(page, "Data")
    see(page, "Open another file").click()
    (tmp_path / "empty.csv").touch()
    upload(page, tmp_path / "empty.csv")
    see(page, "is empty")
    page.reload()
    go_to(page, "Models")
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(f"{auc.value:.3f}")
    choose(page, "Model", "Decision tree")
    see(page, "Stale")


@pytest.mark.parametrize("public_name", ["WA_Fn-UseC_-HR-Employee-Attrition.csv", None])
def test_from_the_ibm_file_to_a_qini_curve(page, public_name):
    uploaded = open_table(page, public_name, "IBM attrition")
    go_to(page, "Uplift")
    if uploaded:
        choose(page, "Treatment", "OverTime")
        choose(page, "Treated", "No (1,054)")
    press(page, "Train")
    see(page, "On average the action helps")
    see(page, "Qini curve")
    see(page, "Top tenth")
    picture(page, "uplift", 1900)


def test_a_second_file_with_the_same_columns_keeps_its_event(page, tmp_path):
    page.goto("/")
    for seed in (0, 1):
        frame = loans(seed=seed)
        frame.to_csv(path := tmp_path / f"month-{seed}.csv", index=False)
        if seed:
            page.get_by_text("Open another file or a sample").click()
        upload(page, path)
    expect(page.get_by_role("combobox", name="The event")).to_have_value(f"1 ({sum(frame['bad'])})")
    press(page, "Train a risk model")
    see(page, "a case with bad = 1")
    go_to(page, "Explain")
    open_tab(page, "One case")
    case = page.get_by_role("textbox", name="loan").input_value()
    go_to(page, "What-if")
    expect(page.get_by_role("textbox", name="loan")).to_have_value(case)


def test_a_file_with_two_doubts_is_settled_one_by_one(page, tmp_path):
    frame = loans().assign(
        pay=["1,234", "5,678", "-9"] * 200, start=["03/04/2021", "05/06/2021"] * 300
    )
    frame.loc[:5, "income"] = 99999999
    frame.round({"debt": 0, "income": 0, "noise": 0}).convert_dtypes().to_csv(
        path := tmp_path / "doubtful.csv", index=False
    )
    page.goto("/")
    upload(page, path)
    for label, answer in (("Decimal mark", "Point"), ("Dates", "Day first")):
        see(page, f"{label}: choose this")
        choose(page, label, answer)
        press(page, "Read the file again")
    press(page, "Read as blanks")
    see(page, "“99999999” counted as missing")
    page.get_by_test_id("stDataFrame").first.hover()
    expect(page.get_by_role("button", name="Fullscreen").first).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)
