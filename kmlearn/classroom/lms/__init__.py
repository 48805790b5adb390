"""The file formats of learning-management systems: one module for each, with one interface."""

from kmlearn.classroom.lms import blackboard, canvas, moodle
from kmlearn.classroom.lms.interface import System

# In the order in which they are tried. Canvas's file names are the least distinctive.
SYSTEMS: tuple[System, ...] = (blackboard, moodle, canvas)
