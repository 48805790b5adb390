"""Define what the module of a learning-management system provides."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kmlearn.classroom.submissions import Student, Submission
from kmlearn.workspace.entries import Entry

type Row = list[str]


class RosterEntry(NamedTuple):
    """A student's row in a gradebook export.

    Attributes:
        row: the cells, which are modified in place to record the mark.
        aliases: other values that identify the student, such as a login or an email address.
        group_names: the values that could name the student's group.
    """

    student: Student
    row: Row
    aliases: Sequence[str] = ()
    group_names: Sequence[str] = ()
    is_late: bool = False


class GradeColumn(NamedTuple):
    """A column that accepts marks. `title` is its header without the LMS's own suffix."""

    column_index: int
    title: str
    max_points: float | None


class RosterLayout(NamedTuple):
    """The students and the columns found in a gradebook export."""

    entries: Sequence[RosterEntry]
    id_column_index: int
    grade_columns: Sequence[GradeColumn]


class System(Protocol):
    """The interface of `canvas`, `moodle` and `blackboard`."""

    NAME: str
    QUOTES_ALL_CELLS: bool

    def split_download(self, entries: Sequence[Entry]) -> tuple[list[Submission], list[Entry]]:
        """Return the submissions among `entries`, and the entries with other names."""

    def parse_roster(self, header: Row, rows: Sequence[Row]) -> RosterLayout | None:
        """Return the layout of an export, or None if `header` is not this system's."""


def find_column(header: Row, title: str) -> int | None:
    """Return the index of the first cell of `header` that equals `title`, ignoring case."""
    titles = [cell.strip().casefold() for cell in header]
    return titles.index(title.casefold()) if title.casefold() in titles else None


def get_cells(header: Row, row: Row, *titles: str) -> list[str]:
    """Return the non-empty cells of `row` in the columns of `header` named by `titles`."""
    indices = (find_column(header, title) for title in titles)
    return [row[index].strip() for index in indices if index is not None and row[index].strip()]
