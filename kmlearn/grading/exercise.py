"""Define the records with which an exercise and its known mistakes are declared."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from kmlearn.grading.case import Case, IncorrectResultError, RngArgument, cache_by_case
from kmlearn.grading.schemas import ArraySchema, Schema
from kmlearn.grading.verdict import ChapterReference

__all__ = ["Case", "Exercise", "IncorrectResultError", "Mistake", "RngArgument", "cache_by_case"]


@dataclass(frozen=True)
class Mistake:
    """A known fault, and the rule that recognises it.

    The rule is one of `faulty_implementation`, `matches_result` and `corrective_transform`.

    Attributes:
        name: The identifier in reports and in `--json`.
        explanation: The message, or a function that builds it from the shrunk case.
        faulty_implementation: A function with this fault, or a tuple of variants.
        matches_result: A predicate on `(result, case)`, for a fault that allows many
            results. It returns None if the case gives no evidence.
        use_raw_result: Whether `matches_result` receives the result before the schema
            parses it. After an exception, that is None or the steps yielded so far.
        corrective_transform: Returns a case on which this fault, and no other, has no effect.
        applies_to: Whether a case counts as evidence. A case with ties may not, because
            two implementations of one fault can differ on it.
        min_matching_failures: The number of failures that must match, with no case
            contradicting. Use 1 only where a match cannot be a coincidence.
        matches_source: A predicate on the answer's source, for a fault whose results
            can have other causes.
        expected: Returns the result to show as expected, where several are correct.
        chapter: The chapter to recommend in place of the exercise's.
    """

    name: str
    explanation: str | Callable[[Case], str]
    faulty_implementation: Callable[..., Any] | tuple[Callable[..., Any], ...] = ()
    matches_result: Callable[[Any, Case], Any] | None = None
    use_raw_result: bool = False
    corrective_transform: Callable[[Case], Case] | None = None
    applies_to: Callable[[Case], Any] = lambda case: True
    min_matching_failures: int = 3
    matches_source: Callable[[str], bool] = lambda source: True
    expected: Callable[[Case], Any] | None = None
    chapter: ChapterReference | None = None

    def explain(self, case: Case) -> str:
        """Return the explanation for `case`."""
        return _resolve_text(self.explanation, case)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """One function for the student to implement.

    Attributes:
        reference_solution: The correct function. The stub takes its name, parameters
            and docstring.
        chapter: The chapter that teaches the exercise.
        picture: The key of the figure that displays a result.
        hints: Three general hints, from the vaguest to the most specific.
        argument_schemas: The axes of each array in a case, along which a case is shrunk.
        result_schema: The schema that parses the result.
        cases: Generates the cases from a random generator.
        example_context: Values that checks and pictures need for the case of the
            docstring's example, in addition to its arguments.
        is_valid_case: Whether a case meets the contract's preconditions.
        edge_cases: A predicate on the input for each description of an edge case.
        simplify_case: Yields simpler cases, where dropping rows and rounding do not apply.
        check_result: Takes `(actual, expected, case)` and raises IncorrectResultError. By
            default, the result must be close to that of `reference_solution`.
        mistakes: The known faults. The first match is reported, so order them by specificity.
        probe_cases: Cases that distinguish mistakes. They run only after a failure.
        quantities: Yields the correct intermediate values for a case.
        formulas: Returns correct expressions to substitute when locating a fault.
        advice: The advice after an incorrect value that no mistake explains.
        error_advice: The advice after an exception, keyed by a regular expression on its text.
        timeout_advice: The advice after a timeout, or a function that builds it from the case.
        allowed_functions: The kmlearn functions that an answer may call. The course adds
            those of the earlier exercises.
        forbidden_arguments: Parameters with which an allowed function would solve the exercise.
        number: The position in the course, which the course sets.
    """

    reference_solution: Callable[..., Any]
    chapter: ChapterReference
    picture: str
    hints: tuple[str, str, str]
    argument_schemas: Mapping[str, ArraySchema] = field(default_factory=dict)
    result_schema: Schema
    cases: Callable[[np.random.Generator], Iterable[Case]]
    example_context: Mapping[str, Any] = field(default_factory=dict)
    is_valid_case: Callable[[Case], Any] = lambda case: True
    edge_cases: Mapping[str, Callable[[Case], Any]] = field(default_factory=dict)
    simplify_case: Callable[[Case], Iterable[Case]] = lambda case: ()
    check_result: Callable[[Any, Any, Case], None] | None = None
    mistakes: tuple[Mistake, ...] = ()
    probe_cases: tuple[Case, ...] = ()
    quantities: Callable[[Case], Iterable[Any]] | None = None
    formulas: Callable[[], Iterable[Any]] = tuple
    advice: str = ""
    error_advice: Mapping[str, str] = field(default_factory=dict)
    timeout_advice: str | Callable[[Case], str] = ""
    allowed_functions: tuple[str, ...] = ()
    forbidden_arguments: tuple[str, ...] = ()
    number: int = 0

    @property
    def name(self) -> str:
        return self.reference_solution.__name__

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.reference_solution).parameters)

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @property
    def contract(self) -> str:
        return inspect.getdoc(self.reference_solution) or ""

    @property
    def summary(self) -> str:
        return self.contract.partition("\n")[0]

    def get_arguments(self, case: Case) -> list[Any]:
        """Return the arguments in `case`, in dtypes that behave alike on 32 and 64 bits."""
        values = {name: getattr(case, name) for name in self.parameters}
        schemas = self.argument_schemas
        return [
            schemas[name].convert_argument(value) if name in schemas else value
            for name, value in values.items()
        ]

    def find_edge_case(self, case: Case) -> str | None:
        """Return the description of the first edge case that `case` is, if any."""
        return next((text for text, matches in self.edge_cases.items() if matches(case)), None)

    def get_timeout_advice(self, case: Case) -> str:
        """Return the advice after a timeout on `case`."""
        return _resolve_text(self.timeout_advice, case)


def _resolve_text(text: str | Callable[[Case], str], case: Case) -> str:
    return text if isinstance(text, str) else text(case)
