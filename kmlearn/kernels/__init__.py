"""Fast implementations of the operations in `kmlearn.algorithms`, for large inputs.

selection   chooses between the three backends; `threads` runs chunks on several cores
chunked/    NumPy on chunks of rows: bounded memory, and no need for Numba
compiled/   loops that Numba compiles. Only this package imports Numba
"""
