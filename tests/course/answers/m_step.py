"""Model-written answers to `m_step`."""

import numpy as np


def right_loops(X, responsibilities):
    weights, means, covariances = [], [], []
    for r in responsibilities.T:
        mean = sum(r[i] * X[i] for i in range(len(X))) / sum(r)
        scatter = sum(r[i] * np.outer(X[i] - mean, X[i] - mean) for i in range(len(X)))
        weights.append(sum(r) / len(X))
        means.append(mean)
        covariances.append(scatter / sum(r))
    return [weights, means, covariances]


def right_numpy_statistics(X, responsibilities):
    means = [np.average(X, axis=0, weights=r) for r in responsibilities.T]
    covariances = [np.cov(X.T, aweights=r, bias=True) for r in responsibilities.T]
    return responsibilities.mean(axis=0), np.array(means), np.array(covariances)


def right_second_moments_in_float32(X, responsibilities):
    X, fractions = X.astype(np.float32), np.float32(responsibilities / responsibilities.sum(axis=0))
    means = fractions.T @ X
    moments = np.einsum("nk,nd,ne->kde", fractions, X, X)
    return responsibilities.sum(axis=0) / len(X), means, moments - means[:, None] * means[..., None]


def compute_weighted_mean(X, r):
    return r @ X / r.sum()


def compute_weighted_covariance(X, r, mean):
    return (r * (X - mean).T) @ (X - mean) / r.sum()


def fit_components(
    X, R, compute_mean=compute_weighted_mean, compute_covariance=compute_weighted_covariance
):
    means = np.array([compute_mean(X, r) for r in R.T])
    covariances = [compute_covariance(X, r, mean) for r, mean in zip(R.T, means, strict=False)]
    return R.mean(axis=0), means, np.array(covariances)


def fit_covariances(X, R, compute_covariance):
    return fit_components(X, R, compute_covariance=compute_covariance)


def wrong_wrong_order(X, responsibilities):
    weights, means, covariances = fit_components(X, responsibilities)
    return means, covariances, weights


def wrong_weights_not_normalized(X, responsibilities):
    return responsibilities.sum(axis=0), *fit_components(X, responsibilities)[1:]


def wrong_hard_labels(X, responsibilities):
    return fit_components(X, np.eye(responsibilities.shape[1])[responsibilities.argmax(axis=1)])


def wrong_divides_by_n(X, responsibilities):
    return fit_components(X, responsibilities, lambda X, r: r @ X / len(X))


def wrong_divides_by_n__covariances(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: (r * (X - m).T) @ (X - m) / len(X))


def wrong_not_divided(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: (r * (X - m).T) @ (X - m))


def wrong_not_divided__means(X, responsibilities):
    return fit_components(X, responsibilities, lambda X, r: r @ X)


def wrong_unweighted_covariance(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: (X - m).T @ (X - m) / r.sum())


def wrong_unweighted_covariance__np_cov(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: np.cov((X - m).T))


def wrong_overall_mean(X, responsibilities):
    return fit_covariances(
        X, responsibilities, lambda X, r, m: compute_weighted_covariance(X, r, X.mean(axis=0))
    )


def wrong_not_centered(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: (r * X.T) @ X / r.sum())


def wrong_squared_responsibilities(X, responsibilities):
    return fit_covariances(
        X, responsibilities, lambda X, r, m: (r**2 * (X - m).T) @ (X - m) / r.sum()
    )


def wrong_bias_correction(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: np.cov(X.T, aweights=r))


def wrong_bias_correction__size_minus_one(X, responsibilities):
    return fit_covariances(
        X, responsibilities, lambda X, r, m: (r * (X - m).T) @ (X - m) / (r.sum() - 1)
    )


def wrong_diagonal_only(X, responsibilities):
    return fit_covariances(X, responsibilities, lambda X, r, m: np.diag(r @ (X - m) ** 2 / r.sum()))


def wrong_inner_product(X, responsibilities):
    def compute_covariance(X, r, mean):
        covariance = np.zeros((len(mean), len(mean)))
        for weight, x in zip(r, X, strict=False):
            covariance += weight * (x - mean) @ (x - mean).T
        return covariance / r.sum()

    return fit_covariances(X, responsibilities, compute_covariance)


def wrong_integer_truncation(X, responsibilities):
    return fit_components(X, responsibilities, lambda X, r: (r @ X / r.sum()).astype(X.dtype))


def wrong_adds_small_number(X, responsibilities):
    weights, means, covariances = fit_components(X, responsibilities)
    return weights, means, covariances + 1e-6 * np.eye(X.shape[1])


def unnamed_equal_weights(X, responsibilities):
    k = responsibilities.shape[1]
    return np.full(k, 1 / k), *fit_components(X, responsibilities)[1:]


def unnamed_pooled_covariance(X, responsibilities):
    weights, means, covariances = fit_components(X, responsibilities)
    return weights, means, [np.average(covariances, axis=0, weights=weights)] * len(weights)


def unnamed_size_at_least_one(X, responsibilities):
    return fit_components(X, responsibilities, lambda X, r: r @ X / max(r.sum(), 1))


def unnamed_small_responsibilities_skipped(X, responsibilities):
    kept = np.where(100 * responsibilities > 1, responsibilities, 0)
    return responsibilities.mean(axis=0), *fit_components(X, kept)[1:]
