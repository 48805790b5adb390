"""Request runs of edited copies from the worker, check their results, and account for the work."""

from dataclasses import dataclass
from itertools import cycle
from typing import Any

from kmlearn.grading.case import get_rng_argument
from kmlearn.grading.case_result import CaseResult, check_response
from kmlearn.grading.diagnosis.localization.program import Program
from kmlearn.grading.diagnosis.localization.trace import Trace
from kmlearn.grading.execution.client import RunnerClient
from kmlearn.grading.execution.experiments import WorkLimitExceeded, run_variants
from kmlearn.grading.execution.protocol import Message

WORK_LIMIT_ERROR = WorkLimitExceeded.__name__
# The grader's own costs, in the units of the worker's counter.
RUN_WORK = 200
CHECK_WORK = 60
CHECK_WORK_PER_ITEM = 20  # for each step or draw of a result
ENDLESS_TRACE_WORK = 30_000
EXAMPLE_WORK_FACTOR = 12
MAX_EXAMPLE_WORK = 150_000


@dataclass(frozen=True)
class TracedRun:
    """Hold the result and the trace of one run.

    Attributes:
        error_node: The innermost node of the answer that raised an exception, if any.
    """

    result: CaseResult
    trace: Trace
    error_node: Any


class ExperimentClient:
    """Run edited copies of the answer that `client` has loaded.

    Attributes:
        total_work: The work of all runs so far.
        example_work: The work of one run of the unedited answer on the example.
    """

    def __init__(self, client: RunnerClient) -> None:
        self.exercise = client.exercise
        self.total_work = 0
        self.example_work = RUN_WORK
        self._client = client
        self._example: CaseResult | None = None
        self._example_limit = 0
        self._checked_results: dict[tuple[int, str], CaseResult] = {}

    def run(self, sources: list[str], baselines: list[CaseResult]) -> list[CaseResult]:
        """Return the result of each of `sources` on the case of each of `baselines`."""
        pairs = zip(self._send_request(sources, baselines), cycle(baselines))
        return [self._check_reply(reply, baseline) for reply, baseline in pairs]

    def calibrate(self, program: Program, example: CaseResult) -> None:
        """Measure the work of `program` on `example`, and allow its edited copies much more.

        A loop that stops too early needs many more iterations once it is repaired.
        """
        self._example = example
        self._example_limit = max_work = 0 if is_endless(example) else MAX_EXAMPLE_WORK
        [reply] = self._send_request([program.source], [example])
        self._example_limit = min(EXAMPLE_WORK_FACTOR * reply["work"], max_work)
        self.example_work = reply["work"] + RUN_WORK

    def trace(self, program: Program, baseline: CaseResult) -> TracedRun:
        """Run `program` on the case of `baseline`, and record the value of each expression."""
        [reply] = self._send_request([program.source], [baseline], "values")
        error_nodes = (
            node
            for node in reversed(program.function_nodes)
            if [node.lineno, node.col_offset, node.end_lineno, node.end_col_offset]
            == reply.get("error_span")
        )
        result = self._check_reply(reply, baseline)
        trace = Trace(program, reply["trace"])
        trace.is_complete &= result.error_kind != WORK_LIMIT_ERROR
        return TracedRun(result, trace, next(error_nodes, None))

    def measure_coverage(self, program: Program, baselines: list[CaseResult]) -> set[int]:
        """Return the numbers of the lines that `program` executes on any of `baselines`."""
        replies = self._send_request([program.source], baselines, "lines")
        return {line for reply in replies for line in reply["covered_lines"]}

    def _send_request(
        self, sources: list[str], baselines: list[CaseResult], recording: str | None = None
    ) -> list[Message]:
        if not sources:
            return []
        calls = [
            (self._select_work_limit(each, recording), self._client.create_call_request(each.case))
            for each in baselines
        ]
        request = {
            "sources": sources,
            "name": self.exercise.name,
            "calls": calls,
            "recording": recording,
        }
        replies = self._client.run_experiment(run_variants, request)["replies"]
        self.total_work += sum(reply["work"] + RUN_WORK for reply in replies)
        return replies

    def _select_work_limit(self, baseline: CaseResult, recording: str | None) -> int:
        if recording == "values":
            return ENDLESS_TRACE_WORK if is_endless(baseline) else MAX_EXAMPLE_WORK
        is_example = self._example and baseline.case is self._example.case
        return max(_get_work_limit(baseline), self._example_limit // (1 if is_example else 2))

    def _check_reply(self, reply: Message, baseline: CaseResult) -> CaseResult:
        """Check `reply` on the case of `baseline`. Equal replies share one CaseResult object."""
        content: Message = {key: reply[key] for key in ("value", "faults", "error") if key in reply}
        key = id(baseline.case), repr(content)  # The cached result keeps the case alive.
        if key not in self._checked_results:
            response = self._client.parse_response(content)
            item_count = len(response.value) if isinstance(response.value, list) else 0
            self.total_work += CHECK_WORK + CHECK_WORK_PER_ITEM * item_count
            self._checked_results[key] = check_response(
                self.exercise, baseline.case, baseline.expected, response
            )
        return self._checked_results[key]


def is_endless(result: CaseResult) -> bool:
    """Return whether the run of `result` was stopped, or yielded too many steps."""
    return result.error_kind == WORK_LIMIT_ERROR or result.failure == "never-stops"


def _get_work_limit(result: CaseResult) -> int:
    """Return the work after which an edited copy counts as endless on the case of `result`."""
    rng = get_rng_argument(result.case)
    # A random function that is called only once may try many starts.
    factor = max(1 + rng.call_count // 4, 8 * (rng.call_count == 1)) if rng else 1
    return min(1500 + 150 * result.size, 15_000) * factor


def sort_by_work_limit(results: list[CaseResult]) -> list[CaseResult]:
    """Return `results` in ascending order of the work that their cases may take."""
    return sorted(results, key=_get_work_limit)
