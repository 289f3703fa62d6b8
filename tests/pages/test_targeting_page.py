from tests.examples import staff


def trained_on(visit, frame):
    visit.upload(frame).go("uplift").set("selectbox", "Outcome", "stayed")
    visit.set("selectbox", "Good", "1").set("selectbox", "Treatment", "coached")
    return visit.set("selectbox", "Treated", "1").press("Train").go("targeting")


def score(visit, frame):
    visit.go("targeting", targeting="Score a new file").upload(frame, "new.csv").wait()
    return visit.go("targeting", targeting="Score a new file").text


def test_targeting_needs_a_model(visit):
    assert "Train an uplift model first" in visit.upload(staff(200)[0]).go("targeting").text


def test_a_supported_ranking_gives_a_plan_within_the_budget(visit):
    frame = staff()[0]
    trained_on(visit, frame).set("selectbox", "Limit", "Budget").set("number_input", "Budget", 4050)
    eligible = len(frame.query("stayed == 1 and coached == 0"))
    assert f"the 40 with the highest uplift of {eligible} eligible" in visit.text
    assert not visit.app.warning
    listed = visit.go("targeting", targeting="The list").app.dataframe[0].value
    people = frame.set_index("staff_id").loc[listed["staff_id"]]
    assert len(people.query("stayed == 1 and coached == 0")) == 40
    assert (people["skill"] > 0).mean() > 0.9
    assert "skill" in visit.go("targeting", targeting="Groups").app.dataframe[0].value["Who"][0]
    assert "What drives uplift" in visit.go("targeting", targeting="Drivers").text
    visit.set("checkbox", "Add the already treated", True)
    assert f"of {frame['stayed'].sum():,} eligible" in visit.text
    assert "Treat nobody" in visit.set("number_input", "Value of a good outcome", 0).text

    assert "lacks “skill”" in score(visit, frame[["staff_id", "pay", "team"]])
    assert "Scored 2,000 rows" in score(visit, frame.drop(columns=["stayed", "coached"]))


def test_an_unproven_ranking_gives_way_to_risk_and_a_pilot(visit):
    trained_on(visit, staff(800, effect=lambda skill: 0)[0])
    assert "unproven" in visit.app.warning[0].value
    assert "with the highest risk" in visit.text
    listed = visit.go("targeting", targeting="The list").app.dataframe[0].value
    assert list(listed) == ["staff_id", "rank by risk", "risk if untreated"]
    assert "are eligible, which is enough for" in visit.go("targeting", targeting="Pilot").text
    assert set(visit.app.dataframe[0].value["pilot arm"]) == {"treat", "control"}
