"""Measure memory at ten times the usual size, and the time that a process takes to start."""

import os
import subprocess
import sys
import tempfile
import tracemalloc

import kmlearn as km
from tests.benchmarks.algorithms.data import generate_mixture
from tests.benchmarks.algorithms.timing import print_header, print_row, time_call

CALLS_BY_NAME = {  # the usual number of points, and a function of the points and their labels
    "`kmeans(X, 100)`": (100_000, lambda X, _: km.kmeans(X, 100, rng=0)),
    "`silhouette`": (5000, km.silhouette),
    '`linkage(X, "single")`': (5000, lambda X, _: km.linkage(X, "single")),
    '`linkage(X, "ward")`': (5000, lambda X, _: km.linkage(X, "ward")),
    '`linkage(X, "average")`': (2000, lambda X, _: km.linkage(X, "average")),
    "`kmedoids(X, 10)`": (2000, lambda X, _: km.kmedoids(X, 10, rng=0)),
}
CREATE_POINTS = "import numpy; X = numpy.random.default_rng(0).normal(size=(20_000, 8)); "
KMLEARN_SCRIPT = CREATE_POINTS + "import kmlearn; kmlearn.kmeans(X, 10, rng=0)"
SKLEARN_SCRIPT = CREATE_POINTS + "from sklearn.cluster import KMeans; KMeans(10).fit(X)"


def benchmark_memory(options, rng):
    print_header(
        "16 features", "Points", "Seconds", "Peak MB beyond the input", "At 10 × the points"
    )
    for name, (usual_count, call) in CALLS_BY_NAME.items():
        measurements = []
        for n in [usual_count, 10 * usual_count]:
            X, labels = generate_mixture(n, 16, 100, rng, separation=8)
            seconds, _ = time_call(lambda: call(X, labels), 2 if n == usual_count else 1)
            tracemalloc.start()
            call(X, labels)
            measurements.append(
                (f"{seconds:.2f}", f"{tracemalloc.get_traced_memory()[1] / 1e6:,.0f}")
            )
            tracemalloc.stop()
        print_row(
            name, f"{usual_count:,}", *measurements[0], "{} s, {} MB".format(*measurements[1])
        )


def benchmark_startup(options, rng):
    print_header("Whole process", "Seconds")
    with tempfile.TemporaryDirectory() as cache_directory:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache_directory}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for name, script, repeat_count in [
            ("`import kmlearn`", "import kmlearn", 5),
            ("`kmeans` on 20,000 × 8, first use", KMLEARN_SCRIPT, 1),
            ("The same, once compiled", KMLEARN_SCRIPT, 5),
            ("The same with scikit-learn's `KMeans`, one start", SKLEARN_SCRIPT, 5),
        ]:
            command = [sys.executable, "-c", script]
            seconds, _ = time_call(
                lambda: subprocess.run(command, env=environment, check=True, capture_output=True),
                repeat_count,
            )
            print_row(name, f"{seconds:.2f}")
