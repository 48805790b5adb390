"""Render tables of computed values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from kmlearn.core.formatting import format_prose
from kmlearn.site.pages.content import Content, render_figure

NUMERIC_CELL = re.compile(r"[*]*[-−+]?[\d.,]*\s?[%×]?[*]*")


def render_table(rows: Any, header: Sequence[str] | None = None, caption: str = "") -> Content:
    """Render `rows`: a list of rows below `header`, a dict of columns or a DataFrame.

    The cells and `caption` are Markdown.
    """
    if isinstance(rows, pd.DataFrame):
        rows = (rows.reset_index() if rows.index.name else rows).to_dict("list")
    if isinstance(rows, Mapping):
        header, rows = header or list(rows), zip(*rows.values(), strict=True)
    if header is None:
        raise ValueError("header is required unless rows is a dict or a DataFrame")
    cells = [[format_prose(value) for value in row] for row in rows]
    delimiters = [_format_delimiter(column[1:]) for column in zip(header, *cells, strict=True)]
    lines = [[str(name) for name in header], delimiters, *cells]
    return render_figure("\n".join(f"| {' | '.join(line)} |" for line in lines), caption)


def _format_delimiter(column: Sequence[str]) -> str:
    """Return the delimiter cell of `column`, which aligns it to the right if it is numeric."""
    return "--:" if all(map(NUMERIC_CELL.fullmatch, column)) else ":--"
