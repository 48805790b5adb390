"""Read and write CSV files that pass through a spreadsheet program."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from zipfile import is_zipfile

from kmlearn.workspace import UsageError
from kmlearn.workspace.assignment import round_score

DELIMITERS = ",;\t"
MAX_FILE_BYTES = 50_000_000
NUMBER_PATTERN = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)")
# Text that a spreadsheet would evaluate as a formula, or rewrite as a number or a date.
CONVERTED_TEXT_PATTERN = re.compile(
    r"\s*[-=+@].*|[\t\r].*|0\d+|\d{12,}|\d+([-/.:]\d+)+|\d+e\d+", re.DOTALL | re.IGNORECASE
)


def read_tables(path: Path) -> Iterator[list[list[str]]]:
    """Yield the non-empty rows of the file at `path`, split by each of DELIMITERS in turn.

    The caller recognises the correct delimiter by the header. Rows are padded to one length.
    """
    if path.stat().st_size > MAX_FILE_BYTES:
        raise UsageError(f"{path} is over {MAX_FILE_BYTES // 10**6} MB, too large for a gradebook.")
    if is_zipfile(path):
        raise UsageError(f"{path} is a workbook or a zip. Save it as CSV.")
    text = _decode_text(path.read_bytes())
    for delimiter in DELIMITERS:
        lines = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(lines, delimiter=delimiter))
        except csv.Error:
            continue
        rows = [row for row in rows if any(map(str.strip, row))]
        column_count = max(map(len, rows), default=0)
        yield [row + [""] * (column_count - len(row)) for row in rows]


def _decode_text(content: bytes) -> str:
    """Decode `content` in Excel's formats: "Unicode Text", "CSV UTF-8" or Windows's "CSV"."""
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def format_csv(rows: Iterable[Sequence[str | float | None]], quoting: int) -> str:
    """Return `rows` as comma-separated text. `quoting` is a constant of the csv module."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
    return buffer.getvalue()


def parse_number(cell: str) -> float | None:
    """Return the number in `cell`, which may have a decimal comma, or None if it has none."""
    text = cell.strip()
    return round_score(float(text.replace(",", "."))) if NUMBER_PATTERN.fullmatch(text) else None


def escape_text(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet would not keep it as text."""
    return f"'{text}" if CONVERTED_TEXT_PATTERN.fullmatch(text) else text


def unescape_text(cell: str) -> str:
    """Invert `escape_text` on `cell`."""
    return cell[1:] if cell.startswith("'") and CONVERTED_TEXT_PATTERN.fullmatch(cell[1:]) else cell
