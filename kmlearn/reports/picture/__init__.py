"""Draw the actual result of a verdict's example beside the expected one."""

from collections.abc import Callable
from textwrap import fill

from matplotlib.figure import Figure

from kmlearn.course import load_exercise
from kmlearn.grading.case_result import CaseResult, solve_cases
from kmlearn.grading.diagnosis.example import create_comparison, select_passing_example
from kmlearn.grading.execution.client import RunnerResponse
from kmlearn.grading.exercise import Exercise
from kmlearn.grading.verdict import Comparison, Verdict
from kmlearn.reports.picture import density, draws, mixtures, points, validation, values
from kmlearn.reports.picture.panels import ComparisonPanels

# By `Exercise.picture`. Each function draws both panels, and returns the caption.
DRAW_FUNCTIONS: dict[str, Callable[[ComparisonPanels], str]] = {
    "point": points.draw_centroid,
    "labels": points.draw_labels,
    "centers": points.draw_centers,
    "clustering": points.draw_final_clustering,
    "iterations": points.draw_iterations,
    "medoids": points.draw_medoids,
    "merges": points.draw_merges,
    "number": points.draw_scalar,
    "plain": values.draw_text,
    "matrix": values.draw_matrix,
    "scaled": values.draw_scaled_features,
    "widths": values.draw_silhouette,
    "elbow": values.draw_elbow,
    "image": values.draw_image,
    "draws": draws.draw_random_centers,
    "partitions": draws.draw_random_partitions,
    "new_rows": validation.draw_new_rows,
    "contingency": validation.draw_contingency_table,
    "responsibilities": mixtures.draw_responsibilities,
    "mixture": mixtures.draw_components,
    "core_points": density.draw_core_points,
    "density": density.draw_density_clusters,
}

STATUS_TITLES = {"passed": "passed", "failed": "not right yet", "todo": "to do"}
PLACEHOLDERS = {
    "todo": "Your result will appear here\nonce you have written the function.",
    "failed": "Your code gave nothing that can be drawn.\nThe grader's message says why.",
}


def draw_verdict(verdict: Verdict, figure: Figure) -> Figure:
    """Draw the example of `verdict` in `figure`, and return `figure`."""
    exercise = load_exercise(verdict.name)
    figure.set_size_inches(10, 5.2)
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.08)
    comparison = verdict.example or _create_reference_comparison(exercise, verdict.seed)
    panels = ComparisonPanels(figure, exercise, comparison, verdict.status == "failed")
    caption = DRAW_FUNCTIONS[exercise.picture](panels)
    error_text = comparison.error and f"Your code raised an error:\n{fill(comparison.error, 48)}"
    panels.finalize(error_text or PLACEHOLDERS.get(verdict.status, ""))
    if verdict.status == "passed":
        caption += " Yours is right, even where it is not the same."
    elif panels.marks_differences and not panels.mark_count:
        caption += " The fault does not show here: see the grader's message."
    figure.suptitle(f"{exercise.signature}: {STATUS_TITLES[verdict.status]}", weight="bold")
    figure.supxlabel(fill(caption, 120), size="medium")
    return figure


def _create_reference_comparison(exercise: Exercise, seed: int) -> Comparison:
    """Return a comparison with no actual result, on a case of `exercise` for `seed`."""
    results = [
        CaseResult(case, expected, RunnerResponse(""))
        for case, expected in solve_cases(exercise, seed)
    ]
    return create_comparison(exercise, select_passing_example(exercise, results))
