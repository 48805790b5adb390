"""Render listings of the live source. Copying a listing gives code that runs in an empty file."""

from typing import Any

from kmlearn.site.pages.content import Content, Html, render_code_block, render_details
from kmlearn.views.standalone import create_standalone_code

MAX_UNFOLDED_PREAMBLE_LINES = 3


def render_listing(*definitions: Any, docstring: bool = True, exercise: str = "") -> Content:
    """Render the source of `definitions`, after their imports and helpers.

    Args:
        definitions: top-level functions or classes.
        docstring: whether they keep their docstrings.
        exercise: the name of an exercise that they solve. The listing is then folded.
    """
    code = create_standalone_code(*definitions, docstring=docstring)
    paths = dict.fromkeys(item.__module__.replace(".", "/") + ".py" for item in definitions)
    content = Content(render_code_block(code.text, title=", ".join(paths)))
    line_count = len(code.preamble.splitlines())
    if line_count > MAX_UNFOLDED_PREAMBLE_LINES:
        # docs/assets/listings.css clips the preamble, which stays in the text that is copied.
        toggle = (
            f'<div class="km-listing" style="--km-preamble-lines: {line_count + 2}">'
            '<label class="km-preamble-toggle" data-search-exclude><input type="checkbox"> '
            f"Show the {line_count} lines of imports and helpers. Copying includes them.</label>"
        )
        content = Content(Html(toggle), content, Html("</div>"))
    if not exercise:
        return content
    summary = (
        f"The source of <code>{definitions[0].__name__}</code>. "
        f"<span>It gives away the exercise <code>{exercise}</code>, so try that first.</span>"
    )
    return render_details(summary, content, "source")
