"""Test the practice problems in Chromium, on the plain static site."""

import json
from fractions import Fraction

import pytest

from kmlearn.course.chapters import CHAPTERS
from kmlearn.course.problems.registry import KINDS, PRACTICE_COUNT, get_chapter_kinds
from tests.support.hosting import find_accessibility_violations

pytestmark = pytest.mark.browser

KINDS_BY_NAME = {kind.name: kind for kind in KINDS}
PARSED_NUMBERS = {
    **dict.fromkeys(["0.67", "0,67", ".67", ",67", "67%", "67 %", " +0.67 ", "≈ 0.67"], 0.67),
    **dict.fromkeys(["2/3", "2 / 3", "⅔", "2÷3", "-2/-3", "１/１.５"], 2 / 3),
    **dict.fromkeys(["-1.5", "−1.5", "–1,5", "− 1½", "-1 1/2", "3/−2", "-(3/2)"], -1.5),
    **dict.fromkeys(["√8", "sqrt(8)", "2√2", "2*sqrt(2)", "4/√2"], 8**0.5),
    **dict.fromkeys(["", "-", "%", "two", "1 2", "1,2,3", "1/0", "1/2/3", "5²", "0x10"], None),
    **dict.fromkeys(["1+2", "2(3)", "sqrt(8/2)", "Infinity", "(4, 5)"], None),
}
# For every instance: enters each known mistake and then the answer, and returns what went wrong.
SOLVE_ALL_INSTANCES = """async (element) => {
    const failures = [];
    for (let index = 0; index < element.dataset.count; index++) {
        element.querySelector("details").open = true;
        for (const fieldset of element.querySelectorAll("fieldset")) {
            const { expected, mistakes } = JSON.parse(fieldset.dataset.key);
            for (const [answer, message] of [...mistakes, [expected, "Correct."]]) {
                for (const [i, input] of [...fieldset.elements].entries()) {
                    if (input.type === "text") input.value = answer[i].toFixed(2);
                    else input.checked = answer.includes(i);
                }
                fieldset.form.requestSubmit();
                const verdict = fieldset.querySelector(".km-verdict").textContent;
                if (!verdict.endsWith(message)) failures.push([index, answer, verdict]);
            }
        }
        for (const node of element.querySelectorAll("table, svg, fieldset"))
            if (node.getBoundingClientRect().right > element.getBoundingClientRect().right + 1)
                failures.push([index, "overflow", node.textContent]);
        await new Promise((resolve) => {
            element.addEventListener("focusin", resolve, { once: true });
            element.querySelector("[name=another]").click();
        });
    }
    return failures;
}"""


def open_problem(page, site_url, name):
    page.goto(site_url + CHAPTERS[KINDS_BY_NAME[name].chapter_number].path)
    return page.locator(f"[data-problem={name}]")


def submit_text(problem, text):
    problem.get_by_role("textbox").fill(str(text))
    problem.get_by_role("textbox").press("Enter")
    return problem.get_by_role("status").inner_text()


def get_question(name, index=0):
    return KINDS_BY_NAME[name].draw_practice_set()[index].questions[0]


def call_function(page, site_url, name, argument_lists):
    """Return the result of the function `name` of problem-answers.js for each argument list."""
    page.goto(site_url + "course/")
    script = """async ([name, argumentLists]) => {
        const module = await import("../assets/problem-answers.js");
        return JSON.stringify(argumentLists.map((list) => module[name](...list)));
    }"""
    return json.loads(page.evaluate(script, [name, argument_lists]))


def test_numbers_are_parsed_as_people_write_them(page, site_url):
    values = call_function(page, site_url, "parseNumber", [[text] for text in PARSED_NUMBERS])
    assert dict(zip(PARSED_NUMBERS, values, strict=True)) == pytest.approx(PARSED_NUMBERS)


