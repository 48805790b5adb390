"""Convert a Jupyter notebook to Python source, and render the starter notebook."""

import re
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kmlearn.course import load_exercise, render_stub
from kmlearn.grading.source import (
    CELL_MARKER,
    UnreadableSourceError,
    check_source_size,
    normalize_source,
    parse_source,
    read_bytes,
)
from kmlearn.grading.statements import split_statements

MAX_NOTEBOOK_BYTES = 100_000_000  # including outputs
PYTHON_CELL_MAGICS = {"capture", "file", "prun", "time", "writefile"}
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
INDENTED_PERCENT = re.compile(r"\s+%")
# What each kind of IPython line becomes. Line numbers do not change.
IPYTHON_LINE_REPLACEMENTS = {
    re.compile(r"^(\s*(?:\w+\s*=\s*)?)%time\s+"): r"\1",
    re.compile(r"^(\s*\w+\s*=\s*)(?:%[A-Za-z]|!).*"): r"\1None",
    re.compile(r"^(\s*)(?:%%?[A-Za-z]|!(?!=)|\?|[\w.]+\?\??\s*$).*"): r"\1pass",
}

INTRODUCTION = """\
# kmlearn exercises

Run the next cell first. For each exercise, replace the line `raise NotImplementedError` with your
code, run that cell, and then run the `km.check` cell below it.

The arrays that come in may hold floats or integers, and must be left unchanged. A result may be an
array or a list, and plain loops are fine. You may use NumPy, the standard library, helpers of your
own, and the `km.` function of any earlier exercise.

Add any cells that you like, and save the notebook before you hand it in. The last definition of
each function is the one that is graded."""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def read_notebook_source(path: Path) -> str:
    """Return the code cells of the notebook at `path` as one source, each after a CELL_MARKER.

    Cells are numbered from 1, Markdown cells included. Raise UnreadableSourceError on a bad file.
    """
    text = read_bytes(path, MAX_NOTEBOOK_BYTES).decode("utf-8-sig", errors="replace")
    try:
        # nbformat.reads would also validate, and reject the metadata that some editors add.
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        cells = {
            number: normalize_source(cell.source)
            for number, cell in enumerate(notebook.cells, start=1)
            if cell.cell_type == "code"
        }
    except Exception as error:  # nbformat raises many types for malformed JSON structures.
        raise UnreadableSourceError(
            "the notebook is damaged",
            "The file is not a valid notebook. Open it in Jupyter, and save it again.",
        ) from error
    check_source_size(sum(map(len, cells.values())))
    return "".join(
        f"{CELL_MARKER.format(number)}\n{convert_cell(code)}\n" for number, code in cells.items()
    )


def convert_cell(code: str) -> str:
    """Return the cell `code` without IPython's magics, shell lines and help requests."""
    code = code.encode(errors="replace").decode()  # JSON can hold lone surrogates.
    if parse_source(code):
        return code
    if (magic := CELL_MAGIC.match(code)) and magic[1] not in PYTHON_CELL_MAGICS:
        return ""
    lines = textwrap.dedent(code).split("\n")
    # An indented `%k` may continue an expression, so it is first left as it is.
    converted = "\n".join(
        line if INDENTED_PERCENT.match(line) else _convert_line(line) for line in lines
    )
    return converted if parse_source(converted) else "\n".join(map(_convert_line, lines))


def _convert_line(line: str) -> str:
    for pattern, replacement in IPYTHON_LINE_REPLACEMENTS.items():
        line = pattern.sub(replacement, line)
    return line


def render_notebook(names: Sequence[str], seed: int = 0) -> str:
    """Return a notebook with the stub of each exercise in `names`, and a check with `seed`."""
    cells = [
        new_markdown_cell(INTRODUCTION, id="introduction"),
        new_code_cell("import numpy as np\n\nimport kmlearn as km", id="imports"),
    ]
    for name in names:
        exercise, stub = load_exercise(name), render_stub(name)
        chapter = exercise.chapter
        heading = (
            f"## Exercise {exercise.number}: `{name}`\n\n{exercise.summary}\n\n"
            f'Read chapter {chapter.number}, "{chapter.title}".'
        )
        [definition] = [
            statement for statement in split_statements(stub) if name in statement.defined_names
        ]
        function = "\n".join(stub.split("\n")[number - 1] for number in definition.lines)
        check = f"km.check({name}, seed={seed})" if seed else f"km.check({name})"
        cells += [
            new_markdown_cell(heading, id=f"{name}-heading"),
            new_code_cell(function, id=name),
            new_code_cell(check, id=f"{name}-check"),
        ]
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"
