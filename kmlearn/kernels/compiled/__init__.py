"""The compiled backend: plain loops that Numba translates to machine code."""
