"""Provide the in-browser editor and grader that `kmlearn site --with-python` adds to the site.

npm/            the pinned packages, and the entry points that are bundled from them
web/            the page's scripts and the worker, served without bundling
bridge.py       the Python that the worker calls
bundle.py       assembles the files for the site
downloads.py    fetches Pyodide, NumPy and CodeMirror
"""
