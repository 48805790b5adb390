"""Define the global names with which each page's Python starts."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import kmlearn
from kmlearn import datasets, plots
from kmlearn.site.pages import cards, figures, listings, problems, tables

PAGE_GLOBALS: dict[str, Any] = {
    "np": np,
    "plt": plt,
    "km": kmlearn,
    "datasets": datasets,
    "plots": plots,
    "panel": figures.create_panel,
    "panels": figures.create_panels,
    "figure": figures.render_open_figures,
    "player": figures.render_player,
    "playground": figures.render_playground,
    "listing": listings.render_listing,
    "table": tables.render_table,
    "problems": problems.render_problems,
    "exercises": cards.render_exercise_cards,
    "overview": cards.render_exercise_links,
}
