"""Render figures, players and playgrounds on a page."""

from html import escape
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from kmlearn.site.pages.content import Content, Html, render_figure
from kmlearn.site.pages.svg import render_svg
from kmlearn.views.player import play
from kmlearn.views.playground import playground

# An SVG's text shrinks with it. These two values keep it at 9 px or more on a 360 px screen.
MIN_FONT_POINTS = 9
MAX_PHONE_WIDTH_INCHES = 4.5


def create_panel(width: float = 6, height: float = 3.8) -> Axes:
    """Return the axes of a new figure of `width` by `height` inches."""
    return plt.figure(figsize=(width, height)).add_subplot()


def create_panels(count: int, width: float = 3.4, height: float = 3) -> list[Axes]:
    """Return `count` axes, which are in a row on a wide screen and in a column on a phone."""
    return [create_panel(width, height) for _ in range(count)]


def render_open_figures(alt: str, caption: str = "") -> Content:
    """Render and close all open matplotlib figures, with the alternative text `alt`."""
    if not alt.strip():
        raise ValueError("a figure needs alt text")
    if not plt.get_fignums():
        raise ValueError("nothing has been drawn since the last figure")
    panels = "".join(_render_panel(plt.figure(number)) for number in plt.get_fignums())
    plt.close("all")
    row = f'<div class="km-panels" role="img" aria-label="{escape(alt)}" data-search-exclude>'
    return render_figure(Html(f"{row}{panels}</div>"), caption)


def render_player(*args: Any, **options: Any) -> Content:
    """Render a step player, with the arguments of `km.play`."""
    return _wrap_widget(play(*args, **options).html)


def render_playground(*args: Any, **options: Any) -> Content:
    """Render a playground, with the arguments of `kmlearn.views.playground.playground`."""
    return _wrap_widget(playground(*args, **options).html)


def _render_panel(figure: Figure) -> str:
    """Return the SVG of `figure`. If it is wide, add a narrower one that phones show instead."""
    for label in figure.findobj(Text):
        label.set_fontsize(max(float(label.get_fontsize()), MIN_FONT_POINTS))
    width = figure.get_figwidth()
    variants = render_svg(figure)
    if width > MAX_PHONE_WIDTH_INCHES:
        figure.set_figwidth(MAX_PHONE_WIDTH_INCHES)
        variants += render_svg(figure)
    return f'<span aria-hidden="true" style="--inches: {width:.2f}">{variants}</span>'


def _wrap_widget(html: str) -> Content:
    # The search plugin ends an exclusion at the first closing tag of the same name, such as </div>.
    return Content(Html(f'<section class="km-interactive" data-search-exclude>{html}</section>'))
