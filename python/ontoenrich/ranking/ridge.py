"""Ridge regression on embeddings."""

import numpy as np
from numpy.typing import NDArray

from ontoenrich.ranking.features import Floats
from ontoenrich.ranking.similarity import Numbers, Scores

RIDGE = 4.0
KERNEL_DEGREE = 3


def leave_one_out(vectors: Scores, positive: NDArray[np.bool_], weight: Floats) -> Floats:
    """The prediction for each row, had that row been left out. In closed form, from the leverages."""
    if not positive.any() or positive.all():
        return np.zeros(len(vectors))
    rows = vectors - vectors.mean(axis=0)
    target = positive - np.average(positive, weights=weight + 1e-9)
    scaled = rows * np.sqrt(weight).astype(rows.dtype)[:, None]
    solved = rows @ np.linalg.inv(scaled.T @ scaled + RIDGE * np.eye(rows.shape[1])).astype(rows.dtype)
    leverage = weight * np.einsum("ij,ij->i", solved, rows)
    fitted = solved @ (rows.T @ (weight * target).astype(rows.dtype))
    return np.asarray((fitted - leverage * target) / (1 - leverage))


def kernel_ridge(vectors: Scores, known: Numbers, targets: Numbers) -> Floats:
    """Kernel ridge regression from the `known` rows to all, with a power of the cosine as the kernel."""
    kernel = np.maximum(vectors @ vectors[known].T, 0).round(3).astype(np.float64) ** KERNEL_DEGREE
    return np.asarray(kernel @ np.linalg.solve(kernel[known] + np.eye(len(known)), targets))
