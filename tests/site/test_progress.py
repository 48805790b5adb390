"""Test the statuses that the cards and the course page show."""

import pytest

from kmlearn.course import EXERCISE_NAMES

pytestmark = pytest.mark.browser


def test_an_open_page_follows_the_grader_across_a_restart(page, site_url):
    state = {"live": True, "statuses": {"assign": "passed"}}
    page.route(
        "**/progress.json", lambda route: route.fulfill(json=state) if state else route.abort()
    )
    page.goto(site_url + "course/")
    summary, link = page.locator(".km-total"), page.locator("[data-progress=assign]")
    summary.get_by_text(f"1 of {len(EXERCISE_NAMES)} exercises passed").wait_for()
    assert link.get_attribute("data-status") == "passed"

    state.clear()
    summary.get_by_text("Not connected").wait_for()
    assert "Passed" not in link.inner_text()

    state.update(live=True, statuses=None)
    summary.get_by_text("Grading your files").wait_for()

    state.update(statuses={"assign": "failed"})
    link.get_by_text("Not yet").click()
    page.locator("[data-exercise=assign][data-status=failed]").get_by_text("Not yet").wait_for()


def test_the_plain_static_site_shows_no_exercise_progress(page, site_url):
    page.goto(site_url + "course/", wait_until="networkidle")
    assert page.locator("[data-progress=assign]").inner_text().split() == ["7", "assign"]
    assert page.locator(".km-total").is_hidden()
