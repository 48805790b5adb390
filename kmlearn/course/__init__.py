"""The course: its chapters, its exercises and their stubs. Importing it does not load NumPy."""

from kmlearn.course.registry import EXERCISE_NAMES, get_exercise_number, get_filename, load_exercise
from kmlearn.course.stubs import render_stub

__all__ = ["EXERCISE_NAMES", "get_exercise_number", "get_filename", "load_exercise", "render_stub"]
