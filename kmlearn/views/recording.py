"""Create the recording of a run: the JSON data that `<km-player>` draws."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from kmlearn.algorithms.linkage import iterate_linkage
from kmlearn.kernels.selection import THRESHOLDS
from kmlearn.views.columns import Columns
from kmlearn.views.encoding import AnimationEncoder, convert_keys_to_camel_case
from kmlearn.views.frames.builders import create_animation
from kmlearn.views.frames.comparison import create_comparison
from kmlearn.views.frames.frame import Animation, compute_mark_coordinates
from kmlearn.views.frames.step_reader import Failure, TracedRun, read_steps, validate_step_index
from kmlearn.views.highlighting import NO_HIGHLIGHT, Highlight, Highlighter
from kmlearn.views.projection import Projection
from kmlearn.views.source import Source, get_reference_source, get_user_source, parse_source
from kmlearn.views.viewport import Json, create_limited_projection, create_view

MAX_POINTS = 5000
MAX_MANHATTAN_CELLS = 20  # each is traced along hundreds of rays
KERNEL_NOTE = (
    "No line is highlighted, because a faster kernel found these merges. "
    'To run the listed code, pass backend="reference" to linkage_steps.'
)


def create_recording(
    X: ArrayLike,
    steps: Iterable[Any],
    *,
    title: str | None = None,
    columns: Columns = None,
    source: str | None = None,
    folded: bool = False,
    wrong: int | None = None,
    start: int = 0,
    expected: Iterable[Any] | None = None,
    error: str | None = None,
    error_line: int | None = None,
) -> Json:
    """Record `steps` on the points `X`. The parameters are those of `kmlearn.play`."""
    projection = create_limited_projection(X, columns, MAX_POINTS)
    run = read_steps(projection.X, steps, catch_errors=expected is not None)
    if error is not None:
        run = run._replace(failure=run.failure or Failure(str(error), error_line))
    if expected is None:
        if run.failure:
            raise ValueError("error requires expected, the steps to compare with")
        animations = [create_animation(projection.X, run.steps)]
    else:
        animations, wrong = create_comparison(projection.X, run, expected, wrong)
    animations = [_adapt_style(animation, projection) for animation in animations]
    frames = [frame for animation in animations for frame in animation.frames]
    view = create_view(projection, compute_mark_coordinates(projection, frames))
    encoder = AnimationEncoder(projection, view["bounds"])
    actual, *others = map(encoder.encode_animation, animations)

    listing, highlights = _create_listing(animations[0], run, source)
    for frame, highlight in zip(actual["frames"], highlights, strict=False):
        frame |= convert_keys_to_camel_case(highlight._asdict())
    if _is_from_kernel(animations[0], run):
        view["note"] = f"{view['note']} {KERNEL_NOTE}".lstrip()
    step_count = len(actual["frames"])
    return actual | {
        "title": animations[0].title if title is None else str(title),
        "view": view,
        "points": encoder.round_coordinates(projection.points),
        "expected": others[0] if others else None,
        "source": listing
        and {
            "filename": listing.filename,
            "lines": listing.lines,
            "standaloneCode": listing.standalone_code,
        },
        "isFolded": bool(folded),
        "wrongIndex": None if wrong is None else validate_step_index(wrong, "wrong", step_count),
        "startIndex": validate_step_index(start, "start", step_count),
    }


def _adapt_style(animation: Animation, projection: Projection) -> Animation:
    """Replace Voronoi cells with spokes where they would be false in `projection`, or too slow."""
    style, center_count = animation.style, len(animation.frames[0].centers)
    is_too_slow = style.voronoi_metric == "manhattan" and center_count > MAX_MANHATTAN_CELLS
    if style.voronoi_metric and (is_too_slow or not projection.is_lossless):
        return replace(animation, style=replace(style, voronoi_metric=None, has_spokes=True))
    return animation


def _is_from_kernel(animation: Animation, run: TracedRun) -> bool:
    """Return whether a kernel computed `run` without the textbook loop, as linkage's can."""
    if animation.generator_function is not iterate_linkage:
        return False
    if run.is_library_generator:
        return not any(iterate_linkage.__code__ in trace for trace in run.traces)
    return len(animation.frames[0].labels) >= THRESHOLDS["linkage"].chunked and not any(run.traces)


def _create_listing(
    animation: Animation, run: TracedRun, text: str | None
) -> tuple[Source | None, list[Highlight]]:
    """Return the source to list for `run`, which is `text` if given, and each frame's highlight."""
    function = animation.generator_function
    source: Source | None
    if text is not None:
        source, code = parse_source(text), None
    elif function:
        source, code = get_reference_source(function), function.__code__
    elif run.code and not run.is_library_generator:
        source, code = get_user_source(run.code), run.code
    else:
        source = None
    if source is None:
        return None, []

    traces = [trace.get(code, []) if code else [] for trace in run.traces]
    if _is_from_kernel(animation, run):
        highlights = [NO_HIGHLIGHT] * len(traces)
    else:
        frames = animation.frames[: len(traces)]
        highlights = Highlighter(source.tree).compute_highlights(frames, traces)
    # A traceback's line numbers refer to the generator's file, and not to other source text.
    if run.failure and run.failure.line is not None and (code or not run.code):
        highlights.append(Highlight([int(run.failure.line)], []))
    return source, highlights
