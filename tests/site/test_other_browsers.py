"""Test the interactive parts of the site in Firefox and WebKitGTK.

A test that takes the `tab` fixture runs once in each browser, on the site built `--with-python`.
"""

import pytest
from selenium.webdriver import ActionChains, Keys

from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.problems.registry import get_chapter_kinds
from tests.support.webdriver import BrowserTab, launch_firefox, launch_webkit

pytestmark = [pytest.mark.browser, pytest.mark.release]

LAUNCHERS = {"firefox": launch_firefox, "webkit": launch_webkit}


@pytest.fixture(scope="module", params=LAUNCHERS)
def tab(request, editor_site_url):
    with LAUNCHERS[request.param]() as driver:
        driver.set_window_size(1280, 900)
        yield BrowserTab(driver, editor_site_url)


def test_the_player_steps_by_keyboard(tab):
    tab.open_page("")
    slider = tab.find_element("km-player input[type=range]")
    slider.send_keys(Keys.HOME)
    first_text = tab.find_element("km-player").text
    slider.send_keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
    assert int(slider.get_property("value")) == int(slider.get_property("min")) + 2
    assert tab.find_element("km-player").text != first_text
    assert tab.find_element("km-player .km-scatter").size["height"] > 100


def test_dragging_a_center_in_the_playground_changes_the_cost(tab):
    tab.open_page(CHAPTERS[1].path)
    initial_cost = tab.find_element("km-playground .km-meter b").text
    handle = tab.find_element("km-playground [aria-label*='table 0']")
    initial_x = handle.rect["x"]
    ActionChains(tab.driver).drag_and_drop_by_offset(handle, 60, 0).perform()
    assert tab.wait_until(lambda: handle.rect["x"] == pytest.approx(initial_x + 60, abs=3))
    assert tab.find_element("km-playground .km-meter b").text != initial_cost


def test_a_fraction_is_laid_out_as_maths(tab):
    tab.open_page(CHAPTERS[7].path)
    numerator = tab.get_bounding_box(".km-formula mfrac > :first-child")
    denominator = tab.get_bounding_box(".km-formula mfrac > :last-child")
    assert numerator["height"] > 0
    assert numerator["bottom"] <= denominator["top"] + 1
    assert tab.wait_until(
        lambda: tab.driver.execute_script(
            "return [...document.fonts].some((font) => font.status === 'loaded')"
        )
    )


def check_centroid(tab, expression):
    """Type an answer that returns `expression`, check it, and return the card's status."""
    card = "[data-exercise=centroid]"
    tab.find_element(f"{card} .km-editor").click()
    tab.find_element(f"{card} .cm-content").click()
    keys = ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
    keys.send_keys("def centroid(X):", Keys.ENTER, f"return {expression}").perform()
    tab.click_button(card, "Check")
    tab.find_element(f"{card} .km-result[data-stage=final]")
    return tab.find_element(card).get_attribute("data-status")


def test_an_answer_is_checked_and_its_faulty_line_marked(tab):
    tab.open_page(CHAPTERS[1].path)
    assert check_centroid(tab, "X.mean(axis=1)") == "failed"
    assert "axis=1" in tab.find_element(".km-faulty-line").text
    assert check_centroid(tab, "X.mean(axis=0)") == "passed"


def test_a_problem_is_judged_and_replaced_by_another(tab):
    (kind,) = get_chapter_kinds(6)
    section = f"[data-problem={kind.name}]"
    tab.open_page(CHAPTERS[6].path)
    for problem in kind.draw_practice_set()[:2]:
        (question,) = problem.questions
        mistake = question.mistakes[0]
        tab.find_element("km-problem:defined")
        field = tab.find_element(f"{section} input")
        field.send_keys(f"{mistake.answer[0]:.2f}", Keys.ENTER)
        assert mistake.explanation in tab.find_element(f"{section} [data-verdict=incorrect]").text
        field.clear()
        field.send_keys(f"{question.expected[0]:.2f}".replace(".", ","), Keys.ENTER)
        assert tab.find_element(f"{section} details[open] table").is_displayed()
        tab.click_button(section, "Another")
        tab.find_element(f"{section} details:not([open])")
    assert tab.find_element(f"{section} .km-solved-label").text == "2 solved"
