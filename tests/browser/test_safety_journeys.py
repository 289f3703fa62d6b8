import numpy as np
from playwright.sync_api import expect

from risklift.pages.widgets.navigation import PAGES
from tests.browser.driving import (
    choose,
    download,
    go_to,
    open_table,
    picture,
    press,
    see,
    settle,
    upload,
)
from tests.examples import loans, staff

# Their addresses are on loopback, at a port where nothing listens.
NAMES = {
    "debt": "![a](http://127.0.0.1:9/a.png) **b**",
    "income": '<img src="http://127.0.0.1:9/b" class="injected">',
    "job": '<a href="http://127.0.0.1:9" class="injected">x</a>',
    "noise": "=1+1 :red[c] :smile: $x$ %{y} </script>",
    "bad": "[bad](http://127.0.0.1:9/c) default",
    "loan_id": "<b class=injected>id</b> id",
}
LEVELS = {
    "clerk": "![d](http://127.0.0.1:9/d.png)",
    "nurse": "<img src=x class=injected> www.a.test",
}
INJECTED = (
    ".injected, a[href*='127.0.0.1:9'], a[href*='a.test'], img[src*='127.0.0.1:9'], "
    "img[src='x'], .katex"
)


def look_everywhere(page):
    """Open every tab of the page, tabs inside tabs included."""
    opened = set()
    while True:
        expect(page.locator(INJECTED)).to_have_count(0)
        titles = [
            title
            for title in page.get_by_role("tab").locator("visible=true").all_inner_texts()
            if title not in opened
        ]
        selected = page.get_by_role("tab", selected=True).locator("visible=true").all_inner_texts()
        opened |= set(selected)
        if not (titles := [title for title in titles if title not in selected]):
            return
        opened.add(titles[-1])
        page.get_by_role("tab", name=titles[-1], exact=True).click()
        settle(page)


def test_names_that_look_like_markup_stay_text_on_every_page_and_in_the_report(page, tmp_path):
    frame = loans(900).assign(treatment=staff(900, 1)[0]["coached"]).replace({"job": LEVELS})
    frame["region"] = np.where(frame["debt"] > 40, *LEVELS.values())
    path = tmp_path / "*x* [y](z) <i>.csv"
    frame.rename(columns=NAMES).to_csv(path, index=False)
    page.goto("/")
    upload(page, path)
    choose(page, "Target", NAMES["bad"])
    press(page, "Train a risk model")
    see(page, NAMES["debt"].split("(")[0])
    see(page, "Confusion matrix")
    go_to(page, "Uplift")
    press(page, "Train")
    see(page, "Can I trust it?")
    go_to(page, "Features")
    press(page, "Compare")
    see(page, "for a held-out AUC of")
    for title in [
        title for group in PAGES.values() for title in group.values() if title != "Classroom"
    ]:
        go_to(page, title)
        if title == "Explain":
            see(page, "</script>")
        picture(page, f"awkward-{title}", 1000)
        look_everywhere(page)
    choose(page, "^Model$", "(risk)")
    upload(page, path, -1)
    assert (
        "'=1+1"
        in download(page, "Scores", tmp_path).read_text(encoding="utf-8-sig").splitlines()[0]
    )
    page.goto(download(page, "Report", tmp_path).as_uri())
    see(page, NAMES["income"])
    expect(page.locator("figure .plot-container")).to_have_count(4)
    expect(page.locator(INJECTED)).to_have_count(0)


def test_visitors_are_apart_and_a_reload_in_mid_training_loses_nothing(page, new_page, app_url):
    other = new_page(app_url)
    other.goto("/models")
    open_table(page, None, "Loan book (synthetic)")
    press(page, "Train a risk model")
    see(page, "Cancel")
    page.reload()
    see(page, "synthetic_loan_book")
    see(page, "On held-out rows")
    other.reload()
    see(other, "Load a file or pick a sample first")
    open_table(other, None, "German credit")
    go_to(other, "Explain")
    see(other, "Train a risk model first")
    page.reload()
    see(page, "over_90_days_late")
