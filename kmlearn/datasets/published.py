"""Published data sets, each with its source."""

from importlib.resources import files

import numpy as np

from kmlearn.datasets.dataset import Dataset


def peng() -> Dataset:
    """Return twelve simulated points in three groups of four, with three initial centres.

    From Roger D. Peng's lecture "K-means Clustering" (Johns Hopkins), drawn again in R
    with his seed.

    >>> peng().X.shape
    (12, 2)
    """
    initial_centers = np.array([[1, 2], [1.8, 1], [2.5, 1.5]])
    return Dataset(_read_csv("peng.csv"), labels=np.repeat([0, 1, 2], 4), start=initial_centers)


def castillo_clouds() -> Dataset:
    """Return fifty simulated points in two Gaussian clusters: rows 0 to 23, and rows 24 to 49.

    The first example of Sam Castillo's clustering notes, drawn again in R with his seed.
    """
    return Dataset(_read_csv("castillo_clouds.csv"), labels=np.repeat([0, 1], [24, 26]))


def castillo_untidy() -> Dataset:
    """Return fifty simulated points for which the number of clusters is open to argument.

    The second example of Sam Castillo's clustering notes, drawn again in R with his seed.
    `start` holds the centres of his three-cluster fit, to two decimals.
    """
    initial_centers = np.array([[2.72, -1.92], [-1.18, -3.09], [-3.15, -3.52]])
    return Dataset(_read_csv("castillo_untidy.csv"), start=initial_centers)


def iris() -> Dataset:
    """Return four measurements of 150 iris flowers, fifty from each of three species.

    Measured by Edgar Anderson and published by R. A. Fisher in "The use of multiple
    measurements in taxonomic problems" (1936). This is scikit-learn's copy, which equals R's.
    """
    from sklearn.datasets import load_iris  # Slow to import, and needed only here.

    bunch = load_iris()
    return Dataset(
        bunch.data,
        columns=tuple(bunch.feature_names),
        labels=bunch.target,
        names=tuple(bunch.target_names.tolist()),
    )


def _read_csv(name: str) -> np.ndarray:
    """Read the packaged file `name`, which has one header row, as a float array."""
    lines = (files("kmlearn.datasets") / name).read_text(encoding="utf-8").splitlines()
    return np.loadtxt(lines, delimiter=",", skiprows=1)
