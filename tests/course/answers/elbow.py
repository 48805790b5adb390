"""Model-written answers to `elbow`."""

import math

import numpy as np


def right_vertical_distance(ks, costs):
    line = np.interp(ks, [ks[0], ks[-1]], [costs[0], costs[-1]])
    return ks[np.argmax(line - costs)]


def right_perpendicular_last_tie(ks, costs):
    run, rise = float(ks[-1] - ks[0]), float(costs[-1] - costs[0])
    best, farthest = None, 0.0
    for k, cost in zip(ks[1:-1], costs[1:-1], strict=True):
        depths = (rise * (k - ks[0]) - run * (cost - costs[0])) / math.hypot(run, rise)
        if depths >= farthest:
            best, farthest = float(k), depths
    return best


def right_unit_square(ks, costs):
    x = (ks - ks.min()) / np.ptp(ks)
    y = (costs - costs.min()) / np.ptp(costs)
    return min(zip((x + y).astype(np.float32), ks.tolist(), strict=True))[1]


def compute_depths(ks, costs):
    return costs[0] + (costs[-1] - costs[0]) * (ks - ks[0]) / (ks[-1] - ks[0]) - costs


def wrong_position(ks, costs):
    return np.argmax(compute_depths(ks, costs))


def wrong_position__plus_one(ks, costs):
    return int(np.argmax(compute_depths(ks, costs))) + 1


def wrong_position__last_tie(ks, costs):
    return max((depth, i) for i, depth in enumerate(compute_depths(ks, costs)))[1]


def wrong_biggest_drop(ks, costs):
    return ks[np.argmin(np.diff(costs)) + 1]


def wrong_biggest_drop__before(ks, costs):
    return ks[np.argmax(costs[:-1] - costs[1:])]


def wrong_biggest_drop__ratio(ks, costs):
    return ks[1:][np.argmax(costs[:-1] / costs[1:])]


def wrong_lowest_cost(ks, costs):
    return min(zip(costs, ks, strict=True))[1]


def wrong_sharpest_bend(ks, costs):
    return ks[np.argmax(np.diff(costs, 2)) + 1]


def wrong_above_the_line(ks, costs):
    return ks[np.argmax(-compute_depths(ks, costs))]


def wrong_either_side(ks, costs):
    return ks[np.argmax(np.abs(compute_depths(ks, costs)))]


def wrong_even_spacing(ks, costs):
    return ks[np.argmax(np.linspace(costs[0], costs[-1], len(ks)) - costs)]


def wrong_returns_cost(ks, costs):
    return costs[np.argmax(compute_depths(ks, costs))]


def unnamed_one_too_far(ks, costs):
    return ks[np.argmax(compute_depths(ks, costs)) + 1]


def unnamed_slope_from_origin(ks, costs):
    return ks[np.argmax((costs[-1] - costs[0]) / ks[-1] * ks - costs)]


def unnamed_position_of_biggest_drop(ks, costs):
    return np.argmin(np.diff(costs))


def unnamed_floored_slope(ks, costs):
    return ks[np.argmax((costs[-1] - costs[0]) // (ks[-1] - ks[0]) * ks - costs)]


def wrong_position__counted_from_two(ks, costs):
    return np.argmax(np.interp(ks, ks[[0, -1]], costs[[0, -1]]) - costs) + 2


def wrong_position__among_the_inner_points(ks, costs):
    return np.argmax((np.interp(ks, ks[[0, -1]], costs[[0, -1]]) - costs)[1:-1])
