"""Test how terms and API entries are matched to the sections that teach them."""

import pytest

from kmlearn.site.pages.topics import create_topic_index

PAGES = {
    "chapters/01-first/": """# 1. First

A passing mention of km.cut and km.linkage.

```python
# A comment about cutting
```

## The cost

{{ listing(km.wcss) }}

## Exercises

Write cut, with {{ listing(km.cut) }}.
""",
    "chapters/02-second/": """# 2. k-means++

## Cutting the tree

The parts are called **flat
clusters**.

## Merges {#merging data-teaches="linkage"}

## Ward's linkage
""",
    "glossary/": """# Glossary

#### Inertia, sum of squared errors (SSE)

See [the cost](chapters/01-first.md#the-cost). It is `tot.withinss` in R.

#### Height

See [merges](chapters/02-second.md#merging) and [`km.cut`][kmlearn.cut].
""",
    "api/": "\n".join(
        f"::: kmlearn.{name}"
        for name in ["cut", "linkage", "wcss", "kmeans", "kmeanspp_steps", "kmeanspp", "plots"]
    ),
}
INDEX = create_topic_index(PAGES)


@pytest.mark.parametrize(
    ("term", "section_url", "name"),
    [
        ("cut", "02-second/#cutting-the-tree", "cut"),
        ("flat clusters", "02-second/#cutting-the-tree", "cut"),
        ("wcss", "01-first/#the-cost", "wcss"),
        ("linkage", "02-second/#merging", "linkage"),
        ("Ward's linkage", "02-second/#wards-linkage", "linkage"),
        ("k-means++", "02-second/", "kmeanspp"),
        ("kmeanspp_steps", "02-second/", "kmeanspp_steps"),
        ("Inertia", "01-first/#the-cost", "wcss"),
        ("SSE", "01-first/#the-cost", "wcss"),
        ("tot.withinss", "01-first/#the-cost", "wcss"),
        ("Height", "02-second/#merging", "cut"),
    ],
)
def test_a_term_finds_a_section_and_an_entry_that_link_to_each_other(term, section_url, name):
    section, entry = INDEX.terms[term]
    assert (section.url, entry.url) == (f"chapters/{section_url}", f"api/#kmlearn.{name}")
    assert (section, entry) in INDEX.links


@pytest.mark.parametrize("term", ["kmeans", "plots.dendrogram"])
def test_an_entry_that_no_section_teaches_is_found_alone(term):
    assert [result.url for result in INDEX.terms[term]] == [f"api/#kmlearn.{term}"]
