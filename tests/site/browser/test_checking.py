"""Test the grader in the browser against the one in the terminal."""

import csv
import json
import shutil
import subprocess
import sys

import pytest

from kmlearn import course
from kmlearn.course.chapters import CHAPTERS
from tests.course.harness import get_expected_mistake, load_answers
from tests.support.cards import CHECK_TIMEOUT_MS, Card, download_work, load_work
from tests.support.hosting import MAX_PAGE_BYTES, PHONE, NetworkLog, find_accessibility_violations

pytestmark = [pytest.mark.browser, pytest.mark.release]

CORRECT_CENTROID = "def centroid(X):\n    return X.mean(axis=0)\n"
# The fault is that line 3 is outside the loop.
FAULTY_ASSIGN = """def assign(X, centers):
    labels = []
    best = float("inf")
    for point in X:
        for index, center in enumerate(centers):
            distance = ((point - center) ** 2).sum()
            if distance < best:
                best, label = distance, index
        labels.append(label)
    return labels
"""
# It yields one correct step, and then raises an error on line 8.
CRASHING_LLOYD = """import kmlearn as km

def lloyd(X, centers):
    labels = km.assign(X, centers)
    centers = km.update(X, labels, centers)
    yield labels, centers
    history = []
    print(history[1])
"""
LOOP_SEGMENT = """import numpy as np
import kmlearn as km

def run_lloyd(X, k, rng):
    centers = X[rng.choice(len(X), k, replace=False)]
    labels = np.full(len(X), -1)
    while True:
        new_labels = np.array([np.argmin(((centers - x) ** 2).sum(axis=1)) for x in X])
        if (new_labels == labels).all():
            return ((X - centers[labels]) ** 2).sum(), labels
        labels = new_labels
        for j in range(k):
            if (labels == j).any():
                centers[j] = X[labels == j].mean(axis=0)

def segment(X, rng):
    X = km.zscore(X)
    candidates = []
    for k in range(2, 9):
        runs = [run_lloyd(X, k, rng) for _ in range(50)]
        candidates.append(min(runs, key=lambda run: run[0])[1])
    return max(candidates, key=lambda labels: km.silhouette(X, labels).mean())
"""
RECORD_STAGES = """(result) => {
    window.stages = [];
    const getBody = () => result.querySelector("pre")?.textContent;
    const record = () => stages.push([result.dataset.stage, getBody()]);
    new MutationObserver(record).observe(result, { attributeFilter: ["data-stage"] });
}"""


def get_first_answer(name, prefix):
    return next(iter(load_answers(name, prefix).items()))


