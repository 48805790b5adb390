"""Model-written answers to `restarts`."""

import numpy as np

import kmlearn as km


def right_lowest_cost(X, starts):
    best = min((km.lloyd(X, start) for start in starts), key=lambda result: result.tot_withinss)
    return best.labels, best.centers


def right_last_of_the_best(X, starts):
    minimum = np.inf
    for start in starts:
        *_, last_step = km.lloyd_steps(X, start)
        if (cost := km.wcss(X, last_step.labels, last_step.centers)) <= minimum:
            minimum, best = cost, [last_step.labels.tolist(), last_step.centers.tolist()]
    return best


def run_lloyd(X, centers):
    while True:
        squares = ((X[:, None] - centers) ** 2).sum(axis=2)
        labels = squares.argmin(axis=1)
        new_centers = np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])
        if np.allclose(new_centers, centers):
            return labels, new_centers, squares.min(axis=1).sum()
        centers = new_centers


def right_own_loop_in_float32(X, starts):
    runs = [run_lloyd(X.astype(np.float32), start) for start in starts]
    return runs[np.argmin([cost for _, _, cost in runs])][:2]


def wrong_last_run(X, starts):
    minimum = np.inf
    for start in starts:
        labels, centers, cost = run_lloyd(X, start)
        if cost < minimum:
            best = labels, centers
    return best


def wrong_worst_run(X, starts):
    return max((run_lloyd(X, start) for start in starts), key=lambda result: result[2])[:2]


def wrong_first_run(X, starts):
    return run_lloyd(X, starts[0])[:2]


def wrong_best_cost_forgotten(X, starts):
    *best, minimum = run_lloyd(X, starts[0])
    for start in starts[1:]:
        labels, centers, cost = run_lloyd(X, start)
        if cost < minimum:
            best = labels, centers
    return best


def wrong_cost_of_start(X, starts):
    return run_lloyd(X, min(starts, key=lambda start: km.wcss(X, km.assign(X, start), start)))[:2]


def wrong_returns_start(X, starts):
    start = min(starts, key=lambda start: run_lloyd(X, start)[2])
    return run_lloyd(X, start)[0], start


def wrong_unfinished_run(X, starts):
    labels = km.assign(X, start := min(starts, key=lambda start: run_lloyd(X, start)[2]))
    return labels, km.update(X, labels, start)


def wrong_mixed_runs(X, starts):
    runs = [run_lloyd(X, start) for start in starts]
    return min(runs, key=lambda result: result[2])[0], runs[-1][1]


def wrong_swapped_pair(X, starts):
    labels, centers, _ = min(
        (run_lloyd(X, start) for start in starts), key=lambda result: result[2]
    )
    return centers, labels


def unnamed_cost_not_squared(X, starts):
    runs = [run_lloyd(X, start)[:2] for start in starts]
    return min(runs, key=lambda result: np.linalg.norm(X - result[1][result[0]], axis=1).sum())


def wrong_unfinished_run__ten_iterations_at_most(X, starts):
    runs = [list(km.lloyd_steps(X, start, max_iter=10))[-1] for start in starts]
    best = min(runs, key=lambda last_step: last_step.cost)
    return best.labels, best.centers


def solve_with_initial_minimum(minimum, X, starts):
    labels = centers = None
    for start in starts:
        run = km.lloyd(X, start)
        if run.tot_withinss < minimum:
            minimum, labels, centers = run.tot_withinss, run.labels, run.centers
    return labels, centers


def wrong_fixed_starting_value(X, starts):
    return solve_with_initial_minimum(999999, X, starts)


def wrong_fixed_starting_value__zero(X, starts):
    return solve_with_initial_minimum(0, X, starts)


def wrong_unfinished_run__sixty_iterations(X, starts):
    results = []
    for centers in starts:
        for _ in range(60):
            labels = km.assign(X, centers)
            centers = km.update(X, labels, centers)
        results.append((labels, centers))
    return min(results, key=lambda result: km.wcss(X, *result))
