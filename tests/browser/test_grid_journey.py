import re

from playwright.sync_api import expect

from tests.browser.driving import choose, go_to, open_tab, open_table, picture, press, see


def test_a_grid_outlasts_a_page_change_and_cancelling_keeps_finished_cells(page):
    open_table(page, None, "Firms (synthetic)")
    go_to(page, "Models")
    open_tab(page, "Compare many")
    press(page, "Compare")
    go_to(page, "Explore")
    go_to(page, "Models")
    see(page, "leads on AUC")
    see(page, "marks the leader and its ties")
    picture(page, "grid", 1800)

    for model in ("Auto", "Genetic", "Deep Q"):
        choose(page, "Models", model)
    press(page, "Compare")
    see(page, re.compile(r"[1-9] of 10 done"))
    press(page, "Cancel")
    see(page, "of 10 had finished, and are kept")
    press(page, "Make it the model in use")
    see(page, "On held-out rows")
    expect(page.get_by_text("Stale")).to_have_count(0)
