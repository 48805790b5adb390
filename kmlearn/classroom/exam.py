"""Draw the variants of an exam, and render each as a paper and a key."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from kmlearn.classroom.templating import create_html_environment
from kmlearn.course.problems.blocks import Block
from kmlearn.course.problems.problem import TOLERANCE, Problem
from kmlearn.course.problems.registry import ProblemKind
from kmlearn.course.problems.rendering import render_blocks

MARKS_PER_PART = 2


@dataclass(frozen=True)
class Exam:
    """Hold the settings that determine an exam."""

    title: str
    seed: int
    kinds: Sequence[ProblemKind]
    variant_count: int

    def draw_variants(self) -> list[list[Problem]]:
        """Return each variant's problems: the same form of each kind, with other numbers.

        A problem depends only on the seed, its kind and its variant's number, so adding
        variants or chapters changes none of the others.
        """
        problems_by_kind = []
        for kind in self.kinds:
            rng = kind.create_rng(self.seed, 1)  # The 1 separates seed 0 from the practice set.
            form_index = int(rng.integers(len(kind.generators)))
            problems_by_kind.append(kind.draw_distinct(rng, [form_index] * self.variant_count))
        return [list(problems) for problems in zip(*problems_by_kind, strict=True)]


def render_exam(exam: Exam) -> dict[str, str]:
    """Return the HTML of each paper and key of `exam`, by filename."""
    environment = create_html_environment(
        render_blocks=render_blocks, marks_per_part=MARKS_PER_PART, tolerance=TOLERANCE
    )
    pages = {}
    for variant_number, problems in enumerate(exam.draw_variants(), 1):
        for page_type in ("paper", "key"):
            template = environment.get_template(f"exam-{page_type}.html")
            pages[f"{page_type}-{variant_number}.html"] = template.render(
                exam=exam,
                variant_number=variant_number,
                code=_compute_paper_code(
                    [block for problem in problems for block in problem.statement]
                ),
                items=list(zip(exam.kinds, problems, strict=True)),
                total_marks=MARKS_PER_PART * sum(len(problem.questions) for problem in problems),
            )
    return pages


def _compute_paper_code(statements: Sequence[Block]) -> str:
    """Return a short digest of `statements`. It pairs a paper with its key and hides the seed."""
    return hashlib.sha256(render_blocks(statements).encode()).hexdigest()[:4].upper()
