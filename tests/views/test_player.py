import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import kmlearn as km
from kmlearn.views.assets import render_asset_tags
from kmlearn.views.playground import playground
from kmlearn.views.recording import create_recording
from tests.support.runs import RUNS, X

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 640}
SITE_HEADER_HEIGHT = 48
LLOYD = km.play(X, RUNS["lloyd"](X))
RECORDINGS = [create_recording(X, run(X)) for run in RUNS.values()]
COMPARISON = {"expected": list(RUNS["lloyd"](X)), "error": "NameError: k", "error_line": 2}


def get_step_index(page):
    return int(page.get_by_role("slider").input_value())


def show_recordings(page, recordings):
    page.emulate_media(reduced_motion="reduce")
    page.set_content(render_asset_tags())
    page.evaluate(
        """async (recordings) => {
            for (const recording of recordings) {
                const player = document.createElement("km-player");
                document.body.appendChild(player).recording = recording;
            }
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }""",
        recordings,
    )


def test_on_a_phone_every_step_is_drawn_with_its_current_line_on_the_same_screen(page):
    page.set_viewport_size(PHONE)
    comparison = create_recording(X, RUNS["user lloyd"](X), wrong=0, expected=RUNS["lloyd"](X))
    recordings = [*RECORDINGS, comparison]
    show_recordings(page, recordings)
    observations = page.locator("km-player").evaluate_all(
        """(all, maxHeight) => all.map((player) => player.recording.frames.map((_, index) => {
            player.seek(index);
            const [plot, pane, line, controls] = [
                ".km-scatter", ".km-code", "[aria-current=step]", ".km-controls"
            ].map((selector) => player.querySelector(selector).getBoundingClientRect());
            return {
                sentence: player.querySelector("[aria-live]").lastChild.textContent,
                isDrawn: !!player.querySelector(".km-point") && !/NaN/.test(player.innerHTML),
                isLineVisible: pane.top <= line.top && line.bottom <= pane.bottom,
                isOnOneScreen: Math.max(pane.bottom, controls.bottom) - plot.top <= maxHeight,
            };
        }))""",
        PHONE["height"] - SITE_HEADER_HEIGHT,
    )
    flags = {"isDrawn": True, "isLineVisible": True, "isOnOneScreen": True}
    for recording, actual in zip(recordings, observations, strict=True):
        assert actual == [{"sentence": frame["sentence"], **flags} for frame in recording["frames"]]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("width", [760, 940, 1280])
