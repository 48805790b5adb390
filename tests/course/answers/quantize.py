"""Model-written answers to `quantize`."""

import numpy as np

import kmlearn as km


def quantize_as_floats(image, k, rng):
    result = km.kmeans(image.reshape(-1, 3), k, rng=rng)
    return result.centers[result.labels].reshape(image.shape)


def right_kmeans(image, k, rng):
    return quantize_as_floats(image, k, rng).round().astype(np.uint8)


def right_one_run_as_lists(image, k, rng):
    pixels = image.reshape(-1, 3) / 255
    result = km.lloyd(pixels, km.kmeanspp(pixels, k, rng))
    return (result.centers * 255).astype(np.uint8)[result.labels].reshape(image.shape).tolist()


def right_by_hand_from_random_pixels(image, k, rng):
    pixels = [pixel.astype(float) for row in image for pixel in row]
    palette = [pixels[i] for i in rng.choice(len(pixels), k, replace=False)]
    for _ in range(10):
        labels = [np.argmin(((pixel - palette) ** 2).sum(axis=1)) for pixel in pixels]
        for j in set(labels):
            palette[j] = np.mean([pixels[i] for i in range(len(pixels)) if labels[i] == j], axis=0)
    quantized = np.zeros_like(image)
    for i, label in enumerate(labels):
        quantized[divmod(i, image.shape[1])] = palette[label]
    return quantized


def wrong_wraps_around(image, k, rng):
    pixels = image.reshape(-1, 3)
    palette = pixels[rng.choice(len(pixels), k, replace=False)]
    for _ in range(20):
        labels = ((pixels[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
        for j in np.unique(labels):
            palette[j] = pixels[labels == j].mean(axis=0)
    return palette[labels].reshape(image.shape)


def wrong_wraps_around__repainting(image, k, rng):
    palette = km.kmeans(image.reshape(-1, 3), k, rng=rng).centers.round().astype(np.uint8)
    return palette[np.linalg.norm(image[:, :, None] - palette, axis=3).argmin(axis=2)]


def wrong_wraps_around__sums(image, k, rng):
    pixels = image.reshape(-1, 3)
    labels = km.kmeans(pixels, k, rng=rng).labels
    palette = np.array([sum(pixels[labels == j]) / (labels == j).sum() for j in range(k)])
    return palette[labels].reshape(image.shape).astype(np.uint8)


def wrong_returns_floats(image, k, rng):
    return quantize_as_floats(image, k, rng)


def wrong_returns_floats__rounded(image, k, rng):
    return quantize_as_floats(image, k, rng).round()


def wrong_returns_floats__zero_to_one(image, k, rng):
    return quantize_as_floats(image / 255, k, rng)


def wrong_not_reshaped(image, k, rng):
    return quantize_as_floats(image, k, rng).reshape(-1, 3).astype(np.uint8)


def wrong_channel_by_channel(image, k, rng):
    results = [km.kmeans(image[:, :, c].ravel(), k, rng=rng) for c in range(3)]
    channels = [result.centers[result.labels] for result in results]
    return np.hstack(channels).reshape(image.shape).astype(np.uint8)


def wrong_palette_not_improved(image, k, rng):
    pixels = image.reshape(-1, 3)
    palette = km.kmeanspp(pixels, k, rng)
    return palette[km.assign(pixels, palette)].reshape(image.shape).astype(np.uint8)


def unnamed_unchanged(image, k, rng):
    return image.copy()


def unnamed_one_colour_too_few(image, k, rng):
    return quantize_as_floats(image, max(k - 1, 1), rng).astype(np.uint8)


def unnamed_one_colour_too_many(image, k, rng):
    return quantize_as_floats(image, k + 1, rng).astype(np.uint8)


def unnamed_scrambled(image, k, rng):
    return (
        quantize_as_floats(image, k, rng).transpose(1, 0, 2).reshape(image.shape).astype(np.uint8)
    )


def wrong_wide_integers(image, k, rng):
    return quantize_as_floats(image, k, rng).astype(np.int64)


def right_from_the_first_pixels(image, k, rng):
    pixels = image.reshape(-1, 3)
    result = km.lloyd(pixels, np.array(list(dict.fromkeys(map(tuple, pixels))))[:k])
    return result.centers[result.labels].astype(np.uint8).reshape(image.shape)


def unnamed_contrast_stretched(image, k, rng):
    pixels = image.reshape(-1, 3).astype(float)
    pixels = (pixels - pixels.min()) / (pixels.max() - pixels.min())
    result = km.lloyd(pixels, km.kmeanspp(pixels, k, rng))
    return np.round(result.centers * 255).astype(np.uint8)[result.labels].reshape(image.shape)


def unnamed_distinct_rows_and_columns(image, k, rng):
    rows, columns = (rng.choice(size, k, replace=False) for size in image.shape[:2])
    result = km.lloyd(image.reshape(-1, 3), image[rows, columns])
    return np.round(result.centers[result.labels]).astype(np.uint8).reshape(image.shape)


def unnamed_channels_standardized(image, k, rng):
    pixels = image.reshape(-1, 3)
    labels = km.kmeans(km.zscore(pixels), k, rng=rng).labels
    palette = km.update(pixels, labels, np.zeros((k, 3)))
    return palette.round().astype(np.uint8)[labels].reshape(image.shape)
