import pytest

from kmlearn.course.mistakes import source_patterns

# Each predicate, with source that shows its cause and similar source that does not.
EXAMPLES = [
    ("has_large_constant", "best = 10**6", "best = np.inf"),
    ("has_small_constant", "x / (total + 1e-8)", "total ** 0.5"),
    ("has_loose_tolerance", "if shift < 1e-3: pass", "if shift < 1e-12: pass"),
    (
        "has_mutated_alias",
        "while True:\n old = new\n new[i] = 1",
        "while True:\n old = new\n new = np.zeros(n)\n new[i] = 1",
    ),
    ("has_floor_division", "total //= n", "total /= n"),
    ("has_integer_storage", "result = np.zeros_like(X)", "result = np.zeros(X.shape)"),
    ("has_rounding", "np.round(x)", "np.floor(x)"),
    ("has_cost_comparison", "fit.tot_withinss", "km.silhouette(X, y), fit.tot_withinss"),
    ("has_repeated_row_list", "rows = [[0] * m] * n", "rows = [[0] * m for _ in X]"),
    ("has_return_in_loop", "for x in X:\n return x", "for x in X:\n if x: return x"),
    ("has_overwritten_accumulator", "t = 0\nfor x in X: t = x", "t = 0\nfor x in X: t += x"),
    ("has_zero_initial_minimum", "best = 0\nif d < best: pass", "best = 0\nif d < low: pass"),
    ("has_argmin_of_scalar", "np.argmin(np.linalg.norm(x - C))", "D.sum(axis=1).argmin()"),
    ("has_repeated_index", "D[members, members]", "D[members][:, members]"),
    ("has_mutated_alias", "old = new\nnew[j] = 1", "old = new.copy()\nnew[j] = 1"),
    ("has_mutated_alias", "old, i = new, 0\nnew *= 2", "old = new\nnew = new * 2"),
    ("has_low_iteration_limit", "for _ in range(20): pass", "for _ in range(300): pass"),
    ("has_low_iteration_limit", "def f(limit=10):\n while i < limit: pass", "while i > 0: pass"),
    ("has_low_iteration_limit", "km.lloyd(X, C, max_iter=5)", "for j in range(k): pass"),
    ("has_strict_min_samples_comparison", "min_samples < count", "count >= min_samples"),
]


@pytest.mark.parametrize(("name", "matching_source", "other_source"), EXAMPLES)
def test_predicate_requires_evidence(name, matching_source, other_source):
    predicate = getattr(source_patterns, name)
    assert predicate(matching_source)
    assert not predicate(other_source)
    assert not predicate("%time " + matching_source)
