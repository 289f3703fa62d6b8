import pandas as pd

from risklift.cli import main
from risklift.core.data.samples import FOLDER
from tests.browser.driving import choose, download, go_to, open_tab, open_table, picture, press, see


def test_from_selectors_to_a_two_stage_model(page, tmp_path):
    open_table(page, None, "Credit buckets (synthetic)")
    go_to(page, "Features")
    press(page, "Compare")
    see(page, "for a held-out AUC of")
    see(page, "The share of folds that kept each column")
    picture(page, "features")
    open_tab(page, "Score against size")
    see(page, "on inner folds")
    picture(page, "features-sizes")
    choose(page, "Selector$", "Q-learning")
    open_tab(page, "How Q-learning searched")
    see(page, "The search in the first fold")
    picture(page, "features-q", 2000)
    choose(page, "Selector$", "Hybrid")
    press(page, "Use it on the Models page")
    press(page, "Train")
    see(page, "in two stages")
    see(page, "Within one bucket")
    picture(page, "two-stages", 2700)

    model = download(page, "Model", tmp_path)
    applicants = pd.read_csv(FOLDER / "synthetic_credit_buckets.csv").head(50)
    applicants.drop(columns=["credit_limit", "repayment"]).to_csv(tmp_path / "new.csv", index=False)
    assert (
        main(["score", str(model), str(tmp_path / "new.csv"), "--out", str(tmp_path / "s.csv")])
        == 0
    )
    scored = pd.read_csv(tmp_path / "s.csv")
    assert scored["risk"].between(0, 1).all()
    assert (scored["bucket"] == applicants["credit_limit"]).mean() > 0.3
