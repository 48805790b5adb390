"""Wrap a player or a playground for a page, a notebook or an HTML file."""

import json
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from kmlearn.views.assets import render_asset_tags

PAGE_TEMPLATE = """<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ max-width: 1000px; margin: auto; padding: 0 12px; }}
h1 {{ margin: 20px 0 0; font: 600 14px system-ui, sans-serif; opacity: 0.7; }}
</style>
{assets}
</head>
<body><main><h1>kmlearn</h1>{widget}</main></body>
</html>
"""


@dataclass(frozen=True)
class Widget:
    """A custom element that a notebook displays, and that `save` writes to a file.

    Attributes:
        title: its heading.
        html: the element alone, for a page that already includes the script and the stylesheet.
    """

    title: str
    html: str = field(repr=False)

    def render_page(self) -> str:
        """Render a complete HTML document that references no other file."""
        title = escape(self.title)
        return PAGE_TEMPLATE.format(title=title, assets=render_asset_tags(), widget=self.html)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the HTML document to `path`, and return that as a Path."""
        output_path = Path(path).expanduser()
        output_path.write_text(self.render_page(), encoding="utf-8")
        return output_path

    def _repr_html_(self) -> str:
        return render_asset_tags() + self.html


def create_widget(tag: str, data: dict[str, Any], fallback_html: str) -> Widget:
    """Create the custom element `tag`, with `data` as an attribute, around `fallback_html`."""
    serialized = json.dumps(data, separators=(",", ":"), allow_nan=False)
    attribute = escape(serialized, quote=False).replace("'", "&#39;")
    # The last two classes stop a notebook from typesetting dollar signs as maths.
    classes = "km-widget tex2jax_ignore mathjax_ignore"
    html = f"<{tag} class=\"{classes}\" data-json='{attribute}'>{fallback_html}</{tag}>"
    return Widget(data["title"], html)
