import re

import pandas as pd
from playwright.sync_api import expect

from risklift.core.data.samples import FOLDER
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


def test_the_officers_whole_job(page, new_page, app_url, tmp_path):
    path = open_table(page, "hmeq.csv", "German credit") or FOLDER / "german_credit.csv"
    book = pd.read_csv(path)
    amount = "LOAN" if "LOAN" in book else "credit_amount"
    press(page, "Train a risk model")
    see(page, "On held-out rows")

    go_to(page, "Cut-off")
    choose(page, "Scaled by", amount)
    expect(page.get_by_label("Loss on a bad loan")).to_have_value("0.6")
    press(page, "Use this cut-off")
    see(page, "Saved with the model")
    cut_off = re.search(r"risk of ([\d.]+%)", see(page, "Draw the line at").inner_text())[1]
    picture(page, "cut-off", 900)
    open_tab(page, "Who bears it")
    see(page, "Grey groups")
    picture(page, "fairness", 1100)

    go_to(page, "What-if")
    see(page, f"refused, as the cut-off is {cut_off}")
    see(page, "The average case")
    open_tab(page, "What would change the decision")
    picture(page, "what-if-changes", 1000)
    press(page, "Try it")
    see(page, re.compile("With your edits, the risk is .*: accepted"))
    open_tab(page, "Why")
    see(page, re.compile("^After$"))
    picture(page, "what-if", 1100)
    open_tab(page, "The whole book")
    choose(page, "Exposure", amount)
    press(page, "Add scenario")
    see(page, "The expected loss goes from")
    picture(page, "what-if-book", 800)

    go_to(page, "Score and report")
    expect(page.get_by_text("Stale")).to_have_count(0)
    saved = download(page, "Model", tmp_path)
    model = open_model(saved.read_bytes()).model
    assert f"{model.threshold:.1%}" == cut_off

    auditor = new_page(app_url)
    auditor.goto("/score")
    see(auditor, "or open one that you saved")
    auditor.locator("input[type=file]").set_input_files(saved)
    see(auditor, "On held-out rows")
    book.sample(300, random_state=0).to_csv(tmp_path / "applicants.csv", index=False)
    upload(auditor, tmp_path / "applicants.csv", -1)
    see(auditor, "Performance on this file")
    picture(auditor, "score", 1700)
    scores = pd.read_csv(download(auditor, "Scores", tmp_path))
    assert (scores["risk"] >= model.threshold).equals(scores["reason 1"].notna())

    auditor.goto(download(auditor, "Report", tmp_path).as_uri())
    see(auditor, f"Rows are refused from a risk of {cut_off}")
    expect(auditor.locator("figure .plot-container")).to_have_count(5)
    picture(auditor, "report", 5200)
