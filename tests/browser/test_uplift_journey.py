import pandas as pd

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
from tests.examples import staff


def train_on(page, frame, folder):
    frame.to_csv(folder / "staff.csv", index=False)
    page.goto("/")
    upload(page, folder / "staff.csv")
    go_to(page, "Uplift")
    for label, option in (("Outcome", "stayed"), ("Treatment", "coached")):
        choose(page, label, option)
    press(page, "Train")
    see(page, "Qini curve")
    go_to(page, "Targeting")


def test_from_an_upload_to_the_downloaded_list(page, tmp_path):
    frame = staff(3000)[0].assign(staff_id=[f"{number:05}" for number in range(3000)])
    train_on(page, frame, tmp_path)
    enter(page, "Most people", 120)
    see(page, "Treating the 120 with the highest uplift")
    picture(page, "targeting", 1050)
    open_tab(page, "The list")
    picture(page, "targeting-list", 1000)
    listed = pd.read_csv(download(page, "List by uplift", tmp_path), dtype={"staff_id": str})
    people = frame.set_index("staff_id").loc[listed["staff_id"]]
    assert len(people) == len(people.query("stayed == 1 and coached == 0")) == 120
    assert (people["skill"] > 0).mean() > 0.9  # those whom it truly helps; by lot, half
    assert listed["uplift"].is_monotonic_decreasing

    open_tab(page, "Groups")
    see(page, "Persuadable")
    picture(page, "targeting-groups", 1200)
    open_tab(page, "Drivers")
    see(page, "What drives uplift")
    picture(page, "targeting-drivers", 1000)
    open_tab(page, "Score a new file")
    frame.drop(columns=["stayed", "coached"]).to_csv(tmp_path / "new.csv", index=False)
    upload(page, tmp_path / "new.csv")
    scored = pd.read_csv(download(page, "Scores", tmp_path), dtype={"staff_id": str})
    assert scored["staff_id"].tolist() == frame["staff_id"].tolist()
    assert scored["uplift"].corr(frame["skill"]) > 0.5


def test_from_an_unproven_ranking_to_a_pilot(page, tmp_path):
    train_on(page, staff(800, effect=lambda skill: 0)[0], tmp_path)
    see(page, "The ranking by uplift is unproven")
    open_tab(page, "Pilot")
    picture(page, "targeting-pilot", 1100)
    pilot = pd.read_csv(download(page, "Pilot list", tmp_path))
    assert (pilot["pilot arm"] == "treat").mean() == 0.5
    assert pilot["staff_id"].is_unique
