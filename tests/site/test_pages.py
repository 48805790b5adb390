"""Test the Python, maths and helpers that a page may contain."""

import re
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from markdown import markdown
from mkdocs.exceptions import PluginError

from kmlearn.core.formatting import format_prose
from kmlearn.site.pages.listings import render_listing
from kmlearn.site.pages.tables import render_table

EXTENSIONS = [
    "kmlearn.site.pages.extension",
    "kmlearn.site.pages.maths",
    "pymdownx.details",
    "pymdownx.superfences",
    "tables",
]


def render_page(page):
    return markdown(dedent(page), extensions=EXTENSIONS)


def strip_tags(html):
    return re.sub(r"<[^>]+>", "", html)


def test_build_block_variables_are_available_in_prose_and_maths():
    html = render_page("""
        ```python build
        cost = 12345.678
        ```
        It costs {{ cost:.1f }}, so $J = {{ cost }}$, and {{ [1, 2, 3][1:] }} are left.
    """)
    assert strip_tags(html) == "It costs 12345.7, so J=12,346, and 2 and 3 are left."
    assert "<math>" in html


def test_shown_code_is_followed_by_its_real_output_as_text():
    html = render_page("""
        ```python run
        print("<b>{{ x }}")
        6 * 7
        ```
    """)
    assert strip_tags(html).endswith("&lt;b&gt;{{ x }}\n42\n\n")


def test_a_value_that_starts_a_line_does_not_start_a_list():
    assert "<ol>" not in render_page("- It ends at\n  {{ 3 }}. Then it stops.\n\n{{ 4 }}. So.")


def test_plain_code_is_not_interpolated():
    page = "```yaml\nrun: ${{ matrix.python }}\n```\n\n`$HOME` or `$PATH` costs \\$5 or \\$6."
    assert "${{ matrix.python }}" in strip_tags(render_page(page))
    assert "$HOME or $PATH costs $5 or $6." in strip_tags(render_page(page))


def test_pages_share_no_variables():
    render_page("```python build\nsecret = 1\n```")
    with pytest.raises(PluginError, match="NameError"):
        render_page("{{ secret }}")


@pytest.mark.parametrize(
    ("page", "expected_message"),
    [
        ("Text\n\n```python build\nx = 0\n1 / x\n```", "Line 5: 1 / x\nZeroDivisionError"),
        ("```python build\nif\n```", "SyntaxError"),
        ("```python biuld\nx = 1\n```", "biuld is unknown"),
        ('```python exec="on"\nx = 1\n```', "is unknown"),
        ("```pyton run\nx = 1\n```", "is unknown"),
        ("The value {{ np.mean }}", "cannot be displayed"),
        (r"$\fraq{1}{2}$", "Invalid TeX"),
        ("$$\n\\frac{1}{2\n$$", "Invalid TeX"),
        ("```python build\npanel()\n```", "never shown"),
        ("```python build\npanel()\nfigure('')\n```", "alt text"),
        ("{{ figure('Random points') }}", "nothing has been drawn"),
    ],
)
def test_an_error_in_a_page_fails_the_build(page, expected_message):
    with pytest.raises(PluginError, match=expected_message):
        render_page(page)


def test_a_warning_goes_to_the_log_that_fails_a_strict_build(caplog):
    assert render_page("Text\n{{ np.ones(1) / 0 }}") == "<p>Text\ninf</p>"
    assert caplog.records[0].name.startswith("mkdocs.")
    assert "Line 2: RuntimeWarning" in caplog.text


def test_a_figure_in_a_details_block_has_alt_text_and_follows_the_theme():
    html = render_page("""
        ??? predict "Which?"
            ```python build
            for ax in panels(2):
                ax.scatter([1, 2], [3, 4], color="black", edgecolor="white")
                ax.scatter(range(9), range(9), c=range(9))
            figure('Two "dots"', caption="A *caption*")
            ```
    """)
    ids = re.findall(r' id="([^"]+)"', html)
    assert html.endswith("<p>A <em>caption</em></p>\n</figcaption>\n</figure>\n</details>")
    assert 'aria-label="Two &quot;dots&quot;"' in html
    assert "currentColor" in html
    assert not re.search("#000000|#ffffff|<style", html)
    assert sorted(ids) == sorted(set(re.findall(r'[("]#(\w+)', html)))


def test_a_figure_with_many_markers_is_rasterized():
    html = render_page("""
        ```python build
        panel().scatter(*np.random.default_rng(0).normal(size=(2, 5000)), s=2)
        figure("Random points")
        ```
    """)
    assert len(html) < 150_000


@pytest.mark.parametrize("width", [3.4, 5, 8])
def test_no_label_is_smaller_than_9_pixels_on_a_phone(width):
    html = render_page(f"""
        ```python build
        panel({width}).text(0, 0, "small", fontsize=6)
        figure("A label")
        ```
    """)
    phone_svg = html.rpartition("<svg ")[2]
    width_points = float(re.match(r'viewBox="0 0 ([\d.]+)', phone_svg)[1])
    font_points = map(float, re.findall(r"font-size: ([\d.]+)px", phone_svg))
    assert min(font_points) * 328 / width_points >= 9  # A 360 px screen, less its margins.


def double(x):
    """Twice x.

    More about it.
    """
    return 2 * x


def test_a_listing_can_omit_its_docstring_and_be_collapsed():
    page = "\n".join(render_listing(double, docstring=False, exercise="twice").parts)
    assert "def double(x):\n    return 2 * x\n" in page
    assert page.startswith("<details")
    assert "Twice x." in "".join(render_listing(double).parts)


def test_rows_columns_and_data_frames_make_the_same_table():
    columns = {"name": ["a", "b"], "cost": [1.2345, -20000.0]}
    inputs = [columns, pd.DataFrame(columns), pd.DataFrame(columns).set_index("name")]
    expected = render_table([["a", 1.2345], ["b", -20000]], header=["name", "cost"]).parts
    assert "| name | cost |\n| :-- | --: |\n| a | 1.23 |\n| b | −20,000 |" in expected
    assert [render_table(rows).parts for rows in inputs] == [expected] * 3


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [
        (np.float64(2.0), "", "2"),
        (999.7, "", "1000"),
        (np.int64(1234), "", "1234"),
        (-0.001, ".1f", "0.0"),
        (0.256, ".0%", "26%"),
        (np.array([-1.5]), "", "−1.5"),
        (["a", "b", "c"], "", "a, b and c"),
    ],
)
def test_values_are_formatted_for_prose(value, spec, expected):
    assert format_prose(value, spec) == expected


@given(st.floats(-1e14, 1e14))
def test_a_formatted_number_is_accurate_to_three_digits(number):
    parsed = float(format_prose(number).replace(",", "").replace("−", "-"))
    assert parsed == pytest.approx(number, rel=0.005)
