import pytest

from tests.browser.driving import (
    choose,
    download,
    enter,
    go_to,
    open_tab,
    picture,
    press,
    see,
    upload,
)
from tests.exports import read_sheets


def test_from_the_personnel_sample_to_a_costed_list(page, tmp_path):
    page.goto("/")
    picture(page, "time-start", 720)
    press(page, "Personnel export (synthetic)")
    see(page, "within 12 months? So far")
    picture(page, "time-data", 1300)
    go_to(page, "Explore")
    choose(page, "By", "overtime")
    picture(page, "time-explore", 900)
    open_tab(page, "By time served")
    picture(page, "time-served", 720)
    go_to(page, "Data")
    press(page, "Train a risk model")
    see(page, "In a back-test")
    picture(page, "time-models", 1500)
    go_to(page, "Explain")
    open_tab(page, "One case")
    see(page, "The risk over time")
    picture(page, "time-case", 1300)
    go_to(page, "Forecast")
    choose(page, "An event costs", "annual_salary")
    enter(page, "Share", 0.5)
    see(page, "times 0.5")
    picture(page, "time-forecast", 1300)
    open_tab(page, "By group")
    choose(page, "Group by", "department")
    picture(page, "time-groups", 1100)
    open_tab(page, "Ranked list")
    picture(page, "time-list", 1100)
    # Typed, but not confirmed.
    page.get_by_label("Share", exact=True).fill("2")
    sheets = read_sheets(download(page, "Excel workbook", tmp_path), None)
    listed = sheets["Ranked list"]
    assert listed["exit_date"].isna().all()
    assert listed["expected cost"].tolist() == pytest.approx(
        (listed["risk within 12 months"] * listed["annual_salary"] * 2).tolist()
    )
    assert sheets["By group"].columns[0] == "department"


def test_the_dated_loans_have_vintages(page):
    page.goto("/")
    press(page, "Dated loans (synthetic)")
    press(page, "Train a risk model")
    see(page, "In a back-test")
    go_to(page, "Cut-off")
    open_tab(page, "Vintages")
    see(page, "by vintage")
    picture(page, "time-vintages", 1200)


@pytest.mark.parametrize(
    ("name", "open_cases"),
    [("HRDataset_v14.csv", "207"), ("MFG10YearTerminationData.csv", "4,799")],
)
def test_a_real_export_goes_from_upload_to_a_forecast(page, public_file, name, open_cases):
    page.goto("/")
    upload(page, public_file(name))
    picture(page, f"time-data-{name[:3]}", 900)
    press(page, "Train a risk model")
    see(page, "In a back-test")
    go_to(page, "Forecast")
    see(page, f"Of the {open_cases} open cases")
    picture(page, f"time-forecast-{name[:3]}", 1000)
