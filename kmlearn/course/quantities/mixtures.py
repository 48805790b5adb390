"""List the intermediate values of the E and M steps of a Gaussian mixture."""

from collections.abc import Iterator

import numpy as np

from kmlearn.grading.case import Case
from kmlearn.grading.diagnosis.quantity import Quantity, create_quantity


def list_e_step_quantities(case: Case) -> Iterator[Quantity]:
    """Yield the terms of the responsibilities of `case`, with and without logarithms."""
    X, weights, covariances = case.X, case.weights, case.covariances
    d = X.shape[1]
    differences = X[:, None] - case.means
    precisions, determinants = np.linalg.inv(covariances), np.linalg.det(covariances)
    solved = np.einsum("nkd,kde->nke", differences, precisions)
    squares = (solved * differences).sum(axis=2)
    yield create_quantity(X, weights, np.log(weights), case.means, covariances, precisions)
    yield create_quantity(differences, differences / 2, solved, solved / 2, solved * differences)
    yield create_quantity(squares, squares / 2, np.exp(-squares / 2), np.pi, 2 * np.pi)
    yield create_quantity(np.linalg.cholesky(covariances), 2 * np.pi * covariances)
    for constant in (1, (2 * np.pi) ** d):
        volumes = constant * determinants
        densities = np.exp(-squares / 2) / volumes**0.5
        joint = weights * densities
        totals = joint.sum(axis=1, keepdims=True)
        factors = [constant, constant**0.5, constant**-0.5, volumes, volumes**0.5, volumes**-0.5]
        factors += [
            weights / volumes**0.5,
            weights * np.exp(-squares / 2),
            densities,
            joint,
            totals,
        ]
        factors += [joint / totals, joint / joint.max(axis=1, keepdims=True), densities**2]
        yield create_quantity(*factors, *map(np.log, factors))


def list_m_step_quantities(case: Case) -> Iterator[Quantity]:
    X, responsibilities = case.X, case.responsibilities
    totals = responsibilities.sum(axis=0)
    means = responsibilities.T @ X / totals[:, None]
    differences = X[:, None] - means
    products = differences[..., None] * differences[:, :, None]
    yield create_quantity(X, totals, totals / len(X), 1 / totals, differences, products)
    for weights in (responsibilities, responsibilities / totals):
        terms = weights[..., None, None] * products
        yield create_quantity(weights, weights**0.5, weights[..., None] * X[:, None], weights.T @ X)
        yield create_quantity(
            weights[..., None] * differences, weights[..., None] ** 0.5 * differences
        )
        yield create_quantity(terms, terms.sum(axis=0))
