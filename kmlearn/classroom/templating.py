"""Configure Jinja for the HTML files in `templates/`."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def create_html_environment(**template_globals: Any) -> Environment:
    """Return an environment that escapes HTML, with `template_globals` in every template."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals |= template_globals
    return environment
