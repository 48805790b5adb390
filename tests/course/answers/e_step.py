"""Model-written answers to `e_step`."""

import numpy as np


def right_loops(X, weights, means, covariances):
    rows = []
    for x in X:
        row = []
        for weight, mean, S in zip(weights, means, covariances, strict=False):
            q = (x - mean) @ np.linalg.inv(S) @ (x - mean)
            row.append(weight * np.exp(-q / 2) / np.sqrt(np.linalg.det(2 * np.pi * S)))
        rows.append([value / sum(row) for value in row])
    return rows


def right_logarithms(X, weights, means, covariances):
    factors = np.linalg.cholesky(covariances)
    whitened = np.linalg.solve(factors, X.T - means[:, :, None])
    log_joint = (
        np.log(weights) - ((whitened**2).sum(axis=1).T + np.linalg.slogdet(covariances)[1]) / 2
    )
    return np.exp(log_joint - np.logaddexp.reduce(log_joint, axis=1, keepdims=True))


def right_einsum_in_float32(X, weights, means, covariances):
    offsets, S = (X[:, None] - means).astype(np.float32), covariances.astype(np.float32)
    q = np.einsum("nkd,kde,nke->nk", offsets, np.linalg.inv(S), offsets)
    joint = weights.astype(np.float32) * np.exp(-0.5 * q) / np.linalg.det(S) ** 0.5
    return joint / joint.sum(axis=1, keepdims=True)


def compute_joint(X, weights, means, covariances, invert=np.linalg.inv, factor=-0.5, power=0.5):
    joint = np.zeros((len(X), len(weights)))
    for j, S in enumerate(covariances):
        q = ((X - means[j]) @ invert(S) * (X - means[j])).sum(axis=1)
        normalizer = (2 * np.pi) ** (len(S) / 2) * np.linalg.det(S) ** power
        joint[:, j] = weights[j] * np.exp(factor * q) / normalizer
    return joint


def normalize_rows(joint):
    return joint / joint.sum(axis=1)[:, None]


def wrong_ignores_weights(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, np.ones(len(means)), means, covariances))


def wrong_no_determinant(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, power=0))


def wrong_no_root(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, power=1))


def wrong_multiplies_by_determinant(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, power=-0.5))


def wrong_wrong_axis(X, weights, means, covariances):
    joint = compute_joint(X, weights, means, covariances)
    return joint / joint.sum(axis=0)


def wrong_no_axis(X, weights, means, covariances):
    joint = compute_joint(X, weights, means, covariances)
    return joint / joint.sum()


def wrong_not_normalized(X, weights, means, covariances):
    return compute_joint(X, weights, means, covariances)


def wrong_hard_labels(X, weights, means, covariances):
    joint = compute_joint(X, weights, means, covariances)
    return 1.0 * (joint == joint.max(axis=1, keepdims=True))


def wrong_hard_labels__argmax(X, weights, means, covariances):
    return compute_joint(X, weights, means, covariances).argmax(axis=1)


def wrong_transposed(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances)).T


def wrong_returns_logarithms(X, weights, means, covariances):
    return np.log(normalize_rows(compute_joint(X, weights, means, covariances)))


def wrong_no_inverse(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, invert=lambda S: S))


def wrong_no_inverse__identity(X, weights, means, covariances):
    joint = compute_joint(X, weights, means, covariances, invert=lambda S: np.eye(len(S)))
    return normalize_rows(joint)


def wrong_elementwise_inverse(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, invert=lambda S: 1 / S))


def wrong_wrong_exponent(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, factor=-1))


def wrong_wrong_exponent__positive(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances, factor=0.5))


def wrong_diagonal_only(X, weights, means, covariances):
    diagonals = [np.diag(np.diag(S)) for S in covariances]
    return normalize_rows(compute_joint(X, weights, means, diagonals))


def wrong_adds_small_number(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, covariances + 1e-6 * np.eye(X.shape[1])))


def wrong_adds_small_number__to_the_sum(X, weights, means, covariances):
    joint = compute_joint(X, weights, means, covariances)
    return joint / (joint.sum(axis=1, keepdims=True) + 1e-16)


def unnamed_first_covariance_for_all(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, weights, means, [covariances[0]] * len(means)))


def unnamed_weights_added_to_logarithms(X, weights, means, covariances):
    return normalize_rows(compute_joint(X, np.exp(weights), means, covariances))


def unnamed_cholesky_factor_transposed(X, weights, means, covariances):
    def invert(S):
        factor = np.linalg.inv(np.linalg.cholesky(S))
        return factor @ factor.T

    return normalize_rows(compute_joint(X, weights, means, covariances, invert=invert))
