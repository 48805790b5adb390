from textwrap import dedent

import pytest

from kmlearn.grading.extraction import compute_fingerprint, defines_function, extract_function

# In each source, the lines that `f` needs end in "# keep".
SOURCES = {
    "helpers and constants": """
        import math  # keep
        import google.colab
        SCALE = math.pi  # keep
        def helper(): return SCALE  # keep
        X = load()
        def f(X): return helper() * X  # keep
        print(f(X))
    """,
    "the last definition": """
        def helper(): return 1
        def f(): return 0
        def f(): return helper() or f()  # keep
        def helper(): return 2  # keep
    """,
    "a stub after the answer": """
        def f(): return 0  # keep
        def f(): raise NotImplementedError
    """,
    "a result assigned to the name": """
        def f(X): return 0  # keep
        f = f(data)
        for f in range(3): pass
    """,
    "a wrapper and an alias": """
        from functools import cache  # keep
        def g(): return 0  # keep
        f = g  # keep
        f = cache(f)  # keep
    """,
    "decorators and defaults": """
        TOLERANCE = 1  # keep
        def logged(function): return function  # keep
        @logged  # keep
        def f(tolerance=TOLERANCE): pass  # keep
        TOLERANCE = slow()
    """,
    "mutated globals": """
        import numpy as np  # keep
        np.loadtxt("absent.csv")
        METHODS = {}  # keep
        METHODS["single"] = np.min  # keep
        METHODS.update(complete=np.max)  # keep
        COUNT = 1  # keep
        COUNT += 1  # keep
        def f(): return METHODS, COUNT  # keep
    """,
    "a global statement": """
        def setup():  # keep
            global TABLE; TABLE = 1  # keep
        setup()  # keep
        def f(): return TABLE  # keep
    """,
    "conditional and star imports": """
        from math import *  # keep
        try: import numpy as np  # keep
        except ImportError: np = None  # keep
        def f(): return np, sqrt(2)  # keep
    """,
    "sys.path": """
        import sys  # keep
        sys.path.append("lib")  # keep
        def f(): pass  # keep
        sys.exit(0)
    """,
    "syntax errors elsewhere": """
        '''A docstring
        at the left margin.'''
        def f(:
        def g():
            return (1
        def f():  # keep
            return [  # keep
        1]  # keep
        print "done"
    """,
    "a syntax error in the function": """
        def f(): pass
        def f()  # keep
            pass  # keep
        def g(): pass""",
    "a return that lost its indentation": """
        def f(): x = 1  # keep
        return x  # keep
    """,
    "a variable of a comprehension": """
        x = slow()
        def f(X): return [x for x in X]  # keep
    """,
}


@pytest.mark.parametrize("label", SOURCES)
def test_only_the_needed_lines_are_kept_at_their_numbers(label):
    source = dedent(SOURCES[label])
    expected = [line if line.endswith("# keep") else "" for line in source.split("\n")]
    assert extract_function(source, "f").split("\n") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(): pass", True),
        ("f = lambda: 0", True),
        ("if True:\n    def f(): pass", True),
        ("def f(:", True),
        ("def f(): raise NotImplementedError", False),
        ("from kmlearn import f", False),
        ("f = 3", False),
        ("class C:\n    def f(self): pass", False),
        ("'''\ndef f(): pass\n'''", False),
    ],
)
def test_defines_function(source, expected):
    assert defines_function(source, "f") is expected


def test_the_fingerprint_depends_only_on_the_needed_code():
    source = "K = 1\ndef f(): return K\n"
    fingerprint = compute_fingerprint(source, "f")
    assert compute_fingerprint(f"# Ana\n\n{source}print(f())", "f") == fingerprint
    assert compute_fingerprint(source.replace("1", "2"), "f") != fingerprint
