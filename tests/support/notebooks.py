"""Write notebooks for tests."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def write_notebook(path, *code_cells):
    """Write a Markdown title and then `code_cells` to `path`, so the first of them is cell 2."""
    cells = [new_markdown_cell("# Week 2"), *map(new_code_cell, code_cells)]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)
    return path
