"""Grade the answers that discovery finds in a directory."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kmlearn.course import get_filename
from kmlearn.course.grader import Answer, Grader, create_unexecuted_verdict
from kmlearn.grading.source import is_self_contained
from kmlearn.grading.verdict import Verdict
from kmlearn.workspace.code_file import CodeFile
from kmlearn.workspace.discovery import Discovery, discover_answers
lazy from kmlearn.grading.recovery import add_note
lazy from kmlearn.workspace.archives import format_paths

INVALID_BYTES_NOTE = "The file is not valid UTF-8, so some characters were replaced."


def grade_directory(
    grader: Grader, directory: Path, names: Sequence[str], seed: int = 0, **options: Any
) -> list[Verdict]:
    """Return the verdicts on `names` in `directory`. `options` are those of `Grader.grade`."""
    with discover_answers(directory, names) as discovery:
        return [
            grade_answer(grader, discovery, name, seed, has_next=name != names[-1], **options)
            for name in names
        ]


def grade_answer(
    grader: Grader, discovery: Discovery, name: str, seed: int = 0, **options: Any
) -> Verdict:
    """Return the verdict on `name` in `discovery`. `options` are those of `Grader.grade`."""
    match discovery.find_candidates(name):
        case []:
            return _create_todo_verdict(discovery, name)
        case [file]:
            verdict = _grade_file(grader, discovery, file, name, seed, options)
        case files:
            verdict = create_unexecuted_verdict(name, reason=format_ambiguity_message(files))
            note = f"More than one file could be the answer: {_format_files(files)}."
            return add_note(verdict, note)
    if verdict.status != "passed" and (ignored_files := discovery.find_ignored_files(name)):
        note = f"Other work on `{name}` was not graded: {_format_files(ignored_files)}."
        return add_note(verdict, note, note)
    return verdict


def format_ambiguity_message(files: Sequence[CodeFile]) -> str:
    """Return the message for a student whose `files` hold different answers to one exercise."""
    return (
        f"More than one file could be your answer: {_format_files(files)}. "
        "Keep the one that you mean, and move the rest out of the directory."
    )


def _grade_file(
    grader: Grader,
    discovery: Discovery,
    file: CodeFile,
    name: str,
    seed: int,
    options: dict[str, Any],
) -> Verdict:
    location = discovery.format_location(file)
    if file.error:
        verdict = create_unexecuted_verdict(name, location, str(file.error))
        return add_note(verdict, f"{file.relative_path} was not run: {file.error.cause}.")
    source = file.get_runnable_source(name)
    imports = None if is_self_contained(source) else discovery.resolve_imports(file)
    verdict = grader.grade(Answer(name, source, file.path, location, imports), seed, **options)
    if file.has_invalid_bytes:
        advice = "Save it with the UTF-8 encoding."
        return add_note(verdict, INVALID_BYTES_NOTE, f"{INVALID_BYTES_NOTE} {advice}")
    return verdict


def _create_todo_verdict(discovery: Discovery, name: str) -> Verdict:
    if stub := discovery.find_stub(name):
        location = discovery.format_location(stub)
    elif discovery.is_submission:
        location = "no file"
    else:
        location = f"{get_filename(name)} (missing: run kmlearn init)"
    verdict = create_unexecuted_verdict(name, location)
    if ignored_files := discovery.find_ignored_files(name):
        note = (
            f"`{name}` is defined only in another exercise's file: {_format_files(ignored_files)}."
        )
        verdict = add_note(verdict, note, f"{note} Copy it to {get_filename(name)} for grading.")
    for path, cause in discovery.find_unreadable_files().items():
        note = f"{path} was not read: {cause}."
        verdict = add_note(verdict, note, note)
    return verdict


def _format_files(files: Sequence[CodeFile]) -> str:
    return format_paths(file.relative_path for file in files)
