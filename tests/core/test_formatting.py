import pytest

from kmlearn.core import formatting


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (formatting.format_number, [-0.0], "0"),
        (formatting.format_number, [99.96], "100"),
        (formatting.format_number, [2e15], "2e+15"),
        (formatting.format_number, [float("nan")], "nan"),
        (formatting.format_prose, [-1.5e-20], "−1.5e-20"),
        (formatting.format_prose, [-0.001, ".1f"], "0.0"),
        (formatting.format_prose, [float("-inf")], "−inf"),
        (formatting.format_prose, [[9999, 10000]], "9999 and 10,000"),
        (formatting.format_numbers, [[17.03, 16.97, 16.97]], "17.03, 16.97 and 16.97"),
        (formatting.format_points, [[[3, 0], [1.5, -2]]], "(3, 0) and (1.5, -2)"),
        (formatting.format_percentages, [[1, 3]], "25% and 75%"),
        (formatting.format_sum, [[9, 16, -4]], "9 + 16 − 4 = 21"),
        (formatting.format_indices, ["row", [4]], "row 4"),
        (formatting.format_indices, ["row", [1, 4, 7]], "rows 1, 4 and 7"),
        (formatting.format_indices, ["row", range(1200)], "1,200 rows"),
        (formatting.join_items, [[]], ""),
    ],
)
def test_values_are_formatted(function, arguments, expected):
    assert function(*arguments) == expected
