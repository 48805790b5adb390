"""Test the real site's search with queries that readers type."""

import json
from urllib.parse import urljoin

import pytest

from kmlearn.course.chapters import CHAPTERS
from kmlearn.site.pages.cross_references import load_topic_index

pytestmark = pytest.mark.browser

# Each query's chapter number and API entry.
EXPECTED_RESULTS = {
    "kmedoids": (9, "kmedoids"),
    "km.kmedoids": (9, "kmedoids"),
    "K-Medoids": (9, "kmedoids"),
    "PAM": (9, "pam"),
    "silhouette": (7, "silhouette"),
    "silhouette score": (7, "silhouette"),
    "silhou": (7, "silhouette"),
    "elbow method": (7, "elbow"),
    "kmeans++": (6, "kmeanspp"),
    "k-means++": (6, "kmeanspp"),
    "Lloyd's": (4, "lloyd"),
    "Lloyd’s algorithm": (4, "lloyd"),
    "km.assign()": (4, "assign"),
    "z-score": (3, "zscore"),
    "Manhattan distance": (2, "manhattan"),
    "linkage": (10, "linkage"),
    "dendrogram": (10, "plots.dendrogram"),
    "inertia": (4, "wcss"),
    "adjusted Rand index": (14, "adjusted_rand"),
    "gap statistic": (14, "gap_statistic"),
    "Gaussian mixture": (15, "gaussian_mixture"),
    "DBSCAN": (16, "dbscan"),
}
GET_RESULT_URLS = """() => [...document.querySelectorAll(".md-search-result__link")]
    .map((link) => link.href)"""


def submit_query(page, query):
    """Type `query`, and return the results' URLs."""
    search_box = page.get_by_role("textbox", name="Search")
    search_box.fill(query)
    search_box.press("End")  # The theme searches on "keyup".
    return page.evaluate(GET_RESULT_URLS)


def test_the_first_two_results_are_the_teaching_section_and_the_api_entry(page, site_url):
    page.goto(site_url + "performance/")
    for query, (chapter_number, name) in EXPECTED_RESULTS.items():
        section_url, entry_url = submit_query(page, query)[:2]
        assert section_url.startswith(site_url + CHAPTERS[chapter_number].path), query
        assert entry_url.endswith(f"/#kmlearn.{name}"), query


def test_enter_opens_the_section_which_links_to_the_entry_and_back(page, site_url):
    page.goto(site_url)
    section_url, entry_url = submit_query(page, "silhouette")[:2]
    page.locator(".md-search-result__list:not(.km-best-matches) a").first.wait_for()
    page.keyboard.press("Enter")
    page.wait_for_url(section_url)
    page.locator(".km-cross-reference").get_by_text("km.silhouette", exact=True).first.click()
    page.wait_for_url(entry_url)
    link = page.locator("[id='kmlearn.silhouette'] + .km-cross-reference a").first
    assert urljoin(page.url, link.get_attribute("href")) == section_url


def test_other_words_are_found_in_the_full_text(page, site_url):
    page.goto(site_url)
    submit_query(page, "Vassilvitskii's")
    page.locator(f".md-search-result__link[href*='{CHAPTERS[6].path}']").first.wait_for()


def test_the_labels_of_figures_are_not_indexed(site_directory):
    index = json.loads((site_directory / "search/search_index.json").read_bytes())
    longest_word = max((word for entry in index["docs"] for word in entry["text"].split()), key=len)
    assert len(longest_word) < 100  # Tick labels would be concatenated.


def test_every_term_leads_to_an_anchor_that_exists(site_directory):
    for url in {result.url for results in load_topic_index().terms.values() for result in results}:
        path, _, anchor = url.partition("#")
        html = (site_directory / path / "index.html").read_text(encoding="utf-8")
        assert not anchor or f' id="{anchor}"' in html, url
