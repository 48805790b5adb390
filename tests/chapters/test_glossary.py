import inspect
import re

import pytest
from sklearn.utils.discovery import all_estimators, all_functions

from kmlearn.course.chapters import CHAPTERS
from kmlearn.site.pages.cross_references import load_topic_index
from kmlearn.site.sources import DOCS_DIRECTORY

GLOSSARY = (DOCS_DIRECTORY / "glossary.md").read_text(encoding="utf-8")


def read_chapter(number):
    path = DOCS_DIRECTORY / f"{CHAPTERS[number].path.rstrip('/')}.md"
    return path.read_text(encoding="utf-8")


def test_the_glossary_links_to_every_chapter():
    assert {int(number) for number in re.findall(r"\(chapters/(\d+)", GLOSSARY)} == set(CHAPTERS)


def test_every_scikit_learn_name_occurs_in_its_api():
    documentation = " ".join(
        f"{member.__module__} {name} {inspect.getdoc(member)} {dir(member)}"
        for name, member in all_estimators() + all_functions()
    )
    lines = re.findall(r"\*scikit-learn:\* (?!none)(.*)", GLOSSARY)
    names = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", " ".join(lines)))))
    assert len(names) > 50
    assert names - set(re.findall(r"\w+", documentation)) == set()


@pytest.mark.parametrize(
    ("term", "chapter_number", "api_name"),
    [
        ("Inertia", 4, "wcss"),
        ("SSE", 4, "wcss"),
        ("tot.withinss", 4, "wcss"),
        ("StandardScaler", 3, "zscore"),
        ("Forgy initialisation", 5, "random_points"),
        ("nstart", 5, "restarts"),
        ("cutree", 10, "cut"),
        ("ARI", 14, "adjusted_rand"),
        ("GMM", 15, "gaussian_mixture"),
    ],
)
def test_a_glossary_name_finds_its_chapter_and_api_entry(term, chapter_number, api_name):
    section, entry = load_topic_index().terms[term]
    assert (section.page_url, entry.name) == (CHAPTERS[chapter_number].path, api_name)


@pytest.mark.parametrize("number", list(CHAPTERS)[1:])
def test_later_chapters_use_no_nonstandard_terms(number):
    assert not re.findall(r"(?i)chalk|merge table|normal cloud|cross-table", read_chapter(number))
