"""Render the blocks of a problem as HTML, for both the chapters and the exams."""

import re
from collections.abc import Iterable
from html import escape

from kmlearn.course.problems.blocks import Block, Figure, Formula, Table, format_value

# A short formula in a paragraph, such as "n − 1", must not wrap.
SPACED_OPERATOR = re.compile(r" ([=+−]) ")
NON_BREAKING_OPERATOR = "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}"


def render_blocks(blocks: Iterable[Block]) -> str:
    """Render `blocks` in order."""
    return "".join(map(_render_block, blocks))


def _render_block(block: Block) -> str:
    match block:
        case Figure(svg, alt):
            return f'<div class="km-diagram" role="img" aria-label="{escape(alt)}">{svg}</div>'
        case Table():
            return _render_table(block)
        case Formula():
            return f'<p class="km-equation">{escape(block)}</p>'
        case _:
            return f"<p>{escape(SPACED_OPERATOR.sub(NON_BREAKING_OPERATOR, block))}</p>"


def _render_table(table: Table) -> str:
    header, *rows = (
        [escape(format_value(cell)) for cell in row] for row in [table.header, *table.rows]
    )
    head = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return f'<table class="km-values"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
