"""Define what is stored about each student, and derive the scores from it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from kmlearn.classroom.submissions import Student
from kmlearn.grading.verdict import Status, Verdict
from kmlearn.workspace.assignment import Assignment, sum_scores

TOTAL_COLUMN = "total"

type Cell = str | float | None


@dataclass(frozen=True)
class ExerciseResult:
    """The parts of a verdict that reports need, as JSON types.

    The status is "unknown" for a 0 in a grades.csv that has no stored details.
    """

    status: Status | Literal["unknown"]
    mistake: str | None = None
    cause: str = ""
    chapter_number: int = 0
    fails_only_edge_cases: bool = False
    heading: str = ""
    body: str = ""
    message: str = ""

    @classmethod
    def from_verdict(cls, verdict: Verdict) -> ExerciseResult:
        return cls(
            verdict.status,
            verdict.mistake,
            verdict.cause,
            verdict.chapter.number,
            bool(verdict.failed_edge_cases),
            verdict.heading,
            verdict.body,
            verdict.message,
        )


@dataclass
class Record:
    """One student's row. Scores are derived, so a change of points applies without a regrade.

    Attributes:
        results: the result of each exercise. It is empty if the student submitted nothing.
        notes: remarks on the submission, for the student and the instructor.
        private_notes: remarks for the instructor alone.
        edits: the cells of grades.csv that the instructor changed or added, by column.
        feedback_filename: the name of the student's file in the feedback directory.
        feedback_checksum: the CRC-32 of that file as it was written, to detect edits.
        feedback_member: the path of that file in the LMS's feedback zip.
    """

    student: Student
    results: dict[str, ExerciseResult] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)
    is_late: bool = False
    seed: int = 0
    edits: dict[str, Cell] = field(default_factory=dict)
    feedback_filename: str = ""
    feedback_checksum: int | None = None
    feedback_member: str = ""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Record:
        """Invert `dataclasses.asdict` on `fields`."""
        results = {name: ExerciseResult(**result) for name, result in fields["results"].items()}
        return replace(cls(**fields), student=Student(**fields["student"]), results=results)

    @property
    def note(self) -> str:
        """The `note` cell of grades.csv."""
        return str(self.edits.get("note", " ".join(self.notes + self.private_notes)) or "")

    def get_overrides(self, assignment: Assignment) -> dict[str, float]:
        """Return the scores that `assignment` sets for this student, under a key or a label."""
        overrides = assignment.overrides
        return {**overrides.get(self.student.label, {}), **overrides.get(self.student.key, {})}

    def compute_scores(self, assignment: Assignment) -> dict[str, Cell]:
        """Return each score under `assignment`: its override, its edited cell or the grader's."""
        scores: dict[str, Cell] = {
            name: assignment.compute_status_score(name, result.status, result.fails_only_edge_cases)
            for name, result in self.results.items()
            if name in assignment.points
        }
        scores |= self.edits | self.get_overrides(assignment)
        return {name: scores.get(name) for name in assignment.names}

    def compute_total(self, assignment: Assignment) -> Cell:
        """Return the total score under `assignment`, or None if the student has no mark."""
        scores = self.compute_scores(assignment).values()
        numbers = [score for score in scores if isinstance(score, int | float)]
        return self.edits.get(TOTAL_COLUMN, sum_scores(numbers) if numbers else None)
