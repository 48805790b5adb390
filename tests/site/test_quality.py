"""Test every page of the real site, as files and in Chromium."""

import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import pytest

from kmlearn import course
from kmlearn.course.chapters import CHAPTERS
from tests.support.hosting import (
    LAPTOP,
    MAX_PAGE_BYTES,
    PAGE_PATHS,
    PHONE,
    NetworkLog,
    find_accessibility_violations,
    open_all_details,
)

UNRENDERED_MARKUP = re.compile(
    r"\\[a-zA-Z]{2,}|\$\$|[_^]\{|\{\{|```|\*\*|\]\(|\]\[|np\.(?:float|int)\d|\bnan\b"
)
GET_PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("code, pre, script, style, .stub").forEach((node) => node.remove());
    return article.textContent;
}"""
# Finds elements that cross the viewport's edge and have no scrolling ancestor.
FIND_OVERFLOW = """() => [...document.querySelectorAll("article *:not(svg *)")].filter((node) => {
    for (let box = node.parentElement; box.tagName != "ARTICLE"; box = box.parentElement)
        if (getComputedStyle(box).overflowX != "visible") return false;
    return node.getBoundingClientRect().right > innerWidth + 1;
}).map((node) => node.outerHTML.slice(0, 120))"""
FIND_SCROLLING_EXERCISE_TEXT = """() => [...document.querySelectorAll(".km-card code")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"""
FIND_SMALL_LABELS = """() => [...document.querySelectorAll(".km-panels text")].filter((label) => {
    const { a, b } = label.getScreenCTM() ?? {};
    const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
    return label.getBoundingClientRect().width && size < 9;
}).map((label) => label.textContent)"""


def parametrize_pages(default_paths):
    """Parametrize a test by page. Each takes seconds, so all but `default_paths` are `release`."""
    paths = [
        pytest.param(path, marks=[] if path in default_paths else pytest.mark.release)
        for path in PAGE_PATHS
    ]
    return pytest.mark.parametrize("path", paths)


def read_page(site_directory, path):
    return (site_directory / path / "index.html").read_text(encoding="utf-8")


def test_every_link_leads_to_a_file_and_an_anchor_that_exist(site_directory):
    ids = {
        path: re.findall(r' id="([^"]+)"', read_page(site_directory, path)) for path in PAGE_PATHS
    }
    for path in PAGE_PATHS:
        assert len(ids[path]) == len(set(ids[path])), f"{path} repeats an id"
        for link in re.findall(
            r'<(?:a|use) [^>]*?href="(?!https?:)([^"]*)"', read_page(site_directory, path)
        ):
            target, anchor = urldefrag(urljoin(f"/{path}", unescape(link)))
            assert (site_directory / target[1:]).exists(), f"{path} links to {link}"
            assert not anchor or anchor in ids[target[1:]], f"{path} links to {link}"


def test_each_chapter_has_its_title_and_the_cards_of_its_exercises(site_directory):
    for chapter in CHAPTERS.values():
        html = read_page(site_directory, chapter.path)
        title = unescape(re.search(r"<h1[^>]*>([^<]*)", html)[1]).replace("’", "'")
        expected_names = [
            name for name in course.EXERCISE_NAMES if course.load_exercise(name).chapter == chapter
        ]
        assert title == f"{chapter.number}. {chapter.title}"
        assert re.findall(r'data-exercise="(\w+)" data-status="todo"', html) == expected_names


def test_the_overview_lists_every_exercise(site_directory):
    listed = re.findall(r'data-progress="(\w+)"', read_page(site_directory, "course"))
    assert sorted(listed) == sorted(course.EXERCISE_NAMES)


@pytest.mark.browser
@parametrize_pages(default_paths=[CHAPTERS[number].path for number in (1, 11)])
def test_a_page_is_fully_rendered_and_small_and_legible_on_a_phone(page, site_url, path):
    network = NetworkLog(page, site_url)
    page.set_viewport_size(PHONE)
    page.goto(site_url + path, wait_until="networkidle")
    open_all_details(page)

    assert (network.external_urls, network.failed_urls) == ([], [])
    assert network.byte_count < MAX_PAGE_BYTES
    assert UNRENDERED_MARKUP.findall(page.evaluate(GET_PROSE)) == []
    assert "Traceback (most recent" not in page.content()
    assert page.evaluate(FIND_OVERFLOW) == []
    assert page.evaluate(FIND_SCROLLING_EXERCISE_TEXT) == []
    assert page.evaluate(FIND_SMALL_LABELS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for slider in page.locator("km-player input[type=range]").all():
        slider.press("Home")
        first_step = slider.input_value()
        slider.press("ArrowRight")
        assert int(slider.input_value()) == int(first_step) + 1
    assert page.locator("km-player:not(:has(input[type=range]))").count() == 0


@pytest.mark.browser
def test_the_home_page_shows_the_start_button_and_a_player_on_one_screen(page, site_url):
    page.set_viewport_size(LAPTOP)
    page.goto(site_url)
    for element in [
        page.get_by_text("Start with chapter 1"),
        page.locator("km-player [type=range]"),
    ]:
        box = element.bounding_box()
        assert box["y"] + box["height"] < LAPTOP["height"]


@pytest.mark.browser
@pytest.mark.parametrize(("theme", "viewport"), [("light", LAPTOP), ("dark", PHONE)])
@parametrize_pages(default_paths=[""])
def test_a_page_is_accessible(page, site_url, path, theme, viewport):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(viewport)
    page.goto(site_url + path)
    assert find_accessibility_violations(page) == []
