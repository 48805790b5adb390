"""Build answers to `assign` for tests."""

from textwrap import dedent, indent

RETURN_NEAREST = "return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)"
RETURN_FARTHEST = RETURN_NEAREST.replace("argmin", "argmax")


def create_answer(*body, top=""):
    """Return a file whose function has the lines `body`, from line 4 if `top` is one line."""
    lines = indent("\n".join(body), "    ")
    return f"import numpy as np\n{dedent(top)}\ndef assign(X, centers):\n{lines}\n"


def get_unwrapped_message(verdict):
    """Return the message of `verdict` with each run of whitespace as one space."""
    return " ".join(verdict.message.split())


CORRECT_ANSWER = create_answer(RETURN_NEAREST)
