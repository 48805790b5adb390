"""Format the overview of several verdicts: a checklist, a progress bar and the next action."""

from collections import Counter
from collections.abc import Sequence

from kmlearn.grading.verdict import STATUS_SYMBOLS, Verdict

COLUMN_WIDTH = 25
MAX_COLUMN_COUNT = 3
STATUS_PRIORITY = ("failed", "todo", "passed")


def format_checklist(verdicts: Sequence[Verdict], width: int) -> str:
    """Return the status of each of `verdicts`, in columns that fit `width` characters."""
    column_count = max(1, min(MAX_COLUMN_COUNT, width // COLUMN_WIDTH))
    row_count = -(-len(verdicts) // column_count)
    entries = [
        f"{STATUS_SYMBOLS[verdict.status]} {verdict.number:02} {verdict.name}".ljust(COLUMN_WIDTH)
        for verdict in verdicts
    ]
    return "\n".join("".join(entries[row::row_count]).rstrip() for row in range(row_count))


def format_progress(verdicts: Sequence[Verdict]) -> str:
    """Return a bar and the number of `verdicts` with each status."""
    counts = Counter(verdict.status for verdict in verdicts)
    phrases = [f"{counts['passed']} of {len(verdicts)} passed"]
    if counts["failed"]:
        phrases.append(f"{counts['failed']} to fix")
    if counts["todo"]:
        phrases.append(f"{counts['todo']} to do")
    bar = ("█" * counts["passed"]).ljust(len(verdicts), "░")
    return f"{bar}  {', '.join(phrases)}"


def find_next_verdict(verdicts: Sequence[Verdict]) -> Verdict:
    """Return the first failure in `verdicts` or, if there is none, the first that is to do."""
    return min(verdicts, key=lambda verdict: STATUS_PRIORITY.index(verdict.status))


def format_next_action(verdict: Verdict) -> str:
    """Return what to do next, given the `verdict` from `find_next_verdict`."""
    if verdict.status == "passed":
        return "Nothing is left to do. Well done!"
    if verdict.status == "failed":
        return verdict.message
    action = (
        f'  Read   chapter {verdict.chapter.number}, "{verdict.chapter.title}"\n'
        f"  Next   write {verdict.name} in {verdict.location}"
    )
    return f"{verdict.body}\n\n{action}" if verdict.body else action
