"""Steps that browser journeys share. Set RISKLIFT_SCREENSHOTS to a folder to keep pictures."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect


def settle(page):
    """Wait until the app has finished drawing."""
    page.wait_for_timeout(250)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True, level=1)).to_be_visible()
    settle(page)


def upload(page, path, position=0):
    page.locator("input[type=file]").nth(position).set_input_files(path)
    expect(page.get_by_text(Path(path).name[-12:]).locator("visible=true").first).to_be_visible()
    settle(page)


def open_table(page, public_name, sample_title):
    """Upload the public file if it is at hand, or else pick the sample; gives the file."""
    page.goto("/")
    path = Path(os.environ.get("RISKLIFT_DATA", "absent"), public_name or "absent")
    if path.is_file():
        upload(page, path)
    else:
        press(page, sample_title)
    expect(page.get_by_text("What to predict")).to_be_visible()
    settle(page)
    return path if path.is_file() else None


def press(page, label):
    page.get_by_role("button", name=label, exact=True).locator("visible=true").first.click()
    settle(page)


def open_tab(page, label):
    page.get_by_role("tab", name=label, exact=True).click()
    settle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=re.compile(label)).locator("visible=true").first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    page.wait_for_timeout(100)
    page.locator("h1").first.click(force=True)  # closes a list that takes several
    settle(page)


def enter(page, label, value):
    box = page.get_by_label(label, exact=True).locator("visible=true").first
    box.fill(str(value))
    box.press("Enter")
    settle(page)


def see(page, text):
    found = page.get_by_text(text).locator("visible=true").first
    expect(found).to_be_visible()
    return found


def download_button(page, label):
    buttons = page.locator('[class*="st-key-button-download"] button')
    return buttons.filter(has_text=label).locator("visible=true").first


def download(page, label, folder):
    with page.expect_download() as coming:
        download_button(page, label).click()
    path = Path(folder, coming.value.suggested_filename)
    coming.value.save_as(path)
    return path


def picture(page, name, height=1500):
    if folder := os.environ.get("RISKLIFT_SCREENSHOTS"):
        page.set_viewport_size({"width": 1280, "height": height})
        page.wait_for_timeout(900)
        page.screenshot(path=Path(folder, f"{name}.png"))
        page.set_viewport_size({"width": 1280, "height": 720})
