import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from kmlearn import datasets
from tests.datasets.simulate_riders import format_riders_csv

LOADERS = [
    datasets.audience,
    datasets.bridge,
    datasets.cafes,
    datasets.castillo_clouds,
    datasets.castillo_untidy,
    datasets.customers,
    datasets.iris,
    datasets.islands,
    datasets.listeners,
    datasets.lunch_room,
    datasets.moons,
    datasets.norm10,
    datasets.norm25,
    datasets.peng,
    datasets.rings,
    datasets.spiked_iris,
    datasets.strays,
    datasets.stretched,
    datasets.towns,
    datasets.unequal,
    datasets.uneven_density,
    datasets.uniform,
]


@pytest.mark.parametrize("load", LOADERS)
def test_the_fields_agree_with_each_other(load):
    dataset = load()
    n, d = dataset.X.shape
    assert dataset.X.dtype == float
    assert len(dataset.columns) == d
    assert dataset.labels is None or dataset.labels.shape == (n,)
    assert not dataset.names or set(dataset.labels) == set(range(len(dataset.names)))
    assert dataset.start is None or dataset.start.shape[1] == d


@pytest.mark.parametrize("load", LOADERS)
def test_every_call_returns_a_new_copy_of_the_same_points(load):
    first = load().X
    original = first.copy()
    first[:] = 0
    assert np.array_equal(load().X, original)


# `totss` from kmeans() in R 4.2.2, on the samples as R drew them.
@pytest.mark.parametrize(
    ("load", "totss"),
    [
        (datasets.peng, 11.20347235271087),
        (datasets.castillo_clouds, 578.8698264248885),
        (datasets.castillo_untidy, 457.9252504263496),
    ],
)
def test_totss_of_published_samples_matches_r(load, totss):
    X = load().X
    assert ((X - X.mean(axis=0)) ** 2).sum() == pytest.approx(totss, rel=1e-12)


def test_iris_has_fifty_flowers_of_each_species():
    flowers = datasets.iris()
    assert flowers.names == ("setosa", "versicolor", "virginica")
    assert np.bincount(flowers.labels).tolist() == [50, 50, 50]


def test_blobs_have_the_requested_sizes_means_and_deviations():
    dataset = datasets.blobs([[0, 0], [10, 20]], sizes=[4000, 3000], spread=[[1], [3]])
    second = dataset.X[dataset.labels == 1]
    assert len(second) == 3000
    assert second.mean(axis=0) == pytest.approx([10, 20], abs=0.2)
    assert second.std(axis=0) == pytest.approx([3, 3], abs=0.2)


def test_blobs_requires_a_matrix_of_centers():
    with pytest.raises(ValueError, match="centers must have one row for each cluster"):
        datasets.blobs(3)


@pytest.mark.parametrize(("load", "k", "d"), [(datasets.norm10, 10, 5), (datasets.norm25, 25, 15)])
def test_norm_sets_have_unit_variance_clusters(load, k, d):
    dataset = load()
    assert dataset.X.shape == (10_000, d)
    variances = [dataset.X[dataset.labels == j].var(axis=0).mean() for j in range(k)]
    assert variances == pytest.approx([1] * k, abs=0.1)


def test_lunch_room_points_are_within_its_bounds():
    X = datasets.lunch_room().X
    assert len(X) == 50
    assert ((X > 0) & (X < [16, 10])).all()


def test_scikit_learn_is_imported_only_for_iris():
    code = "import sys, kmlearn.datasets; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


SHAPES = [
    datasets.bridge,
    datasets.moons,
    datasets.rings,
    datasets.strays,
    datasets.stretched,
    datasets.unequal,
]


@pytest.mark.parametrize("draw", SHAPES)
def test_a_shape_depends_on_its_seed_alone(draw):
    assert np.array_equal(draw(rng=1).X, draw(rng=1).X)
    assert not np.array_equal(draw(rng=1).X, draw(rng=2).X)


def test_the_rings_share_a_mean():
    rings = datasets.rings()
    for ring in (0, 1):
        assert rings.X[rings.labels == ring].mean(axis=0) == pytest.approx([0, 0], abs=0.1)


def test_each_outlier_is_labeled_with_its_nearest_cluster():
    strays = datasets.strays()
    means = [strays.X[:-2][strays.labels[:-2] == cluster].mean(axis=0) for cluster in range(3)]
    assert cdist(strays.X[-2:], means).argmin(axis=1).tolist() == strays.labels[-2:].tolist()


def test_spiked_iris_differs_from_iris_in_one_value():
    spiked = datasets.spiked_iris()
    assert np.argwhere(spiked.X != datasets.iris().X).tolist() == [[0, 0]]


def test_three_cities_have_over_half_of_the_total_demand():
    demand = np.sort(datasets.towns().X[:, 2])
    assert demand.min() > 0
    assert demand[-3:].sum() > demand[:-3].sum()


def test_cafe_peak_hours_match_their_group_names():
    cafes = datasets.cafes()
    totals = [cafes.X[cafes.labels == kind].sum(axis=0) for kind in range(3)]
    breakfast, lunch, evening = (int(cafes.columns[t.argmax()].split(":")[0]) for t in totals)
    assert breakfast < 10 < lunch < 15 < evening


def test_penguin_counts_match_the_published_data():
    penguins = pd.read_csv(datasets.penguins_csv())
    counts = penguins["species"].value_counts().to_dict()
    assert counts == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert penguins["body_mass_g"].isna().sum() == 2


def test_the_riders_file_is_the_output_of_its_simulation():
    assert datasets.riders_csv().read_text(encoding="utf-8") == format_riders_csv()


def test_the_photograph_is_a_new_array():
    image = datasets.photograph()
    assert (image.shape, image.dtype) == ((214, 320, 3), np.uint8)
    image[:] = 0
    assert datasets.photograph().any()
