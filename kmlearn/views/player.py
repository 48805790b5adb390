"""Provide `kmlearn.play`, the step player for the user's own data."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from kmlearn.views.columns import Columns
from kmlearn.views.fallback import render_recording_fallback
from kmlearn.views.recording import create_recording
from kmlearn.views.widget import Widget, create_widget


def play(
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
) -> Widget:
    """Show a run step by step, with the source code that produced it.

    The player displays in a notebook, and `.save("run.html")` writes it as one file that works
    offline. It takes at most 5,000 points, 120 centres and 2,000 steps (for linkage, that is
    2,001 points).

    One feature is drawn as a dot plot. More than two are projected onto their first two principal
    components: the player then states how much variance that keeps, and joins points to their
    centres, because Voronoi boundaries cannot be drawn in a projection.

    Given a generator, the player tints every line that ran in each step. Given a list, it tints
    the lines that must have run.

    Args:
        X: (n, d) the points that the algorithm ran on. A DataFrame's names label the axes.
        steps: a generator or a list, from any of the `…_steps` functions, or from your own
            `lloyd`, which yields `(labels, centers)`, or `agglomerate`: `(a, b, height)`.
            A linkage matrix from `linkage` is accepted too.
        title: the heading. By default, the name of the algorithm.
        columns: one or two columns to show, by name or index, in place of the projection.
        source: code to list in place of the generator's own.
        folded: whether the source is hidden at first.
        wrong: the index of a step to mark as the first wrong one. With `expected`, the number of
            steps marks a run that stopped too early.
        start: the index of the step to show first; -1 is the last.
        expected: the reference's steps, to draw beside those of your own generator. If that raises
            an exception, its steps so far are shown, and then the exception.
        error: with `expected`, the message of an exception that ended a list of `steps`.
        error_line: the line of `source` that raised `error`.

    Returns:
        The player, with the method `save(path)`.

    Examples:
        >>> import kmlearn as km
        >>> X = [[0, 0], [1, 0], [4, 3], [5, 3]]
        >>> km.play(X, km.lloyd_steps(X, X[:2]))
        Widget(title="Lloyd's algorithm")
    """
    recording = create_recording(
        X,
        steps,
        title=title,
        columns=columns,
        source=source,
        folded=folded,
        wrong=wrong,
        start=start,
        expected=expected,
        error=error,
        error_line=error_line,
    )
    return create_widget("km-player", recording, render_recording_fallback(recording))
