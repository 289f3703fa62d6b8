from playwright.sync_api import expect

from risklift.core.classroom.lessons import LESSONS
from tests.browser.driving import choose, open_table, picture, press, see

FINDINGS = {
    "q-learning": "Within one bucket",
    "hybrid": "for a held-out AUC of",
    "dqn": "From the final fit on all rows",
    "ga-ann": "From the final fit on all rows",
    "lgwum": "cells beat random once adjusted",
}


def test_five_lessons_and_a_demonstration_run_live(page):
    page.goto("/classroom")
    for name, lesson in LESSONS.items():
        choose(page, "Lesson", lesson.title)
        see(page, lesson.question)
        expect(page.locator(".katex")).to_have_count(1)
        press(page, "Run it live")
        see(page, lesson.caution[:40])
        see(page, FINDINGS[name])
        picture(page, f"lesson-{name}", 1800)
    choose(page, "Lesson", "Mistake: judging")
    press(page, "Run it live")
    see(page, "What over-sampling gained")
    picture(page, "demonstration", 900)

    choose(page, "Lesson", LESSONS["hybrid"].title)
    press(page, "Try it on my file")
    open_table(page, None, "German credit")
    press(page, "Try the lesson")
    see(page, "methods are filled in")
    see(page, "Hybrid selection")
    expect(page.get_by_text("Q-learning")).to_have_count(0)