def run_kmlearn(*arguments):
    command = [sys.executable, "-m", "kmlearn", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def grade_in_terminal(directory):
    output = json.loads(run_kmlearn("grade", "--json", "--dir", directory))
    return {verdict["name"]: verdict for verdict in output["exercises"]}


@pytest.fixture
def card(page, editor_site_url):
    return Card(page, editor_site_url, "centroid")


def test_every_exercise_gets_the_same_verdicts_as_in_the_terminal(page, editor_site_url, tmp_path):
    network = NetworkLog(page, editor_site_url)
    failures = {}
    for name in course.EXERCISE_NAMES:
        card = Card(page, editor_site_url, name)
        label, source = get_first_answer(name, "wrong_")
        (tmp_path / course.get_filename(name)).write_text(source, encoding="utf-8")
        failure = failures[name] = card.check_answer(source)
        assert (failure["status"], failure["mistake"]) == ("failed", get_expected_mistake(label))
        assert card.check_answer(get_first_answer(name, "right_")[1])["status"] == "passed", name
    assert (network.external_urls, network.failed_urls) == ([], [])

    for name, verdict in grade_in_terminal(tmp_path).items():
        assert verdict["mistake"] == failures[name]["mistake"]
        assert failures[name]["body"] in verdict["message"]

    page.goto(editor_site_url + "course/")
    count = len(course.EXERCISE_NAMES)
    page.get_by_text(f"{count} of {count} exercises passed").wait_for()
    exercises = download_work(page, tmp_path / "download")
    assert {verdict["status"] for verdict in grade_in_terminal(exercises).values()} == {"passed"}

    shutil.rmtree(exercises)
    run_kmlearn("class", exercises.parent, "--out", tmp_path / "marks")
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig") as grades:
        assert [row["total"] for row in csv.DictReader(grades)] == [str(count)]


def test_a_misbehaving_answer_affects_only_its_own_check(card):
    prefix = "import os\nimport matplotlib.pyplot as plt\ndef centroid(X):\n    "
    for body, expected_text in [
        ("return centroid(X)", "RecursionError"),
        ("os._exit(1)", "Python itself stopped"),
        ("print('<img src=x>')\n    raise ValueError('<b>bold</b>')", "<img src=x>"),
        ("from scipy.stats import tmean\n    return tmean(X, axis=0)", "to SciPy"),
        ("plt.scatter(*X.T)", "matplotlib cannot be used here"),
    ]:
        assert card.check_answer(prefix + body)["status"] == "failed"
        assert expected_text in card.result.inner_text()
        assert card.result.locator("img, b").count() == 0
    assert card.check_answer(prefix + "return X.mean(axis=0)")["status"] == "passed"


def test_an_endless_loop_is_shown_while_the_editor_stays_responsive(page, card):
    card.replace_text("def centroid(X):")
    page.keyboard.type("\nwhile True:\npass")
    page.keyboard.press("Control+Enter")
    page.keyboard.type(" # still typing")
    assert card.text == "def centroid(X):\n    while True:\n        pass # still typing"
    card.result.get_by_text("while True:").wait_for(timeout=CHECK_TIMEOUT_MS)
    assert "may be an endless loop" in card.result.inner_text()
    assert card.status == "todo"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Check"


def test_a_blocked_check_can_be_stopped_and_otherwise_times_out(page, card):
    blocked_source = "import itertools\ndef centroid(X):\n    return sum(itertools.repeat(0))"
    card.replace_text(blocked_source)
    card.click_button("Check")
    card.element.get_by_role("button", name="Stop").click(timeout=CHECK_TIMEOUT_MS)
    assert card.check_answer(CORRECT_CENTROID)["status"] == "passed"

    page.clock.install()
    card.replace_text(blocked_source)
    card.click_button("Check")
    while card.result.get_attribute("data-stage") != "final":
        page.clock.run_for(10_000)
    assert "endless loop" in card.wait_for_verdict()["body"]


def test_segment_in_plain_loops_with_50_starts_passes(page, editor_site_url):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    verdict = Card(page, editor_site_url, "segment").check_answer(LOOP_SEGMENT)
    assert verdict["status"] == "passed", verdict["body"]


def test_a_status_applies_only_to_the_text_that_was_checked(page, card, editor_site_url):
    assert card.check_answer(CORRECT_CENTROID)["status"] == "passed"
    overview = page.context.new_page()
    overview.goto(editor_site_url + "course/")
    overview.locator("[data-progress=centroid][data-status=passed]").wait_for()

    card.replace_text(CORRECT_CENTROID.replace("mean", "sum"))
    assert "Passed" not in card.element.inner_text()
    overview.locator("[data-progress=centroid][data-status=todo]").wait_for()
    page.reload()
    assert (card.text.count("sum"), card.status) == (1, "todo")
    card.replace_text(CORRECT_CENTROID)
    assert card.status == "passed"


def test_a_loaded_answer_is_checked(page, editor_site_url, tmp_path):
    (tmp_path / "01_centroid.py").write_text(CORRECT_CENTROID)
    page.goto(editor_site_url + "course/")
    load_work(page, tmp_path / "01_centroid.py")
    page.locator("[data-progress=centroid][data-status=passed]").wait_for(timeout=CHECK_TIMEOUT_MS)
    assert page.locator("[data-status=passed]").count() == 1


def test_the_verdict_comes_into_view_and_then_the_faulty_line_is_marked(page, editor_site_url):
    page.set_viewport_size(PHONE)
    card = Card(page, editor_site_url, "assign")
    card.replace_text(FAULTY_ASSIGN + "\n" * 60)
    card.result.evaluate(RECORD_STAGES)
    page.keyboard.press("Control+Home")
    page.keyboard.press("Control+Enter")
    body = card.wait_for_verdict()["body"]

    preliminary_body = dict(page.evaluate("stages"))["preliminary"]
    assert body.startswith(preliminary_body)
    assert "line 3" in body.removeprefix(preliminary_body)
    assert 0 < card.result.locator("strong").bounding_box()["y"] < PHONE["height"]
    faulty_lines = card.element.locator(".km-faulty-line")
    assert faulty_lines.first.text_content() == FAULTY_ASSIGN.splitlines()[2]
    assert "line 3" in card.element.locator(".hint > p").first.text_content().lower()
    page.keyboard.type("#")
    assert faulty_lines.count() == 0


@pytest.mark.parametrize(("name", "theme"), [("lloyd", "light"), ("agglomerate", "dark")])
def test_the_player_opens_at_the_incorrect_step(page, editor_site_url, name, theme):
    page.emulate_media(color_scheme=theme)
    card = Card(page, editor_site_url, name)
    player = card.element.locator("km-player")
    card.check_answer(get_first_answer(name, "wrong_stops_early")[1])
    assert "expected" in player.inner_text().lower()
    assert find_accessibility_violations(page, f"[data-exercise={name}]") == []
    card.check_answer(get_first_answer(name, "right_")[1])
    assert "expected" not in player.inner_text().lower()
    assert player.get_by_role("slider").is_visible()


def test_the_player_shows_the_steps_before_a_crash(page, editor_site_url):
    card = Card(page, editor_site_url, "lloyd")
    assert "IndexError" in card.check_answer(CRASHING_LLOYD)["body"]
    player = card.element.locator("km-player")
    assert "IndexError" in player.inner_text()
    assert "expected" in player.inner_text().lower()
    assert int(player.get_by_role("slider").input_value()) > 0


def test_reading_a_chapter_fetches_no_python_and_fits_a_phone(page, editor_site_url):
    network = NetworkLog(page, editor_site_url)
    page.set_viewport_size(PHONE)
    for chapter in CHAPTERS.values():
        network.responses.clear()
        page.goto(editor_site_url + chapter.path)
        page.wait_for_selector("html.km-has-statuses")
        assert network.byte_count < MAX_PAGE_BYTES, chapter
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], chapter
        assert page.locator("[data-exercise]:not(:has(textarea))").count() == 0
        for text_area in page.locator("textarea").all():
            assert text_area.evaluate("(area) => area.scrollWidth <= area.clientWidth")


def test_a_failed_download_of_python_is_reported_and_retried(page, card):
    page.context.route("**/*.whl", lambda route: route.abort())
    card.replace_text(CORRECT_CENTROID)
    card.click_button("Check")
    card.result.get_by_text("Python could not be started").wait_for()
    page.context.unroute("**/*.whl")
    card.click_button("Check")
    assert card.wait_for_verdict()["status"] == "passed"
