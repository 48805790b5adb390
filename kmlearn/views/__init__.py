"""Turn the steps of an algorithm into an interactive player. Requires only NumPy.

    steps → frames (frames/) → recording (recording.py) → <km-player> (web/)

`kmlearn.plots` draws the same frames, projections and colours with matplotlib.
"""
