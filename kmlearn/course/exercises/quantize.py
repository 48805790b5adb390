"""Exercise: colour quantisation of an image."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray as Array

import kmlearn as km
from kmlearn.course.cases import random_data
from kmlearn.course.chapters import CHAPTERS
from kmlearn.grading.exercise import Case, Exercise, IncorrectResultError, Mistake
from kmlearn.grading.schemas import ArraySchema


def quantize(image: Array, k: int, rng: Generator) -> Array:
    """Return the image quantised to at most k colours.

    Treat each pixel as a point (red, green, blue), cluster the points, and give
    every pixel the colour of its centre. The sum of squared differences from the
    original may be at most 15% above the reference's. One whole run of Lloyd's
    algorithm is good enough, from random pixels or from the first k distinct
    ones, and you may call km.kmeans.

    Args:
        image: (h, w, 3) array of dtype uint8, with at least k distinct colours.
            A uint8 holds only 0 to 255, so take care when you compute with it.
        k: the number of colours, 1 or more.
        rng: a NumPy random Generator, for everything that is random.

    Returns:
        (h, w, 3) array of dtype uint8.

    Example:
        The two dark pixels get their mean, and the red one keeps its colour.

        >>> image = np.array([[[0, 0, 0], [20, 20, 40], [250, 0, 0]]], np.uint8)
        >>> quantize(image, 2, np.random.default_rng(0)).tolist()
        [[[10, 10, 20], [10, 10, 20], [250, 0, 0]]]
    """
    result = km.kmeans(image.reshape(-1, 3), k, rng=rng)
    return result.centers.round().astype(np.uint8)[result.labels].reshape(image.shape)


HINTS = (
    "Forget where the pixels are: the image is h × w points with three features. The centres of "
    "their clusters are your palette.",
    "image.reshape(-1, 3) has a row for each pixel, and .astype(float) makes it safe to compute "
    "with. centers[labels] also has a row for each pixel: its new colour.",
    "With result = km.kmeans(pixels, k, rng=rng), take result.centers[result.labels], round it, "
    "convert it with .astype(np.uint8), and reshape it to image.shape.",
)

MAX_ERROR_RATIO = 1.15


class ImageSchema(ArraySchema):
    """Keeps an array's dtype. A list has none, so integers from 0 to 255 count as uint8."""

    def parse(self, value: Any, *arguments: Any, **options: Any) -> Any:
        array = super().parse(value, *arguments, **options)
        if isinstance(value, list) and array.dtype.kind == "i" and (array // 256 == 0).all():
            return array.astype(np.uint8)
        return array


def generate_uniform_ball_image(rng: Generator, height: int, width: int) -> Array:
    """Generate `height` × `width` colours in a ball, whose local minima have similar costs."""
    pixel_count = height * width
    # Roberts's R3 sequence: multiples of three steps that have low discrepancy in a cube.
    cube = np.arange(3 * pixel_count)[:, None] / 1.2207440846 ** np.arange(1, 4) % 1 * 2 - 1
    ball = cube[np.linalg.norm(cube, axis=1) <= 1][:pixel_count]
    rotation = np.linalg.qr(rng.normal(size=(3, 3))).Q
    colors = np.round(128 + 127 * ball @ rotation).astype(np.uint8)
    rows = colors[colors[:, 0].argsort()].reshape(height, width, 3)
    return np.take_along_axis(rows, rows[:, :, 1:2].argsort(axis=1), axis=1)


def create_shade_image(levels: list[list[int]]) -> Array:
    """Create an image of one hue, with the brightness `levels` from 0 to 25."""
    return np.multiply.outer(levels, [10, 10, 5]).astype(np.uint8)


def generate_cases(rng: Generator) -> Iterator[Case]:
    def create_case(image: Array, k: int) -> Case:
        return Case(image=image, k=k, rng=random_data.create_rng_argument(rng))

    for levels in ([[0], [5], [25]], [[2, 2, 2], [2, 2, 24]]):
        yield create_case(create_shade_image(levels), k=1)
    # With k = 3 or 4, a ball has a rare local minimum that exceeds MAX_ERROR_RATIO.
    for height, width, k in [(12, 8, 2), (10, 15, 2), (12, 16, 5)]:
        yield create_case(generate_uniform_ball_image(rng, height, width), k)
    # A gradient of reds has one local minimum, which takes several iterations to reach. Two of
    # these images have a side shorter than k. Blue alternates by 1, which matters only if the
    # channels are standardised.
    for height, width in [(8, 8), (2, 32), (64, 1)]:
        gradient = np.full((height, width, 3), rng.integers(256, size=3), np.uint8)
        gradient[:, :, 0] = np.arange(0, 256, 4).reshape(height, width)
        gradient[:, :, 2] ^= np.arange(64, dtype=np.uint8).reshape(height, width) % 2
        yield create_case(gradient, k=3)
    # Low contrast: the minimum is far from 0 and the maximum far from 255.
    yield create_case(generate_uniform_ball_image(rng, 8, 12) // 3 + 90, k=2)


def simplify_case(case: Case) -> Iterator[Case]:
    """Yield `case` with four pixels. It is shown but never graded: it has a poor minimum."""
    if case.image.size > 12:
        yield case.replace(image=create_shade_image([[0, 4, 20, 25]]), k=2)


def compute_squared_error(quantized: Array, case: Case) -> float:
    return float(np.square(quantized.astype(float) - case.image).sum())


def get_palette(image: Array) -> Array:
    return np.unique(image.reshape(-1, 3), axis=0)


def check_result(actual: Array, expected: Array, case: Case) -> None:
    if actual.dtype not in (np.uint8, case.image.dtype):
        raise IncorrectResultError(f"Your image has dtype {actual.dtype}, not uint8.")
    if (color_count := len(get_palette(actual))) > case.k:
        raise IncorrectResultError(f"Your image has {color_count} colours, but k is {case.k}.")
    actual_error = compute_squared_error(actual, case)
    expected_error = compute_squared_error(expected, case)
    if actual_error > MAX_ERROR_RATIO * expected_error:
        raise IncorrectResultError(
            f"Your image has a squared error of {actual_error:,.0f}. The reference has "
            f"{expected_error:,.0f}, so up to {MAX_ERROR_RATIO * expected_error:,.0f} would pass."
        )


def is_quantized_by_channel(actual: Array, case: Case) -> bool | None:
    level_counts = [len(np.unique(channel)) for channel in actual.reshape(-1, 3).T]
    return max(level_counts) <= case.k and (len(get_palette(actual)) > case.k or None)


def has_only_original_colors(actual: Array, case: Case) -> bool:
    palette = get_palette(actual)
    distances = km.euclidean(case.image.reshape(-1, 3), palette)
    min_error = np.square(distances.min(axis=1)).sum()
    is_nearest = np.isclose(compute_squared_error(actual, case), min_error)
    return len(palette) <= case.k and is_nearest and not distances.min(axis=0).any()


def explain_overflow(case: Case) -> str:
    low, high = int(case.image.min()), int(case.image.max())
    return (
        "Your code passes when the same pixels come as wider integers, so its uint8 arithmetic "
        f"overflows: in uint8, {low} − {high} is {(low - high) % 256} and {high} + {high} is "
        f"{2 * high % 256}. Compute with floats, and go back to uint8 only at the very end."
    )


MISTAKES = (
    Mistake(
        "not-reshaped",
        lambda case: (
            "Your result still has one row for each pixel. Reshape it to the shape of the image, "
            f"{case.image.shape}."
        ),
        matches_result=lambda actual, case: np.shape(actual) == (case.image.size // 3, 3),
        use_raw_result=True,
    ),
    Mistake(
        "returns-floats",
        "Centres are means, so they come as floats, but an image holds integers from 0 to 255. "
        "Round the colours, and convert them.",
        matches_result=lambda actual, case: actual.dtype.kind == "f",
    ),
    Mistake(
        "wide-integers",
        "Integers are not enough: programs that show or save an image expect one byte for each "
        "value. Convert your result.",
        matches_result=lambda actual, case: actual.dtype.kind in "iu" and actual.itemsize > 1,
    ),
    Mistake(
        "wraps-around",
        explain_overflow,
        corrective_transform=lambda case: case.replace(image=case.image.astype(np.int32)),
    ),
    Mistake(
        "channel-by-channel",
        lambda case: (
            f"Your red, green and blue each have at most {case.k} levels, but those mix into as "
            f"many as {case.k**3} colours. Cluster whole pixels, as points with three features."
        ),
        matches_result=is_quantized_by_channel,
        applies_to=lambda case: np.ptp(case.image, axis=(0, 1)).all(),
    ),
    Mistake(
        "palette-not-improved",
        "Every colour that you use is one of the original pixels, as initial centres are. Run "
        "Lloyd's algorithm from there, so that each colour moves to the mean of its pixels.",
        matches_result=has_only_original_colors,
    ),
)

EXERCISE = Exercise(
    reference_solution=quantize,
    chapter=CHAPTERS[13],
    picture="image",
    hints=HINTS,
    result_schema=ImageSchema("h w 3"),
    cases=generate_cases,
    edge_cases={
        "an image side shorter than k": lambda case: min(case.image.shape[:2]) < case.k,
    },
    simplify_case=simplify_case,
    check_result=check_result,
    mistakes=MISTAKES,
    allowed_functions=("kmeans",),
)
