"""Write the three hints for a located fault: the line, the kind of change, and the edit."""

from kmlearn.grading.diagnosis.localization.fault import Localization
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.feedback.formatting import quote_line, sanitize_line


def create_hints(exercise: Exercise, localization: Localization, source: str) -> tuple[str, ...]:
    """Return the hints for the first fault of `localization`, or () if there is none.

    The exercise's general hints replace a kind of change or an edit that is unknown.
    Indented lines are code.
    """
    if not localization.faults:
        return ()
    fault = localization.faults[0]
    quotation = f"    {sanitize_line(quote_line(source, fault.line))}"
    evidence = sanitize_line(fault.evidence or " ".join(localization.operands))
    line_hint = f"Start with this line:\n\n{quotation}\n\n{evidence}".rstrip()
    change_hint = f"{quotation}\n\n{fault.change_hint}" if fault.change_hint else exercise.hints[1]
    if not fault.edit_hint:
        return line_hint, change_hint, exercise.hints[2]
    difference = "\n".join(
        f"    {sanitize_line(line.expandtabs(4))}" for line in fault.edit_hint.split("\n")
    )
    return (
        line_hint,
        change_hint,
        f"Remove what is marked -, and add what is marked +:\n\n{difference}",
    )


def identify_fault(hints: tuple[str, ...]) -> str:
    """Return the code that the `hints` from `create_hints` quote, without its line number."""
    return hints[0].partition(":  ")[2].partition("\n")[0]
