import itertools
import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import kmlearn as km
from kmlearn.views.recording import create_recording
from tests.support.runs import RUNS, X, replay_labels


@pytest.mark.parametrize("points", [X[:, :1], X, np.c_[X, X**2], X * 1e-9, X * [1, 1e6] + 1e9])
@pytest.mark.parametrize("run", RUNS)
def test_every_step_becomes_one_frame_of_valid_json(run, points):
    if run == "refill":
        points = points / np.ptp(points)
    recording = json.loads(json.dumps(create_recording(points, RUNS[run](points)), allow_nan=False))
    assert len(recording["frames"]) == len(list(RUNS[run](points)))
    assert len({tuple(point) for point in recording["points"]}) == len(X)


@pytest.mark.parametrize("run", ["lloyd", "refill", "kmedians", "swap", "relocate", "dbscan"])
def test_label_changes_replay_to_the_labels_of_each_step(run):
    steps = list(RUNS[run](X))
    for step, labels in zip(steps, replay_labels(create_recording(X, steps)), strict=True):
        assert adjusted_rand_score(step.labels, labels) == 1


def test_each_merge_has_the_labels_of_the_corresponding_cut():
    Z = km.linkage(X)
    for merge_count, labels in enumerate(replay_labels(create_recording(X, Z)), 1):
        with_singletons = np.where(labels < 0, -1 - np.arange(len(X)), labels)
        assert adjusted_rand_score(km.cut(Z, len(X) - merge_count), with_singletons) == 1


def test_a_linkage_matrix_gives_the_recording_of_its_steps():
    assert create_recording(X, km.linkage(X)) == create_recording(X, list(km.linkage_steps(X)))


def test_single_linkage_is_recognized_only_if_no_other_method_matches():
    Z = km.linkage(X, "single", metric="manhattan")
    assert create_recording(X, Z)["title"] == "Single linkage"
    assert create_recording(X[:2], km.linkage(X[:2], "complete"))["title"] == "Linkage"


def test_an_undo_restores_the_center_indices():
    states = [
        ("start", [0, 0, 1], [1, 10]),
        ("split", [0, 2, 1], [0, 10, 2]),
        ("merge", [1, 0, 0], [6, 0]),
        ("undo", [1, 1, 0], [10, 1]),
    ]
    steps = [
        km.RelocateStep(phase, np.array(labels), np.array(centers, dtype=float)[:, None], 2.0)
        for phase, labels, centers in states
    ]
    frames = create_recording([0, 2, 10], steps)["frames"]
    assert frames[-1]["centers"] == frames[0]["centers"] == [[1, 0], [10, 0], None]


def test_voronoi_cells_are_omitted_from_a_lossy_projection():
    points = np.c_[X, X**2]
    assert create_recording(points, RUNS["lloyd"](points))["style"]["voronoiMetric"] is None


def test_steps_are_copied_from_a_generator_that_reuses_its_array():
    recording = create_recording(X, RUNS["user lloyd"](X))
    assert next(replay_labels(recording)).tolist() == km.assign(X, X[:3]).tolist()


def test_the_value_range_contains_negative_log_likelihoods():
    steps = list(RUNS["mixture"](X))
    low, high = create_recording(X, steps)["valueRange"]
    assert low < steps[0].log_likelihood <= steps[-1].log_likelihood < high < 0


@pytest.mark.parametrize(
    ("points", "steps", "message"),
    [
        (np.zeros((5001, 2)), [], "at most 5,000"),
        ([1, 2], itertools.repeat(([0, 0], [[1.5]])), "more than 2,000 steps"),
        (np.arange(200), km.kmeanspp_steps(np.arange(200), 200), "the limit is 120"),
        (X, [], "read only once"),
        (X, km.lloyd(X, X[:2]), "not a .*Result"),
        (X, [1, 2], "step 1 cannot be shown"),
        (X, X, "must be a linkage matrix"),
        (X, RUNS["average"](X[:9]), "X's 20 points"),
        (X[:5], RUNS["lloyd"](X), "of 20 points, but X has 5"),
        (X[:5], RUNS["mixture"](X), "of 20 points, but X has 5"),
        (X[:5], RUNS["dbscan"](X), "of 20 points, but X has 5"),
        (X[:5], RUNS["average"](X), "X's 5 points"),
        (X[:, 0], RUNS["lloyd"](X), r"shape \(3, 2\)"),
        (X * 10 + 500, RUNS["lloyd"](X), "scaled the same way"),
        (X, [*RUNS["lloyd"](X), *RUNS["swap"](X)], "mixes"),
        ([1, 2], [([0, 5], [[1], [2]])], r"labels\[1\] is 5"),
    ],
)
def test_invalid_steps_raise_an_error_that_names_the_cause(points, steps, message):
    with pytest.raises((ValueError, TypeError), match=message):
        create_recording(points, steps)


def test_a_long_run_is_encoded_compactly():
    points = np.random.default_rng(0).random((1000, 2))
    steps = km.lloyd_steps(points, points[:8], backend="reference")
    assert len(km.play(points, steps).html) < 200_000


def test_recording_imports_only_numpy():
    code = "import sys, kmlearn.views.recording; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "numba", "pandas", "pygments", "scipy"} & set(modules)
