"""Grade the unpacked copy of one submission, with the engine of `kmlearn grade`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from kmlearn.classroom.records import ExerciseResult
from kmlearn.classroom.verdict_cache import CachingGrader, VerdictCache
from kmlearn.course.grader import Grader, create_unexecuted_verdict
from kmlearn.grading.execution.fork_server import ForkServer
from kmlearn.grading.verdict import Verdict
from kmlearn.workspace.archives import format_paths
from kmlearn.workspace.discovery import Discovery, discover_answers
from kmlearn.workspace.entries import list_directory
from kmlearn.workspace.verdicts import grade_answer

DOCUMENT_SUFFIXES = {".doc", ".docx", ".html", ".odt", ".pdf", ".rtf"}
NON_ANSWER_SUFFIXES = {".bak", ".pyc"}

type GradingResult = tuple[dict[str, ExerciseResult], list[str]]


def grade_submission(
    directory: Path,
    names: Sequence[str],
    seed: int,
    cache: VerdictCache,
    fork_server: ForkServer | None = None,
) -> GradingResult:
    """Return the result of each exercise in `names`, and notes, for the files in `directory`."""
    discovery = discover_answers(directory, names, is_submission=True)
    # A new grader, so that no two students' code shares a process.
    with CachingGrader(cache, fork_server) as grader:
        verdicts = [grade_exercise(grader, discovery, name, seed) for name in names]
    results = {verdict.name: ExerciseResult.from_verdict(verdict) for verdict in verdicts}
    return results, collect_notes(discovery, verdicts)


def grade_exercise(
    grader: Grader, discovery: Discovery, name: str, seed: int, *, locate_faults: bool = True
) -> Verdict:
    """Return the verdict on exercise `name`. An exception in `grader` becomes its note."""
    try:
        return grade_answer(grader, discovery, name, seed, locate_faults=locate_faults)
    except OSError:
        raise  # The machine is at fault, so the whole run must stop.
    except Exception as error:
        if locate_faults:
            return grade_exercise(grader, discovery, name, seed, locate_faults=False)
        note = f"The grader failed on this answer, with {type(error).__name__}: {error}"
        return replace(create_unexecuted_verdict(name, reason=note), note=note)


def collect_notes(discovery: Discovery, verdicts: Collection[Verdict]) -> list[str]:
    """Return the notes of `verdicts`, each text once, and name the code that was not graded."""
    names_by_note = defaultdict(list)
    unanswered_names = [verdict.name for verdict in verdicts if verdict.status == "todo"]
    for verdict in verdicts:
        if verdict.note:
            names_by_note[verdict.note].append(verdict.name)
    notes = [f"{', '.join(names)}: {note}" for note, names in names_by_note.items()]
    if not discovery.has_answers:
        notes.append("No answers were found.")
    # A verdict's note may have named the file already.
    noted_words = set(re.split(r"[,.]?(?: |$)", " ".join(notes)))
    if paths := [path for path in discovery.unused_files if path not in noted_words]:
        notes.append(f"Not graded: {format_paths(paths)}.")
    if paths := _find_answers_in_other_formats(discovery, unanswered_names):
        notes.append(f"Only .py and .ipynb files are graded, not {format_paths(paths)}.")
    return notes


def _find_answers_in_other_formats(discovery: Discovery, names: Sequence[str]) -> list[str]:
    """Return the files such as `07_assign.txt` or `week2.pdf` that could answer one of `names`."""
    if not names:
        return []
    name_pattern = re.compile("|".join(names), re.IGNORECASE)
    definition_pattern = re.compile(rf"def ({'|'.join(names)})\(".encode())
    return [
        str(entry.path)
        for entry in list_directory(discovery.directory)
        if entry.open and not entry.is_code and entry.path.suffix not in NON_ANSWER_SUFFIXES
        if not discovery.has_answers
        or entry.path.suffix.lower() in DOCUMENT_SUFFIXES
        or name_pattern.search(entry.path.name)
        or definition_pattern.search(entry.read_bytes())
    ]
