"""Run the textbook's k-means loops on validated points, with one backend's operations."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from kmlearn.algorithms import lloyd
from kmlearn.algorithms.kmeanspp import iterate_kmeanspp
from kmlearn.algorithms.lloyd import LloydStep, iterate_lloyd
from kmlearn.algorithms.relocate import RelocateStep, iterate_relocation
from kmlearn.api.results import History, KMeansResult, warn_unconverged
from kmlearn.api.weighted_points import WeightedPoints
from kmlearn.core.iteration import get_last_step
from kmlearn.core.progress import report_progress
from kmlearn.core.types import Floats, Ints
from kmlearn.kernels.relocation import RelocationOperations
from kmlearn.kernels.selection import count_equivalent_points, load_operations, select_backend


@dataclass(frozen=True, eq=False)
class LloydRun:
    """The outcome of one run of Lloyd's algorithm.

    Attributes:
        labels: (n,) each point's nearest centre.
        centers: (k, d) the last centres.
        withinss: (k,) each cluster's cost.
        n_iter: the iterations, with the one that found no change.
        converged: false if the run stopped at `max_iter`.
        is_fixed_point: whether `centers` are the means of the clusters in `labels`.
    """

    labels: Ints
    centers: Floats
    withinss: Floats
    n_iter: int
    converged: bool
    is_fixed_point: bool

    @property
    def cost(self) -> float:
        """The within-cluster sum of squares."""
        return float(self.withinss.sum())


class KMeansSolver:
    """The loops of k-means on `points`, with the operations of `backend`."""

    def __init__(
        self, points: WeightedPoints, backend: str = "auto", skip: bool | None = None
    ) -> None:
        self.X, self.weights, self.feature_names = points.X, points.weights, points.feature_names
        self.backend = select_backend(backend, "kmeans", count_equivalent_points(points.X))
        if skip and self.backend == "reference":  # the textbook measures every point
            self.backend = "chunked"
        self.lloyd_operations: dict[str, Callable] = {}
        self.get_measured_rows = lambda: np.arange(len(points.X))
        if self.backend != "reference":
            self.kernels = load_operations(self.backend)
            operations = self.kernels.create_lloyd_operations(self.X, self.weights, skip)
            self.lloyd_operations = operations._asdict()
            self.get_measured_rows = self.lloyd_operations.pop("get_measured_rows")

    def compute_withinss(self, labels: Ints, centers: Floats) -> Floats:
        """Compute each cluster's weighted sum of squared distances to its row of `centers`."""
        if self.backend != "reference":
            return self.kernels.compute_withinss(self.X, labels, centers, self.weights)
        costs = lloyd.compute_point_costs(self.X, labels, centers, self.weights)
        return np.bincount(labels, costs, len(centers)).astype(float)

    def iterate_lloyd(self, centers: Floats, max_iter: int) -> Iterator[LloydStep]:
        """Yield each half-step from `centers`, with its cost and the rows that it measured."""
        for step in self._iterate_half_steps(centers, max_iter, has_costs=True):
            yield replace(
                step, labels=step.labels.astype(np.intp), measured=self.get_measured_rows()
            )

    def run_lloyd(
        self,
        centers: Floats,
        max_iter: int,
        *,
        tol: float = 0,
        progress: bool = False,
        history: History | None = None,
    ) -> LloydRun:
        """Run Lloyd's algorithm from `centers`, appending each update to `history` if given.

        The other arguments are those of `kmlearn.lloyd`.
        """
        steps = self._iterate_half_steps(centers, max_iter, has_costs=progress)
        steps = report_progress(steps, progress, _format_lloyd_step)
        max_shift = tol * self._compute_mean_variance() if tol else -1.0
        last = last_update = next(steps)
        update_count, is_within_tolerance = 0, False
        for step in steps:
            if step.phase == "update":
                if is_within_tolerance:
                    break
                if tol:
                    shift = float(((step.centers - last.centers) ** 2).sum())
                    is_within_tolerance = shift <= max_shift
                if history is not None:
                    history.append((step.labels.astype(np.uint16), step.centers))
                update_count, last_update = update_count + 1, step
            last = step
        is_fixed_point = np.array_equal(last.labels, last_update.labels)
        labels = last.labels.astype(np.intp)  # a backend may use a narrower type
        return LloydRun(
            labels,
            last.centers,
            self.compute_withinss(labels, last.centers),
            n_iter=min(update_count + (not is_within_tolerance), max_iter),
            converged=bool(is_fixed_point or is_within_tolerance),
            is_fixed_point=is_fixed_point,
        )

    def choose_greedy_centers(self, k: int, rng: Generator) -> Floats:
        """Choose k initial centres by greedy k-means++, with the customary 2 + ln k trials."""
        arguments = self.X, k, rng, self.weights, 2 + int(math.log(k))
        if self.backend == "reference":
            return self.X[get_last_step(iterate_kmeanspp(*arguments)).chosen]
        return self.X[self.kernels.choose_seeds(*arguments)]

    def iterate_relocation(self, centers: Floats, rng: Generator) -> Iterator[RelocateStep]:
        """Yield each move of relocation from `centers`."""

        def refine_centers(X: Floats, centers: Floats, weights: Floats, max_iter: int) -> LloydRun:
            return self.run_lloyd(centers, max_iter)

        operations: dict[str, Callable] = {"refine": refine_centers}
        if self.backend != "reference":
            relocation = RelocationOperations(self.kernels)
            operations |= {"find_splits": relocation.find_splits, "merge": relocation.merge_centers}
        return iterate_relocation(self.X, centers, rng, self.weights, **operations)

    def create_result(self, run: LloydRun) -> KMeansResult:
        """Summarise `run`, with a `ConvergenceWarning` if it stopped at `max_iter`."""
        if not run.converged:
            warn_unconverged(run.n_iter)
        totss = self._compute_totss(run)
        return KMeansResult(
            labels=run.labels,
            centers=run.centers.copy(),
            sizes=np.bincount(run.labels, minlength=len(run.centers)),
            withinss=run.withinss,
            tot_withinss=run.cost,
            betweenss=totss - run.cost,
            totss=totss,
            n_iter=run.n_iter,
            converged=run.converged,
            feature_names=self.feature_names,
        )

    def _iterate_half_steps(
        self, centers: Floats, max_iter: int, has_costs: bool
    ) -> Iterator[LloydStep]:
        """Run the textbook's loop from `centers`. Each step's cost is NaN unless `has_costs`."""

        def compute_cost(X: Floats, labels: Ints, centers: Floats, weights: Floats) -> float:
            return float(self.compute_withinss(labels, centers).sum())

        operations = dict(self.lloyd_operations)
        if not has_costs:
            operations["wcss"] = _omit_cost
        elif operations:
            operations["wcss"] = compute_cost
        return iterate_lloyd(self.X, centers, self.weights, max_iter, **operations)

    def _compute_totss(self, run: LloydRun) -> float:
        """Add the sums of squares within and between the clusters of `run`."""
        means, within = run.centers, run.cost
        if not run.is_fixed_point:
            update = self.lloyd_operations.get("update", lloyd.update)
            means = update(self.X, run.labels, run.centers, self.weights)
            within = self.compute_withinss(run.labels, means).sum()
        masses = np.bincount(run.labels, self.weights, len(means))
        offsets = means - means[masses.argmax()]  # so that a large offset loses no digits
        offsets -= masses @ offsets / masses.sum()
        return float(within + masses @ (offsets**2).sum(axis=1))

    def _compute_mean_variance(self) -> float:
        labels, mean = np.zeros(len(self.X), dtype=np.intp), self.X.mean(axis=0, keepdims=True)
        return self.compute_withinss(labels, mean)[0] / self.weights.sum() / self.X.shape[1]


def _omit_cost(*arguments: Any) -> float:
    """Replace `wcss` in a run whose intermediate costs are never read."""
    return math.nan


def _format_lloyd_step(count: int, step: LloydStep) -> str:
    return f"Lloyd step {count}: cost {step.cost:.6g}"
