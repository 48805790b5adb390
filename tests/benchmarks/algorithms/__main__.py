"""Time kmlearn beside other libraries, check that the results agree, and print Markdown tables.

    pip install -e ".[bench]"
    python -m tests.benchmarks.algorithms [SECTION ...] [--sipu DIRECTORY] [--seed N]

The tables are those of docs/performance.md. Run it on an otherwise idle machine.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np

import kmlearn as km
from tests.benchmarks.algorithms import kmeans, pairwise, resources

SECTIONS = {
    "kmeans": kmeans.benchmark_kmeans,
    "real": kmeans.benchmark_real_data,
    "large-k": kmeans.benchmark_large_k,
    "lloyd": kmeans.benchmark_lloyd,
    "faiss": kmeans.benchmark_faiss,
    "assign": kmeans.benchmark_assign,
    "kmedoids": pairwise.benchmark_kmedoids,
    "linkage": pairwise.benchmark_linkage,
    "quitefastmst": pairwise.benchmark_spanning_tree,
    "distances": pairwise.benchmark_distances,
    "memory": resources.benchmark_memory,
    "startup": resources.benchmark_startup,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="all, by default")
    parser.add_argument("--sipu", type=Path, help="a directory of .npz files with X and labels")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore", km.ConvergenceWarning)
    km.kmeans(np.random.default_rng(0).random((2000, 2)), 20, rng=0)  # loads the kernels
    for section in options.sections or SECTIONS:
        SECTIONS[section](options, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
