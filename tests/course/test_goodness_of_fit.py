from collections import Counter

import numpy as np
import pytest
from scipy.stats import binom

from kmlearn.course.checks.goodness_of_fit import find_improbable_outcome, is_consistent


@pytest.mark.parametrize(("n", "p"), [(60, 0.5), (400, 0.002), (400, 0.3), (1000, 0.9)])
def test_exact_false_positive_rate_is_within_the_bonferroni_bound(n, p):
    probabilities = {"yes": p, "no": 1 - p}
    is_rejected = [
        find_improbable_outcome(Counter(yes=count, no=n - count), probabilities) is not None
        for count in range(n + 1)
    ]
    assert 0 < binom.pmf(np.flatnonzero(is_rejected), n, p).sum() < 1e-6 / 1000


def test_one_impossible_outcome_is_rejected():
    counts, probabilities = Counter(a=500, b=499, c=1), {"a": 0.5, "b": 0.5}
    assert find_improbable_outcome(counts, probabilities) == "c"
    assert not is_consistent(counts, probabilities)
