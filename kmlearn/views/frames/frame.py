"""Define the frame, which describes one step of any algorithm for the player and the figures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from kmlearn.core.types import Floats, Ints
from kmlearn.views.projection import Projection


class Branch(NamedTuple):
    """A merge's geometry in the dendrogram.

    Attributes:
        vertices: (4, 2) the vertices of its ⊓.
        leaf_range: (start, middle, end) in the leaf order. The left child has the leaves
            `start:middle`, and the right child has `middle:end`.
    """

    vertices: Floats
    leaf_range: tuple[int, int, int]


class Components(NamedTuple):
    """The (k,) weights and (k, d, d) covariances of a Gaussian mixture."""

    weights: Floats
    covariances: Floats


@dataclass(frozen=True)
class Frame:
    """The marks and the sentence for one step. Positions are in the feature space.

    Attributes:
        phase: the kind of step, in one word.
        sentence: what the step did, with its values.
        value: the quantity that the chart shows, such as the cost or the merge height.
        labels: (n,) each point's cluster; negative if it has none.
        centers: (k, d) the centres; NaN for one that does not exist at this step.
        ringed_rows: the points to ring.
        ringed_centers: the indices of the centres to ring.
        removed_centers: the former positions of centres that this step removed or replaced.
        arrows: (2, d) arrays, each from one position to another.
        measured_rows: the points whose distances were computed, if the step skipped others.
        probabilities: (n,) each point's probability of being drawn.
        link: the two rows whose distance is the merge height.
        branch: the merge's geometry in the dendrogram.
        components: the Gaussians around `centers`.
        responsibilities: (n, k) the weights with which each point's colour is blended.
        frontier_rows: the points whose eps-neighbourhoods are drawn.
        is_final: whether the points that have no cluster are noise.
        yield_index: which of several `yield` statements with this `phase` produced the step.
    """

    phase: str
    sentence: str
    value: float
    labels: Ints
    centers: Floats
    ringed_rows: list[int] = field(default_factory=list)
    ringed_centers: list[int] = field(default_factory=list)
    removed_centers: list[Floats] = field(default_factory=list)
    arrows: list[Floats] = field(default_factory=list)
    measured_rows: list[int] | None = None
    probabilities: Floats | None = None
    link: tuple[int, int] | None = None
    branch: Branch | None = None
    components: Components | None = None
    responsibilities: Floats | None = None
    frontier_rows: list[int] = field(default_factory=list)
    is_final: bool = False
    yield_index: int | None = None


@dataclass(frozen=True)
class Style:
    """The marks that all frames of an animation share.

    Attributes:
        voronoi_metric: the metric of the Voronoi cells, if they are drawn.
        annotations: whether rows or centres show their indices.
        has_spokes: whether each point is joined to its centre.
        has_trails: whether each centre's earlier positions are drawn.
        has_hulls: whether each cluster's convex hull is drawn.
        core_rows: DBSCAN's core points.
        eps: the radius of DBSCAN's neighbourhoods.
    """

    voronoi_metric: Literal["euclidean", "manhattan"] | None = None
    annotations: Literal["rows", "centers"] | None = None
    has_spokes: bool = False
    has_trails: bool = False
    has_hulls: bool = False
    core_rows: list[int] | None = None
    eps: float | None = None


@dataclass(frozen=True)
class Animation:
    """All the frames of one run.

    Attributes:
        title: the name of the algorithm.
        value_name: the name of the frames' `value`, as the chart's heading.
        frames: one for each step.
        style: the marks that they share.
        generator_function: the textbook function that yields such steps, or None for user code.
        leaf_order: the rows in the order of the dendrogram, if there is one.
        has_zero_baseline: whether the chart's y axis includes 0.
        short_value_name: the name of `value` in a panel's title.
    """

    title: str
    value_name: str
    frames: list[Frame]
    style: Style
    generator_function: Callable[..., Any] | None = None
    leaf_order: list[int] | None = None
    has_zero_baseline: bool = True
    short_value_name: str = "cost"


def find_finite_rows(centers: Floats) -> list[int]:
    """Return the indices of the rows of `centers` that are finite."""
    return np.flatnonzero(np.isfinite(centers).all(axis=1)).tolist()


def compute_mark_coordinates(projection: Projection, frames: Iterable[Frame]) -> Floats:
    """Return the (m, 2) plot coordinates, besides the points, that a view of `frames` includes."""
    coordinates = []
    for frame in frames:
        centers = projection.transform(frame.centers[find_finite_rows(frame.centers)])
        if frame.components and projection.kind == "line":
            centers[:, 1] = projection.compute_density_peaks(*frame.components)
        coordinates.append(centers)
    return np.vstack(coordinates)
