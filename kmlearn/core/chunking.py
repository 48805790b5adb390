"""Split arrays into slices of rows, so that temporary arrays have a bounded size."""

MAX_CHUNK_ELEMENTS = 200_000


def split_rows(row_count: int, row_size: int) -> list[slice]:
    """Cover `row_count` rows of `row_size` elements with slices of `MAX_CHUNK_ELEMENTS` or less.

    A slice has at least one row, however large that is.
    """
    return split_range(row_count, max(1, MAX_CHUNK_ELEMENTS // row_size))


def split_range(count: int, chunk_size: int) -> list[slice]:
    """Cover `range(count)` with slices of at most `chunk_size` indices."""
    return [slice(start, min(start + chunk_size, count)) for start in range(0, count, chunk_size)]
