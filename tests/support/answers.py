"""Provide the source of short answers to the exercises `centroid` and `assign`."""

CORRECT_CENTROID = "def centroid(X):\n    return X.mean(axis=0)\n"
CORRECT_ASSIGN = """\
import numpy as np

def assign(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
"""
FARTHEST_ASSIGN = CORRECT_ASSIGN.replace("argmin", "argmax")
INFINITE_LOOP_ASSIGN = "def assign(X, centers):\n    while True: pass\n"
CRASHING_ASSIGN = "import os\ndef assign(X, centers):\n    os._exit(1)\n"
