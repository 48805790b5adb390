"""Provide `python -m kmlearn`, for when the `kmlearn` command is not on the path."""

import sys
from pathlib import Path

# Python puts the working directory first, where a student's random.py would shadow the real one.
sys.path.sort(key=lambda entry: Path(entry) == Path.cwd())

from kmlearn.cli import main

sys.exit(main())
