import numpy as np
import pytest

import kmlearn as km
from kmlearn.views.playground import playground
from tests.support.runs import X

READ_STATE = "() => ({ points: element.points, centers: element.centers })"


def open_playground(page, points=X, centers=X[:3]):
    page.emulate_media(reduced_motion="reduce")
    page.set_content(playground(points, centers).render_page())
    page.evaluate("window.element = document.querySelector('km-playground'); null")


def get_displayed_cost(page):
    return float(page.locator(".km-meter b").first.inner_text().replace(",", ""))


def compute_expected_cost(state):
    points, centers = state["points"], state["centers"]
    return pytest.approx(km.wcss(points, km.assign(points, centers), centers), rel=1e-3)


def generate_initializations():
    """Yield (points, centers): typical ones, some with empty clusters, and integers that tie."""
    for seed in range(5):
        rng = np.random.default_rng(seed)
        yield X, rng.uniform(-2, 8, (1 + seed % 5, 2))
        yield X, rng.uniform(-30, 30, (5, 2))
        yield rng.integers(0, 9, (16, 2)), rng.integers(0, 9, (3, 2))


@pytest.mark.browser
def test_iterations_equal_those_of_lloyd_steps(page):
    page.set_content(playground(X, X[:3]).render_page())
    for points, centers in generate_initializations():
        steps = list(km.lloyd_steps(points, centers))
        expected = [step.centers for step in steps if step.phase != "assign"]
        actual = page.evaluate(
            """([html, count]) => {
                document.querySelector("main").innerHTML = html;
                const element = document.querySelector("km-playground");
                const iterate = () => (element.runIteration(), element.centers);
                const centers = Array.from({ length: count }, iterate);
                return { targetCost: element.targetCost, centers };
            }""",
            [playground(points, centers).html, len(expected)],
        )
        np.testing.assert_allclose(actual["centers"], expected, atol=1e-9)
        assert actual["targetCost"] == pytest.approx(steps[-1].cost)


@pytest.mark.browser
def test_dragging_a_center_updates_the_cost_and_the_initial_centers(page):
    page.clock.install()
    open_playground(page)
    box = page.locator(".km-scatter").bounding_box()
    page.get_by_label("table 2").hover()
    page.mouse.down()
    page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 60, steps=3)
    page.mouse.up()
    state = page.evaluate(READ_STATE)
    assert state["centers"][2][0] > X[2, 0] + 2
    assert len(state["points"]) == len(X)
    assert get_displayed_cost(page) == compute_expected_cost(state)

    page.get_by_role("button", name="Run").click()
    page.clock.run_for(30_000)
    assert get_displayed_cost(page) == pytest.approx(
        km.lloyd(X, state["centers"]).tot_withinss, rel=1e-3
    )
    assert "the algorithm stops" in page.get_by_role("status").inner_text()


@pytest.mark.browser
def test_arrow_keys_move_a_center_within_the_plot(page):
    open_playground(page)
    for _ in range(25):
        page.get_by_label("table 0").press("Shift+ArrowUp")
    x, y = page.evaluate(READ_STATE)["centers"][0]
    assert x == pytest.approx(X[0, 0])
    assert X[:, 1].max() < y < X[:, 1].max() + 2


@pytest.mark.browser
def test_points_and_centers_can_be_added_by_touch_and_reset(browser):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        open_playground(page)
        page.locator(".km-scatter").tap(position={"x": 300, "y": 20})
        page.get_by_label("Add a table").tap()
        state = page.evaluate(READ_STATE)
        assert (len(state["points"]), len(state["centers"])) == (len(X) + 1, 4)
        assert get_displayed_cost(page) == compute_expected_cost(state)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        page.get_by_role("button", name="Reset").tap()
        state = page.evaluate(READ_STATE)
        assert (state["points"], state["centers"]) == (X.tolist(), X[:3].tolist())


def test_x_must_have_two_columns():
    with pytest.raises(ValueError, match="2 columns"):
        playground([1, 2, 3], [1])


def drag_mouse(page, x, y, distance):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + distance, y, steps=3)
    page.mouse.up()


@pytest.mark.browser
@pytest.mark.parametrize("label", [0, 1])
def test_of_two_overlapping_handles_the_one_under_the_pointer_is_dragged(page, label):
    centers = [[2, 3], [2.2, 3]]
    open_playground(page, centers=centers)
    box = page.get_by_label(f"table {label}").bounding_box()
    drag_mouse(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, 80)
    state = page.evaluate(READ_STATE)
    assert state["centers"][label][0] > 3
    assert state["centers"][1 - label] == centers[1 - label]
    assert len(state["points"]) == len(X)
    page.keyboard.press("ArrowUp")
    assert page.evaluate(READ_STATE)["centers"][label][1] > state["centers"][label][1]


@pytest.mark.browser
@pytest.mark.parametrize(("distance", "added_count"), [(40, 0), (2, 1)])
def test_a_click_adds_a_point_and_a_missed_drag_does_not(page, distance, added_count):
    open_playground(page)
    box = page.locator(".km-scatter").bounding_box()
    drag_mouse(page, box["x"] + 0.8 * box["width"], box["y"] + 40, distance)
    assert len(page.evaluate(READ_STATE)["points"]) == len(X) + added_count


@pytest.mark.browser
def test_a_touch_drag_moves_the_nearest_of_two_overlapping_centers(browser):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        open_playground(page, centers=[[2, 3], [2.3, 3]])
        box = page.get_by_label("table 0").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        session = context.new_cdp_session(page)
        for event_type, offset in [("touchStart", 0), ("touchMove", 40), ("touchMove", 80)]:
            touch = {"type": event_type, "touchPoints": [{"x": x, "y": y + offset}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_function("element.centers[0][1] < 2")
        state = page.evaluate(READ_STATE)
        assert (state["centers"][1], len(state["points"])) == ([2.3, 3], len(X))
