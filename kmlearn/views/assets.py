"""Build the script and the stylesheet of the player and the playground from `web/`."""

import json
from functools import cache
from importlib.resources import files

from kmlearn.views import palette
from kmlearn.views.bundler import bundle_modules

ENTRY_MODULE = "./main.js"
PALETTE_MODULE = "virtual:palette"
STYLESHEETS = ["widget.css", "marks.css", "listing.css", "player.css", "playground.css"]


@cache
def render_asset_tags() -> str:
    """Render the `<style>` and `<script>` elements that a page with widgets must include."""
    stylesheet = "\n".join(map(_read_web_file, STYLESHEETS))
    return (
        f"<style>{stylesheet}</style><script>{bundle_modules(ENTRY_MODULE, read_module)}</script>"
    )


def read_module(specifier: str) -> str:
    """Return the source of the module `specifier`: a file in `web/`, or PALETTE_MODULE."""
    if specifier != PALETTE_MODULE:
        return _read_web_file(specifier.removeprefix("./"))
    constants = {
        "COLORS": palette.COLORS,
        "GREY": palette.GREY,
        "MARKER_PATHS": list(palette.MARKER_PATHS.values()),
        "NOISE_PATH": palette.NOISE_PATH,
    }
    return "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()
    )


def _read_web_file(filename: str) -> str:
    return (files("kmlearn.views") / "web" / filename).read_text(encoding="utf-8")
