"""Each field that feeds a download or a save is typed into, and the button is clicked at once."""

from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from risklift.core.store.model_file import open_model
from risklift.core.store.recipe_file import open_recipe
from tests.browser.driving import (
    choose,
    download,
    download_button,
    go_to,
    open_tab,
    picture,
    press,
    see,
    settle,
    upload,
)
from tests.browser.test_uplift_journey import train_on
from tests.examples import loans, staff

# Milliseconds for which the mouse is held down. A slow click gives the page time to redraw.
HOLDS = (0, 600)


def type_in(page, label, value):
    """With no Enter, so that the server knows nothing of it yet."""
    box = page.get_by_label(label, exact=True).locator("visible=true").first
    box.click()
    box.press("ControlOrMeta+a")
    box.press_sequentially(str(value))


def type_and_press(page, label, value, button, hold=0):
    type_in(page, label, value)
    page.get_by_role("button", name=button, exact=True).first.click(delay=hold)
    settle(page)


def type_and_download(page, label, value, button, hold=0):
    type_in(page, label, value)
    with page.expect_download() as coming:
        download_button(page, button).click(delay=hold)
    settle(page)
    return coming.value


def unfold(page, title):
    see(page, title).click()
    page.wait_for_timeout(600)  # a list that is opened while the box still slides closes again


def trained_on_loans(page, folder):
    loans().to_csv(folder / "loans.csv", index=False)
    page.goto("/")
    upload(page, folder / "loans.csv")
    go_to(page, "Models")
    choose(page, "^Model$", "Logistic regression")
    press(page, "Train")
    see(page, "On held-out rows")


def test_the_list_and_the_pilot_follow_what_was_just_typed(page, tmp_path):
    def listed(label, value, hold, button="List by uplift"):
        return pd.read_csv(type_and_download(page, label, value, button, hold).path())

    train_on(page, staff(3000)[0], tmp_path)
    open_tab(page, "The list")
    for more, hold in enumerate(HOLDS):
        assert len(listed("Most people", 37 + more, hold)) == 37 + more
    choose(page, "Limit", "Budget")
    for more, hold in enumerate(HOLDS):
        assert len(listed("Budget", 6000 + 1200 * more, hold)) == 60 + 12 * more
        assert len(listed("Cost per person", 200, hold)) == 30 + 6 * more
        assert len(listed("Cost per person", 100, hold)) == 60 + 12 * more
    choose(page, "Limit", "No limit")
    for value, hold in zip((500, 1000), HOLDS, strict=True):
        least = listed("Value of a good outcome", value, hold)["uplift"].min()
        assert least == pytest.approx(100 / value, abs=0.02)

    open_tab(page, "Pilot")
    for gain, hold in zip((20, 30), HOLDS, strict=True):
        pilot = listed("Smallest gain worth finding (points)", gain, hold, "Pilot list")
        see(page, f"A pilot needs {len(pilot)} people")
        see(page, f"a gain of {gain} points")
    for seed, hold in enumerate(HOLDS, 1):
        file = type_and_download(page, "Seed of the draw", seed, "Pilot list", hold)
        assert file.suggested_filename == f"staff-pilot-seed-{seed}.csv"
        assert not pd.read_csv(file.path()).equals(pilot)
        assert Path(file.path()).read_bytes() == download(page, "Pilot list", tmp_path).read_bytes()

    # A number that the field refuses gives no file, and certainly not the last one again.
    files = []
    page.on("download", lambda file: files.append(file.suggested_filename))
    type_in(page, "Smallest gain worth finding (points)", 70)
    download_button(page, "Pilot list").click()
    expect(page.get_by_label("Smallest gain worth finding (points)", exact=True)).to_be_focused()
    settle(page)
    listed("Smallest gain worth finding (points)", 25, 0, "Pilot list")
    assert len(files) == 1


def test_the_cut_off_and_scenarios_keep_what_was_just_typed(page, tmp_path):
    trained_on_loans(page, tmp_path)
    for more, hold in enumerate(HOLDS):
        go_to(page, "Cut-off")
        type_and_press(page, "Loss on a bad loan", 7000 + more, "Use this cut-off", hold)
        see(page, "Saved with the model")
        type_and_press(page, "Gain on a good loan", 900 + more, "Use this cut-off", hold)
        see(page, "Saved with the model")
        # An emptied field would otherwise be saved as zero.
        page.get_by_label("Loss on a bad loan", exact=True).fill("")
        page.get_by_role("button", name="Use this cut-off").click(delay=hold)
        expect(page.get_by_label("Loss on a bad loan", exact=True)).to_be_focused()
        go_to(page, "Score and report")
        rule = open_model(download(page, "Model", tmp_path).read_bytes()).task.threshold
        assert (rule.loss, rule.gain) == (7000 + more, 900 + more)

    go_to(page, "What-if")
    open_tab(page, "The whole book")
    choose(page, "Exposure", "income")
    for more, hold in enumerate(HOLDS):
        type_and_press(page, "Percent", 21 + more, "Add scenario", hold)
        see(page, f"(debt +{21 + more}%, for all open rows), the model expects")
        type_and_press(page, "Loss rate", f"0.{6 + more}", "Add scenario", hold)
        see(page, f"An event costs {6 + more}0% of income")
        type_and_press(page, "Name", f"Slump {more}", "Add scenario", hold)
        see(page, f"Under “Slump {more}”")
    expect(page.locator('[class*="st-key-button-remove"]')).to_have_count(6)
    picture(page, "scenarios", 1400)


