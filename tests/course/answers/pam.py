"""Model-written answers to `pam`."""

import itertools

import numpy as np

import kmlearn as km


def compute_cost(D, medoids):
    return D[:, list(medoids)].min(axis=1).sum()


def list_swaps(D, medoids):
    medoids = list(medoids)
    non_medoids = [row for row in range(len(D)) if row not in medoids]
    return [
        [*medoids[:i], row, *medoids[i + 1 :]] for i in range(len(medoids)) for row in non_medoids
    ]


def swap_to_convergence(D, medoids, get_cost):
    while True:
        best = min(
            [list(medoids), *list_swaps(D, medoids)], key=lambda candidate: get_cost(D, candidate)
        )
        if best == list(medoids):
            return best
        medoids = best


def right_best_swap(D, medoids):
    return np.sort(swap_to_convergence(D, medoids, compute_cost)).astype(np.int32)


def right_first_swap_in_loops(D, medoids):
    def get_cost(rows):
        return sum(min(D[i][m] for m in rows) for i in range(len(D)))

    rows = set(medoids.tolist())
    while True:
        for added, removed in itertools.product(reversed(range(len(D))), rows):
            if added not in rows and get_cost(rows - {removed} | {added}) < get_cost(rows) - 1e-9:
                rows = rows - {removed} | {added}
                break
        else:
            return rows


def right_slot_by_slot(D, medoids):
    medoids, previous_cost = medoids.copy(), np.inf
    while compute_cost(D, medoids) < previous_cost:
        previous_cost = compute_cost(D, medoids)
        for i in range(len(medoids)):
            remaining_distances = D[np.delete(medoids, i)].astype(float).min(axis=0, initial=np.inf)
            totals = np.minimum(D, remaining_distances).sum(axis=1)
            if totals.min() < totals[medoids[i]]:
                medoids[i] = totals.argmin()
    return medoids.astype(float)


def wrong_alternates(D, medoids):
    for _ in range(20):
        labels = D[:, medoids].argmin(axis=1)
        medoids = [km.medoid(D, np.flatnonzero(labels == j)) for j in range(len(medoids))]
    return medoids


def wrong_alternates__last_tie(D, medoids):
    for _ in range(20):
        groups = {m: [] for m in medoids}
        for i in reversed(range(len(D))):
            groups[min(reversed(medoids), key=lambda m: D[i, m])].append(i)
        medoids = [min(rows, key=lambda i: D[i, rows].sum()) for rows in groups.values()]
    return medoids


def wrong_one_swap(D, medoids):
    return min([medoids, *list_swaps(D, medoids)], key=lambda candidate: compute_cost(D, candidate))


def wrong_one_swap__first(D, medoids):
    return next(
        (s for s in list_swaps(D, medoids) if compute_cost(D, s) < compute_cost(D, medoids)),
        medoids,
    )


def unnamed_one_pass(D, medoids):
    medoids = list(medoids)
    for i in range(len(medoids)):
        for row in range(len(D)):
            candidate = [*medoids[:i], row, *medoids[i + 1 :]]
            if compute_cost(D, candidate) < compute_cost(D, medoids):
                medoids = candidate
    return medoids


def wrong_keeps_worse_swap(D, medoids):
    while True:
        previous_cost = compute_cost(D, medoids)
        medoids = min(
            list_swaps(D, medoids),
            key=lambda candidate: compute_cost(D, candidate),
            default=medoids,
        )
        if compute_cost(D, medoids) >= previous_cost:
            return medoids


def wrong_keeps_worse_swap__never_undone(D, medoids):
    medoids, best, improved = list(medoids), compute_cost(D, medoids), True
    while improved:
        improved = False
        for i in range(len(medoids)):
            for row in range(len(D)):
                if row not in medoids:
                    medoids[i] = row
                    if compute_cost(D, medoids) < best:
                        best, improved = compute_cost(D, medoids), True
    return medoids


def wrong_keeps_worse_swap__comparison_reversed(D, medoids):
    return swap_to_convergence(D, medoids, lambda D, rows: -compute_cost(D, rows))


def wrong_never_swaps(D, medoids):
    return swap_to_convergence(D, medoids, lambda D, rows: D[:, rows].min(axis=0).sum())


def wrong_squared_distances(D, medoids):
    return swap_to_convergence(D**2, medoids, compute_cost)


def wrong_sums_all_medoids(D, medoids):
    return swap_to_convergence(D, medoids, lambda D, rows: D[:, rows].sum())


def unnamed_cost_is_the_largest_distance(D, medoids):
    return swap_to_convergence(D, medoids, lambda D, rows: D[:, rows].min(axis=1).max())


def unnamed_only_the_first_medoid(D, medoids):
    candidates = [medoids, *list_swaps(D, medoids)[: len(D) - len(medoids)]]
    return min(candidates, key=lambda candidate: compute_cost(D, candidate))


def unnamed_three_swaps(D, medoids):
    for _ in range(3):
        medoids = min(
            [medoids, *list_swaps(D, medoids)], key=lambda candidate: compute_cost(D, candidate)
        )
    return medoids


def unnamed_ignores_the_start(D, medoids):
    return swap_to_convergence(D, range(len(medoids)), compute_cost)


def unnamed_ten_best_swaps(D, medoids):
    for _ in range(10):
        medoids = min(
            [list(medoids), *list_swaps(D, medoids)],
            key=lambda candidate: compute_cost(D, candidate),
        )
    return medoids


def unnamed_twenty_five_first_swaps(D, medoids):
    for _ in range(25):
        current_cost = compute_cost(D, medoids)
        medoids = next(
            (
                candidate
                for candidate in list_swaps(D, medoids)
                if compute_cost(D, candidate) < current_cost
            ),
            medoids,
        )
    return medoids


def unnamed_five_passes(D, medoids):
    medoids = list(medoids)
    for _, i, row in itertools.product(range(5), range(len(medoids)), range(len(D))):
        candidate = [*medoids[:i], row, *medoids[i + 1 :]]
        if compute_cost(D, candidate) < compute_cost(D, medoids):
            medoids = candidate
    return medoids


def wrong_fixed_starting_value(D, medoids):
    return swap_to_convergence(D, medoids, lambda D, rows: min(compute_cost(D, rows), 99999))


def unnamed_ignores_small_gains(D, medoids):
    while True:
        best = min(list_swaps(D, medoids), key=lambda candidate: compute_cost(D, candidate))
        if compute_cost(D, best) > compute_cost(D, medoids) - 1e-4:
            return medoids
        medoids = best
