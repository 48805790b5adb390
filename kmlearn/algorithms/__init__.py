"""The textbook: one complete algorithm to a file, in plain NumPy.

These functions take float arrays and validate nothing. `kmlearn.api`
wraps them as the public functions, and runs them on small inputs.

An iterative algorithm is a generator, `iterate_…`, that yields a frozen
step after each move. Its inner operations are keyword-only parameters,
which default to the functions beside it. On large inputs the same loop
runs with operations from `kmlearn.kernels` in their place.

Shapes use n for points, d for features and k for clusters.
"""