def test_training_and_a_runs_files_follow_what_was_just_typed(page, tmp_path):
    trained_on_loans(page, tmp_path)
    unfold(page, "Options")
    see(page, "Predict a credit bucket first").click()
    settle(page)
    choose(page, "^Bucket$", "debt")
    for run, (label, value) in enumerate((("Cut at", "35; 45"), ("Seed", 7), ("Folds", 3))):
        type_and_press(page, label, value, "Train", HOLDS[run % 2])
        see(page, "in two stages" + f" ({run + 1})" * bool(run))
        settle(page)
    recipe = open_model(download(page, "Model", tmp_path).read_bytes()).recipe
    assert (recipe.task.first.target.cuts, recipe.seed, recipe.split.folds) == ((35, 45), 7, 3)

    open_tab(page, "Runs")
    for name, hold in zip(("Champion", "Challenger"), HOLDS, strict=True):
        file = type_and_download(page, "Name", name, "Recipe", hold)
        assert file.suggested_filename == f"loans-{name}.toml"
    choose(page, "^Run$", "Run 1")
    type_and_press(page, "Name", "Plain", "Use it")
    see(page, "“Plain” is in use")
    picture(page, "runs", 720)


def test_a_reading_a_grid_and_a_treatment_follow_what_was_just_typed(page, tmp_path):
    staff(600)[0].assign(pay=[-1, *range(599)]).to_csv(tmp_path / "staff.csv", index=False)
    page.goto("/")
    upload(page, tmp_path / "staff.csv")
    unfold(page, "Read it differently")
    page.get_by_role("button", name="Read the file again").scroll_into_view_if_needed()
    settle(page)
    choose(page, "Another code", "pay")
    type_and_press(page, "The code", -1, "Read the file again")
    see(page, "“-1” counted as missing")

    go_to(page, "Models")
    open_tab(page, "Compare many")
    unfold(page, "Options")
    choose(page, "^Cut-off$", "A fixed probability")
    type_in(page, "Flag from", 0.3)
    type_in(page, "Column limit", 2)
    type_and_press(page, "Repeats", 2, "Compare")
    recipe = open_recipe(download(page, "Recipe", tmp_path).read_bytes())
    assert (recipe.task.threshold.probability, recipe.task.pipeline.max_features) == (0.3, 2)
    assert recipe.grid.repeats == 2

    go_to(page, "Uplift")
    choose(page, "^Treatment$", "pay")
    type_and_press(page, "Threshold", 250, "Train")
    saved = download(page, "Model", tmp_path)
    assert open_model(saved.read_bytes()).task.treatment.cuts == (250,)

    go_to(page, "Data")
    see(page, "Open a recipe or a saved model").click()
    page.locator("input[type=file]").last.set_input_files(saved)
    see(page, "is now the model in use")
    go_to(page, "Targeting")
    see(page, "a saved model that was trained on")
    picture(page, "targeting-saved", 720)


def test_a_kind_edited_in_a_tab_with_an_earlier_file_leaves_the_open_one_alone(page, tmp_path):
    trained_on_loans(page, tmp_path)
    earlier = page.context.new_page()
    earlier.goto("/")
    see(earlier, "“loans.csv” has")
    go_to(page, "Data")
    see(page, "Open another file").click()
    press(page, "German credit")
    press(page, "Train a risk model")
    see(page, "On held-out rows")

    editor = earlier.get_by_test_id("stDataFrame").first
    editor.scroll_into_view_if_needed()
    editor.click(position={"x": 30, "y": 35 * 5 + 18})  # the row of "noise"
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        earlier.wait_for_timeout(200)
        earlier.keyboard.press(key)
    earlier.get_by_role("option", name="text").click()
    see(earlier, "It is free text")
    see(earlier, "“loans.csv” has")

    page.reload()
    see(page, "german_credit.csv")
    see(page, "On held-out rows")
    expect(page.get_by_text("Stale")).to_have_count(0)
