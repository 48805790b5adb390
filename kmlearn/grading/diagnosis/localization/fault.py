"""Define the results of fault localisation."""

from dataclasses import dataclass

from kmlearn.grading.case_result import CaseResult


@dataclass(frozen=True)
class Fault:
    """Describe one faulty line.

    Attributes:
        evidence: What the line does on the example, without the correction.
        change_hint: The kind of change that the line needs.
        edit_hint: The change itself, if one was found.
        related_line: Another line at which the same fault could equally be corrected.
        is_anomaly: Whether `evidence` names a cause, which says more than a wrong value does.
    """

    line: int
    evidence: str
    change_hint: str = ""
    edit_hint: str = ""
    related_line: int | None = None
    is_anomaly: bool = False


@dataclass(frozen=True)
class Localization:
    """Hold everything that was found out about one failing answer.

    Attributes:
        faults: The faults, starting with the one that the example shows.
        is_only_fault: Whether one edit made every case pass that was tried.
        operands: A sentence on each operand of the operation that raised an exception.
        error_advice: An explanation of that exception which its operands support.
        first_fault_results: With two faults, some results of the answer without the second.
    """

    faults: tuple[Fault, ...] = ()
    is_only_fault: bool = False
    operands: tuple[str, ...] = ()
    error_advice: str = ""
    first_fault_results: tuple[CaseResult, ...] = ()

    @property
    def lines(self) -> tuple[int, ...]:
        related_lines = [fault.related_line for fault in self.faults if fault.related_line]
        return tuple(dict.fromkeys([fault.line for fault in self.faults] + related_lines))[:3]
