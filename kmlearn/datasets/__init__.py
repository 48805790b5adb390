"""The tutorial's data sets. Each call returns a new `Dataset`.

>>> from kmlearn import datasets
>>> datasets.lunch_room().X.shape
(50, 2)
"""

from kmlearn.datasets.businesses import cafes, towns
from kmlearn.datasets.dataset import Dataset
from kmlearn.datasets.people import audience, customers, listeners, lunch_room
from kmlearn.datasets.published import castillo_clouds, castillo_untidy, iris, peng
from kmlearn.datasets.raw import penguins_csv, photograph, riders_csv, spiked_iris
from kmlearn.datasets.shapes import bridge, moons, rings, strays, stretched, unequal, uneven_density
from kmlearn.datasets.simulated import blobs, islands, norm10, norm25, uniform

__all__ = [
    "Dataset",
    "audience",
    "blobs",
    "bridge",
    "cafes",
    "castillo_clouds",
    "castillo_untidy",
    "customers",
    "iris",
    "islands",
    "listeners",
    "lunch_room",
    "moons",
    "norm10",
    "norm25",
    "peng",
    "penguins_csv",
    "photograph",
    "riders_csv",
    "rings",
    "spiked_iris",
    "strays",
    "stretched",
    "towns",
    "unequal",
    "uneven_density",
    "uniform",
]
