"""Define a student's identity and submission, as every download format yields them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kmlearn.workspace.entries import Entry


@dataclass(frozen=True)
class Student:
    """A student's name, and the LMS's identifier if there is one."""

    name: str
    id: str = ""

    @property
    def key(self) -> str:
        """The value that identifies the student from one run to the next."""
        return self.id or self.name

    @property
    def label(self) -> str:
        """The `student` cell of grades.csv, which is unique even among students of one name."""
        return f"{self.name} ({self.id})" if self.name and self.id else self.key

    @property
    def sort_key(self) -> str:
        return unicodedata.normalize("NFD", self.label).casefold()


@dataclass(frozen=True)
class Submission:
    """One student's files in a download.

    Attributes:
        entries: the files, with the LMS's prefix removed from their paths.
        notes: what the instructor should check, such as an attempt that was not graded.
        submitted_at: the local time of submission, if the download gives it.
        feedback_member: the path that the LMS expects for this student in a feedback zip.
    """

    student: Student
    entries: Sequence[Entry]
    notes: tuple[str, ...] = ()
    is_late: bool = False
    submitted_at: datetime | None = None
    feedback_member: str = ""


def normalize_name(name: str) -> str:
    """Return `name` in NFC, since macOS decomposes accents, and without lone surrogates."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