def test_rounding_is_accepted_and_a_neighboring_value_is_not(page, site_url):
    cases = [
        *[(text, 2 / 3, "correct") for text in ["0.67", "0.66", "0.667", "2/3"]],
        *[(text, 2 / 3, "incorrect") for text in ["0.68", "0.65", "67", "-0.67", "1"]],
        *[(text, 2 / 3, "incomplete") for text in ["0.7", "0,7", "", "x"]],
        *[(text, 0.25, "incorrect") for text in ["0.24", "0.26"]],
        *[(text, 0.125, "correct") for text in ["0.12", "0.13"]],
    ]
    arguments = [[[text], {"expected": [value], "mistakes": []}, 0.01] for text, value, _ in cases]
    results = call_function(page, site_url, "judgeNumbers", arguments)
    assert [result["verdict"] for result in results] == [verdict for *_, verdict in cases]


def test_a_mistake_is_named_and_a_right_answer_counts_on_the_course_page(page, site_url):
    problem, question = open_problem(page, site_url, "minmax"), get_question("minmax")
    (wrong_value,), explanation = question.mistakes[0]
    assert explanation in submit_text(problem, f"{wrong_value:.2f}".replace(".", ","))
    assert "“<b>” is not a number" in submit_text(problem, "<b>")
    assert problem.locator("details[open]").count() == 0
    assert submit_text(problem, Fraction(question.expected[0]).limit_denominator(99)) == "Correct."
    assert problem.locator("details[open]").count() == 1

    page.goto(site_url + "course/")
    page.get_by_text(f"1 of {len(KINDS)} kinds of problem solved").wait_for()
    assert "1 solved" in page.locator("[data-problem=minmax]").inner_text()


def test_another_instance_survives_a_reload_and_a_seen_solution_does_not_count(page, site_url):
    problem = open_problem(page, site_url, "minmax")
    prompt = problem.get_by_text(get_question("minmax", 1).prompt)
    problem.get_by_role("button", name="Another").click()
    problem.locator(".km-statement:focus").wait_for()
    page.reload()
    prompt.wait_for()
    problem.get_by_text("Worked solution").click()
    assert submit_text(problem, get_question("minmax", 1).expected[0]) == "Correct."
    assert problem.get_attribute("data-solved") is None


def test_options_are_selected_by_keyboard(page, site_url):
    problem, question = open_problem(page, site_url, "cut"), get_question("cut")
    problem.locator(".km-statement").focus()
    for index in range(len(question.labels)):
        page.keyboard.press("Tab")
        if index in question.expected:
            page.keyboard.press("Space")
    page.keyboard.press("Enter")
    assert problem.get_by_role("status").inner_text() == "Correct."


@pytest.mark.parametrize(
    "script",
    [
        "localStorage.setItem('kmlearn:problem:minmax', '{\"index\": -1')",
        "Storage.prototype.setItem = () => { throw new DOMException('full'); }",
    ],
    ids=["corrupt", "full"],
)
def test_a_problem_works_with_unusable_storage(page, site_url, script):
    page.add_init_script(script)
    problem = open_problem(page, site_url, "minmax")
    assert submit_text(problem, get_question("minmax").expected[0]) == "Correct."
    assert problem.locator(".km-solved-label").inner_text() == "1 solved"


@pytest.mark.parametrize(
    "chapter_number",
    [
        pytest.param(number, marks=[] if number == 6 else pytest.mark.release)
        for number in sorted({kind.chapter_number for kind in KINDS})
    ],
)
def test_every_instance_is_judged_and_fits_a_small_phone(page, site_url, chapter_number):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.goto(site_url + CHAPTERS[chapter_number].path)
    # Each verdict lays out the page again, which is slow with the chapter's figures in it.
    page.locator("article > :not(.km-practice)").evaluate_all("(all) => all.map((n) => n.remove())")
    assert page.locator("km-problem").count() == len(get_chapter_kinds(chapter_number))
    for problem in page.locator("km-problem").all():
        assert problem.get_attribute("data-count") == str(PRACTICE_COUNT)
        assert problem.evaluate(SOLVE_ALL_INSTANCES) == []
    assert find_accessibility_violations(page, ".km-practice") == []
