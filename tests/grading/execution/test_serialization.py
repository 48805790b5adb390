import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings, strategies
from hypothesis.extra import numpy as arrays

from kmlearn.grading.execution.serialization import deserialize, serialize

DTYPES = ["bool", "uint8", "int32", "int64", "float32", "float64"]


def round_trip(value):
    return deserialize(json.loads(json.dumps(serialize(value))))


@pytest.mark.parametrize("dtype", DTYPES)
@settings(max_examples=20, derandomize=True, deadline=None)
@given(data=strategies.data())
def test_an_array_is_unchanged_by_a_round_trip(dtype, data):
    array = data.draw(arrays.arrays(dtype, arrays.array_shapes(min_side=0)))
    np.testing.assert_array_equal(round_trip(array), array, strict=True)


def test_any_collection_becomes_a_list_of_python_numbers():
    value = ({3}, range(2), {1: 0}.keys(), np.float32(0.5), Fraction(1, 4), np.array([1], object))
    assert round_trip(value) == [[3], [0, 1], [1], 0.5, 0.25, [1]]


def test_an_object_dtype_is_rejected():
    with pytest.raises(TypeError):
        deserialize({"data": "", "dtype": "object", "shape": [1]})


def test_a_strided_or_big_endian_array_keeps_its_values():
    array = np.arange(12.0).reshape(3, 4)
    assert round_trip(array.T[::2]).tolist() == [[0, 4, 8], [2, 6, 10]]
    assert round_trip(array.astype(">f8")).tolist() == array.tolist()


@pytest.mark.parametrize("value", [np.zeros(10**6), [0.0] * 10**6, [[0] * 1000] * 1000, 2**63])
def test_an_oversized_value_is_not_sent(value):
    assert round_trip(value).description == "something far too large"
