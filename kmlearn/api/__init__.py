"""The public functions, which `kmlearn` exports.

Each validates its arguments, selects a backend, and runs the code in `kmlearn.algorithms`.
"""