def test_no_source_line_wraps_at_desktop_width(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    show_recordings(page, RECORDINGS)
    heights = page.locator(".km-code-line").evaluate_all("(all) => all.map((e) => e.offsetHeight)")
    assert 0 < max(heights) < 1.5 * min(heights)


@pytest.mark.parametrize(("run", "distance"), [("lloyd", km.euclidean), ("kmedians", km.manhattan)])
def test_voronoi_cells_contain_the_points_nearest_to_their_centers(page, run, distance):
    step = list(RUNS[run](X))[1]
    page.set_content(km.play(X, RUNS[run](X), start=1).render_page())
    labels = page.evaluate("""async () => {
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const cells = [...document.querySelectorAll(".km-cell")];
        const { axes, scene } = document.querySelector("km-player").panels[0].plot;
        return scene.points
            .map(axes.toPixels)
            .map(([x, y]) => cells.findIndex((cell) => cell.isPointInFill({ x, y })));
    }""")
    assert labels == distance(X, step.centers).argmin(axis=1).tolist()


def test_the_keyboard_works_on_the_slider_and_on_the_buttons(page):
    page.set_content(LLOYD.render_page())
    page.get_by_role("slider").press("ArrowRight")
    assert get_step_index(page) == 1
    assert page.get_by_role("slider").get_attribute("aria-valuetext").endswith(": update")
    page.get_by_label("Next step").press("Enter")
    page.keyboard.press("ArrowRight")
    assert get_step_index(page) == 3
    page.keyboard.press("Home")
    page.get_by_label("Previous step").press("Enter")
    assert get_step_index(page) == 0


def test_arrow_keys_work_after_a_click_anywhere_in_the_player(page):
    page.set_content(LLOYD.render_page())
    for part in ["scatter", "code", "sentence", "chart", "heading", "copy", "source-toggle"]:
        page.locator("h1").click()
        page.locator(f".km-{part}").click()
        page.keyboard.press("ArrowRight")
        assert get_step_index(page) == 1, part
        page.keyboard.press("ArrowLeft")


def test_the_copy_button_copies_the_standalone_code(page):
    page.set_content(LLOYD.render_page() + "<textarea></textarea>")
    page.get_by_role("button", name="Copy").click()
    page.locator("textarea").press("ControlOrMeta+v")
    assert page.locator("textarea").input_value() == RECORDINGS[0]["source"]["standaloneCode"]


def test_playback_stops_at_the_last_step(page):
    page.clock.install()
    page.emulate_media(reduced_motion="reduce")
    page.set_content(LLOYD.render_page())
    page.get_by_label("Play").click()
    page.clock.run_for(60_000)
    assert get_step_index(page) == len(list(RUNS["lloyd"](X))) - 1
    assert page.get_by_label("Play").is_visible()


def test_reduced_motion_skips_the_transition(page):
    page.emulate_media(reduced_motion="reduce")
    page.set_content(LLOYD.render_page())
    actual, expected = page.evaluate("""() => {
        const player = document.querySelector("km-player");
        player.seek(1);
        return [player.panels[0].plot.scene.centers, player.recording.frames[1].centers];
    }""")
    assert actual == expected


def test_folded_source_opens_on_request_and_the_wrong_step_is_marked(page):
    page.set_content(km.play(X, RUNS["user lloyd"](X), folded=True, wrong=1).render_page())
    assert not page.locator(".km-code").is_visible()
    page.get_by_role("button", name="Try the exercise first").click()
    assert "yield labels, centers" in page.locator("[aria-current=step]").inner_text()
    page.get_by_label("Next step").click()
    assert page.get_by_text("first wrong step").is_visible()


def test_the_expected_step_is_drawn_beside_a_failed_one(page):
    steps = list(RUNS["user lloyd"](X))[:1]
    page.set_content(km.play(X, steps, source="a\nb = k", start=-1, **COMPARISON).render_page())
    actual, expected = (
        page.get_by_role("img", name=name).bounding_box() for name in ("Yours", "Expected")
    )
    assert actual["y"] == expected["y"]
    assert actual["x"] + actual["width"] <= expected["x"]
    assert "NameError: k" in page.locator("[aria-live]").inner_text()
    assert page.locator("[aria-current=step]").inner_text() == "b = k"


def test_players_in_one_notebook_are_independent(page):
    page.set_content(LLOYD._repr_html_() * 2)
    page.get_by_label("Next step").last.click()
    assert [slider.input_value() for slider in page.get_by_role("slider").all()] == ["0", "1"]


def test_a_saved_file_makes_no_requests_and_escapes_text(page, tmp_path):
    text = "</script></title>'\"><img src=x> &amp; é {title}"
    table = pd.DataFrame(X, columns=[text, "b"])
    path = km.play(table, RUNS["lloyd"](X), title=text, source=text).save(tmp_path / "é run.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert requests == [path.as_uri()]
    assert page.locator("img").count() == 0
    assert page.title() == page.locator(".km-heading b").inner_text() == text
    assert page.locator(".km-axis-title").first.text_content() == text


def test_the_fallback_is_visible_only_in_print_and_without_javascript(page, browser):
    page.set_content(LLOYD.render_page())
    assert not page.locator(".km-fallback").is_visible()
    page.emulate_media(media="print")
    assert page.locator(".km-fallback svg").is_visible()
    assert not page.locator(".km-root").is_visible()
    with browser.new_context(java_script_enabled=False) as context:
        static_page = context.new_page()
        static_page.set_content(LLOYD.render_page())
        assert static_page.get_by_role("img", name="20 points").is_visible()


@pytest.mark.parametrize("points", [[[3, 3]], [7, 7, 7], np.ones((4, 3)), X + 1e15, X * 1e-100])
def test_points_with_a_degenerate_range_are_drawn(page, points):
    page.set_content(km.play(points, km.lloyd_steps(points, points[:1])).render_page())
    page.locator(".km-center").wait_for()
    assert "NaN" not in page.locator(".km-scatter").inner_html()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_reports_no_accessibility_violations(page, scheme):
    widgets = [
        km.play(X, RUNS["average"](X), wrong=0),
        km.play(X, RUNS["dbscan"](X)),
        km.play(X, [], **COMPARISON),
        playground(X, X[:3]),
    ]
    html = "".join(widget.html for widget in widgets)
    page.emulate_media(color_scheme=scheme)
    page.set_content(LLOYD.render_page().replace("</main>", f"{html}</main>"))
    assert Axe().run(page).response["violations"] == []
