"""Execute the Python of one page, from top to bottom, in one namespace.

A page holds Python in three forms:

    ```python build    is hidden; what its helpers return goes on the page
    ```python run      is shown, with its output
    {{ value:.2f }}    is replaced by the value, or by what a helper returns
"""

import ast
import contextlib
import io
import re
import traceback
import warnings
from collections.abc import Iterator
from textwrap import dedent, indent
from typing import Any, NamedTuple

lazy import matplotlib.pyplot as plt

from kmlearn.site.pages.content import Content, Html, render_code_block
lazy from kmlearn.core.formatting import format_prose
lazy from kmlearn.site.pages.namespace import PAGE_GLOBALS
lazy from kmlearn.site.pages.svg import STYLE

PAGE_FILENAME = "<page>"
FENCE_OR_FIELD = re.compile(
    r"^(?P<margin> *)(?P<fence>`{3,})(?P<info>[^`\n]*)\n(?P<code>(?s:.*?))^(?P=margin)(?P=fence)$"
    r"|(?P<field_margin>^ *)?\{\{ (?P<field>.+?) \}\}",
    re.MULTILINE,
)
PLAIN_FENCE_INFO = re.compile(r'[\w+-]*( (title|hl_lines|linenums)="[^"]*")*')
FORMAT_SPEC = re.compile(r":([-+ ,\d.]*[defg%]?)$")
HTML_PLACEHOLDER = re.compile(r"\0(\d+)\0")


class PageError(Exception):
    """Report an error in a page's source to its author."""


class ExecutedPage(NamedTuple):
    """Hold a page's results. Each HTML_PLACEHOLDER in `markdown` indexes `html_blocks`."""

    markdown: str
    html_blocks: list[str]
    warnings: list[str]


def execute_page(markdown: str) -> ExecutedPage:
    """Execute the Python in `markdown`, in a new namespace."""
    if not FENCE_OR_FIELD.search(markdown):  # As for most docstrings of the API reference.
        return ExecutedPage(markdown, [], [])
    return PageExecutor(dict(PAGE_GLOBALS)).execute(markdown)


class PageExecutor:
    """Execute one page with the global variables in `namespace`."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._html_blocks: list[str] = []
        self._warnings: list[str] = []

    def execute(self, markdown: str) -> ExecutedPage:
        """Replace the Python in `markdown` with its results."""
        plt.switch_backend("svg")
        plt.close("all")
        with plt.style.context("default"), plt.rc_context(STYLE):
            markdown = FENCE_OR_FIELD.sub(self._replace_match, markdown)
        if plt.get_fignums():
            raise PageError('Something was drawn and never shown: add figure("alt text").')
        return ExecutedPage(markdown, self._html_blocks, self._warnings)

    def _replace_match(self, match: re.Match[str]) -> str:
        line_number = match.string.count("\n", 0, match.start()) + 1
        with self._annotate_errors(line_number, match.string):
            if match["field"]:
                result: Content | str | None = self._evaluate_field(match["field"], line_number)
            else:
                result = self._execute_fence(match["info"].strip(), match["code"], line_number + 1)
        if result is None:
            return match[0]
        margin = match["margin"] or match["field_margin"] or ""
        if isinstance(result, str):
            # At the start of a line, Markdown would parse "3. " as a list item.
            starts_line = match["field_margin"] is not None
            needs_escape = starts_line and match.string.startswith(". ", match.end())
            return margin + result + ("\\" if needs_escape else "")
        parts = (self._store_html(p) if isinstance(p, Html) else p for p in result.parts)
        return indent("\n" + "\n\n".join(parts) + "\n", margin)

    def _store_html(self, html: Html) -> str:
        """Store `html` and return its placeholder."""
        self._html_blocks.append(str(html))
        return f"\0{len(self._html_blocks) - 1}\0"

    def _evaluate_field(self, field: str, line_number: int) -> Content | str:
        expression, *format_spec = FORMAT_SPEC.split(field)
        (value,) = self._execute_statements(expression, line_number)
        if value is None or callable(value):
            raise PageError(f"{expression} is {value!r}, which cannot be displayed")
        return value if isinstance(value, Content) else format_prose(value, "".join(format_spec))

    def _execute_fence(self, info: str, code: str, line_number: int) -> Content | None:
        """Return the content that replaces `code`, or None if `info` marks a plain code block."""
        if info == "python build":
            values = self._execute_statements(dedent(code), line_number)
            return Content(*(value for value in values if isinstance(value, Content)))
        if info == "python run":
            return self._execute_example(dedent(code), line_number)
        if PLAIN_FENCE_INFO.fullmatch(info):
            return None
        raise PageError(f"```{info} is unknown: write `python`, `python run` or `python build`")

    def _execute_example(self, code: str, line_number: int) -> Content:
        """Return `code` followed by its output, as a notebook would show them."""
        with contextlib.redirect_stdout(io.StringIO()) as output:
            *_, last_value = self._execute_statements(code, line_number)
            if last_value is not None and not plt.get_fignums():
                print(repr(last_value))
        if not output.getvalue():
            return Content(render_code_block(code))
        blocks = render_code_block(code), render_code_block(output.getvalue(), "text")
        return Content(Html('<div class="km-run">'), *blocks, Html("</div>"))

    def _execute_statements(self, code: str, line_number: int) -> list[Any]:
        """Execute `code`, and return each statement's value: None unless it is an expression."""
        values = []
        for statement in ast.parse("\n" * (line_number - 1) + code, PAGE_FILENAME).body:
            if isinstance(statement, ast.Expr):
                bytecode = compile(ast.Expression(statement.value), PAGE_FILENAME, "eval")
            else:
                bytecode = compile(ast.Module([statement], []), PAGE_FILENAME, "exec")
            values.append(eval(bytecode, self._namespace))
        return values

    @contextlib.contextmanager
    def _annotate_errors(self, line_number: int, markdown: str) -> Iterator[None]:
        """Add the `line_number` in `markdown` to any exception or warning from the block.

        A warning fails only a strict build, since it may be specific to a student's machine.
        """
        try:
            with warnings.catch_warnings(record=True) as recorded_warnings:
                yield
        except Exception as error:
            for frame in traceback.extract_tb(error.__traceback__):
                if frame.filename == PAGE_FILENAME and frame.lineno:
                    line_number = frame.lineno
            line = markdown.splitlines()[line_number - 1].strip()
            message = f"Line {line_number}: {line}\n{type(error).__name__}: {error}"
            raise PageError(message) from error
        for warning in recorded_warnings:
            category = warning.category.__name__
            self._warnings.append(f"Line {line_number}: {category}: {warning.message}")
