"""Exercise 23: quantize.

Read   chapter 13, "Projects"
       chapters/13-projects/ on the site that `kmlearn learn` opens
Check  kmlearn grade quantize
Stuck  kmlearn hint quantize

The arrays that come in may hold floats or integers, and must be left unchanged.
A result may be an array or a list, and plain loops are fine. You may use NumPy,
the standard library and helpers of your own. After `import kmlearn as km`, you may
also call the function of any earlier exercise.
"""

import numpy as np


def quantize(image, k, rng):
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
    raise NotImplementedError  # Replace this line with your code.
