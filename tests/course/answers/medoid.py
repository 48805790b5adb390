"""Model-written answers to `medoid`."""

import numpy as np


def right_block(D, members):
    return members[D[np.ix_(members, members)].sum(axis=1).argmin()]


def right_loops_last_tie(D, members):
    best, minimum = -1, float("inf")
    for i in members:
        total = 0
        for j in members:
            total += D[i][j]
        if total <= minimum:
            best, minimum = i, total
    return float(best)


def right_mask_and_mean(D, members):
    is_member = np.isin(np.arange(len(D)), members)
    return np.where(is_member, D[is_member].astype(np.float32).mean(axis=0), np.inf).argmin()


def wrong_position(D, members):
    return D[members][:, members].sum(axis=0).argmin()


def wrong_position__last_tie(D, members):
    return min(reversed(range(len(members))), key=lambda i: D[members[i], members].sum())


def wrong_squared_distances(D, members):
    return min(members, key=lambda i: sum(D[i, j] ** 2 for j in members))


def wrong_sums_all_rows(D, members):
    return members[D[members].sum(axis=1).argmin()]


def wrong_sums_all_rows__ignores_members(D, members):
    return D.sum(axis=1).argmin()


def wrong_not_a_member(D, members):
    return D[:, members].sum(axis=1).argmin()


def wrong_greatest_total(D, members):
    return max(members, key=lambda i: D[i, members].sum())


def wrong_farthest_member_only(D, members):
    return min(members, key=lambda i: D[i, members].max())


def wrong_always_first(D, members):
    return members[np.argmin(D[members, members])]


def wrong_returns_total(D, members):
    return min(D[i, members].sum() for i in members)


def unnamed_position_and_squared(D, members):
    return (D[np.ix_(members, members)] ** 2).sum(axis=1).argmin()


def unnamed_top_left_block(D, members):
    return members[D[: len(members), : len(members)].sum(axis=1).argmin()]


def unnamed_whole_number_totals(D, members):
    return min(members, key=lambda i: int(D[i, members].sum()))


def solve_with_initial_minimum(minimum, best, D, members):
    for row in members:
        if D[row, members].sum() < minimum:
            minimum, best = D[row, members].sum(), row
    return best


def wrong_fixed_starting_value(D, members):
    return solve_with_initial_minimum(9999, None, D, members)


def wrong_fixed_starting_value__zero(D, members):
    return solve_with_initial_minimum(0, -1, D, members)


def wrong_always_last(D, members):
    minimum = float("inf")
    for row in members:
        if D[row, members].sum() < minimum:
            best = row
    return best
