"""Keep the latest verdict on each exercise in a directory, and track which a save affects."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from kmlearn.course.grader import Grader
from kmlearn.grading.source import is_self_contained
from kmlearn.grading.verdict import Verdict
from kmlearn.workspace.discovery import discover_answers
from kmlearn.workspace.files import is_answer_file, parse_exercise_name, parse_module_name
from kmlearn.workspace.verdicts import grade_answer
lazy from kmlearn.workspace.watcher import FileWatcher


class GradingSession:
    """Grades the exercises `names` in `directory` with `grader`, once or after each save.

    Args:
        seed: The seed of the test cases.
        selected_paths: Files that the user has named, which take precedence as answers.
        on_verdict: Receives each verdict, including a preliminary one, as soon as it is known.
    """

    def __init__(
        self,
        grader: Grader,
        directory: Path,
        names: Sequence[str],
        seed: int = 0,
        selected_paths: Sequence[Path] = (),
        on_verdict: Callable[[Verdict], Any] = lambda verdict: None,
    ) -> None:
        self.names = names
        self._grader = grader
        self._directory = directory
        self._seed = seed
        self._selected_paths = selected_paths
        self._on_verdict = on_verdict
        self._verdicts: dict[str, Verdict] = {}
        self._exit_stack = ExitStack()
        self._restart_discovery()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._exit_stack.close()

    @property
    def verdicts(self) -> list[Verdict]:
        """The latest verdicts, in course order."""
        return [self._verdicts[name] for name in self.names if name in self._verdicts]

    def grade(
        self,
        names: Sequence[str],
        locate_faults: bool = True,
        on_failure: Callable[[Verdict], Any] = lambda verdict: None,
    ) -> Iterator[Verdict]:
        """Grade each of `names` and yield its verdict. The options are those of `Grader.grade`."""

        def report_failure(verdict: Verdict) -> None:
            self._on_verdict(verdict)
            on_failure(verdict)

        for name in names:
            verdict = self._verdicts[name] = grade_answer(
                self._grader,
                self._discovery,
                name,
                self._seed,
                locate_faults=locate_faults,
                on_failure=report_failure,
                has_next=name != names[-1],
            )
            self._on_verdict(verdict)
            yield verdict

    def watch(self) -> Iterator[Sequence[str]]:
        """Yield all the names at once, and then those that each save affects, indefinitely."""
        watcher = FileWatcher(self._directory)
        self._restart_discovery()
        states = self._compute_answer_states()
        yield self.names
        self._grader.start_spare_workers()
        for filenames in watcher:
            self._restart_discovery()
            previous_states, states = states, self._compute_answer_states()
            if affected_names := [
                name
                for name in self.names
                if states[name] != previous_states[name] or self._depends_on(name, filenames)
            ]:
                yield affected_names
            self._grader.start_spare_workers()

    def _restart_discovery(self) -> None:
        self._exit_stack.close()
        self._discovery = self._exit_stack.enter_context(
            discover_answers(self._directory, self.names, selected_paths=self._selected_paths)
        )

    def _compute_answer_states(self) -> dict[str, Hashable]:
        """Return a value for each exercise that changes when its code in a shared file does."""
        return {
            name: tuple(
                (file.relative_path, file.exercise_name or file.compute_fingerprint(name))
                for file in self._discovery.find_candidates(name)
            )
            for name in self.names
        }

    def _depends_on(self, name: str, filenames: Collection[str]) -> bool:
        """Return whether one of `filenames` is named after `name`, or is used by its answer."""
        if name in map(parse_exercise_name, filenames):
            return True
        for file in self._discovery.find_candidates(name):
            source, top_name = file.get_runnable_source(name), file.relative_path.parts[0]
            if top_name in filenames and top_name != file.relative_path.name:  # a zip
                return True
            modules = [
                parse_exercise_name(filename) if is_answer_file(filename) else ""
                for filename in filenames
                if parse_module_name(filename) and filename != top_name
            ]
            # A helper module can be imported indirectly, so it need not be named in `source`.
            if any(str(module) in source for module in modules) and not is_self_contained(source):
                return True
        return False
